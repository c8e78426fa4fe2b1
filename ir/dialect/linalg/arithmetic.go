package linalg

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/dialect/math"
)

// The functions that named ops apply to elements.
var (
	unaryFn = &ir.Enum{Name: "linalg.unary_fn", Cases: []string{
		"exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt", "square", "tanh", "erf",
	}}
	binaryFn = &ir.Enum{Name: "linalg.binary_fn", Cases: []string{
		"add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned", "min_unsigned", "powf",
	}}
	ternaryFn = &ir.Enum{Name: "linalg.ternary_fn", Cases: []string{"select"}}

	// ElementwiseKind is any of them.
	ElementwiseKind = &ir.Enum{Name: "linalg.elementwise_kind",
		Cases: slices.Concat(unaryFn.Cases, binaryFn.Cases, ternaryFn.Cases)}
	// TypeFn says whether a conversion takes integers as signed.
	TypeFn = &ir.Enum{Name: "linalg.type_fn", Cases: []string{"cast_signed", "cast_unsigned"}}
)

// castUnsigned is the second case of [TypeFn].
const castUnsigned = 1

// A function has an op for each kind of element that it is defined on.
type function struct {
	name                         string
	float, integer, bit, complex *ir.OpDef
}

var functions = []function{
	{"add", arith.AddF, arith.AddI, arith.OrI, complex.Add},
	{"mul", arith.MulF, arith.MulI, arith.AndI, complex.Mul},
	{"sub", arith.SubF, arith.SubI, nil, complex.Sub},
	{"div", arith.DivF, arith.DivSI, nil, complex.Div},
	{"div_unsigned", nil, arith.DivUI, nil, nil},
	{"max_signed", arith.MaximumF, arith.MaxSI, arith.MaxSI, nil},
	{"min_signed", arith.MinimumF, arith.MinSI, arith.MinSI, nil},
	{"max_unsigned", nil, arith.MaxUI, arith.MaxUI, nil},
	{"min_unsigned", nil, arith.MinUI, arith.MinUI, nil},
	{name: "powf", float: math.PowF},
	{name: "exp", float: math.Exp},
	{name: "log", float: math.Log},
	{name: "abs", float: math.AbsF},
	{name: "ceil", float: math.Ceil},
	{name: "floor", float: math.Floor},
	{name: "negf", float: arith.NegF},
	{name: "reciprocal", float: arith.DivF},
	{name: "round", float: math.Round},
	{name: "sqrt", float: math.Sqrt},
	{name: "rsqrt", float: math.Rsqrt},
	{name: "square", float: arith.MulF},
	{name: "tanh", float: math.Tanh},
	{name: "erf", float: math.Erf},
	{"select", arith.Select, arith.Select, arith.Select, arith.Select},
}

// FunctionOp returns the op that computes a function of [ElementwiseKind] on a type, or nil.
func FunctionOp(name string, t ir.Type) *ir.OpDef {
	f := &functions[slices.IndexFunc(functions, func(f function) bool { return f.name == name })]
	switch {
	case ir.Is[*ir.FloatType](t):
		return f.float
	case t == ir.I1:
		return f.bit
	case ir.IsIntOrIndex(t):
		return f.integer
	case ir.Is[*ir.ComplexType](t):
		return f.complex
	}
	return nil
}

func arity(function string) int {
	switch {
	case slices.Contains(unaryFn.Cases, function):
		return 1
	case slices.Contains(binaryFn.Cases, function):
		return 2
	}
	return 3
}

// arithmetic builds the region of a named op, and keeps the first thing that could not be done.
type arithmetic struct {
	*ir.Builder
	unsigned bool
	err      error
}

func (a *arithmetic) apply(function string, args ...*ir.Value) *ir.Value {
	last := args[len(args)-1]
	def := FunctionOp(function, last.Type())
	// Only the last two need be alike, since a select starts with its condition.
	mixesTypes := len(args) > 1 && args[len(args)-2].Type() != last.Type()
	if def == nil || mixesTypes {
		if a.err == nil {
			a.err = fmt.Errorf("can't compute '%s' of %v", function, ir.TypesOf(args))
		}
		return last
	}
	switch function {
	case "reciprocal":
		return a.Make(def, arith.Number(a.Builder, last.Type(), 1), last)
	case "square":
		return a.Make(def, last, last)
	}
	return a.Make(def, args...)
}

func (a *arithmetic) convert(v *ir.Value, to ir.Type) *ir.Value {
	if v.Type() == to {
		return v
	}
	if t, ok := to.(*ir.ComplexType); ok && ir.Is[*ir.FloatType](t.Elem) {
		if ir.Is[*ir.ComplexType](v.Type()) {
			re, im := a.Make(complex.Re, v), a.Make(complex.Im, v)
			return a.MakeAs(complex.Create, to, a.convert(re, t.Elem), a.convert(im, t.Elem))
		}
		return a.MakeAs(complex.Create, to, a.convert(v, t.Elem), arith.Number(a.Builder, t.Elem, 0))
	}
	if def := conversion(v.Type(), to, a.unsigned); def != nil {
		return a.MakeAs(def, to, v)
	}
	if a.err == nil {
		a.err = fmt.Errorf("can't convert %v to %v", v.Type(), to)
	}
	return v
}

// conversion returns the op of arith that converts one number type to another, or nil.
func conversion(from, to ir.Type, unsigned bool) *ir.OpDef {
	pick := func(condition bool, yes, no *ir.OpDef) *ir.OpDef {
		if condition {
			return yes
		}
		return no
	}
	fromFloat, toFloat := ir.Is[*ir.FloatType](from), ir.Is[*ir.FloatType](to)
	switch {
	case !ir.IsScalar(from) || !ir.IsScalar(to):
		return nil
	case from == ir.Index || to == ir.Index:
		return pick(fromFloat || toFloat, nil, arith.IndexCast)
	case fromFloat && !toFloat:
		return pick(unsigned, arith.FPToUI, arith.FPToSI)
	case !fromFloat && toFloat:
		return pick(unsigned, arith.UIToFP, arith.SIToFP)
	case ir.Width(from) < ir.Width(to):
		return pick(toFloat, arith.ExtF, pick(unsigned, arith.ExtUI, arith.ExtSI))
	case ir.Width(from) > ir.Width(to):
		return pick(toFloat, arith.TruncF, arith.TruncI)
	}
	return nil
}

// A formula computes the new element of a named op's one output, which is the last of args.
type formula func(a *arithmetic, args []*ir.Value) *ir.Value

func first(_ *arithmetic, args []*ir.Value) *ir.Value     { return args[0] }
func converted(a *arithmetic, args []*ir.Value) *ir.Value { return a.convert(args[0], args[1].Type()) }

func applying(function string) formula {
	return func(a *arithmetic, args []*ir.Value) *ir.Value { return a.apply(function, args[:len(args)-1]...) }
}

func multiplyAdd(a *arithmetic, args []*ir.Value) *ir.Value {
	lhs, rhs, sum := args[0], args[1], args[2]
	product := a.apply("mul", a.convert(lhs, sum.Type()), a.convert(rhs, sum.Type()))
	return a.apply("add", sum, product)
}

// quantizedMultiplyAdd first takes each factor's zero point from it.
func quantizedMultiplyAdd(a *arithmetic, args []*ir.Value) *ir.Value {
	lhs, rhs, lhsZero, rhsZero, sum := args[0], args[1], args[2], args[3], args[4]
	centered := func(factor, zero *ir.Value) *ir.Value {
		return a.apply("sub", a.convert(factor, sum.Type()), a.convert(zero, sum.Type()))
	}
	product := a.apply("mul", centered(lhs, lhsZero), centered(rhs, rhsZero))
	return a.apply("add", sum, product)
}

func pooling(function string, unsigned bool) formula {
	return func(a *arithmetic, args []*ir.Value) *ir.Value {
		a.unsigned = unsigned
		pixel, soFar := args[0], args[2] // the window has only a shape
		return a.apply(function, soFar, a.convert(pixel, soFar.Type()))
	}
}

// random steps a linear congruential generator once for each index, and scales the result to a range.
func random(a *arithmetic, args []*ir.Value) *ir.Value {
	low, high, state := args[0], args[1], args[2]
	integer := func(n int64, t ir.Type) *ir.Value { return a.convert(arith.Number(a.Builder, ir.I64, n), t) }
	step := func(state *ir.Value) *ir.Value {
		return a.apply("add", a.apply("mul", state, integer(1103515245, ir.I32)), integer(12345, ir.I32))
	}
	offset := integer(1<<31-1, ir.F64)
	column := a.convert(NewIndex(a.Builder, 1), ir.I32)
	state = step(a.apply("add", a.convert(NewIndex(a.Builder, 0), ir.I32), state))
	state = step(a.apply("add", column, state))
	sample := a.apply("add", offset, a.convert(state, ir.F64))
	scale := a.apply("mul", a.apply("sub", high, low), arith.NewConstant(a.Builder, ir.NewFloat(ir.F64, 2.3283064e-10)))
	return a.convert(a.apply("add", a.apply("mul", sample, scale), low), args[3].Type())
}
