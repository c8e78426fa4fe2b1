package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// A carried value always has a use, the yield that passes it on, so erasing unused ops never removes it:
//
//	%r = for iter_args(%x = %init) { %y = for iter_args(%z = %x) { yield %other }; yield %y }       %r is unused
//
// Instead, the values that some op computes with are marked, and then what those start as and are yielded as.
// The rest can go. A carried value is known by the result of its loop that belongs to it.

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
		owner := v.Block().Parent()
		isCarried := v.Op() == nil && owner.Is(affine.For) && !affine.IsInduction(v)
		if isCarried {
			v = owner.Result(v.Index() - 1)
		}
		if !v.IsResultOf(affine.For) || needed[v] {
			return
		}
		needed[v] = true
		loop := affine.ForOp{Op: v.Op()}
		need(loop.Inits()[v.Index()])
		need(loop.Yielded()[v.Index()])
	}
	for op := range root.Walk() {
		for _, v := range operandsComputedWith(op) {
			need(v)
		}
	}
	return needed
}

// operandsComputedWith returns the operands of an op, except those that it only hands to a loop to carry.
func operandsComputedWith(op *ir.Op) []*ir.Value {
	switch {
	case op.Is(affine.For):
		return affine.InputsOf(op)
	case op.Is(affine.Yield) && op.Parent().Is(affine.For):
		return nil
	}
	return op.Operands()
}

// keepCarried replaces a loop by one that carries only some of its values. Each other one stays its initial value.
func keepCarried(rw *rewrite.Rewriter, loop affine.ForOp, kept []int) bool {
	lean := affine.NewFor(&rw.Builder, loop.Lower(), loop.Upper(), loop.Step(), shapes.Select(loop.Inits(), kept), nil)
	rw.Modify(lean.Op, func() { lean.SetDiscardable(loop.Discardable()) })
	carried, results := slices.Clone(loop.Inits()), slices.Clone(loop.Inits())
	yield := loop.Body().Last()
	for position, i := range kept {
		carried[i], results[i] = lean.Carried()[position], lean.Result(position)
	}
	rw.Erase(lean.Body().Last())
	rw.InlineBlock(loop.Body(), ir.AtEnd(lean.Body()), append([]*ir.Value{lean.Induction()}, carried...)...)
	rw.Modify(yield, func() { yield.SetOperands(shapes.Select(yield.Operands(), kept)) })
	return rw.Replace(loop.Op, results...)
}
