package regalloc

import (
	"cmp"
	"slices"
	"sort"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// A span is the positions from one up to but not including another.
type span struct{ from, to int32 }

// A life is a sorted list of spans that do not overlap.
type life []span

// after returns the spans that end after a position.
func (l life) after(position int32) life {
	return l[sort.Search(len(l), func(i int) bool { return l[i].to > position }):]
}

func (l life) covers(position int32) bool {
	rest := l.after(position)
	return len(rest) > 0 && rest[0].from <= position
}

func (l life) overlaps(other life) bool {
	if len(l) < len(other) {
		l, other = other, l
	}
	for _, s := range other {
		if l = l.after(s.from); len(l) > 0 && l[0].from < s.to {
			return true
		}
	}
	return false
}

func (l life) length() (n int32) {
	for _, s := range l {
		n += s.to - s.from
	}
	return n
}

func (l life) within(bounds span) (part life) {
	for _, s := range l.after(bounds.from) {
		if s.from >= bounds.to {
			break
		}
		part = append(part, span{max(s.from, bounds.from), min(s.to, bounds.to)})
	}
	return part
}

// join adds the spans of the shorter of two lives that do not overlap to the longer.
func (l life) join(other life) life {
	if len(l) < len(other) {
		l, other = other, l
	}
	for _, s := range other {
		switch i := len(l) - len(l.after(s.from)); {
		case i > 0 && l[i-1].to == s.from:
			l[i-1].to = s.to
		case i < len(l) && l[i].from == s.to:
			l[i].from = s.from
		default:
			l = slices.Insert(l, i, s)
		}
	}
	return l
}

// tidy sorts spans and joins those that touch.
func tidy(spans life) life {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	joined := spans[:0]
	for _, s := range spans {
		if last := len(joined) - 1; last >= 0 && s.from <= joined[last].to {
			joined[last].to = max(joined[last].to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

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
			a.instrs, a.blockOf = append(a.instrs, &b.Instrs[i]), append(a.blockOf, b)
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
	// By block: the last register, counted from 1, that it was found to write or to pass on.
	writer, liveOut := make([]int, len(a.Blocks)), make([]int, len(a.Blocks))
	lastWrite := make([]int32, len(a.Blocks))
	var work []*mir.Block
	var spans life
	room := make(life, 0, 2*len(a.virtuals))
	for i := range a.virtuals {
		p, stamp := &a.virtuals[i].whole, i+1
		spans = spans[:0]
		reach := func(b *mir.Block, to int32) {
			if writer[b.Index] == stamp {
				spans = append(spans, span{lastWrite[b.Index], to})
			} else {
				spans, work = append(spans, span{a.spanOf(b).from, to}), append(work, b.Preds...)
			}
		}
		for _, r := range p.refs {
			b := a.blockOf[r.instr].Block
			if a.reads(r) {
				reach(b, 2*r.instr+1)
			}
			if a.writes(r) {
				writer[b.Index], lastWrite[b.Index] = stamp, 2*r.instr+1
				spans = append(spans, span{2*r.instr + 1, 2*r.instr + 2})
			}
		}
		for len(work) > 0 {
			b := work[len(work)-1]
			if work = work[:len(work)-1]; liveOut[b.Index] != stamp {
				liveOut[b.Index] = stamp
				reach(b, a.spanOf(b).to)
			}
		}
		start := len(room)
		room = append(room, tidy(spans)...)
		p.life = slices.Clip(room[start:])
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

// coalesce merges the two sides of each copy where it can, and empties the copy.
func (a *allocator) coalesce() {
	var copies []int32
	for i, in := range a.instrs {
		if in.Op == mach.Copy && in.Regs[0].IsVirtual() && in.Regs[1].IsVirtual() {
			copies = append(copies, int32(i))
		}
	}
	slices.SortStableFunc(copies, func(i, j int32) int { return cmp.Compare(a.frequency(j), a.frequency(i)) })
	for _, i := range copies {
		in := a.instrs[i]
		dst, src := a.virtual(in.Regs[0]), a.virtual(in.Regs[1])
		if dst != src {
			if dst.whole.life.overlaps(src.whole.life) {
				continue
			}
			src.whole.life = src.whole.life.join(dst.whole.life)
			src.Size, dst.merged = max(src.Size, dst.Size), src
		}
		in.Regs = [mach.NumSlots]mach.Reg{}
	}
}
