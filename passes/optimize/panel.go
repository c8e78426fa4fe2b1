package optimize

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// A panel is what one block of columns reads of an input, over the whole reduction. In the input its rows are far apart,
// and would evict each other from the cache. So it is copied, in the order in which the block will read it:
//
//	for %k { for %j in the tile { P[%k, %j - %tile] = B[%k, %j] } }
//
// The copy also turns an input that the columns cross, as a transposed one is, into one that they go along. It is made once
// for all rows, so it pays only if there are enough of those. A long reduction is cut into parts whose panels fit the cache.

// withPanels moves the loop over blocks of columns outermost, and gives each block a copy of its panel.
func (b block) withPanels(panels panelBuffers) error {
	vectors, lanes := b.vectorsFor(), b.lanesFor(b.loops[0])
	if b.hasColumnsLeftOver(vectors * lanes) {
		rest := b.splitColumns(vectors * lanes)
		narrow := int64(1)
		if count, known := affinepasses.ConstantTrips(rest.columns()); known {
			narrow = num.CeilDiv(count, lanes)
		}
		if err := rest.tile(narrow, panels); err != nil {
			return err
		}
	}
	return b.tile(vectors, panels)
}

// hasColumnsLeftOver reports whether whole blocks of some width may leave columns, which can be split off.
func (b block) hasColumnsLeftOver(width int64) bool {
	trips, ok := affinepasses.Trips(b.columns())
	if !b.canJam() || !ok || len(trips.Results()) > 1 {
		return false
	}
	return !affinepasses.TripsDivide(b.columns(), width) && tripsAtMost(b.columns()) > width
}

// splitColumns leaves a nest the columns that make whole blocks, and returns a copy for the rest, whose blocks can be narrower.
func (b block) splitColumns(width int64) (rest block) {
	root, columns := b.loops[0].Op, b.columns()
	trips, _ := affinepasses.Trips(columns)
	end := affine.Combine(columns.Upper(), trips, func(upper, count *expr.Expr) *expr.Expr {
		return upper.Sub(count.Mod(expr.Const(width)))
	}).Simplified()
	b.At = ir.After(root)
	rest = b
	rest.loops = affinepasses.PerfectNest(affine.ForOp{Op: b.Clone(root, nil)})
	b.Modify(columns.Op, func() { columns.SetUpper(end) })
	b.Modify(rest.columns().Op, func() { rest.columns().SetLower(end) })
	return rest
}

// tile strip-mines the columns, and the reduction too if its panel would be too large.
func (b block) tile(vectors int64, panels panelBuffers) error {
	b.plan(vectors, maxRows)
	root, columns := b.loops[0].Op, b.columns()
	width := columns.IntAttr(lanesAttr)
	_, end, err := affinepasses.Hull(columns, root)
	if err != nil {
		return err
	}
	store := accumulator(b.loops[len(b.loops)-1])
	inputs := vectorInputs(store, columns)
	bytesPerTrip := width * int64(len(inputs)) * memref.NumberBytes(store.Value().Type())
	shape, depth := b.panelShape(bytesPerTrip)
	isUsedEnough := tripsUpTo(b.loops[:b.inside], minPanelUses) >= minPanelUses
	if shape == nil || !isUsedEnough {
		if !allWalk(inputs, columns, alongRow) {
			return errors.New("an input does not lie along the columns, and copying it would not pay")
		}
		affinepasses.StripMine(b.Rewriter, columns, width, root)
		return nil
	}
	if depth < tripsAtMost(b.reduction()[0]) {
		affinepasses.StripMine(b.Rewriter, b.reduction()[0], depth, root)
	}
	isWhole := b.canJam() && affinepasses.TripsDivide(columns, width)
	first := affine.Identity(affinepasses.StripMine(b.Rewriter, columns, width, root).Induction())
	if isWhole {
		end = first.Plus(width)
	} else {
		end = affine.Concat(first.Plus(width), end).Simplified()
	}
	for i, input := range inputs {
		if writer := b.writerOf(input, root); writer != nil {
			return fmt.Errorf("%v may change an input", writer)
		}
		t := ir.MemRef(append(slices.Clone(shape), width), input.Value().Type(), nil, nil)
		b.pack(input, panels.get(b.optimizer, t, i), first, end)
	}
	return nil
}

// panelShape returns the trips of each loop of the reduction that one panel
// serves, given the bytes for each, or nil. depth is that of the outermost, the only one that may be cut.
func (b block) panelShape(bytes int64) (shape []int64, depth int64) {
	for _, loop := range b.reduction()[1:] {
		trips, known := affinepasses.ConstantTrips(loop)
		bytes = ir.MulSizes(bytes, trips)
		if !known || bytes <= 0 || bytes > panelBytes {
			return nil, 0
		}
		shape = append(shape, trips)
	}
	depth = panelBytes / bytes
	if depth == 0 || slices.ContainsFunc(b.reduction(), affinepasses.HasSeveralLowerBounds) {
		return nil, 0
	}
	if trips, known := affinepasses.ConstantTrips(b.reduction()[0]); known && trips > 0 {
		parts := num.CeilDiv(trips, depth)
		depth = num.CeilDiv(trips, parts) // so that they are equal
	}
	return slices.Insert(shape, 0, depth), depth
}

// writerOf returns an access within root that may write to the buffer of a load, or nil.
func (o *optimizer) writerOf(load affine.AccessOp, root *ir.Op) *dependence.Access {
	for _, writer := range o.analysis.Conflicts(dependence.Accesses(load.Op), dependence.Accesses(root)) {
		return writer
	}
	return nil
}

// pack copies what a load reads for the columns from first up to end into a panel,
// just before the block, and redirects it.
func (b block) pack(load affine.AccessOp, panel *ir.Value, first, end affine.ValueMap) {
	var copying ir.Mapping
	var places []affine.ValueMap
	loops := append(slices.Clone(b.reduction()), b.columns())
	b.At = ir.Before(b.loops[0].Op)
	for _, loop := range loops {
		lower, upper := loop.Lower(), loop.Upper()
		if loop == b.columns() {
			lower, upper = first, end
		}
		twin := affine.NewFor(&b.Builder, lower, upper, 1, nil, nil)
		copying.Set(loop.Induction(), twin.Induction())
		places = append(places, affine.Identity(loop.Induction()).Minus(lower))
		b.At = twin.End()
	}
	inCopy := func(m affine.ValueMap) affine.ValueMap {
		return affine.ValueMap{Map: m.Map, Operands: copying.GetAll(m.Operands)}
	}
	place := affine.Concat(places...).Simplified()
	b.OnBehalfOf(load.Op, func() {
		element := affine.NewLoad(&b.Builder, load.MemRef(), inCopy(load.Subscripts().Simplified()))
		affine.NewStore(&b.Builder, element, panel, inCopy(place))
	})
	b.Modify(load.Op, func() {
		load.SetSubscripts(place)
		load.SetMemRef(panel)
	})
}

// panelBuffers are the stack buffers of a function, which its contractions use in turn.
type panelBuffers map[panelKey]*ir.Value

type panelKey struct {
	t     ir.Type
	input int
}

const cacheLine = 64 // bytes

func (p panelBuffers) get(o *optimizer, t ir.Type, input int) *ir.Value {
	key := panelKey{t, input}
	isUndone := p[key] != nil && p[key].Block() == nil // by an attempt that failed
	if p[key] == nil || isUndone {
		o.Within(ir.AtStart(o.Op.Body()), func() {
			p[key] = memref.NewAlloc(&o.Builder, memref.Alloca, t)
			o.SetAttr(p[key].Op(), "alignment", ir.NewInt(ir.I64, cacheLine))
		})
	}
	return p[key]
}
