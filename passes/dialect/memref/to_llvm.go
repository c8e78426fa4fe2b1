package memref

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

// Each memref is a descriptor, as package lower lays it out. This file converts the ops that touch its elements.

var (
	useAlignedAlloc     = passes.Option{Name: "use-aligned-alloc", Kind: passes.Bool, Doc: "Allocate with aligned_alloc, not malloc."}
	useGenericFunctions = passes.Option{
		Name: "use-generic-functions", Kind: passes.Bool,
		Doc: "Call _mlir_memref_to_llvm_alloc and its kin, not the C library.",
	}
)

var toLLVMPass = toLLVM.Pass("finalize-memref-to-llvm", passes.Module, lower.IndexWidth, useAlignedAlloc, useGenericFunctions)

var toLLVM = &lower.Conversion{Dialect: memref.Dialect, Patterns: rewrite.LazySet(func() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		lower.Pattern(memref.Load, "Compute the element's address from the strides, and load.", loadToLLVM),
		lower.Pattern(memref.Store, "Compute the element's address from the strides, and store.", storeToLLVM),
		lower.Pattern(memref.Prefetch, "Prefetch the element's address.", prefetchToLLVM),
		lower.Pattern(memref.AtomicRMW, "Use llvm.atomicrmw on the element's address.", atomicToLLVM),
		lower.Pattern(memref.GenericAtomicRMW, "Loop until a compare-and-exchange succeeds.", genericAtomicToLLVM),
		lower.Pattern(memref.Copy, "Use memcpy if both buffers are contiguous, and else the runtime's memrefCopy.", copyToLLVM),
		lower.Pattern(memref.AssumeAlignment, "Tell LLVM the alignment of the first element.", assumeAlignmentToLLVM),
		lower.Pattern(memref.DistinctObjects, "Tell LLVM that each pair of buffers is separate.", distinctObjectsToLLVM),

		lower.Pattern(memref.Alloc, "Call malloc, align what it gives, and describe that.", allocToLLVM),
		lower.Pattern(memref.Alloca, "Reserve stack memory, and describe it.", allocaToLLVM),
		lower.Pattern(memref.Dealloc, "Free the allocated pointer.", deallocToLLVM),
		lower.Pattern(memref.AllocaScope, "Save the stack pointer, run the body, and restore it.", allocaScopeToLLVM),
		lower.Pattern(memref.Global, "Use a global of nested arrays.", globalToLLVM),
		lower.Pattern(memref.GetGlobal, "Describe the global's address.", getGlobalToLLVM),

		lower.Pattern(memref.Dim, "Read the size from the descriptor, unless the type has it.", dimToLLVM),
		lower.Pattern(memref.Rank, "Read the rank of an unranked memref.", rankToLLVM),
		lower.Pattern(memref.ExtractAlignedPointer, "Turn the aligned pointer into an integer.", alignedPointerToLLVM),
		lower.Pattern(memref.ExtractStridedMetadata, "Read each field of the descriptor.", metadataToLLVM),
		lower.Pattern(memref.Cast, "Keep the descriptor; an unranked memref points to a copy of it.", castToLLVM),
		lower.Pattern(memref.MemorySpaceCast, "Cast both pointers of the descriptor.", spaceCastToLLVM),
		lower.Pattern(memref.ReinterpretCast, "Describe the same memory with the given layout.", reinterpretCastToLLVM),
		lower.Pattern(memref.Reshape, "Describe the same memory with sizes that are loaded from the shape.", reshapeToLLVM),
		lower.Pattern(memref.Transpose, "Permute the sizes and strides.", transposeToLLVM),
		lower.Pattern(memref.View, "Describe the bytes from an offset on as the new type.", viewToLLVM),
	}
})}

func loadToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	load := memref.LoadOp{Op: op}
	address := l.Address(load, true)
	attrs := llvm.AccessAttrs(load.Alignment(), load.Nontemporal())
	stored := l.MakeWith(llvm.Load, l.StoredType(op.Type()), []*ir.Value{address}, attrs...)
	return l.Replace(op, l.FromStored(stored, op.Type()))
}

func storeToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	store := memref.StoreOp{Op: op}
	address := l.Address(store, true)
	operands := []*ir.Value{l.ToStored(store.Value()), address}
	attrs := llvm.AccessAttrs(store.Alignment(), store.Nontemporal())
	return l.ReplaceWith(op, l.Create(llvm.Store, ir.State{Operands: operands, Attrs: attrs}))
}

func prefetchToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	hint := memref.PrefetchOp{Op: op}
	return l.ReplaceWith(op, llvm.NewPrefetch(&l.Builder, l.Address(hint, false), hint.IsWrite(), hint.LocalityHint(), hint.IsDataCache()))
}

// llvmAtomicKinds pairs the kinds of arith with those of LLVM, which can't multiply atomically.
var llvmAtomicKinds = [...]struct{ arith, llvm string }{
	{"assign", "xchg"}, {"addi", "add"}, {"addf", "fadd"}, {"andi", "_and"}, {"ori", "_or"}, {"xori", "_xor"},
	{"maxs", "max"}, {"mins", "min"}, {"maxu", "umax"}, {"minu", "umin"},
	{"maximumf", "fmaximum"}, {"minimumf", "fminimum"}, {"maxnumf", "fmax"}, {"minnumf", "fmin"},
}

func atomicToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	atomic := memref.AtomicRMWOp{Op: op}
	kind := arith.AtomicKind.Keywords(atomic.Kind())
	for _, pair := range llvmAtomicKinds {
		if pair.arith == kind {
			return l.Replace(op, llvm.NewAtomicRMW(&l.Builder, pair.llvm, "acq_rel", l.Address(atomic, false), l.Converted(atomic.Value())))
		}
	}
	return l.Decline("LLVM has no atomic '%s'; --memref-expand turns it into a loop", kind)
}

// genericAtomicToLLVM runs the body on what the element is thought to hold, and stores the result if it still does.
// If not, it tries again with what it found. Only integers can be exchanged, so a float goes round as its bits.
func genericAtomicToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	rest, ok := l.SplitAt(op)
	if !ok {
		return false
	}
	t := l.ResultType(op)
	bits := ir.Int(ir.Width(t))
	loop := l.InsertBlock(rest.Region(), rest, bits)
	address := l.Address(memref.GenericAtomicRMWOp{Op: op}, false)
	l.Jump(loop, l.MakeAs(llvm.Load, bits, address))

	l.At = ir.AtEnd(loop)
	expected := loop.Arg(0)
	updated := l.CloneBody(op.Body(), []*ir.Value{l.Reinterpret(expected, t)}, &ir.Mapping{})[0]
	exchange := llvm.NewCmpXchg(&l.Builder, "acq_rel", "monotonic", address, expected, l.Reinterpret(l.Converted(updated), bits))
	found := l.ExtractValue(exchange, 0)
	result := l.Reinterpret(found, t)
	succeeded := l.ExtractValue(exchange, 1)
	l.Fork(succeeded, rest, loop, found)
	return l.Replace(op, result)
}

func copyToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	c := memref.CopyOp{Op: op}
	if isOneRun(memref.TypeOf(c.Source())) && isOneRun(memref.TypeOf(c.Target())) {
		return l.ReplaceWith(op, copyByMemcpy(l, c))
	}
	return l.ReplaceWith(op, copyByRuntime(l, c))
}

// isOneRun reports whether a buffer's elements are known to lie one after another.
func isOneRun(t *ir.MemRefType) bool {
	if t.Layout == nil {
		return !t.Unranked
	}
	if !t.IsStatic() || t.Count() == 0 {
		return false
	}
	strides, _, _ := t.Strides()
	for dim, stride := range ir.RowMajorStrides(t.Shape) {
		if stride != strides[dim] && t.Shape[dim] != 1 {
			return false
		}
	}
	return true
}

func copyByMemcpy(l lower.Rewriter, c memref.CopyOp) *ir.Op {
	t := memref.TypeOf(c.Source())
	source, target := l.Converted(c.Source()), l.Converted(c.Target())
	count := l.Index(1)
	for dim := range t.Shape {
		count = l.Make(llvm.Mul, count, l.ExtractValue(source, lower.SizesField, int64(dim)))
	}
	bytes := l.Make(llvm.Mul, count, elementBytes(l, t))
	from := l.FirstElement(t, source, ir.Dynamic)
	to := l.FirstElement(t, target, ir.Dynamic)
	return l.Do(llvm.Memcpy, to, from, bytes)
}

// copyByRuntime calls memrefCopy, which takes the addresses of two unranked memrefs.
func copyByRuntime(l lower.Rewriter, c memref.CopyOp) *ir.Op {
	asUnranked := func(buffer *ir.Value) *ir.Value {
		t, packed := memref.TypeOf(buffer), l.Converted(buffer)
		if t.Unranked {
			return packed
		}
		rank := l.Number(l.IndexType(), int64(t.Rank()))
		return llvm.Pack(&l.Builder, llvm.Struct(l.IndexType(), llvm.Ptr), rank, l.Spill(packed))
	}
	stack := l.MakeAs(llvm.StackSave, llvm.Ptr)
	source, target := asUnranked(c.Source()), asUnranked(c.Target())
	sourceSlot, targetSlot := l.Spill(source), l.Spill(target)
	l.CallLibrary("memrefCopy", llvm.Void, elementBytes(l, memref.TypeOf(c.Source())), sourceSlot, targetSlot)
	return l.Do(llvm.StackRestore, stack)
}

// elementBytes inserts the number of bytes in one element of a buffer, as the address of element 1 from null.
func elementBytes(l lower.Rewriter, t *ir.MemRefType) *ir.Value {
	second := l.GEP(l.MakeAs(llvm.Zero, llvm.Ptr), l.StoredType(t.Elem), 1)
	return l.MakeAs(llvm.PtrToInt, l.IndexType(), second)
}

func assumeAlignmentToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	assumption := memref.AssumeAlignmentOp{Op: op}
	if t := memref.TypeOf(assumption.Memref()); !t.Unranked {
		_, offset, _ := t.Strides()
		always := l.Number(ir.I1, 1)
		llvm.NewAssume(&l.Builder, always, "align", l.FirstElement(t, in[0], offset), l.Index(assumption.Alignment()))
	}
	return l.Replace(op, in[0])
}

func distinctObjectsToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	if len(in) < 2 {
		return l.Replace(op, in...)
	}
	var pointers []*ir.Value
	for _, buffer := range op.Operands() {
		pointers = append(pointers, headerFields(l, buffer, lower.AlignedField)...)
	}
	always := l.Number(ir.I1, 1)
	for i, pointer := range pointers {
		for _, other := range pointers[i+1:] {
			llvm.NewAssume(&l.Builder, always, "separate_storage", pointer, other)
		}
	}
	return l.Replace(op, in...)
}
