package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// PromoteMemory keeps in a register what a loop loads or stores at one address
// in every pass. If nothing else in the loop can read it, it is stored once, at the end.
//
//	loop:                            first = load p
//	  s = load p                   loop:
//	  store p, s + x                 s = phi first, next;  next = s + x
//	                               exit:
//	                                 store p, next
//
// The loop must leave only from its latch, so that an access on the way to the latch runs at least once, and
// loading early touches nothing that the program would not. No other op in the loop may write there.
func PromoteMemory(f *mir.Func) {
	const maxOps = 400 // each candidate is compared with all the others
	if f.HasOtherCycles() {
		return
	}
	dedicateExits(f)
	facts := newFacts(f)
	defer facts.release()
	b := f.NewBuilder(nil)
	changed := false
	for _, l := range slices.Backward(f.Loops) {
		from, exit := l.Exit()
		ops := memoryOps(l)
		if from == nil || from != l.Latch() || len(ops) > maxOps {
			continue
		}
		p := promotion{Builder: b, loop: l, exit: exit}
		for i, v := range ops {
			if !p.canMove(v) || !isInvariant(l, placeOf(v)...) {
				continue
			}
			member := func(w *mir.Value) bool { return p.canMove(w) && samePlace(v, w) }
			if slices.ContainsFunc(ops[:i], member) {
				continue // its group has had its turn
			}
			group, read, written := p.classify(facts.aliases, v, ops, member)
			if !written {
				p.promote(group, !read)
				changed = true
			}
		}
	}
	if changed {
		Simplify(f)
		Hoist(f)
	}
}

// dedicateExits makes the exit of each loop that has just one a block that only the loop leads to.
func dedicateExits(f *mir.Func) {
	before := f.NumBlocks()
	for _, l := range f.Loops {
		if from, to := l.Exit(); from != nil && len(to.Preds) > 1 {
			f.SplitEdge(from, to)
		}
	}
	if f.NumBlocks() > before {
		f.Analyze()
	}
}

type promotion struct {
	*mir.Builder
	loop *mir.Loop
	exit *mir.Block
}

// canMove reports whether v is an access that runs once in each pass.
func (p *promotion) canMove(v *mir.Value) bool {
	if !isMovable(v) || v.Resolve() != v {
		return false
	}
	return v.Block.Loop == p.loop && v.Block.Dominates(p.loop.Latch())
}

// classify returns the members among ops, and whether the others may read or write what v does.
func (p *promotion) classify(a aliases, v *mir.Value, ops []*mir.Value, member func(*mir.Value) bool) (
	group []*mir.Value, read, written bool,
) {
	for _, w := range ops {
		if member(w) {
			group = append(group, w)
		} else if w.Op != mir.Select && a.overlap(v, w) { // unless it has just been replaced
			read = read || w.Op.Reads()
			written = written || w.Op.Writes()
		}
	}
	return group, read, written
}

// promote replaces the loads among some accesses of one place by a value that the loop carries.
func (p *promotion) promote(group []*mir.Value, sinkStores bool) {
	l, t, place := p.loop, group[0].AccessType(), slices.Clone(placeOf(group[0]))
	p.At(l.Preheader).Origin = group[0].Origin
	var current *mir.Value
	if isMasked(group[0]) {
		current = p.Emit(mir.MaskedLoad, t, 0, place[0], place[1], p.Undef(t))
	} else {
		current = p.Load(t, place[0])
	}
	stores := slices.DeleteFunc(slices.Clone(group), func(v *mir.Value) bool { return !v.Op.Writes() })
	if len(stores) > 0 {
		current = p.Func.NewPhi(l.Header, t, p.Origin, current, current)
	}
	phi := current
	for _, v := range group {
		if v.Op.Writes() {
			current = content(v)
		} else {
			replaceLoad(v, current)
		}
	}
	if len(stores) == 0 {
		return
	}
	phi.Args[l.Header.PredIndex(l.Latch())] = current
	if sinkStores {
		p.sink(stores, append(place, current))
	}
}

// sink replaces stores by one that is the first thing after the loop.
func (p *promotion) sink(stores, args []*mir.Value) {
	last := p.At(p.exit).Like(stores[len(stores)-1], mir.Void, args...)
	values := body(p.exit)
	copy(values[1:], values)
	values[0] = last
	for _, store := range stores {
		store.ReplaceWith(last)
	}
}
