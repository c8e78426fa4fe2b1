package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// BranchOnExtrema turns into branches the selects by which an unrolled loop keeps its greatest or least integer so far.
// Each select waits for the one before, but a new extreme soon becomes rare, so a processor predicts the branches well.
//
//	m1 = select m0 > x1, m0, x1          m1 = m0;  if m0 <= x1 { m1 = x1 }
//	m2 = select m1 > x2, m1, x2          m2 = m1;  if m1 <= x2 { m2 = x2 }
func BranchOnExtrema(f *mir.Func) {
	const minChain = 4
	kept := map[*mir.Value]int{} // for each select, the position of the extreme so far among its arguments
	for _, l := range f.Loops {
		if len(l.Blocks) > 1 || l.Latch() == nil {
			continue
		}
		for _, phi := range l.Header.Phis() {
			chain := extremumChain(l, phi)
			if len(chain) < minChain {
				continue
			}
			previous := phi
			for _, v := range chain {
				kept[v] = slices.Index(v.Args, previous)
				previous = v
			}
		}
	}
	if len(kept) == 0 {
		return
	}
	f.Translate(func(b *mir.Builder, v *mir.Value) *mir.Value {
		position, ok := kept[v]
		if !ok {
			return nil
		}
		stays, old, candidate := v.Args[0], v.Args[1], v.Args[2]
		if position == 2 {
			stays = b.Not(stays)
			old, candidate = candidate, old
		}
		// The usual way comes first, so that it is the one to need neither a move nor a jump.
		return b.When(stays, []*mir.Value{candidate}, func() []*mir.Value { return []*mir.Value{old} })[0]
	})
	f.Sweep()
}

// extremumChain returns the selects that lead from a phi to its next value, if nothing else does.
func extremumChain(l *mir.Loop, phi *mir.Value) (chain []*mir.Value) {
	_, v := l.Incoming(phi)
	for v.Block == l.Header && isExtremum(v) {
		chain = append(chain, v)
		if slices.Contains(v.Args, phi) {
			slices.Reverse(chain)
			return chain
		}
		if isExtremum(v.Args[1]) {
			v = v.Args[1]
		} else {
			v = v.Args[2]
		}
	}
	return nil
}

// isExtremum reports whether v chooses between two scalar integers by comparing them.
func isExtremum(v *mir.Value) bool {
	if v.Op != mir.Select || v.Type.IsVector() || v.Args[0].Op != mir.Cmp {
		return false
	}
	x, y := v.Args[0].Args[0], v.Args[0].Args[1]
	yes, no := v.Args[1], v.Args[2]
	return yes == x && no == y || yes == y && no == x
}
