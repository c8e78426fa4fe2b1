package soak

import "fmt"

// secretZero is an argument of every function but main. It is 0, which the compiler can't know.
const secretZero = "%zero"

func (g *generator) index(n int) value { return g.literally(indexType, "%d : index", n) }

// secret returns n in a way that the compiler can't see through. It is valid as an affine symbol.
func (g *generator) secret(n int) value {
	sum := g.early(indexType, "arith.addi %s, %v : index", secretZero, g.early(indexType, "arith.constant %d : index", n))
	if n >= 0 && g.oneIn(4) {
		return g.early(indexType, "arith.divui %v, %v : index", sum, g.secret(1))
	}
	return sum
}

// known returns n as a constant or as a secret.
func (g *generator) known(n int) value {
	if g.oneIn(2) {
		return g.secret(n)
	}
	return g.index(n)
}

// isReckless says when to use an operand that would be undefined if the op ever ran.
func (g *generator) isReckless() bool { return g.isDead && !g.oneIn(3) }

// size returns n as the size of something new.
func (g *generator) size(n int) value {
	if g.isReckless() {
		return g.secret(-1 - n)
	}
	return g.known(n)
}

// hiddenSizes returns an operand for each ? of a type.
func (g *generator) hiddenSizes(t typ) string {
	var sizes []value
	for dim, size := range t.shape() {
		if t.hidden[dim] {
			sizes = append(sizes, g.size(size))
		}
	}
	return list(sizes)
}

func (g *generator) counter(low, high int) value {
	v := g.fresh(indexType)
	v.isCounter, v.low, v.high = true, low, max(low, high)
	return v
}

// counters returns one for each dimension of a shape.
func (g *generator) counters(shape []int) []value {
	return each(shape, func(size int) value { return g.counter(0, size-1) })
}

// position returns an index from 0 up to a limit.
func (g *generator) position(limit int) value {
	if g.isReckless() {
		return g.secret(100_000_000)
	}
	i, ok := g.find(func(v value) bool { return v.isCounter && v.low >= 0 })
	switch {
	case !ok || g.oneIn(3):
		return g.known(g.IntN(limit))
	case i.high < limit:
		return i
	}
	return g.let(indexType, "arith.remui %v, %v : index", i, g.index(limit))
}

// place returns the indices of an element.
func (g *generator) place(t typ) string { return list(each(t.shape(), g.position)) }

// condition returns an i1, and for either outcome 1 if it can happen and else 0.
func (g *generator) condition() (v value, whenTrue, whenFalse int) {
	if g.oneIn(2) {
		outcome := g.IntN(2)
		return g.let(boolType, "arith.cmpi ne, %v, %v : index", g.secret(outcome), g.index(0)), outcome, 1 - outcome
	}
	x, ok := g.find(func(v value) bool { return v.t.kind == scalar })
	if !ok {
		x = g.some(scalar)
	}
	return g.compare(x, g.constant(x.t)), 1, 1
}

// indexArithmetic adds one of the affine ops on indices.
func (g *generator) indexArithmetic() {
	x, y := pick(g, g.position(12), g.secret(g.IntN(12))), g.secret(g.IntN(9)-4)
	if g.oneIn(4) {
		parts := g.letAll([]typ{indexType, indexType}, "affine.delinearize_index %v into (3, %v) : index, index", x, g.divisorIndex(4))
		g.keep(parts...)
		g.keep(g.let(indexType, "affine.linearize_index [%v, %v] by (4, %v) : index", parts[1], parts[0], g.known(5)))
		return
	}
	term := func() string {
		sum := fmt.Sprintf("(i * %d + s + %d)", g.IntN(7)-2, g.IntN(9)-4)
		return sum + pick(g, "", pick(g, " floordiv ", " ceildiv ", " mod ")+pick(g, "2", "3", "4", "d", "d"))
	}
	op, results := "apply", term()
	if g.oneIn(3) {
		op, results = pick(g, "min", "max"), results+", "+term()
	}
	dimension, ok := g.find(func(v value) bool { return v.isDimension })
	if !ok {
		dimension = g.known(g.IntN(9))
	}
	g.keep(g.let(indexType, "affine.%s affine_map<(i)[s, d] -> (%s)>(%v)[%v, %v]", op, results, dimension, y, g.divisorIndex(3)))
}

// divisorIndex returns n, which is positive, to divide by.
func (g *generator) divisorIndex(n int) value {
	if g.isReckless() {
		return g.secret(0)
	}
	return g.known(n)
}

func (g *generator) querySize() {
	v := g.someArray()
	if v.t.rank == 0 || g.oneIn(5) {
		g.keep(g.let(indexType, "%s.rank %s", v.t.kind, v.typed()))
	} else {
		g.keep(g.let(indexType, "%s.dim %v, %v : %v", v.t.kind, v, g.known(g.IntN(v.t.rank)), v.t))
	}
}
