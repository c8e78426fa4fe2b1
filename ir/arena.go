package ir

// An Arena allocates and numbers ops for one goroutine. The zero Arena is
// ready to use, and numbers in scope 0.
//
// A scope is one run of one pass on one op. Numbering within scopes makes ids
// independent of which goroutine runs what, and when.
type Arena struct {
	// Meter, if set, hears of the ops that a scope makes, in whole batches, and of what large ones weigh.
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

// An op counts once more for so many operands or results, or lanes that are spelled out for it. Few ops have as many.
const valuesPerOp, lanesPerOp = 8, 64

// Weight returns the number of ops that a [Meter] counts op as, lanes aside.
func (op *Op) Weight() int { return 1 + op.NumOperands()/valuesPerOp + op.NumResults()/valuesPerOp }

func (a *Arena) weighValues(count int) {
	if count >= valuesPerOp && a.Meter != nil {
		a.Meter.Count(count / valuesPerOp)
	}
}

// WeighLanes tells the meter of a new attribute with an entry for each of some lanes, such as a shuffle's mask.
func (a *Arena) WeighLanes(count int) {
	if count >= lanesPerOp && a.Meter != nil {
		a.Meter.Count(count / lanesPerOp)
	}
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
