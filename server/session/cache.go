package session

import (
	"encoding/json"
	"slices"
	"sync"
)

const cacheSize = 8

// A cache keeps the last few values that were made, by the JSON of their keys. The zero cache is ready.
type cache[T any] struct {
	mu      sync.Mutex
	entries []cached[T] // newest first
}

type cached[T any] struct {
	key   string
	value T
}

func (c *cache[T]) get(key any, create func() (T, error)) (T, error) {
	encoded, _ := json.Marshal(key) // plain data always has a JSON form
	if value, ok := c.lookup(string(encoded)); ok {
		return value, nil
	}
	value, err := create()
	if err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.entries = slices.Insert(c.entries[:min(len(c.entries), cacheSize-1)], 0, cached[T]{string(encoded), value})
	}
	return value, err
}

func (c *cache[T]) lookup(key string) (value T, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, entry := range c.entries {
		if entry.key == key {
			return entry.value, true
		}
	}
	return value, false
}
