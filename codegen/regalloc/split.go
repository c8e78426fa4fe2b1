package regalloc

import (
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// A life that finds no register is cut along the structure of the code. One that crosses blocks gets a piece for
// each loop that uses it, one level down, and for each other block that does. One within a block is cut at its widest gap.
//
//	%1 = ...             piece 1, which stores it
//	loop A: (no use)     none: A has one more register
//	loop B: use %1       piece 2, loaded ahead of B

// split replaces p by smaller pieces, and adds them to waiting.
func (a *allocator) split(p *piece, waiting []*piece) []*piece {
	add := func(refs []ref, loop *mir.Loop) {
		bounds := span{2 * refs[0].instr, 2*refs[len(refs)-1].instr + 2}
		if loop != nil {
			bounds = a.spanOf(loop.Blocks...)
		} else if !a.writes(refs[len(refs)-1]) {
			bounds.to--
		}
		part := &piece{of: p.of, life: p.life.within(bounds), refs: refs, loop: loop, local: loop == nil}
		a.weigh(part)
		a.pieces = append(a.pieces, part)
		waiting = append(waiting, part)
	}
	p.split = true
	if p.local {
		cut := widestGap(p.refs)
		add(p.refs[:cut], nil)
		add(p.refs[cut:], nil)
		return waiting
	}
	for refs := p.refs; len(refs) > 0; {
		block := a.blockOf[refs[0].instr].Block
		loop := childLoop(p.loop, block)
		end := a.spanOf(block).to
		if loop != nil {
			end = a.spanOf(loop.Blocks...).to
		}
		n := 1
		for n < len(refs) && 2*refs[n].instr < end {
			n++
		}
		add(refs[:n], loop)
		refs = refs[n:]
	}
	return waiting
}

// childLoop returns the loop directly within parent that contains b, or nil.
func childLoop(parent *mir.Loop, b *mir.Block) (child *mir.Loop) {
	for l := b.Loop; l != parent; l = l.Parent {
		child = l
	}
	return child
}

// widestGap returns where to cut a list of refs. A long list is cut near its
// middle, so that repeated cuts take little time.
func widestGap(refs []ref) (cut int) {
	// About a quarter at each end is left out, but only of a list that is longer than one instruction's could be.
	margin := len(refs) / (4 * mach.NumSlots) * mach.NumSlots
	widest := int32(0)
	for i := 1 + margin; i < len(refs)-margin; i++ {
		if gap := refs[i].instr - refs[i-1].instr; gap > widest {
			widest, cut = gap, i
		}
	}
	if cut == 0 {
		panic("regalloc: an instruction needs more registers than there are")
	}
	return cut
}
