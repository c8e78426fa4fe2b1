package rewrite

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// Erasing unused ops does not catch values that only keep each other alive, as a counter does that nobody reads:
//
//	^loop(%n):                         ^loop:
//	  %m = arith.addi %n, %c1     →      cf.br ^loop
//	  cf.br ^loop(%m)
//
// So in a region with branches everything is presumed dead. The ops that can't be removed are live, and so is what they use,
// and what is passed to a live argument. The rest goes.

// RegionLevel says how far [SimplifyRegions] goes.
type RegionLevel uint8

// The levels.
const (
	MergeBlocks RegionLevel = iota // also merge blocks that are alike, and drop redundant arguments
	TidyRegions                    // erase unreachable blocks, and dead ops and arguments
	KeepRegions
)

// SimplifyRegions tidies the control flow within root, and reports whether it changed anything.
func SimplifyRegions(rw *Rewriter, root *ir.Op, level RegionLevel, skipIsolated bool) (changed bool) {
	if level == KeepRegions {
		return false
	}
	for _, region := range root.Regions() {
		hasBranches := !region.Empty() && !region.HasOneBlock()
		if hasBranches {
			changed = EraseUnreachableBlocks(rw, region) || changed
		}
		for op := range region.Ops() {
			if len(op.Regions()) > 0 && !(skipIsolated && op.Has(ir.IsolatedFromAbove)) {
				changed = SimplifyRegions(rw, op, level, skipIsolated) || changed
			}
		}
		// Elsewhere values can't keep each other alive in a cycle, so erasing unused ops is enough.
		isGraph := region.IsGraph() && !region.Empty()
		if hasBranches || isGraph && !skipIsolated {
			changed = eraseDeadValues(rw, region) || changed
		}
		if hasBranches && level == MergeBlocks {
			changed = mergeAlikeBlocks(rw, region) || changed
			changed = dropRedundantArgs(rw, region) || changed
		}
	}
	return changed
}

// EraseUnreachableBlocks erases the blocks that the region's entry does not reach.
func EraseUnreachableBlocks(rw *Rewriter, region *ir.Region) bool {
	reachable := map[*ir.Block]bool{}
	for _, block := range region.PostOrder() {
		reachable[block] = true
	}
	dead := slices.DeleteFunc(slices.Collect(region.Blocks()), func(b *ir.Block) bool { return reachable[b] })
	if len(dead) == 0 {
		return false
	}
	return rw.Try("erase-unreachable-blocks", region.Parent(), func() bool {
		for _, block := range dead {
			rw.EraseBlock(block)
		}
		return true
	})
}

// liveness finds the ops and block arguments of one region that some effect depends on.
type liveness struct {
	region  *ir.Region
	ops     map[*ir.Op]bool
	args    map[*ir.Value]bool
	pending []*ir.Value
}

func (l *liveness) keep(op *ir.Op) {
	if l.ops[op] {
		return
	}
	l.ops[op] = true
	if branch, ok := ir.As[ir.Branch](op); ok {
		l.pending = append(l.pending, unpassed(op, branch)...)
		return
	}
	for nested := range op.Walk() {
		l.pending = append(l.pending, nested.Operands()...)
	}
}

// unpassed returns the operands that a branch itself uses, which come first.
func unpassed(op *ir.Op, branch ir.Branch) []*ir.Value {
	count := op.NumOperands()
	for i := range op.NumSuccessors() {
		count -= len(branch.Passed(i))
	}
	return op.Operands()[:count]
}

// HasOnlyBranches reports whether the block's arguments can be changed, since
// every way into it is known.
func HasOnlyBranches(block *ir.Block) bool {
	return len(block.Args()) == 0 || !block.IsEntry() && !hasUnknownEdge(block)
}

func passedAlong(edge *ir.Edge) []*ir.Value {
	branch, _ := ir.As[ir.Branch](edge.From)
	return branch.Passed(edge.Index)
}

func (l *liveness) propagate() {
	for len(l.pending) > 0 {
		v := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		switch {
		case v.Region() != l.region:
		case v.Op() != nil:
			l.keep(v.Op())
		case !l.args[v]:
			l.args[v] = true
			for edge := range v.Block().Edges() {
				if ir.Implements[ir.Branch](edge.From.Def) {
					l.pending = append(l.pending, passedAlong(edge)[v.Index()])
				}
			}
		}
	}
}

// shields reports whether the pass's options forbid erasing an op, even if it is dead.
func (rw *Rewriter) shields(op *ir.Op) bool {
	return rw.Control != nil && !rw.Control(Attempt{Kind: ByPass, Name: "erase-dead-op", Op: op})
}

func eraseDeadValues(rw *Rewriter, region *ir.Region) bool {
	l := liveness{region: region, ops: map[*ir.Op]bool{}, args: map[*ir.Value]bool{}}
	for block := range region.Blocks() {
		if !HasOnlyBranches(block) {
			l.pending = append(l.pending, block.Args()...)
		}
		for op := range block.Ops() {
			if !ir.IsRemovable(op) || rw.shields(op) {
				l.keep(op)
			}
		}
	}
	l.propagate()
	isDeadArg := func(arg *ir.Value) bool { return !l.args[arg] }
	deadOps := slices.DeleteFunc(slices.Collect(region.Ops()), func(op *ir.Op) bool { return l.ops[op] })
	blocks := slices.DeleteFunc(slices.Collect(region.Blocks()), func(b *ir.Block) bool {
		return !slices.ContainsFunc(b.Args(), isDeadArg)
	})
	if len(deadOps) == 0 && len(blocks) == 0 {
		return false
	}
	return rw.Try("erase-dead-values", region.Parent(), func() bool {
		for _, block := range blocks {
			rw.ErasePassedArgs(block, isDeadArg)
		}
		for _, op := range slices.Backward(deadOps) {
			rw.Erase(op)
		}
		return true
	})
}

// ErasePassedArgs removes arguments of a block, and what the branches to it pass for them.
func (rw *Rewriter) ErasePassedArgs(block *ir.Block, unwanted func(arg *ir.Value) bool) {
	for edge := range block.Edges() {
		var kept []*ir.Value
		for i, v := range passedAlong(edge) {
			if !unwanted(block.Arg(i)) {
				kept = append(kept, v)
			}
		}
		rw.SetPassed(edge, kept)
	}
	rw.EraseArgs(block, unwanted)
}

// SetPassed changes the values that a branch passes along an edge.
func (rw *Rewriter) SetPassed(edge *ir.Edge, values []*ir.Value) {
	branch, _ := ir.As[ir.Branch](edge.From)
	rw.Modify(edge.From, func() { branch.SetPassed(edge.Index, values) })
}

// dropRedundantArgs replaces each argument that always receives one value by that value.
func dropRedundantArgs(rw *Rewriter, region *ir.Region) (changed bool) {
	for block := range region.Blocks() {
		if !HasOnlyBranches(block) {
			continue
		}
		common := map[*ir.Value]*ir.Value{}
		for i, arg := range block.Args() {
			if v := solePassed(block, i); v != nil && (v.Op() != nil || v.Block() != block) {
				common[arg] = v
			}
		}
		if len(common) == 0 {
			continue
		}
		dropped := rw.Try("drop-redundant-arguments", region.Parent(), func() bool {
			for _, arg := range block.Args() {
				if common[arg] != nil {
					rw.ReplaceUses(arg, common[arg])
				}
			}
			rw.ErasePassedArgs(block, func(arg *ir.Value) bool { return common[arg] != nil })
			return true
		})
		changed = changed || dropped
	}
	return changed
}

// solePassed returns the value that every edge passes for argument i, or nil.
func solePassed(block *ir.Block, i int) (sole *ir.Value) {
	for edge := range block.Edges() {
		v := passedAlong(edge)[i]
		if sole != nil && v != sole {
			return nil
		}
		sole = v
	}
	return sole
}
