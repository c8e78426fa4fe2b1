package soak

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes a valid program that ends, and has no undefined behaviour.
type generator struct {
	*rand.Rand
	*function
	scope
	program Program
	module  strings.Builder // the globals and the finished functions
	names   int
	fuel    int // how many more statements the program may get

	// A program has few sizes and element types, so that its values often fit together.
	grammar   []production
	kinds     []kind
	elems     []string
	side      int
	isUniform bool // all arrays start with one type

	scattersConstants bool

	globals  []value
	reusable []callee
	digests  map[typ]string
}

// A function is the one that is being written. What its prologue defines is in scope everywhere in it.
type function struct {
	prologue, body strings.Builder
	defined        map[string]value // by the text of the op
}

// A scope is what holds at one place of a function.
type scope struct {
	values []value
	owned  []value // the buffers to free when the region ends
	depth  int     // of regions, also through calls
	trips  int     // how often the place may run

	isDead      bool // it never runs
	isUnordered bool // its runs have no order, so it must not print, or touch buffers from outside
	mayBranch   bool // its region may have several blocks
}

const (
	maxDepth    = 5
	maxTrips    = 1500
	maxElements = 40_000 // that one statement may touch in all its runs
)

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.body, format+"\n", args...) }

func (g *generator) serial() int {
	g.names++
	return g.names
}

// fresh names a value of which nothing is known but its type.
func (g *generator) fresh(t typ) value {
	return value{name: fmt.Sprintf("%%v%d", g.serial()), t: t, tangled: t.kind == memref, depth: g.depth}
}

// let adds an op, and returns its result.
func (g *generator) let(t typ, format string, args ...any) value {
	return g.letAll([]typ{t}, format, args...)[0]
}

func (g *generator) letAll(types []typ, format string, args ...any) []value {
	results := each(types, g.fresh)
	if len(results) > 0 {
		g.body.WriteString(list(results) + " = ")
	}
	g.line(format, args...)
	return results
}

// early is like let, but puts the op in the prologue, once.
func (g *generator) early(t typ, format string, args ...any) value {
	op := fmt.Sprintf(format, args...)
	if _, ok := g.defined[op]; !ok {
		g.defined[op] = g.fresh(t)
		fmt.Fprintf(&g.prologue, "%v = %s\n", g.defined[op], op)
	}
	return g.defined[op]
}

// literally adds a constant: in some programs where it is needed, and in the others to the prologue.
func (g *generator) literally(t typ, format string, args ...any) value {
	if g.scattersConstants {
		return g.let(t, "arith.constant "+format, args...)
	}
	return g.early(t, "arith.constant "+format, args...)
}

// keep offers values to later statements.
func (g *generator) keep(values ...value) { g.values = append(g.values, values...) }

func (g *generator) forget(v value) {
	g.values = g.all(func(other value) bool { return other != v })
}

// region runs body in a new scope that runs up to a number of times.
func (g *generator) region(trips int, body func()) {
	outer := g.scope
	g.depth, g.trips, g.isDead = g.depth+1, g.trips*max(trips, 1), g.isDead || trips == 0
	g.owned, g.mayBranch = nil, false
	body()
	g.scope = outer
}

// unordered is like region, for a body whose runs have no order.
func (g *generator) unordered(trips int, body func()) {
	g.region(trips, func() {
		g.isUnordered = true
		g.values = g.all(func(v value) bool { return v.t.kind != memref })
		body()
	})
}

// hasRoomFor reports whether a region that runs a number of times may stand here.
func (g *generator) hasRoomFor(trips int) bool {
	return g.depth < maxDepth && g.trips*trips <= maxTrips
}

func (g *generator) all(fits func(value) bool) []value {
	return slices.DeleteFunc(slices.Clone(g.values), func(v value) bool { return !fits(v) })
}

// find returns a value in scope that fits: as often the newest as any.
func (g *generator) find(fits func(value) bool) (value, bool) {
	found := g.all(fits)
	if len(found) == 0 {
		return value{}, false
	}
	return pick(g, found[len(found)-1], pick(g, found...)), true
}

// get returns a value of a type, which it makes if there is none.
func (g *generator) get(t typ) value {
	if v, ok := g.find(func(v value) bool { return v.t == t }); ok {
		return v
	}
	v := g.create(t)
	g.keep(v)
	return v
}

// some returns a value of a kind, of any type.
func (g *generator) some(k kind) value {
	if v, ok := g.find(func(v value) bool { return v.t.kind == k && !v.isCounter }); ok {
		return v
	}
	return g.get(g.anyType(k))
}

// someArray returns a tensor or a buffer.
func (g *generator) someArray() value { return g.some(pick(g, g.kinds...)) }

func (g *generator) create(t typ) value {
	switch t.kind {
	case tensor:
		return g.newTensor(t)
	case memref:
		return g.newBuffer(t)
	case vector:
		return g.newVector(t)
	}
	return g.newScalar(t)
}

func (g *generator) anyType(k kind) typ {
	elem := pick(g, g.elems[0], pick(g, g.elems...))
	switch k {
	case scalar:
		return typ{elem: elem}
	case vector:
		if g.oneIn(4) {
			return shaped(vector, elem, pick(g, 1, 2, 3), pick(g, 1, 2, 4))
		}
		return shaped(vector, elem, min(pick(g, 1, 2, 3, 4, 4, 8, 13, 16, 32), maxLanes(elem)))
	}
	n := g.side
	if g.isUniform {
		return shaped(k, g.elems[0], n)
	}
	shape := pick(g, []int{n}, []int{n}, []int{n}, []int{n, n}, []int{n, n}, []int{n, n}, []int{1, n}, []int{2, n, 1}, nil)
	if len(shape) == 2 && !g.hasRoomFor(n*n) {
		shape = shape[1:]
	}
	return g.disguise(shaped(k, elem, shape...))
}

// disguise sometimes hides sizes.
func (g *generator) disguise(t typ) typ {
	if g.oneIn(4) {
		for dim := range t.rank {
			t.hidden[dim] = !g.oneIn(4)
		}
	}
	return t
}
