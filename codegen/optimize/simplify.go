// Package optimize holds the back end's passes over mir that no target needs
// but every target gains from. Each takes a function whose analysis is up to
// date, and leaves it so.
package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// Simplify folds and numbers values, and removes dead code and needless blocks.
//
// Rebuilding the function folds its values. A branch may then be on a constant, and removing its dead edge may leave
// a phi with one input, which may be a constant again. So the steps repeat while each gives the next something to do.
func Simplify(f *mir.Func) {
	const maxRounds = 4
	removeTrivialPhis(f)
	for range maxRounds {
		f.Rewrite(nil)
		folded := foldBranches(f)
		merged := mergeBlocks(f)
		if !folded && !merged {
			break
		}
		f.Analyze()
		removeTrivialPhis(f)
		if !f.Any(hasConstantArgs) {
			break
		}
	}
	f.Sweep()
}

// hasConstantArgs reports whether a removed phi has left v with something to fold.
func hasConstantArgs(v *mir.Value) bool {
	return slices.ContainsFunc(v.Args, func(arg *mir.Value) bool {
		return !arg.IsConstant() && arg.Resolve().IsConstant()
	})
}

// removeTrivialPhis replaces the phis that merge only one value, as when a
// loop nest carries a buffer's descriptor along unchanged.
func removeTrivialPhis(f *mir.Func) {
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(f.Blocks) {
			for _, phi := range b.Phis() {
				if sole := phi.SoleInput(); sole != nil && phi.Resolve() == phi {
					phi.ReplaceWith(sole)
					changed = true
				}
			}
		}
	}
}

// foldBranches turns branches on constants into jumps.
func foldBranches(f *mir.Func) (changed bool) {
	for _, b := range f.Blocks {
		if branch := b.Terminator(); branch.Op == mir.Branch && branch.Args[0].IsConstant() {
			untaken := 0
			if branch.Args[0].Is(-1) {
				untaken = 1
			}
			makeJump(b, b.Succs[untaken])
			changed = true
		}
	}
	if changed {
		f.Analyze()
	}
	return changed
}

// makeJump removes one edge of the branch that ends b.
func makeJump(b, dropped *mir.Block) {
	mir.RemoveEdge(b, dropped)
	b.Terminator().Op, b.Terminator().Args = mir.Jump, nil
}

// mergeBlocks joins each block with a successor that only it leads to.
func mergeBlocks(f *mir.Func) (changed bool) {
	for _, b := range f.Blocks {
		for len(b.Succs) == 1 && len(b.Succs[0].Preds) == 1 {
			next := b.Succs[0]
			b.Values = b.Values[:len(b.Values)-1]
			for _, v := range next.Values {
				if v.Op == mir.Phi {
					v.ReplaceWith(v.Args[0].Resolve())
					continue
				}
				v.Block = b
				b.Values = append(b.Values, v)
			}
			mir.MoveSuccs(next, b)
			changed = true
		}
	}
	return changed
}
