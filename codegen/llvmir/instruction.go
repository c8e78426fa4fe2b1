package llvmir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

func (t *translator) typed(v *ir.Value) string { return t.typ(v.Type()) + " " + t.values[v] }

func (t *translator) label(successor int) string {
	return "label %" + cmp.Or(t.edgeLabels[edge{t.op, successor}], t.labels[t.op.Successor(successor)])
}

func (t *translator) instruction() {
	switch t.op.Def {
	case llvm.Constant, llvm.Zero, llvm.Undef, llvm.Poison, llvm.AddressOf:
		return // written where it is used
	}
	if t.op.Def.DialectName() != llvm.Dialect.Name {
		t.unsupported()
		return
	}
	t.printf("  ")
	if t.op.NumResults() > 0 {
		t.printf("%s = ", t.values[t.op.Result(0)])
	}
	t.printf("%s%s\n", join(t.mnemonic(), t.operands()), t.metadata())
}

// mnemonic returns the instruction's name and its flags.
func (t *translator) mnemonic() string {
	name := strings.TrimPrefix(t.op.Name(), "llvm.")
	switch {
	case strings.HasPrefix(t.op.Name(), llvm.IntrinsicPrefix):
		name = "call"
	case t.op.Is(llvm.Call):
		name = t.keyword("TailCallKind") + name
	case t.op.Is(llvm.CondBr):
		name = "br"
	case t.op.Is(llvm.Return):
		name = "ret"
	case t.op.Is(llvm.GEP):
		const inBounds, noSignedWrap, noUnsignedWrap = 1, 2, 4
		if flags := t.op.IntAttr("noWrapFlags"); flags&inBounds != 0 {
			name += " inbounds"
		} else if flags&noSignedWrap != 0 {
			name += " nusw"
		}
		if t.op.IntAttr("noWrapFlags")&noUnsignedWrap != 0 {
			name += " nuw"
		}
	case (t.op.Is(llvm.Load) || t.op.Is(llvm.Store)) && t.op.IntAttr("ordering") != 0:
		name += " atomic"
	}
	flags := t.keyword(llvm.OverflowFlags) + t.flag("isExact", "exact") + t.flag("isDisjoint", "disjoint") +
		t.flag("nonNeg", "nneg") + t.flag("weak", "weak") + t.flag("volatile_", "volatile") + t.flag("inalloca", "inalloca")
	if t.op.Is(llvm.FCmp) || t.op.NumResults() > 0 && ir.Is[*ir.FloatType](ir.ElemOf(t.op.Type())) {
		flags += t.keyword(llvm.FastMathFlags)
	}
	return strings.TrimSpace(name + " " + flags)
}

// operands returns all that follows the mnemonic.
func (t *translator) operands() string {
	op, all := t.op, list(t.op.Operands(), t.typed)
	switch op.Def {
	case llvm.ICmp, llvm.FCmp:
		return strings.TrimPrefix(llvm.CmpOp{Op: op}.Predicate(), "_") + " " + t.pair()
	case llvm.Select, llvm.FNeg, llvm.Freeze, llvm.ExtractElement, llvm.InsertElement, llvm.Unreachable:
		return all
	case llvm.ExtractValue, llvm.InsertValue:
		return all + ", " + list(llvm.Position(op), func(i int64) string { return fmt.Sprint(i) })
	case llvm.ShuffleVector:
		return all + ", " + t.shuffleMask()
	case llvm.GEP:
		return t.address()
	case llvm.Call:
		return t.call()
	case llvm.Return:
		return cmp.Or(all, "void")
	case llvm.Br:
		return t.label(0)
	case llvm.CondBr:
		return t.typed(op.Operand(0)) + ", " + t.label(0) + ", " + t.label(1)
	case llvm.Switch:
		return t.cases()
	case llvm.Alloca, llvm.Load, llvm.Store, llvm.AtomicRMW, llvm.CmpXchg, llvm.Fence:
		return t.access(all)
	}
	switch {
	case strings.HasPrefix(op.Name(), llvm.IntrinsicPrefix):
		return t.intrinsic()
	case op.NumOperands() == 2 && op.NumResults() == 1:
		return t.pair()
	case op.NumOperands() == 1 && op.NumResults() == 1:
		return all + " to " + t.typ(op.Type())
	}
	t.unsupported()
	return ""
}

func (t *translator) pair() string {
	return t.typed(t.op.Operand(0)) + ", " + t.values[t.op.Operand(1)]
}

func (t *translator) shuffleMask() string {
	mask, typ := t.op.IntsAttr("mask"), ir.WithElem(t.op.Type(), ir.I32)
	if !slices.ContainsFunc(mask, func(lane int64) bool { return lane != 0 }) {
		return t.typ(typ) + " zeroinitializer"
	}
	return t.typ(typ) + " " + t.aggregate(typ, func(i int, _ ir.Type) string {
		if mask[i] < 0 {
			return "poison"
		}
		return fmt.Sprint(mask[i])
	})
}

func (t *translator) address() string {
	dynamic := 0
	indices := list(llvm.GEPOp{Op: t.op}.RawIndices(), func(index int64) string {
		if index != llvm.DynamicIndex {
			return fmt.Sprint("i32 ", index)
		}
		dynamic++
		return t.typed(t.op.Operand(dynamic))
	})
	return strings.TrimSuffix(t.typ(t.op.TypeAttr(llvm.ElemType))+", "+t.typed(t.op.Operand(0))+", "+indices, ", ")
}

func (t *translator) cases() string {
	view, _ := ir.As[llvm.SwitchOp](t.op)
	flag := t.op.Operand(0)
	var text strings.Builder
	for i, c := range view.Cases() {
		if c.Value != nil {
			fmt.Fprintf(&text, "    %s %s, %s\n", t.typ(flag.Type()), t.constant(flag.Type(), c.Value), t.label(i))
		}
	}
	return t.typed(flag) + ", " + t.label(0) + " [\n" + text.String() + "  ]"
}

func (t *translator) access(operands string) string {
	switch t.op.Def {
	case llvm.Alloca:
		operands = t.typ(t.op.TypeAttr(llvm.ElemType)) + ", " + operands
	case llvm.Load:
		operands = t.typ(t.op.Type()) + ", " + operands
	case llvm.AtomicRMW:
		operands = strings.TrimPrefix(llvm.AtomicKind.Keywords(t.op.IntAttr("bin_op")), "_") + " " + operands
	}
	orderings := t.keyword("ordering") + t.keyword("success_ordering") + t.keyword("failure_ordering")
	text := join(operands, t.quoted("syncscope", "syncscope(%s)"), orderings) + t.alignment()
	if t.op.Is(llvm.Alloca) && t.op.Type() != ir.Type(llvm.Ptr) {
		text += fmt.Sprintf(", addrspace(%d)", t.op.Type().(*llvm.PointerType).Space)
	}
	return text
}

func (t *translator) resultType() string {
	if t.op.NumResults() == 0 {
		return "void"
	}
	return t.typ(t.op.Type())
}

func (t *translator) call() string {
	typ, callee := t.resultType(), "@"+quote(t.op.StringAttr("callee"))
	if !t.op.HasAttr("callee") {
		callee = t.values[t.op.Operand(0)]
	}
	if t.op.HasAttr("var_callee_type") {
		typ += " " + t.parameters(t.op.TypeAttr("var_callee_type").(*llvm.FuncType), func(int) string { return "" })
	}
	if len(t.op.InputGroup(1)) > 0 || len(t.op.ArrayAttr("op_bundle_tags")) > 0 {
		t.fail("has operand bundles, which have no translation")
	}
	var args []string
	for i, v := range (llvm.CallOp{Op: t.op}).Arguments() {
		args = append(args, t.argument(i, v, ""))
	}
	callee += "(" + strings.Join(args, ", ") + ")"
	return join(t.convention(), t.parameterAttrs(ir.ResultAttrsOf(t.op, 0)), typ, callee, t.functionAttrs())
}

// argument returns argument i of a call, with its attributes and perhaps one more.
func (t *translator) argument(i int, v *ir.Value, more string) string {
	return join(t.typ(v.Type()), t.parameterAttrs(t.attrsAt(ir.ArgAttrs, i)), more, t.values[v])
}

// attrsAt reads a list of dictionaries. An intrinsic may have one that no verifier has seen.
func (t *translator) attrsAt(name string, i int) (attrs *ir.DictAttr) {
	if dicts := t.op.ArrayAttr(name); i < len(dicts) {
		attrs, _ = dicts[i].(*ir.DictAttr)
	}
	return attrs
}

// bundles returns the further facts of an assumption.
func (t *translator) bundles() string {
	var texts []string
	values := t.op.InputGroup(1)
	for i, size := range t.op.IntsAttr("op_bundle_sizes") {
		tag := t.op.ArrayAttr("op_bundle_tags")[i].(*ir.StringAttr).Value
		texts, values = append(texts, stringLiteral(tag)+"("+list(values[:size], t.typed)+")"), values[size:]
	}
	if texts == nil {
		return ""
	}
	return "[ " + strings.Join(texts, ", ") + " ]"
}

// intrinsic writes a call, with the op's integer attributes as its last arguments.
func (t *translator) intrinsic() string {
	op, operands, bundles := t.op, t.op.Operands(), ""
	if op.Is(llvm.Assume) {
		operands, bundles = operands[:1], t.bundles()
	}
	var args []string
	for i, v := range operands {
		more := ""
		if align := op.IntAttr(llvm.Alignment); align > 0 && v == op.Input("addr") {
			more = fmt.Sprint("align ", align)
		}
		args = append(args, t.argument(i, v, more))
	}
	if op.Def.InputIndex("fallback") >= 0 && op.Input("fallback") == nil {
		args = append(args, t.resultType()+" poison")
	}
	for _, attr := range op.Def.Attrs {
		switch value, isInt := op.Attr(attr.Name).(*ir.IntAttr); {
		case op.Is(llvm.ConstrainedFPTrunc):
			prefix := "fpexcept."
			if attr.Kind.Enum == llvm.Rounding {
				prefix = "round."
			}
			args = append(args, `metadata !"`+prefix+attr.Kind.Enum.Keywords(op.IntAttr(attr.Name))+`"`)
		case isInt && attr.Name != llvm.Alignment:
			args = append(args, t.typ(value.Type())+" "+number(value.Type(), value.Value))
		}
	}
	name := strings.TrimPrefix(op.Name(), llvm.IntrinsicPrefix)
	return join(t.parameterAttrs(t.attrsAt(ir.ResultAttrs, 0)), t.resultType(), "@llvm."+name+"("+strings.Join(args, ", ")+")", bundles)
}
