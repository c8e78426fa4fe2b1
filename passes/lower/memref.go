package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
)

func memrefPatterns() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		pattern(memref.Load, "Compute the element's address from the strides, and load.", convertLoad),
		pattern(memref.Store, "Compute the element's address from the strides, and store.", convertStore),
		pattern(memref.Prefetch, "Prefetch the element's address.", convertPrefetch),
		pattern(memref.AtomicRMW, "Use llvm.atomicrmw on the element's address.", convertAtomic),
		pattern(memref.GenericAtomicRMW, "Loop until a compare-and-exchange succeeds.", convertGenericAtomic),
		pattern(memref.Copy, "Use memcpy if both buffers are contiguous, and else the runtime's memrefCopy.",
			convertCopy),
		pattern(memref.AssumeAlignment, "Tell LLVM the alignment of the first element.", convertAssumeAlignment),
		pattern(memref.DistinctObjects, "Tell LLVM that each pair of buffers is separate.", convertDistinct),

		pattern(memref.Alloc, "Call malloc, align what it gives, and describe that.", convertAlloc),
		pattern(memref.Alloca, "Reserve stack memory, and describe it.", convertAlloca),
		pattern(memref.Dealloc, "Free the allocated pointer.", convertDealloc),
		pattern(memref.AllocaScope, "Save the stack pointer, run the body, and restore it.", convertAllocaScope),
		pattern(memref.Global, "Use a global of nested arrays.", convertGlobal),
		pattern(memref.GetGlobal, "Describe the global's address.", convertGetGlobal),

		pattern(memref.Dim, "Read the size from the descriptor, unless the type has it.", convertDim),
		pattern(memref.Rank, "Read the rank of an unranked memref.", convertRank),
		pattern(memref.ExtractAlignedPointer, "Turn the aligned pointer into an integer.", convertAlignedPointer),
		pattern(memref.ExtractStridedMetadata, "Read each field of the descriptor.", convertMetadata),
		pattern(memref.Cast, "Keep the descriptor; an unranked memref points to a copy of it.", convertCast),
		pattern(memref.MemorySpaceCast, "Cast both pointers of the descriptor.", convertSpaceCast),
		pattern(memref.ReinterpretCast, "Describe the same memory with the given layout.", convertReinterpretCast),
		pattern(memref.Reshape, "Describe the same memory with sizes that are loaded from the shape.", convertReshape),
		pattern(memref.Transpose, "Permute the sizes and strides.", convertTranspose),
		pattern(memref.View, "Describe the bytes from an offset on as the new type.", convertView),
	}
}

// accessAttrs returns the attributes of the load or store that stands for op.
func accessAttrs(op *ir.Op, alignment int64) []ir.NamedAttr {
	return []ir.NamedAttr{llvm.Aligned(alignment), ir.Named("nontemporal", ir.UnitIf(op.IntAttr("nontemporal") != 0))}
}

func convertLoad(l lowering, op *ir.Op, _ []*ir.Value) bool {
	address := l.address(memref.LoadOp{Op: op}, true)
	stored := l.make(llvm.Load, l.storedType(op.Type()), []*ir.Value{address}, accessAttrs(op, op.IntAttr("alignment"))...)
	return l.Replace(op, l.withLanes(stored, l.resultType(op)))
}

func convertStore(l lowering, op *ir.Op, _ []*ir.Value) bool {
	address := l.address(memref.StoreOp{Op: op}, true)
	return l.ReplaceWith(op, l.Create(llvm.Store,
		ir.State{Operands: []*ir.Value{l.toStored(op.Operand(0)), address}, Attrs: accessAttrs(op, op.IntAttr("alignment"))}))
}

func convertPrefetch(l lowering, op *ir.Op, _ []*ir.Value) bool {
	hint := func(name, from string) ir.NamedAttr { return ir.Named(name, ir.NewInt(ir.I32, op.IntAttr(from))) }
	return l.ReplaceWith(op, l.Create(llvm.Prefetch, ir.State{
		Operands: []*ir.Value{l.address(memref.PrefetchOp{Op: op}, false)},
		Attrs:    []ir.NamedAttr{hint("rw", "isWrite"), hint("hint", "localityHint"), hint("cache", "isDataCache")},
	}))
}

// atomicKinds pairs the kinds of arith with those of LLVM, which can't multiply atomically.
var atomicKinds = [...][2]string{
	{"assign", "xchg"}, {"addi", "add"}, {"addf", "fadd"}, {"andi", "_and"}, {"ori", "_or"}, {"xori", "_xor"},
	{"maxs", "max"}, {"mins", "min"}, {"maxu", "umax"}, {"minu", "umin"},
	{"maximumf", "fmaximum"}, {"minimumf", "fminimum"}, {"maxnumf", "fmax"}, {"minnumf", "fmin"},
}

func convertAtomic(l lowering, op *ir.Op, in []*ir.Value) bool {
	kind := arith.AtomicKind.Keywords(op.IntAttr("kind"))
	for _, pair := range atomicKinds {
		if pair[0] == kind {
			return l.Replace(op, l.make(llvm.AtomicRMW, l.resultType(op),
				[]*ir.Value{l.address(memref.AtomicRMWOp{Op: op}, false), in[0]},
				ir.Named("bin_op", llvm.Case(llvm.AtomicKind, pair[1])),
				ir.Named("ordering", llvm.Case(llvm.Ordering, "acq_rel"))))
		}
	}
	return l.Decline("LLVM has no atomic '%s'; --memref-expand turns it into a loop", kind)
}

func convertGenericAtomic(l lowering, op *ir.Op, _ []*ir.Value) bool {
	rest, ok := l.splitAt(op)
	if !ok {
		return false
	}
	// Only integers can be exchanged, so a float goes round the loop as its bits.
	t := l.resultType(op)
	bits := ir.Int(ir.Width(t))
	as := func(t ir.Type, v *ir.Value) *ir.Value { return l.Folded(l.MakeAs(llvm.Bitcast, t, v)) }
	loop := l.InsertBlock(rest.Region(), rest, bits)
	address := l.address(memref.GenericAtomicRMWOp{Op: op}, false)
	l.jump(loop, l.MakeAs(llvm.Load, bits, address))
	l.At = ir.AtEnd(loop)
	old := as(t, loop.Arg(0))
	updated := l.CloneBody(op.Body(), []*ir.Value{old}, &ir.Mapping{})[0]
	exchange := l.make(llvm.CmpXchg, llvm.WithFlag(bits),
		[]*ir.Value{address, loop.Arg(0), as(bits, l.Converted(updated))},
		ir.Named("success_ordering", llvm.Case(llvm.Ordering, "acq_rel")),
		ir.Named("failure_ordering", llvm.Case(llvm.Ordering, "monotonic")))
	found := l.extract(exchange, 0)
	result := as(t, found)
	l.fork(l.extract(exchange, 1), rest, loop, found)
	return l.Replace(op, result)
}

// isContiguous reports whether a buffer's elements are known to lie one after another.
func isContiguous(t *ir.MemRefType) bool {
	if t.Layout == nil || !t.IsStatic() || t.Count() == 0 {
		return t.Layout == nil && !t.Unranked
	}
	strides, _, _ := t.Strides()
	for dim, stride := range ir.RowMajorStrides(t.Shape) {
		if stride != strides[dim] && t.Shape[dim] != 1 {
			return false
		}
	}
	return true
}

func convertCopy(l lowering, op *ir.Op, in []*ir.Value) bool {
	from, to := memref.TypeOf(op.Operand(0)), memref.TypeOf(op.Operand(1))
	elem := l.storedType(from.Elem)
	if isContiguous(from) && isContiguous(to) {
		count := l.index(1)
		for dim := range from.Shape {
			count = l.Make(llvm.Mul, count, l.extract(in[0], sizesField, int64(dim)))
		}
		first := func(packed *ir.Value) *ir.Value { return l.firstElement(from, packed, ir.Dynamic) }
		bytes, source := l.Make(llvm.Mul, count, l.sizeOf(elem)), first(in[0])
		return l.ReplaceWith(op, l.Do(llvm.Memcpy, first(in[1]), source, bytes))
	}
	stack := l.MakeAs(llvm.StackSave, llvm.Ptr)
	for i, t := range [...]*ir.MemRefType{from, to} {
		if !t.Unranked {
			in[i] = llvm.Pack(&l.Builder, llvm.Struct(l.indexType, llvm.Ptr), l.number(l.indexType, int64(t.Rank())),
				l.spill(in[i]))
		}
	}
	source, target := l.spill(in[0]), l.spill(in[1])
	l.call("memrefCopy", llvm.Void, l.sizeOf(elem), source, target)
	return l.ReplaceWith(op, l.Do(llvm.StackRestore, stack))
}

func convertAssumeAlignment(l lowering, op *ir.Op, in []*ir.Value) bool {
	t := memref.TypeOf(op.Operand(0))
	if !t.Unranked {
		_, offset, _ := t.Strides()
		llvm.NewAssume(&l.Builder, l.number(ir.I1, 1), "align", l.firstElement(t, in[0], offset),
			l.index(op.IntAttr("alignment")))
	}
	return l.Replace(op, in[0])
}

func convertDistinct(l lowering, op *ir.Op, in []*ir.Value) bool {
	if len(in) > 1 {
		var pointers []*ir.Value
		for i, operand := range op.Operands() {
			pointers = append(pointers, l.header(memref.TypeOf(operand), in[i], alignedField, alignedField)...)
		}
		always := l.number(ir.I1, 1)
		for i, pointer := range pointers {
			for _, other := range pointers[i+1:] {
				llvm.NewAssume(&l.Builder, always, "separate_storage", pointer, other)
			}
		}
	}
	return l.Replace(op, in...)
}
