package control

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// The blocks of a region fall into components: within one, branches lead from each block to every other. A block may
// run again exactly if it has a successor in its own component.
//
//	^entry -> ^test -> ^exit         the components are {entry}, {test, body} and {exit}
//	          ^test <-> ^body        only test and body may run again
//
// Kosaraju's algorithm finds them: in reverse post-order, a block heads all that lead to it and have no head yet.

// Cycles finds the blocks that branches may run again. The zero value is ready for use.
type Cycles struct {
	heads    map[*ir.Block]*ir.Block // of each block, the one that stands for its component
	surveyed map[*ir.Region]bool
}

// Repeats reports whether branches lead from a block back to itself.
func (c *Cycles) Repeats(block *ir.Block) bool {
	if block.Region().HasOneBlock() {
		return false
	}
	c.survey(block.Region())
	head := c.heads[block]
	for next := range block.Successors() {
		if head != nil && c.heads[next] == head {
			return true
		}
	}
	return false
}

func (c *Cycles) survey(region *ir.Region) {
	if c.surveyed == nil {
		c.heads, c.surveyed = map[*ir.Block]*ir.Block{}, map[*ir.Region]bool{}
	}
	if c.surveyed[region] {
		return
	}
	c.surveyed[region] = true
	for _, head := range slices.Backward(region.PostOrder()) {
		c.claim(head)
	}
}

// claim makes a block the head of all that lead to it and have none yet.
func (c *Cycles) claim(head *ir.Block) {
	for pending := []*ir.Block{head}; len(pending) > 0; pending = pending[1:] {
		block := pending[0]
		if c.heads[block] != nil {
			continue
		}
		c.heads[block] = head
		for edge := range block.Edges() {
			pending = append(pending, edge.From.Block())
		}
	}
}

// Join reports whether branches lead from each of two ops to the other, without passing the definition of a value.
func (c *Cycles) Join(x, y *ir.Op, definition *ir.Value) bool {
	avoided := definition.Block()
	for ; x != nil && x.Block() != nil; x = x.Parent() {
		region := x.ParentRegion()
		if !region.HasOneBlock() && region.Ancestor(y) != nil {
			from, to := x.Block(), region.Ancestor(y).Block()
			if c.reaches(from, to, avoided) && c.reaches(to, from, avoided) {
				return true
			}
		}
		if region.Encloses(definition) {
			break
		}
	}
	return false
}

// reaches reports whether branches lead from one block of a cycle to another, without passing a third.
func (c *Cycles) reaches(from, to, avoided *ir.Block) bool {
	if to == avoided || !c.Repeats(from) {
		return false
	}
	seen := map[*ir.Block]bool{avoided: true}
	for pending := []*ir.Block{from}; len(pending) > 0; pending = pending[1:] {
		for next := range pending[0].Successors() {
			if !seen[next] && c.heads[next] == c.heads[from] {
				seen[next] = true
				pending = append(pending, next)
			}
		}
	}
	return seen[to]
}
