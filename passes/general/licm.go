package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/flow"
	"github.com/irscope/irscope/passes"
)

// LoopInvariantCodeMotion hoists pure ops out of loops.
var LoopInvariantCodeMotion = &passes.Pass{
	Name:    "loop-invariant-code-motion",
	Summary: "Moves ops out of a loop if they compute the same on every trip and are safe to run anyway.",
	Run:     passes.Local(func(r *passes.Run) { ir.WalkPost(r.Op, func(op *ir.Op) { HoistInvariants(r, op) }) }),
}

// HoistInvariants moves the pure, invariant ops of a loop to just before it. It does nothing to other ops.
func HoistInvariants(r *passes.Run, op *ir.Op) {
	if len(op.Regions()) == 0 {
		return
	}
	loop, ok := ir.As[ir.LoopLike](op)
	if !ok {
		return
	}
	entry := supportOf(r).entryOf(op)
	for _, region := range loop.Loop().Regions {
		// Where a use can come before its definition, hoisting that gives the use another chance.
		ordered := region.HasOneBlock() && !region.IsGraph()
		for pending := slices.Collect(region.Ops()); len(pending) > 0; pending = pending[1:] {
			candidate := pending[0]
			if candidate.ParentRegion() != region || candidate.Has(ir.Terminator) {
				continue
			}
			hoisted := hoist(r, candidate, op, entry)
			if !hoisted || ordered {
				continue
			}
			for _, result := range candidate.Results() {
				for _, user := range result.Users() {
					user = region.Ancestor(user)
					if user != nil {
						pending = append(pending, user)
					}
				}
			}
		}
	}
}

func hoist(r *passes.Run, op, loop *ir.Op, entry flow.Entry) bool {
	return r.Try("hoist", op, func() bool {
		switch varying := varyingInput(op, loop); {
		case varying != nil:
			return r.RemarkAt(op, varying, "stays in the loop: it uses a value that is defined in the loop")
		case !ir.IsEffectFree(op):
			return r.Remark(op, "stays in the loop: it may read or write memory, or have some other effect")
		case !ir.IsSpeculatable(op) && !runsAnyway(op, entry):
			return r.Remark(op, "stays in the loop: it could trap or run for ever, and the loop might not have run it")
		}
		return r.Move(op, ir.Before(loop))
	})
}

// runsAnyway reports whether the loop's first trip would have run an op that is usually harmless. A loop
// that may never end is not, nor is a query for a dimension that may not exist.
func runsAnyway(op *ir.Op, entry flow.Entry) bool {
	isSuspect := ir.Implements[ir.LoopLike](op.Def) || ir.Implements[ir.SizeQuery](op.Def)
	return !isSuspect && entry.Reaches(op)
}

// varyingInput returns a value that op, or an op in it, takes from the loop, or nil.
func varyingInput(op, loop *ir.Op) *ir.Value {
	for user := range op.Walk() {
		for _, v := range user.Operands() {
			if loop.Encloses(v) && !op.Encloses(v) {
				return v
			}
		}
	}
	return nil
}
