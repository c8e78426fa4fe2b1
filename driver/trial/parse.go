package trial

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// ParseInput reads the arguments of a function: constants with commas between
// them, each with or without its type, or %argN for the same buffer as an earlier one.
// "stride N" after a buffer gives its [Argument.Spread].
func ParseInput(function *ir.Op, text string) (Input, error) {
	callable, _ := ir.As[ir.Callable](function)
	params, results := callable.Signature()
	return syntax.ParseWith(text, syntax.ParseOptions{Filename: "<arguments>"}, func(p *syntax.Parser) Input {
		input := Input{Function: function.SymbolName(), Results: results}
		for i, t := range params {
			if i > 0 {
				p.Expect(",")
			}
			input.Args = append(input.Args, parseArgument(p, t, input.Args))
		}
		return input
	})
}

func parseArgument(p *syntax.Parser, t ir.Type, earlier []Argument) Argument {
	pos, shaped := p.Pos(), ir.ShapeOf(t)
	if p.PeekOperand() {
		i, err := strconv.Atoi(strings.TrimPrefix(p.Operand().Name, "arg"))
		if err != nil || i < 0 || i >= len(earlier) || earlier[i].Type != t || !ir.Is[*ir.MemRefType](t) {
			p.FailAt(pos, "only an earlier memref argument of the type %v can be named here", t)
		}
		return Argument{Type: t, Value: earlier[i].Value, SameAs: i + 1}
	}
	if ir.IsScalar(t) {
		value := p.AttrOfKind(&ir.AttrKind{Type: t})
		if p.Accept(":") {
			p.TypeOf(ir.Exactly(t))
		}
		return Argument{Type: t, Value: value}
	}
	value := p.Attr()
	dense, isDense := value.(*ir.DenseAttr)
	if pair, ok := t.(*ir.ComplexType); ok {
		if kind := ir.ListOf(ir.AttrKind{Type: pair.Elem}); kind.Admits(value) && len(value.(*ir.ArrayAttr).Elems) == 2 {
			return Argument{Type: t, Value: value}
		}
	}
	if !isDense || shaped == nil || ir.ElemOf(dense.Type()) != shaped.Elem ||
		!shaped.Unranked && !slices.EqualFunc(ir.ShapeOf(dense.Type()).Shape, shaped.Shape, ir.CompatibleSizes) {
		p.FailAt(pos, "this is not a value for an argument of type %v", t)
	}
	arg := Argument{Type: t, Value: dense.Reshaped(ir.Tensor(ir.ShapeOf(dense.Type()).Shape, shaped.Elem))}
	if pos := p.Pos(); p.Accept("stride") {
		const widest = 64
		arg.Spread = p.Int()
		if !hasOpenLayout(t) || arg.Spread < 1 || arg.Spread > widest {
			p.FailAt(pos, "a stride must be from 1 to %d, and needs a type with a dynamic stride or offset", widest)
		}
	}
	return arg
}
