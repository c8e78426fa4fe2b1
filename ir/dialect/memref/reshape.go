package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// ExpandShape splits dimensions.
var ExpandShape = ops.Add(&ir.OpDef{
	Name:    "memref.expand_shape",
	Summary: "A view of a buffer in which each dimension is split into a group of dimensions.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.StridedMemRef}, shapes.Indices("output_shape")},
	Results: []ir.Param{{Name: "result", Type: ir.StridedMemRef}},
	Attrs:   shapes.ExpandAttrs(),
	Traits:  ir.NoMemoryEffect,
	Format:  shapes.ExpandFormat,
	View:    ir.ViewAs[ExpandShapeOp],
})

// ExpandShapeOp is a view of an [ExpandShape].
type ExpandShapeOp struct{ *ir.Op }

// NewExpandShape inserts a view with the given sizes.
func NewExpandShape(b *ir.Builder, source *ir.Value, groups shapes.Groups, sizes []ir.Mixed) *ir.Value {
	t := ExpandedType(TypeOf(source), groups, shapes.StaticOf(sizes))
	return b.Create(ExpandShape, groups.ExpandState(t, source, sizes)).Result(0)
}

// ExpandedType returns the type of a strided buffer once it is expanded to a shape.
func ExpandedType(source *ir.MemRefType, groups shapes.Groups, shape []int64) *ir.MemRefType {
	if HasIdentityLayout(source) {
		return ir.MemRef(shape, source.Elem, nil, source.Space)
	}
	outer, offset, _ := source.Strides()
	strides := slices.Repeat([]int64{1}, len(shape))
	for i, group := range groups {
		stride := outer[i]
		for _, dim := range slices.Backward(group) {
			strides[dim] = stride
			stride = ir.MulSizes(stride, shape[dim])
		}
	}
	return ir.MemRef(shape, source.Elem, ir.NewStrided(strides, offset), source.Space)
}

func (ExpandShapeOp) ResultName(int) string     { return "expand_shape" }
func (ExpandShapeOp) Expands() bool             { return true }
func (e ExpandShapeOp) Groups() shapes.Groups   { return shapes.GroupsOf(e.Op) }
func (e ExpandShapeOp) ViewSource() *ir.Value   { return e.Source() }
func (e ExpandShapeOp) Fold(f *ir.Folding) bool { return shapes.FoldRegrouping(f, e.Op) }

func (e ExpandShapeOp) Speculatable() bool { return TypeOf(e.Result(0)).IsStatic() }

func (e ExpandShapeOp) Verify() error {
	if err := shapes.VerifyExpand(e.Op); err != nil {
		return err
	}
	return verifyResult(e.Op, ExpandedType(TypeOf(e.Source()), e.Groups(), shapes.Of(e.Result(0))))
}

func verifyResult(op *ir.Op, want *ir.MemRefType) error {
	if op.Type() != ir.Type(want) {
		return op.Errorf("has the result %v, but this view is a %v", op.Type(), want)
	}
	return nil
}

// CollapseShape merges dimensions.
var CollapseShape = ops.Add(&ir.OpDef{
	Name:    "memref.collapse_shape",
	Summary: "A view of a buffer in which each group of contiguous dimensions is merged into one.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.StridedMemRef}},
	Results: []ir.Param{{Name: "result", Type: ir.StridedMemRef}},
	Attrs:   shapes.CollapseAttrs(),
	Traits:  ir.NoMemoryEffect,
	Format:  shapes.CollapseFormat,
	View:    ir.ViewAs[CollapseShapeOp],
})

// CollapseShapeOp is a view of a [CollapseShape].
type CollapseShapeOp struct{ *ir.Op }

// NewCollapseShape inserts a view with one dimension for each group.
func NewCollapseShape(b *ir.Builder, source *ir.Value, groups shapes.Groups) *ir.Value {
	return b.Create(CollapseShape, groups.CollapseState(CollapsedType(TypeOf(source), groups), source)).Result(0)
}

// CollapsedType returns the type of a strided buffer once it is collapsed.
func CollapsedType(source *ir.MemRefType, groups shapes.Groups) *ir.MemRefType {
	shape := groups.Collapse(source.Shape)
	if HasIdentityLayout(source) {
		return ir.MemRef(shape, source.Elem, nil, source.Space)
	}
	outer, offset, _ := source.Strides()
	strides := make([]int64, len(groups))
	for i, group := range groups {
		for len(group) > 1 && source.Shape[group[len(group)-1]] == 1 {
			group = group[:len(group)-1]
		}
		// A dynamic size may be 1, and then its stride means nothing.
		strides[i] = ir.Dynamic
		if last := group[len(group)-1]; len(group) == 1 || source.Shape[last] != ir.Dynamic {
			strides[i] = outer[last]
		}
	}
	return ir.MemRef(shape, source.Elem, ir.NewStrided(strides, offset), source.Space)
}

// Contiguity reports whether the dimensions of each group may be contiguous, and whether they must be.
// Two neighbours are contiguous if the stride of the outer is that of the inner times its size.
func Contiguity(source *ir.MemRefType, groups shapes.Groups) (possible, certain bool) {
	if HasIdentityLayout(source) {
		return true, true
	}
	outer, _, _ := source.Strides()
	inner, _, _ := CollapsedType(source, groups).Strides()
	certain = true
	for i, group := range groups {
		stride := inner[i]
		for _, dim := range slices.Backward(group[1:]) {
			stride = ir.MulSizes(stride, source.Shape[dim])
			certain = certain && stride != ir.Dynamic && outer[dim-1] != ir.Dynamic
			if source.Shape[dim-1] != 1 && !ir.CompatibleSizes(stride, outer[dim-1]) {
				return false, false
			}
		}
	}
	return true, certain
}

func (CollapseShapeOp) ResultName(int) string     { return "collapse_shape" }
func (CollapseShapeOp) Expands() bool             { return false }
func (c CollapseShapeOp) Groups() shapes.Groups   { return shapes.GroupsOf(c.Op) }
func (c CollapseShapeOp) ViewSource() *ir.Value   { return c.Source() }
func (c CollapseShapeOp) Fold(f *ir.Folding) bool { return shapes.FoldRegrouping(f, c.Op) }

func (c CollapseShapeOp) Speculatable() bool {
	_, certain := Contiguity(TypeOf(c.Source()), c.Groups())
	return certain
}

func (c CollapseShapeOp) Verify() error {
	source := TypeOf(c.Source())
	if err := shapes.VerifyCollapse(c.Op, source, c.Type()); err != nil {
		return err
	}
	if possible, _ := Contiguity(source, c.Groups()); !possible {
		return c.Errorf("merges dimensions of %v that are not contiguous", source)
	}
	return verifyResult(c.Op, CollapsedType(source, c.Groups()))
}

// Reshape views a buffer in a shape that is known at run time.
var Reshape = ops.Add(&ir.OpDef{
	Name:    "memref.reshape",
	Summary: "A view of a contiguous buffer in the shape that another buffer holds.",
	Inputs: []ir.Param{
		{Name: "source", Type: ir.AnyMemRef},
		{Name: "shape", Type: shapes.OfRankOne(ir.AnyMemRef).Of(ir.SignlessOrIndex), Effect: ir.Read},
	},
	Results: []ir.Param{{Name: "result", Type: ir.AnyMemRef}},
	Format:  "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
	View:    ir.ViewAs[ReshapeOp],
})

// ReshapeOp is a view of a [Reshape].
type ReshapeOp struct{ *ir.Op }

func (ReshapeOp) ResultName(int) string   { return "reshape" }
func (r ReshapeOp) ViewSource() *ir.Value { return r.Source() }

func (r ReshapeOp) Verify() error {
	if err := shapes.VerifyReshape(r.Op); err != nil {
		return err
	}
	return verifyPlainPair(r.Op)
}

// Transpose permutes dimensions.
var Transpose = ops.Add(&ir.OpDef{
	Name:    "memref.transpose",
	Summary: "A view of a buffer with its dimensions in another order; no element moves.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.StridedMemRef}},
	Results: []ir.Param{{Name: "result", Type: ir.StridedMemRef}},
	Attrs:   []ir.AttrParam{{Name: "permutation", Kind: ir.MapKind}},
	Traits:  ir.Pure,
	View:    ir.ViewAs[TransposeOp],
})

// TransposeOp is a view of a [Transpose].
type TransposeOp struct{ *ir.Op }

// Permutation returns the map from the source's dimensions to the result's.
func (t TransposeOp) Permutation() *expr.Map { return t.MapAttr("permutation") }

func (TransposeOp) ResultName(int) string   { return "transpose" }
func (t TransposeOp) ViewSource() *ir.Value { return t.Source() }

func (t TransposeOp) Verify() error {
	source, result, order := TypeOf(t.Source()), TypeOf(t.Result(0)), t.Permutation()
	if !order.IsPermutation() || order.Dims != source.Rank() {
		return t.Errorf("needs a permutation of the %d dimensions of %v, but has %v", source.Rank(), source, order)
	}
	strides, offset, _ := source.Strides()
	want := ir.MemRef(expr.Permute(order, source.Shape), source.Elem,
		ir.NewStrided(expr.Permute(order, strides), offset), source.Space)
	strides, offset, _ = result.Strides() // which it may spell as a map, or leave out
	if ir.MemRef(result.Shape, result.Elem, ir.NewStrided(strides, offset), result.Space) == want {
		return nil
	}
	return verifyResult(t.Op, want)
}

func (t TransposeOp) Fold(f *ir.Folding) bool {
	changesNothing := t.Permutation().IsIdentity() && t.Source().Type() == t.Type()
	if changesNothing {
		return f.ToValue(t.Source())
	}
	inner, ok := ir.DefinedBy[TransposeOp](t.Source())
	if !ok {
		return false
	}
	return f.InPlace(func() {
		t.SetAttr("permutation", ir.NewMap(t.Permutation().Compose(inner.Permutation())))
		t.SetOperand(0, inner.Source())
	})
}

func (TransposeOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Input("source", p.Operand())
	s.Set("permutation", ir.NewMap(p.AffineMap()))
	s.AttrDict()
	p.Expect(":")
	s.Types("source", p.Type())
	p.Expect("to")
	s.Types("result", p.Type())
}

func (t TransposeOp) Print(p *syntax.Printer) {
	p.Print(" ", t.Source(), " ", t.Permutation().String())
	p.AttrDict(t.Op, "permutation")
	p.Print(" : ", t.Source().Type(), " to ", t.Type())
}

// HasIdentityLayout reports whether a type has no layout, or strided<[1]>, which is the same map.
func HasIdentityLayout(t *ir.MemRefType) bool { return t.Layout == nil || t.LayoutMap().IsIdentity() }
