package pdl

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

func (OperationOp) Directive(string) *syntax.Directive {
	return &syntax.Directive{Parse: parseAttributes, Print: printAttributes}
}

func (ResultsOp) Directive(string) *syntax.Directive {
	return &syntax.Directive{Parse: parseGroupType, Print: printGroupType}
}

func (RangeOp) Directive(string) *syntax.Directive {
	return &syntax.Directive{Parse: parseRangeType, Print: printRangeType}
}

func parseAttributes(p *syntax.Parser, s *syntax.State, _ []string) {
	var names []ir.Attr
	if p.Peek("{") {
		p.List("{", "}", func() {
			names = append(names, ir.NewString(p.StringLiteral()))
			p.Expect("=")
			s.Input("attributes", p.Operand())
		})
	}
	s.Set("attributeValueNames", ir.NewArray(names...))
}

func printAttributes(p *syntax.Printer, op *ir.Op, _ []string) {
	names := op.ArrayAttr("attributeValueNames")
	if len(names) == 0 {
		return
	}
	p.Str(" {")
	for i, value := range op.Inputs("attributes") {
		p.Comma(i)
		p.Print(names[i], " = ", value)
	}
	p.Str("}")
}

func parseGroupType(p *syntax.Parser, s *syntax.State, _ []string) {
	if s.Attr("index") == nil {
		s.Types("values", ValueRange)
		return
	}
	p.Expect("->")
	s.Types("values", p.Type())
}

func printGroupType(p *syntax.Printer, op *ir.Op, _ []string) {
	if op.HasAttr("index") {
		p.Print(" -> ", op.Type())
	}
}

func parseRangeType(p *syntax.Parser, s *syntax.State, _ []string) {
	if parts := s.TypesOf("parts"); len(parts) > 0 && RangeOf(parts[0]) != nil {
		s.Types("range", RangeOf(parts[0]))
		return
	}
	p.Expect(":")
	s.Types("range", p.Type())
}

func printRangeType(p *syntax.Printer, op *ir.Op, _ []string) {
	if op.NumOperands() == 0 {
		p.Print(": ", op.Type())
	}
}
