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
	Attrs:   []ir.AttrParam{{Name: PredicateAttr, Kind: IntPredicate.Kind()}},
	Traits:  pure,
	Format:  "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
	View:    ir.ViewAs[CmpIOp],
}), scalar.CompareInts(PredicateAttr))

// CmpIOp is a view of a [CmpI].
type CmpIOp struct{ *ir.Op }

// Compare inserts a comparison of integers.
func Compare(b *ir.Builder, predicate scalar.IntPredicate, lhs, rhs *ir.Value) *ir.Value {
	return compare(b, CmpI, int64(predicate), lhs, rhs)
}

func compare(b *ir.Builder, def *ir.OpDef, predicate int64, lhs, rhs *ir.Value) *ir.Value {
	attrs := []ir.NamedAttr{ir.Named(PredicateAttr, ir.NewInt(ir.I64, predicate))}
	return b.Create(def, ir.State{Operands: []*ir.Value{lhs, rhs}, Attrs: attrs}).Result(0)
}

// Predicate returns the comparison that the op makes.
func (c CmpIOp) Predicate() scalar.IntPredicate { return scalar.IntPredicate(c.IntAttr(PredicateAttr)) }

func (c CmpIOp) Fold(f *ir.Folding) bool {
	lhs, rhs, predicate := c.Lhs(), c.Rhs(), c.Predicate()
	if lhs == rhs {
		holdsIfEqual := num.Bool(predicate.HoldsFor(0))
		return f.ToAttr(scalar.Number(c.Type(), int64(holdsIfEqual.Uint64())))
	}
	if bit := c.testedBit(f.Constants[1]); bit != nil {
		return f.ToValue(bit)
	}
	onlyLeftIsConstant := f.Constants[0] != nil && f.Constants[1] == nil
	if onlyLeftIsConstant {
		return f.InPlace(func() {
			c.SetOperands([]*ir.Value{rhs, lhs})
			c.SetAttr(PredicateAttr, IntPredicate.Attr(int64(predicate.Swapped())))
		})
	}
	return f.ToAttr(scalar.Fold(c.Op, 0, f.Constants))
}

// testedBit returns the i1 that the op only asks the value of, as in b != 0, ext(b) != 0 or b == 1, or else nil.
func (c CmpIOp) testedBit(rhs ir.Attr) *ir.Value {
	isNotZero := c.Predicate() == scalar.NE && scalar.IsInt(rhs, num.Int.IsZero)
	isOne := c.Predicate() == scalar.EQ && scalar.IsInt(rhs, num.Int.IsOne)
	if !isNotZero && !isOne {
		return nil
	}
	tested := c.Lhs()
	if cast, ok := ir.DefinedBy[CastOp](tested); ok && cast.ExtendsInt() && isNotZero {
		tested = cast.In()
	}
	if tested.Type() != c.Type() {
		return nil
	}
	return tested
}

// CmpF compares floats.
var CmpF = scalar.Define(ops.Add(&ir.OpDef{
	Name:    "arith.cmpf",
	Summary: "Compares floats; the predicate says what a NaN gives.",
	Inputs:  []ir.Param{{Name: "lhs", Type: ir.FloatLike}, {Name: "rhs", Type: ir.SameAs("lhs")}},
	Results: comparisonResult,
	Attrs:   []ir.AttrParam{{Name: PredicateAttr, Kind: FloatPredicate.Kind()}, FastMathAttr},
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
	return scalar.FloatPredicate(c.IntAttr(PredicateAttr))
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
