package ir

// An Arena allocates and numbers ops for one goroutine. The zero Arena is
// ready to use, and numbers in scope 0.
//
// A scope is one run of one pass on one op. Numbering within scopes makes ids
// independent of which goroutine runs what, and when.
type Arena struct {
	// Meter, if set, hears of the ops that a scope makes, in whole batches.
	Meter Meter

	lastID   OpID
	ops      slab[Op]
	values   slab[Value]
	pointers slab[*Value]
	uses     slab[Use]
	attrs    slab[Attr]
}

// A Meter counts new ops. It may panic to stop whatever is making them.
type Meter interface{ Count(ops int) }

// meteredBatch is large enough that counting costs next to nothing.
const meteredBatch = 1024

func (a *Arena) nextID() OpID {
	a.lastID++
	if a.lastID%meteredBatch == 0 && a.Meter != nil {
		a.Meter.Count(meteredBatch)
	}
	return a.lastID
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
