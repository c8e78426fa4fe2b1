package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// Unroll replaces short loops of a known length by copies of their body. The counter is then a
// constant in each copy, so most of the arithmetic on addresses folds away.
func Unroll(f *mir.Func) {
	peelNests(f, func() (changed bool) {
		for _, l := range f.Loops {
			if trips := shortTripCount(l); trips > 0 {
				unroll(f, l, trips)
				changed = true
			}
		}
		return changed
	})
}

// shortTripCount returns how often a loop that is worth unrolling runs, or 0.
func shortTripCount(l *mir.Loop) int {
	const maxTrips, maxUnrolled = 8, 1500 // in thirds of an instruction
	c, limit, ok := countedLoop(l)
	if !ok {
		return 0
	}
	hasConstantBounds := c.first.Op == mir.Const && c.step.Op == mir.Const && limit.Op == mir.Const
	if !hasConstantBounds || limit.Type.Bits() > 64 {
		return 0
	}
	size := 0
	for _, v := range body(l.Header) {
		size++
		if v.Type != mir.I64 { // most arithmetic on addresses will fold away
			size += 2
		}
	}
	for trips := 1; trips <= maxTrips; trips++ {
		if trips > 1 && trips*size > maxUnrolled {
			break
		}
		reached := limit.Type.Wrap(c.first.Imm + int64(trips)*c.step.Imm)
		if reached >= limit.Imm {
			return trips
		}
	}
	return 0
}

// unroll copies all passes but the last into the preheader, and cuts the back edge.
func unroll(f *mir.Func, l *mir.Loop, trips int) {
	r := repeater{newCloner(f.NewBuilder(l.Preheader)), l.Header, trips - 1}
	carried := r.fill(inputsFrom(l.Preheader, l.Header))
	makeJump(l.Header, l.Header)
	for i, phi := range l.Header.Phis() {
		phi.Args[0] = carried[i]
	}
}

// UnrollPartly repeats the body of each small loop in which a load may read what a store wrote.
// Such a loop runs one element at a time, and counting is much of its work.
func UnrollPartly(f *mir.Func) {
	const passes, maxBody = 4, 24
	if len(f.Loops) == 0 {
		return
	}
	facts := newFacts(f)
	defer facts.release()
	before := f.NumBlocks()
	for _, g := range groupableLoops(f) {
		if len(body(g.loop.Header)) <= maxBody && mayReload(facts.aliases, memoryOps(g.loop)) {
			b := g.newBuilder(f)
			g.addLoop(b, passes, b.Const(mir.I1, -1), repeater{newCloner(b), g.loop.Header, passes})
		}
	}
	if f.NumBlocks() > before {
		f.Analyze()
		Simplify(f)
		RegroupAddresses(f)
		Hoist(f)
	}
}

// mayReload reports whether ops are all plain accesses, among which a load and a store at two addresses may overlap.
func mayReload(a aliases, ops []*mir.Value) bool {
	if slices.ContainsFunc(ops, func(v *mir.Value) bool { return !isPlain(v) }) {
		return false
	}
	for _, load := range ops {
		mayFeed := func(store *mir.Value) bool {
			return store.Op == mir.Store && !samePlace(load, store) && a.overlap(load, store)
		}
		if load.Op == mir.Load && slices.ContainsFunc(ops, mayFeed) {
			return true
		}
	}
	return false
}

// A repeater is the grouping that does one pass after another.
type repeater struct {
	*cloner
	header *mir.Block
	passes int
}

func (repeater) start(_, first *mir.Value) *mir.Value    { return first }
func (repeater) finish(_, _, last *mir.Value) *mir.Value { return last }

func (r repeater) fill(carried []*mir.Value) []*mir.Value {
	for range r.passes {
		r.cloneFrom(r.header, carried)
		carried = r.all(inputsFrom(r.header, r.header))
	}
	return carried
}
