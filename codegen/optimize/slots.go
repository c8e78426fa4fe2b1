package optimize

import "github.com/irscope/irscope/codegen/mir"

// A stack variable becomes SSA values in two steps. FixAllocas gives it a fixed slot in the frame. PromoteSlots
// then replaces each load by the value that was last stored, with a phi where paths that stored different ones meet:
//
//	yes:   store s, a
//	no:    store s, b
//	join:  x = load s          join:  x = phi a, b

// FixAllocas makes a fixed part of the frame of each small alloca of which
// only one instance matters: it runs once, or its address is never kept.
func FixAllocas(f *mir.Func) {
	const maxSlot, maxFrame = 1 << 20, 32 << 20
	if !f.Any(func(v *mir.Value) bool { return v.Op == mir.Alloca }) {
		return
	}
	kept, hasOtherCycles := keptObjects(f), f.HasOtherCycles()
	var frame int64
	for v := range f.Values {
		if v.Op != mir.Alloca {
			continue
		}
		mayRepeat := v.Block.Loop != nil || hasOtherCycles && v.Block.Index > 0
		if mayRepeat && kept[v] {
			continue
		}
		size, known := v.Args[0].Int()
		if known && uint64(size) <= maxSlot && frame < maxFrame {
			v.Op, v.Imm, v.Args = mir.Slot, size, nil
			frame += size
		}
	}
}

// keptObjects returns the objects whose addresses are used for more than loads and stores.
func keptObjects(f *mir.Func) map[*mir.Value]bool {
	facts := newFacts(f)
	defer facts.release()
	a, kept := facts.aliases, map[*mir.Value]bool{}
	for v := range f.Values {
		for i, arg := range v.Args {
			object := a.object(arg)
			if object == nil {
				continue
			}
			isAccessed := i == 0 && v.Op.Accesses()
			isOffset := a.object(v) == object
			if !isAccessed && !isOffset {
				kept[object] = true
			}
		}
	}
	return kept
}

// PromoteSlots turns the stack slots that are only loaded and stored whole into SSA values.
func PromoteSlots(f *mir.Func) {
	if !f.Any(func(v *mir.Value) bool { return v.Op == mir.Slot }) {
		return
	}
	types := slotTypes(f)
	if len(types) == 0 {
		return
	}
	s := slotValues{f.NewBuilder(nil), map[slotInBlock]*mir.Value{}, map[slotInBlock]*mir.Value{}}
	var exposed []*mir.Value // loads of what an earlier block stored
	for v := range f.Values {
		if !isPlain(v) || types[v.Args[0]] == mir.Void {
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

// slotTypes returns the one type as which each slot is accessed, or Void if the slot must stay in memory.
func slotTypes(f *mir.Func) map[*mir.Value]mir.Type {
	types, uses := map[*mir.Value]mir.Type{}, f.UseCounts()
	for v := range f.Values {
		for i, arg := range v.Args {
			if arg.Op != mir.Slot && !isAlignedSlot(arg, uses) {
				continue
			}
			t, seen := types[arg]
			isAccessed := i == 0 && isPlain(v)
			if isAccessed && (!seen || t == v.AccessType()) {
				types[arg] = v.AccessType()
			} else {
				types[arg] = mir.Void
			}
		}
	}
	return types
}

// isAlignedSlot reports whether v is (slot + c) & mask, and the only way to that slot. One that needs
// more alignment than the stack has is known only by its address rounded up.
func isAlignedSlot(v *mir.Value, uses []int32) bool {
	if v.Op != mir.And || !v.Args[1].IsConstant() {
		return false
	}
	sum := v.Args[0]
	if sum.Op != mir.Add || !sum.Args[1].IsConstant() {
		return false
	}
	slot := sum.Args[0]
	return slot.Op == mir.Slot && uses[sum.ID] == 1 && uses[slot.ID] == 1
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
