package ir

// An Arena allocates and numbers ops for one goroutine. The zero Arena is
// ready to use, and numbers in scope 0.
//
// A scope is one run of one pass on one op. Numbering within scopes makes ids
// independent of which goroutine runs what, and when.
type Arena struct {
	lastID   OpID
	ops      slab[Op]
	values   slab[Value]
	pointers slab[*Value]
	uses     slab[Use]
	attrs    slab[Attr]
}

// EnterScope numbers the ops that follow in the given scope, which must be new.
func (a *Arena) EnterScope(scope uint32) { a.lastID = OpID(scope) << 32 }

// A slab hands out parts of large allocations, each twice the last up to a limit.
type slab[T any] struct {
	free []T
	size int
}

const minSlab, maxSlab = 32, 2048

func (s *slab[T]) take(n int) []T {
	if n == 0 {
		return nil
	}
	if n > len(s.free) {
		s.size = min(max(2*s.size, minSlab), maxSlab)
		s.free = make([]T, max(n, s.size))
	}
	part := s.free[:n:n]
	s.free = s.free[n:]
	return part
}

// Keep returns a lasting copy of a list of values.
func (a *Arena) Keep(values []*Value) []*Value {
	kept := a.pointers.take(len(values))
	copy(kept, values)
	return kept
}
