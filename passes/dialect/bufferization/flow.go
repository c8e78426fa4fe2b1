package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// This file follows buffers through views and control flow, in both directions:
//
//	%a = memref.alloc()                       flows to %view
//	%view = memref.subview %a[...]            flows from %a, and to %r
//	%r = scf.if %c {                          flows from %view and %b
//	  scf.yield %view
//	} else { scf.yield %b }
//
// Going forward, it errs toward too many values. Going back, it stops at any value that it can't see behind.

func buffersAmong(values []*ir.Value) (buffers []*ir.Value) {
	for _, v := range values {
		if memref.Is(v) {
			buffers = append(buffers, v)
		}
	}
	return buffers
}

// flowsTo returns the values that may be the buffer of a use, or a view of it.
func flowsTo(use *ir.Use) (values []*ir.Value) {
	op := use.Op
	if ir.Implements[ir.Branch](op.Def) {
		return ir.Maybe(control.Receiver(use))
	}
	if op.NumSuccessors() > 0 {
		for _, target := range op.Successors() {
			values = append(values, buffersAmong(target.Args())...)
		}
		return values
	}
	holder := op
	if op.Has(ir.Terminator) {
		holder = op.Parent()
	}
	structured, isStructured := ir.As[ir.RegionBranch](holder)
	if !isStructured {
		return slices.DeleteFunc(buffersAmong(holder.Results()), alias.IsFresh)
	}
	for _, flow := range structured.Flows(op, nil) {
		if i := use.Index() - flow.First; i >= 0 && i < len(flow.Inputs) {
			values = append(values, flow.Inputs[i])
		}
	}
	return values
}

// flowsFrom returns the values that v is certainly one of, or a view of: none if it is an origin.
func flowsFrom(v *ir.Value) (values []*ir.Value) {
	if root := alias.Root(v); root != v {
		return []*ir.Value{root}
	}
	if choice, ok := ir.DefinedBy[arith.SelectOp](v); ok {
		return []*ir.Value{choice.TrueValue(), choice.FalseValue()}
	}
	for _, feeder := range feedersOf(v) {
		for i, operand := range feeder.Operands() {
			if memref.Is(operand) && slices.Contains(flowsTo(feeder.Use(i)), v) {
				values = append(values, operand)
			}
		}
	}
	return values
}

// feedersOf returns the ops that may pass a value to v by control flow, if they are all known.
func feedersOf(v *ir.Value) (feeders []*ir.Op) {
	if control.IsPassed(v) {
		for edge := range v.Block().Edges() {
			if !ir.Implements[ir.Branch](edge.From.Def) {
				return nil
			}
			feeders = append(feeders, edge.From)
		}
		return feeders
	}
	if owner := control.Owner(v); ir.Implements[ir.RegionBranch](owner.Def) {
		return append(control.Terminators(owner), owner)
	}
	return nil
}

// closure returns v and all that next leads to from it.
func closure(v *ir.Value, next func(*ir.Value) []*ir.Value) []*ir.Value {
	values, seen := []*ir.Value{v}, map[*ir.Value]bool{v: true}
	for i := 0; i < len(values); i++ {
		for _, other := range next(values[i]) {
			if !seen[other] {
				seen[other] = true
				values = append(values, other)
			}
		}
	}
	return values
}

// usesThrough returns the uses of v, and of all that those lead to.
func usesThrough(v *ir.Value, leadsTo func(*ir.Use) []*ir.Value) (uses []*ir.Use) {
	closure(v, func(v *ir.Value) (next []*ir.Value) {
		for use := range v.Uses() {
			uses = append(uses, use)
			next = append(next, leadsTo(use)...)
		}
		return next
	})
	return uses
}

// usesOf returns the uses of a buffer, and of all that may be it or a view of it.
func usesOf(buffer *ir.Value) []*ir.Use { return usesThrough(buffer, flowsTo) }

// uncast returns what v is a memref.cast of, or v itself.
func uncast(v *ir.Value) *ir.Value {
	if cast, ok := ir.DefinedBy[memref.CastOp](v); ok {
		return cast.Source()
	}
	return v
}
