// Package affine defines loops, conditions and memory accesses whose bounds and
// subscripts are affine functions, so that analyses can be exact.
//
// The inputs of those functions are restricted. A symbol is fixed for the whole
// of the enclosing scope, which is usually a function; a dimension is a symbol,
// an induction variable of an affine loop, or an affine function of those.
//
//	affine.for %i = 0 to %n {                          %n is a symbol, and %i a dimension
//	  %x = affine.load %A[2 * %i + symbol(%n)]         allowed
//	  %y = affine.load %A[%x]                          refused: no analysis could tell which element that is
//	}
//
// scope.go holds those rules, and valuemap.go the arithmetic on maps together with their operands.
package affine

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/syntax"
)

var ops ir.OpList

// Dialect is the affine dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:     "affine",
	Summary:  "Loops and accesses that are simple enough to analyse exactly.",
	Ops:      &ops,
	Constant: arith.Materialize,
})

// Yield ends a region.
var Yield = ops.Add(&ir.OpDef{
	Name:    "affine.yield",
	Summary: "Ends a region, with values for the next trip of a loop or for the results of its op.",
	Inputs:  []ir.Param{{Name: "values", Arity: ir.Variadic}},
	Traits:  ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents: []string{"affine.for", "affine.if", "affine.parallel"},
	Format:  "attr-dict ($values^ `:` type($values))?",
	View:    ir.ViewAs[YieldOp],
})

// YieldOp is a view of a [Yield].
type YieldOp struct{ *ir.Op }

func (y YieldOp) Verify() error {
	if results := y.Parent().Results(); !ir.SameTypes(y.Values(), results) {
		return y.Errorf("yields %v, but its '%s' returns %v", ir.TypesOf(y.Values()), y.Parent().Name(),
			ir.TypesOf(results))
	}
	return nil
}

// parseInputs reads (dimensions)[symbols] into the named input.
func parseInputs(p *syntax.Parser, s *syntax.State, input string, dims, symbols int) {
	dimOperands := p.OperandList("(", ")")
	var symbolOperands []syntax.Operand
	if p.Peek("[") {
		symbolOperands = p.OperandList("[", "]")
	}
	if len(dimOperands) != dims || len(symbolOperands) != symbols {
		s.Fail("needs (%s) and [%s], but is given %d and %d",
			ir.Plural(dims, "dimension"), ir.Plural(symbols, "symbol"), len(dimOperands), len(symbolOperands))
	}
	s.Input(input, dimOperands...)
	s.Input(input, symbolOperands...)
}

func printInputs(p *syntax.Printer, operands []*ir.Value, dims int) {
	p.Str("(")
	p.Values(operands[:dims])
	p.Str(")")
	if len(operands) > dims {
		p.Str("[")
		p.Values(operands[dims:])
		p.Str("]")
	}
}

// parseApplied reads map(dimensions)[symbols], and returns the map.
func parseApplied(p *syntax.Parser, s *syntax.State, input string) *ir.MapAttr {
	pos := p.Pos()
	m, ok := p.Attr().(*ir.MapAttr)
	if !ok {
		p.FailAt(pos, "expected an affine map")
	}
	parseInputs(p, s, input, m.Dims, m.Symbols)
	return m
}
