package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// DropUnusedCarried removes from the loops in root the carried values that are only ever passed on to be carried.
func DropUnusedCarried(rw *rewrite.Rewriter, root *ir.Op) {
	needed := neededCarried(root)
	for _, op := range ir.Collect(root, affine.For) {
		loop := affine.ForOp{Op: op}
		kept := slices.DeleteFunc(shapes.Iota(0, op.NumResults()), func(i int) bool { return !needed[op.Result(i)] })
		if len(kept) < op.NumResults() {
			rw.Try("drop-unused-carried", op, func() bool { return keepCarried(rw, loop, kept) })
		}
	}
}

// neededCarried marks the result that belongs to each carried value that some op computes with.
func neededCarried(root *ir.Op) map[*ir.Value]bool {
	needed := map[*ir.Value]bool{}
	var need func(v *ir.Value)
	need = func(v *ir.Value) {
		if loop := v.Block().Parent(); v.Op() == nil && loop.Is(affine.For) && v.Index() > 0 {
			v = loop.Result(v.Index() - 1)
		}
		if loop := (affine.ForOp{Op: v.Op()}); loop.Is(affine.For) && !needed[v] {
			needed[v] = true
			need(loop.Inits()[v.Index()])
			need(loop.Yielded()[v.Index()])
		}
	}
	for op := range root.Walk() {
		operands := op.Operands()
		if op.Def == affine.For {
			operands = operands[:len(operands)-op.NumResults()]
		} else if op.Def == affine.Yield && op.Parent().Def == affine.For {
			continue
		}
		for _, v := range operands {
			need(v)
		}
	}
	return needed
}

// keepCarried replaces a loop by one that carries only some of its values. Each other one stays its initial value.
func keepCarried(rw *rewrite.Rewriter, loop affine.ForOp, kept []int) bool {
	lean := affine.NewFor(&rw.Builder, loop.Lower(), loop.Upper(), loop.Step(), shapes.Select(loop.Inits(), kept), nil)
	rw.Modify(lean.Op, func() { lean.SetDiscardable(loop.Discardable()) })
	carried, results, yield := slices.Clone(loop.Inits()), slices.Clone(loop.Inits()), loop.Body().Last()
	for position, i := range kept {
		carried[i], results[i] = lean.Carried()[position], lean.Result(position)
	}
	rw.Erase(lean.Body().Last())
	rw.InlineBlock(loop.Body(), ir.AtEnd(lean.Body()), append([]*ir.Value{lean.Induction()}, carried...)...)
	rw.Modify(yield, func() { yield.SetOperands(shapes.Select(yield.Operands(), kept)) })
	return rw.Replace(loop.Op, results...)
}
