package soak

import (
	"fmt"
	"strings"
)

// Elementwise arithmetic, on scalars, vectors and tensors alike. Of floats it has only what is exactly specified.

func (g *generator) unary(op string, x value) value { return g.let(x.t, "%s %s", op, x.typed()) }

func (g *generator) binary(op string, x, y value) value {
	return g.let(x.t, "%s %v, %s", op, x, y.typed())
}

func (g *generator) compare(x, y value) value {
	if x.t.isFloat() {
		predicate := anyWord(g, "olt ole ogt oge oeq one ult ule ugt uge ueq une ord uno")
		return g.let(x.t.of("i1"), "arith.cmpf %s, %v, %s", predicate, x, y.typed())
	}
	predicate := anyWord(g, "eq ne slt sle sgt sge ult ule ugt uge")
	if x.t == indexType && g.oneIn(4) {
		return g.let(boolType, "index.cmp %s(%v, %v)", predicate, x, y)
	}
	return g.let(x.t.of("i1"), "arith.cmpi %s, %v, %s", predicate, x, y.typed())
}

func (g *generator) selectOne(condition, x, y value) value {
	if condition.t.kind == scalar {
		return g.let(x.t, "arith.select %v, %v, %s", condition, x, y.typed())
	}
	return g.let(x.t, "arith.select %v, %v, %v : %v, %v", condition, x, y, condition.t, x.t)
}

// expression combines what leaf gives, which has the type t.
func (g *generator) expression(t typ, depth int, leaf func() value) value {
	if depth == 0 || g.oneIn(5) {
		return leaf()
	}
	x := g.expression(t, depth-1, leaf)
	other := func() value {
		if g.oneIn(4) {
			return g.constant(t)
		}
		return g.expression(t, depth-1, leaf)
	}
	switch choice := g.IntN(12); {
	case choice == 0:
		y := other()
		return g.selectOne(g.compare(x, y), pick(g, x, y), leaf())
	case choice == 1:
		return g.convert(g.compare(x, other()), t.elem)
	case choice == 2:
		detour := g.convert(x, g.detour(t))
		return g.convert(g.expression(detour.t, 1, func() value { return detour }), t.elem)
	case choice < 6 && t.isFloat():
		return g.rareFloatOp(x, other)
	case choice < 6 && t.width() > 1:
		return g.rareIntegerOp(x, other)
	case t.isFloat():
		return g.binary("arith."+anyWord(g, "addf addf subf mulf mulf divf maximumf minimumf"), x, other())
	}
	return g.binary("arith."+anyWord(g, "addi addi addi subi subi muli muli andi ori xori maxsi minsi maxui minui"), x, other())
}

// detour returns another element type to compute in.
func (g *generator) detour(t typ) string {
	if t.isFloat() {
		return anyWord(g, "f16 bf16 f32 f64 i32")
	}
	return anyWord(g, "i1 i3 i7 i8 i16 i32 i64 i65 index")
}

func (g *generator) rareIntegerOp(x value, other func() value) value {
	t := x.t
	switch choice := g.IntN(8); {
	case choice < 3:
		return g.binary("arith."+anyWord(g, "divsi divui remsi remui floordivsi ceildivsi ceildivui"), x, g.divisor(t, other))
	case choice < 5:
		return g.binary("arith."+anyWord(g, "shli shrsi shrui"), x, g.number(t, g.IntN(t.width())))
	case t == indexType && choice == 5:
		return g.let(t, "index.%s %v, %v", anyWord(g, "add sub mul maxs maxu mins minu and or xor"), x, other())
	case t == indexType:
		op := anyWord(g, "divs divu ceildivs ceildivu floordivs rems remu shl shrs shru")
		return g.let(t, "index.%s %v, %v", op, x, g.divisorIndex(1+g.IntN(7)))
	case t.elem == "index":
		return x
	case choice == 5:
		return g.unary("math."+anyWord(g, "absi ctlz cttz ctpop"), x)
	case choice == 6:
		return pick(g, g.letAll([]typ{t, t}, "arith.%s_extended %v, %s", pick(g, "mulsi", "mului"), x, other().typed())...)
	}
	sum := g.letAll([]typ{t, t.of("i1")}, "arith.addui_extended %v, %s, %v", x, other().typed(), t.of("i1"))
	return g.convert(pick(g, sum...), t.elem)
}

// divisor returns an integer that is neither 0 nor -1.
func (g *generator) divisor(t typ, other func() value) value {
	switch {
	case g.isReckless():
		return g.spread(g.convert(g.secret(0), t.elem), t)
	case t.width() > 3 && g.oneIn(3):
		return g.binary("arith.ori", g.binary("arith.andi", other(), g.number(t, 6)), g.number(t, 1))
	case t.width() > 3:
		return g.number(t, pick(g, 1, 2, 3, 4, 5, 7, -2, -3))
	}
	return g.number(t, 3)
}

func (g *generator) rareFloatOp(x value, other func() value) value {
	t := x.t
	switch choice := g.IntN(12); {
	case choice < 2:
		return g.unary("arith.negf", x)
	case choice == 2:
		return g.binary("math.copysign", x, g.withoutNaN(other()))
	case choice == 3 && t.width() >= 32:
		return g.let(t, "math.fma %v, %v, %s", x, other(), other().typed())
	case choice == 4: // of two zeros these may give either, and adding 0 hides which
		return g.binary("arith.addf", g.binary(pick(g, "arith.maxnumf", "arith.minnumf"), x, other()), g.number(t, 0))
	case choice == 5:
		return g.convert(g.let(t.of("i1"), "math.%s %s", anyWord(g, "isnan isinf isfinite isnormal"), x.typed()), t.elem)
	case choice == 6:
		return g.binary("arith.remf", x, other())
	case choice == 7 && t.kind == scalar && t.width() >= 32:
		return g.complexOp(x, other())
	}
	return g.unary("math."+anyWord(g, "absf ceil floor round roundeven trunc sqrt"), x)
}

// complexOp computes with two numbers as one. It gives no -0, as complex arithmetic may lose that sign.
func (g *generator) complexOp(x, y value) value {
	t := fmt.Sprintf("complex<%v>", x.t)
	z := g.let(x.t, "complex.create %v, %v : %s", x, y, t)
	w := g.let(x.t, "complex.%s %v : %s", pick(g, "neg", "conj"), z, t)
	sum := g.let(x.t, "complex.add %v, %v : %s", w, g.let(x.t, "complex.constant [1.0 : %v, 2.0 : %[1]v] : %s", x.t, t), t)
	difference := g.let(x.t, "complex.sub %v, %v : %s", sum, z, t)
	if g.oneIn(3) {
		return g.convert(g.let(boolType, "complex.%s %v, %v : %s", pick(g, "eq", "neq"), difference, w, t), x.t.elem)
	}
	return g.binary("arith.addf", g.let(x.t, "complex.%s %v : %s", pick(g, "re", "im"), difference, t), g.number(x.t, 0))
}

// exactPoints gives elementary functions with a whole number at which they are exact. Elsewhere libraries may differ.
var exactPoints = [][]string{
	0: strings.Fields("asin asinh atan atanh cos cosh erf erfc exp exp2 expm1 log1p sin sinh tan tanh"),
	1: strings.Fields("acos acosh cbrt exp2 log log10 log2 rsqrt"),
}

var exactComplexPoints = [][]string{0: strings.Fields("cos exp expm1 log1p sin tan tanh"), 1: strings.Fields("log rsqrt sign sqrt")}

func (g *generator) elementaryFunction() {
	t, at := g.anyType(pick(g, scalar, scalar, vector)), g.IntN(2)
	whole := func(n int, elem string) value { return g.spread(g.convert(g.secret(n), elem), t.of(elem)) }
	var y value
	switch choice := g.IntN(8); {
	case t.elem == "index" || t.width() < 8:
		return
	case !t.isFloat():
		g.keep(g.binary("math.ipowi", g.get(t), pick(g, g.number(t, g.IntN(5)), whole(3, t.elem))))
		return
	case choice == 0:
		y = g.binary("math.powf", whole(4, t.elem), g.number(t, g.IntN(3)))
	case choice == 1:
		y = g.let(t, "math.fpowi %v, %v : %v, %v", whole(2, t.elem), whole(3, "i32"), t, t.of("i32"))
	case choice == 2:
		y = g.let(t, "math.clampf %v to [%v, %v] : %v", g.withoutNaN(g.get(t)), g.number(t, -1), g.number(t, 2), t)
	case choice < 5 && t.kind == scalar && t.width() >= 32:
		zt := fmt.Sprintf("complex<%v>", t)
		z := g.let(t, "complex.create %v, %v : %s", whole(at, t.elem), whole(0, t.elem), zt)
		w := g.let(t, "complex.%s %v : %s", pick(g, exactComplexPoints[at]...), z, zt)
		two := g.let(t, "complex.create %v, %v : %s", whole(0, t.elem), whole(2, t.elem), zt)
		y = g.let(t, "complex.%s %v : %s", pick(g, "abs", "im"), g.let(t, "complex.%s %v, %v : %s", pick(g, "mul", "div"), w, two, zt), zt)
	default:
		y = g.unary("math."+pick(g, exactPoints[at]...), whole(at, t.elem))
	}
	g.keep(g.binary("arith.addf", y, g.number(t, 0))) // hides the sign of a zero
}

// assertion fails wherever it does not run.
func (g *generator) assertion() {
	if !g.isUnordered {
		g.line(`cf.assert %v, "unreachable"`, g.let(boolType, "arith.cmpi ne, %v, %v : index", g.divisorIndex(1), g.index(0)))
	}
}

// computed returns a value of a type that is computed from those in scope.
func (g *generator) computed(t typ, depth int) value {
	return g.expression(t, depth, func() value {
		if other, ok := g.find(func(v value) bool { return v.t.kind == scalar }); ok && t.kind == scalar && g.oneIn(3) {
			return g.convert(other, t.elem)
		}
		return g.get(t)
	})
}

func (g *generator) arithmetic()       { g.keep(g.computed(g.anyType(scalar), 3)) }
func (g *generator) vectorArithmetic() { g.keep(g.computed(g.some(vector).t, 2)) }
func (g *generator) tensorArithmetic() { g.keep(g.computed(g.some(tensor).t, 1)) }
