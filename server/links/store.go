// Package links stores shared documents under ids made from their content, in
// an SQLite file or a PostgreSQL database.
//
// One set of statements serves both. The schema is numbered: a store made by an
// older release is upgraded when first used, and a newer one is refused.
package links

import (
	"context"
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"
)

// idBytes makes ids 128 bits long: too many to guess or to collide.
const idBytes = 16

var (
	// ErrNotFound means that no link has the given id.
	ErrNotFound = errors.New("no such link")
	// ErrFull means that a new link would take the store past its quota.
	ErrFull = errors.New("the link store is at its limit of stored bytes")
)

// A Link is one stored document.
type Link struct {
	ID       string          `json:"id"`
	Created  time.Time       `json:"created"`
	Document json.RawMessage `json:"document"`
}

// New makes the link for a JSON object. Objects that differ only in spacing or
// in the order of their keys get the same id. Keys that this release does not
// know are kept, as a replica of a later one may have sent them.
func New(document []byte) (Link, error) {
	document, err := canonical(document)
	if err != nil {
		return Link{}, fmt.Errorf("the document is not a JSON object: %w", err)
	}
	return Link{ID: idOf(document), Created: time.Now().UTC(), Document: document}, nil
}

// IsID reports whether a text has the form of an id. Others never reach the database.
func IsID(id string) bool {
	decoded, err := base64.RawURLEncoding.DecodeString(id)
	return err == nil && len(decoded) == idBytes
}

// A Store holds links. It is safe for concurrent use, by several processes too.
type Store struct {
	db       *sql.DB
	frozen   *sql.DB // nil for PostgreSQL
	engine   engine
	quota    int64
	upgraded atomic.Bool
}

// Open returns the store at a file path or a postgres:// URL, which may hold
// quota bytes of documents. Nothing is touched before the first use, so a server
// can start while its database is down.
func Open(location string, quota int64) (*Store, error) {
	engine, err := engineFor(location)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open(engine.driver, engine.source)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(engine.connections)
	db.SetMaxIdleConns(engine.connections)
	store := &Store{db: db, engine: engine, quota: quota}
	if engine.file != "" {
		store.frozen, err = openFrozen(engine.file)
	}
	return store, err
}

// CheckExists fails if the store is an SQLite file that is not there, which its first use would create.
func (s *Store) CheckExists() error {
	if s.engine.file == "" {
		return nil
	}
	if _, err := os.Stat(s.engine.file); err != nil {
		return fmt.Errorf("no link store: %w", err)
	}
	return nil
}

// Close releases the store's connections.
func (s *Store) Close() error {
	if s.frozen != nil {
		_ = s.frozen.Close() // it keeps no connection
	}
	return s.db.Close()
}

// Put stores a link, unless it is there already. When it returns nil the link is on disk.
func (s *Store) Put(ctx context.Context, link Link) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx,
			`INSERT INTO links (id, created, document) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			link.ID, link.Created.Unix(), string(link.Document))
		if err != nil {
			return err
		}
		if added, err := result.RowsAffected(); err != nil || added == 0 {
			return err
		}
		used, err := account(ctx, tx, len(link.Document))
		if err == nil && used > s.quota {
			return ErrFull
		}
		return err
	})
}

// Get returns a link's document, in canonical form.
func (s *Store) Get(ctx context.Context, id string) (json.RawMessage, error) {
	if !IsID(id) {
		return nil, ErrNotFound
	}
	db, err := s.reader(ctx)
	if err != nil {
		return nil, err
	}
	var document []byte
	err = db.QueryRowContext(ctx, `SELECT document FROM links WHERE id = $1`, id).Scan(&document)
	return withoutHTMLEscapes(document), orNotFound(err)
}

// Delete removes a link and gives its bytes back to the quota.
func (s *Store) Delete(ctx context.Context, id string) error {
	if !IsID(id) {
		return ErrNotFound
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		var document []byte
		err := tx.QueryRowContext(ctx, `DELETE FROM links WHERE id = $1 RETURNING document`, id).Scan(&document)
		if err != nil {
			return orNotFound(err)
		}
		_, err = account(ctx, tx, -len(document))
		return err
	})
}

// Each calls visit on every link, oldest first, until it fails. It is for the
// store's owner: no HTTP request leads here.
func (s *Store) Each(ctx context.Context, visit func(Link) error) error {
	db, err := s.reader(ctx)
	if err != nil {
		return err
	}
	listed, err := list(ctx, db)
	if err != nil {
		return err
	}
	for _, link := range listed {
		link.Document, err = s.Get(ctx, link.ID)
		if errors.Is(err, ErrNotFound) {
			continue // it was deleted meanwhile
		}
		if err == nil {
			err = visit(link)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// list returns the links in order, without their documents: sorting those would take as much room again as the store.
func list(ctx context.Context, db *sql.DB) (listed []Link, err error) {
	rows, err := db.QueryContext(ctx, `SELECT id, created FROM links ORDER BY created, id`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id string
		var created int64
		if err := rows.Scan(&id, &created); err != nil {
			return nil, err
		}
		listed = append(listed, Link{ID: id, Created: time.Unix(created, 0).UTC()})
	}
	return listed, rows.Err()
}

func (s *Store) write(ctx context.Context, change func(*sql.Tx) error) error {
	if err := s.upgrade(ctx); err != nil {
		return err
	}
	return s.transact(ctx, change)
}

func (s *Store) transact(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // the first error says more
		return err
	}
	return tx.Commit()
}

// account adds to the count of stored bytes, and returns the new total.
func account(ctx context.Context, tx *sql.Tx, size int) (total int64, err error) {
	err = tx.QueryRowContext(ctx, `UPDATE store SET bytes = bytes + $1 RETURNING bytes`, size).Scan(&total)
	return total, err
}

func orNotFound(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}
