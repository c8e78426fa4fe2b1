package ranges

import (
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

func full(like Range) Range { return scalar.FullRange(like.UMin.Width()) }

// A checked function also reports whether it overflowed, or was undefined.
type checked func(x, y num.Int, signed bool) (num.Int, bool)

// corners bounds a function that is monotonic in each operand, by trying their ends.
func corners(x, y Range, signed bool, apply checked) (r Range) {
	xLow, xHigh := x.Bounds(signed)
	yLow, yHigh := y.Bounds(signed)
	var low, high num.Int
	for i, corner := range [...][2]num.Int{{xLow, yLow}, {xLow, yHigh}, {xHigh, yLow}, {xHigh, yHigh}} {
		n, failed := apply(corner[0], corner[1], signed)
		if failed {
			return full(x)
		}
		if i == 0 {
			low, high = n, n
		}
		low, high = low.Min(n, signed), high.Max(n, signed)
	}
	return scalar.Between(low, high, signed)
}

func bothWays(x, y Range, apply checked) Range {
	return corners(x, y, false, apply).Intersect(corners(x, y, true, apply))
}

// saturating is what an op amounts to when its flags make an overflow poison, which need not be in range.
func saturating(apply checked, flags int64) checked {
	return func(x, y num.Int, signed bool) (num.Int, bool) {
		n, overflow := apply(x, y, signed)
		if !overflow || signed && flags&scalar.NoSignedWrap == 0 || !signed && flags&scalar.NoUnsignedWrap == 0 {
			return n, overflow
		}
		wide := 2*x.Width() + 2
		if exact, _ := apply(x.Resize(wide, signed), y.Resize(wide, signed), true); exact.IsNegative() {
			return num.MinInt(x.Width(), signed), false
		}
		return num.MaxInt(x.Width(), signed), false
	}
}

func quotient(x, y Range, signed bool, divide func(x, y num.Int) (num.Int, bool)) Range {
	if one := num.NewInt(x.UMin.Width(), 1); !signed && !y.UMax.IsZero() {
		y.UMin = y.UMin.UMax(one) // dividing by zero is undefined, so it does not count
	}
	if y.Allows(0, signed) {
		return full(x)
	}
	return corners(x, y, signed, func(a, b num.Int, _ bool) (num.Int, bool) {
		n, ok := divide(a, b)
		return n, !ok
	})
}

func remainder(x, y Range, signed bool) Range {
	low, high := x.Bounds(signed)
	least, most := y.Bounds(signed)
	zero, one := num.NewInt(low.Width(), 0), num.NewInt(low.Width(), 1)
	if most.IsZero() || signed && least.IsNegative() {
		return full(x)
	}
	largest := most.Sub(one)
	if signed && low.IsNegative() {
		return scalar.Between(largest.Neg().SMax(low), high.SMax(zero).SMin(largest), true)
	}
	first, _ := low.URem(most)
	last, _ := high.URem(most)
	if least == most && high.Sub(low).UCmp(most) < 0 && first.UCmp(last) <= 0 {
		return scalar.Between(first, last, false)
	}
	return scalar.Between(zero, largest.UMin(high), false)
}

func extreme(x, y Range, signed, greatest bool) Range {
	return corners(x, y, signed, func(a, b num.Int, _ bool) (num.Int, bool) {
		if greatest {
			return a.Max(b, signed), false
		}
		return a.Min(b, signed), false
	})
}

// knownBits returns the bits that are one in every value of a range, and those that are in any.
func knownBits(r Range) (always, ever num.Int) {
	width := r.UMin.Width()
	varying := num.NewInt(width, 0)
	if n := r.UMin.Xor(r.UMax).BitLen(); n > 0 {
		varying = num.NewInt(width, -1).LShr(width - n)
	}
	return r.UMin.And(varying.Not()), r.UMax.Or(varying)
}

func bitwise(apply func(x, y num.Int) num.Int) func(x, y Range) Range {
	return func(x, y Range) Range {
		xAlways, xEver := knownBits(x)
		yAlways, yEver := knownBits(y)
		return scalar.Between(apply(xAlways, yAlways), apply(xEver, yEver), false)
	}
}

func xor(x, y Range) Range {
	xAlways, xEver := knownBits(x)
	yAlways, yEver := knownBits(y)
	varying, fixed := xAlways.Xor(xEver).Or(yAlways.Xor(yEver)), xAlways.Xor(yAlways)
	return scalar.Between(fixed.And(varying.Not()), fixed.Or(varying), false)
}

func shifted(x, amount Range, signed bool, shift func(x num.Int, n int, signed bool) (num.Int, bool)) Range {
	amount.SMin, amount.SMax = amount.UMin, amount.UMax
	return corners(x, amount, signed, func(a, b num.Int, _ bool) (num.Int, bool) {
		n, inRange := b.ShiftAmount()
		if !inRange {
			return a, true
		}
		return shift(a, n, signed)
	})
}

func resized(x Range, width int, signed bool) Range {
	if width >= x.UMin.Width() {
		low, high := x.Bounds(signed)
		return scalar.Between(low.Resize(width, signed), high.Resize(width, signed), signed)
	}
	r := scalar.FullRange(width)
	for _, signed := range [...]bool{false, true} {
		// Truncation keeps the order of a range that is short enough, and does not straddle a wrap.
		low, high := x.Bounds(signed)
		for _, as := range [...]bool{false, true} {
			if high.Sub(low).Fits(width, false) && low.Trunc(width).Cmp(high.Trunc(width), as) <= 0 {
				r = r.Intersect(scalar.Between(low.Trunc(width), high.Trunc(width), as))
			}
		}
	}
	return r
}

func compared(x, y Range, predicate scalar.IntPredicate) Range {
	result := scalar.FullRange(1)
	for _, signed := range [...]bool{false, true} {
		if predicate > scalar.NE && signed != predicate.Signed() {
			continue
		}
		xLow, xHigh := x.Bounds(signed)
		yLow, yHigh := y.Bounds(signed)
		least, most := xLow.Cmp(yHigh, signed), xHigh.Cmp(yLow, signed)
		decided := true
		for order := least; order <= most; order++ {
			decided = decided && predicate.HoldsFor(order) == predicate.HoldsFor(least)
		}
		if decided {
			result = exactly(num.Bool(predicate.HoldsFor(least)))
		}
	}
	return result
}
