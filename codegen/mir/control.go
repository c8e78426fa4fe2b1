package mir

// Jump ends the block, and passes args to the phis of its successor.
func (b *Builder) Jump(to *Block, args ...*Value) {
	b.Emit(Jump, Void, 0)
	AddEdge(b.Block, to, args...)
}

// Branch ends the block. The two successors differ; the caller extends their phis.
func (b *Builder) Branch(cond *Value, yes, no *Block) {
	b.Emit(Branch, Void, 0, cond)
	AddEdge(b.Block, yes)
	AddEdge(b.Block, no)
}

// Repeat builds a loop that runs body at least once, and until it returns a
// false condition. It carries values from one pass to the next, starting with
// initial, and returns the last. The block must not have its terminator yet.
func (b *Builder) Repeat(initial []*Value, body func(carried []*Value) (next []*Value, again *Value)) []*Value {
	before := b.Block
	loop, after := b.Func.continuation(before), b.Func.continuation(before)
	MoveSuccs(before, after)
	carried := make([]*Value, len(initial))
	for i, v := range initial {
		carried[i] = b.Func.NewPhi(loop, v.Type, b.Origin)
	}
	b.Jump(loop, initial...)
	b.Block = loop
	next, again := body(carried)
	b.Branch(again, loop, after)
	for i, phi := range carried {
		phi.Args = append(phi.Args, next[i])
	}
	b.Block = after
	return next
}

// When builds code that runs only if cond holds. It returns what then does, or
// else otherwise. The block must not have its terminator yet.
func (b *Builder) When(cond *Value, otherwise []*Value, then func() []*Value) []*Value {
	if cond.Is(0) {
		return otherwise
	}
	before, inside := b.Block, b.Func.NewBlock()
	after := b.Func.continuation(before)
	MoveSuccs(before, after)
	merged := make([]*Value, len(otherwise))
	for i, v := range otherwise {
		merged[i] = b.Func.NewPhi(after, v.Type, b.Origin, v)
	}
	b.Branch(cond, inside, after)
	// The new block has no place in the dominator tree, so it shares no values.
	dominance := b.dominance
	b.Block, b.dominance = inside, false
	b.Jump(after, then()...)
	b.Block, b.dominance = after, dominance
	return merged
}

// continuation returns a new block that dominates what b does.
func (f *Func) continuation(b *Block) *Block {
	next := f.NewBlock()
	next.enter, next.exit, next.Loop = b.enter, b.exit, b.Loop
	return next
}
