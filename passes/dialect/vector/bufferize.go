package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes/bufferize"
)

// bufferModels says what each op does on buffers. The accesses take buffers as they are, and a mask follows its op.
func bufferModels() ir.Table[*bufferize.Model] {
	yield := bufferize.Yield()
	yield.Claim = bufferize.Pinned // a mask has no room for a copy
	return ir.Table[*bufferize.Model]{
		vector.TransferRead:  bufferize.Reading(bufferize.OnBuffers),
		vector.Gather:        bufferize.Reading(bufferize.OnBuffers),
		vector.TransferWrite: {Access: bufferize.Updates(writesWholeTensor), Aliases: bufferize.TiedResult, Rewrite: bufferize.OnBuffers},
		vector.Scatter:       {Access: bufferize.ReadsAndWrites, Aliases: bufferize.WholeView, Rewrite: bufferize.OnBuffers},
		vector.Mask:          {Runs: bufferize.Once.Always(), Settle: hoistCopiesFromMask, Rewrite: bufferizeMask},
		vector.Yield:         yield,
	}
}

func writesWholeTensor(dest *ir.Use) bool {
	write := vector.AsTransfer(dest.Op)
	if write.Mask() != nil || vector.IsMasked(write.Op) {
		return false
	}
	startsAtOrigin := shapes.AllAre(shapes.Mix(write.Indices()), 0)
	isCovered := func(size, written int64) bool { return size != ir.Dynamic && size <= written }
	return startsAtOrigin && write.Map().IsIdentity() && slices.EqualFunc(shapes.Of(dest.Value()), write.VectorType().Shape, isCovered)
}

// straysIn returns the ops that bufferization has put into a vector.mask, which may hold only one op.
func straysIn(mask *ir.Op) (strays []*ir.Op) {
	for inner := range mask.Body().Ops() {
		if !ir.Implements[vector.Maskable](inner.Def) && !inner.Has(ir.Terminator) {
			strays = append(strays, inner)
		}
	}
	return strays
}

func hoistCopiesFromMask(b *bufferize.Rewriter, mask *ir.Op) {
	for _, stray := range straysIn(mask) {
		b.Step("hoist-from-mask", stray, func() { b.Move(stray, ir.Before(mask)) })
	}
}

// bufferizeMask makes a mask without results, since the op in it has come to write to a buffer.
func bufferizeMask(b *bufferize.Rewriter, mask *ir.Op) {
	yield := mask.Body().Last()
	results := b.Buffers(yield.Operands())
	b.Modify(yield, func() { yield.SetOperands(nil) })
	for _, stray := range straysIn(mask) {
		b.Move(stray, ir.Before(mask))
	}
	remade := b.Remake(mask, mask.Operands(), nil)
	b.MoveRegion(mask.Region(0), remade.Region(0), nil)
	b.ReplaceByBuffers(mask, results...)
}
