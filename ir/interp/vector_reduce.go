package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/shapes"
)

func vectorReductionOps() compilers {
	return compilers{
		vector.Reduction:      giving(reduction),
		vector.MultiReduction: giving(multiReduction),
		vector.Contract:       giving(contract),
		vector.OuterProduct:   giving(outerProduct),
		vector.Scan:           plainly(scan),
	}
}

// reduce combines one value or more, from the first on.
func (m *Machine) reduce(def *ir.OpDef, t ir.Type, values []Value) Value {
	total, kernel := values[0], m.kernel(def, t, t)
	for _, v := range values[1:] {
		total = m.mapKernel(kernel, total, v)
	}
	return total
}

// combiner returns the element type of the op's result, and the op that its kind combines those with.
func (x exec) combiner() (ir.Type, *ir.OpDef) {
	t := ir.ElemOf(x.Type())
	return t, vector.KindOf(x.Op).Combiner(t)
}

func reduction(x exec) Value {
	t, def := x.combiner()
	values := x.args()[1:]
	for i, elem := range x.arg(0).Elems() {
		if x.enabled(x.mask, []int64{int64(i)}) {
			values = append(values, elem)
		}
	}
	if len(values) == 0 {
		return x.Constant(t, arith.Neutral(def, t))
	}
	return x.reduce(def, t, values)
}

// accumulate folds what term gives at each enabled point of a space into an accumulator, at the place that it names.
func (x exec) accumulate(space []int64, acc Value, term func(at []int64) (v Value, place []int64)) Value {
	t, def := x.combiner()
	totals, combine := x.writable(acc), x.kernel(def, t, t)
	if !acc.isArray() {
		totals = x.splat(nil, acc)
	}
	for at := range x.points(space) {
		if x.enabled(x.mask, at) {
			v, place := term(at)
			x.set(totals, place, x.apply(combine, x.element(totals, place), v, Value{}))
		}
	}
	if !acc.isArray() {
		return totals.Elems()[0]
	}
	return totals
}

func multiReduction(x exec) Value {
	reduced := vector.MultiReductionOp{Op: x.Op}.Reduced()
	return x.accumulate(x.arg(0).Shape(), x.arg(1), func(at []int64) (Value, []int64) {
		return x.element(x.arg(0), at), shapes.Without(at, reduced)
	})
}

// multiplier returns what multiplies an element of each of the first two operands, in the result's element type.
func (x exec) multiplier() func(lhsAt, rhsAt []int64) Value {
	t := ir.ElemOf(x.Type())
	multiply := x.kernel(forType(t, arith.MulI, arith.MulF), t, t)
	lhs := x.widen(x.arg(0), ir.ElemOf(x.Operand(0).Type()), t)
	rhs := x.widen(x.arg(1), ir.ElemOf(x.Operand(1).Type()), t)
	factor := func(v Value, at []int64) Value {
		if v.isArray() {
			return x.element(v, at)
		}
		return v
	}
	return func(lhsAt, rhsAt []int64) Value {
		return x.apply(multiply, factor(lhs, lhsAt), factor(rhs, rhsAt), Value{})
	}
}

func contract(x exec) Value {
	op := vector.ContractOp{Op: x.Op}
	maps, multiply := op.Maps(), x.multiplier()
	lhs, rhs, acc := newEvaluator(maps[0]), newEvaluator(maps[1]), newEvaluator(maps[2])
	return x.accumulate(op.MaskType().Shape, x.arg(2), func(at []int64) (Value, []int64) {
		return multiply(lhs.at(x.Machine, at), rhs.at(x.Machine, at)), acc.at(x.Machine, at)
	})
}

func outerProduct(x exec) Value {
	multiply := x.multiplier()
	term := func(at []int64) Value { return multiply(at[:1], at[1:]) }
	if len(x.in) == 2 {
		return x.build(x.resultShape(), term)
	}
	return x.accumulate(x.resultShape(), x.arg(2), func(at []int64) (Value, []int64) { return term(at), at })
}

func scan(x exec) {
	t, def := x.combiner()
	source, totals := x.arg(0), x.writable(x.arg(1))
	axis, inclusive := int(x.IntAttr("reduction_dim")), x.IntAttr("inclusive") != 0
	prefixes := x.build(source.Shape(), func(at []int64) Value {
		row := slices.Delete(slices.Clone(at), axis, axis+1)
		switch {
		case at[axis] > 0 && inclusive:
			x.set(totals, row, x.combine(def, t, x.element(totals, row), x.element(source, at)))
		case at[axis] > 0:
			previous := slices.Clone(at)
			previous[axis]--
			x.set(totals, row, x.combine(def, t, x.element(totals, row), x.element(source, previous)))
		case inclusive:
			x.set(totals, row, x.element(source, at))
		}
		return x.element(totals, row)
	})
	x.give(prefixes, totals)
}
