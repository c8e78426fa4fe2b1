package server

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"time"

	"github.com/irscope/irscope/server/pool"
)

const followInterval = 150 * time.Millisecond

// follow emits the text of the server's file, now and whenever it changes.
func (s *Server) follow(ctx context.Context, held *holding, emit pool.Listener) ([]byte, error) {
	if s.config.File == "" {
		return nil, errors.New("the server was started without a file")
	}
	var seen os.FileInfo
	count := 0
	for {
		// An editor may replace the file as it saves, so an error only means "not yet".
		info, err := os.Stat(s.config.File)
		if err == nil && isNewer(info, seen) {
			if text, err := os.ReadFile(s.config.File); err == nil {
				event, _ := json.Marshal(string(text)) // any string has a JSON form
				if err := held.Charge(len(event)); err != nil {
					return nil, err
				}
				emit(count, event)
				held.release()
				seen, count = info, count+1
			}
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(followInterval):
		}
	}
}

// isNewer reports whether a file has changed since it was last seen, or was never seen.
func isNewer(file, seen os.FileInfo) bool {
	return seen == nil || !file.ModTime().Equal(seen.ModTime()) || file.Size() != seen.Size()
}
