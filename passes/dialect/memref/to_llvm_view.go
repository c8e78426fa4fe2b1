package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes/lower"
)

// The ops that ask about a buffer, or give another view of it, only read descriptors and make new ones.

func dimToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	query, _ := ir.As[memref.DimOp](op)
	t, packed := memref.TypeOf(query.Source()), l.Converted(query.Source())
	if t.Unranked {
		return l.Replace(op, loadUnrankedSize(l, t, packed, l.Converted(query.Index())))
	}
	if dim, isConstant := shapes.DimensionOf(op); isConstant {
		return l.Replace(op, l.StaticOrField(t.Shape[dim], packed, lower.SizesField, int64(dim)))
	}
	if t.Rank() == 0 {
		return l.Replace(op, l.MakeAs(llvm.Poison, l.IndexType()))
	}
	// Only an array in memory can be indexed by a value.
	sizes := l.ExtractValue(packed, lower.SizesField)
	address := llvm.NewGEP(&l.Builder, l.SpillBriefly(sizes), sizes.Type(), []int64{0, llvm.DynamicIndex}, l.Converted(query.Index()))
	return l.Replace(op, l.MakeAs(llvm.Load, l.IndexType(), address))
}

func rankToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	if t := memref.TypeOf(op.Operand(0)); !t.Unranked {
		return l.Replace(op, l.Index(int64(t.Rank())))
	}
	return l.Replace(op, l.ExtractValue(in[0], lower.RankField))
}

func alignedPointerToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	aligned := headerFields(l, op.Operand(0), lower.AlignedField)[0]
	return l.Replace(op, l.MakeAs(llvm.PtrToInt, l.IndexType(), aligned))
}

func metadataToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	d := lower.DescriptorOf(l.Fields(in[0]))
	base := l.DescribeStatic(memref.TypeOf(op.Result(0)), d.Allocated, d.Aligned)
	return l.Replace(op, slices.Concat([]*ir.Value{base, d.Offset}, d.Sizes, d.Strides)...)
}

func castToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	from, to := memref.TypeOf(op.Operand(0)), memref.TypeOf(op.Result(0))
	switch {
	case from.Unranked == to.Unranked:
		return l.Replace(op, in[0])
	case to.Unranked:
		storage := l.SpillDescriptor(in[0])
		return l.Replace(op, llvm.Pack(&l.Builder, l.ResultType(op), l.Index(int64(from.Rank())), storage))
	}
	return l.Replace(op, l.MakeAs(llvm.Load, l.ResultType(op), l.ExtractValue(in[0], lower.DescriptorField)))
}

func spaceCastToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	t := memref.TypeOf(op.Result(0))
	if t.Unranked {
		return unrankedSpaceCastToLLVM(l, op, in[0])
	}
	d := lower.DescriptorOf(l.Fields(in[0]))
	d.Allocated = inAddressSpace(l, lower.PointerType(t), d.Allocated)
	d.Aligned = inAddressSpace(l, lower.PointerType(t), d.Aligned)
	return l.Replace(op, l.Pack(l.ResultType(op), d))
}

// describeSameMemory starts a descriptor that has the pointers of a buffer.
func describeSameMemory(l lower.Rewriter, buffer *ir.Value) lower.Descriptor {
	pointers := headerFields(l, buffer, lower.AllocatedField, lower.AlignedField)
	return lower.Descriptor{Allocated: pointers[0], Aligned: pointers[1]}
}

// mixedToLLVM returns converted values for a list of mixed entries.
func mixedToLLVM(l lower.Rewriter, list []ir.Mixed) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, m := range list {
		if m.Value != nil {
			values[i] = l.Converted(m.Value)
		} else {
			values[i] = l.Index(m.Attr.(*ir.IntAttr).Int64())
		}
	}
	return values
}

func reinterpretCastToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	cast := memref.ReinterpretCastOp{Op: op}
	layout := cast.Layout()
	d := describeSameMemory(l, cast.Source())
	d.Offset = mixedToLLVM(l, layout.Offsets)[0]
	d.Sizes = mixedToLLVM(l, layout.Sizes)
	d.Strides = mixedToLLVM(l, layout.Strides)
	return l.Replace(op, l.Pack(l.ResultType(op), d))
}

func transposeToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	order := memref.TransposeOp{Op: op}.Permutation().DimPositions()
	d := lower.DescriptorOf(l.Fields(in[0]))
	d.Sizes, d.Strides = shapes.Select(d.Sizes, order), shapes.Select(d.Strides, order)
	return l.Replace(op, l.Pack(l.ResultType(op), d))
}

func viewToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	view, t := memref.ViewOp{Op: op}, memref.TypeOf(op.Result(0))
	d := describeSameMemory(l, view.Source())
	d.Aligned = llvm.Advance(&l.Builder, d.Aligned, ir.I8, l.Converted(view.ByteShift()), 0)
	d.Offset = l.Index(0)
	packed := l.Pack(l.ResultType(op), d)
	sizes := mixedToLLVM(l, ir.JoinMixed(t.Shape, view.Sizes()))
	var stride *ir.Value
	for dim, static := range slices.Backward(ir.RowMajorStrides(t.Shape)) {
		if static == ir.Dynamic {
			stride = l.Make(llvm.Mul, stride, sizes[dim+1])
		} else {
			stride = l.Index(static)
		}
		packed = l.SetDim(packed, dim, sizes[dim], stride)
	}
	return l.Replace(op, packed)
}

// A shapeEntry is the access of one number in the shape operand of a reshape.
type shapeEntry struct{ shape, index *ir.Value }

func (e shapeEntry) Memref() *ir.Value    { return e.shape }
func (e shapeEntry) Indices() []*ir.Value { return []*ir.Value{e.index} }

func reshapeToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	reshape, t := memref.ReshapeOp{Op: op}, memref.TypeOf(op.Result(0))
	if t.Unranked {
		return unrankedReshapeToLLVM(l, reshape)
	}
	d := describeSameMemory(l, reshape.Source())
	d.Offset = l.Index(0)
	packed := l.Pack(l.ResultType(op), d)
	var stride *ir.Value
	for dim, static := range slices.Backward(ir.RowMajorStrides(t.Shape)) {
		if static != ir.Dynamic {
			stride = l.Index(static)
		}
		var size *ir.Value
		if t.Shape[dim] == ir.Dynamic {
			entry := shapeEntry{reshape.Shape(), l.Index(int64(dim))}
			size = loadShapeEntry(l, reshape, l.Address(entry, true))
		} else {
			size = l.Index(t.Shape[dim])
		}
		packed = l.SetDim(packed, dim, size, stride)
		stride = l.Make(llvm.Mul, stride, size)
	}
	return l.Replace(op, packed)
}

// loadShapeEntry inserts the load of one size from a reshape's shape, as an index.
func loadShapeEntry(l lower.Rewriter, reshape memref.ReshapeOp, address *ir.Value) *ir.Value {
	entry := l.MakeAs(llvm.Load, l.ConvertType(ir.ElemOf(reshape.Shape().Type())), address)
	return l.Resize(entry, l.IndexType(), llvm.SExt)
}
