package ir

import "slices"

// A block dominates another if every path from the entry to the second goes through the first. The nearest such block is
// its parent in a tree:
//
//	entry → left, right        entry
//	left → join                ├─ left
//	right → join               ├─ right
//	                           └─ join      neither arm: the other leads round it
//
// The tree is found by the iteration of Cooper, Harvey and Kennedy. A block's parent is the common ancestor of its
// predecessors, and that is worked out again for all blocks, in reverse postorder, until nothing changes. Then a walk gives
// each node the interval of numbers that its subtree has, so that a question takes two comparisons.

// Dominance answers whether control must pass one place to reach another. It
// builds each region's tree on first use, and is stale once blocks or edges
// change. The zero Dominance is ready to use.
type Dominance struct {
	nodes map[*Block]*DomNode
}

// A DomNode is a block's place in the dominator tree of its region.
type DomNode struct {
	Block    *Block
	Parent   *DomNode // the immediate dominator; nil for the entry
	Children []*DomNode

	postOrder   int
	enter, exit int // a node dominates those whose intervals lie within its own
}

// Node returns a block's node, or nil if the entry does not reach it.
func (d *Dominance) Node(b *Block) *DomNode {
	node := d.nodes[b]
	if node == nil && d.nodes[b.region.first] == nil {
		d.build(b.region)
		node = d.nodes[b]
	}
	return node
}

func (d *Dominance) build(r *Region) {
	order := r.PostOrder()
	if d.nodes == nil {
		d.nodes = make(map[*Block]*DomNode, len(order))
	}
	nodes := make([]DomNode, len(order))
	for i, b := range order {
		nodes[i] = DomNode{Block: b, postOrder: i}
		d.nodes[b] = &nodes[i]
	}
	root := &nodes[len(nodes)-1]
	for changed := true; changed; {
		changed = false
		for i := len(nodes) - 2; i >= 0; i-- {
			var dominator *DomNode
			for edge := range nodes[i].Block.Edges() {
				from := d.nodes[edge.From.block]
				isInTree := from != nil && (from == root || from.Parent != nil)
				if isInTree {
					dominator = commonDominator(dominator, from)
				}
			}
			changed = changed || nodes[i].Parent != dominator
			nodes[i].Parent = dominator
		}
	}
	for i := range slices.Backward(nodes[:len(nodes)-1]) {
		nodes[i].Parent.Children = append(nodes[i].Parent.Children, &nodes[i])
	}
	root.number(0)
}

// commonDominator climbs from two nodes until they meet. An ancestor comes later in postorder. a may be nil.
func commonDominator(a, b *DomNode) *DomNode {
	for a != nil && a != b {
		if a.postOrder < b.postOrder {
			a = a.Parent
		} else {
			b = b.Parent
		}
	}
	return b
}

func (n *DomNode) number(next int) int {
	n.enter = next
	for _, child := range n.Children {
		next = child.number(next + 1)
	}
	n.exit = next
	return next
}

// Reachable reports whether the entry of a block's region reaches it.
func (d *Dominance) Reachable(b *Block) bool { return b.prev == nil || d.Node(b) != nil }

// BlockDominates reports whether a dominates b, a block of the same region.
// A block dominates itself, and any dominates one that is unreachable.
func (d *Dominance) BlockDominates(a, b *Block) bool {
	if a == b || a.prev == nil {
		return true
	}
	above, below := d.Node(a), d.Node(b)
	if above == nil || below == nil {
		return below == nil
	}
	return above.enter <= below.enter && below.exit <= above.exit
}

// Dominates reports whether a has run, or contains b, whenever b runs. An op
// does not dominate itself, except in a graph region.
func (d *Dominance) Dominates(a, b *Op) bool {
	return a != b && a.Contains(b) || d.precedes(a.block, a, b)
}

// Available reports whether op may use v.
func (d *Dominance) Available(v *Value, op *Op) bool { return d.precedes(v.Block(), v.op, op) }

// precedes reports whether def, or the start of block if def is nil, comes before user on all paths.
func (d *Dominance) precedes(block *Block, def, user *Op) bool {
	if block == nil {
		return false
	}
	if user.block != block {
		user = block.region.Ancestor(user)
		if user == nil {
			return false
		}
		if user.block != block {
			return d.BlockDominates(block, user.block)
		}
	}
	if def == nil || def.IsBefore(user) {
		return true
	}
	return block.region != nil && block.region.IsGraph()
}
