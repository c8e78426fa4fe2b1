package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// In a vector loop, each op is done for a whole group of passes before the next op is done for any. That is right if
// nothing but a counter and free reductions go from one pass to the next, in registers or through memory:
//
//	a[i] = a[i+1] + 1      yes: each element is read before it is written, in either order
//	a[i+1] = a[i] + 1      no: a pass needs what the one before it stored
//	a[i] = b[i] + 1        a hazard: it depends on where a and b are, which a test finds out at run time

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

// planLoop returns nil unless each op of the loop has a vector form that pays.
func planLoop(g groupedLoop, known polynomials) *vectorPlan {
	const maxBody = 600
	if len(g.loop.Header.Values) > maxBody {
		return nil
	}
	p := &vectorPlan{groupedLoop: g}
	for _, v := range body(g.loop.Header) {
		isLarge := v.Type.IsVector() || v.Type.Bits() > 64
		if isLarge || v.Op.IsDivision() || v.Op == mir.FRem {
			return nil
		}
		isScalarBitcast := v.Op == mir.Bitcast && !v.Args[0].Type.IsVector()
		if v.Op.Lanewise() || isScalarBitcast {
			if v.Type.IsFloat() {
				p.widest = max(p.widest, v.Type.Bits())
			}
			continue
		}
		if !isPlain(v) {
			return nil
		}
		access, ok := p.walkOf(v, known.of(v.Args[0]))
		if !ok {
			return nil
		}
		p.accesses = append(p.accesses, access)
		p.widest = max(p.widest, v.AccessType().Bits())
	}
	if !slices.ContainsFunc(p.accesses, func(w walk) bool { return w.stride != 0 }) {
		return nil
	}
	return p
}

// walkOf describes an access, if vectors can do it.
func (p *vectorPlan) walkOf(v *mir.Value, address polynomial) (walk, bool) {
	t := v.AccessType()
	if t.IsVector() || !slices.Contains([]int{8, 16, 32, 64}, t.Bits()) {
		return walk{}, false
	}
	base, stride, linear := address.linearIn(p.loop, p.phi)
	rest, bytes := stride.splitConstant()
	if !linear || len(rest) > 0 {
		return walk{}, false
	}
	size := int64(t.Bytes())
	takesEach := bytes == size || bytes == -size
	takesField := size >= 4 && bytes%size == 0 && bytes > size && bytes <= maxFields*size
	readsOne := bytes == 0 && v.Op == mir.Load
	return walk{v, base, bytes}, takesEach || takesField || readsOne
}

// onlyReduces reports whether each phi but the counter only accumulates, in an order that is free.
func (p *vectorPlan) onlyReduces(uses []int32) bool {
	for _, phi := range p.loop.Header.Phis() {
		if phi == p.phi {
			continue
		}
		_, next := p.loop.Incoming(phi)
		if phi.Type.IsVector() || !mayReorder(next) {
			return false
		}
		// Nothing else in the loop may see a partial result.
		onlyAccumulates := uses[phi.ID] == 1 && slices.Contains(next.Args, phi)
		usesNext := func(v *mir.Value) bool { return v != phi && slices.Contains(v.Args, next) }
		if !onlyAccumulates || slices.ContainsFunc(p.loop.Header.Values, usesNext) {
			return false
		}
	}
	return true
}

// mayReorder reports whether a chain of ops like v may take its operands in any order.
func mayReorder(v *mir.Value) bool {
	switch v.Op {
	case mir.SMulHigh, mir.UMulHigh:
		return false
	case mir.FAdd, mir.FMul:
		return v.Flags&mir.Reassociate != 0
	}
	return v.Op.Commutes()
}

// findHazards reports false if a pass of the loop needs what a recent one
// stored, or if ruling that out would take too many tests.
func (p *vectorPlan) findHazards(a aliases, vectorBits int) bool {
	const maxHazards = 12
	for i, later := range p.accesses {
		for _, earlier := range p.accesses[:i] {
			onlyRead := earlier.Op == mir.Load && later.Op == mir.Load
			if onlyRead || a.distinct(earlier.Args[0], later.Args[0]) || earlier.isBeside(later) {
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
	goTogether := earlier.stride == later.stride && later.stride > 0
	return goTogether && !earlier.storesField() && !later.storesField()
}
