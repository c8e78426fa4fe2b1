package regalloc

import (
	"cmp"
	"slices"
	"sort"

	"github.com/irscope/irscope/codegen/mach"
)

// Once every piece has a register, the code is changed to match. A piece of a split value is joined to its slot:
// by a load before its first read, or in its loop's preheader, and by a store after its last write, or at its loop's exits.
// Those are collected first and merged in at the end, so that the numbers of instructions hold until then.

// An insertion is a load or a store that goes before an instruction.
type insertion struct {
	before int32
	isLoad bool
	instr  mach.Instr
}

// rewrite puts in the physical registers, and the loads and stores of the pieces.
func (a *allocator) rewrite() {
	insertions := a.insertions[:0]
	for _, p := range a.pieces {
		if p.split {
			continue
		}
		isFolded := a.foldReload(p)
		if !isFolded {
			insertions = a.connect(p, insertions)
			a.rename(p)
		}
	}
	for i := range a.virtuals {
		if p := &a.virtuals[i].whole; !p.split {
			a.rename(p)
		}
	}
	a.insertions = insertions
	a.merge(insertions)
	a.findSaved()
}

// merge puts the insertions in their blocks, and drops the instructions that do nothing.
func (a *allocator) merge(insertions []insertion) {
	// Stores come first, since a load may reuse their register.
	rank := func(in insertion) int32 {
		if in.isLoad {
			return 2*in.before + 1
		}
		return 2 * in.before
	}
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(rank(a), rank(b)) })
	for i, b := range a.Blocks {
		old := b.Instrs
		b.Instrs = old[:0]
		added := sort.Search(len(insertions), func(j int) bool { return insertions[j].before >= a.starts[i+1] })
		if added > 0 {
			b.Instrs = make([]mach.Instr, 0, len(old)+added)
		}
		for j := range old {
			number := a.starts[i] + int32(j)
			for len(insertions) > 0 && insertions[0].before == number {
				b.Instrs = append(b.Instrs, insertions[0].instr)
				insertions = insertions[1:]
			}
			in := &old[j]
			copiesToItself := in.Op == mach.Copy && in.Regs[0] == in.Regs[1]
			if in.Op != mach.Undef && !copiesToItself {
				b.Instrs = append(b.Instrs, *in)
			}
		}
	}
}

// foldReload lets the one instruction that reads a piece take it straight from its slot.
func (a *allocator) foldReload(p *piece) bool {
	r := p.refs[0]
	isOneRead := p.local && len(p.refs) == 1 && !a.writes(r)
	if !isOneRead || p.of.constant != nil {
		return false
	}
	return a.ISA.FoldReload(a.instrs[r.instr], int(r.slot), a.home(p.of), p.of.Size)
}

func (a *allocator) rename(p *piece) {
	for _, r := range p.refs {
		a.instrs[r.instr].Regs[r.slot] = p.reg
	}
}

// connect adds the loads and stores that join a piece to its home.
func (a *allocator) connect(p *piece, insertions []insertion) []insertion {
	v, first, last := p.of, p.refs[0], p.refs[len(p.refs)-1]
	insert := func(op *mach.Opcode, before int32) {
		in := mach.NewInstr(op, v.Size)
		if v.constant != nil {
			in = *v.constant
		} else {
			in.At(a.home(v))
		}
		in.Regs[0], in.Origin = p.reg, a.instrs[first.instr].Origin
		insertions = append(insertions, insertion{before, op == mach.Reload, in})
	}
	switch {
	case p.local && a.reads(first):
		insert(mach.Reload, first.instr)
	case !p.local && p.life.covers(a.spanOf(p.loop.Header).from):
		preheaderJump := a.starts[p.loop.Preheader.Index+1] - 1
		insert(mach.Reload, preheaderJump)
	case v.constant != nil && len(p.refs) == 1:
		a.instrs[first.instr].Op = mach.Undef // nothing reads this copy of the constant
	}
	lastWrite := len(p.refs) - 1
	for lastWrite >= 0 && !a.writes(p.refs[lastWrite]) {
		lastWrite--
	}
	switch {
	case lastWrite < 0 || v.constant != nil:
	case !p.local:
		for _, b := range p.loop.Blocks {
			for _, succ := range b.Succs {
				if !p.loop.Contains(succ) && v.whole.life.covers(a.spanOf(succ).from) {
					insert(mach.Spill, a.starts[succ.Index])
				}
			}
		}
	case v.whole.life.covers(2*last.instr + 2):
		insert(mach.Spill, p.refs[lastWrite].instr+1)
	}
	return insertions
}

func (a *allocator) home(v *virtual) mach.Address {
	if v.slot.Base == 0 {
		v.slot = a.NewSlot(int(v.Size))
	}
	return v.slot
}

// findSaved lists the registers in use that the function must preserve.
func (a *allocator) findSaved() {
	for _, r := range a.ISA.Convention().CalleeSaved {
		if len(a.occupied[r]) > 0 {
			a.Saved = append(a.Saved, r)
		}
	}
}
