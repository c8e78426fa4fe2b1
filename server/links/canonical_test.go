package links

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// throughMaps makes a link in the way that defines its id.
func throughMaps(document []byte) (Link, bool) {
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	if !json.Valid(document) || decoder.Decode(&fields) != nil || fields == nil {
		return Link{}, false
	}
	encoded := must(json.Marshal(fields))
	sum := sha256.Sum256(encoded)
	return Link{ID: base64.RawURLEncoding.EncodeToString(sum[:idBytes]), Document: encoded}, true
}

func FuzzIDs(f *testing.F) {
	for _, document := range []string{
		`{}`, `[]`, `null`, `{"a":`, ``,
		` { "b": [1.0, -1E+3, [], {}, [[true], null], {"z": {}, "y": [{}]}], "a": "}],\"" } `,
		`{"a": {"x": 1}, "\u0061": {"y": 2}, "A": 3, "": 4, "a\n": 5, "a ": 6, "<": 7, "=": 8, "\"": 9}`,
		`{"source": "<>&\u003C \\u003c \\\u003c \/ \u0000\u0008\f\u007f \u2028 \ud83d\ude00 \ud83d é"}`,
		"{\"\xff\": \"\u2028\u2029\xc3\", \"\xfe\": \"\ufffd\"}",
	} {
		f.Add([]byte(document))
	}
	f.Fuzz(func(t *testing.T, document []byte) {
		want, isObject := throughMaps(document)
		got, err := New(document)
		if (err == nil) != isObject || got.ID != want.ID || !bytes.Equal(got.Document, withoutHTMLEscapes(want.Document)) {
			t.Fatalf("got %s for %s, %v; want %s for %s", got.ID, got.Document, err, want.ID, want.Document)
		}
		if isObject && must(New(got.Document)).ID != got.ID {
			t.Errorf("%s has another id when it is shared again", got.Document)
		}
	})
}

func TestSmallObjectsTakeLittleMemory(t *testing.T) {
	document := []byte(`{"source":"x","y":[` + strings.Repeat(`{"":0},`, 290_000) + `0]}`)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(New(document))
	runtime.ReadMemStats(&after)
	if allocated := int(after.TotalAlloc - before.TotalAlloc); allocated > 15*len(document) {
		t.Errorf("allocated %d bytes for a document of %d", allocated, len(document))
	}
}

func TestEscapedLinksOpenAtTheirOwnSize(t *testing.T) {
	const document = `{"source":"<<<&>\\u003c"}`
	store := open(t, filepath.Join(t.TempDir(), "links.db"), 1<<20)
	escaped, _ := throughMaps([]byte(document))
	if err := store.Put(t.Context(), escaped); err != nil {
		t.Fatal(err)
	}
	expect(t, store, Link{ID: escaped.ID, Document: []byte(document)})
}

func TestAStoreIsWritableOnceItsFileIs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "links.db")
	first := open(t, path, 1<<20)
	put(t, first, `{"source":"a"}`)
	first.Close()
	if err := os.WriteFile(path+"-shm", make([]byte, 1<<15), 0o444); err != nil {
		t.Fatal(err)
	}
	put(t, open(t, path, 1<<20), `{"source":"b"}`)
	if mode := must(os.Stat(path + "-shm")).Mode(); mode&ownerWrites == 0 { // root could write all the same
		t.Errorf("the index has mode %v", mode)
	}
}
