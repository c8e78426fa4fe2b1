package ir

import (
	"iter"
	"slices"
)

// A Block is a list of ops that runs from first to last, with arguments in
// place of φ nodes. The zero Block is empty and in no region.
type Block struct {
	args        []*Value
	first, last *Op
	region      *Region
	prev, next  *Block
	firstEdge   *Edge

	// Slot is scratch space that stands in for a map keyed by block, under
	// the same terms as [Value.Slot].
	Slot int32
}

// NewBlock returns a block in no region, with arguments of the given types.
func NewBlock(loc Loc, types ...Type) *Block {
	b := &Block{args: make([]*Value, 0, len(types))}
	for _, t := range types {
		b.AddArg(t, loc)
	}
	return b
}

// Args returns the block's arguments. Callers must not change the list.
func (b *Block) Args() []*Value { return slices.Clip(b.args) }

// Arg returns argument i.
func (b *Block) Arg(i int) *Value { return b.args[i] }

// AddArg appends an argument.
func (b *Block) AddArg(t Type, loc Loc) *Value {
	arg := &struct {
		Value
		owner argument
	}{Value{typ: t, index: int32(len(b.args))}, argument{b, loc}}
	arg.argument = &arg.owner
	b.args = append(b.args, &arg.Value)
	return &arg.Value
}

// SetArgs reorders or drops arguments. Each must have been made by this block's AddArg.
func (b *Block) SetArgs(args []*Value) {
	b.args = slices.Clone(args)
	for i, arg := range b.args {
		arg.index = int32(i)
	}
}

// First returns the block's first op, or nil.
func (b *Block) First() *Op { return b.first }

// Last returns the block's last op, usually its terminator, or nil.
func (b *Block) Last() *Op { return b.last }

// Ops yields the block's ops in order. The loop may move or erase the current one.
func (b *Block) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := b.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			op = next
		}
	}
}

// Backward yields the block's ops last to first. The loop may move or erase the current one.
func (b *Block) Backward() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := b.last; op != nil; {
			prev := op.prev
			if !yield(op) {
				return
			}
			op = prev
		}
	}
}

// Region returns the region that holds the block, or nil. The block may be nil.
func (b *Block) Region() *Region {
	if b == nil {
		return nil
	}
	return b.region
}

// Parent returns the op whose region holds the block, or nil. The block may be nil.
func (b *Block) Parent() *Op {
	if b == nil || b.region == nil {
		return nil
	}
	return b.region.parent
}

// Next returns the block after this one in its region, or nil.
func (b *Block) Next() *Block { return b.next }

// Prev returns the block before this one in its region, or nil.
func (b *Block) Prev() *Block { return b.prev }

// IsEntry reports whether the block is the first of its region.
func (b *Block) IsEntry() bool { return b.region != nil && b.prev == nil }

// Ancestor returns the op of this block that is or contains op, or nil.
func (b *Block) Ancestor(op *Op) *Op {
	for op != nil && op.block != b {
		op = op.Parent()
	}
	return op
}

// Insert puts op, taken from wherever it is, before another op of this block,
// or at its end if before is nil.
func (b *Block) Insert(op, before *Op) {
	if op == before {
		return
	}
	op.Detach()
	op.block, op.next = b, before
	if before == nil {
		op.prev, b.last = b.last, op
	} else {
		op.prev, before.prev = before.prev, op
	}
	if op.prev == nil {
		b.first = op
	} else {
		op.prev.next = op
	}
	op.guessOrder()
}

// Detach takes the op out of its block, if it is in one, and keeps its uses.
func (op *Op) Detach() {
	b := op.block
	if b == nil {
		return
	}
	if op.prev == nil {
		b.first = op.next
	} else {
		op.prev.next = op.next
	}
	if op.next == nil {
		b.last = op.prev
	} else {
		op.next.prev = op.prev
	}
	op.block, op.prev, op.next = nil, nil, nil
}

// An Edge leads from a terminator to one of its successors.
type Edge struct {
	From  *Op
	Index int // among From's successors
	To    *Block
	next  *Edge
	prev  **Edge
}

// Edges yields the edges that lead to the block. The loop may redirect the current one.
func (b *Block) Edges() iter.Seq[*Edge] {
	return func(yield func(*Edge) bool) {
		for edge := b.firstEdge; edge != nil; {
			next := edge.next
			if !yield(edge) {
				return
			}
			edge = next
		}
	}
}

// HasPredecessors reports whether any edge leads to the block.
func (b *Block) HasPredecessors() bool { return b.firstEdge != nil }

// SoleEdge returns the edge that leads to the block if there is exactly one, and otherwise nil.
func (b *Block) SoleEdge() *Edge {
	if b.firstEdge != nil && b.firstEdge.next == nil {
		return b.firstEdge
	}
	return nil
}

// Successors yields the targets of the block's terminator.
func (b *Block) Successors() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		if b.last == nil {
			return
		}
		for _, edge := range b.last.edges() {
			if !yield(edge.To) {
				return
			}
		}
	}
}

func (e *Edge) link(to *Block) {
	e.To, e.next, e.prev = to, to.firstEdge, &to.firstEdge
	if e.next != nil {
		e.next.prev = &e.next
	}
	to.firstEdge = e
}

func (e *Edge) unlink() {
	if e.prev == nil {
		return
	}
	*e.prev = e.next
	if e.next != nil {
		e.next.prev = e.prev
	}
	e.next, e.prev = nil, nil
}
