package mir

import "math"

// A Range bounds the signed value of every lane of an integer.
type Range struct{ Min, Max int64 }

func fullRange(t Type) Range {
	limit := int64(math.MaxInt64 >> max(0, 64-t.Bits()))
	return Range{-limit - 1, limit}
}

// Fits reports whether each value of the range is one of type t.
func (r Range) Fits(t Type) bool { return t.Wrap(r.Min) == r.Min && t.Wrap(r.Max) == r.Max }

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
		latch := phi.Block.Preds[i]
		if next.Op != Add || next.Args[0] != phi || len(latch.Succs) != 2 || latch.Succs[0] != phi.Block ||
			len(latch.Values) == 0 || latch.Terminator().Op != Branch {
			continue
		}
		step, known := next.Args[1].Int()
		if test := latch.Terminator().Args[0]; known && step > 0 &&
			test.Op == Cmp && test.Cond() == Less && test.Args[0] == next {
			first, limit := rangeOf(phi.Args[1-i], depth), rangeOf(test.Args[1], depth)
			r := Range{first.Min, max(first.Max, max(limit.Max, math.MinInt64+1)-1)}
			return r, r.Max <= fullRange(phi.Type).Max-step
		}
	}
	return Range{}, false
}
