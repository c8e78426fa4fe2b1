package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/shapes"
)

// The type of a tensor's buffer follows from those of the tensors that it comes from, and is found once.
//
// That of a block's argument must fit all that is passed to it, which round a loop depends on that very type.
// So the types of a region's arguments are found together. They start from what the forward branches pass, and widen
// until they fit every branch. A type widens at most once, to the layout that says nothing.

// foundTypes holds the types that have been found.
type foundTypes struct {
	of    map[*ir.Value]*ir.MemRefType
	found []*ir.Value       // in order
	open  map[*ir.Value]int // how many times over the type of each value is being worked out
}

// tentatively runs work that builds on a type that may yet widen, and then forgets the types that it found.
func (t *foundTypes) tentatively(work func()) {
	certain := len(t.found)
	work()
	for _, v := range t.found[certain:] {
		delete(t.of, v)
	}
	t.found = t.found[:certain]
}

// BufferType returns the type that the buffer of a tensor has or will have.
func (b *Rewriter) BufferType(v *ir.Value) *ir.MemRefType {
	if !tensor.Is(v) {
		return memref.TypeOf(v)
	}
	if border, ok := ir.DefinedBy[bufferization.ToTensorOp](v); ok {
		return memref.TypeOf(border.Buffer())
	}
	model := b.model(control.Owner(v))
	if model == nil {
		return b.TypeFor(v.Type(), b.options.UnknownLayout)
	}
	if control.IsPassed(v) {
		return b.passedType(v)
	}
	if b.types.of[v] == nil {
		b.types.of[v] = b.deriveType(model, v)
		b.types.found = append(b.types.found, v)
	}
	return b.types.of[v]
}

// deriveType asks the model for a type. Without an answer, it finds one that fits all the sources of v.
func (b *Rewriter) deriveType(model *Model, v *ir.Value) *ir.MemRefType {
	b.types.open[v]++
	defer func() { b.types.open[v]-- }()
	if model.BufferType != nil {
		return model.BufferType(b, v)
	}
	var t *ir.MemRefType
	for _, s := range b.sources(v) {
		t = b.join(t, b.BufferType(s.use.Value()), v)
	}
	if t == nil {
		return b.TypeFor(v.Type(), b.options.UnknownLayout)
	}
	return t
}

// join returns a type for v that buffers of both types can be cast to. The first may be nil.
func (b *Rewriter) join(x, y *ir.MemRefType, v *ir.Value) *ir.MemRefType {
	if x == nil || x == y {
		return y
	}
	if x.Space != y.Space {
		b.Fail(control.Owner(v), "gets buffers of different memory spaces, %v and %v", x, y)
	}
	return memref.WithSpace(b.TypeFor(v.Type(), DynamicLayout), x.Space)
}

// TypeFor returns the type of a buffer for a tensor type.
func (b *Rewriter) TypeFor(t ir.Type, layout Layout) *ir.MemRefType {
	tensorType := t.(*ir.TensorType)
	var space ir.Attr
	if b.options.EncodingIsSpace {
		space = tensorType.Encoding
	}
	switch {
	case !shapes.IsRanked(t):
		return ir.UnrankedMemRef(tensorType.Elem, space)
	case layout == IdentityLayout:
		return ir.MemRef(tensorType.Shape, tensorType.Elem, nil, space)
	}
	strides := slices.Repeat([]int64{ir.Dynamic}, tensorType.Rank())
	return ir.MemRef(tensorType.Shape, tensorType.Elem, ir.NewStrided(strides, ir.Dynamic), space)
}

// ContiguousType returns the type of a contiguous buffer for v, in a memory space.
func (b *Rewriter) ContiguousType(v *ir.Value, space ir.Attr) *ir.MemRefType {
	return memref.WithSpace(b.TypeFor(v.Type(), IdentityLayout), space)
}

// passedType returns the buffer type of an argument of a block that is not the first of its region.
func (b *Rewriter) passedType(arg *ir.Value) *ir.MemRefType {
	if b.types.of[arg] == nil {
		b.findBlockTypes(arg.Region())
	}
	if t := b.types.of[arg]; t != nil {
		return t
	}
	return b.TypeFor(arg.Type(), DynamicLayout) // no branch reaches the block
}

// findBlockTypes finds the types of the arguments of all blocks of a region but the first.
func (b *Rewriter) findBlockTypes(region *ir.Region) {
	order := slices.Clone(region.PostOrder())
	slices.Reverse(order)
	visited, types := map[*ir.Block]bool{order[0]: true}, b.types.of
	var args []*ir.Value
	for _, block := range order[1:] {
		args = append(args, tensorsAmong(block.Args())...)
	}
	if len(args) == 0 || types[args[0]] != nil {
		return
	}
	for widened := true; widened; {
		widened = false
		for _, block := range order[1:] {
			for _, arg := range tensorsAmong(block.Args()) {
				old := types[arg]
				b.types.tentatively(func() { types[arg] = b.joinPassed(arg, old, visited) })
				widened = widened || types[arg] != old
			}
			visited[block] = true
		}
	}
	b.types.found = append(b.types.found, args...)
}

// joinPassed widens a type, which may be nil, to fit what some blocks pass to an argument.
func (b *Rewriter) joinPassed(arg *ir.Value, t *ir.MemRefType, from map[*ir.Block]bool) *ir.MemRefType {
	for _, s := range b.sources(arg) {
		if from[s.use.Op.Block()] {
			t = b.join(t, b.BufferType(s.use.Value()), arg)
		}
	}
	return t
}
