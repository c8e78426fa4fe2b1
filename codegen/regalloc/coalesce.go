package regalloc

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/codegen/mach"
)

// Selection copies freely: for each phi, and before each instruction that overwrites an operand. If the two sides of a copy
// are never live at once, they can be one register, and the copy goes:
//
//	copy %2, %1
//	add  %2, 8          add %1, 8
//
// Merging one pair may keep another apart, so the copies that run most often go first.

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
			src.Size = max(src.Size, dst.Size)
			dst.merged = src
		}
		in.Regs = [mach.NumSlots]mach.Reg{}
	}
}
