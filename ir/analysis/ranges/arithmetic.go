package ranges

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// The arithmetic of intervals, from which rules are made. A [Range] holds two intervals, one for reading the bits as
// unsigned and one as signed, since each survives overflows that the other doesn't:
//
//	i8: [100, 120] + [10, 20]   is [110, 140] unsigned, and anything signed
//
// Most functions are monotonic in each operand while they don't overflow, so trying the four corners bounds them.
// Whatever is undefined or poison need not lie in the result.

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

// Exactly returns the range of a constant.
func Exactly(n num.Int) Range { return Range{UMin: n, UMax: n, SMin: n, SMax: n} }

// Indices returns the range of indices from least to greatest.
func Indices(least, greatest int64) Range {
	return scalar.Between(num.NewInt(ir.IndexWidth, least), num.NewInt(ir.IndexWidth, greatest), true)
}

// Add bounds a sum. The flags are [scalar.NoSignedWrap] and [scalar.NoUnsignedWrap], or 0.
func Add(x, y Range, flags int64) Range {
	return bothWays(x, y, saturating(num.Int.AddOverflow, flags))
}

// Sub bounds a difference, with flags as for [Add].
func Sub(x, y Range, flags int64) Range {
	return bothWays(x, y, saturating(num.Int.SubOverflow, flags))
}

// Mul bounds a product, with flags as for [Add].
func Mul(x, y Range, flags int64) Range {
	return bothWays(x, y, saturating(num.Int.MulOverflow, flags))
}

// saturating is what an op amounts to when its flags make an overflow poison, which need not be in range.
func saturating(apply checked, flags int64) checked {
	return func(x, y num.Int, signed bool) (num.Int, bool) {
		n, overflow := apply(x, y, signed)
		var noWrap int64 = scalar.NoUnsignedWrap
		if signed {
			noWrap = scalar.NoSignedWrap
		}
		if !overflow || flags&noWrap == 0 {
			return n, overflow
		}
		wide := 2*x.Width() + 2 // holds any product, so the sign tells which end was passed
		if exact, _ := apply(x.Resize(wide, signed), y.Resize(wide, signed), true); exact.IsNegative() {
			return num.MinInt(x.Width(), signed), false
		}
		return num.MaxInt(x.Width(), signed), false
	}
}

// Quotient bounds a division, which may round either way, as [num.Int.SFloorDiv] does down.
func Quotient(x, y Range, signed bool, divide func(x, y num.Int) (num.Int, bool)) Range {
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

// Remainder bounds a remainder that has the sign of x.
func Remainder(x, y Range, signed bool) Range {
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
	isWithinOnePeriod := high.Sub(low).UCmp(most) < 0 && first.UCmp(last) <= 0
	if least == most && isWithinOnePeriod {
		return scalar.Between(first, last, false)
	}
	return scalar.Between(zero, largest.UMin(high), false)
}

// Max bounds the greater of two numbers.
func Max(x, y Range, signed bool) Range {
	return corners(x, y, signed, func(a, b num.Int, _ bool) (num.Int, bool) { return a.Max(b, signed), false })
}

// Min bounds the lesser of two numbers.
func Min(x, y Range, signed bool) Range {
	return corners(x, y, signed, func(a, b num.Int, _ bool) (num.Int, bool) { return a.Min(b, signed), false })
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

// And bounds a bitwise and.
func And(x, y Range) Range { return bitwise(x, y, num.Int.And) }

// Or bounds a bitwise or.
func Or(x, y Range) Range { return bitwise(x, y, num.Int.Or) }

// bitwise bounds a function whose result never loses a bit when an operand gains one.
func bitwise(x, y Range, apply func(x, y num.Int) num.Int) Range {
	xAlways, xEver := knownBits(x)
	yAlways, yEver := knownBits(y)
	return scalar.Between(apply(xAlways, yAlways), apply(xEver, yEver), false)
}

// Xor bounds a bitwise exclusive or.
func Xor(x, y Range) Range {
	xAlways, xEver := knownBits(x)
	yAlways, yEver := knownBits(y)
	varying := xAlways.Xor(xEver).Or(yAlways.Xor(yEver))
	fixed := xAlways.Xor(yAlways)
	return scalar.Between(fixed.And(varying.Not()), fixed.Or(varying), false)
}

// ShiftLeft bounds a shift to the left.
func ShiftLeft(x, amount Range) Range {
	return shifted(x, amount, false, num.Int.ShlOverflow).Intersect(shifted(x, amount, true, num.Int.ShlOverflow))
}

// ShiftRight bounds a shift to the right, which copies the sign if x is signed.
func ShiftRight(x, amount Range, signed bool) Range {
	return shifted(x, amount, signed, func(a num.Int, n int, _ bool) (num.Int, bool) {
		if signed {
			return a.AShr(n), false
		}
		return a.LShr(n), false
	})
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

// Resize bounds an extension or a truncation.
func Resize(x Range, width int, signed bool) Range {
	if width >= x.UMin.Width() {
		low, high := x.Bounds(signed)
		return scalar.Between(low.Resize(width, signed), high.Resize(width, signed), signed)
	}
	r := scalar.FullRange(width)
	for _, signed := range [...]bool{false, true} {
		// Truncation keeps the order of a range that is short enough, and does not straddle a wrap.
		low, high := x.Bounds(signed)
		if !high.Sub(low).Fits(width, false) {
			continue
		}
		low, high = low.Trunc(width), high.Trunc(width)
		for _, asSigned := range [...]bool{false, true} {
			if low.Cmp(high, asSigned) <= 0 {
				r = r.Intersect(scalar.Between(low, high, asSigned))
			}
		}
	}
	return r
}

// Compare bounds a comparison: it is decided if all the orders that x and y may stand in give one answer.
func Compare(x, y Range, predicate scalar.IntPredicate) Range {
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
			result = Exactly(num.Bool(predicate.HoldsFor(least)))
		}
	}
	return result
}
