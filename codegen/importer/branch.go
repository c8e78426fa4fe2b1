package importer

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// passed returns what a branch gives to one of its successors.
func (f *function) passed(successor int) (*mir.Block, []*mir.Value) {
	branch, _ := ir.As[ir.Branch](f.op)
	return f.blocks[f.op.Successor(successor).Slot], f.flatten(branch.Passed(successor))
}

func (f *function) jump(successor int) {
	to, args := f.passed(successor)
	f.Jump(to, args...)
}

// branch goes to a successor if cond holds, and leaves the builder in a new block for the other case.
func (f *function) branch(cond *mir.Value, successor int) {
	to, args := f.passed(successor)
	otherwise := f.Func.NewBlock()
	f.Emit(mir.Branch, mir.Void, 0, cond)
	mir.AddEdge(f.Block, to, args...)
	mir.AddEdge(f.Block, otherwise)
	f.At(otherwise)
}

func (f *function) condBr() {
	const ifTrue, ifFalse = 0, 1
	f.branch(f.of(cf.CondBrOp{Op: f.op}.Condition()), ifTrue)
	f.jump(ifFalse)
}

type switchCase struct {
	value     *ir.IntAttr
	successor int
}

func (f *function) switchOp() {
	var cases []switchCase
	view, _ := ir.As[llvm.SwitchOp](f.op)
	for i, c := range view.Cases() {
		if value, ok := c.Value.(*ir.IntAttr); ok {
			cases = append(cases, switchCase{value, i})
		}
	}
	slices.SortStableFunc(cases, func(a, b switchCase) int { return a.value.Value.Cmp(b.value.Value, true) })
	f.search(f.of(view.Flag()), cases)
}

// search finds a value among sorted cases by halving them. Successor 0 is the default.
func (f *function) search(x *mir.Value, cases []switchCase) {
	const linear = 4
	for len(cases) > linear {
		low, high := f.Func.NewBlock(), f.Func.NewBlock()
		middle := len(cases) / 2
		pivot := f.number(x.Type, cases[middle].value.Value)
		f.Branch(f.Compare(mir.Less, x, pivot), low, high)
		f.At(low)
		f.search(x, cases[:middle])
		f.At(high)
		cases = cases[middle:]
	}
	for _, c := range cases {
		f.branch(f.Compare(mir.Equal, x, f.number(x.Type, c.value.Value)), c.successor)
	}
	f.jump(0)
}
