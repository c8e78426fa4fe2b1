package ir

// A Table attaches a T to kinds of op from outside their dialects, as MLIR's
// external models do. The zero Table is empty.
type Table[T any] struct{ entries []T }

// Set attaches entry to a registered definition.
func (t *Table[T]) Set(def *OpDef, entry T) {
	if missing := def.index + 1 - len(t.entries); missing > 0 {
		t.entries = append(t.entries, make([]T, missing)...)
	}
	t.entries[def.index] = entry
}

// Get returns what is attached to a definition, or the zero T.
func (t *Table[T]) Get(def *OpDef) (entry T) {
	if def.index < len(t.entries) {
		entry = t.entries[def.index]
	}
	return entry
}
