package importer

import (
	"cmp"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// No instruction needs more alignment than the widest register has.
const maxNaturalAlignment = 64

// alloca takes a whole number of the stack's units. For more alignment than that, it takes extra and rounds the address up.
func (f *function) alloca() {
	op := llvm.AllocaOp{Op: f.op}
	if op.Inalloca() {
		fail(f.op, "is inalloca, which the back end does not support")
	}
	size, natural := f.sizeOf(op.ElemType())
	wanted := cmp.Or(f.alignment(op.Alignment()), min(natural, maxNaturalAlignment))
	align := int64(max(wanted, mir.StackAlignment))
	bytes := f.OpImm(mir.Mul, f.Resize(mir.ZExt, mir.I64, f.of(op.Count())), int64(size))
	padded := f.OpImm(mir.And, f.OpImm(mir.Add, bytes, align-1), -mir.StackAlignment)
	start := f.Emit(mir.Alloca, mir.I64, 0, padded)
	if align > mir.StackAlignment {
		start = f.OpImm(mir.And, f.OpImm(mir.Add, start, align-1), -align)
	}
	f.yield(start)
}

// gep adds to the base, for each index, the offset of a field or a multiple of an element's size.
func (f *function) gep() {
	op := llvm.GEPOp{Op: f.op}
	lanes := mir.I64.WithLanes(f.resultType().Lanes())
	address := f.spread(lanes, f.of(op.Base()))
	t, dynamic := op.ElemType(), op.Indices()
	for i, index := range op.RawIndices() {
		if record, ok := t.(*llvm.StructType); ok && i > 0 {
			offset := f.layoutOf(record).offsets[index]
			address = f.OpImm(mir.Add, address, int64(offset))
			t = record.Fields[index]
			continue
		}
		isLane := i > 0 && ir.Is[*ir.VectorType](t)
		if i > 0 {
			t = llvm.Indexed(t, index)
		}
		count := f.Const(lanes, index)
		if index == llvm.DynamicIndex {
			count = f.spread(lanes, f.Resize(mir.SExt, mir.I64, f.of(dynamic[0])))
			dynamic = dynamic[1:]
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
func (f *function) access(op llvm.AccessOp, t ir.Type, do func()) {
	if !op.IsPlain() {
		f.Flags = mir.Volatile
	}
	if op.Ordering() == llvm.NotAtomic {
		do()
		return
	}
	f.checkAtomic(t)
	f.Emit(mir.Fence, mir.Void, 0)
	do()
	f.Emit(mir.Fence, mir.Void, 0)
}

func (f *function) load() {
	op := llvm.AccessOp{Op: f.op}
	address := f.of(op.Address())
	f.access(op, op.Type(), func() {
		f.bind(op.Result(0), f.mapLeaves(op.Type(), func(_ int, l leaf) *mir.Value {
			return f.Load(f.packable(l.Type), f.OpImm(mir.Add, address, int64(l.Offset)))
		}))
	})
}

func (f *function) store() {
	op := llvm.AccessOp{Op: f.op}
	address, value := f.of(op.Address()), op.Stored()
	f.access(op, value.Type(), func() {
		for i, l := range f.leavesOf(value.Type()) {
			f.packable(l.Type)
			f.Store(f.OpImm(mir.Add, address, int64(l.Offset)), f.parts(value)[i])
		}
	})
}

// masked imports a masked access of any kind.
func (f *function) maskedLoad(kind mir.Op) {
	op, t := llvm.MaskedLoadOp{Op: f.op}, f.resultType()
	var fallback *mir.Value
	if op.Fallback() != nil {
		fallback = f.of(op.Fallback())
	} else {
		fallback = f.Undef(t)
	}
	f.yield(f.masked(kind, t, f.of(op.Addr()), f.of(op.Mask()), fallback))
}

func (f *function) maskedStore(kind mir.Op) {
	op := llvm.MaskedStoreOp{Op: f.op}
	f.masked(kind, mir.Void, f.of(op.Addr()), f.of(op.Mask()), f.of(op.Value()))
}

// masked makes a masked access of any kind. data is what it stores, or what it gives in the lanes that are off.
func (f *function) masked(kind mir.Op, t mir.Type, address, mask, data *mir.Value) *mir.Value {
	switch kind {
	case mir.Gather, mir.Scatter:
		base, indices, scale := f.splitPointers(address)
		return f.Emit(kind, t, scale, base, mask, data, indices)
	case mir.MaskedLoad, mir.MaskedStore:
		f.packable(data.Type)
	}
	return f.Emit(kind, t, 0, address, mask, data)
}

// splitPointers returns a vector of addresses as base + indices*scale.
func (f *function) splitPointers(pointers *mir.Value) (base, indices *mir.Value, scale int64) {
	base, indices, scale = f.Const(mir.I64, 0), pointers, 1
	if pointers.Op == mir.Add && pointers.Args[0].Op == mir.Splat {
		base, indices = pointers.Args[0].Args[0], pointers.Args[1]
	}
	isScale := func(v *mir.Value) bool { return v.Is(2) || v.Is(4) || v.Is(8) }
	if indices.Op == mir.Mul && isScale(indices.Args[1]) {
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
	op := llvm.BytesOp{Op: f.op}
	destination, source, length := f.of(op.Destination()), f.of(op.Source()), f.of(op.Length())
	size, known := length.Int()
	isShort := known && size > 0 && size <= maxInLine
	if isShort && !op.IsVolatile() {
		bytes := mir.I8.WithLanes(int(size))
		if op.Is(llvm.Memset) {
			f.Store(destination, f.Splat(bytes, source))
		} else {
			f.Store(destination, f.Load(bytes, source))
		}
		return
	}
	if op.Is(llvm.Memset) {
		source = f.Resize(mir.ZExt, mir.I32, source) // C takes the byte as an int
	}
	f.Call(f.Addr(f.symbols[name]), nil, destination, source, f.Resize(mir.ZExt, mir.I64, length))
}
