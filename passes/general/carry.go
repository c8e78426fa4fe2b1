package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// CarryRead moves a read out of an [ir.CarryingLoop], and makes the loop carry what it read as one more value, which
// each trip ends by replacing with next. It returns the loop that holds the body from then on. The old one is left
// empty, for the caller to replace.
func CarryRead(r *passes.Run, loop, read *ir.Op, next *ir.Use) (grown *ir.Op) {
	body, initial := loop.Body(), read.Result(0)
	r.ReplaceUses(initial, r.AddArg(body, initial.Type()))
	r.Move(read, ir.Before(loop))
	yield := body.Last()
	r.Modify(yield, func() { yield.SetOperands(append(slices.Clone(yield.Operands()), next.Value())) })

	r.At = ir.Before(loop)
	grown = r.Remake(loop, loop.Operands(), append(ir.TypesOf(loop.Results()), initial.Type()))
	carrying, _ := ir.As[ir.CarryingLoop](grown)
	r.Modify(grown, func() { carrying.AddInit(initial) })
	r.MoveRegion(loop.Region(0), grown.Region(0), nil)
	return grown
}

func isCarryingLoop(op *ir.Op) bool { return ir.Implements[ir.CarryingLoop](op.Def) }

// carriedAt returns what a trip of a carrying loop receives as its i-th carried value.
func carriedAt(loop *ir.Op, i int) *ir.Value { return loop.Body().Arg(1 + i) }

// firstInit returns the position of the operand that starts a carrying loop's first carried value.
func firstInit(loop *ir.Op) int { return loop.NumOperands() - loop.NumResults() }

// startsCarried returns which of a loop's carried values a use starts, if any.
func startsCarried(use *ir.Use) (i int, ok bool) {
	i = use.Index() - firstInit(use.Op)
	return i, isCarryingLoop(use.Op) && i >= 0
}
