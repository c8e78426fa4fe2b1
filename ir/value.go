package ir

import (
	"iter"
	"unsafe"
)

// A Value is the result of an op or the argument of a block.
type Value struct {
	typ      Type
	firstUse *Use
	op       *Op       // of a result
	argument *argument // of a block argument
	index    int32

	// Slot is scratch space that stands in for a map keyed by value. It
	// belongs to one traversal at a time: the printer overwrites it, so it
	// does not survive a call to a rewriter, whose listener may print.
	Slot int32
}

type argument struct {
	block *Block
	loc   Loc
}

// Placeholder returns a value that nothing defines, to stand in until the real one exists.
func Placeholder(t Type) *Value { return &Value{typ: t} }

// Type returns the value's type.
func (v *Value) Type() Type { return v.typ }

// SetType changes the value's type.
func (v *Value) SetType(t Type) { v.typ = t }

// Op returns the op that defines the value, or nil for a block argument.
func (v *Value) Op() *Op { return v.op }

// IsResultOf reports whether an op of the given kind defines the value.
func (v *Value) IsResultOf(def *OpDef) bool { return v.op != nil && v.op.Def == def }

// Index returns the value's position among its op's results or its block's arguments.
func (v *Value) Index() int { return int(v.index) }

// Block returns the block in which the value is defined.
func (v *Value) Block() *Block {
	if v.op != nil {
		return v.op.block
	}
	if v.argument != nil {
		return v.argument.block
	}
	return nil
}

// Region returns the region in which the value is defined.
func (v *Value) Region() *Region { return v.Block().Region() }

// Loc returns where the value comes from.
func (v *Value) Loc() Loc {
	if v.op != nil {
		return v.op.Loc
	}
	if v.argument != nil {
		return v.argument.loc
	}
	return Loc{}
}

// SetLoc changes the location of a block argument.
func (v *Value) SetLoc(loc Loc) { v.argument.loc = loc }

// Unused reports whether no op uses the value.
func (v *Value) Unused() bool { return v.firstUse == nil }

// SoleUse returns the value's use if it has exactly one, and otherwise nil.
func (v *Value) SoleUse() *Use {
	if v.firstUse != nil && v.firstUse.next == nil {
		return v.firstUse
	}
	return nil
}

// Uses yields the value's uses, newest first. The loop may redirect the current one.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for use := v.firstUse; use != nil; {
			next := use.next
			if !yield(use) {
				return
			}
			use = next
		}
	}
}

// Users returns the op of each use; an op that uses the value twice is there twice.
func (v *Value) Users() (users []*Op) {
	for use := v.firstUse; use != nil; use = use.next {
		users = append(users, use.Op)
	}
	return users
}

// ReplaceUses redirects every use of the value.
func (v *Value) ReplaceUses(with *Value) {
	for use := range v.Uses() {
		use.Op.SetOperand(use.Index(), with)
	}
}

// TypesOf returns the type of each value.
func TypesOf(values []*Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = v.typ
	}
	return types
}

// HaveTypes reports whether values have exactly the given types.
func HaveTypes(values []*Value, types []Type) bool {
	if len(values) != len(types) {
		return false
	}
	for i, v := range values {
		if v.typ != types[i] {
			return false
		}
	}
	return true
}

// SameTypes reports whether two lists of values have the same types.
func SameTypes(a, b []*Value) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i].typ != b[i].typ {
			return false
		}
	}
	return true
}

// A Use is one operand of one op, linked into its value's list of uses.
type Use struct {
	Op   *Op
	next *Use
	prev **Use // nil while it is in no list
}

// Index returns the use's position among its op's operands.
func (u *Use) Index() int {
	return int((uintptr(unsafe.Pointer(u)) - uintptr(unsafe.Pointer(u.Op.uses))) / unsafe.Sizeof(*u))
}

// Value returns the value that is used.
func (u *Use) Value() *Value { return u.Op.Operand(u.Index()) }

func (u *Use) link(v *Value) {
	u.next, u.prev = v.firstUse, &v.firstUse
	if u.next != nil {
		u.next.prev = &u.next
	}
	v.firstUse = u
}

func (u *Use) unlink() {
	if u.prev == nil {
		return
	}
	*u.prev = u.next
	if u.next != nil {
		u.next.prev = u.prev
	}
	u.next, u.prev = nil, nil
}
