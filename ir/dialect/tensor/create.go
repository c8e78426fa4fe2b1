package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// Empty gives a tensor that has only a shape.
var Empty = ops.Add(&ir.OpDef{
	Name:    "tensor.empty",
	Summary: "A tensor with undefined elements; it gives another op the shape of its result.",
	Inputs:  []ir.Param{shapes.Indices("sizes")},
	Results: rankedResult,
	Traits:  ir.PureIfStatic,
	Format:  "`(` $sizes `)` attr-dict `:` type($result)",
	View:    ir.ViewAs[EmptyOp],
})

// EmptyOp is a view of an [Empty].
type EmptyOp struct{ *ir.Op }

// NewEmpty inserts a tensor with undefined elements.
func NewEmpty(b *ir.Builder, sizes []ir.Mixed, elem ir.Type) *ir.Value {
	static, dynamic := ir.SplitMixed(sizes)
	return b.MakeAs(Empty, ir.Tensor(static, elem), dynamic...)
}

// Sizes returns the size of each dimension.
func (e EmptyOp) Sizes() []ir.Mixed { return statedSizes(e.Op) }

func (e EmptyOp) ReifySizes(*ir.Builder, int) []ir.Mixed { return e.Sizes() }
func (e EmptyOp) Verify() error {
	return shapes.VerifyDynamicSizes(e.Op, e.Type(), e.Operands())
}

func statedSizes(op *ir.Op) []ir.Mixed {
	return ir.JoinMixed(shapes.Of(op.Result(0)), op.Inputs("sizes"))
}

// Splat repeats a value.
var Splat = ops.Add(&ir.OpDef{
	Name:    "tensor.splat",
	Summary: "A tensor in which every element is the same value.",
	Inputs:  []ir.Param{{Name: "value", Type: ir.ElementOf("result")}, shapes.Indices("sizes")},
	Results: rankedResult,
	Traits:  ir.PureIfStatic,
	Format:  "$value (`[` $sizes^ `]`)? attr-dict `:` type($result)",
	View:    ir.ViewAs[SplatOp],
})

// SplatOp is a view of a [Splat].
type SplatOp struct{ *ir.Op }

func (SplatOp) ResultName(int) string                    { return "splat" }
func (s SplatOp) ReifySizes(*ir.Builder, int) []ir.Mixed { return statedSizes(s.Op) }
func (s SplatOp) Verify() error {
	return shapes.VerifyDynamicSizes(s.Op, s.Type(), s.Sizes())
}

func (s SplatOp) Fold(f *ir.Folding) bool {
	if len(s.Sizes()) > 0 || !isNumber(f.Constants[0]) {
		return false
	}
	return f.ToAttr(ir.Splat(s.Type(), f.Constants[0]))
}

func isNumber(a ir.Attr) bool { return ir.Is[*ir.IntAttr](a) || ir.Is[*ir.FloatAttr](a) }

// FromElements lists a tensor's elements.
var FromElements = ops.Add(&ir.OpDef{
	Name:    "tensor.from_elements",
	Summary: "A tensor of the given elements, in row-major order.",
	Inputs:  []ir.Param{{Name: "elements", Type: ir.ElementOf("result"), Arity: ir.Variadic}},
	Results: []ir.Param{{Name: "result", Type: shapes.Static(ir.AnyTensor)}},
	Traits:  ir.Pure,
	Format:  "$elements attr-dict `:` type($result)",
	View:    ir.ViewAs[FromElementsOp],
})

// FromElementsOp is a view of a [FromElements].
type FromElementsOp struct{ *ir.Op }

func (FromElementsOp) ResultName(int) string { return "from_elements" }

func (e FromElementsOp) Verify() error {
	if want := ir.ShapeOf(e.Type()).Count(); int64(e.NumOperands()) != want {
		return e.Errorf("needs %d elements for %v, but has %d", want, e.Type(), e.NumOperands())
	}
	return nil
}

func (e FromElementsOp) Fold(f *ir.Folding) bool {
	for _, element := range f.Constants {
		isComplex := ir.Is[*ir.ArrayAttr](element)
		if !isNumber(element) && !isComplex {
			return false
		}
	}
	return f.ToAttr(ir.NewDense(e.Type(), f.Constants...))
}

// Generate computes each element from its indices.
var Generate = ops.Add(&ir.OpDef{
	Name:       "tensor.generate",
	Summary:    "A tensor in which each element is what the region yields for its indices.",
	Inputs:     []ir.Param{shapes.Indices("sizes")},
	Results:    rankedResult,
	Regions:    []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Traits:     ir.RecursiveEffects,
	Terminator: Yield,
	Format:     "$sizes $body attr-dict `:` type($result)",
	View:       ir.ViewAs[GenerateOp],
})

// GenerateOp is a view of a [Generate].
type GenerateOp struct{ *ir.Op }

func (GenerateOp) ResultName(int) string                    { return "generated" }
func (g GenerateOp) ResultSizes() []ir.Mixed                { return statedSizes(g.Op) }
func (g GenerateOp) ReifySizes(*ir.Builder, int) []ir.Mixed { return statedSizes(g.Op) }
func (g GenerateOp) Verify() error {
	return shapes.VerifyDynamicSizes(g.Op, g.Type(), g.Operands())
}
func (g GenerateOp) VerifyRegions() error { return verifyElementRegion(g.Op) }

func verifyElementRegion(op *ir.Op) error {
	result := TypeOf(op.Result(0))
	if !ir.HaveTypes(op.Body().Args(), slices.Repeat([]ir.Type{ir.Index}, result.Rank())) {
		return op.Errorf("needs a region with an index argument for each of the %d dimensions of %v",
			result.Rank(), result)
	}
	if yielded := op.Body().Last().Operand(0).Type(); yielded != result.Elem {
		return op.Errorf("must yield an element of %v, but yields %v", result, yielded)
	}
	return nil
}

// Yield ends the region of a [Generate] or [Pad].
var Yield = ops.Add(&ir.OpDef{
	Name:    "tensor.yield",
	Summary: "Gives one element of a tensor.generate, or of the border of a tensor.pad.",
	Inputs:  []ir.Param{{Name: "value"}},
	Traits:  ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents: []string{"tensor.generate", "tensor.pad"},
	Format:  "$value attr-dict `:` type($value)",
})

// YieldEverywhere gives a new [Generate] or [Pad] the region that always yields one value.
func YieldEverywhere(b *ir.Builder, op *ir.Op, value *ir.Value) {
	body := b.AddBlock(op.Region(0), slices.Repeat([]ir.Type{ir.Index}, shapes.Rank(op.Result(0)))...)
	b.Within(ir.AtEnd(body), func() { b.Do(Yield, value) })
}

// Concat joins tensors.
var Concat = ops.Add(&ir.OpDef{
	Name:    "tensor.concat",
	Summary: "Joins tensors, one after another along a dimension.",
	Inputs:  []ir.Param{{Name: "inputs", Type: ir.RankedTensor, Arity: ir.Variadic}},
	Results: rankedResult,
	Attrs:   []ir.AttrParam{{Name: "dim", Kind: ir.I64Kind}},
	Traits:  ir.PureIfStatic | ir.SameElementType,
	Format:  "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
	View:    ir.ViewAs[ConcatOp],
})

// ConcatOp is a view of a [Concat].
type ConcatOp struct{ *ir.Op }

// Axis returns the dimension along which the inputs are joined.
func (c ConcatOp) Axis() int { return int(c.Dim()) }

// JoinedShape returns what the inputs' types say of the result, and whether they agree.
func (c ConcatOp) JoinedShape() (shape []int64, ok bool) {
	shape = slices.Clone(shapes.Of(c.Operand(0)))
	for _, input := range c.Operands()[1:] {
		for dim, size := range shapes.Of(input) {
			switch {
			case dim == c.Axis():
				shape[dim] = ir.AddSizes(shape[dim], size)
			case !ir.CompatibleSizes(shape[dim], size):
				return nil, false
			case size != ir.Dynamic:
				shape[dim] = size
			}
		}
	}
	return shape, true
}

func (ConcatOp) ResultName(int) string     { return "concat" }
func (c ConcatOp) Fold(f *ir.Folding) bool { return c.NumOperands() == 1 && f.ToValue(c.Operand(0)) }

func (c ConcatOp) Verify() error {
	rank := shapes.Rank(c.Result(0))
	switch {
	case c.NumOperands() == 0:
		return c.Errorf("needs at least one tensor")
	case slices.ContainsFunc(c.Operands(), func(v *ir.Value) bool { return shapes.Rank(v) != rank }):
		return c.Errorf("needs inputs of the rank of its result, %d", rank)
	case c.Axis() < 0 || c.Axis() >= rank:
		return c.Errorf("joins along dimension %d, but the rank is %d", c.Axis(), rank)
	}
	shape, ok := c.JoinedShape()
	if !ok {
		return c.Errorf("needs inputs of equal sizes in all dimensions but %d", c.Axis())
	}
	if !slices.EqualFunc(shape, shapes.Of(c.Result(0)), ir.CompatibleSizes) {
		return c.Errorf("joins its inputs to the sizes %s, but has the result %v", shapes.Text(shape), c.Type())
	}
	return nil
}

func (c ConcatOp) ReifySizes(b *ir.Builder, _ int) []ir.Mixed {
	joined, _ := c.JoinedShape()
	return reifyEach(c.Result(0), func(dim int) ir.Mixed {
		if joined[dim] != ir.Dynamic {
			return ir.Mixed{Value: arith.Index(b, joined[dim])}
		}
		if dim != c.Axis() {
			return SizeOf(b, c.Operand(0), dim)
		}
		sum, terms := expr.Const(0), []ir.Mixed(nil)
		for i, input := range c.Operands() {
			sum = sum.Add(expr.Dim(i))
			terms = append(terms, SizeOf(b, input, dim))
		}
		return affine.Compute(b, sum, terms...)
	})
}

// reifyEach returns the sizes of a value, and asks compute for those that its type lacks.
func reifyEach(v *ir.Value, compute func(dim int) ir.Mixed) []ir.Mixed {
	sizes := make([]ir.Mixed, shapes.Rank(v))
	for dim, size := range shapes.Of(v) {
		sizes[dim] = ir.Static(size)
		if size == ir.Dynamic {
			sizes[dim] = compute(dim)
		}
	}
	return sizes
}
