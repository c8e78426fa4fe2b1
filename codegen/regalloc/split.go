package regalloc

import (
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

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
		loop, end := childLoop(p.loop, block), a.spanOf(block).to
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
	widest, margin := int32(0), len(refs)/mach.NumSlots/4*mach.NumSlots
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
