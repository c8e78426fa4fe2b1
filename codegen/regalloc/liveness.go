package regalloc

import (
	"slices"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// A register is live from a write to each read that may see it. Each register is traced by itself, backward from its reads:
// up its block to a write, or else to the top and on into every predecessor. That takes time in
// proportion to the life, and needs no sets of live registers for blocks.
//
//	0:  mov %1, 5          writes at 1
//	1:  mov %2, 7
//	2:  add %2, %1         reads at 4          %1 lives in [1, 5)

// A ref is a place where an instruction names a register.
type ref struct {
	instr int32
	slot  uint8
}

func (a *allocator) reads(r ref) bool  { return a.instrs[r.instr].ReadsSlot(int(r.slot)) }
func (a *allocator) writes(r ref) bool { return a.instrs[r.instr].WritesSlot(int(r.slot)) }

func (a *allocator) number() {
	for _, b := range a.Blocks {
		a.starts = append(a.starts, int32(len(a.instrs)))
		for i := range b.Instrs {
			a.instrs = append(a.instrs, &b.Instrs[i])
			a.blockOf = append(a.blockOf, b)
		}
	}
	a.starts = append(a.starts, int32(len(a.instrs)))
	for _, v := range a.Virtuals {
		a.virtuals = append(a.virtuals, virtual{Virtual: v})
	}
}

// spanOf returns the positions of a run of blocks.
func (a *allocator) spanOf(blocks ...*mir.Block) span {
	return span{2 * a.starts[blocks[0].Index], 2 * a.starts[blocks[len(blocks)-1].Index+1]}
}

// virtual returns the record of a register, or of the one that it was merged into.
func (a *allocator) virtual(r mach.Reg) *virtual {
	v := &a.virtuals[r-mach.FirstVirtual]
	for v.merged != nil {
		if v.merged.merged != nil {
			v.merged = v.merged.merged
		}
		v = v.merged
	}
	return v
}

// findRefs lists the refs of each register in order, and within an instruction the reads first.
func (a *allocator) findRefs() {
	const typical = 3
	a.refRoom = slices.Grow(a.refRoom, typical*len(a.virtuals))
	for i := range a.virtuals {
		a.virtuals[i].whole.refs = a.refRoom[typical*i : typical*i : typical*(i+1)]
	}
	for i, in := range a.instrs {
		for slot := mach.NumSlots - 1; slot >= 0; slot-- {
			if r := in.Regs[slot]; r.IsVirtual() {
				p := &a.virtual(r).whole
				p.refs = append(p.refs, ref{int32(i), uint8(slot)})
			}
		}
	}
}

// findLives walks back from each read to the writes that reach it.
func (a *allocator) findLives() {
	a.findFixed()
	t := lifeTracer{allocator: a, blocks: make([]blockMarks, len(a.Blocks))}
	room := make(life, 0, 2*len(a.virtuals))
	for i := range a.virtuals {
		p := &a.virtuals[i].whole
		start := len(room)
		room = append(room, t.trace(p)...)
		p.life = slices.Clip(room[start:])
	}
}

// A lifeTracer finds the life of one register after another, with the same arrays.
type lifeTracer struct {
	*allocator
	blocks []blockMarks // by Index
	work   []*mir.Block // that the register is live at the end of
	spans  life
}

// blockMarks name the last register that a block was found to write, and to pass on.
type blockMarks struct {
	writes, passesOn *piece
	lastWrite        int32 // a position
}

// trace returns a life that is valid until the next call.
func (t *lifeTracer) trace(p *piece) life {
	t.spans = t.spans[:0]
	for _, r := range p.refs {
		b := t.blockOf[r.instr].Block
		position := 2*r.instr + 1 // just past the read, and at the write
		if t.reads(r) {
			t.reach(p, b, position)
		}
		if t.writes(r) {
			t.blocks[b.Index].writes, t.blocks[b.Index].lastWrite = p, position
			t.spans = append(t.spans, span{position, position + 1})
		}
	}
	for len(t.work) > 0 {
		b := t.work[len(t.work)-1]
		t.work = t.work[:len(t.work)-1]
		if marks := &t.blocks[b.Index]; marks.passesOn != p {
			marks.passesOn = p
			t.reach(p, b, t.spanOf(b).to)
		}
	}
	return tidy(t.spans)
}

// reach makes a register live in a block up to a position, from its last write there or else from the predecessors.
func (t *lifeTracer) reach(p *piece, b *mir.Block, to int32) {
	from := t.blocks[b.Index].lastWrite
	if t.blocks[b.Index].writes != p {
		from = t.spanOf(b).from
		t.work = append(t.work, b.Preds...)
	}
	if last := len(t.spans) - 1; last >= 0 && t.spans[last].from == to {
		t.spans[last].from = from // most walks go straight up, and then leave little to sort
	} else {
		t.spans = append(t.spans, span{from, to})
	}
}

// findFixed finds the lives of physical registers, which never leave a block.
func (a *allocator) findFixed() {
	read := func(r mach.Reg, i int) {
		if l := a.fixed[r]; len(l) > 0 { // the stack pointer is read without being written
			l[len(l)-1].to = max(l[len(l)-1].to, int32(2*i+1))
		}
	}
	write := func(r mach.Reg, i int) { a.fixed[r] = append(a.fixed[r], span{int32(2*i + 1), int32(2*i + 2)}) }
	for i, in := range a.instrs {
		for slot, r := range in.Regs {
			if r.IsPhysical() && in.ReadsSlot(slot) {
				read(r, i)
			}
		}
		if in.Fixed != nil {
			for _, r := range in.Fixed.Reads {
				read(r, i)
			}
			for _, r := range in.Fixed.Writes {
				write(r, i)
			}
		}
		if in.Regs[0].IsPhysical() && in.WritesSlot(0) {
			write(in.Regs[0], i)
		}
	}
}
