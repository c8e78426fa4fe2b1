package optimize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// The size of a block is a trade of registers. Each result needs one for the whole reduction, and each trip needs a few more:
//
//	4 rows × 2 vectors:   8 for results, 2 for the vectors that it loads, 1 for a broadcast, 2 for products unless they fuse
//
// A trip then makes 8 multiplications from 6 loads, where one row of one vector makes 1 from 2.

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
	inLastBlock := needed % most
	wastesLanes := inLastBlock > 0 && inLastBlock < most-1
	if known && most > 2 && wastesLanes && needed%(most-1) == 0 {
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
	willFuse := func(add *ir.Op) bool { return fusibleProduct(add) >= 0 }
	if !slices.ContainsFunc(ir.Collect(b.columns().Op, arith.AddF), willFuse) {
		spare += vectors
	}
	rows := b.loops[b.inside-1]
	rowsThatFit := (int64(b.machine.VectorRegisters) - spare) / vectors
	most := min(rowsThatFit, mostRows, tripsAtMost(rows))
	// One row fewer is better than some left over, unless those are a small share of all.
	trips, known := affinepasses.ConstantTrips(rows)
	restMatters := known && trips < 16*most
	if restMatters && most > 3 && trips%most != 0 && trips%(most-1) == 0 {
		most--
	}
	b.note(rows, jamAttr, most)
}
