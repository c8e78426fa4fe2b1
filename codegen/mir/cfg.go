package mir

import "slices"

// The graph of blocks. An edge is listed at both of its ends, and a phi has its arguments in the order of its block's
// Preds, so edges change only through the functions here.
//
// Analyze puts the blocks in reverse postorder, in which a block follows all that dominate it. It then numbers
// the dominator tree so that each block has an interval that holds those of the blocks that it dominates:
//
//	b0 -> b1, b2;  b1 -> b3;  b2 -> b3        b0 [0, 4)   b1 [1, 2)   b2 [2, 3)   b3 [3, 4)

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
			order = append(order, b)
			stack = stack[:len(stack)-1]
			continue
		}
		b.Index++
		if succ := b.Succs[len(b.Succs)-int(b.Index)]; succ.Index == unreached {
			succ.Index = 0
			stack = append(stack, succ)
		}
	}
	for _, b := range f.Blocks { // the phis of reachable blocks forget the others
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

// findDominators uses the iteration of Cooper, Harvey and Kennedy: until nothing changes, a block's
// immediate dominator is the nearest one that its predecessors have in common.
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
	f.numberDominatorTree()
}

// numberDominatorTree gives each block an interval, which holds one number for each block that it dominates.
func (f *Func) numberDominatorTree() {
	entry := f.Blocks[0]
	size := make([]int32, len(f.Blocks))
	for i, b := range slices.Backward(f.Blocks) {
		size[i]++
		if b != entry {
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
