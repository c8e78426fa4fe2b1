package syntax

import (
	"github.com/irscope/irscope/ir"
)

// A Signature is the arguments and results of a function, as they are written.
type Signature struct {
	Args            []Argument // empty unless the arguments are named
	Inputs, Results []ir.Type
	Variadic        bool
}

// Signature reads (%a: i32 {attrs}, ...) -> (f32 {attrs}), with or without the
// names, and sets the attributes of arguments and results in s.
func (p *Parser) Signature(s *State, allowVariadic bool) (sig Signature) {
	var argAttrs, resultAttrs []ir.Attr
	p.List("(", ")", func() {
		switch named := p.PeekOperand(); {
		case sig.Variadic:
			p.Fail("'...' must be the last argument")
		case allowVariadic && p.Accept("..."):
			sig.Variadic = true
		case len(sig.Inputs) > 0 && named != (len(sig.Args) > 0):
			p.Fail("either every argument has a name or none has")
		case named:
			arg := p.TypedArgument(true)
			sig.Args, sig.Inputs = append(sig.Args, arg), append(sig.Inputs, arg.Type)
			argAttrs = append(argAttrs, ir.NewDict(arg.Attrs...))
		default:
			sig.Inputs = append(sig.Inputs, p.Type())
			argAttrs = append(argAttrs, ir.NewDict(p.OptionalDict()...))
			p.argumentLocation(&Argument{})
		}
	})
	if p.Accept("->") {
		if p.Peek("(") {
			p.List("(", ")", func() {
				sig.Results = append(sig.Results, p.Type())
				resultAttrs = append(resultAttrs, ir.NewDict(p.OptionalDict()...))
			})
		} else {
			sig.Results = []ir.Type{p.Type()}
		}
	}
	s.Set(ir.ArgAttrs, ir.DictsIfAny(argAttrs))
	s.Set(ir.ResultAttrs, ir.DictsIfAny(resultAttrs))
	return sig
}

// FunctionBody reads the attributes and the body, if there is one, that follow a signature.
func (p *Parser) FunctionBody(s *State, sig Signature) {
	pos, before := p.pos, len(s.Attrs)
	s.AttrDictWithKeyword()
	for _, attr := range s.Attrs[before:] {
		inSyntax := attr.Name == ir.SymName || attr.Name == ir.SymVisibility || attr.Name == ir.FunctionTypeAttr
		if inSyntax && s.Def.AttrIndex(attr.Name) >= 0 {
			p.FailAt(pos, "'%s' comes from the function's own syntax, so it can't be among its attributes", attr.Name)
		}
	}
	hasBody := p.Peek("{") && !p.Peek("{-#")
	if !hasBody {
		return
	}
	if postponed := p.postponeBody(s, sig.Args); postponed {
		return
	}
	pos = p.pos
	if body := s.Region(sig.Args...); body.Empty() {
		p.FailAt(pos, "a function's body can't be empty; leave out the braces to declare it")
	}
}

// Function reads all that follows the name of an op such as func.func.
func (p *Parser) Function(s *State) {
	if word := p.PeekKeyword(); word == "public" || word == "private" || word == "nested" {
		s.Set(ir.SymVisibility, ir.NewString(p.Keyword()))
	}
	s.Set(ir.SymName, ir.NewString(p.SymbolName()))
	sig := p.Signature(s, false)
	s.Set(ir.FunctionTypeAttr, ir.NewType(ir.Function(sig.Inputs, sig.Results)))
	p.FunctionBody(s, sig)
}

// Signature writes what [Parser.Signature] reads. The arguments have names if args is not empty.
func (p *Printer) Signature(op *ir.Op, args []*ir.Value, inputs, results []ir.Type, variadic bool) {
	p.Str("(")
	for i, t := range inputs {
		p.Comma(i)
		if i < len(args) {
			p.TypedArgument(args[i], ir.ArgAttrsOf(op, i))
		} else {
			p.Type(t)
			p.OptionalDict(ir.ArgAttrsOf(op, i).Entries())
		}
	}
	if variadic {
		p.Comma(len(inputs))
		p.Str("...")
	}
	p.Str(")")
	if len(results) == 0 {
		return
	}
	p.Str(" -> ")
	if !op.HasAttr(ir.ResultAttrs) {
		p.ResultTypes(results)
		return
	}
	p.Str("(")
	for i, t := range results {
		p.Comma(i)
		p.Type(t)
		p.OptionalDict(ir.ResultAttrsOf(op, i).Entries())
	}
	p.Str(")")
}

// FunctionBody writes what [Parser.FunctionBody] reads, but for the attributes named in elide.
func (p *Printer) FunctionBody(op *ir.Op, elide ...string) {
	p.AttrDictWithKeyword(op, append(elide, ir.SymName, ir.FunctionTypeAttr, ir.ArgAttrs, ir.ResultAttrs)...)
	if body := op.Region(0); !body.Empty() {
		p.Str(" ")
		p.Region(body, Terminators)
	}
}

// Function writes what [Parser.Function] reads.
func (p *Printer) Function(op *ir.Op) {
	if visibility := op.StringAttr(ir.SymVisibility); visibility != "" {
		p.Print(" ", visibility)
	}
	p.Str(" ")
	p.Symbol(op.SymbolName())
	signature := op.TypeAttr(ir.FunctionTypeAttr).(*ir.FunctionType)
	p.Signature(op, op.Region(0).Args(), signature.Inputs, signature.Results, false)
	p.FunctionBody(op, ir.SymVisibility)
}
