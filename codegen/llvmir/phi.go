package llvmir

import (
	"cmp"
	"fmt"

	"github.com/irscope/irscope/ir"
)

// An argument of a block becomes a phi, which lists what each predecessor passes. A phi tells edges apart only by
// the block that they come from. So where a branch goes to one block twice, the second edge gets a block of its own:
//
//	llvm.cond_br %c, ^next(%x : i32), ^next(%y : i32)        br i1 %c, label %b1, label %b0.1
//	                                                       b0.1:
//	                                                         br label %b1

// An edge is one of the ways out of a branch.
type edge struct {
	branch    *ir.Op
	successor int
}

// nameEdges chooses the edges of a branch that get a block.
func (t *translator) nameEdges(branch *ir.Op) {
	seen := map[*ir.Block]bool{}
	for i, to := range branch.Successors() {
		if seen[to] && len(to.Args()) > 0 {
			t.edgeLabels[edge{branch, i}] = fmt.Sprintf("%s.%d", t.labels[branch.Block()], i)
		}
		seen[to] = true
	}
}

func (t *translator) edgeBlocks(branch *ir.Op) {
	for i, to := range branch.Successors() {
		if label := t.edgeLabels[edge{branch, i}]; label != "" {
			t.printf("%s:\n  br label %%%s\n", label, t.labels[to])
		}
	}
}

// incoming returns the operands of the phi for each block argument.
func (t *translator) incoming(blocks []*ir.Block) map[*ir.Value][]string {
	incoming := map[*ir.Value][]string{}
	for _, block := range blocks {
		last := block.Last()
		branch, isBranch := ir.As[ir.Branch](last)
		if !isBranch {
			continue
		}
		for i, to := range last.Successors() {
			from := cmp.Or(t.edgeLabels[edge{last, i}], t.labels[block])
			for j, arg := range to.Args() {
				passed := t.values[branch.Passed(i)[j]]
				incoming[arg] = append(incoming[arg], fmt.Sprintf("[ %s, %%%s ]", passed, from))
			}
		}
	}
	return incoming
}
