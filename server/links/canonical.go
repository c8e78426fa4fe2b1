package links

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"
)

// A document's canonical form has no spaces, each object's keys in order and once each, and no needless escapes:
//
//	{"view": {"b": 1.0, "a": "\u003c"}, "source": "x", "source": "y"}   =>   {"source":"y","view":{"a":"<","b":1.0}}
//
// Decoding into maps and encoding again would give that too, but a small object takes seventy times its text as a map.
// So the text is rearranged as it lies, in two passes. The first notes where each member of an object starts and ends.
// The second copies the text, and takes each object's members in order. Neither looks at a value twice, however deep.

// turns lets one document for each processor be at work. More would finish no sooner, and each takes a few times its size.
var turns = make(chan struct{}, runtime.GOMAXPROCS(0))

// canonical returns the canonical form of a JSON object.
func canonical(document []byte) ([]byte, error) {
	if len(document) > math.MaxInt32 {
		return nil, errors.New("it is past the limit of 2 GiB")
	}
	turns <- struct{}{}
	defer func() { <-turns }()
	var compact bytes.Buffer
	if err := json.Compact(&compact, document); err != nil {
		return nil, err
	}
	s := sorter{text: compact.Bytes()}
	if s.text[0] != '{' {
		return nil, errors.New("it is another kind of value")
	}
	s.out = make([]byte, 0, len(s.text))
	s.findMembers(0)
	s.writeValue(0)
	return s.out, nil
}

// A sorter rearranges valid JSON that has no spaces. A method that takes the place of a value returns its end.
type sorter struct {
	text, out []byte
	members   []member // of all objects, in the order of the text
}

// A member is the place of one "key":value.
type member struct{ start, end int32 }

func (s *sorter) findMembers(at int32) int32 {
	opener := s.text[at]
	if opener != '{' && opener != '[' {
		return s.scalarEnd(at)
	}
	at++
	for s.text[at] != '}' && s.text[at] != ']' {
		switch {
		case s.text[at] == ',':
			at++
		case opener == '[':
			at = s.findMembers(at)
		default:
			index := len(s.members)
			s.members = append(s.members, member{start: at})
			at = s.findMembers(s.scalarEnd(at) + 1)
			s.members[index].end = at
		}
	}
	return at + 1
}

func (s *sorter) scalarEnd(at int32) int32 {
	if s.text[at] != '"' {
		return at + int32(bytes.IndexAny(s.text[at:], ",]}"))
	}
	for at++; s.text[at] != '"'; at++ {
		if s.text[at] == '\\' {
			at++
		}
	}
	return at + 1
}

func (s *sorter) writeValue(at int32) int32 {
	switch s.text[at] {
	case '{':
		return s.writeObject(at)
	case '[':
		return s.writeArray(at)
	}
	end := s.scalarEnd(at)
	scalar := s.text[at:end]
	if !isPlain(scalar) {
		scalar = respell(scalar)
	}
	s.out = append(s.out, scalar...)
	return end
}

func (s *sorter) writeArray(at int32) int32 {
	for s.text[at] != ']' {
		s.out = append(s.out, s.text[at]) // the bracket, or a comma
		at++
		if s.text[at] != ']' {
			at = s.writeValue(at)
		}
	}
	s.out = append(s.out, ']')
	return at + 1
}

func (s *sorter) writeObject(at int32) int32 {
	keys, end := s.keysOf(at)
	// Of equal keys the last counts, so it is sorted first, and kept.
	slices.SortFunc(keys, func(a, b int32) int { return cmp.Or(s.compareKeys(a, b), cmp.Compare(b, a)) })
	keys = slices.CompactFunc(keys, func(a, b int32) bool { return s.compareKeys(a, b) == 0 })
	s.out = append(s.out, '{')
	for i, key := range keys {
		if i > 0 {
			s.out = append(s.out, ',')
		}
		colon := s.writeValue(key)
		s.out = append(s.out, ':')
		s.writeValue(colon + 1)
	}
	s.out = append(s.out, '}')
	return end
}

// keysOf returns the places of an object's keys, and its end.
func (s *sorter) keysOf(at int32) (keys []int32, end int32) {
	if s.text[at+1] == '}' {
		return nil, at + 2
	}
	for s.text[at] != '}' {
		key := at + 1
		index, _ := slices.BinarySearchFunc(s.members, key, func(m member, key int32) int { return cmp.Compare(m.start, key) })
		keys = append(keys, key)
		at = s.members[index].end
	}
	return keys, at + 1
}

func (s *sorter) compareKeys(a, b int32) int {
	return bytes.Compare(unquote(s.text[a:s.scalarEnd(a)]), unquote(s.text[b:s.scalarEnd(b)]))
}

// isPlain reports whether a scalar has only one spelling.
func isPlain(scalar []byte) bool { return bytes.IndexByte(scalar, '\\') < 0 && utf8.Valid(scalar) }

func unquote(quoted []byte) []byte {
	if isPlain(quoted) {
		return quoted[1 : len(quoted)-1]
	}
	var text string
	_ = json.Unmarshal(quoted, &text) // it is valid
	return []byte(text)
}

// respell returns a string with the escapes that JSON needs, and no others.
func respell(quoted []byte) []byte {
	var spelled bytes.Buffer
	encoder := json.NewEncoder(&spelled)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(string(unquote(quoted))) // any string can be encoded
	return withoutHTMLEscapes(bytes.TrimSpace(spelled.Bytes()))
}

// Go's encoder escapes five characters for the sake of HTML, in six bytes each. Ids are made from that spelling, and
// a store may hold documents in it. The replacers build their tables on first use.
var (
	escapeHTML = strings.NewReplacer("<", `\u003c`, ">", `\u003e`, "&", `\u0026`, "\u2028", `\u2028`, "\u2029", `\u2029`)
	// The first pair passes over an escaped backslash, which starts no escape.
	unescapeHTML = strings.NewReplacer(`\\`, `\\`,
		`\u003c`, "<", `\u003e`, ">", `\u0026`, "&", `\u2028`, "\u2028", `\u2029`, "\u2029")
)

func withoutHTMLEscapes(text []byte) []byte {
	if !bytes.Contains(text, []byte(`\u`)) {
		return text
	}
	return []byte(unescapeHTML.Replace(string(text)))
}

// idOf returns the id of a document in canonical form.
func idOf(document []byte) string {
	hash := sha256.New()
	buffered := bufio.NewWriter(hash)
	_, _ = escapeHTML.WriteString(buffered, string(document)) // a hash takes all that it is given
	_ = buffered.Flush()
	return base64.RawURLEncoding.EncodeToString(hash.Sum(nil)[:idBytes])
}
