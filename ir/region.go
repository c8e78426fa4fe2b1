package ir

import (
	"iter"
	"slices"
)

// A Region is a list of blocks that belongs to an op. The zero Region is empty
// and belongs to none.
type Region struct {
	first, last *Block
	parent      *Op
}

// Parent returns the op that the region belongs to, or nil.
func (r *Region) Parent() *Op { return r.parent }

// Index returns the region's position among its op's regions.
func (r *Region) Index() int { return slices.Index(r.parent.Regions(), r) }

// Entry returns the first block, or nil.
func (r *Region) Entry() *Block { return r.first }

// Last returns the last block, or nil.
func (r *Region) Last() *Block { return r.last }

// Empty reports whether the region has no block.
func (r *Region) Empty() bool { return r.first == nil }

// HasOneBlock reports whether the region has exactly one block.
func (r *Region) HasOneBlock() bool { return r.first != nil && r.first == r.last }

// Args returns the arguments of the entry block, if there is one.
func (r *Region) Args() []*Value {
	if r.first == nil {
		return nil
	}
	return r.first.Args()
}

// Blocks yields the region's blocks in order. The loop may move or erase the current one.
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := r.first; b != nil; {
			next := b.next
			if !yield(b) {
				return
			}
			b = next
		}
	}
}

// Ops yields the ops of all the region's blocks, but not those nested in them.
func (r *Region) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for b := range r.Blocks() {
			for op := range b.Ops() {
				if !yield(op) {
					return
				}
			}
		}
	}
}

// Ancestor returns the op of this region that is or contains op, or nil.
func (r *Region) Ancestor(op *Op) *Op {
	for op != nil && op.ParentRegion() != r {
		op = op.Parent()
	}
	return op
}

// Encloses reports whether the value is defined in the region, at any depth.
func (r *Region) Encloses(v *Value) bool {
	block := v.Block()
	return block.Region() == r || r.Ancestor(block.Parent()) != nil
}

// IsGraph reports whether the region's ops are unordered, so that a use need
// not follow its definition. Nothing is assumed of an unregistered op.
func (r *Region) IsGraph() bool {
	return r.parent != nil && r.first == r.last && r.parent.Def.Traits&(GraphRegions|Unregistered) != 0
}

// Insert puts b, taken from wherever it is, before another block of this
// region, or at its end if before is nil.
func (r *Region) Insert(b, before *Block) {
	if b == before {
		return
	}
	b.Detach()
	b.region, b.next = r, before
	if before == nil {
		b.prev, r.last = r.last, b
	} else {
		b.prev, before.prev = before.prev, b
	}
	if b.prev == nil {
		r.first = b
	} else {
		b.prev.next = b
	}
}

// Detach takes the block out of its region, if it is in one.
func (b *Block) Detach() {
	r := b.region
	if r == nil {
		return
	}
	if b.prev == nil {
		r.first = b.next
	} else {
		b.prev.next = b.next
	}
	if b.next == nil {
		r.last = b.prev
	} else {
		b.next.prev = b.prev
	}
	b.region, b.prev, b.next = nil, nil, nil
}

// PostOrder returns the blocks that the entry reaches, each after its successors
// but for back edges.
func (r *Region) PostOrder() (order []*Block) {
	if r.first == nil {
		return nil
	}
	seen := map[*Block]bool{}
	var visit func(b *Block)
	visit = func(b *Block) {
		seen[b] = true
		for successor := range b.Successors() {
			if !seen[successor] {
				visit(successor)
			}
		}
		order = append(order, b)
	}
	visit(r.first)
	return order
}

// Captures returns the values that the region uses but does not define, in order of first use.
func (r *Region) Captures() (values []*Value) {
	seen := map[*Value]bool{}
	for op := range r.Walk() {
		for _, v := range op.Operands() {
			if !seen[v] && !r.Encloses(v) {
				seen[v] = true
				values = append(values, v)
			}
		}
	}
	return values
}
