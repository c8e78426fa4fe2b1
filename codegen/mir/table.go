package mir

import "slices"

// A valueTable finds a value by its operation and arguments. It is a hash
// table with open addressing.
type valueTable struct {
	slots []*Value
	used  int
}

// slot returns the place of the value that computes the same as key on args.
// If that place is nil the caller may fill it.
func (t *valueTable) slot(key *Value, args []*Value) **Value {
	if t.used*2 >= len(t.slots) {
		t.grow()
	}
	mask := uint64(len(t.slots) - 1)
	for i := hashValue(key, args); ; i++ {
		place := &t.slots[i&mask]
		v := *place
		if v == nil {
			t.used++
			return place
		}
		isSameOperation := v.Op == key.Op && v.Type == key.Type && v.Imm == key.Imm && v.Sym == key.Sym
		if isSameOperation && slices.Equal(v.Args, args) {
			return place
		}
	}
}

func (t *valueTable) grow() {
	old := t.slots
	t.slots, t.used = make([]*Value, max(64, 4*len(old))), 0
	for _, v := range old {
		if v != nil {
			*t.slot(v, v.Args) = v
		}
	}
}

// reset empties the table, in time that follows its contents and not its size.
func (t *valueTable) reset() {
	if len(t.slots) > 4096+64*t.used {
		t.slots = nil
	}
	clear(t.slots)
	t.used = 0
}

func hashValue(v *Value, args []*Value) uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	h := (uint64(v.Op)<<32 | uint64(v.Type)) * multiplier
	h = (h ^ uint64(v.Imm) ^ uint64(v.Imm)>>32) * multiplier
	for _, arg := range args {
		h = (h ^ uint64(arg.ID)) * multiplier
	}
	if v.Sym != nil {
		for _, c := range []byte(v.Sym.Name) {
			h = (h ^ uint64(c)) * multiplier
		}
	}
	return h >> 32
}
