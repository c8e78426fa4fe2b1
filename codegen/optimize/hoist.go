package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// Hoist moves each computation out of the loops that do not change its arguments. It goes to the preheader of the
// outermost such loop, where it may run though its own block would not have, so it must be speculatable.
// Arguments are visited before their users, so a whole chain moves in one walk.
func Hoist(f *mir.Func) {
	for _, b := range f.Blocks {
		if b.Loop == nil {
			continue
		}
		b.Values = slices.DeleteFunc(b.Values, func(v *mir.Value) bool {
			if !v.Speculatable() {
				return false
			}
			var outermost *mir.Loop
			for l := b.Loop; l != nil && isInvariant(l, v.Args...); l = l.Parent {
				outermost = l
			}
			if outermost != nil {
				outermost.Preheader.Append(v)
			}
			return outermost != nil
		})
	}
}

func isInvariant(l *mir.Loop, values ...*mir.Value) bool {
	return !slices.ContainsFunc(values, func(v *mir.Value) bool { return l.Contains(v.Resolve().Block) })
}

// RegroupAddresses recomputes the addresses in loops so that their invariant
// parts can be hoisted, and so that neighbours differ only by a constant.
//
//	a + 8*(n*i + (j + 1))          ((a + 8*n*i) + 8*j) + 8
func RegroupAddresses(f *mir.Func) {
	if len(f.Loops) == 0 {
		return
	}
	facts := newFacts(f)
	defer facts.release()
	f.Translate(func(b *mir.Builder, v *mir.Value) *mir.Value {
		if v.Op.Accesses() && b.Block.Loop != nil {
			v.Args[0] = facts.known.of(v.Args[0]).emit(b)
		}
		return nil
	})
	f.Sweep()
}
