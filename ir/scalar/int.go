package scalar

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// The bits of the overflowFlags attribute.
const (
	NoSignedWrap = 1 << iota
	NoUnsignedWrap
)

// The semantics of integer ops.
var (
	Add = wrapping(num.Int.Add, num.Int.AddOverflow)
	Sub = wrapping(num.Int.Sub, num.Int.SubOverflow)
	Mul = wrapping(num.Int.Mul, num.Int.MulOverflow)

	SDiv      = dividing(num.Int.SDiv, num.Int.SRem)
	UDiv      = dividing(num.Int.UDiv, num.Int.URem)
	SRem      = dividing(num.Int.SRem, nil)
	URem      = dividing(num.Int.URem, nil)
	SCeilDiv  = dividing(num.Int.SCeilDiv, nil)
	UCeilDiv  = dividing(num.Int.UCeilDiv, nil)
	SFloorDiv = dividing(num.Int.SFloorDiv, nil)
	IntPow    = dividing(num.Int.Pow, nil)

	And  = total(num.Int.And)
	Or   = total(num.Int.Or)
	Xor  = total(num.Int.Xor)
	SMax = total(num.Int.SMax)
	SMin = total(num.Int.SMin)
	UMax = total(num.Int.UMax)
	UMin = total(num.Int.UMin)

	LShr = shiftingRight(num.Int.LShr)
	AShr = shiftingRight(num.Int.AShr)

	Abs           = total(func(x, _ num.Int) num.Int { return x.Abs() })
	LeadingZeros  = counting(num.Int.LeadingZeros)
	TrailingZeros = counting(num.Int.TrailingZeros)
	OnesCount     = counting(num.Int.OnesCount)

	SMulExtended = mulExtended(true)
	UMulExtended = mulExtended(false)

	Select = Fixed(func(condition, x, y num.Int) (num.Int, Outcome) {
		if condition.IsZero() {
			return y, Defined
		}
		return x, Defined
	})
)

func total(apply func(x, y num.Int) num.Int) Semantics {
	return Fixed(func(x, y, _ num.Int) (num.Int, Outcome) { return apply(x, y), Defined })
}

func counting(count func(num.Int) int) Semantics {
	return total(func(x, _ num.Int) num.Int { return num.NewInt(x.Width(), int64(count(x))) })
}

// wrapFlags are the bits of an overflowFlags attribute.
type wrapFlags int64

func wrapFlagsOf(op *ir.Op) wrapFlags { return wrapFlags(op.IntAttr(overflowFlagsAttr)) }

// outcome says whether the flags hold, given a test for overflow in either reading.
func (flags wrapFlags) outcome(overflows func(signed bool) bool) Outcome {
	if flags&NoSignedWrap != 0 && overflows(true) || flags&NoUnsignedWrap != 0 && overflows(false) {
		return BrokenFlag
	}
	return Defined
}

func wrapping(plain func(x, y num.Int) num.Int, checked func(x, y num.Int, signed bool) (num.Int, bool)) Semantics {
	unflagged := total(plain)
	return func(op *ir.Op, _ int) Kernel {
		flags := wrapFlagsOf(op)
		if flags == 0 {
			return unflagged(op, 0)
		}
		return func(x, y, _ num.Int) (num.Int, Outcome) {
			result := plain(x, y)
			if x.Width() == 64 && (x.Uint64()|y.Uint64())>>31 == 0 && result.Int64() >= 0 {
				return result, Defined // as for nearly every index
			}
			return result, flags.outcome(func(signed bool) bool {
				_, overflow := checked(x, y, signed)
				return overflow
			})
		}
	}
}

func dividing(divide, remainder func(x, y num.Int) (num.Int, bool)) Semantics {
	return func(op *ir.Op, _ int) Kernel {
		exact := op.HasAttr(exactAttr)
		return func(x, y, _ num.Int) (num.Int, Outcome) {
			quotient, ok := divide(x, y)
			if ok && exact {
				rest, _ := remainder(x, y)
				return quotient, unless(rest.IsZero(), BrokenFlag)
			}
			return quotient, unless(ok, Undefined)
		}
	}
}

// Shl is the semantics of a left shift.
func Shl(op *ir.Op, _ int) Kernel {
	flags := wrapFlagsOf(op)
	return func(x, y, _ num.Int) (num.Int, Outcome) {
		n, inRange := y.ShiftAmount()
		if !inRange {
			return x, Poison
		}
		return x.Shl(n), flags.outcome(func(signed bool) bool {
			_, overflow := x.ShlOverflow(n, signed)
			return overflow
		})
	}
}

func shiftingRight(shift func(x num.Int, n int) num.Int) Semantics {
	return func(op *ir.Op, _ int) Kernel {
		exact := op.HasAttr(exactAttr)
		return func(x, y, _ num.Int) (num.Int, Outcome) {
			n, inRange := y.ShiftAmount()
			if !inRange {
				return x, Poison
			}
			return shift(x, n), unless(!exact || x.TrailingZeros() >= n, BrokenFlag)
		}
	}
}

// UAddExtended is the semantics of an addition whose second result is the carry.
func UAddExtended(_ *ir.Op, result int) Kernel {
	return func(x, y, _ num.Int) (num.Int, Outcome) {
		sum, carry := x.AddOverflow(y, false)
		return [...]num.Int{sum, num.Bool(carry)}[result], Defined
	}
}

func mulExtended(signed bool) Semantics {
	return func(_ *ir.Op, result int) Kernel {
		return func(x, y, _ num.Int) (num.Int, Outcome) {
			low, high := x.MulExtended(y, signed)
			return [...]num.Int{low, high}[result], Defined
		}
	}
}

// An IntPredicate is a comparison of integers, numbered as arith, index and llvm all do.
type IntPredicate int64

// The comparisons: equal, not equal, then signed and unsigned orders.
const (
	EQ IntPredicate = iota
	NE
	SLT
	SLE
	SGT
	SGE
	ULT
	ULE
	UGT
	UGE
)

// Signed reports whether the predicate orders its operands as signed.
func (p IntPredicate) Signed() bool { return p >= SLT && p <= SGE }

// HoldsFor reports whether the predicate is true of operands whose order is -1, 0 or 1.
func (p IntPredicate) HoldsFor(order int) bool {
	const less, equal, greater = 1, 2, 4
	orders := [...]uint8{
		EQ: equal, NE: less | greater,
		SLT: less, SLE: less | equal, SGT: greater, SGE: greater | equal,
		ULT: less, ULE: less | equal, UGT: greater, UGE: greater | equal,
	}
	return orders[p]>>(order+1)&1 != 0
}

// Holds reports whether the predicate is true of x and y.
func (p IntPredicate) Holds(x, y num.Int) bool { return p.HoldsFor(x.Cmp(y, p.Signed())) }

// Inverse returns the predicate that holds exactly when p does not.
func (p IntPredicate) Inverse() IntPredicate {
	return [...]IntPredicate{NE, EQ, SGE, SGT, SLE, SLT, UGE, UGT, ULE, ULT}[p]
}

// Swapped returns the predicate that gives the same with the operands exchanged.
func (p IntPredicate) Swapped() IntPredicate {
	return [...]IntPredicate{EQ, NE, SGT, SGE, SLT, SLE, UGT, UGE, ULT, ULE}[p]
}

// CompareInts returns the semantics of a comparison whose predicate is the named attribute.
func CompareInts(attr string) Semantics {
	return func(op *ir.Op, _ int) Kernel {
		predicate := IntPredicate(op.IntAttr(attr))
		return func(x, y, _ num.Int) (num.Int, Outcome) { return num.Bool(predicate.Holds(x, y)), Defined }
	}
}
