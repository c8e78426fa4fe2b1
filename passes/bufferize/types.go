package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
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
	found []*ir.Value // in order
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

// bufferType returns the type that the buffer of a tensor has or will have.
func (b *bufferizer) bufferType(v *ir.Value) *ir.MemRefType {
	switch {
	case !tensor.Is(v):
		return memref.TypeOf(v)
	case v.IsResultOf(bufferization.ToTensor):
		return memref.TypeOf(v.Op().Operand(0))
	}
	m := b.model(owner(v))
	if m == nil {
		return b.typeFor(v.Type(), b.options.UnknownLayout)
	}
	if v.Op() == nil && !v.Block().IsEntry() {
		return b.passedType(v)
	}
	if b.types.of[v] == nil {
		t := b.deriveType(m, v)
		b.types.of[v], b.types.found = t, append(b.types.found, v)
	}
	return b.types.of[v]
}

func (b *bufferizer) deriveType(m *model, v *ir.Value) *ir.MemRefType {
	b.open[v]++
	defer func() { b.open[v]-- }()
	if m.bufferType != nil {
		return m.bufferType(b, v)
	}
	var t *ir.MemRefType
	for _, s := range b.sources(v) {
		t = b.join(t, b.bufferType(s.use.Value()), v)
	}
	if t == nil {
		return b.typeFor(v.Type(), b.options.UnknownLayout)
	}
	return t
}

// join returns a type for v that buffers of both types can be cast to. The first may be nil.
func (b *bufferizer) join(x, y *ir.MemRefType, v *ir.Value) *ir.MemRefType {
	if x == nil || x == y {
		return y
	}
	if x.Space != y.Space {
		b.fail(owner(v), "gets buffers of different memory spaces, %v and %v", x, y)
	}
	return memref.WithSpace(b.typeFor(v.Type(), DynamicLayout), x.Space)
}

// typeFor returns the type of a buffer for a tensor type.
func (b *bufferizer) typeFor(t ir.Type, layout Layout) *ir.MemRefType {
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

// plainType returns the type of a contiguous buffer for v, in a memory space.
func (b *bufferizer) plainType(v *ir.Value, space ir.Attr) *ir.MemRefType {
	return memref.WithSpace(b.typeFor(v.Type(), IdentityLayout), space)
}

// passedType returns the buffer type of an argument of a block that is not the first of its region.
func (b *bufferizer) passedType(arg *ir.Value) *ir.MemRefType {
	if b.types.of[arg] == nil {
		b.findBlockTypes(arg.Region())
	}
	if t := b.types.of[arg]; t != nil {
		return t
	}
	return b.typeFor(arg.Type(), DynamicLayout) // no branch reaches the block
}

func (b *bufferizer) findBlockTypes(region *ir.Region) {
	order := slices.Clone(region.PostOrder())
	slices.Reverse(order)
	visited, types := map[*ir.Block]bool{order[0]: true}, b.types.of
	var args []*ir.Value
	for _, block := range order[1:] {
		args = appendTensors(args, block.Args())
	}
	if len(args) == 0 || types[args[0]] != nil {
		return
	}
	for widened := true; widened; {
		widened = false
		for _, block := range order[1:] {
			for _, arg := range appendTensors(nil, block.Args()) {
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
func (b *bufferizer) joinPassed(arg *ir.Value, t *ir.MemRefType, from map[*ir.Block]bool) *ir.MemRefType {
	for _, s := range b.sources(arg) {
		if from[s.use.Op.Block()] {
			t = b.join(t, b.bufferType(s.use.Value()), arg)
		}
	}
	return t
}
