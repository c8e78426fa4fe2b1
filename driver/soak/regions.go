package soak

import (
	"fmt"
	"slices"
	"strings"
)

// The ops with regions. Each carries values of any types in scope, and each region passes on any values of those
// types: its own, its arguments in another order, one twice, or ones from outside.

// passengers returns values to carry through a region, branch or call.
func (g *generator) passengers() (values []value) {
	for range pick(g, 0, 1, 1, 1, 2, 2, 2, 3) {
		switch {
		case len(values) > 0 && g.oneIn(2):
			values = append(values, g.get(values[0].t))
		case g.oneIn(4):
			values = append(values, g.some(pick(g, scalar, scalar, vector)))
		default:
			values = append(values, g.someArray())
		}
	}
	return values
}

// outliving returns values of the given types that may leave the current region.
func (g *generator) outliving(types []typ) []value {
	return each(types, func(t typ) value {
		if t.kind != memref {
			return g.get(t)
		}
		v, _ := g.find(func(v value) bool { return v.t == t && v.depth < g.depth })
		return v
	})
}

// block fills the current region, whose arguments are args, and returns values of the given types for it to pass on.
func (g *generator) block(args []value, types []typ) []value {
	g.keep(args...)
	g.statements(pick(g, 0, 1, 1, 2, 2, 3))
	passed := g.outliving(types)
	if g.oneIn(5) {
		g.printSome()
	}
	if g.isUniform && g.oneIn(3) {
		g.printNewest()
	}
	g.freeOwned()
	return passed
}

// yielding fills a region, and closes it with a terminator.
func (g *generator) yielding(trips int, args []value, terminator string, types []typ) {
	g.region(trips, func() { g.line("%s %s\n}", terminator, typedList(g.block(args, types))) })
}

func (g *generator) anyTrips() int {
	if trips := pick(g, 0, 1, 2, 2, 3, 3, g.side); g.hasRoomFor(trips) {
		return trips
	}
	return g.IntN(2)
}

func assignments(args, inits []value) string {
	pairs := make([]string, len(args))
	for i := range args {
		pairs[i] = fmt.Sprintf("%v = %v", args[i], inits[i])
	}
	return list(pairs)
}

// carrying returns the arguments that a loop's first values get, and the clause that says so.
func (g *generator) carrying(inits []value) (args []value, clause string) {
	if len(inits) == 0 {
		return nil, ""
	}
	args = each(typesOf(inits), g.fresh)
	return args, fmt.Sprintf("iter_args(%s) -> (%s)", assignments(args, inits), list(typesOf(inits)))
}

func arrow(types []typ) string {
	if len(types) == 0 {
		return ""
	}
	return "-> (" + list(types) + ")"
}

// span returns bounds for a loop of a number of trips, and its counter.
func (g *generator) span(trips int) (low, high, step int, counter value) {
	low, step = pick(g, 0, 0, 0, 1, -2), pick(g, 1, 1, 1, 2, 3)
	return low, low + trips*step - g.IntN(step), step, g.counter(low, low+(trips-1)*step)
}

func (g *generator) forLoop() { g.forLoopWith(g.passengers(), func([]value) {}) }

// updateInLoop adds a loop that starts by updating a part of an array, which is in the same place on every trip or moves.
func (g *generator) updateInLoop() {
	array, moves := g.someArray(), g.oneIn(2)
	inits := []value{array}
	if array.t.kind == memref || g.oneIn(4) {
		inits = nil
	}
	g.forLoopWith(inits, func(args []value) {
		outer := slices.Clip(g.values)
		g.values = []value{array}
		if len(inits) > 0 {
			g.values[0] = args[0]
		}
		if moves {
			g.keep(args[len(args)-1])
		}
		kinds := g.kinds
		g.kinds = []kind{array.t.kind}
		pick(g, g.updateSlice, g.updateVector)()
		g.kinds, g.values = kinds, append(outer, g.values[len(g.values)-1])
		if len(inits) == 0 {
			g.printNewest()
		}
	})
}

// forLoopWith adds an scf.for. first starts its body, and is given the carried values and then the counter.
func (g *generator) forLoopWith(inits []value, first func(args []value)) {
	if !g.hasRoomFor(1) {
		return
	}
	trips := g.anyTrips()
	low, high, step, i := g.span(trips)
	args, clause := g.carrying(inits)
	results := g.letAll(typesOf(inits), "scf.for %v = %v to %v step %v %s {",
		i, pick(g, g.index, g.known)(low), g.known(high), pick(g, g.index, g.known)(step), clause)
	g.region(trips, func() {
		g.keep(append(args, i)...)
		first(append(args, i))
		g.line("scf.yield %s\n}", typedList(g.block(nil, typesOf(inits))))
	})
	g.keep(results...)
}

func (g *generator) affineFor() {
	if !g.hasRoomFor(1) {
		return
	}
	trips, inits := g.anyTrips(), g.passengers()
	low, high, step, i := g.span(trips)
	i.isDimension = true
	args, clause := g.carrying(inits)
	results := g.letAll(typesOf(inits), "affine.for %v = %d to %s step %d %s {", i, low, g.affineBound(high), step, clause)
	g.yielding(trips, append(args, i), "affine.yield", typesOf(inits))
	g.keep(results...)
}

// whileLoop may pass other types from its first region to its second than back.
func (g *generator) whileLoop() {
	if !g.hasRoomFor(2) {
		return
	}
	trips, inits := min(g.anyTrips(), 3), g.passengers()
	back := typesOf(inits)
	forth := pick(g, back, back, typesOf(g.passengers()))
	i, j, before, after := g.counter(0, trips), g.counter(0, trips-1), each(back, g.fresh), each(forth, g.fresh)
	resultTypes := append(slices.Clone(forth), indexType)
	results := g.letAll(resultTypes, "scf.while (%s) : (%s) -> (%s) {",
		assignments(append(before, i), append(inits, g.index(0))), list(append(slices.Clone(back), indexType)), list(resultTypes))
	g.region(trips+1, func() {
		passed := g.block(append(before, i), forth)
		more := g.let(boolType, "arith.cmpi %s, %v, %v : index", pick(g, "slt", "ult", "ne"), i, g.known(trips))
		g.line("scf.condition(%v) %s\n} do {", more, typedList(append(passed, i)))
	})
	g.region(trips, func() {
		g.line("^bb0(%s):", declared(append(after, j)))
		passed := g.block(append(after, j), back)
		g.line("scf.yield %s\n}", typedList(append(passed, g.binary("arith.addi", j, g.index(1)))))
	})
	g.keep(results...)
}

func (g *generator) conditional() {
	if !g.hasRoomFor(1) {
		return
	}
	types := typesOf(g.passengers())
	condition, whenTrue, whenFalse := g.condition()
	results := g.letAll(types, "scf.if %v %s {", condition, arrow(types))
	g.twoWays(whenTrue, whenFalse, "scf.yield", types)
	g.keep(results...)
}

func (g *generator) twoWays(whenTrue, whenFalse int, terminator string, types []typ) {
	g.yielding(whenTrue, nil, terminator, types)
	if len(types) > 0 || g.oneIn(2) {
		g.line("else {")
		g.yielding(whenFalse, nil, terminator, types)
	}
}

func (g *generator) affineIf() {
	if !g.hasRoomFor(1) {
		return
	}
	types, outcome := typesOf(g.passengers()), g.IntN(2)
	test, whenTrue, whenFalse := fmt.Sprintf("affine_set<()[s] : (s - 1 >= 0)>()[%v]", g.known(outcome)), outcome, 1-outcome
	if len(g.dimensions()) > 0 {
		test, whenTrue, whenFalse = g.affineTest(), 1, 1
	}
	results := g.letAll(types, "affine.if %s %s {", test, arrow(types))
	g.twoWays(whenTrue, whenFalse, "affine.yield", types)
	g.keep(results...)
}

func (g *generator) indexSwitch() {
	if !g.hasRoomFor(1) {
		return
	}
	types := typesOf(g.passengers())
	results := g.letAll(types, "scf.index_switch %v %s", g.position(4), strings.NewReplacer("(", "", ")", "").Replace(arrow(types)))
	for _, label := range g.Perm(4)[:g.IntN(3)] {
		g.line("case %d {", label)
		g.yielding(1, nil, "scf.yield", types)
	}
	g.line("default {")
	g.yielding(1, nil, "scf.yield", types)
	g.keep(results...)
}

func (g *generator) executeRegion() { g.inOwnRegion(func() {}) }

// inOwnRegion adds an scf.execute_region that starts with what first adds.
func (g *generator) inOwnRegion(first func()) {
	if !g.hasRoomFor(1) {
		return
	}
	types := typesOf(g.passengers())
	results := g.letAll(types, "scf.execute_region %s {", arrow(types))
	g.region(1, func() {
		g.mayBranch = true
		first()
		g.line("scf.yield %s\n}", typedList(g.block(nil, types)))
	})
	g.keep(results...)
}

// choose selects one of two values of any type.
func (g *generator) choose() {
	x := g.someArray()
	condition, _, _ := g.condition()
	g.keep(g.selectOne(condition, x, g.get(x.t)))
}
