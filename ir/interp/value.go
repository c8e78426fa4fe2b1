package interp

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// A Value is what an SSA value holds at run time: a number or pointer, an array
// or a memref. It takes four words, the most that Go keeps in registers.
type Value struct {
	Bits num.Int // of a number, or the address in a pointer
	more *more   // nil for a number or pointer that is not poison
}

// more is the rest of a [Value]: its poison, its view, or else its elements.
// What it stands for never changes while more than one op can see it.
type more struct {
	poison *Cause
	view   *view
	shape  []int64
	elems  []Value

	revision *revision // of a tensor whose elements nothing else holds
}

// A Cause says where poison came from.
type Cause struct {
	Op  *ir.Op
	Why string // continues "'dialect.name' op "
}

func index(n int64) Value    { return Value{Bits: num.NewInt(ir.IndexWidth, n)} }
func boolean(b bool) Value   { return Value{Bits: num.Bool(b)} }
func pointer(a uint64) Value { return Value{Bits: num.NewUint(ir.IndexWidth, a)} }

// array returns a vector, tensor, complex number, struct or llvm array, given its elements in row-major order.
func array(shape []int64, elems []Value) Value { return Value{more: &more{shape: shape, elems: elems}} }

func list(elems ...Value) Value { return array([]int64{int64(len(elems))}, elems) }

// tainted returns a scalar that is poison, unless the cause is nil.
func tainted(bits num.Int, cause *Cause) Value {
	if cause == nil {
		return Value{Bits: bits}
	}
	return Value{bits, &more{poison: cause}}
}

func (v Value) isArray() bool { return v.more != nil && v.more.poison == nil && v.more.view == nil }

// view returns the window that a memref is, and nil for any other value.
func (v Value) view() *view {
	if v.more == nil {
		return nil
	}
	return v.more.view
}

// Poison returns why a scalar's bits mean nothing, or nil.
func (v Value) Poison() *Cause {
	if v.more == nil {
		return nil
	}
	return v.more.poison
}

// Elems returns the elements of a vector, tensor, complex number, struct or llvm array, in row-major order.
func (v Value) Elems() []Value {
	if v.more.revision != nil {
		v.more.settle()
	}
	return v.more.elems
}

// Shape returns the sizes of a vector, tensor or memref, and nil for a scalar.
func (v Value) Shape() []int64 {
	if v.more == nil {
		return nil
	}
	return v.more.shape
}

// observe returns a scalar's bits, for a use at which poison is undefined behaviour.
func (m *Machine) observe(v Value, use string) num.Int {
	if v.more != nil {
		m.rejectPoison(v.more, use)
	}
	return v.Bits
}

func (m *Machine) rejectPoison(v *more, use string) {
	if cause := v.poison; cause != nil {
		err := cause.Op.Errorf("%s, and '%s' on line %d %s the result", cause.Why, m.at.Name(), m.at.Loc.Line, use)
		err = ir.WithNote(err, m.at.Loc, "the value is observed here")
		panic(Fault{Diagnostic: ir.Diagnostics(err)[0]})
	}
}

func (m *Machine) integer(v Value) int64 { return m.observe(v, "depends on").Int64() }
func (m *Machine) isTrue(v Value) bool   { return !m.observe(v, "branches on").IsZero() }

func (m *Machine) integers(values []Value) []int64 {
	list := make([]int64, len(values))
	for i, v := range values {
		list[i] = m.integer(v)
	}
	return list
}
