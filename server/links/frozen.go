package links

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"

	sqlitelib "modernc.org/sqlite/lib"
)

// Even to read a file, SQLite makes a write-ahead log beside it, which it cannot do in a read-only folder. Such a
// store is frozen. It can be read without a log if none is there, since the file then holds every link and no process
// has it open. Each read of a frozen store opens it anew, in case its owner has changed it meanwhile.

// openFrozen returns the connections that read an SQLite file as it lies.
func openFrozen(file string) (*sql.DB, error) {
	db, err := sql.Open("sqlite", sqliteSource(file, "mode=ro&immutable=1"))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	db.SetMaxIdleConns(0)
	return db, nil
}

// reader returns the database to read links from.
func (s *Store) reader(ctx context.Context) (*sql.DB, error) {
	err := s.upgrade(ctx)
	if s.isFrozen(err) && isCurrent(ctx, s.frozen) {
		return s.frozen, nil
	}
	return s.db, err
}

// isFrozen reports whether a failure to connect means that the store is frozen.
func (s *Store) isFrozen(failure error) bool {
	kind := sqliteKind(failure)
	if kind != sqlitelib.SQLITE_READONLY && kind != sqlitelib.SQLITE_CANTOPEN {
		return false
	}
	_, err := os.Stat(s.engine.file + "-wal")
	return errors.Is(err, fs.ErrNotExist)
}

const ownerWrites fs.FileMode = 0o200

// thawIndex makes the index of the log writable if the store is. SQLite gives the index the store's mode when it makes
// it, and leaves it behind if that is read-only, which would keep the store read-only for good.
func thawIndex(file string) {
	store, storeErr := os.Stat(file)
	index, indexErr := os.Lstat(file + "-shm")
	if storeErr == nil && indexErr == nil && store.Mode()&ownerWrites != 0 && index.Mode()&ownerWrites == 0 {
		_ = os.Chmod(file+"-shm", store.Mode()) // if it is another user's, links can still be read
	}
}
