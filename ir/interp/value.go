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
	view   *View
	shape  []int64
	elems  []Value

	revision *revision // of a tensor whose elements nothing else holds
}

// A Cause says where poison came from.
type Cause struct {
	Op  *ir.Op
	Why string // continues "'dialect.name' op "
}

// Int returns an integer of a width.
func Int(width int, n int64) Value { return Value{Bits: num.NewInt(width, n)} }

// Index returns a value of type index.
func Index(n int64) Value { return Int(ir.IndexWidth, n) }

// Bool returns a value of type i1.
func Bool(b bool) Value { return Value{Bits: num.Bool(b)} }

// Float returns the float of a type that is nearest to x.
func Float(t ir.Type, x float64) Value {
	return Value{Bits: num.NewFloat(t.(*ir.FloatType).Format, x).Bits()}
}

// Pointer returns an address as a value.
func Pointer(address uint64) Value { return Value{Bits: num.NewUint(ir.IndexWidth, address)} }

// Array returns a vector, tensor, complex number, struct or the like, given its elements in row-major order.
func Array(shape []int64, elems []Value) Value { return Value{more: &more{shape: shape, elems: elems}} }

// List returns an array of one dimension, which a struct and a complex number are too.
func List(elems ...Value) Value { return Array([]int64{int64(len(elems))}, elems) }

// Indices returns a list of values of type index.
func Indices(numbers []int64) Value {
	elems := make([]Value, len(numbers))
	for i, n := range numbers {
		elems[i] = Index(n)
	}
	return List(elems...)
}

// Tainted returns a scalar that is poison, unless the cause is nil.
func Tainted(bits num.Int, cause *Cause) Value {
	if cause == nil {
		return Value{Bits: bits}
	}
	return Value{bits, &more{poison: cause}}
}

// IsBuffer reports whether a value is a memref.
func (v Value) IsBuffer() bool { return v.View() != nil }

// IsArray reports whether a value has [Value.Elems].
func (v Value) IsArray() bool { return v.more != nil && v.more.poison == nil && v.more.view == nil }

// View returns the window that a memref is, and nil for any other value.
func (v Value) View() *View {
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

// FirstPoison is like Poison, and also looks into the elements of an array.
func (v Value) FirstPoison() *Cause {
	if v.more == nil {
		return nil
	}
	return v.poisonWithin()
}

func (v Value) poisonWithin() *Cause {
	for _, elem := range v.Elems() {
		if cause := elem.FirstPoison(); cause != nil {
			return cause
		}
	}
	return v.more.poison
}

// Elems returns the elements of a vector, tensor, complex number, struct or the like, in row-major order.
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

// Observe returns a scalar's bits, for a use at which poison is undefined behaviour.
func (m *Machine) Observe(v Value, use string) num.Int {
	if v.more != nil {
		m.rejectPoison(v.more, use)
	}
	return v.Bits
}

func (m *Machine) rejectPoison(v *more, use string) {
	if cause := v.poison; cause != nil {
		err := cause.Op.Errorf("%s, and '%s' on line %d %s the result", cause.Why, m.Running.Name(), m.Running.Loc.Line, use)
		err = ir.WithNote(err, m.Running.Loc, "the value is observed here")
		panic(Fault{Diagnostic: ir.Diagnostics(err)[0]})
	}
}

// Int returns an integer, read as signed. It must not be poison.
func (m *Machine) Int(v Value) int64 { return m.Observe(v, "depends on").Int64() }

// Float returns a float of a type. It must not be poison.
func (m *Machine) Float(t ir.Type, v Value) float64 {
	return num.FloatFromBits(t.(*ir.FloatType).Format, m.Observe(v, "depends on")).Float64()
}

// Address returns the address in a pointer. It must not be poison.
func (m *Machine) Address(v Value) uint64 { return m.Observe(v, "uses as an address").Uint64() }

// IsTrue returns a condition. It must not be poison.
func (m *Machine) IsTrue(v Value) bool { return !m.Observe(v, "branches on").IsZero() }

// Ints is like Int, for several values.
func (m *Machine) Ints(values []Value) []int64 {
	list := make([]int64, len(values))
	for i, v := range values {
		list[i] = m.Int(v)
	}
	return list
}
