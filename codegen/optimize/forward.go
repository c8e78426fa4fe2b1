package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// ForwardLoads replaces a load by the value that has just been loaded or
// stored there, and drops a store that is overwritten before anything reads it.
func ForwardLoads(f *mir.Func) {
	const window = 24 // accesses remembered
	facts := newFacts(f)
	defer facts.release()

	var unread []*mir.Value
	knownAtEnd := make([][]*mir.Value, len(f.Blocks))
	remember := func(list []*mir.Value, v *mir.Value) []*mir.Value {
		return append(slices.Delete(list, 0, max(0, len(list)-window)), v)
	}
	for _, b := range f.Blocks {
		var known []*mir.Value
		unread = unread[:0]
		if followsUnchanged(b) {
			known = slices.Clone(knownAtEnd[b.Idom.Index])
		}
		for _, v := range b.Values {
			if !v.Op.Reads() && !v.Op.Writes() {
				continue
			}
			same := func(w *mir.Value) bool { return isMovable(v) && samePlace(v, w) }
			overlaps := func(w *mir.Value) bool { return facts.aliases.overlap(v, w) }
			if !v.Op.Writes() {
				if i := slices.IndexFunc(known, same); i >= 0 {
					replaceLoad(v, content(known[i]))
					continue
				}
			} else if i := slices.IndexFunc(unread, same); i >= 0 {
				unread[i].ReplaceWith(v)
			}
			unread = slices.DeleteFunc(unread, overlaps)
			if v.Op.Writes() {
				known = slices.DeleteFunc(known, overlaps)
			}
			if isMovable(v) {
				known = remember(known, v)
				if v.Op.Writes() {
					unread = remember(unread, v)
				}
			}
		}
		knownAtEnd[b.Index] = known
	}
	f.Sweep()
}

// followsUnchanged reports whether a block starts with memory as its dominator left it.
func followsUnchanged(b *mir.Block) bool {
	fork := forkOf(b)
	return len(b.Preds) == 1 || fork != nil && !slices.ContainsFunc(b.Preds, func(arm *mir.Block) bool {
		return arm != fork && slices.ContainsFunc(arm.Values, func(v *mir.Value) bool { return v.Op.Writes() })
	})
}
