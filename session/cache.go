package session

import (
	"context"
	"slices"
	"sync"
)

const cacheSize = 8

// A cache keeps the last few values that were asked for, by the JSON of their keys. The zero cache is ready.
type cache[T any] struct {
	mu      sync.Mutex
	entries []*cached[T] // the most recently used first
}

type cached[T any] struct {
	key string
	// turn is held while the value is read or made, so that callers who overlap make it once.
	turn  chan struct{}
	value T
	made  bool
}

func (c *cache[T]) get(ctx context.Context, key any, create func() (T, error)) (value T, err error) {
	entry := c.entry(string(encode(key)))
	select {
	case entry.turn <- struct{}{}:
		defer func() { <-entry.turn }()
	case <-ctx.Done():
		return value, ctx.Err()
	}
	if !entry.made {
		entry.value, err = create()
		entry.made = err == nil
	}
	return entry.value, err
}

func (c *cache[T]) entry(key string) *cached[T] {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := &cached[T]{key: key, turn: make(chan struct{}, 1)}
	if i := slices.IndexFunc(c.entries, func(known *cached[T]) bool { return known.key == key }); i >= 0 {
		entry = c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	c.entries = slices.Insert(c.entries[:min(len(c.entries), cacheSize-1)], 0, entry)
	return entry
}
