package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// blockLoops finds the blocks that branches may run again. The zero value is ready for use.
type blockLoops struct {
	// heads gives each reachable block one that stands for all those that it both leads to and follows.
	heads map[*ir.Block]*ir.Block
	known map[*ir.Region]bool
}

// headOf returns the same block for all the blocks of a loop, and nil for one that is in none.
func (l *blockLoops) headOf(block *ir.Block) *ir.Block {
	if block.Region().HasOneBlock() {
		return nil
	}
	l.survey(block.Region())
	for next := range block.Successors() {
		if l.heads[next] == l.heads[block] {
			return l.heads[block]
		}
	}
	return nil
}

// survey is Kosaraju's algorithm: in reverse post-order, a block heads all that lead to it and have no head yet.
func (l *blockLoops) survey(region *ir.Region) {
	if l.known == nil {
		l.heads, l.known = map[*ir.Block]*ir.Block{}, map[*ir.Region]bool{}
	}
	if l.known[region] {
		return
	}
	l.known[region] = true
	for _, head := range slices.Backward(region.PostOrder()) {
		for pending := []*ir.Block{head}; len(pending) > 0; pending = pending[1:] {
			if block := pending[0]; l.heads[block] == nil {
				l.heads[block] = head
				for edge := range block.Edges() {
					pending = append(pending, edge.From.Block())
				}
			}
		}
	}
}

// inOneCycle reports whether branches lead from each op to the other without passing a definition.
func (l *blockLoops) inOneCycle(x, y *ir.Op, definition *ir.Value) bool {
	for ; x != nil && x.Block() != nil; x = x.Parent() {
		region := x.ParentRegion()
		if !region.HasOneBlock() && region.Ancestor(y) != nil {
			from, to := x.Block(), region.Ancestor(y).Block()
			if l.reaches(from, to, definition.Block()) && l.reaches(to, from, definition.Block()) {
				return true
			}
		}
		if region.Encloses(definition) {
			break
		}
	}
	return false
}

// reaches reports whether branches lead from one block of a loop to another, without passing a third.
func (l *blockLoops) reaches(from, to, avoiding *ir.Block) bool {
	head, seen := l.headOf(from), map[*ir.Block]bool{avoiding: true}
	for pending := []*ir.Block{from}; head != nil && len(pending) > 0; pending = pending[1:] {
		for next := range pending[0].Successors() {
			if !seen[next] && l.heads[next] == head {
				seen[next], pending = true, append(pending, next)
			}
		}
	}
	return seen[to] && to != avoiding
}
