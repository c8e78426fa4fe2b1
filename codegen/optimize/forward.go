package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// ForwardLoads replaces a load by the value that has just been loaded or
// stored there, and drops a store that is overwritten before anything reads it.
//
//	store p, x
//	y = load p              store p, x + 1
//	store p, y + 1
//
// It walks down each block, and remembers the latest accesses. What is known passes on to a
// block that follows with memory unchanged. A store is dropped only within its own block.
func ForwardLoads(f *mir.Func) {
	facts := newFacts(f)
	defer facts.release()
	w := forwarder{aliases: facts.aliases}
	knownAtEnd := make([][]*mir.Value, len(f.Blocks))
	for _, b := range f.Blocks {
		w.known, w.unread = nil, w.unread[:0]
		if followsUnchanged(b) {
			w.known = slices.Clone(knownAtEnd[b.Idom.Index])
		}
		for _, v := range b.Values {
			if v.Op.Writes() {
				w.write(v)
			} else if v.Op.Reads() {
				w.read(v)
			}
		}
		knownAtEnd[b.Index] = w.known
	}
	f.Sweep()
}

type forwarder struct {
	aliases aliases
	known   []*mir.Value // accesses whose content is still in memory
	unread  []*mir.Value // stores that nothing may have read yet
}

func (w *forwarder) read(v *mir.Value) {
	if earlier := atSamePlace(w.known, v); earlier != nil {
		replaceLoad(v, content(earlier))
		return
	}
	w.unread = w.apartFrom(w.unread, v)
	if isMovable(v) {
		w.known = remember(w.known, v)
	}
}

func (w *forwarder) write(v *mir.Value) {
	if overwritten := atSamePlace(w.unread, v); overwritten != nil {
		overwritten.ReplaceWith(v)
	}
	w.unread, w.known = w.apartFrom(w.unread, v), w.apartFrom(w.known, v)
	if isMovable(v) {
		w.unread, w.known = remember(w.unread, v), remember(w.known, v)
	}
}

// apartFrom removes the accesses that v may overlap.
func (w *forwarder) apartFrom(accesses []*mir.Value, v *mir.Value) []*mir.Value {
	return slices.DeleteFunc(accesses, func(other *mir.Value) bool { return w.aliases.overlap(v, other) })
}

// atSamePlace returns one of some accesses that can stand in for v, or nil.
func atSamePlace(accesses []*mir.Value, v *mir.Value) *mir.Value {
	for _, other := range accesses {
		if isMovable(v) && samePlace(v, other) {
			return other
		}
	}
	return nil
}

// remember forgets the oldest accesses, since each new one is compared with all of them.
func remember(accesses []*mir.Value, v *mir.Value) []*mir.Value {
	const window = 24
	return append(slices.Delete(accesses, 0, max(0, len(accesses)-window)), v)
}

// followsUnchanged reports whether a block starts with memory as its dominator left it.
func followsUnchanged(b *mir.Block) bool {
	if len(b.Preds) == 1 {
		return true
	}
	fork := forkOf(b)
	if fork == nil {
		return false
	}
	writes := func(v *mir.Value) bool { return v.Op.Writes() }
	for _, arm := range b.Preds {
		if arm != fork && slices.ContainsFunc(arm.Values, writes) {
			return false
		}
	}
	return true
}
