package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// An op that only one branch uses need not run when another is taken:
//
//	%x = arith.muli %a, %b              scf.if %c {
//	scf.if %c {                   =>      %x = arith.muli %a, %b
//	  use(%x)                             use(%x)
//	}                                   }
//
// Only ops without effects move, and never into a loop, where they would run more often. Once an op has moved,
// those that only it used may follow. Each goes to the start of the branch, so it comes before its users.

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
	support, anchors := supportOf(r), map[*ir.Value]bool{}
	isAnchor := func(v *ir.Value) bool { return anchors[v] }
	support.markAnchors(region.Walk(), anchors)
	for pending := slices.Collect(region.Walk()); len(pending) > 0; {
		user := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, operand := range user.Operands() {
			op := operand.Op()
			isOutside := op != nil && region.Ancestor(op) == nil
			if !isOutside || !ir.IsEffectFree(op) {
				continue
			}
			if slices.ContainsFunc(op.Results(), usedElsewhere) {
				continue
			}
			sink := func() bool {
				switch {
				case ir.IsPinned(op):
					return r.Remark(op, "stays outside the branch: its result depends on the op directly around it")
				case slices.ContainsFunc(op.Results(), isAnchor):
					return r.Remark(op, "stays outside the branch: within it, its result would be no affine symbol")
				}
				return r.Move(op, ir.AtStart(region.Entry()))
			}
			sunk := r.Try("sink", op, sink)
			if sunk {
				support.markAnchors(op.Walk(), anchors)
				pending = append(pending, op)
			}
		}
	}
}
