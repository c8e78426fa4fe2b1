package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	aliasing "github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// This file follows buffers through views and control flow.

func buffersAmong(values []*ir.Value) []*ir.Value {
	return slices.DeleteFunc(slices.Clone(values), func(v *ir.Value) bool { return !memref.Is(v) })
}

// flowsTo returns the values that may be the buffer of a use, or a view of it.
func flowsTo(use *ir.Use) (values []*ir.Value) {
	op, holder := use.Op, use.Op
	if op.NumSuccessors() > 0 {
		return ir.Maybe(control.Receiver(use))
	}
	if op.Has(ir.Terminator) {
		holder = op.Parent()
	}
	structured, ok := ir.As[ir.RegionBranch](holder)
	if !ok {
		return slices.DeleteFunc(buffersAmong(holder.Results()), aliasing.IsFresh)
	}
	for _, flow := range structured.Flows(op, nil) {
		if i := use.Index() - flow.First; i >= 0 && i < len(flow.Inputs) {
			values = append(values, flow.Inputs[i])
		}
	}
	return values
}

// closure returns v and all that next leads to from it.
func closure(v *ir.Value, next func(*ir.Value) []*ir.Value) []*ir.Value {
	values, seen := one(v), map[*ir.Value]bool{v: true}
	for i := 0; i < len(values); i++ {
		for _, other := range next(values[i]) {
			if !seen[other] {
				seen[other], values = true, append(values, other)
			}
		}
	}
	return values
}

// usesOf returns the uses of a buffer, and of all that may be it or a view of it.
func usesOf(buffer *ir.Value) (uses []*ir.Use) {
	closure(buffer, func(v *ir.Value) (next []*ir.Value) {
		for use := range v.Uses() {
			uses, next = append(uses, use), append(next, flowsTo(use)...)
		}
		return next
	})
	return uses
}

// flowsFrom returns the values that v is certainly one of, or a view of: none if it is an origin.
func flowsFrom(v *ir.Value) (values []*ir.Value) {
	op := control.Owner(v)
	var feeders []*ir.Op
	switch {
	case aliasing.Root(v) != v:
		return one(aliasing.Root(v))
	case v.IsResultOf(arith.Select):
		return op.Operands()[1:]
	case v.Op() == nil && !v.Block().IsEntry():
		for edge := range v.Block().Edges() {
			feeders = append(feeders, edge.From)
		}
	case ir.Implements[ir.RegionBranch](op.Def):
		feeders = append(control.Terminators(op), op)
	}
	for _, feeder := range feeders {
		for i, operand := range feeder.Operands() {
			if memref.Is(operand) && slices.Contains(flowsTo(feeder.Use(i)), v) {
				values = append(values, operand)
			}
		}
	}
	return values
}

// originsOf returns the values that v is one of, or a view of. It gives up on a long search, since a chain of
// conditionals would make each such question as long as the program.
func originsOf(v *ir.Value) (origins []*ir.Value, ok bool) {
	const patience = 32
	steps := 0
	closure(v, func(v *ir.Value) []*ir.Value {
		steps++
		if steps > patience {
			return nil
		}
		sources := flowsFrom(v)
		if len(sources) == 0 {
			origins = append(origins, v)
		}
		return sources
	})
	return origins, steps <= patience
}

// sameAllocation reports whether two buffers are views of one allocation, and whether that is known.
func sameAllocation(x, y *ir.Value) (same, known bool) {
	x, y = aliasing.Root(x), aliasing.Root(y)
	if x == y {
		return true, true
	}
	xs, knowsX := originsOf(x)
	ys, knowsY := originsOf(y)
	if !knowsX || !knowsY {
		return false, false
	}
	if slices.ContainsFunc(xs, func(v *ir.Value) bool { return slices.Contains(ys, v) }) {
		once := len(xs) == 1 && len(ys) == 1
		return once, once
	}
	all := func(values []*ir.Value, holds func(*ir.Value) bool) bool {
		return !slices.ContainsFunc(values, func(v *ir.Value) bool { return !holds(v) })
	}
	isKnown := func(v *ir.Value) bool { return aliasing.IsFresh(v) || aliasing.IsArgument(v) }
	return false, all(xs, aliasing.IsFresh) && all(ys, isKnown) || all(ys, aliasing.IsFresh) && all(xs, isKnown)
}

// mayShareAllocation is the cautious reading of [sameAllocation]. It also knows
// that a block's argument can't be what is allocated later in that block.
func mayShareAllocation(x, y *ir.Value) bool {
	isNewer := func(fresh, arg *ir.Value) bool {
		return aliasing.IsFresh(fresh) && arg.Op() == nil && arg.Block().Ancestor(fresh.Op()) != nil
	}
	x, y = aliasing.Root(x), aliasing.Root(y)
	if isNewer(x, y) || isNewer(y, x) {
		return false
	}
	same, known := sameAllocation(x, y)
	return same || !known
}

func one(v *ir.Value) []*ir.Value { return []*ir.Value{v} }

func uncast(v *ir.Value) *ir.Value {
	if cast, ok := ir.DefinedBy[memref.CastOp](v); ok {
		return cast.Source()
	}
	return v
}
