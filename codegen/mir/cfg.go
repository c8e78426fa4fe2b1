package mir

import "slices"

// A Loop is a natural loop. It is entered only from its preheader, which has
// no other successor, and its blocks are contiguous, the header first.
type Loop struct {
	Header, Preheader *Block
	Blocks            []*Block // those of inner loops included
	Parent            *Loop
	Depth             int
	Index             int // in Func.Loops
}

// Contains reports whether a block, which may be nil, is in the loop.
func (l *Loop) Contains(b *Block) bool {
	inner := b.loop()
	return inner != nil && uint32(inner.Header.Index-l.Header.Index) < uint32(len(l.Blocks))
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

// Dominates reports whether every path to other passes through b.
func (b *Block) Dominates(other *Block) bool { return b.enter <= other.enter && other.exit <= b.exit }

// AddEdge adds a successor, and args to its phis.
func AddEdge(from, to *Block, args ...*Value) {
	from.Succs = append(from.Succs, to)
	to.Preds = append(to.Preds, from)
	for i, arg := range args {
		to.Values[i].Args = append(to.Values[i].Args, arg)
	}
}

// RemoveEdge removes an edge and its phi arguments.
func RemoveEdge(from, to *Block) {
	i, j := to.PredIndex(from), slices.Index(from.Succs, to)
	to.Preds = slices.Delete(to.Preds, i, i+1)
	from.Succs = slices.Delete(from.Succs, j, j+1)
	for _, phi := range to.Phis() {
		phi.Args = slices.Delete(phi.Args, i, i+1)
	}
}

// MoveSuccs hands the outgoing edges of one block to another.
func MoveSuccs(from, to *Block) {
	to.Succs, from.Succs = from.Succs, nil
	for _, succ := range to.Succs {
		succ.Preds[succ.PredIndex(from)] = to
	}
}

// SplitEdge puts a new block on an edge, and returns it.
func (f *Func) SplitEdge(from, to *Block) *Block {
	mid := f.jumpBlock(from.Terminator())
	mid.Preds, mid.Succs = []*Block{from}, []*Block{to}
	from.Succs[slices.Index(from.Succs, to)] = mid
	to.Preds[to.PredIndex(from)] = mid
	return mid
}

func (f *Func) jumpBlock(like *Value) *Block {
	b := f.NewBlock()
	b.Values = []*Value{f.newValue(&Value{Op: Jump, Block: b, Origin: like.Origin}, nil)}
	return b
}

// Analyze drops unreachable blocks, finds dominators and loops, gives each
// loop a preheader, and orders the blocks so that definitions precede uses.
func (f *Func) Analyze() {
	for {
		f.orderBlocks()
		f.findDominators()
		if !f.addPreheaders() {
			break
		}
	}
	f.findLoops()
	if len(f.Loops) > 0 {
		f.groupLoops()
	}
}

// orderBlocks puts the reachable blocks in reverse postorder.
func (f *Func) orderBlocks() {
	const unreached = -1
	for _, b := range f.Blocks {
		b.Index, b.Idom, b.Loop = unreached, nil, nil
	}
	// While a block is on the stack, its Index counts the successors visited.
	order, stack := make([]*Block, 0, len(f.Blocks)), []*Block{f.Blocks[0]}
	stack[0].Index = 0
	for len(stack) > 0 {
		b := stack[len(stack)-1]
		if int(b.Index) == len(b.Succs) {
			order, stack = append(order, b), stack[:len(stack)-1]
			continue
		}
		b.Index++
		if succ := b.Succs[len(b.Succs)-int(b.Index)]; succ.Index == unreached {
			succ.Index = 0
			stack = append(stack, succ)
		}
	}
	for _, b := range f.Blocks {
		for b.Index == unreached && len(b.Succs) > 0 {
			RemoveEdge(b, b.Succs[0])
		}
	}
	slices.Reverse(order)
	f.setOrder(order)
}

func (f *Func) setOrder(order []*Block) {
	f.Blocks = order
	for i, b := range order {
		b.Index = int32(i)
	}
}

// findDominators uses the iteration of Cooper, Harvey and Kennedy.
func (f *Func) findDominators() {
	entry := f.Blocks[0]
	for changed := true; changed; {
		changed = false
		for _, b := range f.Blocks[1:] {
			var idom *Block
			// From the last back, the walks up the tree do not repeat each other.
			for _, pred := range slices.Backward(b.Preds) {
				if pred == entry || pred.Idom != nil {
					idom = commonDominator(idom, pred)
				}
			}
			changed = changed || idom != b.Idom
			b.Idom = idom
		}
	}
	// A block's interval holds one number for each block that it dominates.
	size := make([]int32, len(f.Blocks))
	for i, b := range slices.Backward(f.Blocks) {
		if size[i]++; b != entry {
			size[b.Idom.Index] += size[i]
		}
	}
	entry.enter, entry.exit = 0, 1
	for i, b := range f.Blocks[1:] {
		b.enter, b.exit = b.Idom.exit, b.Idom.exit+1
		b.Idom.exit += size[i+1]
	}
}

func commonDominator(a, b *Block) *Block {
	for a != nil && a != b {
		if a.Index > b.Index {
			a = a.Idom
		} else {
			b = b.Idom
		}
	}
	return b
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
		if len(entries) < len(header.Preds) && (len(entries) > 1 || len(entries[0].Succs) > 1) {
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
		loop := &Loop{Header: header, Preheader: preheader}
		header.Loop = loop
		f.Loops = append(f.Loops, loop)
		for len(work) > 0 {
			b := work[len(work)-1]
			work = loop.absorb(b, work[:len(work)-1])
		}
	}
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
	return append(work, inner.Preheader)
}

// groupLoops reorders the blocks so that each loop is contiguous.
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
