package memref

// These test what passes take for granted of the dialect's ops: see [interp.Compiler.Assuming].

import (
	"slices"

	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
)

func bufferIsAligned(x interp.Exec) {
	op := memref.AssumeAlignmentOp{Op: x.Op}
	first, _ := x.Get(op.Memref()).View().Span()
	if first%uint64(op.Alignment()) != 0 {
		x.Fail("assumes an alignment of %d bytes, which the buffer lacks", op.Alignment())
	}
}

func loadIsAligned(x interp.Exec) {
	if op := (memref.LoadOp{Op: x.Op}); op.Alignment() > 0 {
		shared.RequireAligned(x, op.Memref(), op.Indices(), op.Alignment())
	}
}

func storeIsAligned(x interp.Exec) {
	if op := (memref.StoreOp{Op: x.Op}); op.Alignment() > 0 {
		shared.RequireAligned(x, op.Memref(), op.Indices(), op.Alignment())
	}
}

// comparesDefinedValue stands for the loop that the op becomes, which compares the element and branches on that.
func comparesDefinedValue(x interp.Exec) {
	op := memref.GenericAtomicRMWOp{Op: x.Op}
	x.Observe(x.Element(x.Get(op.Memref()), x.GetInts(op.Indices())), "compares")
}

func buffersAreDistinct(x interp.Exec) {
	buffers := x.Args()
	for i, later := range buffers {
		for j, earlier := range buffers[:i] {
			if shareElements(x.Machine, earlier.View(), later.View()) {
				x.Fail("assumes that operands #%d and #%d do not overlap, and they do", j, i)
			}
		}
	}
}

func copyDoesNotOverlap(x interp.Exec) {
	op := memref.CopyOp{Op: x.Op}
	from, to := x.Get(op.Source()).View(), x.Get(op.Target()).View()
	isSame := from.Aligned == to.Aligned && from.Offset == to.Offset && slices.Equal(from.Strides, to.Strides)
	if !isSame && shareElements(x.Machine, from, to) {
		x.Fail("copies between buffers that overlap")
	}
}

// shareElements reports whether two memrefs have an element in common. Those whose spans overlap may still interleave.
func shareElements(m *interp.Machine, a, b *interp.View) bool {
	firstA, endA := a.Span()
	firstB, endB := b.Span()
	if firstA >= endB || firstB >= endA {
		return false
	}
	inA := map[uint64]bool{}
	for at := range m.Points(a.Sizes) {
		inA[a.Address(at)] = true
	}
	for at := range m.Points(b.Sizes) {
		if inA[b.Address(at)] {
			return true
		}
	}
	return false
}
