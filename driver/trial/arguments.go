package trial

// Lowering changes how a function takes its arguments: a tensor becomes a memref,
// and a memref the fields of its descriptor, or a bare pointer. This file follows them.

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/interp"
)

// asBuffer returns the memref type that stands for a tensor or memref type.
func asBuffer(t ir.Type) *ir.MemRefType {
	switch t := t.(type) {
	case *ir.MemRefType:
		return t
	case *ir.TensorType:
		if t.Unranked {
			return ir.UnrankedMemRef(t.Elem, nil)
		}
		return ir.MemRef(t.Shape, t.Elem, nil, nil)
	}
	return nil
}

// standsFor reports whether a type holds what the source's did, in the same order.
func (c *caller) standsFor(now, source ir.Type) bool {
	if was := asBuffer(source); was != nil {
		is := asBuffer(now)
		if is == nil {
			isLowered := ir.Is[*llvm.StructType](now) || ir.Is[*llvm.PointerType](now)
			return isLowered && c.Semantics.FindUnkept(source) == nil
		}
		sameShape := is.Unranked == was.Unranked && slices.EqualFunc(is.Shape, was.Shape, ir.CompatibleSizes)
		_, _, wasStrided := was.Strides()
		return is.Elem == was.Elem && sameShape && (wasStrided || is.Layout == was.Layout)
	}
	if now == source {
		return true
	}
	if c.Semantics.FindUnkept(source) != nil {
		return false
	}
	was, count := c.Semantics.ScalarsOf(source)
	is, countNow := c.Semantics.ScalarsOf(now)
	return was == nil || count == countNow && sameWidths(was, is)
}

// sameWidths compares two lists of scalar types, each of which repeats.
func sameWidths(a, b []ir.Type) bool {
	if a == nil || b == nil {
		return false
	}
	for i := range max(len(a), len(b)) {
		if ir.Width(a[i%len(a)]) != ir.Width(b[i%len(b)]) {
			return false
		}
	}
	return true
}

// hasOpenLayout reports whether a type leaves a stride or the offset to the caller, or may once it is bufferized.
func hasOpenLayout(t ir.Type) bool {
	buffer, ok := t.(*ir.MemRefType)
	if !ok {
		return ir.Is[*ir.TensorType](t)
	}
	strides, offset, isStrided := buffer.Strides()
	isDynamic := offset == ir.Dynamic || slices.Contains(strides, ir.Dynamic)
	return buffer.Unranked || buffer.Layout != nil && isStrided && isDynamic
}

// spreadOut settles what a memref type leaves open of its layout; see [Argument.Spread].
func spreadOut(t *ir.MemRefType, sizes []int64, spread int64) *ir.MemRefType {
	if spread == 0 || !hasOpenLayout(t) {
		return t
	}
	strides, offset, _ := t.Strides()
	if t.Unranked {
		strides, offset = slices.Repeat([]int64{ir.Dynamic}, len(sizes)), ir.Dynamic
	}
	strides = interp.SettleStrides(strides, sizes, spread, spread)
	if offset == ir.Dynamic {
		offset = spread + 1
	}
	return ir.MemRef(sizes, t.Elem, ir.NewStrided(strides, offset), t.Space)
}

// arguments builds a value for each parameter, or returns false if the parameters no longer fit the input.
func (c *caller) arguments(input Input, params []ir.Type) (args []interp.Value, ok bool) {
	usesBarePointers := len(params) == len(input.Args)
	c.buffers, c.wholes = make([]interp.Value, len(input.Args)), map[int]interp.Value{}
	for i := range input.Args {
		if len(args) >= len(params) {
			return nil, false
		}
		passed := c.passed(i, &input.Args[i], params[len(args)], usesBarePointers)
		if passed == nil {
			return nil, false
		}
		args = append(args, passed...)
	}
	fits := func(param ir.Type, arg interp.Value) bool {
		return !ir.IsScalar(param) || ir.Width(param) == arg.Bits.Width()
	}
	return args, slices.EqualFunc(params, args, fits)
}

// passed returns what argument i has become, given the first parameter that stands for it, or nil if that does not fit.
func (c *caller) passed(i int, arg *Argument, param ir.Type, usesBarePointers bool) []interp.Value {
	v, buffer := c.valueOf(arg), asBuffer(arg.Type)
	if isLoweredBuffer := buffer != nil && ir.ShapeOf(param) == nil; isLoweredBuffer {
		if c.Semantics.FindUnkept(buffer) != nil {
			return nil
		}
		descriptor := c.Leaves(nil, buffer, c.buffer(i, arg, v))
		if usesBarePointers {
			return descriptor[1:2] // the aligned pointer
		}
		return descriptor
	}
	if !c.standsFor(param, arg.Type) {
		return nil
	}
	if buffer == nil {
		v, _ = c.FromLeaves(param, c.Leaves(nil, arg.Type, v))
	} else if memrefParam, ok := param.(*ir.MemRefType); ok {
		if ir.Is[*ir.TensorType](arg.Type) {
			arg.bufferized = memrefParam
		}
		v = c.buffer(i, arg, v)
	}
	return []interp.Value{v}
}

// valueOf returns an argument as the source takes it, but a memref as the tensor of its elements.
func (c *caller) valueOf(arg *Argument) interp.Value {
	if isCustom(c.Semantics, arg.Type) {
		return c.customValue(arg.Type, arg.Value)
	}
	dense, isDense := arg.Value.(*ir.DenseAttr)
	if !isDense || asBuffer(arg.Type) == nil {
		return c.Constant(arg.Type, arg.Value)
	}
	elem, shape := ir.ShapeOf(arg.Type).Elem, ir.ShapeOf(dense.Type()).Shape
	lanes, _ := splitElement(elem)
	return c.Constant(ir.Tensor(shape[:len(shape)-len(lanes)], elem), dense)
}

// splitElement returns the shape and the element of a vector, and any other type as it is.
// A dense constant can't hold vectors, so their lanes become its last dimensions.
func splitElement(elem ir.Type) (lanes []int64, number ir.Type) {
	if vector, ok := elem.(*ir.VectorType); ok {
		return vector.Shape, vector.Elem
	}
	return nil, elem
}

// buffer returns the memref that is passed for an argument.
func (c *caller) buffer(i int, arg *Argument, contents interp.Value) interp.Value {
	if arg.SameAs > 0 {
		c.buffers[i] = c.buffers[arg.SameAs-1]
		return c.buffers[i]
	}
	declared := arg.bufferized
	if declared == nil {
		declared = asBuffer(arg.Type)
	}
	t := spreadOut(declared, contents.Shape(), arg.Spread)
	c.buffers[i] = c.NewBuffer(t, contents)
	if ir.Is[*ir.StridedAttr](t.Layout) && ir.IsScalar(t.Elem) {
		c.wholes[i] = c.fillGaps(c.buffers[i], t.Elem)
	}
	return c.buffers[i]
}

// fillGaps sets the elements of its allocation that a strided memref leaves out, so that an access to one shows.
// It returns the whole allocation, as one row.
func (c *caller) fillGaps(buffer interp.Value, elem ir.Type) interp.Value {
	const filler = 77
	lowBits := int64(1)<<min(ir.Width(elem), 8) - 1
	view := buffer.View()
	count := int64(len(c.Allocation(view.Allocated))) / view.Elem.Size
	first := -int64(view.Aligned-view.Allocated) / view.Elem.Size
	whole, contents := view.With(first, []int64{count}, []int64{1}), c.Contents(buffer)
	c.Copy(whole, c.Splat(whole.Shape(), c.Constant(elem, ir.Number(elem, filler&lowBits))))
	c.Copy(buffer, contents)
	return whole
}

// describeBare returns the fields of the descriptor for a bare pointer, whose type says all the rest.
func (c *caller) describeBare(t *ir.MemRefType, pointer interp.Value) []interp.Value {
	strides, offset, _ := t.Strides()
	fields := []interp.Value{pointer, pointer}
	for _, n := range slices.Concat([]int64{offset}, t.Shape, strides) {
		fields = append(fields, c.Constant(ir.Index, ir.NewIndex(n)))
	}
	return fields
}
