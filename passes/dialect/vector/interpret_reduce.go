package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/shapes"
)

// combinerOf returns the element type of an op's result, and the op that its kind combines those with.
func combinerOf(op *ir.Op) (ir.Type, *ir.OpDef) {
	t := ir.ElemOf(op.Type())
	return t, vector.KindOf(op).Combiner(t)
}

func runReduction(x interp.Exec) interp.Value {
	op, mask := vector.ReductionOp{Op: x.Op}, enclosingMask(x.Frame, x.Op)
	var values []interp.Value
	if op.Acc() != nil {
		values = append(values, x.Get(op.Acc()))
	}
	for i, elem := range x.Get(op.Source()).Elems() {
		if mask.isOn(x.Machine, []int64{int64(i)}) {
			values = append(values, elem)
		}
	}
	t, def := combinerOf(x.Op)
	if len(values) == 0 {
		return x.Constant(t, arith.Neutral(def, t))
	}
	return x.Reduce(def, t, values)
}

// accumulateTerms folds what term gives at each enabled point of a space into an accumulator, at the place that it names.
func accumulateTerms(x interp.Exec, space []int64, acc interp.Value, term func(at []int64) (v interp.Value, place []int64)) interp.Value {
	t, def := combinerOf(x.Op)
	combine, mask := x.Kernel(def, t, t), enclosingMask(x.Frame, x.Op)
	totals := x.Writable(acc)
	if !acc.IsArray() {
		totals = x.Splat(nil, acc)
	}
	for at := range x.Points(space) {
		if mask.isOn(x.Machine, at) {
			v, place := term(at)
			x.Set(totals, place, x.Apply(combine, x.Element(totals, place), v, interp.Value{}))
		}
	}
	if !acc.IsArray() {
		return totals.Elems()[0]
	}
	return totals
}

func runMultiReduction(x interp.Exec) interp.Value {
	op := vector.MultiReductionOp{Op: x.Op}
	source, reduced := x.Get(op.Source()), op.Reduced()
	return accumulateTerms(x, source.Shape(), x.Get(op.Acc()), func(at []int64) (interp.Value, []int64) {
		return x.Element(source, at), shapes.Without(at, reduced)
	})
}

// multiplierOf returns what multiplies an element of each of two operands, in the result's element type.
func multiplierOf(x interp.Exec, left, right *ir.Value) func(lhsAt, rhsAt []int64) interp.Value {
	t, def := ir.ElemOf(x.Type()), arith.MulI
	if ir.Is[*ir.FloatType](t) {
		def = arith.MulF
	}
	multiply, lhs, rhs := x.Kernel(def, t, t), widenedOperand(x, left, t), widenedOperand(x, right, t)
	factor := func(v interp.Value, at []int64) interp.Value {
		if v.IsArray() {
			return x.Element(v, at)
		}
		return v
	}
	return func(lhsAt, rhsAt []int64) interp.Value {
		return x.Apply(multiply, factor(lhs, lhsAt), factor(rhs, rhsAt), interp.Value{})
	}
}

// widenedOperand extends numbers, as signed, to a type that is at least as wide.
func widenedOperand(x interp.Exec, operand *ir.Value, to ir.Type) interp.Value {
	from := ir.ElemOf(operand.Type())
	var cast *ir.OpDef
	switch {
	case from == to:
		return x.Get(operand)
	case !ir.Is[*ir.FloatType](to):
		cast = arith.ExtSI
	case ir.Is[*ir.FloatType](from):
		cast = arith.ExtF
	default:
		cast = arith.SIToFP
	}
	return x.Map(x.Kernel(cast, from, to), x.Get(operand))
}

func runContract(x interp.Exec) interp.Value {
	op := vector.ContractOp{Op: x.Op}
	indexing, multiply := op.Maps(), multiplierOf(x, op.Lhs(), op.Rhs())
	lhs, rhs, acc := interp.NewEvaluator(indexing[0]), interp.NewEvaluator(indexing[1]), interp.NewEvaluator(indexing[2])
	return accumulateTerms(x, op.MaskType().Shape, x.Get(op.Acc()), func(at []int64) (interp.Value, []int64) {
		return multiply(lhs.At(x.Machine, at), rhs.At(x.Machine, at)), acc.At(x.Machine, at)
	})
}

func runOuterProduct(x interp.Exec) interp.Value {
	op := vector.OuterProductOp{Op: x.Op}
	multiply := multiplierOf(x, op.Lhs(), op.Rhs())
	product := func(at []int64) interp.Value { return multiply(at[:1], at[1:]) }
	if op.Acc() == nil {
		return x.Build(x.ResultShape(), product)
	}
	return accumulateTerms(x, x.ResultShape(), x.Get(op.Acc()), func(at []int64) (interp.Value, []int64) { return product(at), at })
}

// runScan keeps a running total for each row. An inclusive scan starts it with the row's first element.
// An exclusive one starts it with the initial value, and lags one element behind.
func runScan(x interp.Exec) {
	op := vector.ScanOp{Op: x.Op}
	t, def := combinerOf(x.Op)
	source, totals := x.Get(op.Source()), x.Writable(x.Get(op.Initial()))
	axis, inclusive := int(op.ReductionDim()), op.Inclusive()
	prefixes := x.Build(source.Shape(), func(at []int64) interp.Value {
		row := slices.Delete(slices.Clone(at), axis, axis+1)
		total := x.Element(totals, row)
		switch isFirst := at[axis] == 0; {
		case isFirst && inclusive:
			total = x.Element(source, at)
		case inclusive:
			total = x.Compute(def, t, total, x.Element(source, at))
		case !isFirst:
			previous := slices.Clone(at)
			previous[axis]--
			total = x.Compute(def, t, total, x.Element(source, previous))
		}
		x.Set(totals, row, total)
		return total
	})
	x.Give(prefixes, totals)
}

// roundsInAnyOrder reports whether an op combines lanes in an order that it leaves open, and that can change the result.
func roundsInAnyOrder(op *ir.Op) bool {
	switch op.Def {
	case vector.Contract, vector.OuterProduct:
		return true
	case vector.Reduction, vector.MultiReduction, vector.Scan:
		kind := vector.KindOf(op)
		return kind != vector.MinimumF && kind != vector.MaximumF
	}
	return false
}
