package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// ForwardLoads replaces a load by the value that has just been loaded or
// stored there, and drops a store that is overwritten before anything reads it.
func ForwardLoads(f *mir.Func) {
	const window = 24 // accesses remembered
	a := newAliases(f)
	var unread []*mir.Value
	knownAtEnd := make([][]*mir.Value, len(f.Blocks))
	remember := func(list []*mir.Value, v *mir.Value) []*mir.Value {
		return append(slices.Delete(list, 0, max(0, len(list)-window)), v)
	}
	for _, b := range f.Blocks {
		var known []*mir.Value
		if unread = unread[:0]; followsUnchanged(b) {
			known = slices.Clone(knownAtEnd[b.Idom.Index])
		}
		for _, v := range b.Values {
			if !v.Op.Reads() && !v.Op.Writes() {
				continue
			}
			same := func(w *mir.Value) bool { return isPlain(v) && samePlace(v, w) }
			overlaps := func(w *mir.Value) bool { return a.overlap(v, w) }
			if v.Op == mir.Load {
				if i := slices.IndexFunc(known, same); i >= 0 {
					v.ReplaceWith(content(known[i]))
					continue
				}
			} else if i := slices.IndexFunc(unread, same); i >= 0 {
				unread[i].ReplaceWith(v)
			}
			unread = slices.DeleteFunc(unread, overlaps)
			if v.Op.Writes() {
				known = slices.DeleteFunc(known, overlaps)
			}
			if isPlain(v) {
				if known = remember(known, v); v.Op == mir.Store {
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

// PromoteMemory keeps in a register what a loop loads or stores at one address
// in every pass. If nothing else in the loop can read it, it is stored once, at the end.
func PromoteMemory(f *mir.Func) {
	const maxOps = 400 // each candidate is compared with all the others
	dedicateExits(f)
	a, b := newAliases(f), f.NewBuilder(nil)
	for _, l := range slices.Backward(f.Loops) {
		from, exit := l.Exit()
		ops := memoryOps(l)
		if from == nil || from != l.Latch() || len(ops) > maxOps {
			continue
		}
		p := promotion{Builder: b, loop: l, exit: exit}
		for i, v := range ops {
			if !p.canMove(v) || !isInvariant(l, v.Args[0].Resolve()) {
				continue
			}
			member := func(w *mir.Value) bool { return p.canMove(w) && samePlace(v, w) }
			if slices.ContainsFunc(ops[:i], member) {
				continue
			}
			group, read, written := p.classify(a, v, ops, member)
			if !written {
				p.promote(group, !read)
			}
		}
	}
	if len(f.Loops) > 0 {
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

// canMove reports whether v is a plain access that runs once in each pass.
func (p *promotion) canMove(v *mir.Value) bool {
	return isPlain(v) && v.Resolve() == v && v.Block.Loop == p.loop && v.Block.Dominates(p.loop.Latch())
}

// classify returns the members among ops, and whether the others may read or write what v does.
func (p *promotion) classify(a aliases, v *mir.Value, ops []*mir.Value, member func(*mir.Value) bool) (
	group []*mir.Value, read, written bool,
) {
	for _, w := range ops {
		if member(w) {
			group = append(group, w)
		} else if a.overlap(v, w) {
			read, written = read || w.Op.Reads(), written || w.Op.Writes()
		}
	}
	return group, read, written
}

func (p *promotion) promote(group []*mir.Value, sinkStores bool) {
	l, address := p.loop, group[0].Args[0].Resolve()
	p.At(l.Preheader).Origin = group[0].Origin
	current := p.Load(group[0].AccessType(), address)
	stores := slices.DeleteFunc(slices.Clone(group), func(v *mir.Value) bool { return v.Op == mir.Load })
	if len(stores) > 0 {
		current = p.Func.NewPhi(l.Header, current.Type, p.Origin, current, current)
	}
	phi := current
	for _, v := range group {
		if v.Op == mir.Load {
			v.ReplaceWith(current)
		} else {
			current = content(v)
		}
	}
	if len(stores) == 0 {
		return
	}
	phi.Args[l.Header.PredIndex(l.Latch())] = current
	if sinkStores {
		p.Origin = stores[len(stores)-1].Origin
		last := p.storeOnExit(address, current)
		for _, store := range stores {
			store.ReplaceWith(last)
		}
	}
}

// storeOnExit stores a value as the first thing after the loop.
func (p *promotion) storeOnExit(address, value *mir.Value) *mir.Value {
	store := p.At(p.exit).Store(address, value)
	values := body(p.exit)
	copy(values[1:], values)
	values[0] = store
	return store
}

// PromoteSlots turns the stack slots that are only loaded and stored whole into SSA values.
func PromoteSlots(f *mir.Func) {
	types := map[*mir.Value]mir.Type{} // of each slot's accesses; Void if it must stay in memory
	for v := range f.Values {
		for i, arg := range v.Args {
			if arg.Op != mir.Slot {
				continue
			}
			if t, seen := types[arg]; i == 0 && isPlain(v) && (!seen || t == v.AccessType()) {
				types[arg] = v.AccessType()
			} else {
				types[arg] = mir.Void
			}
		}
	}
	if len(types) == 0 {
		return
	}
	s := slotValues{Builder: f.NewBuilder(nil), atEnd: map[slotInBlock]*mir.Value{}, atStart: map[slotInBlock]*mir.Value{}}
	var exposed []*mir.Value // loads of what an earlier block stored
	for v := range f.Values {
		if !isPlain(v) || v.Args[0].Op != mir.Slot || types[v.Args[0]] == mir.Void {
			continue
		}
		key := slotInBlock{v.Args[0], v.Block}
		if v.Op == mir.Store {
			s.atEnd[key] = v.Args[1]
			v.ReplaceWith(v.Args[1])
		} else if stored := s.atEnd[key]; stored != nil {
			v.ReplaceWith(stored)
		} else {
			exposed = append(exposed, v)
		}
	}
	for _, load := range exposed {
		load.ReplaceWith(s.entering(slotInBlock{load.Args[0], load.Block}, load))
	}
	Simplify(f)
}

type slotInBlock struct {
	slot  *mir.Value
	block *mir.Block
}

type slotValues struct {
	*mir.Builder
	atStart, atEnd map[slotInBlock]*mir.Value
}

// entering returns what a slot holds at the start of a block. It makes a phi
// in every block on the way to a store, and Simplify removes the needless ones.
func (s *slotValues) entering(key slotInBlock, load *mir.Value) *mir.Value {
	if len(key.block.Preds) == 0 {
		return s.Undef(load.Type)
	}
	if s.atStart[key] == nil {
		phi := s.Func.NewPhi(key.block, load.Type, load.Origin)
		s.atStart[key] = phi
		for _, pred := range key.block.Preds {
			value := s.atEnd[slotInBlock{key.slot, pred}]
			if value == nil {
				value = s.entering(slotInBlock{key.slot, pred}, load)
			}
			phi.Args = append(phi.Args, value)
		}
	}
	return s.atStart[key]
}
