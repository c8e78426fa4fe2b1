package links

import (
	"bytes"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// eachEngine runs a test on both databases. It is given a way to make empty stores.
func eachEngine(t *testing.T, test func(t *testing.T, fresh func() string)) {
	t.Run("sqlite", func(t *testing.T) {
		test(t, func() string { return filepath.Join(t.TempDir(), "odd ?#% name", "links.db") })
	})
	t.Run("postgres", func(t *testing.T) {
		server := os.Getenv("IRSCOPE_TEST_POSTGRES")
		if server == "" {
			t.Skip("set IRSCOPE_TEST_POSTGRES to a postgres:// URL")
		}
		test(t, func() string { return freshSchema(t, server) })
	})
}

func freshSchema(t *testing.T, server string) string {
	db := must(sql.Open("pgx", server))
	schema := "test_" + strings.ToLower(rand.Text())
	must(db.Exec("CREATE SCHEMA " + schema))
	t.Cleanup(func() {
		must(db.Exec("DROP SCHEMA " + schema + " CASCADE"))
		db.Close()
	})
	location := must(url.Parse(server))
	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	return location.String()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, location string, quota int64) *Store {
	store := must(Open(location, quota))
	t.Cleanup(func() { store.Close() })
	return store
}

func put(t *testing.T, store *Store, document string) Link {
	link := must(New([]byte(document)))
	if err := store.Put(t.Context(), link); err != nil {
		t.Error(err)
	}
	return link
}

func expect(t *testing.T, store *Store, link Link) {
	t.Helper()
	if got, err := store.Get(t.Context(), link.ID); err != nil || !bytes.Equal(got, link.Document) {
		t.Errorf("link %s holds %s, %v; want %s", link.ID, got, err, link.Document)
	}
}

func TestIDsComeFromContent(t *testing.T) {
	a := must(New([]byte(`{"source": "x", "later": 12345678901234567890}`)))
	b := must(New([]byte(`{"later":12345678901234567890,"source":"x"}`)))
	c := must(New([]byte(`{"later":12345678901234567891,"source":"x"}`)))
	if a.ID != b.ID || a.ID == c.ID {
		t.Errorf("ids %s, %s, %s: want only the first two equal", a.ID, b.ID, c.ID)
	}
}

func TestReplicasOpenEachOthersLinks(t *testing.T) {
	eachEngine(t, func(t *testing.T, fresh func() string) {
		location := fresh()
		replicas := [2]*Store{open(t, location, 1<<20), open(t, location, 1<<20)}
		var group sync.WaitGroup
		for i := range 16 {
			group.Go(func() {
				link := put(t, replicas[i%2], fmt.Sprintf(`{"source": "'); DROP TABLE links; \u0000 é %d"}`, i/4))
				expect(t, replicas[1-i%2], link)
			})
		}
		group.Wait()
	})
}

// The race for a new file is narrow, so it takes many tries to meet it.
func TestReplicasCreateOneFileAtOnce(t *testing.T) {
	for range 200 {
		location := filepath.Join(t.TempDir(), "links.db")
		var group sync.WaitGroup
		for range 4 {
			store := must(Open(location, 1<<20))
			group.Go(func() {
				defer store.Close()
				put(t, store, `{"source":"a"}`)
			})
		}
		group.Wait()
	}
}

func TestQuotaAndDelete(t *testing.T) {
	eachEngine(t, func(t *testing.T, fresh func() string) {
		store, ctx := open(t, fresh(), 20), t.Context()
		first := put(t, store, `{"source":"a"}`)
		put(t, store, `{"source":"a"}`) // the same link takes no more room
		second := must(New([]byte(`{"source":"b"}`)))
		if err := store.Put(ctx, second); !errors.Is(err, ErrFull) {
			t.Errorf("past the quota: %v", err)
		}
		if err := store.Delete(ctx, first.ID); err != nil {
			t.Fatal(err)
		}
		for _, id := range []string{first.ID, second.ID, "\xff\x00"} {
			if _, err := store.Get(ctx, id); !errors.Is(err, ErrNotFound) {
				t.Errorf("Get(%q): %v", id, err)
			}
		}
		expect(t, store, put(t, store, `{"source":"b"}`))
	})
}

func TestExportAndImport(t *testing.T) {
	eachEngine(t, func(t *testing.T, fresh func() string) {
		from, to := open(t, fresh(), 1<<20), open(t, fresh(), 1<<20)
		link := put(t, from, `{"source": "memref<4xf32>"}`)
		var saved strings.Builder
		if err := from.Export(t.Context(), &saved); err != nil {
			t.Fatal(err)
		}
		tampered := strings.Replace(saved.String(), "4xf32", "8xf32", 1)
		if _, err := to.Import(t.Context(), strings.NewReader(tampered)); err == nil {
			t.Error("imported a document under another's id")
		}
		if count, err := to.Import(t.Context(), strings.NewReader(saved.String())); count != 1 || err != nil {
			t.Fatalf("imported %d: %v", count, err)
		}
		expect(t, to, link)
	})
}

func TestPostgresNeedsOnlyTheRightsThatItUses(t *testing.T) {
	server := os.Getenv("IRSCOPE_TEST_POSTGRES")
	if server == "" {
		t.Skip("set IRSCOPE_TEST_POSTGRES to a postgres:// URL")
	}
	location := freshSchema(t, server)
	owner := open(t, location, 1<<20)
	link := put(t, owner, `{"source":"a"}`)
	schema := must(url.Parse(location)).Query().Get("search_path")
	role := schema + "_user"
	must(owner.db.Exec("CREATE ROLE " + role))
	t.Cleanup(func() { must(owner.db.Exec("DROP OWNED BY " + role + "; DROP ROLE " + role)) })
	must(owner.db.Exec("GRANT USAGE ON SCHEMA " + schema + " TO " + role + "; GRANT SELECT ON links, store TO " + role))

	for _, setting := range []string{"&role=" + role, "&default_transaction_read_only=on"} {
		reader := open(t, location+setting, 1<<20)
		expect(t, reader, link)
		if reader.Put(t.Context(), must(New([]byte(`{"source":"b"}`)))) == nil {
			t.Errorf("stored a link with %s", setting)
		}
	}
	must(owner.db.Exec("GRANT INSERT ON links TO " + role + "; GRANT UPDATE ON store TO " + role))
	expect(t, owner, put(t, open(t, location+"&role="+role, 1<<20), `{"source":"b"}`))
}

func TestNewerFormatIsRefused(t *testing.T) {
	eachEngine(t, func(t *testing.T, fresh func() string) {
		location := fresh()
		store := open(t, location, 1<<20)
		link := put(t, store, `{"source":""}`)
		must(store.db.Exec(`UPDATE store SET version = 99`))
		if _, err := open(t, location, 1<<20).Get(context.Background(), link.ID); err == nil {
			t.Error("read a store of an unknown format")
		}
	})
}

func TestEveryFormatStillOpens(t *testing.T) {
	link := must(New([]byte(`{"source": "module {}", "pipeline": "--cse"}`)))
	for version := 1; version <= len(upgrades); version++ {
		path := filepath.Join(t.TempDir(), "links.db")
		if err := os.WriteFile(path, must(os.ReadFile(fmt.Sprintf("testdata/v%d.db", version))), 0o600); err != nil {
			t.Fatal(err)
		}
		expect(t, open(t, path, 1<<20), link)
	}
}
