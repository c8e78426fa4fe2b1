package syntax

import "github.com/irscope/irscope/ir"

// Carried reads "keyword(%a = %x) -> (types)", if it is next: the values that a
// loop carries. It gives the op that input and its results, and returns the arguments.
func (p *Parser) Carried(s *State, keyword, input string) []Argument {
	if !p.Accept(keyword) {
		return nil
	}
	args, inits := p.Assignments()
	p.Expect("->")
	types := p.ResultTypes()
	if len(types) != len(args) {
		s.Fail("carries %s, but has %s", ir.Plural(len(args), "value"), ir.Plural(len(types), "result type"))
	}
	for i := range args {
		args[i].Type = types[i]
	}
	s.Input(input, inits...)
	s.Types(input, types...)
	s.Types(s.Def.Results[0].Name, types...)
	return args
}

// Carried writes a space and what [Parser.Carried] reads, if there are any values.
func (p *Printer) Carried(keyword string, args, inits []*ir.Value) {
	if len(args) == 0 {
		return
	}
	p.Print(" ", keyword)
	p.Assignments(args, inits)
	p.Str(" -> (")
	p.TypesOf(inits)
	p.Str(")")
}

// Branches reads all that follows the condition of an op such as scf.if.
func (p *Parser) Branches(s *State) {
	s.Types(s.Def.Results[0].Name, p.OptionalArrowTypes()...)
	s.Region()
	if p.Accept("else") {
		s.Region()
	}
	s.AttrDict()
}

// Branches writes the two regions of an op such as scf.if, and the attributes not named in elide.
func (p *Printer) Branches(op *ir.Op, elide ...string) {
	p.Str(" ")
	p.Region(op.Region(0), UnlessImplied(op.Region(0)))
	if otherwise := op.Region(1); !otherwise.Empty() {
		p.Str(" else ")
		p.Region(otherwise, UnlessImplied(otherwise))
	}
	p.AttrDict(op, elide...)
}
