package expr

import "github.com/irscope/irscope/ir/num"

// A Range holds the integers from Min to Max, both included. Either end may be
// missing, and the zero Range holds every integer.
type Range struct {
	Min, Max       int64
	HasMin, HasMax bool
}

// Between returns the range with both ends.
func Between(low, high int64) Range { return Range{low, high, true, true} }

// Single returns the only integer in r, if there is just one.
func (r Range) Single() (int64, bool) { return r.Min, r.HasMin && r.HasMax && r.Min == r.Max }

// plusScaled returns the range of x + y * c, for x in r and y in other.
func (r Range) plusScaled(other Range, c int64) Range {
	if c < 0 {
		other = Range{other.Max, other.Min, other.HasMax, other.HasMin}
	}
	var low, high num.Checked
	r.Min = low.Add(r.Min, low.Mul(other.Min, c))
	r.Max = high.Add(r.Max, high.Mul(other.Max, c))
	r.HasMin = r.HasMin && other.HasMin && !low.Overflow
	r.HasMax = r.HasMax && other.HasMax && !high.Overflow
	return r
}

// Bounds returns a range that holds every value of e, given a range for each of
// its dimensions and symbols. It is quick, and gives up on a division inside a
// sum; package intset is the thorough way.
func (e *Expr) Bounds(dims, symbols []Range) Range {
	if e.Kind == KindMod || e.Kind == KindFloorDiv || e.Kind == KindCeilDiv {
		if !e.RHS.IsConst() || e.RHS.Value < 1 {
			return Range{}
		}
		return e.LHS.Bounds(dims, symbols).divide(e.Kind, e.RHS.Value)
	}
	f := Flattener{Dims: len(dims), Symbols: len(symbols)}
	l, ok := f.Flatten(e)
	if !ok || len(f.Locals) > 0 {
		return Range{}
	}
	sum := Between(l.Const, l.Const)
	for v, c := range l.Coeffs {
		if c != 0 && v < len(dims) {
			sum = sum.plusScaled(dims[v], c)
		} else if c != 0 {
			sum = sum.plusScaled(symbols[v-len(dims)], c)
		}
	}
	return sum
}

// divide returns the range of a division or remainder by a positive constant.
func (r Range) divide(kind Kind, c int64) Range {
	// A remainder rises with its dividend only until it wraps.
	withinOnePeriod := r.HasMin && r.HasMax && num.FloorDiv(r.Min, c) == num.FloorDiv(r.Max, c)
	if kind == KindMod && !withinOnePeriod {
		return Between(0, c-1)
	}
	r.Min, _ = kind.apply(r.Min, c)
	r.Max, _ = kind.apply(r.Max, c)
	return r
}
