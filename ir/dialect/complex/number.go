package complex

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/intern"
	"github.com/irscope/irscope/ir/syntax"
)

// A NumberAttr is #complex.number<:f32 1.0, 0.0>.
type NumberAttr struct {
	ir.AttrBase
	Re, Im *ir.FloatAttr
}

var numbers intern.Table[NumberAttr]

// NewNumber returns the attribute with two parts of one type.
func NewNumber(re, im *ir.FloatAttr) *NumberAttr {
	return numbers.Get(intern.NewKey().Ref(re).Ref(im), func() *NumberAttr { return &NumberAttr{Re: re, Im: im} })
}

func (a *NumberAttr) Type() ir.Type  { return ir.Complex(a.Re.Type()) }
func (a *NumberAttr) String() string { return ir.Text(a) }

func (a *NumberAttr) Write(w *ir.Writer) {
	w.Str("#complex.number<:" + a.Re.Type().String() + " ")
	w.Untyped(a.Re)
	w.Str(", ")
	w.Untyped(a.Im)
	w.Str("> : ")
	w.Type(a.Type())
}

var numberAttr = &ir.AttrDef{
	Name: "complex.number", Summary: "A complex constant, given by the type and the values of its two parts.",
	Parse: syntax.AttrFunc(parseNumber),
}

func parseNumber(p *syntax.Parser) ir.Attr {
	p.Expect("<", ":")
	kind := ir.AttrKind{Type: p.TypeOf(ir.AnyFloat)}
	re := p.AttrOfKind(&kind).(*ir.FloatAttr)
	p.Expect(",")
	number := NewNumber(re, p.AttrOfKind(&kind).(*ir.FloatAttr))
	p.Expect(">")
	if p.Accept(":") {
		p.TypeOf(ir.Exactly(number.Type()))
	}
	return number
}
