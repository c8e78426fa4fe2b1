package pdll

import (
	"slices"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/pdl"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/suggest"
)

// A Native is a built-in constraint or helper. Each can be used in either half of a pattern.
type Native struct {
	Name, Doc string
	Params    []ir.Type
	Result    ir.Type // nil for a plain condition
	// call returns the result, or true for a condition, or nil if it does not hold.
	call func(args []any) any
}

func when(holds bool, result any) any {
	if !holds {
		return nil
	}
	return result
}

func ofValue(name, doc string, result ir.Type, call func(*ir.Value) any) Native {
	return Native{name, doc, []ir.Type{pdl.ValueType}, result, func(args []any) any {
		return call(args[0].(*ir.Value))
	}}
}

func valueTest(name, doc string, holds func(*ir.Value) bool) Native {
	return ofValue(name, doc, nil, func(v *ir.Value) any { return when(holds(v), true) })
}

func numberTest(name, doc string, ofInt func(num.Int) bool, ofFloat func(num.Float) bool) Native {
	return Native{name, doc, []ir.Type{pdl.AttributeType}, nil, func(args []any) any {
		a := args[0].(ir.Attr)
		return when(scalar.IsInt(a, ofInt) || ofFloat != nil && scalar.IsFloat(a, ofFloat), true)
	}}
}

func arithmetic(name, doc string, arity int, ofInts func(x, y num.Int) num.Int,
	ofFloats func(x, y num.Float) num.Float) Native {
	params := slices.Repeat([]ir.Type{pdl.AttributeType}, arity)
	return Native{name, doc, params, pdl.AttributeType, func(args []any) any {
		a, b := args[0].(ir.Attr), args[arity-1].(ir.Attr)
		t, _ := typeOf(a).(ir.Type)
		x, isInt := scalar.IntOf(a)
		if y, ok := scalar.IntOf(b); ok && isInt {
			return ir.Splat(t, ir.NewIntValue(ir.ElemOf(t), ofInts(x, y.Resize(x.Width(), true))))
		}
		u, isFloat := scalar.FloatOf(a)
		if v, ok := scalar.FloatOf(b); ok && isFloat && ofFloats != nil {
			v, _ = v.Convert(u.Format())
			return ir.Splat(t, ir.NewFloatValue(ofFloats(u, v)))
		}
		return nil
	}}
}

// Natives returns the built-in constraints and helpers.
func Natives() []Native {
	value, attr, typ, op := pdl.ValueType, pdl.AttributeType, pdl.TypeType, pdl.OperationType
	return []Native{
		valueTest("IsConstant", "The value is a constant.", func(v *ir.Value) bool { return ir.ConstantOf(v) != nil }),
		valueTest("HasOneUse", "Exactly one operand uses the value.", func(v *ir.Value) bool {
			return v.SoleUse() != nil
		}),
		valueTest("IsUnused", "Nothing uses the value.", (*ir.Value).Unused),
		ofValue("ConstantValue", "The constant that the value is.", attr, func(v *ir.Value) any {
			return ir.ConstantOf(v)
		}),
		ofValue("TypeOf", "The type of the value.", typ, func(v *ir.Value) any { return v.Type() }),
		{"HasType", "The value has the type.", []ir.Type{value, typ}, nil, hasType},
		{"IsPure", "The op has no effect, and can't trap.", []ir.Type{op}, nil, isPure},
		numberTest("IsZero", "The number, or each element, is zero.", num.Int.IsZero, num.Float.IsZero),
		numberTest("IsOne", "The number, or each element, is one.", num.Int.IsOne, num.Float.IsOne),
		numberTest("IsNegative", "The number, or each element, has its sign set.", num.Int.IsNegative,
			num.Float.IsNegative),
		numberTest("IsPowerOfTwo", "The integer, or each element, has one bit set.", num.Int.IsPowerOfTwo, nil),
		{"IsLess", "The first integer is below the second, as signed.", []ir.Type{attr, attr}, nil, isLess},
		arithmetic("Add", "The sum of two numbers, in the type of the first.", 2, num.Int.Add, num.Float.Add),
		arithmetic("Sub", "The difference of two numbers, in the type of the first.", 2, num.Int.Sub, num.Float.Sub),
		arithmetic("Mul", "The product of two numbers, in the type of the first.", 2, num.Int.Mul, num.Float.Mul),
		arithmetic("Negate", "Minus a number.", 1, negateInt, negateFloat),
		arithmetic("Log2", "The position of an integer's highest one bit.", 1, log2, nil),
		{"NumberOfType", "An integer as a constant of a type.", []ir.Type{attr, typ}, attr, numberOfType},
	}
}

func hasType(args []any) any { return when(typeOf(args[0]) == args[1], true) }
func isPure(args []any) any  { return when(ir.IsPure(args[0].(*ir.Op)), true) }

func negateInt(x, _ num.Int) num.Int       { return x.Neg() }
func negateFloat(x, _ num.Float) num.Float { return x.Neg() }
func log2(x, _ num.Int) num.Int            { return num.NewInt(x.Width(), int64(x.BitLen()-1)) }

func isLess(args []any) any {
	x, xIsInt := scalar.IntOf(args[0].(ir.Attr))
	y, yIsInt := scalar.IntOf(args[1].(ir.Attr))
	return when(xIsInt && yIsInt && x.Big(true).Cmp(y.Big(true)) < 0, true)
}

func numberOfType(args []any) any {
	n, isInt := scalar.IntOf(args[0].(ir.Attr))
	if t := args[1].(ir.Type); isInt && ir.IsScalar(ir.ElemOf(t)) {
		return scalar.Number(t, n.Int64())
	}
	return nil
}

var cachedNatives = sync.OnceValue(Natives)

func nativeNamed(name string) *Native {
	natives := cachedNatives()
	if i := slices.IndexFunc(natives, func(n Native) bool { return n.Name == name }); i >= 0 {
		return &natives[i]
	}
	return nil
}

func unknownNative(name string) string {
	var names []string
	for _, native := range cachedNatives() {
		names = append(names, native.Name)
	}
	return "there is no constraint or helper '" + name + "', and irscope runs no C++" + suggest.Hint(name, names)
}

func (m *match) callNative(at *ir.Op, args []any) any {
	native := nativeNamed(at.StringAttr("name"))
	resultFits := at.NumResults() == 0 || ir.HaveTypes(at.Results(), []ir.Type{native.Result})
	if !ir.HaveTypes(at.Operands(), native.Params) || !resultFits {
		m.fault(at, "calls %s wrongly: it takes %v", native.Name, native.Params)
	}
	return native.call(args)
}
