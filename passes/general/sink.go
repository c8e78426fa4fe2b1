package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/passes"
)

// ControlFlowSink moves ops into the conditional regions that use them.
var ControlFlowSink = &passes.Pass{
	Name:    "control-flow-sink",
	Summary: "Moves an op without effects into the one branch of a conditional that uses it.",
	Run: passes.Local(func(r *passes.Run) {
		for _, op := range slices.Collect(r.Op.Walk()) {
			if ir.Implements[ir.RegionBranch](op.Def) && !ir.Implements[ir.LoopLike](op.Def) {
				for _, region := range op.Regions() {
					sinkInto(r, region)
				}
			}
		}
	}),
}

func sinkInto(r *passes.Run, region *ir.Region) {
	usedElsewhere := func(v *ir.Value) bool {
		for use := range v.Uses() {
			if region.Ancestor(use.Op) == nil {
				return true
			}
		}
		return false
	}
	anchors := affine.Anchors(region)
	for pending := slices.Collect(region.Walk()); len(pending) > 0; {
		user := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, operand := range user.Operands() {
			op := operand.Op()
			if op == nil || region.Ancestor(op) != nil || !ir.IsEffectFree(op) ||
				slices.ContainsFunc(op.Results(), usedElsewhere) {
				continue
			}
			sink := func() bool {
				switch {
				case ir.IsPinned(op):
					return r.Remark(op, "stays outside the branch: its result depends on the op directly around it")
				case slices.ContainsFunc(op.Results(), func(v *ir.Value) bool { return anchors[v] }):
					return r.Remark(op, "stays outside the branch: within it, its result would be no affine symbol")
				}
				return r.Move(op, ir.AtStart(region.Entry()))
			}
			if r.Try("sink", op, sink) {
				pending = append(pending, op)
			}
		}
	}
}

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
