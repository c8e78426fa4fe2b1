package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// FlattenBranches replaces a branch between two cheap computations by both of
// them and a select. That cannot be mispredicted, and can leave a loop with one block.
//
//	fork:  branch c, yes, no           fork:  a = x + 1
//	yes:   a = x + 1                          b = x - 1
//	no:    b = x - 1                          r = select c, a, b
//	join:  r = phi a, b
//
// Both ways then always run, so they must hold nothing that traps or touches memory.
func FlattenBranches(f *mir.Func) {
	peelNests(f, func() (changed bool) {
		b := f.NewBuilder(nil)
		for _, join := range f.Blocks {
			if fork := forkOf(join); fork != nil && isCheap(fork, join) {
				flatten(b, fork, join)
				changed = true
			}
		}
		return changed
	})
}

// peelNests repeats a round that removes the innermost level of control flow, and tidies up after each.
func peelNests(f *mir.Func, round func() (changed bool)) {
	const maxNest = 3
	for range maxNest {
		changed := round()
		if !changed {
			return
		}
		f.Analyze()
		Simplify(f)
	}
}

// forkOf returns the block whose two ways meet again in join after at most one block each, or nil.
func forkOf(join *mir.Block) *mir.Block {
	fork := join.Idom
	if len(join.Preds) != 2 || len(fork.Succs) != 2 {
		return nil
	}
	for _, arm := range join.Preds {
		isPlainArm := len(arm.Preds) == 1 && arm.Preds[0] == fork && len(arm.Succs) == 1
		if arm != fork && !isPlainArm {
			return nil
		}
	}
	return fork
}

func isCheap(fork, join *mir.Block) bool {
	const maxValues = 6
	costly := func(v *mir.Value) bool {
		isLarge := v.Type.IsVector() || v.Type.Bits() > 64
		isSlow := v.Op == mir.FDiv || v.Op == mir.Sqrt || v.Op == mir.Math
		return isLarge || isSlow || !v.Speculatable()
	}
	values := len(join.Phis())
	for _, arm := range join.Preds {
		if arm == fork {
			continue
		}
		values += len(body(arm))
		if len(arm.Phis()) > 0 || slices.ContainsFunc(body(arm), costly) {
			return false
		}
	}
	isVector := func(phi *mir.Value) bool { return phi.Type.IsVector() }
	return values <= maxValues && !slices.ContainsFunc(join.Phis(), isVector)
}

func flatten(b *mir.Builder, fork, join *mir.Block) {
	var inputs [2][]*mir.Value
	for i, arm := range fork.Succs {
		if arm == join {
			inputs[i] = inputsFrom(fork, join)
			continue
		}
		inputs[i] = inputsFrom(arm, join)
		for _, v := range body(arm) {
			fork.Append(v)
		}
		arm.Values = arm.Values[len(arm.Values)-1:]
	}
	for i, phi := range join.Phis() {
		b.At(fork).Origin = fork.Terminator().Origin
		phi.ReplaceWith(b.Select(fork.Terminator().Args[0].Resolve(), inputs[0][i], inputs[1][i]))
	}
	makeJump(fork, fork.Succs[1])
}
