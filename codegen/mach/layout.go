package mach

// Layout settles the order of the blocks of a function that has its registers,
// and leaves only real instructions. Empty blocks go, traps and detours
// move to the end, and jumps to the next block fall through.
func Layout(f *Func) {
	all := f.Blocks
	successor := func(b *Block, i int) *Block { return skipEmpty(all, all[b.Succs[i].Index]) }
	var order, cold []*Block
	total := 0
	for _, b := range all {
		total += len(b.Instrs)
		switch {
		case skipEmpty(all, b) != b:
		case b.Index > 0 && b.Instrs[len(b.Instrs)-1].Op == Trap, isDetour(b):
			cold = append(cold, b)
		default:
			order = append(order, b)
		}
	}
	order = append(order, cold...)

	code := make([]Instr, 0, total+len(f.Saved)*2+len(order)/4)
	finished := make([][]Instr, len(order))
	for i, b := range order {
		start, last := len(code), len(b.Instrs)-1
		for j := range last {
			code = f.ISA.Finish(code, f, &b.Instrs[j], b.Instrs[j+1:])
		}
		var next *Block
		if i+1 < len(order) {
			next = order[i+1]
		}
		switch end := b.Instrs[last]; end.Op {
		case Branch:
			yes, no := successor(b, 0), successor(b, 1)
			if yes == next {
				yes, no, end.Imm = no, yes, end.Imm^1
			}
			code = appendJump(code, f, end, yes, nil)
			end.Op = Jump
			code = appendJump(code, f, end, no, next)
		case Jump:
			code = appendJump(code, f, end, successor(b, 0), next)
		default:
			code = f.ISA.Finish(code, f, &end, nil)
		}
		finished[i] = code[start:]
	}
	for i, b := range order {
		b.Instrs = finished[i]
		b.Aligned = b.Loop != nil && b.Loop.Header == b.Block && b.Loop.IsInnermost()
	}
	scratchPool.Put(f.scratch)
	f.Blocks, f.scratch = order, nil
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

func appendJump(code []Instr, f *Func, jump Instr, to, next *Block) []Instr {
	if to == next {
		return code
	}
	jump.Target, to.Labelled = to, true
	return f.ISA.Finish(code, f, &jump, nil)
}
