package passes

import "github.com/irscope/irscope/ir/rewrite"

// Walking makes a pass try its patterns once on each op, without folding, and returns it.
func Walking(pass *Pass) *Pass {
	pass.Run = func(r *Run) error {
		rewrite.Walk(r.Rewriter, r.Op, pass.Patterns)
		return nil
	}
	return pass
}
