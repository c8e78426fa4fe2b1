package optimize

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// A matrix product or a convolution is blocked as fast libraries do it. The results of a few rows and a few vectors of
// columns stay in registers for the whole of the reduction. The panel of the input that those columns need is first
// copied to where it is contiguous, and serves all rows from the cache:
//
//	for %i { for %k { for %j {                     for %tile = 0 to N step 16 {
//	  C[%i, %j] += A[%i, %k] * B[%k, %j]    =>       P = B[.., %tile .. %tile + 16]
//	} } }                                            for %i {jam} { for %j in the tile {lanes} { for %k {
//	                                                   C[%i, %j] += A[%i, %k] * P[%k, %j - %tile]
//
// Nothing here knows a product by name. Each loop gets its role from how it moves the accesses, and this file orders the
// loops by those roles. block.go sizes the blocks, panel.go makes the copies, and window.go treats convolutions.

// A contraction is a perfect nest that accumulates into one buffer. Its loops are known by their depths.
type contraction struct {
	columns   int   // the loop along which the results are neighbours
	rows      int   // a loop that can share the loads of vectors, or -1
	reduction []int // the loops in which the result stays
	// outside lists the other loops that go outside the blocks of columns, and inside those that go within.
	outside, inside []int
	// hasPanel says that the vectors that are loaded are the same for all rows.
	hasPanel bool
	window   *window // or nil
}

const (
	panelBytes       = 128 << 10 // fits the second-level cache beside the rows that stream by
	shortReduction   = 256       // trips, up to which the elements that a block reads stay in the first-level cache
	maxRows          = 8         // more would need more address registers than there are
	rowsWithoutPanel = 2         // each row loads vectors of its own, which need registers too
	minColumns       = 3         // below this, vectors along the reduction waste fewer lanes
	minPanelUses     = 16        // rows, below which copying a panel costs more than it saves
)

func (o *optimizer) blockContractions() {
	panels := panelBuffers{}
	for _, loop := range affinepasses.LoopsIn(o.Op) {
		if loop.Block() == nil {
			continue // distribution has replaced it
		}
		isNested := len(affinepasses.LoopsAround(loop.Op, nil)) > 0
		if isNested && affinepasses.IsInnermost(loop) && accumulator(loop).Op != nil {
			o.Attempt("block", loop.Op, func() error { return o.blockAround(loop, panels) })
		}
	}
}

// accumulator returns the one store of an innermost loop, if that loads the same element first.
func accumulator(loop affine.ForOp) affine.AccessOp {
	accesses := accessesIn(loop.Op)
	stores := storesAmong(accesses)
	if len(stores) != 1 || affinepasses.CarriesValues(loop) {
		return affine.AccessOp{}
	}
	if !slices.ContainsFunc(accesses, func(a affine.AccessOp) bool { return isLoadOf(a, stores[0]) }) {
		return affine.AccessOp{}
	}
	return stores[0]
}

func isLoadOf(load, store affine.AccessOp) bool {
	if load.IsStore() || load.MemRef() != store.MemRef() {
		return false
	}
	return load.Subscripts().Normal().Equal(store.Subscripts().Normal())
}

// blockAround blocks the deepest contraction that distributing the loops around an innermost one can make.
func (o *optimizer) blockAround(innermost affine.ForOp, panels panelBuffers) (err error) {
	loops := append(affinepasses.LoopsAround(innermost.Op, nil), innermost)
	for ; len(loops) > 1; loops = loops[1:] {
		var c contraction
		c, err = o.contractionOf(loops, accumulator(innermost))
		if err != nil {
			continue
		}
		err = o.atomically(func() error {
			nest, err := o.isolate(loops)
			if err != nil {
				return err
			}
			return o.block(nest, c, panels)
		})
		if err == nil {
			break
		}
	}
	return err
}

// isolate distributes nested loops until they are a perfect nest, and returns that.
func (o *optimizer) isolate(loops []affine.ForOp) ([]affine.ForOp, error) {
	inner := loops[len(loops)-1]
	for _, outer := range slices.Backward(loops[:len(loops)-1]) {
		if inner.Parent() != outer.Op {
			return nil, errors.New("another op stands between its loops")
		}
		var err error
		inner, err = affinepasses.Isolate(o.Rewriter, o.analysis, inner)
		if err != nil {
			return nil, err
		}
	}
	return affinepasses.PerfectNest(inner), nil
}

// vectorInputs returns the loads beside an accumulating store that differ from column to column.
func vectorInputs(store affine.AccessOp, columns affine.ForOp) []affine.AccessOp {
	return slices.DeleteFunc(accessesIn(store.Parent()), func(a affine.AccessOp) bool {
		return a == store || isLoadOf(a, store) || walkOf(a, columns) == stays
	})
}

// contractionOf gives each of the loops around an accumulating store its role.
func (o *optimizer) contractionOf(loops []affine.ForOp, store affine.AccessOp) (c contraction, err error) {
	c.columns = slices.IndexFunc(loops, func(loop affine.ForOp) bool { return walkOf(store, loop) == alongRow })
	if c.columns < 0 || tripsAtMost(loops[c.columns]) < minColumns {
		return c, errors.New("no long loop walks along the rows of its result")
	}
	if slices.ContainsFunc(loops, affinepasses.Leaps) || slices.ContainsFunc(loops, affinepasses.CarriesValues) {
		return c, errors.New("one of its loops leaps, or carries values")
	}
	if slices.ContainsFunc(loops, func(loop affine.ForOp) bool { return !loop.HasTotalBounds() }) {
		return c, errors.New("the bounds of one of its loops may divide by zero")
	}
	inputs := vectorInputs(store, loops[c.columns])
	c.findRowsAndReduction(loops, store, inputs)
	isShort := tripsUpTo(shapes.Select(loops, c.reduction), shortReduction+1) <= shortReduction
	needsPanel := !isShort || anyWalks(inputs, loops[c.columns], acrossRow)
	if c.reduction == nil || needsPanel && !c.hasPanel {
		return c, errors.New("it has no reduction whose inputs several results can share")
	}
	c.window = o.windowOf(loops, c, store, inputs)
	if c.window != nil {
		c.rows = c.window.rows
	}
	c.placeOtherLoops(loops, inputs)
	return c, nil
}

// findRowsAndReduction takes for the rows the innermost loop whose trips share the most inputs.
func (c *contraction) findRowsAndReduction(loops []affine.ForOp, store affine.AccessOp, inputs []affine.AccessOp) {
	c.rows = -1
	mostShared := 1
	for depth, loop := range loops {
		shared := len(walking(inputs, loop, stays))
		switch {
		case walkOf(store, loop) == stays:
			c.reduction = append(c.reduction, depth)
		case depth != c.columns && shared >= mostShared && tripsAtMost(loop) > 1:
			c.rows, mostShared = depth, shared
		}
	}
	c.hasPanel = c.rows >= 0 && mostShared == len(inputs)
}

// placeOtherLoops puts inside the loops that can use the same panel, and then the rows.
func (c *contraction) placeOtherLoops(loops []affine.ForOp, inputs []affine.AccessOp) {
	for depth, loop := range loops {
		switch {
		case depth == c.columns || depth == c.rows || slices.Contains(c.reduction, depth):
		case c.hasPanel && allWalk(inputs, loop, stays):
			c.inside = append(c.inside, depth)
		default:
			c.outside = append(c.outside, depth)
		}
	}
	if c.rows >= 0 {
		c.inside = append(c.inside, c.rows)
	}
}

// block reorders a perfect nest as outside, inside, columns and reduction, and plans its blocks.
func (o *optimizer) block(nest []affine.ForOp, c contraction, panels panelBuffers) error {
	// Only if different results are independent may they be computed in any order.
	overResults := slices.Concat(c.outside, c.inside, []int{c.columns})
	joinsTwoResults := func(d *dependence.Dependence) bool {
		return slices.ContainsFunc(overResults, func(depth int) bool { return d.Distance(depth) != expr.Between(0, 0) })
	}
	if err := o.analysis.Find(nest[0].Op, len(nest), joinsTwoResults); err != nil {
		return err
	}
	nest, err := affinepasses.Interchange(o.Rewriter, o.analysis, nest, slices.Concat(overResults, c.reduction))
	if err != nil {
		return err
	}
	b := block{optimizer: o, loops: nest[len(c.outside):], inside: len(c.inside)}
	followsNest := func(loop affine.ForOp) bool { return affinepasses.BoundsUse(loop, nest[0].Op) }
	if slices.ContainsFunc(b.reduction(), followsNest) {
		return errors.New("the length of its reduction varies")
	}
	if err := vectorizableBody(nest[len(nest)-1]); err != nil {
		return err
	}
	// A block loads its results and copies its panel first, which an empty nest would not have touched.
	for _, loop := range slices.Backward(b.loops) {
		if !affinepasses.BoundsUse(loop, b.loops[0].Op) && !affinepasses.AlwaysRuns(loop) {
			affinepasses.GuardTrips(o.Rewriter, loop)
		}
	}
	if c.window != nil {
		return b.slide(slices.Index(c.reduction, c.window.reduction))
	}
	if !c.hasPanel {
		b.plan(b.vectorsFor(), rowsWithoutPanel)
		return nil
	}
	return b.withPanels(panels)
}

func vectorizableBody(loop affine.ForOp) error {
	for op := range loop.Body().Ops() {
		canWiden := op.Def.Dialect() == affine.Dialect || op.Has(ir.Elementwise) || op.Has(ir.ConstantLike)
		if !canWiden || len(op.Regions()) > 0 {
			return fmt.Errorf("%s has no form for vectors", op.Name())
		}
	}
	return nil
}
