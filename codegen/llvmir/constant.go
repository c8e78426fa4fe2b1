package llvmir

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/num"
)

// maxRepeats bounds the members that a short constant, such as a splat, is spelled out to.
const maxRepeats = 1 << 24

// canRepeat reports whether a constant may be spelled out to some members, and fails if not.
func (t *translator) canRepeat(members int64) bool {
	if members > maxRepeats {
		t.fail("has a constant that LLVM IR would spell out as more than %d members", maxRepeats)
	}
	return members <= maxRepeats
}

// aggregate returns the constant whose members a function gives.
func (t *translator) aggregate(typ ir.Type, member func(i int, typ ir.Type) string) string {
	var types []ir.Type
	switch typ := typ.(type) {
	case *llvm.StructType:
		types = typ.Fields
	case *llvm.ArrayType:
		types = slices.Repeat([]ir.Type{typ.Elem}, int(typ.Len))
	case *ir.VectorType:
		types = slices.Repeat([]ir.Type{typ.Elem}, int(typ.Count()))
	}
	texts := make([]string, len(types))
	for i, memberType := range types {
		texts[i] = t.typ(memberType) + " " + member(i, memberType)
	}
	return enclose(typ, strings.Join(texts, ", "))
}

// literal returns the text of the current op if it is a constant.
func (t *translator) literal() (string, bool) {
	switch t.op.Def {
	case llvm.Constant, llvm.Zero, llvm.Undef, llvm.Poison:
		return t.constant(t.op.Type(), ir.ConstantOf(t.op.Result(0))), true
	case llvm.AddressOf:
		return "@" + quote(llvm.AddressOfOp{Op: t.op}.GlobalName().Name()), true
	}
	return "", false
}

func (t *translator) constant(typ ir.Type, value ir.Attr) string {
	switch value := value.(type) {
	case *ir.IntAttr:
		return number(typ, value.Value)
	case *ir.FloatAttr:
		return number(typ, value.Value.Bits())
	case *ir.StringAttr:
		return "c" + stringLiteral(value.Value)
	case *ir.ArrayAttr:
		return t.aggregate(typ, func(i int, member ir.Type) string {
			return t.constant(member, value.Elems[i%len(value.Elems)])
		})
	case *ir.DenseAttr:
		if strings.Trim(value.Data, "\x00") == "" {
			return "zeroinitializer"
		}
		if value.IsSplat() && ir.Is[*ir.VectorType](typ) {
			return fmt.Sprintf("splat (%s %s)", t.typ(ir.ElemOf(typ)), number(ir.ElemOf(typ), value.Bits(0)))
		}
		if value.IsSplat() && !t.canRepeat(ir.ShapeOf(value.Type()).Count()) {
			return ""
		}
		return t.packed(typ, value.Type(), value.Data, new(int))
	case *ir.ResourceAttr:
		const header = 4
		if len(value.Resource.Blob) > header {
			return t.packed(typ, value.Type(), value.Resource.Blob[header:], new(int))
		}
	}
	switch {
	case value == llvm.ZeroAttr && ir.Is[*llvm.PointerType](typ):
		return "null"
	case value == llvm.ZeroAttr:
		return "zeroinitializer"
	case value == llvm.UndefAttr:
		return "undef"
	case value == llvm.PoisonAttr:
		return "poison"
	}
	t.fail("has a kind of constant that has no translation")
	return ""
}

// packed returns the constant whose scalars lie in data from an offset on. The data of a splat repeats.
// The integers of the type that the attribute states may be wider or narrower than those of typ.
func (t *translator) packed(typ, stated ir.Type, data string, offset *int) string {
	if !ir.IsScalar(typ) {
		return t.aggregate(typ, func(_ int, member ir.Type) string { return t.packed(member, stated, data, offset) })
	}
	start := *offset % len(data)
	stored := ir.ElemOf(stated)
	if !ir.IsScalar(stored) { // a complex number is a struct of two
		stored = typ
	}
	*offset = start + ir.ElemBytes(stored)
	return number(typ, num.IntFromBytes(ir.Width(stored), data[start:min(*offset, len(data))]))
}

// number writes the bits of a scalar. A float is in decimal only where that loses nothing.
func number(typ ir.Type, bits num.Int) string {
	bits = bits.Resize(max(ir.Width(typ), 1), true)
	float, isFloat := typ.(*ir.FloatType)
	switch {
	case typ == ir.I1:
		return fmt.Sprint(!bits.IsZero())
	case !isFloat:
		return bits.Big(true).String()
	case float.Format == num.F32 || float.Format == num.F64:
		x := num.FloatFromBits(float.Format, bits)
		if text := fmt.Sprintf("%.6e", x.Float64()); x.IsFinite() && parsesTo(text, x.Float64()) {
			return text
		}
		if x.IsNaN() {
			return fmt.Sprintf("0x%016X", widenNaN(bits))
		}
		return fmt.Sprintf("0x%016X", math.Float64bits(x.Float64()))
	case float.Format == num.F128: // the low half comes first
		return fmt.Sprintf("0xL%016X%016X", bits.Uint64(), bits.LShr(64).Uint64())
	}
	letter := map[*num.Format]string{num.F16: "H", num.BF16: "R", num.F80: "K"}[float.Format]
	return fmt.Sprintf("0x%s%0*X", letter, bits.Width()/4, bits.Big(false))
}

// widenNaN returns the bits of an f32 or f64 NaN as an f64, in which LLVM IR writes both. A conversion would make it quiet.
func widenNaN(bits num.Int) uint64 {
	const sign, exponent, fraction, extraBits = 1 << 31, 0x7ff << 52, 1<<23 - 1, 52 - 23
	if bits.Width() == 64 {
		return bits.Uint64()
	}
	return bits.Uint64()&sign<<32 | exponent | bits.Uint64()&fraction<<extraBits
}

func parsesTo(text string, x float64) bool {
	parsed, err := strconv.ParseFloat(text, 64)
	return err == nil && parsed == x
}
