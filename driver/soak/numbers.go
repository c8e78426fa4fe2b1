package soak

import (
	"fmt"
	"strings"
)

// This file makes constants, and converts between element types. All of it works on scalars, vectors and tensors.

// literal writes a small integer as an element of a type, wrapped to fit.
func literal(t typ, n int) string {
	switch spare := max(64-t.width(), 0); {
	case t.isFloat():
		return fmt.Sprintf("%d.0", n)
	case t.elem == "i1":
		return fmt.Sprint(n&1 == 1)
	default:
		return fmt.Sprint(int64(n) << spare >> spare)
	}
}

func (g *generator) anyLiteral(t typ) string {
	switch {
	case !g.oneIn(5):
		return literal(t, g.IntN(12)-3)
	case t.isFloat():
		return pick(g, "-0.0", "0.0", "0.5", "-1.5", "100.0")
	}
	least := -1 << (min(t.width(), 64) - 1)
	return literal(t, pick(g, least, ^least, -1, 0, 1, 100))
}

// spelled returns the constant with the given elements.
func (g *generator) spelled(t typ, elements string) value {
	switch {
	case t.kind != scalar:
		return g.castTo(t, g.literally(t.static(), "dense<%s> : %v", elements, t.static()))
	case t.elem == "i1":
		return g.literally(t, "%s", elements)
	}
	return g.literally(t, "%s : %v", elements, t)
}

func (g *generator) number(t typ, n int) value { return g.spelled(t, literal(t, n)) }

func (g *generator) constant(t typ) value { return g.spelled(t, g.elements(t, g.anyLiteral)) }

// elements writes the contents of a dense constant.
func (g *generator) elements(t typ, element func(typ) string) string {
	if t.rank == 0 || t.count() > 40 || g.oneIn(4) {
		return element(t)
	}
	var rows func(shape []int) string
	rows = func(shape []int) string {
		if len(shape) == 0 {
			return element(t)
		}
		return "[" + list(each(make([]int, shape[0]), func(int) string { return rows(shape[1:]) })) + "]"
	}
	return rows(t.shape())
}

// summand returns an element of which any sum, in any order, is exact.
func (g *generator) summand(typ) string { return pick(g, "-0.0", "-0.0", "-0.0", "0.0", "1.0", "-1.0") }

func (g *generator) newScalar(t typ) value {
	if g.oneIn(3) {
		return g.constant(t)
	}
	return g.convert(g.position(9), t.elem)
}

// spread gives a scalar the shape of a type.
func (g *generator) spread(x value, t typ) value {
	switch {
	case t.kind == vector:
		return g.let(t, "vector.broadcast %s to %v", x.typed(), t)
	case t.kind == tensor && !t.isStatic():
		return g.let(t, "tensor.splat %v[%s] : %v", x, g.hiddenSizes(t), t)
	case t.kind == tensor:
		return g.let(t, "tensor.splat %v : %v", x, t)
	}
	return x
}

func (g *generator) cast(op string, v value, elem string) value {
	return g.let(v.t.of(elem), "%s %s to %v", op, v.typed(), v.t.of(elem))
}

// convert gives a value another element type.
func (g *generator) convert(v value, elem string) value {
	from, to := v.t, v.t.of(elem)
	switch {
	case from == to:
		return v
	case from.elem == "index" && to.isFloat(), from.isFloat() && elem == "index":
		return g.convert(g.convert(v, "i32"), elem)
	case from.elem == "index" || elem == "index":
		if from.kind == scalar && g.oneIn(4) {
			return g.cast(pick(g, "index.casts", "index.castu"), v, elem)
		}
		return g.cast(pick(g, "arith.index_cast", "arith.index_cast", "arith.index_castui"), v, elem)
	case from.isFloat() && to.isFloat() && from.width() == to.width():
		return g.convert(g.convert(v, "f32"), elem)
	case from.isFloat() && to.isFloat() && from.width() < to.width():
		return g.cast("arith.extf", v, elem)
	case from.isFloat() && to.isFloat():
		return g.cast("arith.truncf", v, elem)
	case from.isFloat():
		return g.convert(g.cast(pick(g, "arith.fptosi", "arith.fptoui"), g.tamed(v), "i32"), elem)
	case to.isFloat() && from.width() > 64:
		return g.convert(g.convert(v, "i32"), elem)
	case to.isFloat():
		return g.cast(pick(g, "arith.sitofp", "arith.sitofp", "arith.uitofp"), v, elem)
	case from.width() < to.width():
		return g.cast(pick(g, "arith.extsi", "arith.extui"), v, elem)
	}
	return g.cast("arith.trunci", v, elem)
}

// tamed returns a float that every integer type of 32 bits can hold.
func (g *generator) tamed(x value) value {
	size := g.unary("math.absf", x)
	fits := g.let(x.t.of("i1"), "arith.cmpf olt, %v, %s", size, g.number(x.t, 1000).typed())
	return g.selectOne(fits, size, g.number(x.t, 3))
}

// withoutNaN replaces NaNs, whose bits are not defined.
func (g *generator) withoutNaN(x value) value {
	return g.selectOne(g.let(x.t.of("i1"), "arith.cmpf ord, %v, %s", x, x.typed()), x, g.number(x.t, 7))
}

// opFor returns the name of an op for an element type, such as arith.addf for add.
func opFor(t typ, op string) string {
	if t.isFloat() {
		return "arith." + op + "f"
	}
	return "arith." + op + "i"
}

func anyWord(g *generator, words string) string { return pick(g, strings.Fields(words)...) }
