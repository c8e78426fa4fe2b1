package links

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
)

// Export writes every link as one line of JSON.
func (s *Store) Export(ctx context.Context, w io.Writer) error {
	encoder := json.NewEncoder(w)
	return s.Each(ctx, func(link Link) error { return encoder.Encode(link) })
}

// Import stores the links that Export wrote, and returns how many it read.
func (s *Store) Import(ctx context.Context, r io.Reader) (int, error) {
	decoder := json.NewDecoder(r)
	for count := 0; ; count++ {
		var saved Link
		err := decoder.Decode(&saved)
		if err == io.EOF {
			return count, nil
		}
		if err == nil {
			err = s.restore(ctx, saved)
		}
		if err != nil {
			return count, fmt.Errorf("link %d: %w", count+1, err)
		}
	}
}

func (s *Store) restore(ctx context.Context, saved Link) error {
	link, err := New(saved.Document)
	if err != nil {
		return err
	}
	if link.ID != saved.ID {
		return fmt.Errorf("its document does not match its id %q", saved.ID)
	}
	link.Created = saved.Created
	return s.Put(ctx, link)
}

// DefaultPath is the SQLite file in the user's data folder.
func DefaultPath() (string, error) {
	folder, err := dataFolder()
	if err != nil {
		return "", fmt.Errorf("no folder for links, so name a --store: %w", err)
	}
	return filepath.Join(folder, "irscope", "links.db"), nil
}

func dataFolder() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	if folder := os.Getenv("XDG_DATA_HOME"); folder != "" {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
