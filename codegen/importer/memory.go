package importer

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

const stackAlignment = 16

func (f *function) alloca() {
	size, _ := f.sizeOf(f.op.TypeAttr(llvm.ElemType))
	align := max(f.op.IntAttr(llvm.Alignment), stackAlignment)
	bytes := f.OpImm(mir.Mul, f.Resize(mir.ZExt, mir.I64, f.arg(0)), int64(size))
	start := f.Emit(mir.Alloca, mir.I64, 0, f.OpImm(mir.And, f.OpImm(mir.Add, bytes, align-1), -stackAlignment))
	if align > stackAlignment {
		start = f.OpImm(mir.And, f.OpImm(mir.Add, start, align-1), -align)
	}
	f.yield(start)
}

func (f *function) gep() {
	lanes := mir.I64.WithLanes(f.resultType().Lanes())
	address, t, dynamic := f.spread(lanes, f.arg(0)), f.op.TypeAttr(llvm.ElemType), 0
	for i, index := range (llvm.GEPOp{Op: f.op}).RawIndices() {
		if record, ok := t.(*llvm.StructType); ok && i > 0 {
			offset, _ := f.fieldOffset(record, int(index))
			address, t = f.OpImm(mir.Add, address, int64(offset)), record.Fields[index]
			continue
		}
		if i > 0 {
			t = llvm.Indexed(t, index)
		}
		count := f.Const(lanes, index)
		if index == llvm.DynamicIndex {
			dynamic++
			count = f.spread(lanes, f.Resize(mir.SExt, mir.I64, f.arg(dynamic)))
		}
		size, _ := f.sizeOf(t)
		address = f.Op(mir.Add, address, f.OpImm(mir.Mul, count, int64(size)))
	}
	f.yield(address)
}

// spread repeats a scalar in the lanes of t, and leaves a vector as it is.
func (f *function) spread(t mir.Type, x *mir.Value) *mir.Value {
	if x.Type.IsVector() {
		return x
	}
	return f.Splat(t, x)
}

// access does a load or a store. One that is atomic gets a fence on both sides.
func (f *function) access(do func()) {
	if (llvm.AccessOp{Op: f.op}).IsPlain() {
		do()
		return
	}
	fence := func() {
		if f.op.IntAttr("ordering") != 0 {
			f.Emit(mir.Fence, mir.Void, 0)
		}
	}
	f.Flags = mir.Volatile
	fence()
	do()
	fence()
}

func (f *function) load() {
	f.access(func() {
		f.bind(f.op.Result(0), f.mapLeaves(f.op.Type(), func(_ int, l leaf) *mir.Value {
			return f.Load(f.packable(l.Type), f.OpImm(mir.Add, f.arg(0), int64(l.offset)))
		}))
	})
}

func (f *function) store() {
	f.access(func() {
		value := f.op.Operand(0)
		for i, l := range f.leavesOf(value.Type()) {
			f.packable(l.Type)
			f.Store(f.OpImm(mir.Add, f.arg(1), int64(l.offset)), f.parts(value)[i])
		}
	})
}

// masked imports a masked access of any kind.
func (f *function) masked(op mir.Op) {
	t, args := mir.Void, f.args()
	if f.op.NumResults() == 0 {
		args = append(args[1:], args[0])
	} else if t = f.resultType(); len(args) == 2 {
		args = append(args, f.Undef(t))
	}
	var scale int64
	if op == mir.Gather || op == mir.Scatter {
		var indices *mir.Value
		args[0], indices, scale = f.splitPointers(args[0])
		args = append(args, indices)
	}
	if access := f.Emit(op, t, scale, args...); t != mir.Void {
		f.yield(access)
	}
}

// splitPointers returns a vector of addresses as base + indices*scale.
func (f *function) splitPointers(pointers *mir.Value) (base, indices *mir.Value, scale int64) {
	base, indices, scale = f.Const(mir.I64, 0), pointers, 1
	if pointers.Op == mir.Add && pointers.Args[0].Op == mir.Splat {
		base, indices = pointers.Args[0].Args[0], pointers.Args[1]
	}
	if indices.Op == mir.Mul && (indices.Args[1].Is(2) || indices.Args[1].Is(4) || indices.Args[1].Is(8)) {
		indices, scale = indices.Args[0], indices.Args[1].Lane(0)
	}
	if indices.Op == mir.SExt && indices.Args[0].Type.Bits() <= 32 {
		indices = f.Resize(mir.SExt, mir.I32, indices.Args[0])
	}
	return base, indices, scale
}

// library calls memcpy, memmove or memset, unless a few vector moves do.
func (f *function) library(name string) {
	const maxInLine = 128
	source := f.arg(1)
	if size, known := f.arg(2).Int(); known && size > 0 && size <= maxInLine && f.op.IntAttr("isVolatile") == 0 {
		if bytes := mir.I8.WithLanes(int(size)); source.Type == mir.I8 {
			f.Store(f.arg(0), f.Splat(bytes, source))
		} else {
			f.Store(f.arg(0), f.Load(bytes, source))
		}
		return
	}
	if source.Type == mir.I8 {
		source = f.Resize(mir.ZExt, mir.I32, source)
	}
	f.Call(f.Addr(f.symbols[name]), nil, f.arg(0), source, f.Resize(mir.ZExt, mir.I64, f.arg(2)))
}

// atomicType returns the integer as which a value is swapped.
func (f *function) atomicType(x *mir.Value) mir.Type {
	t := mir.Int(x.Type.TotalBits())
	if !slices.Contains([]mir.Type{mir.I8, mir.I16, mir.I32, mir.I64}, t) {
		fail(f.op, "is atomic on %v, but the back end does that only for 1, 2, 4 or 8 bytes", x.Type)
	}
	return t
}

func (f *function) compareSwap() {
	t := f.atomicType(f.arg(1))
	expected := f.Bitcast(t, f.arg(1))
	old := f.Emit(mir.CompareSwap, t, 0, f.arg(0), expected, f.Bitcast(t, f.arg(2)))
	f.yield(f.Bitcast(f.arg(1).Type, old), f.Compare(mir.Equal, old, expected))
}

// atomicUpdate tries a swap until no other thread came between.
func (f *function) atomicUpdate() {
	address, operand := f.arg(0), f.arg(1)
	t := f.atomicType(operand)
	old := f.Repeat([]*mir.Value{f.Load(t, address)}, func(seen []*mir.Value) ([]*mir.Value, *mir.Value) {
		updated := f.Bitcast(t, f.combineAtomic(f.Bitcast(operand.Type, seen[0]), operand))
		found := f.Emit(mir.CompareSwap, t, 0, address, seen[0], updated)
		return []*mir.Value{found}, f.Compare(mir.NotEqual, found, seen[0])
	})
	f.yield(f.Bitcast(operand.Type, old[0]))
}

func (f *function) combineAtomic(old, x *mir.Value) *mir.Value {
	const atLeast = mir.GreaterEqual | mir.Unsigned
	kind := llvm.AtomicKind.Keywords(f.op.IntAttr("bin_op"))
	switch kind {
	case "xchg":
		return x
	case "nand":
		return f.Not(f.Op(mir.And, old, x))
	case "uinc_wrap":
		return f.Select(f.Compare(atLeast, old, x), f.Const(x.Type, 0), f.OpImm(mir.Add, old, 1))
	case "udec_wrap":
		less := f.OpImm(mir.Add, old, -1)
		return f.Select(f.Compare(atLeast, less, x), x, less)
	case "usub_cond":
		return f.Select(f.Compare(atLeast, old, x), f.Op(mir.Sub, old, x), old)
	case "usub_sat":
		return f.Op(mir.Sub, f.Op(mir.UMax, old, x), x)
	case "max", "min":
		kind = "s" + kind
	}
	return f.Op(combiner(kind), old, x)
}

func (f *function) extractValue() {
	container := f.op.Operand(0)
	first, count := f.leafRange(container.Type(), llvm.Position(f.op))
	f.bind(f.op.Result(0), f.parts(container)[first:first+count])
}

func (f *function) insertValue() {
	container, member := f.op.Operand(0), f.op.Operand(1)
	first, _ := f.leafRange(container.Type(), llvm.Position(f.op))
	// A container that nothing else uses is updated in place, so that filling one takes linear time.
	if isLastInsertion(container) {
		f.bind(f.op.Result(0), f.parts(container))
	} else {
		f.yield(f.parts(container)...)
	}
	copy(f.parts(f.op.Result(0))[first:], f.parts(member))
}

func isLastInsertion(v *ir.Value) bool { return v.IsResultOf(llvm.InsertValue) && v.SoleUse() != nil }
