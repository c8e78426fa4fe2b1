// Package liveness finds where values are still needed.
//
// Each value is followed by itself, from every use back along the edges to its definition. It is live on entry to each
// block on the way, and on exit from their predecessors. Where it is not live on exit, it ends at its last use. In SSA
// form that needs no iteration to a fixed point, and costs only as much as the answer is long.
package liveness

import "github.com/irscope/irscope/ir"

// Info is the liveness of the values that one region defines. A use within an op's
// regions counts as a use by that op, so a value that a loop reads lives through it.
type Info struct {
	// In lists the values that are needed on entry to each block, apart from its arguments.
	In map[*ir.Block][]*ir.Value
	// Ends lists the values that are not needed after each op. An unused result ends at its own op.
	Ends map[*ir.Op][]*ir.Value
}

// Of analyses a region, by following each value back from its uses to its definition.
func Of(region *ir.Region) Info {
	info := Info{map[*ir.Block][]*ir.Value{}, map[*ir.Op][]*ir.Value{}}
	for block := range region.Blocks() {
		for _, arg := range block.Args() {
			info.add(arg)
		}
		for op := range block.Ops() {
			for _, result := range op.Results() {
				info.add(result)
			}
		}
	}
	return info
}

func (info Info) add(v *ir.Value) {
	lastUse, liveOut := map[*ir.Block]*ir.Op{}, map[*ir.Block]bool{}
	if v.Op() != nil {
		lastUse[v.Block()] = v.Op()
	}
	var needing []*ir.Block
	for use := range v.Uses() {
		user := v.Region().Ancestor(use.Op)
		if last := lastUse[user.Block()]; last == nil || last.IsBefore(user) {
			lastUse[user.Block()] = user
		}
		needing = append(needing, user.Block())
	}
	for len(needing) > 0 {
		block := needing[len(needing)-1]
		needing = needing[:len(needing)-1]
		in := info.In[block]
		visited := len(in) > 0 && in[len(in)-1] == v
		if visited || block == v.Block() {
			continue
		}
		info.In[block] = append(info.In[block], v)
		for edge := range block.Edges() {
			liveOut[edge.From.Block()] = true
			needing = append(needing, edge.From.Block())
		}
	}
	for block, op := range lastUse {
		if !liveOut[block] {
			info.Ends[op] = append(info.Ends[op], v)
		}
	}
}
