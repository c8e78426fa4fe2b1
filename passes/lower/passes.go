package lower

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/dialect/vector"
)

// Passes are the conversions to the llvm dialect, and their helpers.
var Passes = []*passes.Pass{
	complexToStandard,
	complexToLibm,
	mathToLibm,
	mathToFuncs,
	dialectPass("convert-arith-to-llvm", "arith", passes.AnyOp, indexWidth),
	dialectPass("convert-cf-to-llvm", "cf", passes.Module, indexWidth),
	dialectPass("convert-func-to-llvm", "func", passes.Module, indexWidth,
		flag("use-bare-ptr-memref-call-conv", "Pass each memref, which must be static, as one pointer.")),
	dialectPass("convert-complex-to-llvm", "complex", passes.AnyOp, complexRange),
	dialectPass("convert-index-to-llvm", "index", passes.AnyOp, indexWidth),
	dialectPass("convert-math-to-llvm", "math", passes.AnyOp,
		passes.Option{Name: "approximate-log1p", Kind: passes.Bool, Default: "true",
			Doc: "Compute log1p from log. Otherwise it is left for --convert-math-to-libm."}),
	dialectPass("convert-ub-to-llvm", "ub", passes.AnyOp, indexWidth),
	dialectPass("finalize-memref-to-llvm", "memref", passes.Module, indexWidth,
		flag("use-aligned-alloc", "Allocate with aligned_alloc, not malloc."),
		flag("use-generic-functions", "Call _mlir_memref_to_llvm_alloc and its kin, not the C library.")),
	vectorToLLVM,
	{
		Name:    "convert-to-llvm",
		Summary: "Converts every dialect that has a conversion to the llvm dialect, all at once.",
		Options: []passes.Option{
			{Name: "filter-dialects", Kind: passes.StringList, Doc: "If given, the only dialects that are converted."},
			flag("dynamic", "Accepted for mlir-opt's sake; it changes nothing."),
			{Name: "allow-pattern-rollback", Kind: passes.Bool, Default: "true",
				Doc: "Accepted for mlir-opt's sake; it changes nothing."},
		},
		Patterns: allPatterns,
		Lowering: &passes.Lowering{
			Level: passes.MachineLevel, Goal: passes.LLVM,
			Removes:  convertible,
			Produces: []string{"llvm", builtin.Cast.Name},
		},
		Run: convertAll,
	},
	{
		Name:     "reconcile-unrealized-casts",
		Summary:  "Removes the unrealized casts that are unused or that cancel out.",
		Lowering: &passes.Lowering{Level: passes.MachineLevel, Removes: []string{builtin.Cast.Name}},
		Run:      func(r *passes.Run) error { return r.Locally(reconcile) },
	},
	{
		Name:    "llvm-request-c-wrappers",
		Summary: "Marks each function so that its conversion adds a twin that C can call.",
		Run: func(r *passes.Run) error {
			for _, function := range ir.Collect(r.Op, fn.Func) {
				r.Try("request-c-wrapper", function, func() bool { return r.SetAttr(function, wantsCInterface, ir.Unit) })
			}
			return nil
		},
	},
}

var indexWidth = passes.Option{Name: "index-bitwidth", Kind: passes.Int, Doc: "The number of bits in an index; 0 is 64."}

func flag(name, doc string) passes.Option {
	return passes.Option{Name: name, Kind: passes.Bool, Doc: doc}
}

// patternsOf returns the patterns that convert a dialect, or nil if there are none.
func patternsOf(dialect string) []*rewrite.Pattern {
	switch dialect {
	case "arith":
		return arithPatterns()
	case "cf":
		return cfPatterns()
	case "complex":
		return complexPatterns()
	case "index":
		return indexPatterns()
	case "math":
		return mathPatterns()
	case "func":
		return funcPatterns()
	case "memref":
		return memrefPatterns()
	case "ub":
		return ubPatterns()
	case "vector":
		return vectorPatterns()
	}
	return nil
}

func patternSet(dialects ...string) *rewrite.Set {
	return rewrite.LazySet(func() (patterns []*rewrite.Pattern) {
		for _, dialect := range dialects {
			patterns = append(patterns, patternsOf(dialect)...)
		}
		return patterns
	})
}

var (
	convertible = []string{"arith", "cf", "complex", "func", "index", "math", "memref", "ub", "vector"}
	allPatterns = patternSet(convertible...)
)

func dialectPass(name, dialect string, on passes.Anchor, options ...passes.Option) *passes.Pass {
	pass := &passes.Pass{
		Name: name, Summary: "Converts the ops of " + dialect + " to the llvm dialect.",
		On: on, Options: options, Patterns: patternSet(dialect),
	}
	pass.Run = func(r *passes.Run) error { return convert(r, settingsOf(r, options), pass.Patterns) }
	return pass
}

var (
	vectorOptions = []passes.Option{
		vector.ContractOption("dot"),
		vector.TransposeOption("eltwise"),
		{Name: "force-32bit-vector-indices", Kind: passes.Bool, Default: "true",
			Doc: "Compare the lanes of a mask with its bound in 32 bits, after limiting the bound to fit."},
		flag("reassociate-fp-reductions", "Let float sums and products be reduced in any order."),
		flag("use-vector-alignment",
			"Assume that each vector in memory is aligned as a whole, not just as its elements are."),
	}
	rowPatterns = patternSet("vector")
)

var vectorToLLVM = &passes.Pass{
	Name:     "convert-vector-to-llvm",
	Summary:  "Takes the ops of vector apart into those on single rows, and converts these to the llvm dialect.",
	Options:  vectorOptions,
	Patterns: rowPatterns,
	Run: func(r *passes.Run) error {
		s, masks := settingsOf(r, vectorOptions), vector.Wide
		if s.narrowMasks {
			masks = vector.Clamped
		}
		if err := r.Greedy(rewrite.NewSet(vector.ToRows(r.Options, masks)), rewrite.GreedyOptions{}); err != nil {
			return err
		}
		return convert(r, s, rowPatterns, arith.Dialect, memref.Dialect)
	},
}

func convertAll(r *passes.Run) error {
	patterns, dialects := allPatterns, r.Strings("filter-dialects")
	for _, dialect := range dialects {
		if !slices.Contains(convertible, dialect) {
			return fmt.Errorf("filter-dialects names '%s', which has no conversion to the llvm dialect", dialect)
		}
	}
	if dialects != nil {
		patterns = patternSet(dialects...)
	}
	return convert(r, settingsOf(r, nil), patterns)
}

func reconcile(r *passes.Run, skipIsolated bool) error {
	if skipIsolated { // then only functions are left
		return nil
	}
	if casts := ir.Collect(r.Op, builtin.Cast); len(casts) > 0 {
		r.Try("reconcile-casts", r.Op, func() bool {
			before := r.Changes
			rewrite.ReconcileCasts(r.Rewriter, casts)
			return r.Changes != before
		})
		for _, cast := range casts {
			if cast.Block() != nil && r.WantsRemarks() {
				r.Remark(cast, "stays: %s", r.Manager.Registry.ExplainCast(cast, passes.LLVM))
			}
		}
	}
	return nil
}
