package optimize

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// An address is traced back through sums and masks to the object that it points into. Two objects are known to be
// apart if both are globals, or if one is fresh, as a slot or the result of malloc is. Two parameters may be the same.
//
//	p + 8  and  p + 16        apart, for accesses of at most 8 bytes
//	slot + i  and  p + j      apart, whatever i and j are

// aliases answers whether two accesses may touch the same bytes. It knows two
// things: addresses that differ by a constant, and addresses into different objects.
type aliases struct {
	objects []*mir.Value // by ID; an address that points into no known object has itself
}

// isFresh reports whether v is the address of memory that no other pointer reaches.
func isFresh(v *mir.Value) bool {
	return v.Op == mir.Slot || v.Op == mir.Alloca || v.Flags&mir.NoAlias != 0
}

func isObject(v *mir.Value) bool { return isFresh(v) || v.Op == mir.Addr || v.Flags&mir.IsPointer != 0 }

// object returns the allocation, global or parameter that an address is
// computed from, or nil.
func (a aliases) object(v *mir.Value) *mir.Value {
	if isObject(v) {
		return v
	}
	if v.Op != mir.Add && v.Op != mir.Sub && v.Op != mir.And {
		return nil
	}
	if int(v.ID) >= len(a.objects) { // it is newer than the table
		return a.objectOfArithmetic(v)
	}
	if a.objects[v.ID] == nil {
		a.objects[v.ID] = cmp.Or(a.objectOfArithmetic(v), v)
	}
	if a.objects[v.ID] == v {
		return nil
	}
	return a.objects[v.ID]
}

func (a aliases) objectOfArithmetic(v *mir.Value) *mir.Value {
	x, y := a.object(v.Args[0]), a.object(v.Args[1])
	switch {
	case x == nil && v.Op == mir.Add:
		return y
	case y != nil: // a distance
		return nil
	case v.Op == mir.And && v.Args[1].Imm >= 0: // the low bits
		return nil
	}
	return x
}

// distinct reports whether two addresses point into different objects.
func (a aliases) distinct(p, q *mir.Value) bool {
	x, y := a.object(p), a.object(q)
	if x == nil || y == nil || x == y {
		return false
	}
	areGlobals := x.Op == mir.Addr && y.Op == mir.Addr
	return areGlobals || isFresh(x) || isFresh(y)
}

// overlap reports whether two ops that use memory may use the same bytes.
func (a aliases) overlap(v, w *mir.Value) bool {
	if !v.Op.Accesses() || !w.Op.Accesses() {
		return true
	}
	p, i := v.Args[0].Resolve().SplitOffset()
	q, j := w.Args[0].Resolve().SplitOffset()
	if p == q {
		return i-j < int64(w.AccessType().Bytes()) && j-i < int64(v.AccessType().Bytes())
	}
	return !a.distinct(p, q)
}

// isPlain reports whether v is a load or store that may be moved or removed.
func isPlain(v *mir.Value) bool {
	return (v.Op == mir.Load || v.Op == mir.Store) && v.Flags&mir.Volatile == 0
}

// isMovable is like isPlain, but admits a mask.
func isMovable(v *mir.Value) bool { return v.Op.Accesses() && v.Flags&mir.Volatile == 0 }

func isMasked(v *mir.Value) bool { return v.Op == mir.MaskedLoad || v.Op == mir.MaskedStore }

// placeOf returns the arguments that say where an access goes: its address, and its mask if it has one.
func placeOf(v *mir.Value) []*mir.Value {
	if isMasked(v) {
		return v.Args[:2]
	}
	return v.Args[:1]
}

// samePlace reports whether two accesses move the same lanes of one type at one address.
func samePlace(v, w *mir.Value) bool {
	return v.AccessType() == w.AccessType() &&
		slices.EqualFunc(placeOf(v), placeOf(w), func(x, y *mir.Value) bool { return x.Resolve() == y.Resolve() })
}

// content returns what memory holds after an access, in the lanes that it moves.
func content(v *mir.Value) *mir.Value {
	if v.Op.Writes() {
		return v.Args[len(v.Args)-1].Resolve()
	}
	return v
}

// replaceLoad makes a load give what memory is known to hold.
func replaceLoad(load, known *mir.Value) {
	if isMasked(load) {
		mask := load.Args[1]
		load.Op = mir.Select // its last argument is already what it gives in the other lanes
		load.Args[0], load.Args[1] = mask, known
	} else {
		load.ReplaceWith(known)
	}
}

// memoryOps returns the ops of a loop that use memory, in block order.
func memoryOps(l *mir.Loop) (ops []*mir.Value) {
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if (v.Op.Reads() || v.Op.Writes()) && v.Resolve() == v {
				ops = append(ops, v)
			}
		}
	}
	return ops
}
