package optimize

import "github.com/irscope/irscope/codegen/mir"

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
		mayRepeat := v.Block.Loop != nil || hasOtherCycles && v.Block.Index > 0
		if v.Op != mir.Alloca || kept[v] && mayRepeat {
			continue
		}
		if size, known := v.Args[0].Int(); known && uint64(size) <= maxSlot && frame < maxFrame {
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
			if object := a.object(arg); object != nil && a.object(v) != object && (i > 0 || !v.Op.Accesses()) {
				kept[object] = true
			}
		}
	}
	return kept
}

// PromoteSlots turns the stack slots that are only loaded and stored whole into SSA values.
func PromoteSlots(f *mir.Func) {
	types := map[*mir.Value]mir.Type{} // of each slot's accesses; Void if it must stay in memory
	if !f.Any(func(v *mir.Value) bool { return v.Op == mir.Slot }) {
		return
	}
	uses := f.UseCounts()
	// One that needs more alignment than the stack has is known only by its address rounded up.
	isSlot := func(v *mir.Value) bool {
		if v.Op != mir.And || v.Args[0].Op != mir.Add || !v.Args[0].Args[1].IsConstant() || !v.Args[1].IsConstant() {
			return v.Op == mir.Slot
		}
		sum := v.Args[0]
		return sum.Args[0].Op == mir.Slot && uses[sum.ID] == 1 && uses[sum.Args[0].ID] == 1
	}
	for v := range f.Values {
		for i, arg := range v.Args {
			if !isSlot(arg) {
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
