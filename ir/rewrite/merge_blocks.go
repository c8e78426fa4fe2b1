package rewrite

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/intern"
)

// Blocks are alike if they do the same but for some values from outside them.
// One of them can serve for all, with those values as new arguments:
//
//	  cf.cond_br %c, ^a, ^b             cf.cond_br %c, ^a(%x), ^a(%y)
//	^a: return %x                →    ^a(%v): return %v
//	^b: return %y
//
// Each block joins the first cluster whose leader it is like. A hash of its ops and successors finds the few to try.

// An operandSite is an operand of the op at some position in a block.
type operandSite struct{ op, operand int }

type cluster struct {
	blocks    []*ir.Block
	ops       [][]*ir.Op // of each block
	differing map[operandSite]bool
}

func mergeAlikeBlocks(rw *Rewriter, region *ir.Region) (changed bool) {
	var clusters []*cluster
	byHash := map[uint64][]*cluster{}
	for block := region.Entry().Next(); block != nil; block = block.Next() {
		if !isSelfContained(block) {
			continue
		}
		ops := slices.Collect(block.Ops())
		hash := hashOfBlock(block, ops)
		admitted := slices.ContainsFunc(byHash[hash], func(c *cluster) bool { return c.admit(block, ops) })
		if !admitted {
			c := &cluster{[]*ir.Block{block}, [][]*ir.Op{ops}, map[operandSite]bool{}}
			clusters = append(clusters, c)
			byHash[hash] = append(byHash[hash], c)
		}
	}
	for _, c := range clusters {
		if len(c.blocks) == 1 {
			continue
		}
		if !c.canBePassedDifferences() {
			continue
		}
		merged := rw.Try("merge-blocks", region.Parent(), func() bool { return c.merge(rw) })
		changed = changed || merged
	}
	return changed
}

func hashOfBlock(block *ir.Block, ops []*ir.Op) (hash uint64) {
	for _, op := range ops {
		hash = hash*31 + ir.ShellHash(op)
	}
	for successor := range block.Successors() {
		hash = hash*31 + intern.Address(successor)
	}
	return hash
}

// hasUnknownEdge reports whether some terminator that leads to a block is not an [ir.Branch].
func hasUnknownEdge(block *ir.Block) bool {
	for edge := range block.Edges() {
		if !ir.Implements[ir.Branch](edge.From.Def) {
			return true
		}
	}
	return false
}

// CanBePassed reports whether each terminator that leads to a block could pass it one more value, of type t.
func CanBePassed(block *ir.Block, t ir.Type) bool {
	if hasUnknownEdge(block) {
		return false
	}
	for edge := range block.Edges() {
		inputs := edge.From.Def.Inputs
		if len(inputs) == 0 {
			return false
		}
		passed := inputs[len(inputs)-1].Type // what decides between the successors comes first
		if passed.Allows != nil && !passed.Allows(t) {
			return false
		}
	}
	return true
}

func (c *cluster) canBePassedDifferences() bool {
	asked := map[ir.Type]bool{}
	for site := range c.differing {
		t := c.ops[0][site.op].Operand(site.operand).Type()
		if !asked[t] && slices.ContainsFunc(c.blocks, func(block *ir.Block) bool { return !CanBePassed(block, t) }) {
			return false
		}
		asked[t] = true
	}
	return true
}

// isSelfContained reports whether a block has no nested region, and defines nothing that is used beyond it.
func isSelfContained(block *ir.Block) bool {
	escapes := func(v *ir.Value) bool {
		return slices.ContainsFunc(v.Users(), func(user *ir.Op) bool { return user.Block() != block })
	}
	for op := range block.Ops() {
		if len(op.Regions()) > 0 || slices.ContainsFunc(op.Results(), escapes) {
			return false
		}
	}
	return !slices.ContainsFunc(block.Args(), escapes)
}

// admit adds a block to the cluster if it is like the leader, and reports whether it did.
func (c *cluster) admit(block *ir.Block, ops []*ir.Op) bool {
	leader, leaderOps := c.blocks[0], c.ops[0]
	if len(ops) != len(leaderOps) || !ir.SameTypes(block.Args(), leader.Args()) ||
		!slices.Equal(block.Last().Successors(), leader.Last().Successors()) {
		return false
	}
	var twin ir.Mapping
	var differing []operandSite
	twin.SetAll(block.Args(), leader.Args())
	for i, op := range ops {
		if !ir.SameShell(op, leaderOps[i]) {
			return false
		}
		for j, v := range op.Operands() {
			switch theirs := leaderOps[i].Operand(j); {
			case twin.Get(v) == theirs:
			case v.Block() == block || theirs.Block() == leader || v.Type() != theirs.Type():
				return false
			default:
				differing = append(differing, operandSite{i, j})
			}
		}
		twin.SetAll(op.Results(), leaderOps[i].Results())
	}
	for _, site := range differing {
		c.differing[site] = true
	}
	c.blocks, c.ops = append(c.blocks, block), append(c.ops, ops)
	return true
}

func (c *cluster) merge(rw *Rewriter) bool {
	leader := c.blocks[0]
	var columns [][]*ir.Value // for each new argument, its value in each block
	firstNew := len(leader.Args())
	for i, op := range c.ops[0] {
		for j := range op.Operands() {
			if !c.differing[operandSite{i, j}] {
				continue
			}
			column := make([]*ir.Value, len(c.blocks))
			for k := range column {
				column[k] = c.ops[k][i].Operand(j)
			}
			at := slices.IndexFunc(columns, func(other []*ir.Value) bool { return slices.Equal(other, column) })
			if at < 0 {
				at = len(columns)
				columns = append(columns, column)
				rw.AddArg(leader, column[0].Type())
			}
			rw.SetOperand(op, j, leader.Arg(firstNew+at))
		}
	}
	for k, block := range c.blocks {
		for _, edge := range slices.Collect(block.Edges()) {
			for _, column := range columns {
				rw.SetPassed(edge, append(slices.Clone(passedAlong(edge)), column[k]))
			}
			rw.Modify(edge.From, func() { edge.From.SetSuccessor(edge.Index, leader) })
		}
	}
	for _, block := range c.blocks[1:] {
		rw.EraseBlock(block)
	}
	return true
}
