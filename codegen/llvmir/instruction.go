package llvmir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// An instruction is its mnemonic, its operands and its metadata. Most ops have LLVM's own name and order of operands,
// so only the others are named here.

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

// flagWords are the attributes that only follow an instruction's name as a word, whichever ops have them.
var flagWords = [...]struct{ attr, word string }{
	{"isExact", "exact"}, {"isDisjoint", "disjoint"}, {"nonNeg", "nneg"}, {"weak", "weak"}, {"volatile_", "volatile"},
	{"inalloca", "inalloca"},
}

// mnemonic returns the instruction's name and its flags.
func (t *translator) mnemonic() string {
	words := []string{t.opcode(), t.keyword(llvm.OverflowFlags)}
	for _, flag := range flagWords {
		if t.op.HasAttr(flag.attr) {
			words = append(words, flag.word)
		}
	}
	givesFloats := t.op.NumResults() > 0 && ir.Is[*ir.FloatType](ir.ElemOf(t.op.Type()))
	if givesFloats || t.op.Is(llvm.FCmp) {
		words = append(words, t.keyword(llvm.FastMathFlags))
	}
	return join(words...)
}

// opcode returns the instruction's name, with the words that only its kind has.
func (t *translator) opcode() string {
	name := strings.TrimPrefix(t.op.Name(), "llvm.")
	switch t.op.Def {
	case llvm.Call:
		return join(t.keyword("TailCallKind"), name)
	case llvm.CondBr:
		return "br"
	case llvm.Return:
		return "ret"
	case llvm.GEP:
		flags := llvm.GEPOp{Op: t.op}.NoWrapFlags()
		offset := wordIf(flags&llvm.NoOffsetWrap != 0, "nusw")
		if flags&llvm.InBounds == llvm.InBounds {
			offset = "inbounds"
		}
		return join(name, offset, wordIf(flags&llvm.NoAddressWrap != 0, "nuw"))
	case llvm.Load, llvm.Store:
		return join(name, wordIf(llvm.AccessOp{Op: t.op}.Ordering() != llvm.NotAtomic, "atomic"))
	}
	if strings.HasPrefix(t.op.Name(), llvm.IntrinsicPrefix) {
		return "call"
	}
	return name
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
		return t.typed(cf.CondBrOp{Op: op}.Condition()) + ", " + t.label(0) + ", " + t.label(1)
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
	mask, typ := llvm.ShuffleVectorOp{Op: t.op}.Mask(), ir.WithElem(t.op.Type(), ir.I32)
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
	op := llvm.GEPOp{Op: t.op}
	parts := []string{t.typ(op.ElemType()), t.typed(op.Base())}
	dynamic := op.Indices()
	for _, index := range op.RawIndices() {
		if index == llvm.DynamicIndex {
			parts = append(parts, t.typed(dynamic[0]))
			dynamic = dynamic[1:]
		} else {
			parts = append(parts, fmt.Sprint("i32 ", index))
		}
	}
	return strings.Join(parts, ", ")
}

func (t *translator) cases() string {
	view, _ := ir.As[llvm.SwitchOp](t.op)
	flag := view.Flag()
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
		operands = t.typ(llvm.AllocaOp{Op: t.op}.ElemType()) + ", " + operands
	case llvm.Load:
		operands = t.typ(t.op.Type()) + ", " + operands
	case llvm.AtomicRMW:
		kind := llvm.AtomicKind.Keywords(llvm.AtomicRMWOp{Op: t.op}.BinOp())
		operands = strings.TrimPrefix(kind, "_") + " " + operands
	}
	orderings := join(t.keyword("ordering"), t.keyword("success_ordering"), t.keyword("failure_ordering"))
	text := join(operands, t.quoted("syncscope", "syncscope(%s)"), orderings) + t.alignment()
	if t.op.Is(llvm.Alloca) && t.op.Type() != llvm.Ptr {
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
	op, typ := llvm.CallOp{Op: t.op}, t.resultType()
	var callee string
	if op.Callee() != nil {
		callee = "@" + quote(op.Callee().Name())
	} else {
		callee = t.values[op.Pointer()]
	}
	if signature := op.VarCalleeType(); signature != nil {
		typ += " " + t.parameters(signature, func(int) string { return "" })
	}
	if op.HasBundles() {
		t.fail("has operand bundles, which have no translation")
	}
	var args []string
	for i, v := range op.Arguments() {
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
	op := llvm.AssumeOp{Op: t.op}
	values := op.Bundles()
	for i, size := range op.OpBundleSizes() {
		tag := op.OpBundleTags()[i].(*ir.StringAttr).Value
		texts = append(texts, stringLiteral(tag)+"("+list(values[:size], t.typed)+")")
		values = values[size:]
	}
	if texts == nil {
		return ""
	}
	return "[ " + strings.Join(texts, ", ") + " ]"
}

// addressOf returns the operand that the alignment of a masked access is about, or nil for another op.
func addressOf(op *ir.Op) *ir.Value {
	if access, ok := ir.As[interface{ Addr() *ir.Value }](op); ok {
		return access.Addr()
	}
	return nil
}

// intrinsic writes a call, with the op's integer attributes as its last arguments.
func (t *translator) intrinsic() string {
	op, operands := t.op, t.op.Operands()
	bundles := ""
	if op.Is(llvm.Assume) {
		operands = operands[:1]
		bundles = t.bundles()
	}
	var args []string
	align := op.IntAttr(llvm.Alignment)
	for i, v := range operands {
		args = append(args, t.argument(i, v, wordIf(align > 0 && v == addressOf(op), fmt.Sprint("align ", align))))
	}
	if load, ok := ir.As[llvm.MaskedLoadOp](op); ok && load.Fallback() == nil {
		args = append(args, t.resultType()+" poison")
	}
	args = append(args, t.attrArguments()...)
	callee := "@llvm." + strings.TrimPrefix(op.Name(), llvm.IntrinsicPrefix)
	return join(t.parameterAttrs(t.attrsAt(ir.ResultAttrs, 0)), t.resultType(), callee+"("+strings.Join(args, ", ")+")", bundles)
}

// attrArguments returns the arguments of an intrinsic that its op has as attributes.
func (t *translator) attrArguments() (args []string) {
	if op, ok := ir.As[llvm.ConstrainedFPTruncOp](t.op); ok {
		return []string{
			`metadata !"round.` + llvm.Rounding.Keywords(op.Roundingmode()) + `"`,
			`metadata !"fpexcept.` + llvm.ExceptionBehavior.Keywords(op.FpExceptionBehavior()) + `"`,
		}
	}
	for _, attr := range t.op.Def.Attrs {
		if value, isInt := t.op.Attr(attr.Name).(*ir.IntAttr); isInt && attr.Name != llvm.Alignment {
			args = append(args, t.typ(value.Type())+" "+number(value.Type(), value.Value))
		}
	}
	return args
}
