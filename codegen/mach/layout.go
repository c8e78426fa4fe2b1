package mach

import "slices"

// Layout settles the order of the blocks of a function that has its registers,
// and leaves only real instructions. Empty blocks go, traps and detours
// move to the end, and jumps to the next block fall through.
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
		b.Instrs, start = finished[start:ends[i]], ends[i]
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
		switch {
		case skipEmpty(all, b) != b:
		case b.Index > 0 && b.Instrs[len(b.Instrs)-1].Op == Trap, isDetour(b):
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
			yes, no, end.Imm = no, yes, end.Imm^1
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
	return len(b.Values) == 1 && len(b.Preds) == 1 && len(b.Succs) == 1 && len(b.Succs[0].Preds) > 1 &&
		b.Preds[0].Index+1 < b.Index && b.Index < b.Succs[0].Index && b.Succs[0].Loop == b.Preds[0].Loop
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
	jump.Target, to.Labelled = to, true
	return f.ISA.Finish(code, f, jump, nil)
}
