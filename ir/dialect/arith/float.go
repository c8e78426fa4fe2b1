package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

var floatResult = []ir.Param{{Name: "result", Type: ir.FloatLike}}

func floatBinary(name, summary string, semantics scalar.Semantics, traits ir.Traits) *ir.OpDef {
	return scalar.Define(ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Traits: traits, Attrs: fastMathFlags.attrs,
		Inputs: sameAsResult, Results: floatResult,
		Format: "$lhs `,` $rhs" + FastMathFormat + "attr-dict `:` type($result)",
		View:   ir.ViewAs[FloatOp],
	}), semantics)
}

// The ops on two floats.
var (
	AddF     = floatBinary("arith.addf", "Adds floats.", scalar.FAdd, commutative)
	SubF     = floatBinary("arith.subf", "Subtracts floats.", scalar.FSub, pure)
	MulF     = floatBinary("arith.mulf", "Multiplies floats.", scalar.FMul, commutative)
	DivF     = floatBinary("arith.divf", "Divides floats.", scalar.FDiv, pure)
	RemF     = floatBinary("arith.remf", "The remainder of a float division, with the dividend's sign.", scalar.FRem, pure)
	MaximumF = floatBinary("arith.maximumf", "The greater of two floats, or NaN if either is.", scalar.Maximum, lattice)
	MinimumF = floatBinary("arith.minimumf", "The lesser of two floats, or NaN if either is.", scalar.Minimum, lattice)
	MaxNumF  = floatBinary("arith.maxnumf", "The greater of two floats, ignoring a NaN.", scalar.MaxNum, lattice)
	MinNumF  = floatBinary("arith.minnumf", "The lesser of two floats, ignoring a NaN.", scalar.MinNum, lattice)
)

// NegF flips a float's sign.
var NegF = scalar.Define(ops.Add(&ir.OpDef{
	Name:    "arith.negf",
	Summary: "Flips the sign of a float.",
	Inputs:  []ir.Param{{Name: "operand", Type: ir.SameAs("result")}},
	Results: floatResult,
	Attrs:   fastMathFlags.attrs,
	Traits:  pure | ir.Involution,
	Format:  "$operand" + FastMathFormat + "attr-dict `:` type($result)",
	View:    ir.ViewAs[FloatOp],
}), scalar.FNeg)

// FloatOp is a view of an op on floats.
type FloatOp struct{ *ir.Op }

func (op FloatOp) Fold(f *ir.Folding) bool {
	if rhs, ok := scalar.FloatOf(f.Constants[len(f.Constants)-1]); ok {
		if op.isIdentity(rhs) {
			return f.ToValue(op.Operand(0))
		}
		if op.Is(MulF) && rhs.IsZero() && Allows(op.Op, NoNaNs|NoSignedZeros) {
			return f.ToAttr(f.Constants[1])
		}
	}
	return f.ToAttr(scalar.Fold(op.Op, 0, f.Constants))
}

// isIdentity reports whether a right operand leaves every left one as it is.
func (op FloatOp) isIdentity(rhs num.Float) bool {
	switch op.Def {
	case AddF:
		return rhs.IsNegZero()
	case SubF:
		return rhs.IsPosZero()
	case MulF, DivF:
		return rhs.IsOne()
	case MaximumF, MinimumF:
		return rhs.IsInf() && rhs.IsNegative() == op.Is(MaximumF)
	case MaxNumF, MinNumF:
		return rhs.IsNaN()
	}
	return false
}
