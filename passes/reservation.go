package passes

import (
	"maps"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
)

// A Reservation keeps some ops from being lowered or expanded, for the sake of other ops that are still there.
// A bundle gives one with [Supply].
type Reservation struct {
	// Ops returns those within root.
	Ops    func(root *ir.Op) map[*ir.Op]bool
	Reason string
}

// Reserved returns the ops within r.Op that must be neither rewritten nor folded. It remarks on those that patterns are for.
func (r *Run) Reserved(patterns *rewrite.Set) map[*ir.Op]bool {
	reserved := map[*ir.Op]bool{}
	for _, reservation := range Supplied[Reservation](r.Manager.Registry) {
		ops := reservation.Ops(r.Op)
		if len(ops) == 0 {
			continue
		}
		maps.Copy(reserved, ops)
		for op := range r.Op.Walk() { // so that the remarks are in order
			if ops[op] && len(patterns.For(op.Def)) > 0 {
				r.Remark(op, "stays as it is: %s", reservation.Reason)
			}
		}
	}
	return reserved
}
