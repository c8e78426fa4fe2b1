package affine

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// A block is cut into stretches: each loop is one, and so is each run of other ops from its first load or store on.
// A stretch gets a copy of each slow buffer that it uses. If a loop's data would not fit, its body is cut up instead.

// A copyGenerator chooses the stretches of ops around which affine-data-copy-generate copies.
type copyGenerator struct {
	*passes.Run
	analysis *dependence.Analysis
	options  copyOptions
}

const defaultMinTransfer = 1024

func runCopyGeneration(r *passes.Run, a *dependence.Analysis) error {
	if r.Int("min-dma-transfer") != defaultMinTransfer {
		return errors.New("min-dma-transfer can't be changed: transfers of any size are made")
	}
	g := copyGenerator{Run: r, analysis: a, options: copyOptions{
		DMA: r.Bool("generate-dma"), FastSpace: spaceOption(r, "fast-mem-space"), TagSpace: spaceOption(r, "tag-mem-space"),
	}}
	for block := range r.Op.Region(0).Blocks() {
		g.block(block)
	}
	return nil
}

// spaceOption returns the memory space that an option numbers, which is nil for 0.
func spaceOption(r *passes.Run, name string) ir.Attr {
	if r.Int(name) == 0 {
		return nil
	}
	return ir.NewInt(ir.I64, r.Int(name))
}

func (g copyGenerator) block(block *ir.Block) {
	ops := slices.Collect(block.Ops())
	var first *ir.Op // of a stretch without loops
	for i, op := range ops {
		endsStretch := op.Def == affine.For || i == len(ops)-1
		if endsStretch && first != nil {
			g.stage(first, ops[i-1])
			first = nil
		}
		switch loop, isLoop := ir.As[affine.ForOp](op); {
		case isLoop && g.copiesWithin(loop):
			g.block(loop.Body())
		case isLoop:
			g.stage(op, op)
		case first == nil && (op.Def == affine.Load || op.Def == affine.Store):
			first = op
		}
	}
}

func (g copyGenerator) isSlow(buffer *ir.Value) bool {
	return memref.TypeOf(buffer).Space == spaceOption(g.Run, "slow-mem-space")
}

func (g copyGenerator) copiesWithin(loop affine.ForOp) bool {
	if g.Bool("skip-non-unit-stride-loops") {
		return Leaps(loop)
	}
	if !g.IsSet("fast-mem-capacity") {
		return false
	}
	bytes, known := footprint(loop.Op, g.isSlow)
	return known && bytes > kibibytes(g.Run, "fast-mem-capacity")
}

// stage copies the buffers that the ops from first to last use: first those that they read.
func (g copyGenerator) stage(first, last *ir.Op) {
	canBeStaged := func(a *dependence.Access) bool {
		return g.isSlow(a.MemRef) && shapes.Rank(a.MemRef) > 0 && a.IsPlaced()
	}
	var accesses []*dependence.Access
	for op := first; op != last.Next(); op = op.Next() {
		accesses = append(accesses, only(affineAccesses(op), canBeStaged)...)
	}
	loads, stores := only(accesses, reads), only(accesses, writes)
	plans := map[*ir.Value]*staging{}
	for _, group := range byBuffer(slices.Concat(loads, stores)) {
		g.Attempt("copy-to-fast-memory", group[0].Op, func() error {
			plan, err := planStaging(g.analysis, first, last, group, g.options)
			plans[group[0].MemRef] = plan
			return err
		})
	}
	for _, group := range slices.Concat(byBuffer(loads), byBuffer(stores)) {
		plan := plans[group[0].MemRef]
		if plan == nil {
			continue
		}
		g.Try("copy-to-fast-memory", group[0].Op, func() bool {
			if plan.copy == nil {
				plan.enter(g.Rewriter)
			}
			if group[0].Writes {
				plan.leave(g.Rewriter)
			}
			return true
		})
	}
}
