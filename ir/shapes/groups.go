package shapes

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// Groups, a reassociation, lists for each dimension of a collapsed shape the
// run of dimensions that it stands for in the expanded one. [[0, 1], [2]] takes 2x3x4 to 6x4.
type Groups [][]int64

// A Regrouping op collapses or expands the dimensions of its first operand.
type Regrouping interface {
	Groups() Groups
	Expands() bool
}

// The formats of the ops that collapse and expand.
const (
	CollapseFormat = "$source $reassociation attr-dict `:` type($source) `into` type($result)"
	ExpandFormat   = "$source $reassociation `output_shape` custom<MixedList>($output_shape, $static_output_shape) " +
		"attr-dict `:` type($source) `into` type($result)"
)

// CollapseAttrs returns the attributes of an op that collapses.
func CollapseAttrs() []ir.AttrParam {
	return []ir.AttrParam{{Name: "reassociation", Kind: ir.ListOf(ir.I64List)}}
}

// ExpandAttrs returns the attributes of an op that expands.
func ExpandAttrs() []ir.AttrParam {
	return append(CollapseAttrs(), ir.AttrParam{Name: "static_output_shape", Kind: ir.I64Array})
}

// GroupsOf returns the reassociation that an op states.
func GroupsOf(op *ir.Op) (groups Groups) {
	for _, group := range op.ArrayAttr("reassociation") {
		groups = append(groups, ir.IntsOf(group))
	}
	return groups
}

// OutputShape returns the sizes that an op expands to.
func OutputShape(op *ir.Op) []ir.Mixed {
	return ir.JoinMixed(op.IntsAttr("static_output_shape"), op.Inputs("output_shape"))
}

// Runs returns the groups that have the given lengths.
func Runs(lengths []int) Groups {
	groups, next := make(Groups, len(lengths)), int64(0)
	for i, length := range lengths {
		groups[i] = Iota(next, next+int64(length))
		next += int64(length)
	}
	return groups
}

// CollapseState describes an op that collapses source.
func (g Groups) CollapseState(result ir.Type, source *ir.Value) ir.State {
	lists := make([]ir.Attr, len(g))
	for i, group := range g {
		lists[i] = ir.NewIntList(group)
	}
	return ir.State{
		Operands: []*ir.Value{source},
		Types:    []ir.Type{result},
		Attrs:    []ir.NamedAttr{ir.Named("reassociation", ir.NewArray(lists...))},
	}
}

// ExpandState describes an op that expands source to the given sizes.
func (g Groups) ExpandState(result ir.Type, source *ir.Value, sizes []ir.Mixed) ir.State {
	state := g.CollapseState(result, source)
	static, dynamic := ir.SplitMixed(sizes)
	state.Operands = append(state.Operands, dynamic...)
	state.Attrs = append(state.Attrs, ir.Named("static_output_shape", ir.NewDenseArray(ir.I64, static...)))
	return state
}

// Equal reports whether two reassociations are the same.
func (g Groups) Equal(other Groups) bool { return slices.EqualFunc(g, other, slices.Equal) }

// Collapse returns the shape that has one size for each group of expanded.
func (g Groups) Collapse(expanded []int64) []int64 {
	collapsed := make([]int64, len(g))
	for i, group := range g {
		collapsed[i] = Product(Select(expanded, group))
	}
	return collapsed
}

// Product multiplies sizes. It is dynamic if any of them is.
func Product(sizes []int64) int64 {
	if slices.Contains(sizes, ir.Dynamic) {
		return ir.Dynamic
	}
	product := int64(1)
	for _, size := range sizes {
		product = ir.MulSizes(product, size)
	}
	return product
}

// Then returns the groups that collapsing by g and then by outer amounts to.
func (g Groups) Then(outer Groups) Groups {
	composed := make(Groups, len(outer))
	for i, group := range outer {
		composed[i] = slices.Concat(Select(g, group)...)
	}
	return composed
}

// Find returns the position of the group that holds an expanded dimension, or -1.
func (g Groups) Find(dim int) int {
	return slices.IndexFunc(g, func(group []int64) bool { return slices.Contains(group, int64(dim)) })
}

// VerifyCollapse checks that an op's groups take one type's shape to the other's.
func VerifyCollapse(op *ir.Op, expanded, collapsed ir.Type) error {
	groups, wide, narrow := GroupsOf(op), ir.ShapeOf(expanded).Shape, ir.ShapeOf(collapsed).Shape
	switch {
	case len(wide) < len(narrow):
		return op.Errorf("goes the wrong way: %v has fewer dimensions than %v", expanded, collapsed)
	case len(groups) != len(narrow):
		return op.Errorf("needs a group for each of the %d dimensions of %v, but has %d", len(narrow), collapsed,
			len(groups))
	case ir.ElemOf(expanded) != ir.ElemOf(collapsed):
		return op.Errorf("can't change the element type between %v and %v", expanded, collapsed)
	case len(groups) == 0 && Product(wide) != 1:
		return op.Errorf("has no groups, so each size of %v must be 1", expanded)
	case len(groups) == 0:
		return nil
	case slices.ContainsFunc(groups, func(group []int64) bool { return len(group) == 0 }),
		!slices.Equal(slices.Concat(groups...), Iota(0, int64(len(wide)))):
		return op.Errorf("needs groups that list the dimensions of %v once each and in order", expanded)
	}
	if want := groups.Collapse(wide); !slices.Equal(want, narrow) {
		return op.Errorf("groups %v into the sizes %s, which are not those of %v", expanded, Text(want), collapsed)
	}
	return nil
}

// VerifyExpand checks the groups and the output shape of an op that expands.
func VerifyExpand(op *ir.Op) error {
	static := op.IntsAttr("static_output_shape")
	if err := VerifyMixed(op, "output sizes", static, op.Inputs("output_shape")); err != nil {
		return err
	}
	if !Refines(static, Of(op.Result(0))) {
		return op.Errorf("has the output shape %s, which does not fit its result %v", Text(static), op.Type())
	}
	return VerifyCollapse(op, op.Type(), op.Operand(0).Type())
}

// FoldRegrouping folds a [Regrouping] that changes nothing, or undoes the one before it.
func FoldRegrouping(f *ir.Folding, op *ir.Op) bool {
	source := op.Operand(0)
	if source.Type() == op.Type() {
		return f.ToValue(source)
	}
	if dense, ok := f.Constants[0].(*ir.DenseAttr); ok && ir.ShapeOf(op.Type()).IsStatic() {
		return f.ToAttr(dense.Reshaped(op.Type()))
	}
	outer, _ := ir.As[Regrouping](op)
	inner, ok := ir.DefinedBy[Regrouping](source)
	if !ok || inner.Expands() == outer.Expands() {
		return false
	}
	// With two unknown sizes, equal types don't show that the sizes are equal.
	shape, groups := Of(op.Result(0)), outer.Groups()
	isAmbiguous := func(group []int64) bool { return outer.Expands() && ir.CountDynamic(Select(shape, group)) > 1 }
	restoresEachGroup := groups.Equal(inner.Groups()) && !slices.ContainsFunc(groups, isAmbiguous)
	if ir.CountDynamic(shape) > 1 && !restoresEachGroup {
		return false
	}
	return f.ToValue(source.Op().Operand(0))
}

// VerifyReshape checks an op that gives its first operand the shape that its second holds.
func VerifyReshape(op *ir.Op) error {
	source, result, length := ir.ShapeOf(op.Operand(0).Type()), ir.ShapeOf(op.Type()), Of(op.Operand(1))[0]
	switch {
	case source.Elem != result.Elem:
		return op.Errorf("can't change the element type from %v to %v", source.Elem, result.Elem)
	case !result.Unranked && length != int64(result.Rank()):
		return op.Errorf("needs a shape of exactly %d sizes for its result, but has %v", result.Rank(),
			op.Operand(1).Type())
	}
	return nil
}

// InferGroups returns how one shape collapses to another of as many elements,
// and whether that is certain. It is not if both have several dynamic sizes.
func InferGroups(wide, narrow []int64) (groups Groups, ok bool) {
	if len(narrow) == 0 || ir.CountDynamic(narrow) > 1 {
		return nil, Product(wide) == 1
	}
	if len(wide) == len(narrow) {
		return Runs(slices.Repeat([]int{1}, len(wide))), slices.Equal(wide, narrow)
	}
	// Static sizes take what they need from either end, and the rest goes to the dynamic size, or else the last.
	rest := slices.Index(narrow, ir.Dynamic)
	if rest < 0 {
		rest = len(narrow) - 1
	}
	lengths, left := make([]int, len(narrow)), slices.Clone(wide)
	for i := range rest {
		lengths[i] = runWithProduct(left, narrow[i])
		left = left[lengths[i]:]
	}
	slices.Reverse(left)
	for i := len(narrow) - 1; i > rest; i-- {
		lengths[i] = runWithProduct(left, narrow[i])
		left = left[lengths[i]:]
	}
	lengths[rest] = len(left)
	if slices.Contains(lengths, 0) {
		return nil, false
	}
	return Runs(lengths), Product(left) == narrow[rest]
}

// runWithProduct returns the fewest leading sizes, but not all, that have a product. It returns 0 if none do.
func runWithProduct(sizes []int64, product int64) int {
	for length := 1; length < len(sizes); length++ {
		if Product(sizes[:length]) == product {
			return length
		}
	}
	return 0
}
