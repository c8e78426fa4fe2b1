package interp

// This file tests what passes may assume of a source, for [Options.Strict].
//
// A program that breaks one of these assumptions still has one obvious meaning, which an ordinary run gives it, and
// passes rely on that: deallocation makes clones that are written, and flattening loads past the end of a row. But
// another pass may change that meaning, so a comparison that starts from such a program proves nothing.

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
)

// strictly returns what runs an op and tests the assumptions about it.
func strictly(n *node, run func(*frame)) func(*frame) {
	if n.Has(ir.ConstantLike) { // it replaces its own closure, and assumes nothing
		return run
	}
	var before, after precondition
	switch n.Def {
	case memref.AssumeAlignment:
		before = isAligned
	case memref.DistinctObjects:
		before = areDistinct
	case memref.Copy:
		before = copyDoesNotOverlap
	case vector.CreateMask:
		before = func(x exec) { x.assumeModest(x.integers(x.args())...) }
	case memref.GenericAtomicRMW:
		before = comparesDefinedValue
	case vector.Load, vector.Store, vector.MaskedLoad, vector.MaskedStore, vector.ExpandLoad, vector.CompressStore:
		before = lanesHaveDimensions
	case bufferization.DeallocTensor:
		before = ownsTensor
	case bufferization.Clone:
		after = freezeClone
	case bufferization.ToBuffer:
		after = freezeBufferOfTensor
	case bufferization.ToTensor:
		after = tieTensorToBuffer
	}
	if slices.Contains(alignedAccesses, n.Def) && n.HasAttr("alignment") {
		run = guarded(n, accessIsAligned, run)
	}
	return followed(n, guarded(n, indicesDoNotWrap(n), guarded(n, before, run)), after)
}

func isAligned(x exec) {
	v, alignment := x.arg(0).view(), uint64(x.IntAttr("alignment"))
	if first, _ := v.span(); first%alignment != 0 {
		x.fail("assumes an alignment of %d bytes, which the buffer lacks", alignment)
	}
}

var alignedAccesses = []*ir.OpDef{memref.Load, memref.Store, vector.Load, vector.Store, vector.MaskedLoad, vector.MaskedStore}

func accessIsAligned(x exec) {
	args, alignment := x.args(), uint64(x.IntAttr("alignment"))
	at := slices.IndexFunc(x.Operands(), func(v *ir.Value) bool { return ir.Is[*ir.MemRefType](v.Type()) })
	if x.Is(memref.Store) { // what it stores may be a memref too
		at = 1
	}
	if args[at].view().address(x.inputInts("indices"))%alignment != 0 {
		x.fail("states an alignment of %d bytes, which its address lacks", alignment)
	}
}

// comparesDefinedValue stands for the loop that the op becomes, which compares the element and branches on that.
func comparesDefinedValue(x exec) {
	x.observe(x.element(x.input("memref"), x.inputInts("indices")), "compares")
}

// lanesHaveDimensions stops at a vector that extends along a dimension which its buffer lacks.
func lanesHaveDimensions(x exec) {
	var buffer, lanes *ir.Shaped
	for _, v := range slices.Concat(x.Operands(), x.Results()) {
		if shaped := asArray(v.Type()); shaped != nil {
			buffer = shaped
		} else if shaped := ir.ShapeOf(v.Type()); shaped != nil {
			lanes = shaped
		}
	}
	extra := max(lanes.Rank()-buffer.Rank(), 0)
	if !ir.Is[*ir.VectorType](buffer.Elem) && product(lanes.Shape[:extra]) > 1 {
		x.fail("accesses sizes %v, which is out of bounds for a buffer of rank %d", lanes.Shape, buffer.Rank())
	}
}

// shareElements reports whether two memrefs have an element in common.
func (m *Machine) shareElements(a, b *view) bool {
	firstA, endA := a.span()
	firstB, endB := b.span()
	if firstA >= endB || firstB >= endA {
		return false
	}
	inA := map[uint64]bool{}
	for at := range m.points(a.sizes) {
		inA[a.address(at)] = true
	}
	for at := range m.points(b.sizes) {
		if inA[b.address(at)] {
			return true
		}
	}
	return false
}

func areDistinct(x exec) {
	for i, later := range x.args() {
		for j, earlier := range x.args()[:i] {
			if x.shareElements(earlier.view(), later.view()) {
				x.fail("assumes that operands #%d and #%d do not overlap, and they do", j, i)
			}
		}
	}
}

func copyDoesNotOverlap(x exec) {
	from, to := x.arg(0).view(), x.arg(1).view()
	isSame := from.aligned == to.aligned && from.offset == to.offset && slices.Equal(from.strides, to.strides)
	if !isSame && x.shareElements(from, to) {
		x.fail("copies between buffers that overlap")
	}
}

// ownsTensor stops the outermost call from freeing an argument, whose buffer will be its caller's.
func ownsTensor(x exec) {
	if x.depth == 1 && slices.Contains(x.entry.args, x.in[0]) {
		x.fail("frees an argument, which belongs to the caller")
	}
}
