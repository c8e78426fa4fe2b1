package tensor

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/passes/bufferize"
)

// bufferModels says what each op does on buffers. An access to one element becomes a load or a store. Casts, reshapes
// and slices become views (bufferize_views.go), and the other ops fill a new buffer (bufferize_create.go).
func bufferModels() ir.Table[*bufferize.Model] {
	return ir.Table[*bufferize.Model]{
		tensor.Dim:     {Access: bufferize.NoAccess, Rewrite: bufferize.Renamed(memref.Dim)},
		tensor.Rank:    {Access: bufferize.NoAccess, Rewrite: bufferize.Renamed(memref.Rank)},
		tensor.Extract: bufferize.Reading(bufferize.Renamed(memref.Load)),
		tensor.Insert:  bufferize.Updating(bufferizeInsert),

		tensor.Cast: {
			Access: bufferize.NoAccess, Aliases: bufferize.WholeView, KeepsIndices: true,
			BufferType: castBufferType, Rewrite: bufferizeCast,
		},
		tensor.ExpandShape: bufferize.Viewing(expandedBufferType, bufferizeExpand),
		// These two read, since they may have to copy to get a contiguous buffer.
		tensor.CollapseShape: {Aliases: bufferize.WholeView, BufferType: collapsedBufferType, Rewrite: bufferizeCollapse},
		tensor.Reshape:       {Aliases: bufferize.WholeView, BufferType: contiguousLikeSource, Rewrite: bufferizeReshape},

		tensor.ExtractSlice: {
			Access: bufferize.NoAccess, Aliases: bufferize.PartialView,
			BufferType: sliceBufferType, Rewrite: bufferizeExtractSlice,
		},
		tensor.InsertSlice: {
			Access: bufferize.Updates(coversDest), Aliases: bufferize.TiedResult,
			Inserts: sliceInsertion, Rewrite: bufferizeInsertSlice,
		},
		tensor.ParallelInsertSlice: {
			Access: parallelInsertAccess, Claim: bufferize.Shared,
			Inserts: sliceInsertion, Rewrite: bufferizeParallelInsert,
		},

		tensor.Empty:        {Undefined: func(*ir.Op) bool { return true }, BufferType: bufferize.NewType, Rewrite: bufferizeEmpty},
		tensor.FromElements: bufferize.Allocating(bufferizeFromElements),
		tensor.Splat:        bufferize.Allocating(bufferizeSplat),
		tensor.Generate:     bufferize.Allocating(bufferizeGenerate),
		tensor.Pad:          {BufferType: contiguousLikeSource, Rewrite: bufferizePad},
		tensor.Concat:       {BufferType: contiguousLikeSource, Rewrite: bufferizeConcat},
	}
}

func bufferizeInsert(b *bufferize.Rewriter, op *ir.Op) {
	insert := tensor.InsertOp{Op: op}
	dest := b.Buffer(insert.Dest())
	memref.NewStore(&b.Builder, insert.Scalar(), dest, insert.Indices()...)
	b.ReplaceByBuffers(op, dest)
}

// contiguousLikeSource returns the type of a contiguous buffer for v, in the memory space of its op's first operand.
func contiguousLikeSource(b *bufferize.Rewriter, v *ir.Value) *ir.MemRefType {
	source := v.Op().Operand(0)
	return b.ContiguousType(v, b.BufferType(source).Space)
}
