package interp

import (
	"cmp"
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
		return constantOp
	case scalar.Of(def) != nil:
		return elementwise(scalar.Of(def))
	case ir.Implements[ir.Call](def):
		return plainly(call)
	case linalg.IsStructured(def):
		return plainly(structured)
	}
	return nil
}

func constantOp(_ *Machine, n *node) func(*frame) {
	var value Value
	known, out := false, n.out[0]
	return func(f *frame) {
		if !known {
			value, known = f.Constant(n.Type(), ir.ConstantOf(n.Result(0))), true
		}
		f.values[out] = value
	}
}

// apply computes one element. Poison spreads, except that dividing by it is undefined.
func (m *Machine) apply(kernel scalar.Kernel, x, y, z *Value) Value {
	bits, outcome := kernel(x.Bits, y.Bits, z.Bits)
	if outcome == scalar.Defined && x.Poison == nil && y.Poison == nil && z.Poison == nil {
		return Value{Bits: bits}
	}
	cause := cmp.Or(x.Poison, y.Poison, z.Poison)
	switch {
	case outcome == scalar.Undefined:
		m.observe(*y, "divides by")
		if cause == nil || y.Bits.IsZero() {
			m.fail("divides %v by %v, which is undefined", x.Bits, y.Bits)
		}
	case cause == nil && outcome == scalar.BrokenFlag:
		cause = &Cause{m.at, "gives poison, since its flags do not hold for " + x.Bits.String() + " and " + y.Bits.String()}
	case cause == nil:
		cause = &Cause{m.at, "gives poison, since an operand is out of range"}
	}
	return Value{Bits: bits, Poison: cause}
}

// lanewise applies a function to each element of some values, of which scalars stand for all.
func (m *Machine) lanewise(apply func(x, y, z *Value) Value, inputs ...Value) Value {
	var lanes [3]Value
	copy(lanes[:], inputs)
	model := slices.IndexFunc(inputs, func(v Value) bool { return v.Array != nil })
	if model < 0 {
		return apply(&lanes[0], &lanes[1], &lanes[2])
	}
	shape := inputs[model].Array.Shape
	if slices.ContainsFunc(inputs, func(v Value) bool { return v.Array != nil && !slices.Equal(v.Array.Shape, shape) }) {
		m.fail("has operands of different sizes")
	}
	elems := make([]Value, m.count(shape))
	for i := range elems {
		for j, input := range inputs {
			if input.Array != nil {
				lanes[j] = input.Array.Elems[i]
			}
		}
		elems[i] = apply(&lanes[0], &lanes[1], &lanes[2])
	}
	return Value{Array: &Array{shape, elems}}
}

func (m *Machine) mapKernel(kernel scalar.Kernel, inputs ...Value) Value {
	return m.lanewise(func(x, y, z *Value) Value { return m.apply(kernel, x, y, z) }, inputs...)
}

func elementwise(semantics scalar.Semantics) compiler {
	return func(_ *Machine, n *node) func(*frame) {
		kernels := make([]scalar.Kernel, len(n.out))
		for i := range kernels {
			kernels[i] = semantics(n.Op, i)
		}
		if len(n.out) > 1 || ir.ShapeOf(n.Type()) != nil {
			return func(f *frame) {
				for i, kernel := range kernels {
					f.values[n.out[i]] = f.mapKernel(kernel, f.gather(n.in)...)
				}
			}
		}
		// The kernel ignores the operands that the op lacks, so any will do.
		kernel, out, x, y, z := kernels[0], n.out[0], n.in[0], n.in[min(1, len(n.in)-1)], n.in[len(n.in)-1]
		return func(f *frame) { f.values[out] = f.apply(kernel, &f.values[x], &f.values[y], &f.values[z]) }
	}
}

// selectOp takes poison only from its condition and from the value that it chooses.
var selectOp = giving(func(x exec) Value {
	choose := func(condition, ifTrue, ifFalse *Value) Value {
		chosen := *ifTrue
		if condition.Bits.IsZero() {
			chosen = *ifFalse
		}
		if condition.Poison != nil {
			return x.spoiled(chosen, condition.Poison)
		}
		return chosen
	}
	if condition := x.arg(0); condition.Array == nil {
		return choose(&condition, &x.values[x.in[1]], &x.values[x.in[2]])
	}
	return x.lanewise(choose, x.args()...)
})

// spoiled returns a value like v that is poison throughout.
func (m *Machine) spoiled(v Value, cause *Cause) Value {
	if v.Array == nil {
		v.Poison = cause
		return v
	}
	return m.lanewise(func(elem, _, _ *Value) Value { return m.spoiled(*elem, cause) }, v)
}

type kernelKey struct {
	def      *ir.OpDef
	from, to ir.Type
}

// compute does what an op of another kind would, from operands of one scalar type to another.
func (m *Machine) compute(def *ir.OpDef, from, to ir.Type, inputs ...Value) Value {
	key := kernelKey{def, from, to}
	if m.kernels[key] == nil {
		model := ir.NewBuilder().Detached(def, ir.State{Operands: []*ir.Value{ir.Placeholder(from)}, Types: []ir.Type{to}})
		m.kernels[key] = scalar.Of(def)(model, 0)
	}
	return m.mapKernel(m.kernels[key], inputs...)
}

// combine applies an op of the arith dialect to two values of a scalar type. With no op, the second wins.
func (m *Machine) combine(def *ir.OpDef, t ir.Type, x, y Value) Value {
	if def == nil {
		return y
	}
	return m.compute(def, t, t, x, y)
}

// widen extends a number, as signed, to a type that is at least as wide.
func (m *Machine) widen(v Value, from, to ir.Type) Value {
	switch {
	case from == to:
		return v
	case !ir.Is[*ir.FloatType](to):
		return m.compute(arith.ExtSI, from, to, v)
	case ir.Is[*ir.FloatType](from):
		return m.compute(arith.ExtF, from, to, v)
	}
	return m.compute(arith.SIToFP, from, to, v)
}

func forType(t ir.Type, ifInt, ifFloat *ir.OpDef) *ir.OpDef {
	if ir.Is[*ir.FloatType](t) {
		return ifFloat
	}
	return ifInt
}
