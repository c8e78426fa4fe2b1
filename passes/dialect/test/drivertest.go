// Package test holds passes that show how the rewrite drivers behave:
// what they visit, in what order, and what their listeners hear.
package test

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Passes lists the package's passes.
var Passes = []*passes.Pass{greedy, strict, walk}

var greedyPatterns = rewrite.NewSet([]*rewrite.Pattern{foldAnchor, feedCast, absorbConstant})

var greedy = &passes.Pass{
	Name:     "test-greedy-patterns",
	Summary:  "Runs the greedy driver with a few patterns on test ops.",
	Patterns: greedyPatterns,
	Options: []passes.Option{
		{Name: "top-down", Kind: passes.Bool, Doc: "Visit ops in program order."},
		{Name: "max-iterations", Kind: passes.Int, Default: "10", Doc: "The most rounds over all ops."},
		{Name: "fold", Kind: passes.Bool, Default: "true", Doc: "Fold ops."},
		{Name: "cse-constants", Kind: passes.Bool, Default: "true", Doc: "Merge and hoist constants."},
	},
	Run: func(r *passes.Run) error {
		return rewrite.Greedy(r.Rewriter, r.Op, greedyPatterns, rewrite.GreedyOptions{
			TopDown: r.Bool("top-down"), MaxIterations: int(r.Int("max-iterations")),
			NoFolding: !r.Bool("fold"), KeepConstants: !r.Bool("cse-constants"),
		})
	},
}

// strictnesses is indexed by [rewrite.Strictness].
var strictnesses = []string{"AnyOp", "ExistingAndNewOps", "ExistingOps"}

var strictPatterns = rewrite.NewSet([]*rewrite.Pattern{
	insertTwin, replaceByNew, eraseOp, redirectBranches, branchToSelf, moveBeforeParent,
	inlineBlocks, splitBlock, cloneOp, cloneRegion,
})

var strict = &passes.Pass{
	Name:     "test-strict-pattern-driver",
	Summary:  "Runs the greedy driver from chosen ops, and prints what its listener hears.",
	On:       passes.Module,
	Patterns: strictPatterns,
	Options: []passes.Option{{
		Name: "strictness", Kind: passes.String, Default: "AnyOp", Choices: strictnesses,
		Doc: "Which ops may be rewritten.",
	}},
	Run: func(r *passes.Run) error {
		for function := range r.Op.Body().Ops() {
			if !ir.Implements[ir.Callable](function.Def) {
				continue
			}
			if err := rewriteStrictly(r, function); err != nil {
				return err
			}
		}
		return nil
	},
}

func rewriteStrictly(r *passes.Run, function *ir.Op) error {
	var ops []*ir.Op
	ir.WalkPost(function, func(op *ir.Op) {
		// The op of branchToSelf is left out, to show whether the driver comes to it once another pattern has changed it.
		if patterns := strictPatterns.For(op.Def); len(patterns) > 0 && !slices.Contains(patterns, branchToSelf) {
			ops = append(ops, op)
		}
	})
	stop := printEvents(r)
	strictness := rewrite.Strictness(slices.Index(strictnesses, r.Text("strictness")))
	changed, err := rewrite.GreedyOn(r.Rewriter, ops, strictPatterns, rewrite.GreedyOptions{Strictness: strictness})
	stop()
	r.SetAttr(function, "pattern_driver_changed", ir.NewBool(changed))
	someLeft := slices.ContainsFunc(ops, func(op *ir.Op) bool { return op.Block() != nil })
	r.SetAttr(function, "pattern_driver_all_erased", ir.NewBool(!someLeft))
	return err
}

var walkPatterns = rewrite.NewSet([]*rewrite.Pattern{
	count, moveBeforeParent, moveAfterParent, cloneOp, replaceByNew, eraseFirstBlock,
})

var walk = &passes.Pass{
	Name:     "test-walk-pattern-rewrite-driver",
	Summary:  "Runs the single-walk driver with a few patterns on test ops.",
	Patterns: walkPatterns,
	Options:  []passes.Option{{Name: "dump-notifications", Kind: passes.Bool, Doc: "Print what the listener hears."}},
	Run: func(r *passes.Run) error {
		if r.Bool("dump-notifications") {
			defer printEvents(r)()
		}
		rewrite.Walk(r.Rewriter, r.Op, walkPatterns)
		return nil
	},
}
