package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// This file says in which order two ops may run.

// scheduleOf returns how an op runs its regions. That holds whether or not the op is to be bufferized.
func (a *Analysis) scheduleOf(op *ir.Op) Schedule {
	switch model := a.models[op.Def]; {
	case model != nil && model.Runs != nil:
		return model.Runs(op)
	case ir.Implements[ir.LoopLike](op.Def), op.Has(ir.Unregistered):
		return Repeatedly
	case model == nil, ir.Implements[ir.RegionBranch](op.Def), ir.Implements[ir.Callable](op.Def):
		return Once
	}
	return Repeatedly
}

// happensBefore reports whether first, or an op around it, is done before second starts.
func (a *Analysis) happensBefore(first, second *ir.Op) bool {
	if first.Block() == second.Block() {
		return first.IsBefore(second)
	}
	for ; first != nil && !first.Contains(second); first = first.Parent() {
		if a.order.Dominates(first, second) {
			return true
		}
	}
	return false
}

// mayRepeatAfter reports whether a loop may run the read again after the
// write, without a new definition between them. Then their order means nothing.
func (a *Analysis) mayRepeatAfter(read, write *ir.Use, definitions []*ir.Value) bool {
	return slices.ContainsFunc(definitions, func(definition *ir.Value) bool {
		return a.repeater(read.Op, definition).Contains(write.Op) || a.cycles.Join(read.Op, write.Op, definition)
	})
}

// repeater returns the outermost op that runs op repeatedly without a definition, or nil.
func (a *Analysis) repeater(op *ir.Op, definition *ir.Value) (loop *ir.Op) {
	for region := op.ParentRegion(); region != nil && !region.Encloses(definition); region = around(region) {
		if schedule := a.scheduleOf(region.Parent()); schedule == Repeatedly || schedule == InParallel {
			loop = region.Parent()
		}
	}
	return loop
}

// parallelRegionAround returns the innermost region that threads run, from a given one outwards, or nil.
func (a *Analysis) parallelRegionAround(region *ir.Region) *ir.Region {
	for region != nil && a.scheduleOf(region.Parent()) != InParallel {
		region = around(region)
	}
	return region
}

// areExclusive reports whether two ops stand in different branches of a conditional.
func (a *Analysis) areExclusive(x, y *ir.Op) bool {
	for region := x.ParentRegion(); region != nil; region = around(region) {
		common := region.Parent()
		if common.Contains(y) {
			isInOtherRegion := common != y && region.Ancestor(y) == nil
			return isInOtherRegion && a.scheduleOf(common) == Either
		}
	}
	return false
}

func around(region *ir.Region) *ir.Region { return region.Parent().ParentRegion() }
