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

// A dealloc asks at run time which of its buffers are of one allocation. These patterns answer what is known beforehand
// (origins.go). At best each buffer is left with a dealloc of its own that retains nothing, and needs no comparison:
//
//	%owned = bufferization.dealloc (%a, %b) if (%p, %q) retain (%a)      becomes      bufferization.dealloc (%b) if (%q)
//	... %owned ...                                                                    ... %p ...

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

// hasKin reports whether a buffer has some kinship with any of the others.
func hasKin(buffer *ir.Value, wanted kinship, others []*ir.Value) bool {
	return slices.ContainsFunc(others, func(other *ir.Value) bool { return kinshipOf(other, buffer) == wanted })
}

func deallocOfRetained(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	isSettled := func(buffer, _ *ir.Value) bool {
		return !hasKin(buffer, maybeSame, d.Retained()) && sharesWithAny(buffer, d.Retained())
	}
	for i, buffer := range d.Memrefs() {
		if isSettled(buffer, nil) {
			passOwnershipOn(rw, d, buffer, d.Conditions()[i])
		}
	}
	return dropFreed(rw, op, isSettled)
}

// passOwnershipOn adds the condition of a buffer to the flag of each retained buffer that is of its allocation.
func passOwnershipOn(rw *rewrite.Rewriter, d bufferization.DeallocOp, buffer, condition *ir.Value) {
	rw.At = ir.After(d.Op)
	for i, retained := range d.Retained() {
		if kinshipOf(retained, buffer) == certainlySame {
			either := rw.Make(arith.OrI, d.Result(i), condition)
			rw.ReplaceUsesIf(d.Result(i), either, func(use *ir.Use) bool { return use.Op != either.Op() })
		}
	}
}

func retainUnrelated(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	unrelated := make([]bool, op.NumResults())
	for i, retained := range d.Retained() {
		unrelated[i] = !sharesWithAny(retained, d.Memrefs())
	}
	if !slices.Contains(unrelated, true) {
		return rw.Decline("each retained buffer may be one of those to free")
	}
	remade := bufferization.NewDealloc(&rw.Builder, d.Memrefs(), d.Conditions(), shapes.Without(d.Retained(), unrelated))
	flags := slices.Clone(remade.Results())
	for i := range unrelated {
		if unrelated[i] {
			flags = slices.Insert(flags, i, arith.NewConstant(&rw.Builder, ir.NewBool(false)))
		}
	}
	return rw.Replace(op, flags...)
}

func splitDealloc(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	memrefs, conditions := d.Memrefs(), d.Conditions()
	alone := make([]bool, len(memrefs))
	for i, buffer := range memrefs {
		alone[i] = !sharesWithAny(buffer, memrefs[:i]) && !sharesWithAny(buffer, memrefs[i+1:])
	}
	if len(memrefs) == 1 || !slices.Contains(alone, true) {
		return rw.Decline("it has one buffer, or each may be one of the others")
	}
	var parts []bufferization.DeallocOp
	for i := range memrefs {
		if alone[i] {
			parts = append(parts, bufferization.NewDealloc(&rw.Builder, memrefs[i:i+1], conditions[i:i+1], d.Retained()))
		}
	}
	rest := bufferization.NewDealloc(&rw.Builder, shapes.Without(memrefs, alone), shapes.Without(conditions, alone), d.Retained())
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
	isOwned, hasChanged := make([]bool, op.NumResults()), false
	for i, buffer := range d.Memrefs() {
		condition := d.Conditions()[i]
		for j, retained := range d.Retained() {
			if isTrue(condition) && kinshipOf(retained, buffer) == certainlySame {
				isOwned[j] = true
				hasChanged = hasChanged || !op.Result(j).Unused()
				rw.ReplaceUses(op.Result(j), condition)
			}
		}
	}
	// A buffer may be dropped only if no flag is left that it could make true.
	if slices.Contains(isOwned, false) {
		return hasChanged || rw.Decline("some retained buffer is not known to be owned")
	}
	hasDropped := dropFreed(rw, op, func(buffer, condition *ir.Value) bool {
		return isTrue(condition) && hasKin(buffer, certainlySame, d.Retained())
	})
	return hasDropped || hasChanged
}
