package syntax

import "github.com/irscope/irscope/ir"

var mixedList = Directive{
	Parse: func(p *Parser, s *State, args []string) {
		static, dynamic := p.MixedList("[", "]")
		s.Input(args[0], dynamic...)
		s.Set(args[1], ir.NewDenseArray(ir.I64, static...))
	},
	Print: func(p *Printer, op *ir.Op, args []string) {
		p.MixedList("[", "]", op.IntsAttr(args[1]), op.Inputs(args[0]))
	},
}

// MixedList reads integers and values, as in [4, %n]. Each value is [ir.Dynamic] in static.
func (p *Parser) MixedList(open, closing string) (static []int64, dynamic []Operand) {
	p.List(open, closing, func() {
		if p.PeekOperand() {
			static, dynamic = append(static, ir.Dynamic), append(dynamic, p.Operand())
			return
		}
		pos, n := p.Pos(), p.Int()
		if n == ir.Dynamic {
			p.FailAt(pos, "this number is reserved to mark dynamic entries")
		}
		static = append(static, n)
	})
	return static, dynamic
}

// MixedList writes what [Parser.MixedList] reads.
func (p *Printer) MixedList(open, closing string, static []int64, dynamic []*ir.Value) {
	p.Str(open)
	for i, n := range static {
		p.Comma(i)
		if n == ir.Dynamic && len(dynamic) > 0 {
			p.Value(dynamic[0])
			dynamic = dynamic[1:]
		} else {
			p.Int(n)
		}
	}
	p.Str(closing)
}
