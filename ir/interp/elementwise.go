package interp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/scalar"
)

// generalCompiler returns the compiler for ops that an interface or a table of semantics describes, or nil.
func generalCompiler(def *ir.OpDef) compiler {
	switch {
	case def.Traits&ir.ConstantLike != 0:
		return once(func(x exec) Value { return x.Constant(x.Type(), ir.ConstantOf(x.Result(0))) })
	case scalar.Of(def) != nil:
		return elementwise(scalar.Of(def))
	case ir.Implements[ir.Call](def):
		return callOp
	case linalg.IsStructured(def):
		return plainly(structured)
	}
	return nil
}

// apply computes one element.
func (m *Machine) apply(kernel scalar.Kernel, x, y, z Value) Value {
	bits, outcome := kernel(x.Bits, y.Bits, z.Bits)
	if outcome == scalar.Defined && x.more == nil && y.more == nil && z.more == nil {
		return Value{Bits: bits}
	}
	return tainted(bits, m.blame(outcome, x, y, z))
}

// blame returns why a result is poison. Poison spreads, except that dividing by it is undefined.
func (m *Machine) blame(outcome scalar.Outcome, x, y, z Value) *Cause {
	inherited := cmp.Or(x.Poison(), y.Poison(), z.Poison())
	if outcome == scalar.Undefined {
		m.observe(y, "divides by")
		if inherited == nil || y.Bits.IsZero() {
			m.fail("divides %v by %v, which is undefined", x.Bits, y.Bits)
		}
	}
	switch {
	case inherited != nil:
		return inherited
	case outcome == scalar.BrokenFlag:
		return &Cause{m.at, fmt.Sprintf("gives poison, since its flags do not hold for %v and %v", x.Bits, y.Bits)}
	}
	return &Cause{m.at, "gives poison, since an operand is out of range"}
}

// lane returns element i of an array, or a scalar, which stands for all.
func (v Value) lane(i int) Value {
	if v.isArray() {
		return v.Elems()[i]
	}
	return v
}

// lanesFor returns a new array of the shape that the arrays among some values share, or false if there are none.
func (m *Machine) lanesFor(inputs ...Value) (result Value, ok bool) {
	for _, input := range inputs {
		switch {
		case !input.isArray():
		case !ok:
			m.spend(int64(len(input.Elems())))
			result, ok = array(input.Shape(), make([]Value, len(input.Elems()))), true
		case !slices.Equal(input.Shape(), result.Shape()):
			m.fail("has operands of different sizes")
		}
	}
	return result, ok
}

// lanewise applies a function to each element of some values, of which scalars stand for all.
func (m *Machine) lanewise(apply func(x, y, z Value) Value, x, y, z Value) Value {
	result, ok := m.lanesFor(x, y, z)
	if !ok {
		return apply(x, y, z)
	}
	for i, elems := 0, result.Elems(); i < len(elems); i++ {
		elems[i] = apply(x.lane(i), y.lane(i), z.lane(i))
	}
	return result
}

// mapKernel applies a kernel to each element of one, two or three values.
func (m *Machine) mapKernel(kernel scalar.Kernel, inputs ...Value) Value {
	var padded [3]Value
	copy(padded[:], inputs)
	x, y, z := padded[0], padded[1], padded[2]
	result, ok := m.lanesFor(inputs...)
	if !ok {
		return m.apply(kernel, x, y, z)
	}
	for i, elems := 0, result.Elems(); i < len(elems); i++ {
		elems[i] = m.apply(kernel, x.lane(i), y.lane(i), z.lane(i))
	}
	return result
}

func elementwise(semantics scalar.Semantics) compiler {
	return func(m *Machine, n *node) func(*frame) {
		if ir.Is[*ir.MemRefType](n.Result(0).Type()) {
			return castOfBuffer(m, n)
		}
		// A kernel ignores the operands that its op lacks, so any will do.
		x, y, z := n.in[0], n.in[min(1, len(n.in)-1)], n.in[len(n.in)-1]
		if len(n.out) == 1 && ir.ShapeOf(n.Type()) == nil {
			return scalarOp(semantics(n.Op, 0), n.out[0], x, y, z)
		}
		kernels := make([]scalar.Kernel, len(n.out))
		for i := range kernels {
			kernels[i] = semantics(n.Op, i)
		}
		return func(f *frame) {
			for i, kernel := range kernels {
				f.values[n.out[i]] = f.mapKernel(kernel, f.values[x], f.values[y], f.values[z])
			}
		}
	}
}

// castOfBuffer runs a bitcast of a memref, which is the same bytes. No other cast of one has a meaning.
var castOfBuffer = giving(func(x exec) Value {
	if !x.Is(arith.Bitcast) {
		x.stop(ErrUnsupported, "casts the elements of a buffer, which has no meaning that the interpreter knows")
	}
	v := *x.arg(0).view()
	v.elem = x.layoutOf(ir.ElemOf(x.Type()))
	return v.value()
})

// scalarOp does what [Machine.apply] does, on registers. Most ops that run are of this kind.
func scalarOp(kernel scalar.Kernel, out, first, second, third int32) func(*frame) {
	return func(f *frame) {
		x, y, z := &f.values[first], &f.values[second], &f.values[third]
		bits, outcome := kernel(x.Bits, y.Bits, z.Bits)
		if outcome == scalar.Defined && x.more == nil && y.more == nil && z.more == nil {
			f.values[out] = Value{Bits: bits}
		} else {
			f.values[out] = tainted(bits, f.blame(outcome, *x, *y, *z))
		}
	}
}

// selectOp takes poison only from its condition and from the value that it chooses.
func selectOp(m *Machine, n *node) func(*frame) {
	choose := func(condition, chosen, ifFalse Value) Value {
		if condition.Bits.IsZero() {
			chosen = ifFalse
		}
		if cause := condition.Poison(); cause != nil {
			return m.spoiled(chosen, cause)
		}
		return chosen
	}
	return func(f *frame) {
		condition, ifTrue, ifFalse := f.values[n.in[0]], f.values[n.in[1]], f.values[n.in[2]]
		if condition.isArray() {
			f.values[n.out[0]] = m.lanewise(choose, condition, ifTrue, ifFalse)
		} else {
			f.values[n.out[0]] = choose(condition, ifTrue, ifFalse)
		}
	}
}

// spoiled returns a value like v that is poison throughout, or nowhere if the cause is nil. A memref stays as it is.
func (m *Machine) spoiled(v Value, cause *Cause) Value {
	switch {
	case v.view() != nil:
		return v
	case !v.isArray():
		return tainted(v.Bits, cause)
	}
	return m.lanewise(func(elem, _, _ Value) Value { return m.spoiled(elem, cause) }, v, Value{}, Value{})
}

type kernelKey struct {
	def      *ir.OpDef
	from, to ir.Type
}

// kernel returns that of an op without flags, from operands of one scalar type to another.
func (m *Machine) kernel(def *ir.OpDef, from, to ir.Type) scalar.Kernel {
	key := kernelKey{def, from, to}
	kernel := m.kernels[key]
	if kernel == nil {
		state := ir.State{Operands: []*ir.Value{ir.Placeholder(from)}, Types: []ir.Type{to}}
		kernel = scalar.Of(def)(ir.NewBuilder().Detached(def, state), 0)
		m.kernels[key] = kernel
	}
	return kernel
}

// compute does what an op of another kind would, on values whose scalars are of one type.
func (m *Machine) compute(def *ir.OpDef, t ir.Type, inputs ...Value) Value {
	return m.mapKernel(m.kernel(def, t, t), inputs...)
}

// combine applies an op of the arith dialect to two values of a scalar type. With no op, the second wins.
func (m *Machine) combine(def *ir.OpDef, t ir.Type, x, y Value) Value {
	if def == nil {
		return y
	}
	return m.compute(def, t, x, y)
}

// widen extends a number, as signed, to a type that is at least as wide.
func (m *Machine) widen(v Value, from, to ir.Type) Value {
	switch {
	case from == to:
		return v
	case !ir.Is[*ir.FloatType](to):
		return m.mapKernel(m.kernel(arith.ExtSI, from, to), v)
	case ir.Is[*ir.FloatType](from):
		return m.mapKernel(m.kernel(arith.ExtF, from, to), v)
	}
	return m.mapKernel(m.kernel(arith.SIToFP, from, to), v)
}

func forType(t ir.Type, ifInt, ifFloat *ir.OpDef) *ir.OpDef {
	if ir.Is[*ir.FloatType](t) {
		return ifFloat
	}
	return ifInt
}
