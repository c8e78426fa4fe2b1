package soak

import (
	"fmt"
	"slices"
	"strings"
)

// Nests of loops over buffers, of the shapes that loop passes and -O look for.

// A nest works on the buffers of one element type, and mostly counts from 1 to side-2, so that a subscript may be one
// more or less.
type nest struct {
	*generator
	t       typ
	buffers []value
	side    int
}

func (g *generator) newNest() nest {
	first := g.some(memref)
	n := nest{generator: g, t: first.t.element(), side: g.side}
	n.buffers = g.all(func(v value) bool { return v.t.kind == memref && v.t.elem == first.t.elem })
	if first.t.rank > 0 {
		n.side = max(first.t.sizes[first.t.rank-1], 2)
	}
	return n
}

func (g *generator) dimensions() []value { return g.all(func(v value) bool { return v.isDimension }) }

// affineBound writes n as a number or as a symbol.
func (g *generator) affineBound(n int) string {
	if g.oneIn(3) {
		return g.secret(n).name
	}
	return fmt.Sprint(n)
}

func (g *generator) affineTest() string {
	test := pick(g, "i - j >= 0", "i - 2 >= 0", "i mod 2 == 0", "i + j - 5 >= 0", "s - i >= 0", "i - 1 >= 0, s - j >= 0")
	return fmt.Sprintf("affine_set<(i, j)[s] : (%s)>(%v, %v)[%v]", test, pick(g, g.dimensions()...), pick(g, g.dimensions()...), g.known(3))
}

// subscript returns an affine expression of a counter that stays below a size.
func (g *generator) subscript(i value, size int) string {
	type form struct {
		text      string
		low, high int
	}
	same := form{i.name, i.low, i.high}
	f := pick(g, same, same, same, same, same, same, same, same,
		form{i.name + " + 1", i.low + 1, i.high + 1}, form{i.name + " - 1", i.low - 1, i.high - 1},
		form{i.name + " - 1", i.low - 1, i.high - 1}, form{i.name + " floordiv 2", i.low, i.high / 2},
		form{fmt.Sprintf("%d - %v", size-1, i), size - 1 - i.high, size - 1 - i.low})
	switch {
	case g.oneIn(25):
		return fmt.Sprintf("%s + symbol(%v)", g.subscript(i, size), g.secret(0))
	case f.low >= 0 && f.high < size:
		return f.text
	case i.low >= 0 && i.high < size:
		return i.name
	}
	return fmt.Sprintf("%v mod %d", i, size)
}

// element returns a place in a buffer. Rows are often walked in order, so that loops can be vectorized.
func (n nest) element() string {
	buffer, counters := pick(n.generator, n.buffers...), n.dimensions()
	subscripts := make([]string, buffer.t.rank)
	for dim, size := range buffer.t.shape() {
		switch {
		case len(counters) == 0 || size == 1 || n.oneIn(10):
			subscripts[dim] = pick(n.generator, fmt.Sprint(n.IntN(size)), fmt.Sprintf("symbol(%v)", n.secret(n.IntN(size))))
		case dim == buffer.t.rank-1 && n.oneIn(2):
			subscripts[dim] = n.subscript(counters[len(counters)-1], size)
		default:
			subscripts[dim] = n.subscript(pick(n.generator, counters...), size)
		}
	}
	return fmt.Sprintf("%v[%s] : %v", buffer, list(subscripts), buffer.t)
}

func (n nest) leaf() value {
	switch choice := n.IntN(10); {
	case choice == 0 && len(n.dimensions()) > 0:
		return n.convert(pick(n.generator, n.dimensions()...), n.t.elem)
	case choice < 3:
		return n.get(n.t)
	}
	return n.let(n.t, "affine.load %s", n.element())
}

// loop adds an affine loop. clause is what it carries, and results its types.
func (n nest) loop(clause string, types []typ, body func()) []value {
	g := n.generator
	low := pick(g, 1, 1, 0)
	high := pick(g, n.side-low, n.side-low, n.side-low, n.side-low, max(n.side-1-g.IntN(5), 0), g.IntN(2)*n.side)
	i, trips := g.counter(low, high-1), max(high-low, 0)
	i.isDimension = true
	from, to := fmt.Sprint(low), g.affineBound(high)
	if outer := g.dimensions(); len(outer) > 0 && g.oneIn(4) {
		j := pick(g, outer...)
		if g.oneIn(2) {
			from, i.low = fmt.Sprintf("affine_map<(i) -> (i)>(%v)", j), j.low
		} else {
			to, i.high = fmt.Sprintf("affine_map<(i) -> (i)>(%v)", j), j.high
		}
		trips = n.side
	}
	results := g.letAll(types, "affine.for %v = %s to %s step %d %s {", i, from, to, pick(g, 1, 1, 1, 1, 1, 1, 2, 3), clause)
	g.region(trips, func() {
		g.keep(i)
		body()
	})
	g.line("}")
	return results
}

// isShallow reports whether another loop may be nested here. Three deep is worth more trips than other regions get.
func (n nest) isShallow() bool { return len(n.dimensions()) < 3 && n.trips*n.side <= 5*maxTrips }

func (g *generator) affineNest() { g.newNest().loops() }

func (n nest) loops() {
	if !n.isShallow() {
		return
	}
	n.loop("", nil, func() {
		for range pick(n.generator, 1, 1, 1, 2, 2, 3) {
			if n.isShallow() && n.IntN(len(n.dimensions())+1) < 2 && !n.oneIn(4) {
				n.fuel--
				pick(n.generator, n.loops, n.loops, n.loops, n.reduction)()
			} else {
				pick(n.generator, n.assignment, n.assignment, n.accumulation, n.accumulation, n.guarded)()
			}
		}
	})
}

func (n nest) assignment() { n.line("affine.store %v, %s", n.expression(n.t, 2, n.leaf), n.element()) }

func (n nest) accumulation() { n.addTo(n.element(), n.expression(n.t, 1, n.leaf)) }

func (n nest) addTo(place string, term value) {
	n.line("affine.store %v, %s", n.binary(opFor(n.t, "add"), n.let(n.t, "affine.load %s", place), term), place)
}

func (n nest) guarded() {
	n.line("affine.if %s {", n.affineTest())
	n.region(1, n.assignment)
	n.line("}")
}

func (n nest) reduction() {
	partial, clause := n.carrying([]value{n.get(n.t)})
	total := n.loop(clause, typesOf(partial), func() {
		n.line("affine.yield %s", n.binary(opFor(n.t, "add"), partial[0], n.expression(n.t, 1, n.leaf)).typed())
	})
	n.keep(total...)
	n.line("affine.store %v, %s", total[0], n.element())
}

// affineProduct adds a matrix product, with its loops and subscripts in any order.
func (g *generator) affineProduct() {
	n := g.newNest()
	matrices := g.all(func(v value) bool { return v.t.static() == shaped(memref, n.t.elem, n.side, n.side) })
	if len(matrices) == 0 || g.trips > 1 {
		return
	}
	product := func() {
		counters, order, first := g.dimensions(), g.Perm(3), g.IntN(len(matrices))
		counters = counters[len(counters)-3:]
		place := func(operand, row, column int) string {
			if g.oneIn(5) {
				row, column = column, row
			}
			m := matrices[(first+operand)%len(matrices)]
			return fmt.Sprintf("%v[%s, %s] : %v", m, within(counters[order[row]], n.side), within(counters[order[column]], n.side), m.t)
		}
		x, y := g.let(n.t, "affine.load %s", place(0, 0, 2)), g.let(n.t, "affine.load %s", place(1, 2, 1))
		n.addTo(place(2, 0, 1), g.binary(opFor(n.t, "mul"), x, y))
	}
	n.loop("", nil, func() { n.loop("", nil, func() { n.loop("", nil, product) }) })
}

func within(i value, size int) string {
	if i.low >= 0 && i.high < size {
		return i.name
	}
	return fmt.Sprintf("%v mod %d", i, size)
}

// stencil computes each of two arrays from the neighbouring elements of the other, a few times over.
func (g *generator) stencil() {
	a := g.someOutput()
	t := a.t
	if t.kind != memref || t.rank == 0 || slices.Min(t.shape()) < 3 || g.trips > 1 {
		return
	}
	b := g.apart(t, a)
	g.line("affine.for %v = 0 to %s {", g.fresh(indexType), g.affineBound(g.IntN(4)))
	for _, pair := range [][2]value{{a, b}, {b, a}} {
		from, to, at := pair[0], pair[1], g.counters(t.shape())
		for dim, i := range at {
			g.line("affine.for %v = 1 to %d {", i, t.sizes[dim]-1)
		}
		neighbour := func() value {
			shifted := each(at, func(i value) string { return i.name + pick(g, "", " - 1", " + 1") })
			return g.let(t.element(), "affine.load %v[%s] : %v", from, list(shifted), from.t)
		}
		sum := neighbour()
		for range 2 + g.IntN(3) {
			sum = g.binary(opFor(t, "add"), sum, neighbour())
		}
		g.line("affine.store %v, %v[%s] : %v\n%s", sum, to, list(at), to.t, strings.Repeat("}", t.rank))
	}
	g.line("}")
}

// scfNest is a nest that -O has to raise to affine loops first.
func (g *generator) scfNest() {
	n := g.newNest()
	if !g.hasRoomFor(n.side * n.side) {
		return
	}
	i, j, low := g.counter(0, n.side-1), g.counter(0, n.side-1), g.index(g.IntN(2))
	g.line("scf.for %v = %v to %v step %v {", i, low, g.known(n.side), g.index(1))
	g.line("scf.for %v = %v to %v step %v {", j, low, pick(g, g.known(n.side), i), g.index(pick(g, 1, 1, 2, 3)))
	g.region(n.side*n.side, func() {
		g.keep(i, j)
		if g.oneIn(3) {
			g.line("scf.if %v {", g.compare(i, j))
			defer g.line("}")
		}
		x := g.expression(n.t, 2, func() value {
			source := pick(g, n.buffers...)
			return g.load(source, g.place(source.t))
		})
		target := pick(g, n.buffers...)
		g.store(x, target, g.place(target.t))
	})
	g.line("}\n}")
}
