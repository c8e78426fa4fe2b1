package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
)

func memrefOps() compilers {
	return compilers{
		memref.Alloc:   allocation(onHeap),
		memref.Alloca:  allocation(onStack),
		memref.Realloc: giving(realloc),
		memref.Dealloc: plainly(func(x exec) { x.free(x.arg(0).view().allocated) }),
		memref.AllocaScope: plainly(func(x exec) {
			height := len(x.stack)
			x.yieldFrom(x.regions[0])
			x.popStack(height)
		}),
		memref.GetGlobal: giving(func(x exec) Value { return x.global(x.symbol("name")) }),
		memref.Load:      elementAccess,
		memref.Store:     elementAccess,
		memref.Copy:      plainly(func(x exec) { x.copyInto(x.arg(1), x.arg(0)) }),
		memref.AtomicRMW: giving(func(x exec) Value {
			def := arith.Combiner(x.IntAttr("kind"))
			return x.update(func(old Value) Value { return x.combine(def, x.Type(), old, x.arg(0)) })
		}),
		memref.GenericAtomicRMW: giving(func(x exec) Value {
			return x.update(func(old Value) Value { return x.runRegion(x.regions[0], old)[0] })
		}),
		memref.DMAStart: plainly(func(x exec) {
			t, _ := memref.DMAStartOp{Op: x.Op}.Transfer()
			counts := x.ints(append([]*ir.Value{t.Count}, t.Stride...))
			x.dma(x.get(t.Target[0]), x.ints(t.Target[1:]), x.get(t.Source[0]), x.ints(t.Source[1:]), counts)
		}),
		memref.DMAWait:  nothing,
		memref.Prefetch: nothing,

		memref.Dim:                    giving(dim),
		memref.Rank:                   giving(rank),
		memref.Cast:                   giving(checkedCast),
		memref.MemorySpaceCast:        passOn,
		memref.AssumeAlignment:        passOn,
		memref.DistinctObjects:        passOn,
		memref.ExtractAlignedPointer:  giving(func(x exec) Value { return pointer(x.arg(0).view().aligned) }),
		memref.ExtractStridedMetadata: plainly(metadata),
		memref.Subview:                subview,
		memref.ReinterpretCast: giving(func(x exec) Value {
			layout := memref.ReinterpretCastOp{Op: x.Op}.Layout()
			return x.arg(0).view().with(x.mixed(layout.Offsets)[0], x.mixed(layout.Sizes), x.mixed(layout.Strides))
		}),
		memref.Reshape: giving(func(x exec) Value {
			sizes := x.integers(x.Contents(x.arg(1)).Elems())
			return x.arg(0).view().with(x.arg(0).view().offset, sizes, ir.RowMajorStrides(sizes))
		}),
		memref.Transpose: giving(func(x exec) Value {
			v, order := x.arg(0).view(), x.MapAttr("permutation")
			return v.with(v.offset, x.evaluate(order, v.sizes), x.evaluate(order, v.strides))
		}),
		memref.View: giving(func(x exec) Value {
			v, sizes := *x.arg(0).view(), x.sizes("sizes")
			shift, elem := x.integer(x.arg(1)), x.elementLayout(ir.ElemOf(x.Type()))
			if slices.Min(append(sizes, shift)) < 0 || ir.MulSizes(product(sizes), elem.size) > v.sizes[0]-shift {
				x.fail("views sizes %v from byte %d on, which is out of bounds for %d bytes", sizes, shift, v.sizes[0])
			}
			v.aligned, v.elem = v.address([]int64{shift}), elem
			return v.with(0, sizes, ir.RowMajorStrides(sizes))
		}),
		memref.ExpandShape:   giving(expandView),
		memref.CollapseShape: giving(collapseView),
	}
}

var passOn = plainly(func(x exec) { x.assign(x.out, x.in[:len(x.out)]) })

func allocation(kind storage) compiler {
	return giving(func(x exec) Value {
		return x.newView(x.Type().(*ir.MemRefType), x.sizes("sizes"), x.inputInts("symbols"), kind)
	})
}

func realloc(x exec) Value {
	old, grown := x.arg(0).view(), x.newView(x.Type().(*ir.MemRefType), x.sizes("size"), nil, onHeap)
	x.move(grown.view().aligned, old.aligned, min(old.sizes[0], grown.view().sizes[0])*old.elem.size)
	x.free(old.allocated)
	return grown
}

// Global returns the elements of a variable of the memref or the llvm dialect, with their type, or false if there is none.
func (m *Machine) Global(name string) (Value, ir.Type, bool) {
	switch op := m.symbols.In(m.module, name); {
	case op.Is(memref.Global):
		t := memref.GlobalOp{Op: op}.BufferType()
		return m.Contents(m.global(op)), ir.Tensor(t.Shape, t.Elem), true
	case op.Is(llvm.Global):
		t := llvm.GlobalOp{Op: op}.GlobalType()
		return m.Load(t, m.addressOf(op).Bits.Uint64()), t, true
	}
	return Value{}, nil, false
}

func (m *Machine) global(op *ir.Op) Value {
	v, known := m.globals[op]
	if known {
		return v
	}
	global, user := memref.GlobalOp{Op: op}, m.at
	t := global.BufferType()
	m.at = op
	v = m.newView(t, t.Shape, nil, static)
	if initial, ok := global.InitialValue().(ir.TypedAttr); ok {
		m.copyInto(v, m.Constant(ir.Tensor(t.Shape, t.Elem), initial))
	}
	if global.IsConstant() {
		m.buffers[len(m.buffers)-1].storage = readOnly
	}
	m.globals[op], m.at = v, user
	return v
}

// update changes one element, and returns what it was.
func (x exec) update(change func(old Value) Value) Value {
	buffer, at := x.input("memref"), x.inputInts("indices")
	old := x.element(buffer, at)
	x.set(buffer, at, change(old))
	return old
}

// dma copies counts[0] elements. If there are more counts, the buffer in
// the slower memory has a run of counts[2] elements every counts[1].
func (m *Machine) dma(to Value, toAt []int64, from Value, fromAt, counts []int64) {
	size, run, toStride, fromStride := from.view().elem.size, counts[0], counts[0], counts[0]
	if len(counts) == 3 {
		run, toStride, fromStride = counts[2], counts[2], counts[1]
		if product(to.Shape()) > product(from.Shape()) {
			toStride, fromStride = fromStride, toStride
		}
	}
	for i := int64(0); run > 0 && i*run < counts[0]; i++ {
		m.spend(1)
		target := to.view().address(toAt) + uint64(i*toStride*size)
		source := from.view().address(fromAt) + uint64(i*fromStride*size)
		if max(source, target)-min(source, target) < uint64(run*size) {
			m.fail("copies between places that overlap")
		}
		m.move(target, source, run*size)
	}
}

func dim(x exec) Value {
	shape, d := x.arg(0).Shape(), x.integer(x.arg(1))
	if d < 0 || d >= int64(len(shape)) {
		x.fail("asks for dimension %d of a shape of rank %d", d, len(shape))
	}
	return index(shape[d])
}

func rank(x exec) Value { return index(int64(len(x.arg(0).Shape()))) }

func checkedCast(x exec) Value {
	v, claimed := x.arg(0), ir.ShapeOf(x.Type())
	if !claimed.Unranked && !slices.EqualFunc(v.Shape(), claimed.Shape, ir.CompatibleSizes) {
		x.fail("casts sizes %v to %v", v.Shape(), x.Type())
	}
	return v
}

func metadata(x exec) {
	v := x.arg(0).view()
	numbers := indices(slices.Concat([]int64{v.offset}, v.sizes, v.strides))
	x.give(append([]Value{v.with(0, nil, nil)}, numbers.Elems()...)...)
}

func subview(_ *Machine, n *node) func(*frame) {
	op := memref.SubviewOp{Op: n.Op}
	slice, dropped := op.Slice(), op.DroppedDims()
	offsets, sizes, strides := n.mixedList(slice.Offsets), n.mixedList(slice.Sizes), n.mixedList(slice.Strides)
	return func(f *frame) {
		v := f.values[n.in[0]].view()
		sizes, strides := slices.Clone(sizes.read(f)), slices.Clone(strides.read(f))
		offset := v.offset
		for d, start := range offsets.read(f) {
			if !slices.Contains(sizes, 0) && !sliceFits(start, sizes[d], strides[d], v.sizes[d]) {
				f.fail("takes %d elements from %d on, which is out of bounds for the sizes %v", sizes[d], start, v.sizes)
			}
			offset += start * v.strides[d]
			strides[d] *= v.strides[d]
		}
		f.values[n.out[0]] = v.with(offset, shapes.Without(sizes, dropped), shapes.Without(strides, dropped))
	}
}

// sliceFits reports whether the first and the last position of a slice lie within a size.
func sliceFits(start, count, stride, size int64) bool {
	var exact num.Checked
	last := exact.Add(start, exact.Mul(count-1, stride))
	return count > 0 && !exact.Overflow && min(start, last) >= 0 && max(start, last) < size
}

func expandView(x exec) Value {
	v, sizes := x.arg(0).view(), x.mixed(shapes.OutputShape(x.Op))
	strides := slices.Repeat([]int64{1}, len(sizes))
	for d, group := range shapes.GroupsOf(x.Op) {
		stride := v.strides[d]
		for _, expanded := range slices.Backward(group) {
			strides[expanded], stride = stride, stride*sizes[expanded]
		}
	}
	return v.with(v.offset, sizes, strides)
}

func collapseView(x exec) Value {
	v, groups := x.arg(0).view(), shapes.GroupsOf(x.Op)
	strides := make([]int64, len(groups))
	for d, group := range groups {
		inner := len(group) - 1
		for inner > 0 && v.sizes[group[inner]] == 1 {
			inner--
		}
		strides[d] = v.strides[group[inner]]
	}
	return v.with(v.offset, groups.Collapse(v.sizes), strides)
}
