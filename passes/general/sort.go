package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// TopologicalSort orders the ops of graph regions.
var TopologicalSort = &passes.Pass{
	Name:    "topological-sort",
	Summary: "Orders the ops of each graph region so that definitions come before their uses, where no cycle prevents it.",
	Run: func(r *passes.Run) error {
		for _, op := range slices.Collect(r.Op.Walk()) {
			for _, region := range op.Regions() {
				if op.Has(ir.GraphRegions) && !region.Empty() {
					sortBlock(r, region.Entry())
				}
			}
		}
		return nil
	},
}

// sortBlock places each op after those that it uses, depth first. A cycle is cut where the search meets it.
func sortBlock(r *passes.Run, block *ir.Block) {
	var order []*ir.Op
	seen := map[*ir.Op]bool{}
	var place func(op *ir.Op)
	place = func(op *ir.Op) {
		if op == nil || op.Block() != block || seen[op] {
			return
		}
		seen[op] = true
		for user := range op.Walk() {
			for _, operand := range user.Operands() {
				place(operand.Op())
			}
		}
		order = append(order, op)
	}
	for op := range block.Ops() {
		place(op)
	}
	if slices.Equal(order, slices.Collect(block.Ops())) {
		return
	}
	r.Try("sort", block.Parent(), func() bool {
		for _, op := range order {
			r.Move(op, ir.AtEnd(block))
		}
		return true
	})
}
