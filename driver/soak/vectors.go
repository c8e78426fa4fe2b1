package soak

import (
	"fmt"
	"slices"
)

// The ops on vectors that touch no memory.

func (g *generator) newVector(t typ) value {
	switch choice := g.IntN(5); {
	case choice == 0:
		return g.spread(g.get(t.element()), t)
	case choice == 1 && t.count() <= 4:
		return g.let(t, "vector.from_elements %s : %v", list(each(upTo(t.count()), func(int) value { return g.get(t.element()) })), t)
	case choice == 2 && t.rank == 1:
		return g.convert(g.let(t.of("index"), "vector.step : %v", t.of("index")), t.elem)
	case choice == 3:
		return g.selectOne(g.mask(t), g.constant(t), g.constant(t))
	}
	return g.constant(t)
}

// mask returns a mask for the vectors of a type. Its bounds may lie far outside them.
func (g *generator) mask(like typ) value {
	t := like.of("i1")
	switch g.IntN(5) {
	case 0:
		return g.constant(t)
	case 1:
		return g.let(t, "vector.constant_mask [%s] : %v", list(each(t.shape(), func(size int) int { return 1 + g.IntN(size) })), t)
	}
	bounds := each(t.shape(), func(size int) value {
		if g.oneIn(3) {
			return g.known(pick(g, -1, 1<<31, 1<<32, 1<<32+1, 1-1<<32))
		}
		return g.position(size + 2)
	})
	return g.let(t, "vector.create_mask %s : %v", list(bounds), t)
}

func (g *generator) rearrangeVector() {
	v := g.some(vector)
	t, lanes := v.t, v.t.count()
	of := func(shape ...int) typ { return shaped(vector, t.elem, shape...) }
	switch choice := g.IntN(7); {
	case lanes > maxLanes(t.elem)*2/3:
	case choice == 0:
		picked := each(upTo(1+g.IntN(4)), func(int) int { return g.IntN(2 * t.sizes[0]) })
		t.sizes[0] = len(picked)
		g.keep(g.let(t, "vector.shuffle %v, %v [%s] : %v, %[4]v", v, g.get(v.t), list(picked), v.t))
	case choice == 1:
		t.sizes[t.rank-1] *= 2
		both := g.let(t, "vector.interleave %v, %s -> %v", v, g.get(v.t).typed(), t)
		g.keep(both)
		g.keep(g.letAll([]typ{v.t, v.t}, "vector.deinterleave %s -> %v", g.get(t).typed(), v.t)...)
	case choice == 2 && t.rank == 2:
		turned := of(t.sizes[1], t.sizes[0])
		g.keep(g.let(turned, "vector.transpose %v, [1, 0] : %v to %v", v, t, turned))
	case choice == 3 && t.rank == 1 && lanes <= 8:
		rows := of(1+g.IntN(3), lanes)
		g.keep(g.let(rows, "vector.broadcast %s to %v", v.typed(), rows))
	case choice == 4 && !t.isFloat() && t.elem != "index" && t.width()%16 == 0:
		t.elem, t.sizes[t.rank-1] = fmt.Sprintf("i%d", t.width()/2), 2*t.sizes[t.rank-1]
		g.keep(g.let(t, "vector.bitcast %s to %v", v.typed(), t))
	case choice == 5 && lanes <= 4:
		g.keep(g.letAll(slices.Repeat([]typ{t.element()}, lanes), "vector.to_elements %s", v.typed())...)
	default:
		other := pick(g, of(lanes), of(1, lanes))
		if lanes%2 == 0 && t.rank == 1 {
			other = of(2, lanes/2)
		}
		g.keep(g.let(other, "vector.shape_cast %s to %v", v.typed(), other))
	}
}

// vectorPart extracts an element, a row or a slice, and inserts one.
func (g *generator) vectorPart() {
	v := g.some(vector)
	t := v.t
	if g.oneIn(2) {
		part, ones := t, list(slices.Repeat([]int{1}, t.rank))
		for dim, size := range t.shape() {
			part.sizes[dim] = 1 + g.IntN(size)
		}
		offsets := func() string {
			return list(each(upTo(t.rank), func(dim int) int { return g.IntN(t.sizes[dim] - part.sizes[dim] + 1) }))
		}
		g.keep(g.let(part, "vector.extract_strided_slice %v {offsets = [%s], sizes = [%s], strides = [%s]} : %v to %v",
			v, offsets(), list(part.shape()), ones, t, part))
		g.keep(g.let(t, "vector.insert_strided_slice %v, %v {offsets = [%s], strides = [%s]} : %v into %v",
			g.get(part), g.get(t), offsets(), ones, part, t))
		return
	}
	part, taken := t.element(), t.rank
	if t.rank == 2 && g.oneIn(2) {
		part, taken = shaped(vector, t.elem, t.sizes[1]), 1
	}
	place := func() string {
		if t.rank == 1 && g.oneIn(2) {
			return g.place(t)
		}
		return list(each(t.sizes[:taken], g.IntN))
	}
	g.keep(g.let(part, "vector.extract %v[%s] : %v from %v", v, place(), part, t))
	g.keep(g.let(t, "vector.insert %v, %v[%s] : %v into %v", g.get(part), g.get(t), place(), part, t))
}

// terms returns a scalar or vector that may be added up in any order.
func (g *generator) terms(t typ) value {
	if !t.isFloat() {
		return g.get(t)
	}
	condition, _, _ := g.condition()
	return g.selectOne(condition, g.spelled(t, g.elements(t, g.summand)), g.spelled(t, g.summand(t)))
}

func (g *generator) reduceVector() {
	t := g.some(vector).t
	how := anyWord(g, "add add mul and or xor maxsi minsi maxui minui")
	if t.isFloat() {
		how = anyWord(g, "add add mul maximumf minimumf")
	}
	v, rest, dim := g.terms(t), t.element(), g.IntN(t.rank)
	if t.rank == 2 {
		rest = shaped(vector, t.elem, t.sizes[1-dim])
	}
	start := g.terms(rest)
	op := fmt.Sprintf("vector.multi_reduction <%s>, %v, %v [%d] : %v to %v", how, v, start, dim, t, rest)
	switch {
	case t.rank == 2 && t.elem != "index" && g.oneIn(3):
		g.keep(g.letAll([]typ{t, rest}, "vector.scan <%s>, %v, %v {inclusive = true, reduction_dim = %d : i64} : %v, %v",
			how, v, start, dim, t, rest)...)
		return
	case t.rank == 1 && !g.oneIn(4):
		op = fmt.Sprintf("vector.reduction <%s>, %v%s : %v into %v", how, v, pick(g, "", ", "+start.name), t, rest)
	}
	if g.oneIn(4) {
		mask := g.mask(t)
		op = fmt.Sprintf("vector.mask %v { %s } : %v -> %v", mask, op, mask.t, rest)
	}
	g.keep(g.let(rest, "%s", op))
}

func (g *generator) contractVectors() {
	like, m, n, k := g.some(vector).t, 1+g.IntN(3), pick(g, 1, 2, 4), 1+g.IntN(3)
	of := func(shape ...int) value { return g.terms(shaped(vector, like.elem, shape...)) }
	switch choice := g.IntN(4); {
	case like.elem == "index":
	case choice == 0 && like.isFloat():
		g.keep(g.let(like, "vector.fma %v, %v, %s", g.terms(like), g.terms(like), g.terms(like).typed()))
	case choice == 1:
		x, y, sum := of(m), of(n), of(m, n)
		g.keep(g.let(sum.t, "vector.outerproduct %v, %v, %v : %v, %v", x, y, sum, x.t, y.t))
	default:
		sizes := []int{m, n, k}
		loops := [][]int{pick(g, []int{0, 2}, []int{2, 0}), pick(g, []int{2, 1}, []int{1, 2}), {0, 1}}
		operands := each(loops, func(used []int) value { return of(sizes[used[0]], sizes[used[1]]) })
		maps := each(loops, func(used []int) string { return indexingMap(3, used) })
		g.keep(g.let(operands[2].t, `vector.contract {indexing_maps = [%s], iterator_types = ["parallel", "parallel", "reduction"]} `+
			"%s : %v, %v into %v", list(maps), list(operands), operands[0].t, operands[1].t, operands[2].t))
	}
}
