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
	if condition := s.Condition().Type(); condition != ir.I1 && condition != ir.WithElem(s.Type(), ir.I1) {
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
	if s.Condition().Type() != ir.I1 {
		p.Print(s.Condition().Type(), ", ")
	}
	p.Type(s.Type())
}

func (s SelectOp) Fold(f *ir.Folding) bool {
	condition, ifTrue, ifFalse := s.Condition(), s.TrueValue(), s.FalseValue()
	knownCondition, knownIfTrue, knownIfFalse := f.Constants[0], f.Constants[1], f.Constants[2]
	switch {
	case ifTrue == ifFalse, scalar.IsInt(knownCondition, num.Int.IsOne):
		return f.ToValue(ifTrue)
	case scalar.IsInt(knownCondition, num.Int.IsZero):
		return f.ToValue(ifFalse)
	case knownIfFalse == ub.PoisonAttr && knownCondition == nil: // poison may be taken for any value
		return f.ToValue(ifTrue)
	case knownIfTrue == ub.PoisonAttr:
		return f.ToValue(ifFalse)
	case s.Type() == ir.I1 && scalar.IsInt(knownIfTrue, num.Int.IsOne) && scalar.IsInt(knownIfFalse, num.Int.IsZero):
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
	choosesByElement := ir.Is[*ir.DenseAttr](knownCondition) && ir.IsScalar(ir.ElemOf(s.Type()))
	if !choosesByElement || knownIfFalse == ub.PoisonAttr {
		return false
	}
	return f.ToAttr(scalar.Fold(s.Op, 0, f.Constants))
}
