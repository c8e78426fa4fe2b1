package optimize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	mathops "github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// finish hoists what the other steps have left invariant, fuses products with sums, and removes the notes of -O.
func (o *optimizer) finish() {
	for _, loop := range affinepasses.LoopsIn(o.Op) {
		affinepasses.HoistInvariants(o.Rewriter, o.analysis, loop, nil)
	}
	for op := range o.Op.Walk() {
		switch {
		case op.Def == arith.AddF:
			o.Try("fuse-multiply-add", op, func() bool { return fuseMultiplyAdd(o.Rewriter, op) })
		case op.Def == memref.DistinctObjects:
			o.Try("drop-distinct-objects", op, func() bool { return o.Replace(op, op.Operands()...) })
		case op.HasAttr(lanesAttr) || op.HasAttr(jamAttr):
			o.Try("drop-notes", op, func() bool {
				o.SetAttr(op, lanesAttr, nil)
				return o.SetAttr(op, jamAttr, nil)
			})
		}
	}
}

// fusibleProduct returns the position of an operand of an addition that may be fused with it, or -1.
func fusibleProduct(add *ir.Op) int {
	if !arith.Allows(add, arith.Contract) {
		return -1
	}
	return slices.IndexFunc(add.Operands(), func(v *ir.Value) bool {
		return v.IsResultOf(arith.MulF) && v.SoleUse() != nil && arith.Allows(v.Op(), arith.Contract)
	})
}

func fuseMultiplyAdd(rw *rewrite.Rewriter, add *ir.Op) bool {
	i := fusibleProduct(add)
	if i < 0 {
		return rw.Decline("it adds no product that fastmath<contract> lets it absorb")
	}
	product, addend := add.Operand(i).Op(), add.Operand(1-i)
	rw.Replace(add, rw.Make(mathops.Fma, product.Operand(0), product.Operand(1), addend))
	return rw.Erase(product)
}
