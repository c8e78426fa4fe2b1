package mir

import "slices"

// A loop is found from its back edges, those that go to a block that dominates their source. That block is its header,
// and its body is all that reaches a back edge without passing the header. Passes rely on one shape, which Analyze restores:
//
//	preheader -> header -> ... -> latch -> header
//
// Since the blocks of a loop are contiguous, whether it has a block is a comparison of two numbers.

// A Loop is a natural loop. It is entered only from its preheader, which has
// no other successor, and its blocks are contiguous, the header first.
type Loop struct {
	Header, Preheader *Block
	Blocks            []*Block // those of inner loops included
	Parent            *Loop
	Depth             int
	Index             int // in Func.Loops

	height int // of the nest that it heads
}

// Contains reports whether a block, which may be nil, is in the loop.
func (l *Loop) Contains(b *Block) bool {
	inner := b.loop()
	if inner == nil {
		return false
	}
	// Its header is asked about, since a block that a pass has just added has a loop but no Index.
	position := int(inner.Header.Index - l.Header.Index)
	return position >= 0 && position < len(l.Blocks)
}

// IsInnermost reports whether the loop has none inside.
func (l *Loop) IsInnermost() bool {
	return !slices.ContainsFunc(l.Blocks, func(b *Block) bool { return b.Loop != l })
}

// Latch returns the block that jumps back to the header, or nil if several do.
func (l *Loop) Latch() *Block {
	if len(l.Header.Preds) != 2 {
		return nil
	}
	return l.Header.Preds[1-l.Header.PredIndex(l.Preheader)]
}

// Exit returns the edge that leaves the loop, or nils unless there is just one.
func (l *Loop) Exit() (from, to *Block) {
	for _, b := range l.Blocks {
		for _, succ := range b.Succs {
			if !l.Contains(succ) {
				if from != nil {
					return nil, nil
				}
				from, to = b, succ
			}
		}
	}
	return from, to
}

// Incoming returns the first and the next value of a header phi, in a loop with one latch.
func (l *Loop) Incoming(phi *Value) (first, next *Value) {
	i := l.Header.PredIndex(l.Preheader)
	return phi.Args[i], phi.Args[1-i]
}

func (b *Block) loop() *Loop {
	if b == nil {
		return nil
	}
	return b.Loop
}

// Depth returns the number of loops around a block, which may be nil.
func (b *Block) Depth() int {
	if l := b.loop(); l != nil {
		return l.Depth
	}
	return 0
}

// addPreheaders reports whether any loop lacked one.
func (f *Func) addPreheaders() (added bool) {
	var entries []*Block
	for _, header := range f.Blocks {
		entries = entries[:0]
		for _, pred := range header.Preds {
			if !header.Dominates(pred) {
				entries = append(entries, pred)
			}
		}
		hasBackEdge := len(entries) < len(header.Preds)
		if !hasBackEdge {
			continue
		}
		hasPreheader := len(entries) == 1 && len(entries[0].Succs) == 1
		if !hasPreheader {
			f.mergeEntries(header, entries)
			added = true
		}
	}
	return added
}

// mergeEntries routes some edges into header through one new block.
func (f *Func) mergeEntries(header *Block, entries []*Block) {
	merge := f.SplitEdge(entries[0], header)
	if len(entries) == 1 {
		return
	}
	phis := header.Phis()
	for _, phi := range phis {
		arg := &phi.Args[header.PredIndex(merge)]
		*arg = f.NewPhi(merge, phi.Type, phi.Origin, *arg)
	}
	for _, entry := range entries[1:] {
		for i, phi := range phis {
			merge.Values[i].Args = append(merge.Values[i].Args, phi.Args[header.PredIndex(entry)])
		}
		position := slices.Index(entry.Succs, header)
		RemoveEdge(entry, header)
		entry.Succs = slices.Insert(entry.Succs, position, merge)
		merge.Preds = append(merge.Preds, entry)
	}
}

// maxNest bounds the depth of loops, and so the work that passes do for each loop around a value.
// In a deeper nest the outer cycles are no loops to them.
const maxNest = 32

// findLoops walks back from each back edge, inner loops first.
func (f *Func) findLoops() {
	f.Loops = nil
	var work []*Block
	for _, header := range slices.Backward(f.Blocks) {
		var preheader *Block
		for _, pred := range header.Preds {
			if header.Dominates(pred) {
				work = append(work, pred)
			} else {
				preheader = pred
			}
		}
		if len(work) == 0 {
			continue
		}
		loop := &Loop{Header: header, Preheader: preheader, height: 1}
		header.Loop = loop
		f.Loops = append(f.Loops, loop)
		for len(work) > 0 {
			b := work[len(work)-1]
			work = loop.absorb(b, work[:len(work)-1])
		}
	}
	f.dropTallLoops()
	slices.Reverse(f.Loops)
	for i, loop := range f.Loops {
		loop.Index, loop.Depth = i, 1
		if loop.Parent != nil {
			loop.Depth += loop.Parent.Depth
		}
	}
}

// absorb adds b, or the whole loop that already has it, and extends the work
// list with the blocks that lead there.
func (l *Loop) absorb(b *Block, work []*Block) []*Block {
	inner := b.Loop
	if inner == nil {
		b.Loop = l
		return append(work, b.Preds...)
	}
	for inner.Parent != nil {
		inner = inner.Parent
	}
	if inner == l {
		return work
	}
	inner.Parent = l
	l.height = max(l.height, inner.height+1)
	return append(work, inner.Preheader)
}

// dropTallLoops forgets the loops that head a nest of more than maxNest.
func (f *Func) dropTallLoops() {
	isTall := func(l *Loop) bool { return l != nil && l.height > maxNest }
	f.Loops = slices.DeleteFunc(f.Loops, isTall)
	for _, l := range f.Loops {
		if isTall(l.Parent) {
			l.Parent = nil
		}
	}
	for _, b := range f.Blocks {
		if isTall(b.Loop) {
			b.Loop = nil
		}
	}
}

// HasOtherCycles reports whether some cycle of blocks is not one of Loops, as when it has two entries.
// A block may then run more often than the loop around it makes passes.
func (f *Func) HasOtherCycles() bool {
	for _, b := range f.Blocks {
		for _, succ := range b.Succs {
			if succ.Index > b.Index {
				continue
			}
			isBackEdge := succ.Loop != nil && succ.Loop.Header == succ && succ.Loop.Contains(b)
			if !isBackEdge {
				return true
			}
		}
	}
	return false
}

// groupLoops reorders the blocks so that each loop is contiguous. At its header a loop takes
// room for all of its blocks from the loop around it, and they then fill that in their old order.
func (f *Func) groupLoops() {
	size := make([]int, len(f.Loops))
	for _, b := range f.Blocks {
		for l := b.Loop; l != nil; l = l.Parent {
			size[l.Index]++
		}
	}
	order := make([]*Block, len(f.Blocks))
	free, outside := make([][]*Block, len(f.Loops)), order
	take := func(l *Loop, n int) []*Block {
		space := &outside
		if l != nil {
			space = &free[l.Index]
		}
		taken := (*space)[:n:n]
		*space = (*space)[n:]
		return taken
	}
	for _, b := range f.Blocks {
		if l := b.Loop; l != nil && l.Header == b {
			l.Blocks = take(l.Parent, size[l.Index])
			free[l.Index] = l.Blocks
		}
		take(b.Loop, 1)[0] = b
	}
	f.setOrder(order)
}
