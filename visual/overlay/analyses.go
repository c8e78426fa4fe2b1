package overlay

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/liveness"
	"github.com/irscope/irscope/ir/analysis/ranges"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
)

// maxBuffers bounds the buffers that each one is compared with.
const maxBuffers = 200

// dominance gives each block's immediate dominator, or for an entry block the op around it.
func (w *writer) dominance(function *ir.Op) {
	var dominance ir.Dominance
	for op := range function.Region(0).Walk() {
		switch block := op.Block(); {
		case op.Prev() != nil:
		case block.IsEntry() && block.Parent() == function:
			w.note(op, "the entry: it dominates the whole function")
		case block.IsEntry():
			line, _ := w.Line(block.Parent())
			w.note(op, "dominated by all that dominates line %d; it dominates only its own region", line+1)
		case !dominance.Reachable(block):
			w.note(op, "unreachable")
		default:
			parent := dominance.Node(block).Parent.Block
			line, _ := w.Line(parent.Last())
			w.note(op, "immediately dominated by the block that ends on line %d", line+1)
		}
	}
}

// aliasing says which buffer each memref is a view of, and which others it may overlap.
func (w *writer) aliasing(function *ir.Op) {
	var analysis alias.Analysis
	var roots []*ir.Value
	eachValue(function, func(v *ir.Value, _ *ir.Op) {
		if ir.Is[*ir.MemRefType](v.Type()) && alias.Root(v) == v && len(roots) < maxBuffers {
			roots = append(roots, v)
		}
	})
	eachValue(function, func(v *ir.Value, at *ir.Op) {
		if !ir.Is[*ir.MemRefType](v.Type()) {
			return
		}
		var overlapping []*ir.Value
		for _, other := range roots {
			if other != v && analysis.MayAlias(v, other) {
				overlapping = append(overlapping, other)
			}
		}
		switch root := alias.Root(v); {
		case root != v:
			w.note(at, "%s is a view of %s", w.ValueName(v), w.ValueName(root))
		case overlapping != nil:
			w.note(at, "%s may alias %s", w.ValueName(v), w.list(overlapping))
		case len(roots) < maxBuffers:
			w.note(at, "%s aliases no other buffer here", w.ValueName(v))
		}
	})
}

// liveness marks what is live on entry to each block, and where each value is last needed.
func (w *writer) liveness(function *ir.Op) {
	for owner := range function.Walk() {
		for _, region := range owner.Regions() {
			info := liveness.Of(region)
			for op := range region.Ops() {
				if in := info.In[op.Block()]; op.Prev() == nil && in != nil {
					w.note(op, "live on entry: %s", w.list(in))
				}
				w.noteEnds(op, info.Ends[op])
			}
		}
	}
}

func (w *writer) noteEnds(op *ir.Op, ends []*ir.Value) {
	used := slices.DeleteFunc(slices.Clone(ends), (*ir.Value).Unused)
	switch {
	case len(used) > 0 && len(op.Regions()) > 0:
		w.note(op, "live until it ends: %s", w.list(used))
	case len(used) > 0:
		w.note(op, "last use of %s", w.list(used))
	}
	if op.NumResults() > 0 && op.Unused() {
		w.note(op, "never used")
	}
}

// ranges gives the bounds of each integer that has any, constants aside.
func (w *writer) ranges(function *ir.Op) {
	analysis := ranges.Analyze(function, passes.TableOf[ranges.Rule](w.registry))
	eachValue(function, func(v *ir.Value, at *ir.Op) {
		bounds, reached := analysis.Of(v)
		switch {
		case !reached || bounds == (ranges.Range{}) || bounds == scalar.RangeOf(ir.Placeholder(v.Type())):
		case ir.ConstantOf(v) != nil:
		case v.Type() == ir.I1:
			w.note(at, "%s is always %t", w.ValueName(v), !bounds.Allows(0, false))
		default:
			w.note(at, "%s: %v", w.ValueName(v), bounds)
		}
	})
}
