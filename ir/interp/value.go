package interp

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// A Value is what an SSA value holds at run time. Its type says which field counts.
type Value struct {
	Bits   num.Int // of a number, or the address in a pointer
	Poison *Cause  // if set, Bits mean nothing
	Array  *Array  // of a vector, tensor, complex number, struct or array
	View   *View   // of a memref
}

// A Cause says where poison came from.
type Cause struct {
	Op  *ir.Op
	Why string // continues "'dialect.name' op "
}

// An Array is immutable once its op has made it.
type Array struct {
	Shape []int64
	Elems []Value // in row-major order
}

func index(n int64) Value    { return Value{Bits: num.NewInt(ir.IndexWidth, n)} }
func boolean(b bool) Value   { return Value{Bits: num.Bool(b)} }
func pointer(a uint64) Value { return Value{Bits: num.NewUint(ir.IndexWidth, a)} }

func list(elems ...Value) Value { return Value{Array: &Array{[]int64{int64(len(elems))}, elems}} }

// Shape returns the sizes of a vector, tensor or memref, and nil for a scalar.
func (v Value) Shape() []int64 {
	if v.View != nil {
		return v.View.Sizes
	}
	if v.Array != nil {
		return v.Array.Shape
	}
	return nil
}

// observe returns a scalar's bits, for a use at which poison is undefined behaviour.
func (m *Machine) observe(v Value, use string) num.Int {
	if v.Poison != nil {
		err := ir.WithNote(v.Poison.Op.Errorf("%s, and '%s' on line %d %s the result", v.Poison.Why, m.at.Name(), m.at.Loc.Line, use),
			m.at.Loc, "the value is observed here")
		panic(Fault{Diagnostic: ir.Diagnostics(err)[0]})
	}
	return v.Bits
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

// count returns the number of elements in a shape that is about to be filled, within the limits.
func (m *Machine) count(shape []int64) int64 {
	if slices.ContainsFunc(shape, func(size int64) bool { return size < 0 }) {
		m.fail("has a negative size in %v", shape)
	}
	count := (&ir.Shaped{Shape: shape}).Count()
	if count > m.options.Memory/int64(unsafe.Sizeof(Value{})) {
		m.stop(ErrLimit, "needs %d elements, which exceeds the limit of %d MiB of memory", count, m.options.Memory>>20)
	}
	m.spend(count)
	return count
}

// points yields each position in a shape in row-major order, in one reused slice.
func (m *Machine) points(shape []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		at := make([]int64, len(shape))
		for more := !slices.ContainsFunc(shape, func(size int64) bool { return size <= 0 }); more && yield(at); {
			m.spend(1)
			more = false
			for d := len(shape) - 1; d >= 0 && !more; d-- {
				if at[d]++; at[d] < shape[d] {
					more = true
				} else {
					at[d] = 0
				}
			}
		}
	}
}

// Build returns the array whose element at each position is what elem gives.
func (m *Machine) Build(shape []int64, elem func(at []int64) Value) Value {
	elems := make([]Value, 0, m.count(shape))
	for at := range m.points(shape) {
		elems = append(elems, elem(at))
	}
	return Value{Array: &Array{shape, elems}}
}

func (m *Machine) splat(shape []int64, elem Value) Value {
	return Value{Array: &Array{shape, slices.Repeat([]Value{elem}, int(m.count(shape)))}}
}

// writable returns a copy of a tensor or vector that may be changed, and a memref as it is.
func (m *Machine) writable(v Value) Value {
	if v.Array == nil {
		return v
	}
	m.spend(int64(len(v.Array.Elems) / 16))
	return Value{Array: &Array{v.Array.Shape, slices.Clone(v.Array.Elems)}}
}

func inBounds(at, shape []int64) bool {
	for d, i := range at {
		if i < 0 || i >= shape[d] {
			return false
		}
	}
	return true
}

func (m *Machine) checkBounds(at, shape []int64) {
	if !inBounds(at, shape) {
		m.fail("accesses %v, which is out of bounds for the sizes %v", slices.Clone(at), shape)
	}
}

// offsetOf returns the row-major offset of a position, or of the first element under a prefix of one.
func offsetOf(at, shape []int64) (offset int64) {
	for d, size := range shape {
		if offset *= size; d < len(at) {
			offset += at[d]
		}
	}
	return offset
}

// At returns one element of a vector, tensor or memref.
func (m *Machine) At(v Value, at []int64) Value {
	m.checkBounds(at, v.Shape())
	if v.View != nil {
		return m.load(v.View.address(at), v.View.elem)
	}
	return v.Array.Elems[offsetOf(at, v.Array.Shape)]
}

// set changes one element of a memref, or of an array that is writable.
func (m *Machine) set(v Value, at []int64, elem Value) {
	if m.checkBounds(at, v.Shape()); v.View != nil {
		m.store(v.View.address(at), v.View.elem, elem)
	} else {
		v.Array.Elems[offsetOf(at, v.Array.Shape)] = elem
	}
}

// Contents returns the elements of a memref as a tensor, and any other value as it is.
func (m *Machine) Contents(v Value) Value {
	if v.View == nil {
		return v
	}
	return m.Build(v.View.Sizes, func(at []int64) Value { return m.At(v, at) })
}

func (m *Machine) copyInto(to, from Value) {
	if !slices.Equal(to.Shape(), from.Shape()) {
		m.fail("copies sizes %v to sizes %v", from.Shape(), to.Shape())
	}
	for at := range m.points(from.Shape()) {
		m.set(to, at, m.At(from, at))
	}
}

// members returns the types in a complex number, struct, array or static shape, and its shape.
func members(t ir.Type) (member func(i int) ir.Type, shape []int64, ok bool) {
	all := func(elem ir.Type) func(int) ir.Type { return func(int) ir.Type { return elem } }
	switch t := t.(type) {
	case *ir.VectorType:
		return all(t.Elem), t.Shape, true
	case *ir.TensorType:
		return all(t.Elem), t.Shape, t.IsStatic()
	case *ir.ComplexType:
		return all(t.Elem), []int64{2}, true
	case *llvm.ArrayType:
		return all(t.Elem), []int64{t.Len}, true
	case *llvm.StructType:
		return func(i int) ir.Type { return t.Fields[i] }, []int64{int64(len(t.Fields))}, true
	}
	return nil, nil, false
}

func widthOf(t ir.Type) int {
	if ir.IsScalar(t) {
		return ir.Width(t)
	}
	return ir.IndexWidth
}

// assemble builds a value of a type from its scalars, in order.
func (m *Machine) assemble(t ir.Type, next func(leaf ir.Type) Value) Value {
	if memref, ok := t.(*ir.MemRefType); ok {
		return m.viewFromDescriptor(memref, m.assemble(descriptorType(memref), next))
	}
	member, shape, ok := members(t)
	if !ok {
		return next(t)
	}
	elems := make([]Value, m.count(shape))
	for i := range elems {
		elems[i] = m.assemble(member(i), next)
	}
	return Value{Array: &Array{shape, elems}}
}

// Leaves appends the scalars in a value of a type; those of a memref are its descriptor's.
func (m *Machine) Leaves(list []Value, t ir.Type, v Value) []Value {
	if memref, ok := t.(*ir.MemRefType); ok {
		return m.Leaves(list, descriptorType(memref), m.descriptor(memref, v.View))
	}
	if v.Array == nil {
		return append(list, v)
	}
	member, _, _ := members(t)
	for i, elem := range v.Array.Elems {
		list = m.Leaves(list, member(i), elem)
	}
	return list
}

// FromLeaves is the inverse of [Machine.Leaves]. It returns the leaves that are left.
func (m *Machine) FromLeaves(t ir.Type, leaves []Value) (v Value, rest []Value) {
	v = m.assemble(t, func(leaf ir.Type) Value {
		if len(leaves) == 0 {
			m.stop(ErrUnsupported, "has too few parts to make a %v", t)
		}
		next := leaves[0]
		next.Bits, leaves = next.Bits.Resize(widthOf(leaf), true), leaves[1:]
		return next
	})
	return v, leaves
}

// poison returns a value of a type that is poison throughout.
func (m *Machine) poison(t ir.Type, why string) Value {
	cause := &Cause{m.at, why}
	if ir.Is[*ir.MemRefType](t) {
		return m.zero(t)
	}
	return m.assemble(t, func(leaf ir.Type) Value { return Value{Bits: num.NewInt(widthOf(leaf), 0), Poison: cause} })
}

func (m *Machine) zero(t ir.Type) Value {
	return m.assemble(t, func(leaf ir.Type) Value { return Value{Bits: num.NewInt(widthOf(leaf), 0)} })
}

// Constant returns an attribute as a value of a type.
func (m *Machine) Constant(t ir.Type, a ir.Attr) Value {
	i := -1
	switch a := a.(type) {
	case *ir.IntAttr, *ir.FloatAttr:
		return m.assemble(t, func(leaf ir.Type) Value { return Value{Bits: scalar.BitsAt(a, 0).Resize(widthOf(leaf), true)} })
	case *ir.DenseAttr:
		return m.fromData(t, a.Data)
	case *ir.ResourceAttr:
		if len(a.Resource.Blob) > 4 {
			return m.fromData(t, a.Resource.Blob[4:])
		}
	case *ir.StringAttr:
		return m.fromData(t, a.Value)
	case *ir.SparseAttr:
		v, indices, rank := m.zero(t), ir.IntsOf(a.Indices), ir.ShapeOf(t).Rank()
		for i := range a.Values.Len() {
			m.set(v, indices[i*rank:(i+1)*rank], m.Constant(ir.ElemOf(t), a.Values.At(i)))
		}
		return v
	case *ir.ArrayAttr:
		member, shape, _ := members(t)
		return m.Build(shape, func([]int64) Value {
			i++
			return m.Constant(member(i), a.Elems[i])
		})
	case *ir.SymbolRefAttr:
		return m.addressOf(m.resolve(a))
	}
	if a != ub.PoisonAttr {
		m.stop(ErrUnsupported, "holds a constant whose value the interpreter does not know")
	}
	return m.poison(t, "is poison")
}

// fromData reads scalars from the data of a constant, which repeats if it is a splat.
func (m *Machine) fromData(t ir.Type, data string) Value {
	at := 0
	return m.assemble(t, func(leaf ir.Type) Value {
		size := ir.ElemBytes(leaf)
		bits := num.IntFromBytes(widthOf(leaf), data[at:at+size])
		at = (at + size) % len(data)
		return Value{Bits: bits}
	})
}
