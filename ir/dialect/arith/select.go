package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/syntax"
)

// Select chooses one of two values.
var Select = scalar.Define(ops.Add(&ir.OpDef{
	Name:    "arith.select",
	Summary: "The first value where the condition is true, and the second elsewhere.",
	Inputs: []ir.Param{
		{Name: "condition", Type: ir.BoolLike},
		{Name: "true_value", Type: ir.SameAs("result")},
		{Name: "false_value", Type: ir.SameAs("result")},
	},
	Results: []ir.Param{{Name: "result"}},
	Traits:  pure,
	View:    ir.ViewAs[SelectOp],
}), scalar.Select)

// SelectOp is a view of a [Select].
type SelectOp struct{ *ir.Op }

func (s SelectOp) Verify() error {
	if condition := s.Operand(0).Type(); condition != ir.I1 && condition != ir.WithElem(s.Type(), ir.I1) {
		return s.Errorf("needs a condition that is i1, or i1 in the shape of %v, but has %v", s.Type(), condition)
	}
	return nil
}

func (SelectOp) Parse(p *syntax.Parser, s *syntax.State) {
	for i, input := range s.Def.Inputs {
		if i > 0 {
			p.Expect(",")
		}
		s.Input(input.Name, p.Operand())
	}
	s.AttrDict()
	p.Expect(":")
	condition, result := ir.I1, p.Type()
	if p.Accept(",") {
		condition, result = result, p.Type()
	}
	s.Types("condition", condition)
	s.Types("result", result)
}

func (s SelectOp) Print(p *syntax.Printer) {
	p.Str(" ")
	p.Values(s.Operands())
	p.AttrDict(s.Op)
	p.Str(" : ")
	if s.Operand(0).Type() != ir.I1 {
		p.Print(s.Operand(0).Type(), ", ")
	}
	p.Type(s.Type())
}

func (s SelectOp) Fold(f *ir.Folding) bool {
	condition, ifTrue, ifFalse := s.Operand(0), s.Operand(1), s.Operand(2)
	switch known := f.Constants; {
	case ifTrue == ifFalse, scalar.IsInt(known[0], num.Int.IsOne), known[2] == ub.PoisonAttr && known[0] == nil:
		return f.ToValue(ifTrue)
	case scalar.IsInt(known[0], num.Int.IsZero), known[1] == ub.PoisonAttr:
		return f.ToValue(ifFalse)
	case s.Type() == ir.I1 && scalar.IsInt(known[1], num.Int.IsOne) && scalar.IsInt(known[2], num.Int.IsZero):
		return f.ToValue(condition)
	}
	// Choosing between two values by whether they are equal.
	if comparison, ok := ir.DefinedBy[CmpIOp](condition); ok && Other(condition, CmpI, ifTrue) == ifFalse {
		switch comparison.Predicate() {
		case scalar.EQ:
			return f.ToValue(ifFalse)
		case scalar.NE:
			return f.ToValue(ifTrue)
		}
	}
	return ir.Is[*ir.DenseAttr](f.Constants[0]) && f.Constants[2] != ub.PoisonAttr && ir.IsScalar(ir.ElemOf(s.Type())) &&
		f.ToAttr(scalar.Fold(s.Op, 0, f.Constants))
}
