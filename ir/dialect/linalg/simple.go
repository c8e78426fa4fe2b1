package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// The ops in this file have indexing maps that follow from a list of dimensions.

func arrays(ins, outs ir.Arity) []ir.Param {
	array := ir.OneOf(ir.RankedTensor, ir.RankedMemRef)
	return []ir.Param{{Name: "ins", Type: array, Arity: ins}, {Name: "outs", Type: array, Arity: outs}}
}

// parseSimple reads the operands, then "list = [...]" unless list is "", then attributes.
func parseSimple(p *syntax.Parser, s *syntax.State, list string) {
	parseOperands(p, s)
	if list != "" {
		p.Expect(list, "=")
		s.Set(list, ir.NewDenseArray(ir.I64, p.Ints()...))
	}
	s.AttrDict()
	if len(s.TypesOf("outs")) == 0 {
		s.Fail("needs an output")
	}
	s.Types("results", slices.DeleteFunc(slices.Clone(s.TypesOf("outs")),
		func(t ir.Type) bool { return !ir.Is[*ir.TensorType](t) })...)
}

func (s Structured) printSimple(p *syntax.Printer, list string) {
	s.printOperands(p)
	if list != "" {
		p.Print(" ", list, " = ")
		p.Sizes(s.IntsAttr(list))
		p.Str(" ")
	}
	p.AttrDict(s.Op, list)
}

func yieldFirst(args []*ir.Value) []*ir.Value { return args[:1] }

// parseCopying reads an op that only moves elements.
func parseCopying(p *syntax.Parser, s *syntax.State, list string) {
	parseSimple(p, s, list)
	implyBody(p, s, yieldFirst)
}

// Transpose permutes dimensions.
var Transpose = structured(&ir.OpDef{
	Name: "linalg.transpose",
	Summary: "Copies the input with its dimensions in another order: dimension i of the output is permutation[i] of " +
		"the input.",
	Inputs: arrays(ir.One, ir.One),
	Attrs:  []ir.AttrParam{{Name: "permutation", Kind: ir.I64Array}},
	View:   func(op *ir.Op) any { return TransposeOp{Structured{op}} },
})

// TransposeOp is a view of a [Transpose].
type TransposeOp struct{ Structured }

// NewTranspose inserts a copy of in whose dimension i is permutation[i] of in.
func NewTranspose(b *ir.Builder, in, out *ir.Value, permutation []int64) Structured {
	list := ir.Named("permutation", ir.NewDenseArray(ir.I64, permutation...))
	return create(b, Transpose, []*ir.Value{in}, []*ir.Value{out}, list).withBody(b, yieldFirst)
}

// Permutation returns the input's dimension for each of the output's.
func (t TransposeOp) Permutation() []int64 { return t.IntsAttr("permutation") }

func (TransposeOp) ResultName(int) string                   { return "transposed" }
func (t TransposeOp) iterators() []Iterator                 { return AllParallel(len(t.Permutation())) }
func (TransposeOp) Parse(p *syntax.Parser, s *syntax.State) { parseCopying(p, s, "permutation") }
func (t TransposeOp) Print(p *syntax.Printer)               { t.printSimple(p, "permutation") }

func (t TransposeOp) maps() []*expr.Map {
	return []*expr.Map{expr.PermutationMap(shapes.Invert(t.Permutation())), expr.IdentityMap(len(t.Permutation()))}
}

func (t TransposeOp) Verify() error {
	in, order := shapes.Of(t.In()), t.Permutation()
	if len(order) != len(in) || !shapes.AreDistinctDims(order, len(in)) {
		return t.Errorf("needs a permutation of the %d dimensions of its input, but has %v", len(in), order)
	}
	return verifyShape(t.Op, "output", t.Out(), shapes.Select(in, order))
}

func verifyShape(op *ir.Op, noun string, v *ir.Value, want []int64) error {
	if !slices.Equal(shapes.Of(v), want) {
		return op.Errorf("needs an %s of the sizes %s, but has %v", noun, shapes.Text(want), v.Type())
	}
	return nil
}

func (t TransposeOp) Fold(f *ir.Folding) bool {
	in := t.In()
	keepsOrder := slices.IsSorted(t.Permutation())
	if !tensor.Is(in) || !keepsOrder {
		return false
	}
	return f.ToValue(in)
}

// Broadcast repeats along new dimensions.
var Broadcast = structured(&ir.OpDef{
	Name:    "linalg.broadcast",
	Summary: "Copies the input to the output, repeated along the listed dimensions of the output.",
	Inputs:  arrays(ir.One, ir.One),
	Attrs:   []ir.AttrParam{{Name: "dimensions", Kind: ir.I64Array}},
	View:    func(op *ir.Op) any { return BroadcastOp{Structured{op}} },
})

// BroadcastOp is a view of a [Broadcast].
type BroadcastOp struct{ Structured }

// NewBroadcast inserts a copy of in that is repeated along some dimensions of out.
func NewBroadcast(b *ir.Builder, in, out *ir.Value, dimensions []int64) Structured {
	list := ir.Named("dimensions", ir.NewDenseArray(ir.I64, dimensions...))
	return create(b, Broadcast, []*ir.Value{in}, []*ir.Value{out}, list).withBody(b, yieldFirst)
}

// Dimensions returns the dimensions of the output that the input lacks.
func (c BroadcastOp) Dimensions() []int64 { return c.IntsAttr("dimensions") }

func (BroadcastOp) ResultName(int) string                   { return "broadcasted" }
func (c BroadcastOp) iterators() []Iterator                 { return AllParallel(shapes.Rank(c.Out())) }
func (BroadcastOp) Parse(p *syntax.Parser, s *syntax.State) { parseCopying(p, s, "dimensions") }
func (c BroadcastOp) Print(p *syntax.Printer)               { c.printSimple(p, "dimensions") }

func (c BroadcastOp) Verify() error {
	return verifyProjection(c.Op, c.Out(), "input", c.In())
}

func (c BroadcastOp) maps() []*expr.Map {
	out := c.Out()
	return []*expr.Map{projection(c.Op, out), expr.IdentityMap(shapes.Rank(out))}
}

// projection returns the map that leaves out the op's "dimensions" from those of whole.
func projection(op *ir.Op, whole *ir.Value) *expr.Map {
	rank, dropped := shapes.Rank(whole), op.IntsAttr("dimensions")
	kept := slices.DeleteFunc(shapes.Iota(0, int64(rank)), func(dim int64) bool {
		return slices.Contains(dropped, dim)
	})
	return expr.ProjectionMap(rank, kept)
}

func verifyProjection(op *ir.Op, whole *ir.Value, noun string, part *ir.Value) error {
	if dims := op.IntsAttr("dimensions"); !shapes.AreDistinctDims(dims, shapes.Rank(whole)) {
		return op.Errorf("needs distinct dimensions of %v, but has %v", whole.Type(), dims)
	}
	return verifyShape(op, noun, part, expr.Permute(projection(op, whole), shapes.Of(whole)))
}
