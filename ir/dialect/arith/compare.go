package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

var comparisonResult = []ir.Param{{Name: "result", Type: ir.BoolsLike("lhs")}}

// CmpI compares integers.
var CmpI = scalar.Define(ops.Add(&ir.OpDef{
	Name:    "arith.cmpi",
	Summary: "Compares integers, as signed or unsigned.",
	Inputs:  []ir.Param{{Name: "lhs", Type: ir.IntLike}, {Name: "rhs", Type: ir.SameAs("lhs")}},
	Results: comparisonResult,
	Attrs:   []ir.AttrParam{{Name: "predicate", Kind: IntPredicate.Kind()}},
	Traits:  pure,
	Format:  "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
	View:    ir.ViewAs[CmpIOp],
}), scalar.CompareInts("predicate"))

// CmpIOp is a view of a [CmpI].
type CmpIOp struct{ *ir.Op }

// Compare inserts a comparison of integers.
func Compare(b *ir.Builder, predicate scalar.IntPredicate, lhs, rhs *ir.Value) *ir.Value {
	return compare(b, CmpI, int64(predicate), lhs, rhs)
}

func compare(b *ir.Builder, def *ir.OpDef, predicate int64, lhs, rhs *ir.Value) *ir.Value {
	attrs := []ir.NamedAttr{ir.Named("predicate", ir.NewInt(ir.I64, predicate))}
	return b.Create(def, ir.State{Operands: []*ir.Value{lhs, rhs}, Attrs: attrs}).Result(0)
}

// Predicate returns the comparison that the op makes.
func (c CmpIOp) Predicate() scalar.IntPredicate { return scalar.IntPredicate(c.IntAttr("predicate")) }

func (c CmpIOp) Fold(f *ir.Folding) bool {
	lhs, rhs, predicate := c.Operand(0), c.Operand(1), c.Predicate()
	switch {
	case lhs == rhs:
		return f.ToAttr(scalar.Number(c.Type(), int64(num.Bool(predicate.HoldsFor(0)).Uint64())))
	case predicate == scalar.NE && scalar.IsInt(f.Constants[1], num.Int.IsZero):
		if lhs.IsResultOf(ExtSI) || lhs.IsResultOf(ExtUI) {
			lhs = lhs.Op().Operand(0)
		}
		if f.ToValue(lhs) { // only if it is i1
			return true
		}
	case predicate == scalar.EQ && scalar.IsInt(f.Constants[1], num.Int.IsOne) && f.ToValue(lhs):
		return true
	case f.Constants[0] != nil && f.Constants[1] == nil:
		return f.InPlace(func() {
			c.SetOperands([]*ir.Value{rhs, lhs})
			c.SetAttr("predicate", IntPredicate.Attr(int64(predicate.Swapped())))
		})
	}
	return f.ToAttr(scalar.Fold(c.Op, 0, f.Constants))
}

// CmpF compares floats.
var CmpF = scalar.Define(ops.Add(&ir.OpDef{
	Name:    "arith.cmpf",
	Summary: "Compares floats; the predicate says what a NaN gives.",
	Inputs:  []ir.Param{{Name: "lhs", Type: ir.FloatLike}, {Name: "rhs", Type: ir.SameAs("lhs")}},
	Results: comparisonResult,
	Attrs:   []ir.AttrParam{{Name: "predicate", Kind: FloatPredicate.Kind()}, FastMathAttr},
	Traits:  pure,
	Format:  "$predicate `,` $lhs `,` $rhs" + FastMathFormat + "attr-dict `:` type($lhs)",
	View:    ir.ViewAs[CmpFOp],
}), scalar.CompareFloats)

// CmpFOp is a view of a [CmpF].
type CmpFOp struct{ *ir.Op }

// CompareF inserts a comparison of floats.
func CompareF(b *ir.Builder, predicate scalar.FloatPredicate, lhs, rhs *ir.Value) *ir.Value {
	return compare(b, CmpF, int64(predicate), lhs, rhs)
}

// Predicate returns the comparison that the op makes.
func (c CmpFOp) Predicate() scalar.FloatPredicate {
	return scalar.FloatPredicate(c.IntAttr("predicate"))
}

func (c CmpFOp) Fold(f *ir.Folding) bool {
	constants := f.Constants
	for _, constant := range f.Constants {
		if scalar.IsFloat(constant, num.Float.IsNaN) { // then the other operand does not matter
			constants = []ir.Attr{constant, constant}
		}
	}
	return f.ToAttr(scalar.Fold(c.Op, 0, constants))
}
