package ub

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/passes/bufferize"
)

// A poison tensor stands where a value is needed but never looked at. Bufferization may still copy it, or ask for its
// sizes, so it gets a real buffer: without contents, and empty where its type leaves a size open.
func bufferModels() ir.Table[*bufferize.Model] {
	return ir.Table[*bufferize.Model]{
		ub.Poison: {Undefined: func(*ir.Op) bool { return true }, BufferType: bufferize.NewType, Rewrite: bufferizePoison},
	}
}

func bufferizePoison(b *bufferize.Rewriter, op *ir.Op) {
	t := b.BufferType(op.Result(0))
	if t.Unranked {
		b.Fail(op, "is an unranked tensor, which can't be allocated")
		return
	}
	var sizes []*ir.Value
	if !t.IsStatic() {
		sizes = slices.Repeat([]*ir.Value{arith.Index(&b.Builder, 0)}, t.DynamicDims())
	}
	b.ReplaceByBuffers(op, b.Allocate(t, sizes...))
}
