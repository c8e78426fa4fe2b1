package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// Map applies its region at each position.
var Map = structured(&ir.OpDef{
	Name:    "linalg.map",
	Summary: "Computes each element of the output from the elements at the same position of the inputs.",
	Inputs:  arrays(ir.Variadic, ir.One),
	View:    func(op *ir.Op) any { return MapOp{Structured{op}} },
})

// MapOp is a view of a [Map].
type MapOp struct{ Structured }

// NewMap inserts a map. If body is nil, the region is left without a block.
func NewMap(b *ir.Builder, ins []*ir.Value, out *ir.Value, body Body) Structured {
	return create(b, Map, ins, []*ir.Value{out}).withBody(b, body)
}

func (MapOp) ResultName(int) string          { return "mapped" }
func (m MapOp) ArgName(arg *ir.Value) string { return m.argName(arg, "init") }
func (m MapOp) maps() []*expr.Map            { return IdentityMaps(m.NumOperands(), shapes.Rank(m.Out())) }
func (m MapOp) iterators() []Iterator        { return AllParallel(shapes.Rank(m.Out())) }

func (m MapOp) Verify() error {
	if err := m.verifyArgs(); err != nil {
		return err
	}
	for _, in := range m.Ins() {
		if err := verifyShape(m.Op, "input", in, shapes.Of(m.Out())); err != nil {
			return err
		}
	}
	return nil
}

func inputsOnly(args []*ir.Value) []*ir.Value { return args[:max(len(args)-1, 0)] }

func (MapOp) Parse(p *syntax.Parser, s *syntax.State) { parseWithPayload(p, s, "", inputsOnly) }
func (m MapOp) Print(p *syntax.Printer)               { m.printWithPayload(p, "", inputsOnly) }

// Reduce combines along dimensions.
var Reduce = structured(&ir.OpDef{
	Name:    "linalg.reduce",
	Summary: "Combines the elements of each input along the listed dimensions, into the outputs.",
	Inputs:  arrays(ir.Variadic, ir.Variadic),
	Attrs:   []ir.AttrParam{{Name: "dimensions", Kind: ir.I64Array}},
	Traits:  ir.EqualGroups,
	View:    func(op *ir.Op) any { return ReduceOp{Structured{op}} },
})

// ReduceOp is a view of a [Reduce].
type ReduceOp struct{ Structured }

// NewReduce inserts a reduction. If body is nil, the region is left without a block.
func NewReduce(b *ir.Builder, ins, outs []*ir.Value, dimensions []int64, body Body) Structured {
	return create(b, Reduce, ins, outs, ir.Named("dimensions", ir.NewDenseArray(ir.I64, dimensions...))).withBody(b, body)
}

func (r ReduceOp) ArgName(arg *ir.Value) string { return r.argName(arg, "init") }
func (r ReduceOp) iterators() []Iterator        { return reducedBy(projection(r.Op, r.Operand(0))) }

func (ReduceOp) ResultName(i int) string {
	if i == 0 {
		return "reduced"
	}
	return ""
}

func (r ReduceOp) maps() []*expr.Map {
	count := len(r.Ins())
	return append(IdentityMaps(count, shapes.Rank(r.Operand(0))),
		slices.Repeat([]*expr.Map{projection(r.Op, r.Operand(0))}, count)...)
}

func (r ReduceOp) Verify() error {
	if r.NumOperands() == 0 || !slices.IsSorted(r.Dimensions()) {
		return r.Errorf("needs at least one input, and its dimensions in increasing order")
	}
	for i, in := range r.Ins() {
		if err := verifyShape(r.Op, "input", in, shapes.Of(r.Operand(0))); err != nil {
			return err
		}
		if err := verifyProjection(r.Op, in, "output", r.Outs()[i]); err != nil {
			return err
		}
	}
	return r.verifyArgs()
}

func outputFirst(args []*ir.Value) []*ir.Value {
	return slices.Concat(args[max(len(args)-1, 0):], inputsOnly(args))
}

func (ReduceOp) Parse(p *syntax.Parser, s *syntax.State) {
	parseWithPayload(p, s, "dimensions", outputFirst)
	if len(s.TypesOf("ins")) != len(s.TypesOf("outs")) {
		s.Fail("needs as many outputs as inputs")
	}
}

func (r ReduceOp) Print(p *syntax.Printer) { r.printWithPayload(p, "dimensions", outputFirst) }

// parseWithPayload reads an op whose region is spelled out, or else is one op,
// named in braces, whose operands are what pick takes from the arguments.
func parseWithPayload(p *syntax.Parser, s *syntax.State, list string, pick Body) {
	if !p.Accept("{") {
		parseSimple(p, s, list)
		var args []syntax.Argument
		p.List("(", ")", func() { args = append(args, p.TypedArgument(true)) })
		s.Region(args...)
		return
	}
	payload := p.OpName()
	attrs := p.OptionalDict()
	p.Expect("}")
	parseSimple(p, s, list)
	implyBody(p, s, func(args []*ir.Value) []*ir.Value {
		result := []ir.Type{args[len(args)-1].Type()}
		return p.Builder.Create(payload, ir.State{Operands: pick(args), Types: result, Attrs: attrs}).Results()
	})
}

func (s Structured) printWithPayload(p *syntax.Printer, list string, pick Body) {
	payload := s.Body().First()
	isOnlyOp := payload.Next() == s.Body().Last() && len(payload.Regions()) == 0
	takesArgs := payload.NumOperands() > 0 && slices.Equal(payload.Operands(), pick(s.Body().Args()))
	givesOutput := len(s.Outs()) == 1 && slices.Equal(payload.Results(), s.Yielded())
	short := isOnlyOp && takesArgs && givesOutput
	if short {
		p.Print(" { ", payload.Name())
		p.AttrDict(payload)
		p.Str(" }")
	}
	s.printSimple(p, list)
	if short {
		return
	}
	p.Indented(func() {
		p.Newline()
		p.Str("(")
		for i, arg := range s.Body().Args() {
			p.Comma(i)
			p.TypedArgument(arg, nil)
		}
		p.Str(") ")
		p.Region(s.Region(0), syntax.Terminators)
	})
}
