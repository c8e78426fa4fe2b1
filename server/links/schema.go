package links

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // the "pgx" driver
	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"
)

// upgrades[n] takes a store from version n to n+1. Entries are only ever added,
// each with a store of its version in testdata.
var upgrades = [...]string{
	`CREATE TABLE links (id TEXT PRIMARY KEY, created BIGINT NOT NULL, document TEXT NOT NULL)`,
}

// lockPatience is how long to wait for another process to let go of an SQLite file.
const lockPatience = 5 * time.Second

// An engine is what differs between SQLite and PostgreSQL.
type engine struct {
	driver, source string
	connections    int
	lockSchema     string // keeps two replicas from upgrading at once
	file           string // SQLite's
}

func engineFor(location string) (engine, error) {
	if strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://") {
		return engine{driver: "pgx", source: location, connections: 8, lockSchema: `SELECT pg_advisory_xact_lock(7265)`}, nil
	}
	path, err := filepath.Abs(location)
	if err != nil {
		return engine{}, err
	}
	// Immediate transactions take the write lock up front, which also guards the schema.
	options := fmt.Sprintf("_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)",
		lockPatience.Milliseconds())
	return engine{driver: "sqlite", source: sqliteSource(path, options), connections: 1, file: path}, nil
}

// sqliteSource keeps temporary data in memory, since a container may have no folder for it.
func sqliteSource(path, options string) string {
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	source.RawQuery = options + "&_pragma=temp_store(MEMORY)"
	return source.String()
}

// sqliteKind returns the kind of an error of SQLite's, which is the low byte of its code, or 0 for any other error.
func sqliteKind(err error) uint8 {
	if refusal, ok := errors.AsType[*sqlite.Error](err); ok {
		return uint8(refusal.Code())
	}
	return 0
}

// connect makes the first connection. When two processes give a new SQLite file its write-ahead
// log at once, one is refused without the usual wait for the lock, and has to try again.
func (s *Store) connect(ctx context.Context) error {
	if s.engine.file != "" {
		if err := os.MkdirAll(filepath.Dir(s.engine.file), 0o700); err != nil {
			return err
		}
		thawIndex(s.engine.file)
	}
	for start := time.Now(); ; time.Sleep(time.Millisecond) {
		err := s.db.PingContext(ctx)
		if sqliteKind(err) != sqlitelib.SQLITE_BUSY || time.Since(start) > lockPatience {
			return err
		}
	}
}

// upgrade brings the schema up to date, once it can reach the database.
func (s *Store) upgrade(ctx context.Context) error {
	if s.upgraded.Load() {
		return nil
	}
	if err := s.connect(ctx); err != nil {
		return err
	}
	// A store that is up to date is not written to, so reading it takes no right to create or change anything.
	if isCurrent(ctx, s.db) {
		s.upgraded.Store(true)
		return nil
	}
	err := s.transact(ctx, func(tx *sql.Tx) error {
		version, err := s.version(ctx, tx)
		if err != nil || version == len(upgrades) {
			return err
		}
		if version > len(upgrades) {
			return fmt.Errorf("the link store has format %d, and this irscope reads up to %d", version, len(upgrades))
		}
		if err := execute(ctx, tx, upgrades[version:]...); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE store SET version = $1`, len(upgrades))
		return err
	})
	if err == nil {
		s.upgraded.Store(true)
	}
	return err
}

// isCurrent reports whether a store exists, and has this release's format.
func isCurrent(ctx context.Context, db *sql.DB) bool {
	var version int
	err := db.QueryRowContext(ctx, `SELECT version FROM store`).Scan(&version)
	return err == nil && version == len(upgrades)
}

// version reads the store's format, which is 0 for a new one.
func (s *Store) version(ctx context.Context, tx *sql.Tx) (version int, err error) {
	if s.engine.lockSchema != "" {
		if err := execute(ctx, tx, s.engine.lockSchema); err != nil {
			return 0, err
		}
	}
	err = execute(ctx, tx,
		`CREATE TABLE IF NOT EXISTS store (version INTEGER NOT NULL, bytes BIGINT NOT NULL)`,
		`INSERT INTO store SELECT 0, 0 WHERE NOT EXISTS (SELECT 1 FROM store)`)
	if err != nil {
		return 0, err
	}
	err = tx.QueryRowContext(ctx, `SELECT version FROM store`).Scan(&version)
	return version, err
}

func execute(ctx context.Context, tx *sql.Tx, statements ...string) error {
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
