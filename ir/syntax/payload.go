package syntax

import "github.com/irscope/irscope/ir"

// OpName reads the name of a registered op, which a custom form creates by itself.
func (p *Parser) OpName() *ir.OpDef {
	pos, name := p.Pos(), p.Name()
	def := p.lookupOp(name)
	if def == nil {
		p.failUnknownOp(name, pos)
	}
	return def
}

// Indented runs write with new lines starting one level further in.
func (p *Printer) Indented(write func()) {
	p.indent += 2
	write()
	p.indent -= 2
}
