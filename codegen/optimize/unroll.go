package optimize

import "github.com/irscope/irscope/codegen/mir"

// Unroll replaces short loops of a known length by copies of their body.
func Unroll(f *mir.Func) {
	const maxNest = 3
	for range maxNest {
		changed := false
		for _, l := range f.Loops {
			if trips := shortTripCount(l); trips > 0 {
				unroll(f, l, trips)
				changed = true
			}
		}
		if !changed {
			return
		}
		f.Analyze()
		Simplify(f)
	}
}

// shortTripCount returns how often a loop that is worth unrolling runs, or 0.
func shortTripCount(l *mir.Loop) int {
	const maxTrips, maxUnrolled = 8, 1500 // in thirds of an instruction
	c, limit, ok := countedLoop(l)
	if !ok || c.first.Op != mir.Const || c.step.Op != mir.Const || limit.Op != mir.Const || limit.Type.Bits() > 64 {
		return 0
	}
	size := 0
	for _, v := range body(l.Header) {
		size++
		if v.Type != mir.I64 { // most arithmetic on addresses will fold away
			size += 2
		}
	}
	for trips := 1; trips <= maxTrips && (trips == 1 || trips*size <= maxUnrolled); trips++ {
		if limit.Type.Wrap(c.first.Imm+int64(trips)*c.step.Imm) >= limit.Imm {
			return trips
		}
	}
	return 0
}

// unroll copies all passes but the last into the preheader, and cuts the back edge.
func unroll(f *mir.Func, l *mir.Loop, trips int) {
	c := newCloner(f.NewBuilder(l.Preheader))
	carried := inputsFrom(l.Preheader, l.Header)
	for range trips - 1 {
		c.cloneFrom(l.Header, carried)
		carried = c.all(inputsFrom(l.Header, l.Header))
	}
	makeJump(l.Header, l.Header)
	for i, phi := range l.Header.Phis() {
		phi.Args[0] = carried[i]
	}
}
