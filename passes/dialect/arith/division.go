package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes/lower"
)

// Machines divide toward zero. A quotient that rounds up or down is that one, corrected by a step where it is
// inexact and was rounded the wrong way:
//
//	%q = arith.floordivsi %n, %m
//
//	%t = arith.divsi %n, %m
//	%q = n != t * m && (n < 0) != (m < 0) ? t - 1 : t
//
// Moving the dividend before dividing would be shorter, but overflows at the ends of the range.

// A Division is one way to round a quotient.
type Division struct {
	doc      string
	quotient func(b integers, n, m *ir.Value) *ir.Value
}

// The divisions that do not round toward zero.
var (
	CeilDivUnsigned = Division{"Use (n - 1) / m + 1, unless n is 0.", ceilDivUnsigned}
	CeilDivSigned   = Division{"Add 1 to an inexact quotient if the signs agree.", correctedQuotient(scalar.EQ, 1)}
	FloorDivSigned  = Division{"Take 1 from an inexact quotient if the signs differ.", correctedQuotient(scalar.NE, -1)}
)

var divisionExpansions = withConstants(
	CeilDivUnsigned.expansion("expand-ceildivui", arith.CeilDivUI),
	CeilDivSigned.expansion("expand-ceildivsi", arith.CeilDivSI),
	FloorDivSigned.expansion("expand-floordivsi", arith.FloorDivSI),
)

// expansion returns the pattern that spells an op that divides so in other ops of arith.
func (d Division) expansion(name string, def *ir.OpDef) *rewrite.Pattern {
	return &rewrite.Pattern{Name: name, Doc: d.doc, Root: def, Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		division := arith.IntOp{Op: op}
		return rw.Replace(op, d.quotient(integers{builder: &rw.Builder}, division.Lhs(), division.Rhs()))
	}}
}

// ToLLVM returns the pattern that converts an op that divides so to the llvm dialect.
func (d Division) ToLLVM(def *ir.OpDef) *rewrite.Pattern {
	return lower.Elementwise(def, d.doc, func(l lower.Rewriter, _ *ir.Op, _ ir.Type, in []*ir.Value) *ir.Value {
		return d.quotient(integers{builder: &l.Builder, asLLVM: true}, in[0], in[1])
	})
}

func ceilDivUnsigned(b integers, n, m *ir.Value) *ir.Value {
	zero, one := b.number(n.Type(), 0), b.number(n.Type(), 1)
	below := b.do(arith.DivUI, b.do(arith.SubI, n, one), m)
	quotient := b.do(arith.AddI, below, one)
	return b.do(arith.Select, b.compare(scalar.EQ, n, zero), zero, quotient)
}

// correctedQuotient adds step to an inexact quotient if a predicate holds between the operands' signs.
func correctedQuotient(signs scalar.IntPredicate, step int64) func(b integers, n, m *ir.Value) *ir.Value {
	return func(b integers, n, m *ir.Value) *ir.Value {
		zero := b.number(n.Type(), 0)
		quotient := b.do(arith.DivSI, n, m)
		inexact := b.compare(scalar.NE, n, b.do(arith.MulI, quotient, m))
		wrongWay := b.compare(signs, b.compare(scalar.SLT, n, zero), b.compare(scalar.SLT, m, zero))
		corrected := b.do(arith.AddI, quotient, b.number(n.Type(), step))
		return b.do(arith.Select, b.do(arith.AndI, inexact, wrongWay), corrected, quotient)
	}
}

// integers inserts ops of arith, or their twins in the llvm dialect.
type integers struct {
	builder *ir.Builder
	asLLVM  bool
}

func (b integers) do(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	if b.asLLVM {
		def = TwinOf(def)
	}
	return b.builder.Make(def, operands...)
}

func (b integers) number(t ir.Type, n int64) *ir.Value {
	if b.asLLVM {
		return llvm.NewNumber(b.builder, t, n)
	}
	return arith.Number(b.builder, t, n)
}

func (b integers) compare(predicate scalar.IntPredicate, x, y *ir.Value) *ir.Value {
	if b.asLLVM {
		return llvm.NewCmp(b.builder, llvm.ICmp, arith.IntPredicate.Keywords(int64(predicate)), x, y)
	}
	return arith.Compare(b.builder, predicate, x, y)
}
