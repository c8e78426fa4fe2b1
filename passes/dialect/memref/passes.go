// Package memref holds the passes on buffers: those that spell out views, fold
// them into accesses, and remove layouts.
package memref

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// topDown makes a pass apply its patterns in program order, so that a chain of views is resolved once, from its start.
func topDown(pass *passes.Pass) *passes.Pass {
	pass.Run = func(r *passes.Run) error { return r.Greedy(pass.Patterns, rewrite.GreedyOptions{TopDown: true}) }
	return pass
}

// Passes are the passes on the memref dialect.
var Passes = []*passes.Pass{
	toLLVMPass,
	sroa,
	topDown(&passes.Pass{
		Name:     "fold-memref-alias-ops",
		Summary:  "Makes loads, stores and transfers reach through views, to the buffers that those are of.",
		Patterns: aliasFolds,
	}),
	{
		Name:     "affine-fold-memref-alias-ops",
		Summary:  "Makes affine loads and stores reach through views, to the buffers that those are of.",
		Patterns: rewrite.NewSet(affineAliasFolds),
	},
	{
		Name:     "test-fold-memref-alias-options",
		Summary:  "Does what --fold-memref-alias-ops does, under the name by which tests of its options call it.",
		Patterns: aliasFolds,
	},
	{
		Name:    "expand-realloc",
		Summary: "Turns memref.realloc into a new buffer and a copy, if the old one is too small.",
		Options: []passes.Option{{Name: "emit-deallocs", Kind: passes.Bool, Default: "true",
			Doc: "Free the old buffer."}},
		Lowering: &passes.Lowering{
			Level:    passes.BufferLevel,
			Removes:  []string{memref.Realloc.Name},
			Produces: []string{"scf", "arith", "memref.subview", "memref.alloc", "memref.copy"},
		},
		Patterns: rewrite.NewSet(reallocExpansion(true)),
		Run: func(r *passes.Run) error {
			return r.Walk(rewrite.NewSet(reallocExpansion(r.Bool("emit-deallocs"))))
		},
	},
	passes.Walking(&passes.Pass{
		Name:    "memref-expand",
		Summary: "Spells out reshapes of a known rank, and the atomic updates that no instruction makes.",
		Lowering: &passes.Lowering{Level: passes.BufferLevel, Removes: []string{memref.AtomicRMW.Name}, When: multiplies,
			Produces: []string{"arith"}},
		Patterns: rewrite.NewSet(Expansions),
	}),
	topDown(&passes.Pass{
		Name:    "expand-strided-metadata",
		Summary: "Turns each view into a memref.reinterpret_cast whose offset, sizes and strides are computed in the open.",
		Lowering: &passes.Lowering{
			Level:    passes.BufferLevel,
			Removes:  []string{memref.Subview.Name, memref.ExpandShape.Name, memref.CollapseShape.Name},
			Produces: []string{"affine.apply", "arith", memref.ReinterpretCast.Name},
		},
		Patterns: rewrite.NewSet(ViewExpansions, MetadataFolds),
	}),
	{
		Name:    "normalize-memrefs",
		Summary: "Gives buffers the default layout, and applies the old one to the indices of their accesses.",
		On:      passes.Module,
		Lowering: &passes.Lowering{
			Level:    passes.BufferLevel,
			Removes:  []string{memref.Alloc.Name, memref.Alloca.Name},
			When:     func(op *ir.Op) bool { return memref.TypeOf(op.Result(0)).Layout != nil },
			Produces: []string{"affine.apply"},
		},
		Run: normalize,
	},
	resolving("resolve-ranked-shaped-type-result-dims", ResolveSize, sharedOutputSize),
	resolving("resolve-shaped-type-result-dims", ResolveSize),
}

var aliasFolds = rewrite.NewSet(AliasFolds)

func resolving(name string, patterns ...*rewrite.Pattern) *passes.Pass {
	const strict = "error-on-pattern-iteration-limit"
	set := rewrite.NewSet(patterns)
	return &passes.Pass{
		Name:    name,
		Summary: "Computes the sizes of an op's results from its operands, so that they need not wait for the op.",
		Options: []passes.Option{{Name: strict, Kind: passes.Bool, Default: "true",
			Doc: "Fail if the patterns do not settle."}},
		Patterns: set,
		Run:      func(r *passes.Run) error { return r.Greedy(set, rewrite.GreedyOptions{MustConverge: r.Bool(strict)}) },
	}
}
