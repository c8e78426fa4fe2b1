package soak

import "fmt"

// observe prints something that depends on every bit of a value, but those of NaNs.
func (g *generator) observe(v value) {
	switch {
	case g.isUnordered:
	case v.t.kind == scalar || v.t.kind == vector:
		g.line("vector.print %s", g.bits(v).typed())
	default:
		g.line("func.call %s(%v) : (%v) -> ()", g.digest(v.t), v, v.t)
	}
}

// bits turns each element into an i64.
func (g *generator) bits(v value) value {
	if v.t.isFloat() {
		v = g.cast("arith.bitcast", g.withoutNaN(v), fmt.Sprintf("i%d", v.t.width()))
	}
	if v.t.width() > 64 {
		v = g.binary("arith.xori", v, g.binary("arith.shrui", v, g.number(v.t, 64)))
	}
	return g.convert(v, "i64")
}

// digest returns the function that prints a checksum of the arrays of a type.
func (g *generator) digest(t typ) string {
	if g.digests[t] != "" {
		return g.digests[t]
	}
	g.digests[t] = fmt.Sprintf("@digest%d", g.serial())
	g.define(func() string {
		array := g.fresh(t)
		g.line("vector.print %s\nreturn", g.checksum(array, g.number(wordType, 0), nil).typed())
		return fmt.Sprintf("%s(%s)", g.digests[t], array.typed())
	})
	return g.digests[t]
}

// checksum adds to a sum the elements whose indices start with the given ones.
func (g *generator) checksum(array, sum value, at []value) value {
	if len(at) == array.t.rank {
		return g.binary("arith.addi", g.binary("arith.muli", sum, g.number(wordType, 31)), g.bits(g.load(array, list(at))))
	}
	i, partial := g.fresh(indexType), g.fresh(wordType)
	total := g.let(wordType, "scf.for %v = %v to %v step %v iter_args(%v = %v) -> i64 {",
		i, g.index(0), g.index(array.t.sizes[len(at)]), g.index(1), partial, sum)
	g.line("scf.yield %s\n}", g.checksum(array, partial, append(at, i)).typed())
	return total
}

func (g *generator) printNewest() {
	if v := g.someArray(); g.trips*v.t.count() <= maxTrips {
		g.observe(v)
	}
}

// printSome prints any value in scope, which is often one that has been updated since.
func (g *generator) printSome() {
	if len(g.values) == 0 {
		return
	}
	if v := pick(g, g.values...); g.trips*v.t.count() <= maxTrips {
		g.observe(v)
	}
}
