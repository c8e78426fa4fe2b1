package importer

import (
	"cmp"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// No instruction needs more alignment than the widest register has.
const maxNaturalAlignment = 64

func (f *function) alloca() {
	if f.op.HasAttr("inalloca") {
		fail(f.op, "is inalloca, which the back end does not support")
	}
	size, natural := f.sizeOf(f.op.TypeAttr(llvm.ElemType))
	stated := f.alignment(f.op.IntAttr(llvm.Alignment))
	align := int64(max(cmp.Or(stated, min(natural, maxNaturalAlignment)), mir.StackAlignment))
	bytes := f.OpImm(mir.Mul, f.Resize(mir.ZExt, mir.I64, f.arg(0)), int64(size))
	start := f.Emit(mir.Alloca, mir.I64, 0, f.OpImm(mir.And, f.OpImm(mir.Add, bytes, align-1), -mir.StackAlignment))
	if align > mir.StackAlignment {
		start = f.OpImm(mir.And, f.OpImm(mir.Add, start, align-1), -align)
	}
	f.yield(start)
}

func (f *function) gep() {
	lanes := mir.I64.WithLanes(f.resultType().Lanes())
	address, t, dynamic := f.spread(lanes, f.arg(0)), f.op.TypeAttr(llvm.ElemType), 0
	for i, index := range (llvm.GEPOp{Op: f.op}).RawIndices() {
		if record, ok := t.(*llvm.StructType); ok && i > 0 {
			offset := f.layoutOf(record).offsets[index]
			address, t = f.OpImm(mir.Add, address, int64(offset)), record.Fields[index]
			continue
		}
		isLane := i > 0 && ir.Is[*ir.VectorType](t)
		if i > 0 {
			t = llvm.Indexed(t, index)
		}
		count := f.Const(lanes, index)
		if index == llvm.DynamicIndex {
			dynamic++
			count = f.spread(lanes, f.Resize(mir.SExt, mir.I64, f.arg(dynamic)))
		}
		size, _ := f.sizeOf(t)
		if isLane { // lanes have no padding between them
			size = f.typeOf(t).Bytes()
		}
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
func (f *function) access(t ir.Type, do func()) {
	if (llvm.AccessOp{Op: f.op}).IsPlain() {
		do()
		return
	}
	if f.op.IntAttr("ordering") != 0 {
		f.checkAtomic(t)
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
	f.access(f.op.Type(), func() {
		f.bind(f.op.Result(0), f.mapLeaves(f.op.Type(), func(_ int, l leaf) *mir.Value {
			return f.Load(f.packable(l.Type), f.OpImm(mir.Add, f.arg(0), int64(l.Offset)))
		}))
	})
}

func (f *function) store() {
	f.access(f.op.Operand(0).Type(), func() {
		value := f.op.Operand(0)
		for i, l := range f.leavesOf(value.Type()) {
			f.packable(l.Type)
			f.Store(f.OpImm(mir.Add, f.arg(1), int64(l.Offset)), f.parts(value)[i])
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
	if op == mir.MaskedLoad || op == mir.MaskedStore {
		f.packable(args[2].Type)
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
