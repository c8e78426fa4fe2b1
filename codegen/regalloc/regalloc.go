// Package regalloc assigns physical registers, for any target.
//
// Instructions are numbered in block order, in which every loop is contiguous.
// Instruction i reads at position 2i and writes at 2i+1, and the life of a
// register is a sorted list of spans of positions.
//
// First, registers that are joined by a copy and never live together become
// one, hottest copies first. Then each life looks for a free register, long
// lives first and those within one block in order. Failing that it evicts lives
// of less weight, which is the uses per position with each loop counting
// eightfold. Failing that it is split: its home becomes a slot in the frame,
// and pieces of it compete again for the loops and the blocks that use it.
// Pieces split in turn, down to single instructions, which always succeed.
//
// The invariant is that a split value is in its slot wherever it is live and
// none of its pieces is. So a piece loads as it starts and, if it changed the
// value, stores as it ends; a loop that fits the registers has neither inside.
// A constant has no slot, and is loaded anew.
package regalloc

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// A piece is part or all of the life of a virtual register, and gets one register.
type piece struct {
	of     *virtual
	life   life
	refs   []ref
	loop   *mir.Loop // that it spans, if it is a loop's piece
	local  bool      // it runs from its first ref to its last, in one block
	weight float32
	reg    mach.Reg
	split  bool
}

// A virtual is a virtual register, with those that have been merged into it.
type virtual struct {
	mach.Virtual
	whole    piece
	merged   *virtual    // into that one
	constant *mach.Instr // its one definition, if that can be repeated
	slot     mach.Address
	hint     mach.Reg // the register that it was last given
}

type allocator struct {
	*mach.Func
	instrs   []*mach.Instr
	blockOf  []*mach.Block // by instruction
	starts   []int32       // by block, its first instruction; then their number
	virtuals []virtual
	refRoom  []ref
	pieces   []*piece // all that splitting has made
	order    [mach.NumClasses][]mach.Reg

	fixed    [mach.FirstVirtual]life     // where instructions name the register themselves
	occupied [mach.FirstVirtual][]tenant // sorted
	victims  []*piece

	insertions []insertion
}

type tenant struct {
	span
	piece *piece
}

// allocators are recycled, since making their arrays takes as long as filling them.
var allocators = sync.Pool{New: func() any { return new(allocator) }}

func (a *allocator) reset(f *mach.Func) {
	a.Func, a.order = f, f.ISA.Convention().Allocatable
	a.instrs, a.blockOf, a.starts = a.instrs[:0], a.blockOf[:0], a.starts[:0]
	a.virtuals, a.pieces = a.virtuals[:0], a.pieces[:0]
	for r := range mach.FirstVirtual {
		a.fixed[r], a.occupied[r] = a.fixed[r][:0], a.occupied[r][:0]
	}
}

// Allocate replaces the virtual registers of a function by physical ones.
func Allocate(f *mach.Func) {
	a := allocators.Get().(*allocator)
	defer allocators.Put(a)
	a.reset(f)
	if f.GrowsFrame {
		a.order[mach.Integer] = slices.DeleteFunc(slices.Clone(a.order[mach.Integer]), func(r mach.Reg) bool {
			return r == f.ISA.Convention().FramePointer
		})
	}
	a.number()
	a.findRefs()
	a.findLives()
	a.coalesce()
	a.findRefs()
	var waiting []*piece
	for _, p := range a.queue() {
		waiting = append(waiting, p)
		for len(waiting) > 0 {
			last := len(waiting) - 1
			waiting = a.assign(waiting[last], waiting[:last])
		}
	}
	a.rewrite()
}

// queue returns the lives that cross blocks, longest first, and then the others in order.
func (a *allocator) queue() []*piece {
	type entry struct {
		priority int32
		piece    *piece
	}
	entries := make([]entry, 0, len(a.virtuals))
	for i := range a.virtuals {
		v := &a.virtuals[i]
		p := &v.whole
		if len(p.refs) == 0 {
			continue
		}
		p.of = v
		v.constant = a.soleConstant(p.refs)
		a.weigh(p)
		start, end := p.life[0].from, p.life[len(p.life)-1].to
		if a.blockOf[start/2] != a.blockOf[(end-1)/2] {
			start = -p.life.length()
		}
		entries = append(entries, entry{start, p})
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.priority, b.priority) })
	queue := make([]*piece, len(entries))
	for i, e := range entries {
		queue[i] = e.piece
	}
	return queue
}

func (a *allocator) soleConstant(refs []ref) *mach.Instr {
	first := a.instrs[refs[0].instr]
	if first.Flags&mach.Constant == 0 || slices.ContainsFunc(refs[1:], a.writes) {
		return nil
	}
	saved := *first
	return &saved
}

// frequency estimates how often an instruction runs.
func (a *allocator) frequency(instr int32) float32 {
	return float32(uint64(1) << (3 * min(a.blockOf[instr].Depth(), 20)))
}

func (a *allocator) weigh(p *piece) {
	const bias = 50 // keeps short lives from outweighing those of hotter loops
	if p.local && p.refs[0].instr == p.refs[len(p.refs)-1].instr {
		p.weight = math.MaxFloat32
		return
	}
	for _, r := range p.refs {
		p.weight += a.frequency(r.instr)
	}
	p.weight /= float32(p.life.length() + bias)
	if p.of.constant != nil {
		p.weight /= 2
	}
}

// assign gives p a register or splits it, and adds to waiting what then needs one.
func (a *allocator) assign(p *piece, waiting []*piece) []*piece {
	if r := a.freeRegister(p); r != 0 {
		a.occupy(r, p)
		return waiting
	}
	best, cheapest := mach.Reg(0), p.weight
	for _, r := range a.order[p.of.Class] {
		if !a.fixed[r].overlaps(p.life) {
			if cost := a.evictionCost(r, p, cheapest); cost < cheapest {
				best, cheapest = r, cost
			}
		}
	}
	if best == 0 {
		return a.split(p, waiting)
	}
	a.evictionCost(best, p, p.weight) // for its list of victims
	for _, victim := range a.victims {
		if victim.reg != 0 {
			a.vacate(victim)
			waiting = append(waiting, victim)
		}
	}
	a.occupy(best, p)
	return waiting
}

// freeRegister prefers one that makes a copy needless.
func (a *allocator) freeRegister(p *piece) mach.Reg {
	isFree := func(r mach.Reg) bool { return a.evictionCost(r, p, 0) < 0 && !a.fixed[r].overlaps(p.life) }
	for _, r := range p.refs {
		if in := a.instrs[r.instr]; in.Op == mach.Copy {
			other := in.Regs[1-r.slot]
			if other.IsVirtual() {
				other = a.virtual(other).hint
			}
			if other != 0 && slices.Contains(a.order[p.of.Class], other) && isFree(other) {
				return other
			}
		}
	}
	if i := slices.IndexFunc(a.order[p.of.Class], isFree); i >= 0 {
		return a.order[p.of.Class][i]
	}
	return 0
}

// evictionCost returns the greatest weight among the pieces that keep p out of
// a register, or -1, and lists them in victims. It stops once it reaches limit.
func (a *allocator) evictionCost(r mach.Reg, p *piece, limit float32) float32 {
	cost, tenants := float32(-1), a.occupied[r]
	a.victims = a.victims[:0]
	for _, s := range p.life {
		tenants = tenants[firstEndingAfter(tenants, s.from):]
		for len(tenants) > 0 && tenants[0].from < s.to {
			a.victims = append(a.victims, tenants[0].piece)
			cost = max(cost, tenants[0].piece.weight)
			if cost >= limit {
				return cost
			}
			tenants = tenants[1:]
		}
	}
	return cost
}

func firstEndingAfter(tenants []tenant, position int32) int {
	low, high := 0, len(tenants)
	for low < high {
		if middle := (low + high) / 2; tenants[middle].to > position {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

func (a *allocator) occupy(r mach.Reg, p *piece) {
	p.reg, p.of.hint = r, r
	for _, s := range p.life {
		a.occupied[r] = slices.Insert(a.occupied[r], firstEndingAfter(a.occupied[r], s.from), tenant{s, p})
	}
}

func (a *allocator) vacate(p *piece) {
	tenants := &a.occupied[p.reg]
	for _, s := range p.life {
		i := firstEndingAfter(*tenants, s.from)
		*tenants = slices.Delete(*tenants, i, i+1)
	}
	p.reg = 0
}
