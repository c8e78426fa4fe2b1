package mir

import "math"

// Ranges let folds decide comparisons, and choose cheaper divisions and conversions. They are worked out anew for each
// question, from a few levels of arguments, so no pass has to keep them up to date:
//
//	v2 = and v1, 15       [0, 15]
//	v3 = add v2, 1        [1, 16]
//
// A bound is computed in int64 as if nothing wrapped. It is kept only if it fits the type, for then nothing did.

// A Range bounds the signed value of every lane of an integer.
type Range struct{ Min, Max int64 }

func fullRange(t Type) Range {
	limit := int64(math.MaxInt64 >> max(0, 64-t.Bits()))
	return Range{-limit - 1, limit}
}

// Fits reports whether each value of the range is one of type t.
func (r Range) Fits(t Type) bool { return t.Wrap(r.Min) == r.Min && t.Wrap(r.Max) == r.Max }

// outcomesAgainst returns those that comparing a value of the range with c may have.
func (r Range) outcomesAgainst(c int64) (possible Cond) {
	if r.Min < c {
		possible |= Less
	}
	if r.Max > c {
		possible |= Greater
	}
	if r.Min <= c && c <= r.Max {
		possible |= Equal
	}
	return possible
}

// RangeOf bounds an integer of up to 64 bits by a short look at how it is computed.
func RangeOf(v *Value) Range {
	const depth = 6
	return rangeOf(v, depth)
}

func rangeOf(v *Value, depth int) Range {
	if depth > 0 && v.Type.Bits() <= 64 {
		if r, ok := computeRange(v, depth-1); ok && r.Fits(v.Type) {
			return r
		}
	}
	return fullRange(v.Type)
}

func computeRange(v *Value, depth int) (Range, bool) {
	switch v.Op {
	case Const:
		return Range{v.Imm, v.Imm}, true
	case Splat, SExt, Trunc:
		return rangeOf(v.Args[0], depth), true
	case ZExt:
		if r := rangeOf(v.Args[0], depth); r.Min >= 0 {
			return r, true
		}
		return Range{0, int64(v.Args[0].Type.Unsigned(-1))}, true
	case Build:
		r := Range{math.MaxInt64, math.MinInt64}
		for _, lane := range v.Args {
			r = r.union(rangeOf(lane, min(depth, 1)))
		}
		return r, true
	case Select:
		return rangeOf(v.Args[1], depth).union(rangeOf(v.Args[2], depth)), true
	case Phi:
		return counterRange(v, depth)
	case Add, Sub, Mul, SDiv, UDiv, SRem, URem, And, LShr, SMin, SMax:
		return combineRanges(v.Op, rangeOf(v.Args[0], depth), rangeOf(v.Args[1], depth))
	}
	return Range{}, false
}

func (r Range) union(s Range) Range { return Range{min(r.Min, s.Min), max(r.Max, s.Max)} }

// combineRanges returns the range of a binary op, and whether the operands' ranges are such that it holds.
func combineRanges(op Op, x, y Range) (Range, bool) {
	switch op {
	case Add:
		return Range{x.Min + y.Min, x.Max + y.Max}, x.union(y).Fits(Int(63))
	case Sub:
		return Range{x.Min - y.Max, x.Max - y.Min}, x.union(y).Fits(Int(63))
	case Mul:
		a, b, c, d := x.Min*y.Min, x.Min*y.Max, x.Max*y.Min, x.Max*y.Max
		return Range{min(a, b, c, d), max(a, b, c, d)}, x.union(y).Fits(I32)
	case SDiv, UDiv:
		return Range{0, x.Max / max(y.Min, 1)}, x.Min >= 0 && y.Min > 0
	case SRem:
		return Range{1 - y.Max, y.Max - 1}, y.Min > 0
	case URem:
		return Range{0, y.Max - 1}, y.Min > 0
	case And:
		return Range{0, y.Max}, y.Min >= 0
	case LShr:
		return Range{0, x.Max >> uint64(y.Min)}, x.Min >= 0 && y.Min >= 0
	case SMin:
		return Range{min(x.Min, y.Min), min(x.Max, y.Max)}, true
	}
	return Range{max(x.Min, y.Min), max(x.Max, y.Max)}, true
}

// counterRange bounds a phi that counts up by a constant for as long as its
// next value is below a limit.
func counterRange(phi *Value, depth int) (Range, bool) {
	if len(phi.Args) != 2 || len(phi.Block.Preds) != 2 {
		return Range{}, false
	}
	for i, next := range phi.Args {
		if next.Op != Add || next.Args[0] != phi {
			continue
		}
		step, known := next.Args[1].Int()
		limit := limitOf(next, phi.Block.Preds[i], phi.Block)
		if !known || step <= 0 || limit == nil {
			continue
		}
		first := rangeOf(phi.Args[1-i], depth)
		belowLimit := max(rangeOf(limit, depth).Max, math.MinInt64+1) - 1
		r := Range{first.Min, max(first.Max, belowLimit)}
		neverWraps := r.Max <= fullRange(phi.Type).Max-step
		return r, neverWraps
	}
	return Range{}, false
}

// limitOf returns what next must be less than for latch to branch to header, or nil.
func limitOf(next *Value, latch, header *Block) *Value {
	endsInBranch := len(latch.Values) > 0 && latch.Terminator().Op == Branch // not while it is being rebuilt
	if !endsInBranch || len(latch.Succs) != 2 || latch.Succs[0] != header {
		return nil
	}
	test := latch.Terminator().Args[0]
	if test.Op != Cmp || test.Cond() != Less || test.Args[0] != next {
		return nil
	}
	return test.Args[1]
}
