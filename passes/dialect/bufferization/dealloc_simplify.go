package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

var simplifications = rewrite.NewSet([]*rewrite.Pattern{
	{
		Name: "dealloc-of-retained", Root: bufferization.Dealloc, Apply: deallocOfRetained,
		Doc: "Pass ownership straight on where a buffer to free is known to be retained.",
	},
	{
		Name: "retain-unrelated", Root: bufferization.Dealloc, Apply: retainUnrelated,
		Doc: "Stop retaining a buffer that is none of those to free.",
	},
	{
		Name: "split-dealloc", Root: bufferization.Dealloc, Apply: splitDealloc,
		Doc: "Free by itself each buffer that is none of the others.",
	},
	{
		Name: "retain-owned", Root: bufferization.Dealloc, Apply: retainOwned,
		Doc: "Pass on the ownership of buffers that are certainly owned and retained.",
	},
}, deallocPatterns)

// simplifyDeallocations decides at compile time which buffers alias.
var simplifyDeallocations = &passes.Pass{
	Name: "buffer-deallocation-simplification",
	Summary: "Simplifies each bufferization.dealloc by what is known of which buffers are the same, to save checks " +
		"at run time.",
	Patterns: simplifications,
	Run: func(r *passes.Run) error {
		return r.Greedy(simplifications, rewrite.GreedyOptions{Regions: rewrite.TidyRegions})
	},
}

func sharesWithAny(buffer *ir.Value, others []*ir.Value) bool {
	return slices.ContainsFunc(others, func(other *ir.Value) bool { return mayShareAllocation(buffer, other) })
}

func isSameAllocation(x, y *ir.Value) bool {
	same, _ := sameAllocation(x, y)
	return same
}

func deallocOfRetained(rw *rewrite.Rewriter, op *ir.Op) bool {
	retained := op.Inputs("retained")
	return dropFreed(rw, op, func(buffer, condition *ir.Value) bool {
		unknown := func(v *ir.Value) bool { _, known := sameAllocation(v, buffer); return !known }
		if slices.ContainsFunc(retained, unknown) || !sharesWithAny(buffer, retained) {
			return false
		}
		rw.At = ir.After(op)
		for i, v := range retained {
			if isSameAllocation(v, buffer) {
				either := rw.Make(arith.OrI, op.Result(i), condition)
				rw.ReplaceUsesIf(op.Result(i), either, func(use *ir.Use) bool { return use.Op != either.Op() })
			}
		}
		return true
	})
}

func retainUnrelated(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	unrelated := make([]bool, op.NumResults())
	for i, v := range d.Retained() {
		unrelated[i] = !sharesWithAny(v, d.Memrefs())
	}
	if !slices.Contains(unrelated, true) {
		return rw.Decline("each retained buffer may be one of those to free")
	}
	flags := slices.Clone(bufferization.NewDealloc(&rw.Builder, d.Memrefs(), d.Conditions(),
		shapes.Without(d.Retained(), unrelated)).Results())
	for i := range unrelated {
		if unrelated[i] {
			flags = slices.Insert(flags, i, arith.NewConstant(&rw.Builder, ir.NewBool(false)))
		}
	}
	return rw.Replace(op, flags...)
}

func splitDealloc(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	memrefs := d.Memrefs()
	alone := make([]bool, len(memrefs))
	var parts []bufferization.DeallocOp
	for i, buffer := range memrefs {
		alone[i] = len(memrefs) > 1 && !sharesWithAny(buffer, slices.Concat(memrefs[:i], memrefs[i+1:]))
		if alone[i] {
			parts = append(parts, bufferization.NewDealloc(&rw.Builder, one(buffer), d.Conditions()[i:i+1], d.Retained()))
		}
	}
	if len(parts) == 0 {
		return rw.Decline("it has one buffer, or each may be one of the others")
	}
	rest := bufferization.NewDealloc(&rw.Builder, shapes.Without(memrefs, alone), shapes.Without(d.Conditions(), alone),
		d.Retained())
	flags := slices.Clone(rest.Results())
	for _, part := range parts {
		for i := range flags {
			flags[i] = rw.Make(arith.OrI, flags[i], part.Result(i))
		}
	}
	return rw.Replace(op, flags...)
}

func retainOwned(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	owned, changed := make([]*ir.Value, op.NumResults()), false
	isOwned := func(condition *ir.Value) bool { return ir.ConstantOf(condition) == ir.Attr(ir.NewBool(true)) }
	for i, buffer := range d.Memrefs() {
		for j, v := range d.Retained() {
			if isOwned(d.Conditions()[i]) && isSameAllocation(v, buffer) {
				owned[j], changed = d.Conditions()[i], changed || !op.Result(j).Unused()
				rw.ReplaceUses(op.Result(j), owned[j])
			}
		}
	}
	if slices.Contains(owned, nil) {
		return changed || rw.Decline("some retained buffer is not known to be owned")
	}
	return dropFreed(rw, op, func(buffer, condition *ir.Value) bool {
		return isOwned(condition) && slices.ContainsFunc(d.Retained(), func(v *ir.Value) bool {
			return isSameAllocation(v, buffer)
		})
	}) || changed
}
