// Package intern makes structurally equal immutable values identical, so that
// types, attributes and affine expressions compare with ==.
//
// Tables hold their values weakly: a value lives as long as some IR uses it,
// which is why no compilation needs a context object to own them.
package intern

import (
	"hash/maphash"
	"maps"
	"sync"
	"sync/atomic"
	"weak"
)

const (
	recentSlots  = 512
	maxRecentKey = 256 // larger values are not worth pinning in the cache
	minSweep     = 1024
)

var seed = maphash.MakeSeed()

// A Table interns the values of one kind. The zero Table is ready to use, and
// is safe for concurrent use.
type Table[T any] struct {
	// recent answers most lookups without a lock or a weak pointer.
	recent [recentSlots]atomic.Pointer[entry[T]]

	mu      sync.Mutex
	all     map[string]weak.Pointer[T]
	sweepAt int
}

type entry[T any] struct {
	key   string
	value *T
}

// Get returns the value with the given key, calling create if there is none.
// The key must cover every field of the value. create must copy any slice that
// it keeps, and must not use the same table.
func (t *Table[T]) Get(key Key, create func() *T) *T {
	if len(key) > maxRecentKey {
		return t.lookup(string(key), create)
	}
	slot := &t.recent[maphash.Bytes(seed, key)%recentSlots]
	if e := slot.Load(); e != nil && e.key == string(key) {
		return e.value
	}
	e := &entry[T]{key: string(key)}
	e.value = t.lookup(e.key, create)
	slot.Store(e)
	return e.value
}

func (t *Table[T]) lookup(key string, create func() *T) *T {
	t.mu.Lock()
	defer t.mu.Unlock()
	if value := t.all[key].Value(); value != nil {
		return value
	}
	if len(t.all) >= t.sweepAt {
		t.sweep()
	}
	value := create()
	t.all[key] = weak.Make(value)
	return value
}

// sweep drops the entries whose values have been collected. It runs each time
// the table doubles, so its cost per insertion is constant.
func (t *Table[T]) sweep() {
	if t.all == nil {
		t.all = map[string]weak.Pointer[T]{}
	}
	maps.DeleteFunc(t.all, func(_ string, p weak.Pointer[T]) bool { return p.Value() == nil })
	t.sweepAt = max(minSweep, 2*len(t.all))
}
