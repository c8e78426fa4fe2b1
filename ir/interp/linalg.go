package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/shapes"
)

func linalgOps() compilers {
	return compilers{
		linalg.Index:   giving(func(x exec) Value { return index(x.iteration[linalg.IndexOp{Op: x.Op}.Loop()]) }),
		linalg.Pack:    plainly(relayout),
		linalg.Unpack:  plainly(relayout),
		linalg.Softmax: plainly(softmax),
	}
}

// finish gives the outputs of a destination-style op, if they are tensors.
func (x exec) finish(outputs ...Value) {
	x.give(slices.DeleteFunc(outputs, func(v Value) bool { return v.view() != nil })...)
}

// relayout runs a pack or an unpack, by visiting each position of the packed side.
func relayout(x exec) {
	op := linalg.Relayout{Op: x.Op}
	tiling, source, dest := op.Tiling(), x.get(op.Source()), x.writable(x.get(op.Dest()))
	plain, packed := source, dest
	if x.Is(linalg.Unpack) {
		plain, packed = dest, source
	}
	rank, tiles := len(plain.Shape()), x.mixed(tiling.Tiles)
	inPlain := make([]int64, rank)
	for at := range x.points(packed.Shape()) {
		for i, d := range tiling.Outer(rank) {
			inPlain[d] = at[i]
		}
		for i, d := range tiling.Dims {
			inPlain[d] = inPlain[d]*tiles[i] + at[rank+i]
		}
		switch inside := inBounds(inPlain, plain.Shape()); {
		case x.Is(linalg.Unpack) && inside:
			x.set(plain, inPlain, x.element(packed, at))
		case x.Is(linalg.Unpack):
		case inside || op.Padding() == nil:
			x.set(packed, at, x.element(plain, inPlain))
		default:
			x.set(packed, at, x.get(op.Padding()))
		}
	}
	x.finish(dest)
}

func softmax(x exec) {
	source, dest, axis := x.arg(0), x.writable(x.arg(1)), x.IntAttr("dimension")
	t, rows := ir.ElemOf(x.Operand(0).Type()), slices.Clone(source.Shape())
	rows[axis] = min(rows[axis], 1)
	for start := range x.points(rows) {
		at := slices.Clone(start)
		positions := shapes.Iota(0, source.Shape()[axis])
		var row []Value
		for _, at[axis] = range positions {
			row = append(row, x.element(source, at))
		}
		powers := x.compute(math.Exp, t, x.combine(arith.SubF, t, list(row...), x.reduce(arith.MaxNumF, t, row)))
		shares := x.combine(arith.DivF, t, powers, x.reduce(arith.AddF, t, powers.Elems()))
		for _, at[axis] = range positions {
			x.set(dest, at, shares.Elems()[at[axis]])
		}
	}
	x.finish(dest)
}
