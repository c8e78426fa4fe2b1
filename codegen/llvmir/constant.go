package llvmir

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/num"
)

func (t *translator) typ(typ ir.Type) string {
	switch typ := typ.(type) {
	case *ir.IntType:
		return fmt.Sprint("i", typ.Width)
	case *ir.FloatType:
		formats := []*num.Format{num.F16, num.BF16, num.F32, num.F64, num.F80, num.F128}
		if i := slices.Index(formats, typ.Format); i >= 0 {
			return [...]string{"half", "bfloat", "float", "double", "x86_fp80", "fp128"}[i]
		}
	case *llvm.PointerType:
		if typ.Space != 0 {
			return fmt.Sprintf("ptr addrspace(%d)", typ.Space)
		}
		return "ptr"
	case *ir.VectorType:
		if typ.Scalable != nil {
			return fmt.Sprintf("<vscale x %d x %s>", typ.Count(), t.typ(typ.Elem))
		}
		return fmt.Sprintf("<%d x %s>", typ.Count(), t.typ(typ.Elem))
	case *llvm.ArrayType:
		return fmt.Sprintf("[%d x %s]", typ.Len, t.typ(typ.Elem))
	case *llvm.StructType:
		if typ.Name == "" {
			return t.structBody(typ)
		}
		if !slices.ContainsFunc(t.structs, func(s *llvm.StructType) bool { return s.Name == typ.Name }) {
			t.structs = append(t.structs, typ)
		}
		return "%" + quote(typ.Name)
	}
	if typ != llvm.Void {
		t.fail("uses the type %v, which LLVM IR does not have", typ)
	}
	return "void"
}

func (t *translator) structBody(typ *llvm.StructType) string {
	if typ.Opaque {
		return "opaque"
	}
	return enclose(typ, list(typ.Fields, t.typ))
}

// enclose puts the brackets of a struct, an array or a vector around its members.
func enclose(typ ir.Type, members string) string {
	switch typ := typ.(type) {
	case *llvm.ArrayType:
		return "[" + members + "]"
	case *llvm.StructType:
		if members = "{ " + members + " }"; !typ.Packed {
			return members
		}
	}
	return "<" + members + ">"
}

// members returns the types directly within a type, and false for a scalar.
func members(typ ir.Type) ([]ir.Type, bool) {
	switch typ := typ.(type) {
	case *llvm.StructType:
		return typ.Fields, true
	case *llvm.ArrayType:
		return slices.Repeat([]ir.Type{typ.Elem}, int(typ.Len)), true
	case *ir.VectorType:
		return slices.Repeat([]ir.Type{typ.Elem}, int(typ.Count())), true
	}
	return nil, false
}

// aggregate returns the constant whose members a function gives.
func (t *translator) aggregate(typ ir.Type, member func(i int, typ ir.Type) string) string {
	types, _ := members(typ)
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
		return t.constant(t.op.Type(), t.op.Attr("value")), true
	case llvm.AddressOf:
		return "@" + quote(t.op.StringAttr("global_name")), true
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
		return t.packed(typ, value.Data, new(int))
	case *ir.ResourceAttr:
		if header := 4; len(value.Resource.Blob) > header {
			return t.packed(typ, value.Resource.Blob[header:], new(int))
		}
	case *ir.KeywordAttr:
		if value == llvm.ZeroAttr && ir.Is[*llvm.PointerType](typ) {
			return "null"
		}
		return map[ir.Attr]string{llvm.ZeroAttr: "zeroinitializer", llvm.UndefAttr: "undef", llvm.PoisonAttr: "poison"}[value]
	}
	t.fail("has a kind of constant that has no translation")
	return ""
}

// packed returns the constant whose scalars lie in data from an offset on. The data of a splat repeats.
func (t *translator) packed(typ ir.Type, data string, offset *int) string {
	if !ir.IsScalar(typ) {
		return t.aggregate(typ, func(_ int, member ir.Type) string { return t.packed(member, data, offset) })
	}
	start := *offset % len(data)
	*offset = start + ir.ElemBytes(typ)
	return number(typ, num.IntFromBytes(ir.Width(typ), data[start:min(*offset, len(data))]))
}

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
		if wide, _ := x.Convert(num.F64); x.IsNaN() {
			return fmt.Sprintf("0x%016X", wide.Bits().Uint64())
		}
		return fmt.Sprintf("0x%016X", math.Float64bits(x.Float64()))
	case float.Format == num.F128: // the low half comes first
		return fmt.Sprintf("0xL%016X%016X", bits.Uint64(), bits.LShr(64).Uint64())
	}
	letter := map[*num.Format]string{num.F16: "H", num.BF16: "R", num.F80: "K"}[float.Format]
	return fmt.Sprintf("0x%s%0*X", letter, bits.Width()/4, bits.Big(false))
}

func parsesTo(text string, x float64) bool {
	parsed, err := strconv.ParseFloat(text, 64)
	return err == nil && parsed == x
}

// A tree is a constant under construction: its text, with some members replaced.
type tree struct {
	text     string
	replaced map[int64]*tree
}

func (c *tree) with(position []int64, member *tree) *tree {
	if len(position) == 0 {
		return member
	}
	changed := &tree{c.text, map[int64]*tree{}}
	maps.Copy(changed.replaced, c.replaced)
	changed.replaced[position[0]] = c.member(position[0]).with(position[1:], member)
	return changed
}

func (c *tree) member(i int64) *tree { return cmp.Or(c.replaced[i], &tree{text: c.text}) }

func (t *translator) treeText(typ ir.Type, c *tree) string {
	if c.replaced == nil {
		return c.text
	}
	if !slices.Contains([]string{"zeroinitializer", "undef", "poison"}, c.text) {
		t.fail("inserts into a constant that has a value already, which has no translation")
	}
	return t.aggregate(typ, func(i int, member ir.Type) string { return t.treeText(member, c.member(int64(i))) })
}

// initializer returns the constant expression that the body of a global computes.
func (t *translator) initializer(body *ir.Block) string {
	trees := map[*ir.Value]*tree{}
	for t.op = range body.Ops() {
		text, ok := t.literal()
		switch t.op.Def {
		case llvm.Return:
			return t.treeText(t.op.Operand(0).Type(), trees[t.op.Operand(0)])
		case llvm.InsertValue:
			trees[t.op.Result(0)] = trees[t.op.Operand(0)].with(llvm.Position(t.op), trees[t.op.Operand(1)])
			continue
		case llvm.GEP, llvm.PtrToInt, llvm.IntToPtr, llvm.Bitcast, llvm.Trunc, llvm.AddrSpaceCast:
			text, ok = fmt.Sprintf("%s (%s)", t.mnemonic(), t.operands()), true
		}
		if !ok {
			t.fail("is not a constant in LLVM IR, so a global can't start with it")
			break
		}
		t.values[t.op.Result(0)], trees[t.op.Result(0)] = text, &tree{text: text}
	}
	return ""
}
