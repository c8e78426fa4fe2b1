package tensor

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// ExpandShape splits dimensions.
var ExpandShape = ops.Add(&ir.OpDef{
	Name:    "tensor.expand_shape",
	Summary: "The same elements, with each dimension split into a group of dimensions.",
	Inputs:  []ir.Param{sourceInput, shapes.Indices("output_shape")},
	Results: rankedResult,
	Attrs:   shapes.ExpandAttrs(),
	Traits:  ir.PureIfStatic,
	Format:  shapes.ExpandFormat,
	View:    ir.ViewAs[ExpandShapeOp],
})

// ExpandShapeOp is a view of an [ExpandShape].
type ExpandShapeOp struct{ *ir.Op }

// NewExpandShape inserts an expansion to the given sizes.
func NewExpandShape(b *ir.Builder, source *ir.Value, groups shapes.Groups, sizes []ir.Mixed) *ir.Value {
	return b.Create(ExpandShape, groups.ExpandState(WithShape(source, shapes.StaticOf(sizes)), source, sizes)).Result(0)
}

func (ExpandShapeOp) ResultName(int) string                    { return "expanded" }
func (ExpandShapeOp) Expands() bool                            { return true }
func (e ExpandShapeOp) Groups() shapes.Groups                  { return shapes.GroupsOf(e.Op) }
func (e ExpandShapeOp) Verify() error                          { return shapes.VerifyExpand(e.Op) }
func (e ExpandShapeOp) Fold(f *ir.Folding) bool                { return shapes.FoldRegrouping(f, e.Op) }
func (e ExpandShapeOp) ReifySizes(*ir.Builder, int) []ir.Mixed { return shapes.OutputShape(e.Op) }

// CollapseShape merges dimensions.
var CollapseShape = ops.Add(&ir.OpDef{
	Name:    "tensor.collapse_shape",
	Summary: "The same elements, with each group of dimensions merged into one.",
	Inputs:  []ir.Param{sourceInput},
	Results: rankedResult,
	Attrs:   shapes.CollapseAttrs(),
	Traits:  ir.Pure,
	Format:  shapes.CollapseFormat,
	View:    ir.ViewAs[CollapseShapeOp],
})

// CollapseShapeOp is a view of a [CollapseShape].
type CollapseShapeOp struct{ *ir.Op }

// NewCollapseShape inserts a tensor with one dimension for each group.
func NewCollapseShape(b *ir.Builder, source *ir.Value, groups shapes.Groups) *ir.Value {
	t := ir.Tensor(groups.Collapse(shapes.Of(source)), TypeOf(source).Elem)
	return b.Create(CollapseShape, groups.CollapseState(t, source)).Result(0)
}

func (CollapseShapeOp) ResultName(int) string   { return "collapsed" }
func (CollapseShapeOp) Expands() bool           { return false }
func (c CollapseShapeOp) Groups() shapes.Groups { return shapes.GroupsOf(c.Op) }
func (c CollapseShapeOp) Verify() error {
	return shapes.VerifyCollapse(c.Op, c.Source().Type(), c.Type())
}
func (c CollapseShapeOp) Fold(f *ir.Folding) bool { return shapes.FoldRegrouping(f, c.Op) }

func (c CollapseShapeOp) ReifySizes(b *ir.Builder, _ int) []ir.Mixed {
	groups := c.Groups()
	return reifyEach(c.Result(0), func(dim int) ir.Mixed {
		product, factors := expr.Const(1), []ir.Mixed(nil)
		for i, inner := range groups[dim] {
			product = product.Mul(expr.Symbol(i))
			factors = append(factors, SizeOf(b, c.Source(), int(inner)))
		}
		return ir.Mixed{Value: affine.ComposedApply(b, expr.NewMap(0, len(factors), product), factors...)}
	})
}

// Reshape gives a tensor a shape that is known at run time.
var Reshape = ops.Add(&ir.OpDef{
	Name:    "tensor.reshape",
	Summary: "The same elements, in the shape that another tensor holds.",
	Inputs: []ir.Param{
		{Name: "source", Type: ir.AnyTensor},
		{Name: "shape", Type: shapes.OfRankOne(ir.AnyTensor).Of(ir.SignlessOrIndex)},
	},
	Results: []ir.Param{{Name: "result", Type: ir.AnyTensor}},
	Traits:  ir.NoMemoryEffect,
	Format:  "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
	View:    ir.ViewAs[ReshapeOp],
})

// ReshapeOp is a view of a [Reshape].
type ReshapeOp struct{ *ir.Op }

func (ReshapeOp) ResultName(int) string { return "reshape" }

func (r ReshapeOp) Verify() error {
	from, to := TypeOf(r.Source()), TypeOf(r.Result(0))
	if from.IsStatic() && to.IsStatic() && from.Count() != to.Count() {
		return r.Errorf("can't make %d elements into %d", from.Count(), to.Count())
	}
	return shapes.VerifyReshape(r.Op)
}

func (r ReshapeOp) Fold(f *ir.Folding) bool {
	if folded := FoldSplat(f, r.Op); folded {
		return true
	}
	source := r.Source()
	if inner, ok := ir.DefinedBy[ReshapeOp](source); ok {
		return f.InPlace(func() { r.SetOperand(0, inner.Source()) })
	}
	if !shapes.IsRanked(source.Type()) {
		return false
	}
	// With one dimension there is just one shape for so many elements.
	keepsShape := shapes.Rank(source) <= 1 || r.keepsSizes()
	return keepsShape && f.ToValue(source)
}

// keepsSizes reports whether the new shape is a list of the source's own sizes.
func (r ReshapeOp) keepsSizes() bool {
	source, shape := r.Source(), r.Shape().Op()
	if !shape.Is(FromElements) || shape.NumOperands() != shapes.Rank(source) {
		return false
	}
	for dim, size := range shapes.Of(source) {
		if v := shape.Operand(dim); !ir.IsConstantInt(v, size) && !IsDimOf(v, source, dim) {
			return false
		}
	}
	return true
}

// IsDimOf reports whether v is a query for the size of one dimension of a tensor or memref.
func IsDimOf(v, of *ir.Value, dim int) bool {
	_, ok := ir.DefinedBy[ir.SizeQuery](v)
	return ok && v.Op().Operand(0) == of && ir.IsConstantInt(v.Op().Operand(1), int64(dim))
}
