package interp

// An elementwise op is a kernel of package scalar, which knows nothing of poison or of arrays. This file adds both:
// a result is poison if the kernel says so or an operand was, and a scalar among arrays stands for all their lanes.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/scalar"
)

// Elementwise returns the compiler for an op on numbers, and on vectors and tensors of them.
func Elementwise(semantics scalar.Semantics) Compiler {
	return func(m *Machine, n *Node) Action {
		if ir.Is[*ir.MemRefType](n.Result(0).Type()) {
			return Unsupported("casts the elements of a buffer, which has no meaning that the interpreter knows")(m, n)
		}
		// A kernel ignores the operands that its op lacks, so any will do.
		last := len(n.In) - 1
		x, y, z := n.In[0], n.In[min(1, last)], n.In[last]
		if len(n.Out) == 1 && ir.ShapeOf(n.Type()) == nil {
			return scalarOp(semantics(n.Op, 0), n.Out[0], x, y, z)
		}
		kernels := make([]scalar.Kernel, len(n.Out))
		for i := range kernels {
			kernels[i] = semantics(n.Op, i)
		}
		return func(f *Frame) {
			for i, kernel := range kernels {
				f.Values[n.Out[i]] = f.Map(kernel, f.Values[x], f.Values[y], f.Values[z])
			}
		}
	}
}

// scalarOp does what [Machine.Apply] does, on registers. Most ops that run are of this kind.
func scalarOp(kernel scalar.Kernel, out, first, second, third Register) Action {
	return func(f *Frame) {
		x, y, z := &f.Values[first], &f.Values[second], &f.Values[third]
		bits, outcome := kernel(x.Bits, y.Bits, z.Bits)
		if outcome == scalar.Defined && x.more == nil && y.more == nil && z.more == nil {
			f.Values[out] = Value{Bits: bits}
		} else {
			f.Values[out] = Tainted(bits, f.blame(outcome, *x, *y, *z))
		}
	}
}

// Apply computes one element.
func (m *Machine) Apply(kernel scalar.Kernel, x, y, z Value) Value {
	bits, outcome := kernel(x.Bits, y.Bits, z.Bits)
	if outcome == scalar.Defined && x.more == nil && y.more == nil && z.more == nil {
		return Value{Bits: bits}
	}
	return Tainted(bits, m.blame(outcome, x, y, z))
}

// blame returns why a result is poison. Poison spreads, except that dividing by it is undefined.
func (m *Machine) blame(outcome scalar.Outcome, x, y, z Value) *Cause {
	inherited := cmp.Or(x.Poison(), y.Poison(), z.Poison())
	if outcome == scalar.Undefined {
		m.Observe(y, "divides by")
		if inherited == nil || y.Bits.IsZero() {
			m.Fail("divides %v by %v, which is undefined", x.Bits, y.Bits)
		}
	}
	switch {
	case inherited != nil:
		return inherited
	case outcome == scalar.BrokenFlag:
		return &Cause{m.Running, fmt.Sprintf("gives poison, since its flags do not hold for %v and %v", x.Bits, y.Bits)}
	}
	return &Cause{m.Running, "gives poison, since an operand is out of range"}
}

// lane returns element i of an array, or a scalar, which stands for all.
func (v Value) lane(i int) Value {
	if v.IsArray() {
		return v.Elems()[i]
	}
	return v
}

// lanesFor returns a new array of the shape that the arrays among some values share, or false if there are none.
func (m *Machine) lanesFor(inputs ...Value) (result Value, found bool) {
	for _, input := range inputs {
		switch {
		case !input.IsArray():
		case !found:
			count := len(input.Elems())
			m.Spend(int64(count))
			result, found = Array(input.Shape(), make([]Value, count)), true
		case !slices.Equal(input.Shape(), result.Shape()):
			m.Fail("has operands of different sizes")
		}
	}
	return result, found
}

// Lanewise applies a function to each element of some values, of which scalars stand for all.
func (m *Machine) Lanewise(apply func(x, y, z Value) Value, x, y, z Value) Value {
	result, hasLanes := m.lanesFor(x, y, z)
	if !hasLanes {
		return apply(x, y, z)
	}
	elems := result.Elems()
	for i := range elems {
		elems[i] = apply(x.lane(i), y.lane(i), z.lane(i))
	}
	return result
}

// Map applies a kernel to each element of one, two or three values.
func (m *Machine) Map(kernel scalar.Kernel, inputs ...Value) Value {
	var padded [3]Value
	copy(padded[:], inputs)
	x, y, z := padded[0], padded[1], padded[2]
	result, hasLanes := m.lanesFor(inputs...)
	if !hasLanes {
		return m.Apply(kernel, x, y, z)
	}
	elems := result.Elems()
	for i := range elems {
		elems[i] = m.Apply(kernel, x.lane(i), y.lane(i), z.lane(i))
	}
	return result
}

// Spoiled returns a value like v that is poison throughout, or nowhere if the cause is nil. A memref stays as it is.
func (m *Machine) Spoiled(v Value, cause *Cause) Value {
	switch {
	case v.IsBuffer():
		return v
	case !v.IsArray():
		return Tainted(v.Bits, cause)
	}
	return m.Lanewise(func(elem, _, _ Value) Value { return m.Spoiled(elem, cause) }, v, Value{}, Value{})
}

type kernelKey struct {
	def      *ir.OpDef
	from, to ir.Type
}

// Kernel returns that of an op without flags, from operands of one scalar type to a result of another.
func (m *Machine) Kernel(def *ir.OpDef, from, to ir.Type) scalar.Kernel {
	key := kernelKey{def, from, to}
	kernel := m.kernels[key]
	if kernel == nil {
		state := ir.State{Operands: []*ir.Value{ir.Placeholder(from)}, Types: []ir.Type{to}}
		kernel = scalar.Of(def)(ir.NewBuilder().Detached(def, state), 0)
		m.kernels[key] = kernel
	}
	return kernel
}

// Compute does what an elementwise op would, on values whose scalars are of one type.
func (m *Machine) Compute(def *ir.OpDef, t ir.Type, inputs ...Value) Value {
	return m.Map(m.Kernel(def, t, t), inputs...)
}

// Combine is like Compute, for an op that updates a total. With no op, the new value replaces it.
func (m *Machine) Combine(def *ir.OpDef, t ir.Type, total, v Value) Value {
	if def == nil {
		return v
	}
	return m.Compute(def, t, total, v)
}

// Reduce combines one value or more, from the first on.
func (m *Machine) Reduce(def *ir.OpDef, t ir.Type, values []Value) Value {
	total, kernel := values[0], m.Kernel(def, t, t)
	for _, v := range values[1:] {
		total = m.Map(kernel, total, v)
	}
	return total
}
