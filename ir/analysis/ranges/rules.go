package ranges

import (
	"slices"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// A rule bounds the result of an op, given the ranges of its operands.
type rule func(op *ir.Op, in []Range) Range

var rules = sync.OnceValue(func() map[*ir.OpDef]rule {
	table := map[*ir.OpDef]rule{}
	add := func(r rule, defs ...*ir.OpDef) {
		for _, def := range defs {
			table[def] = r
		}
	}
	add(wrapping(num.Int.AddOverflow), arith.AddI, index.Add)
	add(wrapping(num.Int.SubOverflow), arith.SubI, index.Sub)
	add(wrapping(num.Int.MulOverflow), arith.MulI, index.Mul)
	add(dividing(false, num.Int.UDiv), arith.DivUI, index.DivU)
	add(dividing(true, num.Int.SDiv), arith.DivSI, index.DivS)
	add(dividing(false, num.Int.UCeilDiv), arith.CeilDivUI, index.CeilDivU)
	add(dividing(true, num.Int.SCeilDiv), arith.CeilDivSI, index.CeilDivS)
	add(dividing(true, num.Int.SFloorDiv), arith.FloorDivSI, index.FloorDivS)
	add(binary(func(x, y Range) Range { return remainder(x, y, false) }), arith.RemUI, index.RemU)
	add(binary(func(x, y Range) Range { return remainder(x, y, true) }), arith.RemSI, index.RemS)
	add(choosing(true, true), arith.MaxSI, index.MaxS)
	add(choosing(true, false), arith.MinSI, index.MinS)
	add(choosing(false, true), arith.MaxUI, index.MaxU)
	add(choosing(false, false), arith.MinUI, index.MinU)
	add(binary(bitwise(num.Int.And)), arith.AndI, index.And)
	add(binary(bitwise(num.Int.Or)), arith.OrI, index.Or)
	add(binary(xor), arith.XOrI, index.XOr)
	add(binary(func(x, y Range) Range {
		return shifted(x, y, false, num.Int.ShlOverflow).Intersect(shifted(x, y, true, num.Int.ShlOverflow))
	}), arith.ShLI, index.Shl)
	add(shiftingRight(false, num.Int.LShr), arith.ShRUI, index.ShrU)
	add(shiftingRight(true, num.Int.AShr), arith.ShRSI, index.ShrS)
	add(resizing(true), arith.ExtSI, arith.IndexCast, index.CastS, arith.TruncI)
	add(resizing(false), arith.ExtUI, arith.IndexCastUI, index.CastU)
	add(comparing("predicate"), arith.CmpI)
	add(comparing("pred"), index.Cmp)
	add(selected, arith.Select)
	add(ofMap(false), affine.Apply, affine.Min)
	add(ofMap(true), affine.Max)
	add(size, memref.Dim, tensor.Dim)
	add(anyOf(1), vector.Broadcast, vector.ShapeCast, vector.Transpose, vector.Extract)
	add(anyOf(2), vector.Insert)
	add(step, vector.Step)
	return table
})

func binary(apply func(x, y Range) Range) rule {
	return func(_ *ir.Op, in []Range) Range { return apply(in[0], in[1]) }
}

func wrapping(apply checked) rule {
	return func(op *ir.Op, in []Range) Range {
		return bothWays(in[0], in[1], saturating(apply, op.IntAttr("overflowFlags")))
	}
}

func dividing(signed bool, divide func(x, y num.Int) (num.Int, bool)) rule {
	return binary(func(x, y Range) Range { return quotient(x, y, signed, divide) })
}

func choosing(signed, greatest bool) rule {
	return binary(func(x, y Range) Range { return extreme(x, y, signed, greatest) })
}

func shiftingRight(signed bool, shift func(num.Int, int) num.Int) rule {
	return binary(func(x, y Range) Range {
		return shifted(x, y, signed, func(a num.Int, n int, _ bool) (num.Int, bool) { return shift(a, n), false })
	})
}

func resizing(signed bool) rule {
	return func(op *ir.Op, in []Range) Range { return resized(in[0], widthOf(op.Result(0)), signed) }
}

func comparing(attr string) rule {
	return func(op *ir.Op, in []Range) Range {
		return compared(in[0], in[1], scalar.IntPredicate(op.IntAttr(attr)))
	}
}

func selected(_ *ir.Op, in []Range) Range {
	if condition, known := in[0].Constant(); known {
		return in[2-condition.Uint64()]
	}
	return in[1].Union(in[2])
}

func ofMap(greatest bool) rule {
	return func(op *ir.Op, in []Range) Range {
		rangeOf := func(v *ir.Value) Range { return in[slices.Index(op.Operands(), v)] }
		return extremum(affine.ApplyOp{Op: op}.ValueMap(), rangeOf, greatest)
	}
}

// anyOf is the rule for an op whose elements come from its first operands.
func anyOf(count int) rule {
	return func(_ *ir.Op, in []Range) Range { return in[0].Union(in[count-1]) }
}

func size(op *ir.Op, in []Range) Range {
	anySize := scalar.Between(num.NewInt(ir.IndexWidth, 0), num.MaxInt(ir.IndexWidth, true), true)
	sizes, found := anySize, false
	for d, n := range ir.ShapeOf(op.Operand(0).Type()).Shape {
		if !in[1].Allows(int64(d), true) {
			continue
		}
		switch own := exactly(num.NewInt(ir.IndexWidth, n)); {
		case n == ir.Dynamic:
			return anySize
		case found:
			sizes = sizes.Union(own)
		default:
			sizes, found = own, true
		}
	}
	return sizes
}

func step(op *ir.Op, _ []Range) Range {
	t := op.Type().(*ir.VectorType)
	if t.Scalable != nil {
		return scalar.FullRange(ir.IndexWidth)
	}
	return scalar.Between(num.NewInt(ir.IndexWidth, 0), num.NewInt(ir.IndexWidth, t.Count()-1), true)
}
