package affine

// An index and its digits are one number, in a system whose every place has a radix of its own. In the basis (2, 3, 4):
//
//	23 = (1·3 + 2)·4 + 3    has the digits 1, 2, 3
//
// The first digit's bound may be left out. For a number outside the bounds these ops give poison, and do not fail:
// passes move them as if they were harmless.

import (
	"fmt"
	gomath "math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/num"
)

func basisIsPositive(x interp.Exec) {
	basis := x.GetMixed(affine.RadixOp{Op: x.Op}.Basis())
	if slices.ContainsFunc(basis, func(radix int64) bool { return radix <= 0 }) {
		x.Fail("has the basis %v, which is not positive", basis)
	}
}

// readBasis returns the bound of each digit that has one.
func readBasis(x interp.Exec) []int64 {
	basis := x.GetMixed(affine.RadixOp{Op: x.Op}.Basis())
	x.AssumeModest(basis...)
	return basis
}

func runDelinearize(x interp.Exec) {
	linear, basis, digits := x.Int(x.Arg(0)), readBasis(x), x.Out
	x.AssumeModest(linear)
	count := interp.Volume(basis)
	basisWraps := count == gomath.MaxInt64
	isBeyondBound := len(basis) == len(digits) && (linear < 0 || linear >= count)
	var cause *interp.Cause
	if basisWraps || isBeyondBound {
		cause = &interp.Cause{Op: x.Op, Why: fmt.Sprintf("gives poison, since %d is out of range for the basis %v", linear, basis)}
	}
	rest, unbounded := linear, len(digits)-len(basis)
	for d, register := range slices.Backward(digits) {
		digit := rest // the first takes all that is left
		if d > 0 {
			radix := basis[d-unbounded]
			digit, rest = num.Mod(rest, radix), num.FloorDiv(rest, radix)
		}
		x.Values[register] = interp.Tainted(interp.Index(digit).Bits, cause)
	}
}

func runLinearize(x interp.Exec) interp.Value {
	op := affine.RadixOp{Op: x.Op}
	digits, basis := x.GetInts(op.Digits()), readBasis(x)
	x.AssumeModest(digits...)
	unbounded := len(digits) - len(basis)
	var exact num.Checked
	linear := int64(0)
	for d, digit := range digits {
		if d > 0 {
			linear = exact.Mul(linear, basis[d-unbounded])
		}
		linear = exact.Add(linear, digit)
	}
	switch {
	case exact.Overflow:
		return x.Poison(ir.Index, "gives poison, since it wraps at 64 bits")
	case op.IsDisjoint() && !interp.InBounds(digits[unbounded:], basis):
		return x.Poison(ir.Index, fmt.Sprintf("gives poison, since %v is out of range for the basis %v", digits, basis))
	}
	return interp.Index(linear)
}
