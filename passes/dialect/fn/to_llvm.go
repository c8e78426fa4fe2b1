package fn

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

// A function takes each memref as the separate fields of its descriptor or, under the bare-pointer convention, as one
// pointer. It returns several results as a struct. Its definition, calls and returns are converted apart, and agree
// because each asks a [convention]:
//
//	func.func @f(%m: memref<f32>) -> (i32, f32)
//
//	llvm.func @f(%allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64) -> !llvm.struct<(i32, f32)>

var barePointers = passes.Option{
	Name: "use-bare-ptr-memref-call-conv", Kind: passes.Bool,
	Doc: "Pass each memref, which must be static, as one pointer.",
}

var toLLVMPass = toLLVM.Pass("convert-func-to-llvm", passes.Module, lower.IndexWidth, barePointers)

var toLLVM = &lower.Conversion{Dialect: fn.Dialect, Patterns: rewrite.LazySet(func() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		lower.Pattern(fn.Func, "Use llvm.func, with each memref argument split into the fields of its descriptor.", funcToLLVM),
		lower.Pattern(fn.Return, "Use llvm.return, with several results packed into a struct.", returnToLLVM),
		lower.Pattern(fn.Call, "Use llvm.call, passing the fields of each memref and unpacking the results.", callToLLVM),
		lower.Pattern(fn.CallIndirect, "Use llvm.call on the pointer.", callToLLVM),
		lower.Pattern(fn.Constant, "Take the function's address.", constantToLLVM),
	}
})}

// The attributes of llvm.func and llvm.call that the conversion sets.
const (
	linkageAttr        = "linkage"
	memoryEffectsAttr  = "memory_effects"
	noInlineAttr       = "no_inline"
	calleeAttr         = "callee"
	variadicCalleeAttr = "var_callee_type"
)

func funcToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	original, c := fn.FuncOp{Op: op}, conventionOf(l, op)
	inputs, results := original.Signature()
	passed, ok := c.passedTypes(slices.Concat(inputs, results))
	if !ok {
		return false
	}
	passedInputs, passedResults := passed[:len(inputs)], passed[len(inputs):]
	if !hasValidLinkage(op) {
		return l.Decline("its linkage must be given as llvm.linkage = #llvm.linkage<...>")
	}
	wantsTwin := op.HasAttr(fn.CInterfaceAttr) && !c.bare
	if wantsTwin && isVariadic(op) {
		return l.Decline("a variadic function can't have a C interface")
	}

	split := make([][]ir.Type, len(inputs)) // the parameters that stand for each input
	for i, t := range inputs {
		split[i] = passedInputs[i : i+1]
		if ir.Is[*ir.MemRefType](t) && !c.bare {
			split[i] = lower.FieldTypes(passedInputs[i])
		}
	}
	signature := llvm.Function(returnedType(passedResults), slices.Concat(split...), isVariadic(op))
	attrs := append(keptAttrs(original), signatureAttrs(l, op, split)...)
	function := llvm.Declare(&l.Builder, op.SymbolName(), signature, attrs...)
	l.MoveRegion(op.Region(0), function.Region(0), nil)
	if function.Body() != nil {
		l.ReplaceArgs(function.Body(), split, func(old *ir.Value, parts []*ir.Value) *ir.Value {
			if old.Unused() {
				return parts[0]
			}
			return c.received(old.Type(), parts)
		})
	}
	if wantsTwin {
		addCInterface(c, original, function, passedInputs)
	}
	return l.Erase(op)
}

func hasValidLinkage(function *ir.Op) bool {
	if function.HasAttr(linkageAttr) { // it would pass for the llvm.func's own, unchecked
		return false
	}
	linkage := function.Attr(fn.LinkageAttr)
	return linkage == nil || llvm.Func.Attrs[llvm.Func.AttrIndex(linkageAttr)].Kind.Admits(linkage)
}

// isVariadic reports whether a function, converted or not, takes more arguments than it declares.
func isVariadic(function *ir.Op) bool {
	if converted, ok := ir.As[llvm.FuncOp](function); ok && converted.FunctionType().Variadic {
		return true
	}
	return function.IntAttr(fn.VariadicAttr) != 0
}

// keptAttrs returns the attributes that a function hands on, but for those of its signature.
func keptAttrs(function fn.FuncOp) []ir.NamedAttr {
	attrs := []ir.NamedAttr{
		ir.Named(ir.SymVisibility, function.Attr(ir.SymVisibility)),
		ir.Named(noInlineAttr, ir.UnitIf(function.NoInline())),
	}
	for _, attr := range function.Discardable().Entries() {
		switch attr.Name {
		case fn.VariadicAttr: // it is in the type
		case fn.LinkageAttr:
			attrs = append(attrs, ir.Named(linkageAttr, attr.Value))
		case fn.ReadNoneAttr:
			attrs = append(attrs, ir.Named(memoryEffectsAttr, llvm.NoMemoryEffects()))
		default:
			attrs = append(attrs, attr)
		}
	}
	return attrs
}

// signatureAttrs keeps a function's or call's attributes of the arguments that are not split, and of a sole result.
func signatureAttrs(l lower.Rewriter, op *ir.Op, split [][]ir.Type) []ir.NamedAttr {
	var attrs []ir.NamedAttr
	if results := op.ArrayAttr(ir.ResultAttrs); len(results) == 1 {
		attrs = append(attrs, ir.Named(ir.ResultAttrs, op.Attr(ir.ResultAttrs)))
	}
	if !op.HasAttr(ir.ArgAttrs) {
		return attrs
	}
	var dicts []ir.Attr
	for i, types := range split {
		dict := ir.ArgAttrsOf(op, i)
		if len(types) > 1 {
			dict = ir.NewDict()
		}
		for _, entry := range dict.Entries() {
			if t, ok := entry.Value.(*ir.TypeAttr); ok && l.ConvertType(t.Value) != nil {
				dict = dict.With(entry.Name, ir.NewType(l.ConvertType(t.Value)))
			}
		}
		dicts = append(dicts, slices.Repeat([]ir.Attr{dict}, len(types))...)
	}
	return append(attrs, ir.Named(ir.ArgAttrs, ir.DictsIfAny(dicts)))
}

func returnToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	c := conventionOf(l, op.Parent())
	if signature, ok := op.Parent().TypeAttr(ir.FunctionTypeAttr).(*ir.FunctionType); ok {
		changesResults := len(in) > 1 || !ir.SameTypes(op.Operands(), in)
		if changesResults && !c.canPass(signature) {
			return l.Decline("its function can't be converted, and so still promises the results as they are")
		}
	}
	for i, operand := range op.Operands() {
		in[i] = c.returned(operand.Type(), in[i])
	}
	if len(in) > 1 {
		in = []*ir.Value{llvm.Pack(&l.Builder, llvm.Struct(ir.TypesOf(in)...), in...)}
	}
	return l.ReplaceWith(op, l.Create(llvm.Return, ir.State{Operands: in, Attrs: op.Discardable().Entries()}))
}

func callToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	attrs := slices.Clone(op.Discardable().Entries())
	var callee *ir.Op
	direct, isDirect := ir.As[fn.CallOp](op)
	if isDirect {
		callee = l.Symbols.Resolve(op, direct.Callee())
		attrs = append(attrs, ir.Named(calleeAttr, direct.Callee()), ir.Named(noInlineAttr, ir.UnitIf(direct.NoInline())))
	}
	c := conventionOf(l, callee)
	passed, ok := c.passedTypes(slices.Concat(ir.TypesOf(op.Results()), ir.TypesOf(op.Operands())))
	if !ok {
		return false
	}
	passedResults := passed[:op.NumResults()]

	var args []*ir.Value
	var split [][]ir.Type
	for i, operand := range op.Operands() {
		before := len(args)
		args = c.appendPassed(args, operand.Type(), in[i])
		isCallee := i == 0 && !isDirect
		if op.HasAttr(ir.ArgAttrs) && !isCallee {
			split = append(split, ir.TypesOf(args[before:]))
		}
	}
	attrs = append(attrs, signatureAttrs(l, op, split)...)
	signature := llvm.Function(returnedType(passedResults), ir.TypesOf(args), callee != nil && isVariadic(callee))
	if signature.Variadic {
		attrs = append(attrs, ir.Named(variadicCalleeAttr, ir.NewType(signature)))
	}
	call := l.Create(llvm.Call, ir.State{Groups: [][]*ir.Value{args, nil}, Types: signature.Results(), Attrs: attrs})
	return l.Replace(op, unpackResults(c, op, call)...)
}

// unpackResults returns the converted results of op, from the llvm.call that stands for it.
func unpackResults(c convention, op, call *ir.Op) []*ir.Value {
	results := make([]*ir.Value, op.NumResults())
	for i := range results {
		results[i] = call.Result(0)
		if len(results) > 1 {
			results[i] = c.ExtractValue(call.Result(0), int64(i))
		}
	}
	for i, result := range op.Results() {
		results[i] = c.gotBack(result.Type(), results[i])
	}
	return results
}

func constantToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	signature := op.Type().(*ir.FunctionType)
	if _, ok := conventionOf(l, nil).passedTypes(slices.Concat(signature.Inputs, signature.Results)); !ok {
		return false
	}
	address := llvm.NewAddressOf(&l.Builder, llvm.Ptr, fn.ConstantOp{Op: op}.FunctionName())
	address.Op().SetDiscardable(op.Discardable())
	return l.Replace(op, address)
}
