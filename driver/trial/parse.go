package trial

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
)

// ParseInput reads the arguments of a function: constants with commas between
// them, each with or without its type, or %argN for the same buffer as an earlier one.
// "stride N" after a buffer gives its [Argument.Spread]. A value of a dialect's own type is written as the
// number or the list that it is held as.
func ParseInput(registry *passes.Registry, function *ir.Op, text string) (Input, error) {
	callable, _ := ir.As[ir.Callable](function)
	params, results := callable.Signature()
	return syntax.ParseWith(text, syntax.ParseOptions{Filename: "<arguments>"}, func(p *syntax.Parser) Input {
		input := Input{Function: function.SymbolName(), Results: results}
		for i, t := range params {
			if i > 0 {
				p.Expect(",")
			}
			input.Args = append(input.Args, parseArgument(p, interpret.Of(registry), t, input.Args))
		}
		return input
	})
}

func parseArgument(p *syntax.Parser, semantics *interp.Semantics, t ir.Type, earlier []Argument) Argument {
	if p.PeekOperand() {
		return parseAlias(p, t, earlier)
	}
	arg := Argument{Type: t}
	scalars, _ := semantics.ScalarsOf(ir.ElemOf(t))
	switch {
	case ir.IsScalar(t):
		arg.Value = parseNumber(p, t)
	case isCustom(semantics, t) && scalars != nil:
		arg.Value = parseCustom(p, semantics, ir.ElemOf(t), slices.Clone(declaredShape(t)))
	default:
		arg.Value = parseConstant(p, t)
	}
	if pos := p.Pos(); ir.ShapeOf(t) != nil && p.Accept("stride") {
		const widest = 64
		arg.Spread = p.Int()
		if !hasOpenLayout(t) || arg.Spread < 1 || arg.Spread > widest {
			p.FailAt(pos, "a stride must be from 1 to %d, and needs a type with a dynamic stride or offset", widest)
		}
	}
	return arg
}

func parseAlias(p *syntax.Parser, t ir.Type, earlier []Argument) Argument {
	pos := p.Pos()
	i, err := strconv.Atoi(strings.TrimPrefix(p.Operand().Name, "arg"))
	isEarlier := err == nil && i >= 0 && i < len(earlier)
	if !isEarlier || earlier[i].Type != t || !ir.Is[*ir.MemRefType](t) {
		p.FailAt(pos, "only an earlier memref argument of the type %v can be named here", t)
	}
	return Argument{Type: t, Value: earlier[i].Value, SameAs: i + 1}
}

func parseNumber(p *syntax.Parser, t ir.Type) ir.Attr {
	value := p.AttrOfKind(&ir.AttrKind{Type: t})
	if p.Accept(":") {
		p.TypeOf(ir.Exactly(t))
	}
	return value
}

// parseConstant reads a complex number or a dense constant.
func parseConstant(p *syntax.Parser, t ir.Type) ir.Attr {
	pos := p.Pos()
	value := p.Attr()
	if pair, ok := t.(*ir.ComplexType); ok {
		parts := ir.ListOf(ir.AttrKind{Type: pair.Elem})
		if parts.Admits(value) && len(value.(*ir.ArrayAttr).Elems) == 2 {
			return value
		}
	}
	dense, isDense := value.(*ir.DenseAttr)
	if !isDense || !holdsElementsOf(dense, t) {
		p.FailAt(pos, "this is not a value for an argument of type %v", t)
	}
	given := ir.ShapeOf(dense.Type())
	return dense.Reshaped(ir.Tensor(given.Shape, given.Elem))
}

func holdsElementsOf(dense *ir.DenseAttr, t ir.Type) bool {
	given, wanted := ir.ShapeOf(dense.Type()), ir.ShapeOf(t)
	if wanted == nil {
		return false
	}
	lanes, elem := splitElement(wanted.Elem)
	rank := given.Rank() - len(lanes)
	if given.Elem != elem || rank < 0 || !slices.Equal(given.Shape[rank:], lanes) {
		return false
	}
	return wanted.Unranked || slices.EqualFunc(given.Shape[:rank], wanted.Shape, ir.CompatibleSizes)
}
