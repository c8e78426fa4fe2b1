package ir

// A Table attaches a T to kinds of op from outside their dialects, as MLIR's external models do.
// An engine declares the T, dialects fill tables of it, and a registry of passes gathers them.
type Table[T any] map[*OpDef]T

// Set attaches entry to a definition.
func (t *Table[T]) Set(def *OpDef, entry T) {
	if *t == nil {
		*t = Table[T]{}
	}
	(*t)[def] = entry
}

// Get returns what is attached to a definition, or the zero T.
func (t Table[T]) Get(def *OpDef) T { return t[def] }
