package arith

import (
	"reflect"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

var (
	optionalFastMath = ir.AttrParam{Name: "fastmath", Kind: FastMath.Kind(), Optional: true}
	extendFlags      = flagSet{[]ir.AttrParam{optionalFastMath}, FastMathFormat}
	roundingFlags    = flagSet{
		[]ir.AttrParam{{Name: RoundingAttr, Kind: RoundingMode.Kind(), Optional: true}, optionalFastMath},
		" ($roundingmode^)?" + FastMathFormat,
	}

	indexCastable = ir.Such("a signless integer or index, or a shape of them", func(t ir.Type) bool {
		return ir.SignlessOrIndex.Admits(ir.ElemOf(t))
	})
	bitcastable = ir.Such("a signless integer or float, or a shape of them", func(t ir.Type) bool {
		return ir.IsSignless(ir.ElemOf(t)) || ir.Is[*ir.FloatType](ir.ElemOf(t))
	})
)

// A conversion is what a family of casts takes and gives.
type conversion struct{ from, to ir.Constraint }

var (
	intToInt     = conversion{ir.FixedIntLike, ir.FixedIntLike}
	intToFloat   = conversion{ir.FixedIntLike, ir.FloatLike}
	floatToInt   = conversion{ir.FloatLike, ir.FixedIntLike}
	floatToFloat = conversion{ir.FloatLike, ir.FloatLike}
	indexed      = conversion{indexCastable, indexCastable}
	sameWidth    = conversion{bitcastable, bitcastable}
)

func (c conversion) cast(name, summary string, semantics scalar.Semantics, flags flagSet) *ir.OpDef {
	return scalar.Define(ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Traits: pure | ir.SameShape, Attrs: flags.attrs,
		Inputs:  []ir.Param{{Name: "in", Type: c.from}},
		Results: []ir.Param{{Name: "out", Type: c.to}},
		Format:  "$in" + flags.format + " attr-dict `:` type($in) `to` type($out)",
		View:    ir.ViewAs[CastOp],
	}), semantics)
}

// The casts.
var (
	ExtUI  = intToInt.cast("arith.extui", "Widens an integer with zeros.", scalar.UnsignedResize, noFlags)
	ExtSI  = intToInt.cast("arith.extsi", "Widens an integer with its sign.", scalar.SignedResize, noFlags)
	TruncI = intToInt.cast("arith.trunci", "Drops an integer's high bits.", scalar.Truncate, overflowFlags)
	ExtF   = floatToFloat.cast("arith.extf", "Widens a float.", scalar.ConvertFloat, extendFlags)
	TruncF = floatToFloat.cast("arith.truncf", "Rounds a float to a narrower type.", scalar.ConvertFloat, roundingFlags)
	UIToFP = intToFloat.cast("arith.uitofp", "Rounds an unsigned integer to a float.", scalar.UnsignedToFloat, noFlags)
	SIToFP = intToFloat.cast("arith.sitofp", "Rounds a signed integer to a float.", scalar.SignedToFloat, noFlags)
	FPToUI = floatToInt.cast("arith.fptoui", "Truncates a float to an unsigned integer.", scalar.FloatToUnsigned, noFlags)
	FPToSI = floatToInt.cast("arith.fptosi", "Truncates a float to a signed integer.", scalar.FloatToSigned, noFlags)

	IndexCast   = indexed.cast("arith.index_cast", "Converts to or from index, as signed.", scalar.SignedResize, noFlags)
	IndexCastUI = indexed.cast("arith.index_castui", "Converts to or from index, as unsigned.", scalar.UnsignedResize, noFlags)

	Bitcast = sameWidth.cast("arith.bitcast", "Reads the same bits as another type.", scalar.SameBits, noFlags)
)

// CastOp is a view of a cast.
type CastOp struct{ *ir.Op }

func elemWidth(v *ir.Value) int { return ir.Width(ir.ElemOf(v.Type())) }

func (c CastOp) Verify() error {
	from, to := c.In().Type(), c.Type()
	growth := elemWidth(c.Result(0)) - elemWidth(c.In())
	keepsShape := ir.ShapeOf(from) == nil || reflect.TypeOf(from) == reflect.TypeOf(to) && sameTensorShape(from, to)
	castsIndex := c.Is(IndexCast) || c.Is(IndexCastUI)
	var need string
	switch {
	case !keepsShape:
		need = "change only the element type"
	case (c.ExtendsInt() || c.Is(ExtF)) && growth <= 0:
		need = "give a wider type"
	case (c.Is(TruncI) || c.Is(TruncF)) && growth >= 0:
		need = "give a narrower type"
	case c.Is(Bitcast) && growth != 0:
		need = "keep the number of bits"
	case castsIndex && (ir.ElemOf(from) == ir.Index) == (ir.ElemOf(to) == ir.Index):
		need = "have index on exactly one side"
	default:
		return nil
	}
	return c.Errorf("must %s, but casts %v to %v", need, from, to)
}

// ExtendsInt reports whether the op widens an integer, with zeros or with its sign.
func (c CastOp) ExtendsInt() bool { return c.Is(ExtUI) || c.Is(ExtSI) }

func sameTensorShape(from, to ir.Type) bool {
	tensor, ok := from.(*ir.TensorType)
	return !ok || ir.WithElem(tensor, ir.ElemOf(to)) == to
}

func (c CastOp) Fold(f *ir.Folding) bool {
	if first, ok := ir.DefinedBy[CastOp](c.In()); ok {
		if folded := c.foldChain(f, first); folded {
			return true
		}
	}
	constant := scalar.Fold(c.Op, 0, f.Constants)
	if constant == nil {
		return false
	}
	rounds := c.Is(TruncF) && !isExact(f.Constants[0], scalar.FormatOf(c.Result(0)))
	return !rounds && f.ToAttr(constant)
}

// isExact reports whether each element of a float constant has the same value in a format.
func isExact(constant ir.Attr, to *num.Format) bool {
	typed, ok := constant.(ir.TypedAttr)
	if !ok {
		return true
	}
	from, count := ir.ElemOf(typed.Type()).(*ir.FloatType).Format, 1
	if dense, ok := constant.(*ir.DenseAttr); ok && !dense.IsSplat() {
		count = dense.Len()
	}
	for i := range count {
		if _, exact := num.FloatFromBits(from, scalar.BitsAt(constant, i)).Convert(to); !exact {
			return false
		}
	}
	return true
}

// foldChain folds a cast of a cast.
func (c CastOp) foldChain(f *ir.Folding, first CastOp) bool {
	origin := first.In()
	undoesWidening := c.Is(TruncI) && first.ExtendsInt() || c.Is(TruncF) && first.Is(ExtF)
	repeats := c.Def == first.Def && (c.ExtendsInt() || c.Is(TruncI))
	switch {
	case undoesWidening && origin.Type() == c.Type():
		return f.ToValue(origin)
	case undoesWidening && elemWidth(origin) > elemWidth(c.Result(0)), repeats:
		return f.InPlace(func() {
			c.SetOperand(0, origin)
			if c.Is(TruncI) { // the flags spoke of the old operand
				c.SetAttr(OverflowAttr, Overflow.Attr(0))
			}
		})
	case c.Is(ExtF) && first.Is(TruncF):
		maySkipRounding := Allows(c.Op, Contract) && Allows(first.Op, Contract)
		return maySkipRounding && f.ToValue(origin)
	}
	return false
}

func scalingCast(name, summary string, flags flagSet) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Traits: pure | ir.SameShape, Attrs: flags.attrs,
		Inputs:  []ir.Param{{Name: "in", Type: ir.FloatLike}, {Name: "scale", Type: ir.FloatLike}},
		Results: []ir.Param{{Name: "out", Type: ir.FloatLike}},
		Format:  "$in `,` $scale" + flags.format + "attr-dict `:` type($in) `,` type($scale) `to` type($out)",
	})
}

// The casts of block-scaled floats.
var (
	ScalingExtF   = scalingCast("arith.scaling_extf", "Widens a float and multiplies it by a power of two.", extendFlags)
	ScalingTruncF = scalingCast("arith.scaling_truncf", "Divides a float by a power of two and narrows it.", roundingFlags)
)

// CastElements inserts a cast of v to another element type.
func CastElements(b *ir.Builder, def *ir.OpDef, elem ir.Type, v *ir.Value) *ir.Value {
	return b.MakeAs(def, ir.WithElem(v.Type(), elem), v)
}
