package mach

import "slices"

// Layout settles the order of the blocks of a function that has its registers,
// and leaves only real instructions. Empty blocks go, traps and detours
// move to the end, and jumps to the next block fall through.
//
//	b1:  branch less, b2, b3          b1:  jge b3
//	b2:  ...                          b2:  ...
func Layout(f *Func) {
	order := orderBlocks(f.Blocks)
	buffer := scratchPool.Get().(*[]Instr)
	code, ends := (*buffer)[:0], make([]int, len(order))
	for i, b := range order {
		var next *Block
		if i+1 < len(order) {
			next = order[i+1]
		}
		code = finishBlock(code, f, b, next)
		ends[i] = len(code)
	}
	finished, start := slices.Clone(code), 0
	for i, b := range order {
		b.Instrs = finished[start:ends[i]]
		start = ends[i]
		b.Aligned = b.Loop != nil && b.Loop.Header == b.Block && b.Loop.IsInnermost()
	}
	*buffer = code
	scratchPool.Put(buffer)
	scratchPool.Put(f.scratch)
	f.Blocks, f.scratch = order, nil
}

// orderBlocks returns the blocks that are not empty, with those that seldom run at the end.
func orderBlocks(all []*Block) []*Block {
	order := make([]*Block, 0, len(all))
	var cold []*Block
	for _, b := range all {
		traps := b.Instrs[len(b.Instrs)-1].Op == Trap
		switch {
		case skipEmpty(all, b) != b:
		case traps && b.Index > 0, isDetour(b):
			cold = append(cold, b)
		default:
			order = append(order, b)
		}
	}
	return append(order, cold...)
}

// finishBlock appends the real instructions of a block that next will follow.
func finishBlock(code []Instr, f *Func, b, next *Block) []Instr {
	successor := func(i int) *Block { return skipEmpty(f.Blocks, f.Blocks[b.Succs[i].Index]) }
	last := len(b.Instrs) - 1
	for i := range last {
		code = f.ISA.Finish(code, f, &b.Instrs[i], b.Instrs[i+1:])
	}
	switch end := &b.Instrs[last]; end.Op {
	case Branch:
		yes, no := successor(0), successor(1)
		if yes == next {
			yes, no = no, yes
			end.Imm ^= 1 // the opposite condition
		}
		code = appendJump(code, f, end, yes, nil)
		if no == next {
			return code
		}
		return appendJump(code, f, &Instr{Op: Jump, Origin: end.Origin}, no, nil)
	case Jump:
		return appendJump(code, f, end, successor(0), next)
	default:
		return f.ISA.Finish(code, f, end, nil)
	}
}

// isDetour reports whether b only holds the moves for an edge that jumps ahead, as past a loop.
func isDetour(b *Block) bool {
	isOnEdge := len(b.Values) == 1 && len(b.Preds) == 1 && len(b.Succs) == 1
	if !isOnEdge {
		return false
	}
	from, to := b.Preds[0], b.Succs[0]
	skipsAhead := from.Index+1 < b.Index && b.Index < to.Index
	return skipsAhead && len(to.Preds) > 1 && to.Loop == from.Loop
}

// skipEmpty follows blocks that only jump. It gives up on a cycle of them.
func skipEmpty(blocks []*Block, b *Block) *Block {
	const maxChain = 16
	end := b
	for range maxChain {
		if len(end.Instrs) != 1 || end.Instrs[0].Op != Jump {
			return end
		}
		end = blocks[end.Succs[0].Index]
	}
	return b
}

func appendJump(code []Instr, f *Func, jump *Instr, to, next *Block) []Instr {
	if to == next {
		return code
	}
	jump.Target = to
	to.Labelled = true
	return f.ISA.Finish(code, f, jump, nil)
}
