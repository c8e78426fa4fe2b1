package optimize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// A block is the part of a contraction from its inside loops on, in their final order.
type block struct {
	*optimizer
	loops  []affine.ForOp
	inside int // how many precede the loop over columns
}

func (b block) columns() affine.ForOp     { return b.loops[b.inside] }
func (b block) reduction() []affine.ForOp { return b.loops[b.inside+1:] }

// canJam reports whether several rows have the same columns.
func (b block) canJam() bool {
	return b.inside > 0 && !affinepasses.BoundsUse(b.columns(), b.loops[0].Op)
}

// vectorsFor returns how many vectors wide the blocks should be: the most that leave few lanes idle in the last.
func (b block) vectorsFor() int64 {
	most := int64(b.machine.VectorRegisters / maxRows)
	if !b.canJam() {
		most *= 2
	}
	trips, known := affinepasses.ConstantTrips(b.columns())
	needed := num.CeilDiv(trips, b.lanesFor(b.loops[0]))
	if known && needed <= most {
		return max(needed, 1)
	}
	if left := needed % most; known && most > 2 && left > 0 && left < most-1 && needed%(most-1) == 0 {
		return most - 1
	}
	return most
}

// plan notes that the columns go in blocks of some vectors, and that as many rows as fit the registers go together.
func (b block) plan(vectors, mostRows int64) {
	b.note(b.columns(), lanesAttr, vectors*b.lanesFor(b.loops[0]))
	if !b.canJam() {
		return
	}
	// Beside the results, there are the loaded vectors and a broadcast, and products unless they are fused.
	spare := vectors + 1
	if !slices.ContainsFunc(ir.Collect(b.columns().Op, arith.AddF), func(add *ir.Op) bool {
		return fusibleProduct(add) >= 0
	}) {
		spare += vectors
	}
	rows := b.loops[b.inside-1]
	most := min((int64(b.machine.VectorRegisters)-spare)/vectors, mostRows, tripsAtMost(rows))
	// One row fewer is better than some left over, unless those are a small share of all.
	trips, known := affinepasses.ConstantTrips(rows)
	if known && most > 3 && trips < 16*most && trips%most != 0 && trips%(most-1) == 0 {
		most--
	}
	b.note(rows, jamAttr, most)
}
