package patterns

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/pdll"
	"github.com/irscope/irscope/ir/scalar"
)

// builtinNatives returns the constraints and helpers that belong to no dialect.
func builtinNatives() []pdll.Native {
	return []pdll.Native{
		{Name: "IsConstant", Doc: "The value is a constant.", Func: func(v *ir.Value) bool { return ir.ConstantOf(v) != nil }},
		{Name: "HasOneUse", Doc: "Exactly one operand uses the value.", Func: func(v *ir.Value) bool { return v.SoleUse() != nil }},
		{Name: "IsUnused", Doc: "Nothing uses the value.", Func: (*ir.Value).Unused},
		{Name: "ConstantValue", Doc: "The constant that the value is.", Func: ir.ConstantOf},
		{Name: "TypeOf", Doc: "The type of the value.", Func: (*ir.Value).Type},
		pdll.HasType,
		{Name: "IsPure", Doc: "The op has no effect, and can't trap.", Func: ir.IsPure},
		{Name: "IsZero", Doc: "The number, or each element, is zero.", Func: numberTest(num.Int.IsZero, num.Float.IsZero)},
		{Name: "IsOne", Doc: "The number, or each element, is one.", Func: numberTest(num.Int.IsOne, num.Float.IsOne)},
		{
			Name: "IsNegative", Doc: "The number, or each element, has its sign set.",
			Func: numberTest(num.Int.IsNegative, num.Float.IsNegative),
		},
		{Name: "IsPowerOfTwo", Doc: "The integer, or each element, has one bit set.", Func: isPowerOfTwo},
		{Name: "IsLess", Doc: "The first integer is below the second, as signed.", Func: isLess},
		{Name: "Add", Doc: "The sum of two numbers, in the type of the first.", Func: arithmetic(num.Int.Add, num.Float.Add)},
		{Name: "Sub", Doc: "The difference of two numbers, in the type of the first.", Func: arithmetic(num.Int.Sub, num.Float.Sub)},
		{Name: "Mul", Doc: "The product of two numbers, in the type of the first.", Func: arithmetic(num.Int.Mul, num.Float.Mul)},
		{Name: "Negate", Doc: "Minus a number.", Func: negate},
		{Name: "Log2", Doc: "The position of an integer's highest one bit.", Func: log2},
		{Name: "NumberOfType", Doc: "An integer as a constant of a type.", Func: numberOfType},
	}
}

func numberTest(ofInt func(num.Int) bool, ofFloat func(num.Float) bool) func(ir.Attr) bool {
	return func(a ir.Attr) bool { return scalar.IsInt(a, ofInt) || scalar.IsFloat(a, ofFloat) }
}

func isPowerOfTwo(a ir.Attr) bool { return scalar.IsInt(a, num.Int.IsPowerOfTwo) }

func isLess(a, b ir.Attr) bool {
	x, xIsInt := scalar.IntOf(a)
	y, yIsInt := scalar.IntOf(b)
	return xIsInt && yIsInt && x.Big(true).Cmp(y.Big(true)) < 0
}

// arithmetic returns a helper for two integers or two floats. It converts the second to the type of the first.
func arithmetic(ofInts func(x, y num.Int) num.Int, ofFloats func(x, y num.Float) num.Float) func(a, b ir.Attr) ir.Attr {
	return func(a, b ir.Attr) ir.Attr {
		x, xIsInt := scalar.IntOf(a)
		y, yIsInt := scalar.IntOf(b)
		if xIsInt && yIsInt {
			return intLike(a, ofInts(x, y.Resize(x.Width(), true)))
		}
		u, uIsFloat := scalar.FloatOf(a)
		v, vIsFloat := scalar.FloatOf(b)
		if uIsFloat && vIsFloat {
			converted, _ := v.Convert(u.Format())
			return floatLike(a, ofFloats(u, converted))
		}
		return nil
	}
}

func negate(a ir.Attr) ir.Attr {
	if x, isInt := scalar.IntOf(a); isInt {
		return intLike(a, x.Neg())
	}
	if x, isFloat := scalar.FloatOf(a); isFloat {
		return floatLike(a, x.Neg())
	}
	return nil
}

func log2(a ir.Attr) ir.Attr {
	x, isInt := scalar.IntOf(a)
	if !isInt {
		return nil
	}
	return intLike(a, num.NewInt(x.Width(), int64(x.BitLen()-1)))
}

func numberOfType(a ir.Attr, t ir.Type) ir.Attr {
	n, isInt := scalar.IntOf(a)
	if !isInt || !ir.IsScalar(ir.ElemOf(t)) {
		return nil
	}
	return scalar.Number(t, n.Int64())
}

// intLike and floatLike return a number in the type of a model, which is a number or a splat of one.

func intLike(model ir.Attr, n num.Int) ir.Attr {
	t := model.(ir.TypedAttr).Type()
	return ir.Splat(t, ir.NewIntValue(ir.ElemOf(t), n))
}

func floatLike(model ir.Attr, x num.Float) ir.Attr {
	return ir.Splat(model.(ir.TypedAttr).Type(), ir.NewFloatValue(x))
}
