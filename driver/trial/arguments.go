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

// scalarsOf returns the first scalar type in a value of static size, and how many scalars it has.
// It returns nil if the value holds anything else, such as a pointer.
func scalarsOf(t ir.Type) (first ir.Type, count int64) {
	var member ir.Type
	switch t := t.(type) {
	case *llvm.StructType:
		for _, field := range slices.Backward(t.Fields) {
			scalar, n := scalarsOf(field)
			if scalar == nil {
				return nil, 0
			}
			first, count = scalar, count+n
		}
		return first, count
	case *llvm.ArrayType:
		member, count = t.Elem, t.Len
	case *ir.ComplexType:
		member, count = t.Elem, 2
	case *ir.VectorType:
		member, count = t.Elem, t.Count()
	default:
		if ir.IsScalar(t) {
			return t, 1
		}
		return nil, 0
	}
	first, each := scalarsOf(member)
	return first, ir.MulSizes(count, each)
}

// standsFor reports whether a type holds what the source's did, in the same order.
func standsFor(now, source ir.Type) bool {
	if was := asBuffer(source); was != nil {
		is := asBuffer(now)
		if is == nil {
			return ir.Is[*llvm.StructType](now) || ir.Is[*llvm.PointerType](now)
		}
		_, _, wasStrided := was.Strides()
		return is.Elem == was.Elem && is.Unranked == was.Unranked && slices.EqualFunc(is.Shape, was.Shape, ir.CompatibleSizes) &&
			(wasStrided || is.Layout == was.Layout)
	}
	was, count := scalarsOf(source)
	is, countNow := scalarsOf(now)
	return was == nil || is != nil && count == countNow && ir.Width(was) == ir.Width(is)
}

// hasOpenLayout reports whether a type leaves a stride or the offset to the caller, or may once it is bufferized.
func hasOpenLayout(t ir.Type) bool {
	buffer, ok := t.(*ir.MemRefType)
	if !ok {
		return ir.Is[*ir.TensorType](t)
	}
	strides, offset, strided := buffer.Strides()
	return buffer.Unranked || buffer.Layout != nil && strided && (offset == ir.Dynamic || slices.Contains(strides, ir.Dynamic))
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
	strides, _ = interp.SettleStrides(strides, sizes, spread, spread)
	if offset == ir.Dynamic {
		offset = spread + 1
	}
	return ir.MemRef(sizes, t.Elem, ir.NewStrided(strides, offset), t.Space)
}

// arguments builds a value for each parameter.
func (c *caller) arguments(input Input, params []ir.Type) (args []interp.Value, ok bool) {
	bare := len(params) == len(input.Args)
	c.buffers, c.wholes = make([]interp.Value, len(input.Args)), map[int]interp.Value{}
	for i := range input.Args {
		if len(args) >= len(params) {
			return nil, false
		}
		arg, param := &input.Args[i], params[len(args)]
		source := arg.Type
		if typed, ok := arg.Value.(ir.TypedAttr); ok && !ir.Is[*ir.VectorType](source) {
			source = typed.Type()
		}
		v, buffer := c.Constant(source, arg.Value), asBuffer(arg.Type)
		switch {
		case (buffer == nil || ir.ShapeOf(param) != nil) && !standsFor(param, arg.Type):
			return nil, false
		case buffer == nil:
			v, _ = c.FromLeaves(param, c.Leaves(nil, source, v))
			args = append(args, v)
		case ir.Is[*ir.TensorType](param):
			args = append(args, v)
		case ir.Is[*ir.MemRefType](param):
			if ir.Is[*ir.TensorType](arg.Type) {
				arg.bufferized = param.(*ir.MemRefType)
			}
			args = append(args, c.buffer(i, arg, v))
		case bare:
			args = append(args, c.Leaves(nil, buffer, c.buffer(i, arg, v))[1])
		default:
			args = c.Leaves(args, buffer, c.buffer(i, arg, v))
		}
	}
	fits := func(param ir.Type, arg interp.Value) bool {
		return !ir.IsScalar(param) || ir.Width(param) == arg.Bits.Width()
	}
	return args, slices.EqualFunc(params, args, fits)
}

// buffer returns the memref that is passed for an argument.
func (c *caller) buffer(i int, arg *Argument, contents interp.Value) interp.Value {
	const filler = 77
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
		c.wholes[i] = c.FillGaps(c.buffers[i], c.Constant(t.Elem, ir.Number(t.Elem, filler&(1<<min(ir.Width(t.Elem), 8)-1))))
	}
	return c.buffers[i]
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
