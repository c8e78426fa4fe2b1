package scalar

import (
	"fmt"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// A Range bounds an integer, read both as unsigned and as signed. The bounds are inclusive.
type Range struct{ UMin, UMax, SMin, SMax num.Int }

// A Bounded op knows the range of its result by itself.
type Bounded interface{ ResultRange() Range }

// FullRange returns the range of every integer of a width.
func FullRange(width int) Range {
	return Range{num.MinInt(width, false), num.MaxInt(width, false), num.MinInt(width, true), num.MaxInt(width, true)}
}

// Between returns the range from low to high in one reading, with what follows for the other.
func Between(low, high num.Int, signed bool) Range {
	r := FullRange(low.Width())
	sameSign := low.IsNegative() == high.IsNegative()
	if signed || sameSign {
		r.SMin, r.SMax = low, high
	}
	if !signed || sameSign {
		r.UMin, r.UMax = low, high
	}
	return r
}

// RangeOf returns what the definition of an integer, or of a vector or tensor of them, says by itself of its range.
func RangeOf(v *ir.Value) Range {
	if bounded, ok := ir.DefinedBy[Bounded](v); ok {
		return bounded.ResultRange()
	}
	if n, ok := IntOf(ir.ConstantOf(v)); ok {
		n = n.Resize(ir.Width(ir.ElemOf(v.Type())), true)
		return Range{n, n, n, n}
	}
	dense, ok := ir.ConstantOf(v).(*ir.DenseAttr)
	if !ok || dense.Len() == 0 {
		return FullRange(ir.Width(ir.ElemOf(v.Type())))
	}
	r := Between(dense.Bits(0), dense.Bits(0), true)
	for i := range dense.Len() {
		r = r.Union(Between(dense.Bits(i), dense.Bits(i), true))
	}
	return r
}

// IsSafeDivisor reports whether dividing by a value is known never to trap.
func IsSafeDivisor(v *ir.Value, signed bool) bool {
	r := RangeOf(v)
	return !r.Allows(0, signed) && !(signed && r.Allows(-1, true))
}

// Bounds returns the least and greatest values in one reading.
func (r Range) Bounds(signed bool) (low, high num.Int) {
	if signed {
		return r.SMin, r.SMax
	}
	return r.UMin, r.UMax
}

// Allows reports whether n may be in the range in one reading.
func (r Range) Allows(n int64, signed bool) bool {
	low, high := r.Bounds(signed)
	value := num.NewInt(low.Width(), n)
	return low.Cmp(value, signed) <= 0 && value.Cmp(high, signed) <= 0
}

// Union returns the least range that covers two.
func (r Range) Union(s Range) Range {
	return Range{r.UMin.UMin(s.UMin), r.UMax.UMax(s.UMax), r.SMin.SMin(s.SMin), r.SMax.SMax(s.SMax)}
}

// Intersect returns what two ranges of one value say together.
func (r Range) Intersect(s Range) Range {
	return Range{r.UMin.UMax(s.UMin), r.UMax.UMin(s.UMax), r.SMin.SMax(s.SMin), r.SMax.SMin(s.SMax)}
}

// Constant returns the only value in the range, if there is just one.
func (r Range) Constant() (num.Int, bool) {
	if r.UMin == r.UMax {
		return r.UMin, true
	}
	return r.SMin, r.SMin == r.SMax
}

func (r Range) String() string {
	if full := FullRange(r.SMin.Width()); r.SMin == full.SMin && r.SMax == full.SMax && r != full {
		return fmt.Sprintf("[%s, %s] unsigned", r.UMin.AppendDecimal(nil, false), r.UMax.AppendDecimal(nil, false))
	}
	return fmt.Sprintf("[%s, %s]", r.SMin.AppendDecimal(nil, true), r.SMax.AppendDecimal(nil, true))
}
