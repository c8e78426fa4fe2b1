package rewrite

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// Walk tries the patterns once on each op within root, innermost first, leaving
// out unreachable blocks. It does not fold, and does not visit what the patterns make.
func Walk(rw *Rewriter, root *ir.Op, patterns *Set) {
	for _, region := range root.Regions() {
		var dominance ir.Dominance
		isUnreachable := func(b *ir.Block) bool { return !dominance.Reachable(b) }
		for _, block := range slices.DeleteFunc(slices.Collect(region.Blocks()), isUnreachable) {
			walkBlock(rw, block, patterns)
		}
	}
}

func walkBlock(rw *Rewriter, block *ir.Block, patterns *Set) {
	var next *ir.Op
	defer rw.Listen(ir.ListenerFunc(func(event ir.Event) {
		if event.Kind == ir.OpErasing && event.Op == next {
			next = next.Next()
		}
	}))()
	for op := block.First(); op != nil; op = next {
		Walk(rw, op, patterns)
		next = op.Next()
		if op.Block() != nil {
			rw.applyFirst(patterns, op)
		}
	}
}
