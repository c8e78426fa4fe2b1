package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// A vectorPlan is what is known of a loop that can be vectorized.
type vectorPlan struct {
	groupedLoop
	accesses []walk
	hazards  [][2]walk // pairs that only a test at run time can tell apart, the earlier first
	widest   int       // of the lanes
}

// A walk is an access at base + stride*counter.
type walk struct {
	*mir.Value
	base   polynomial
	stride int64
}

func planLoop(g groupedLoop, known polynomials) *vectorPlan {
	const maxBody = 600
	if len(g.loop.Header.Values) > maxBody {
		return nil
	}
	p := &vectorPlan{groupedLoop: g}
	for _, v := range body(g.loop.Header) {
		if v.Type.IsVector() || v.Type.Bits() > 64 || v.Op >= mir.SDiv && v.Op <= mir.URem || v.Op == mir.FRem {
			return nil
		}
		if v.Op.Lanewise() || v.Op == mir.Bitcast && !v.Args[0].Type.IsVector() {
			if v.Type.IsFloat() {
				p.widest = max(p.widest, v.Type.Bits())
			}
			continue
		}
		if !isPlain(v) || !p.addAccess(v, known.of(v.Args[0])) {
			return nil
		}
	}
	if !slices.ContainsFunc(p.accesses, func(w walk) bool { return w.stride != 0 }) {
		return nil
	}
	return p
}

func (p *vectorPlan) addAccess(v *mir.Value, address polynomial) bool {
	t := v.AccessType()
	base, stride, linear := address.linearIn(p.loop, p.phi)
	rest, bytes := stride.splitConstant()
	p.accesses = append(p.accesses, walk{v, base, bytes})
	p.widest = max(p.widest, t.Bits())
	if !linear || len(rest) > 0 || t.IsVector() || !slices.Contains([]int{8, 16, 32, 64}, t.Bits()) {
		return false
	}
	size := int64(t.Bytes())
	takesField := size >= 4 && bytes%size == 0 && bytes > size && bytes <= maxFields*size
	return max(bytes, -bytes) == size || takesField || bytes == 0 && v.Op == mir.Load
}

// onlyReduces reports whether each phi but the counter only accumulates, in an order that is free.
func (p *vectorPlan) onlyReduces(uses []int32) bool {
	for _, phi := range p.loop.Header.Phis() {
		if phi == p.phi {
			continue
		}
		_, next := p.loop.Incoming(phi)
		reorders := next.Op.Commutes() && next.Op != mir.SMulHigh && next.Op != mir.UMulHigh &&
			(next.Op != mir.FAdd && next.Op != mir.FMul || next.Flags&mir.Reassociate != 0)
		feeds := func(v *mir.Value) bool { return v != phi && slices.Contains(v.Args, next) }
		if !reorders || phi.Type.IsVector() || uses[phi.ID] != 1 || !slices.Contains(next.Args, phi) ||
			slices.ContainsFunc(p.loop.Header.Values, feeds) {
			return false
		}
	}
	return true
}

// findHazards reports false if a pass of the loop needs what a recent one
// stored, or if ruling that out would take too many tests.
func (p *vectorPlan) findHazards(a aliases, vectorBits int) bool {
	const maxHazards = 12
	for i, later := range p.accesses {
		for _, earlier := range p.accesses[:i] {
			if earlier.Op == mir.Load && later.Op == mir.Load || a.distinct(earlier.Args[0], later.Args[0]) ||
				earlier.isBeside(later) {
				continue
			}
			rest, distance := later.base.plus(-1, earlier.base).splitConstant()
			switch {
			case len(rest) > 0 || !keepInStep(earlier, later):
				p.hazards = append(p.hazards, [2]walk{earlier, later})
				if len(p.hazards) > maxHazards {
					return false
				}
			case distance > 0 && distance < int64(vectorBits/p.widest)*later.stride:
				return false
			}
		}
	}
	return true
}

// keepInStep reports whether two walks go forwards together, and keep their order within a group of passes.
// The store of a field does not, as it waits for the others of its record.
func keepInStep(earlier, later walk) bool {
	return earlier.stride == later.stride && later.stride > 0 && !earlier.storesField() && !later.storesField()
}
