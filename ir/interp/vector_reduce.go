package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/shapes"
	"github.com/irscope/irscope/ir/dialect/vector"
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
	total := values[0]
	for _, v := range values[1:] {
		total = m.combine(def, t, total, v)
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
	for i, elem := range x.arg(0).Array.Elems {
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
	totals := x.writable(acc)
	if acc.Array == nil {
		totals = x.splat(nil, acc)
	}
	for at := range x.points(space) {
		if x.enabled(x.mask, at) {
			v, place := term(at)
			x.set(totals, place, x.combine(def, t, x.At(totals, place), v))
		}
	}
	if acc.Array == nil {
		return totals.Array.Elems[0]
	}
	return totals
}

func multiReduction(x exec) Value {
	reduced := vector.MultiReductionOp{Op: x.Op}.Reduced()
	return x.accumulate(x.arg(0).Shape(), x.arg(1), func(at []int64) (Value, []int64) {
		return x.At(x.arg(0), at), shapes.Without(at, reduced)
	})
}

// product multiplies an element of each of the first two operands, in the result's element type.
func (x exec) product(lhs, rhs []int64) Value {
	t := ir.ElemOf(x.Type())
	factor := func(i int, at []int64) Value {
		v := x.arg(i)
		if v.Array != nil {
			v = x.At(v, at)
		}
		return x.widen(v, ir.ElemOf(x.Operand(i).Type()), t)
	}
	return x.combine(forType(t, arith.MulI, arith.MulF), t, factor(0, lhs), factor(1, rhs))
}

func contract(x exec) Value {
	op := vector.ContractOp{Op: x.Op}
	maps := op.Maps()
	return x.accumulate(op.MaskType().Shape, x.arg(2), func(at []int64) (Value, []int64) {
		return x.product(x.evaluate(maps[0], at), x.evaluate(maps[1], at)), x.evaluate(maps[2], at)
	})
}

func outerProduct(x exec) Value {
	term := func(at []int64) Value { return x.product(at[:1], at[1:]) }
	if len(x.in) == 2 {
		return x.Build(x.resultShape(), term)
	}
	return x.accumulate(x.resultShape(), x.arg(2), func(at []int64) (Value, []int64) { return term(at), at })
}

func scan(x exec) {
	t, def := x.combiner()
	source, totals, axis, inclusive := x.arg(0), x.writable(x.arg(1)), int(x.IntAttr("reduction_dim")), x.IntAttr("inclusive") != 0
	prefixes := x.Build(source.Shape(), func(at []int64) Value {
		row := slices.Delete(slices.Clone(at), axis, axis+1)
		switch {
		case at[axis] > 0 && inclusive:
			x.set(totals, row, x.combine(def, t, x.At(totals, row), x.At(source, at)))
		case at[axis] > 0:
			previous := slices.Clone(at)
			previous[axis]--
			x.set(totals, row, x.combine(def, t, x.At(totals, row), x.At(source, previous)))
		case inclusive:
			x.set(totals, row, x.At(source, at))
		}
		return x.At(totals, row)
	})
	x.give(prefixes, totals)
}
