package rewrite

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// To find the rewrite that broke a program, a tracer stops a pass halfway and runs the IR. Halfway through a conversion
// two things are in the way. A function is converted before its returns and the calls to it, which are invalid
// until their turn comes. And the retired ops, not their replacements, are still what the program computes with.

// CutShort makes the IR within root show the effect of the rewrites so far, and reports whether it is valid. If it is,
// the pass must not go on. If not, nothing has changed. Call it from [Tracer.End].
func (rw *Rewriter) CutShort(root *ir.Op) bool {
	c := rw.conversion
	if c == nil {
		return ir.Verify(root) == nil
	}
	tracer, start := rw.Tracer, c.checkpoint()
	rw.Tracer = nil
	defer func() { rw.Tracer = tracer }()
	c.firstStuck(invalidOps(root)...)
	if ir.Verify(root) != nil {
		c.rollBack(start, "")
		return false
	}
	c.dropRetired()
	return true
}

// invalidOps returns the ops that do not fit their parents, or the symbols that they name.
func invalidOps(root *ir.Op) []*ir.Op {
	var symbols ir.Symbols
	return slices.DeleteFunc(slices.Collect(root.Walk()), func(op *ir.Op) bool {
		if ir.VerifyOp(op) != nil {
			return false
		}
		user, namesSymbols := ir.As[ir.SymbolUser](op)
		return !namesSymbols || user.VerifySymbols(&symbols) == nil
	})
}
