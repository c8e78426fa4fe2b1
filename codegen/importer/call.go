package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// maxCopied bounds an argument that a call copies to the stack.
const maxCopied = 1 << 24

// receive binds the parameters or results of a function.
func (f *function) receive(values []*ir.Value, passed []*mir.Value) {
	for _, v := range values {
		f.bind(v, f.mapLeaves(v.Type(), func(i int, l leaf) *mir.Value {
			if l.IsPointer && passed[i].Op == mir.Param {
				passed[i].Flags |= mir.IsPointer
			}
			return passed[i]
		}))
		passed = passed[len(f.parts(v)):]
	}
}

func (f *function) call() {
	op := llvm.CallOp{Op: f.op}
	if len(op.InputGroup(1)) > 0 || op.HasAttr("op_bundle_tags") && len(op.ArrayAttr("op_bundle_tags")) > 0 {
		fail(f.op, "has operand bundles, which the back end does not support")
	}
	if llvm.TailCall.Keywords(op.IntAttr("TailCallKind")) == "musttail" {
		fail(f.op, "must be a tail call, which the back end does not make")
	}
	var callee *mir.Value
	var declaration *ir.Op
	if op.Callee() == nil {
		callee = f.arg(0)
	} else if sym := f.symbols[op.Callee().Name()]; sym.Origin.Region(0).Empty() && f.builtin(sym.Name) {
		return
	} else {
		callee, declaration = f.Addr(sym), sym.Origin
	}
	isVariadic := op.HasAttr("var_callee_type") && op.TypeAttr("var_callee_type").(*llvm.FuncType).Variadic
	resultTypes := ir.TypesOf(op.Results())
	prototype := f.prototype(declaration, ir.TypesOf(op.Arguments()), resultTypes, isVariadic)
	if isVariadic {
		f.Flags = mir.Variadic
	}
	results := f.CallAs(prototype, callee, f.leafTypes(resultTypes), f.flatten(op.Arguments())...)
	if declaration != nil && len(results) == 1 && declaration.Region(0).Empty() &&
		slices.Contains([]string{"malloc", "calloc", "aligned_alloc"}, callee.Sym.Name) {
		results[0].Flags |= mir.NoAlias
	}
	f.Flags = 0
	f.receive(op.Results(), results)
}

func (f *function) leafTypes(types []ir.Type) (leaves []mir.Type) {
	for _, t := range types {
		for _, l := range f.leavesOf(t) {
			leaves = append(leaves, l.Type)
		}
	}
	return leaves
}

// prototype describes the signature of the current op, a function or a call. It returns nil for
// the usual kind, which needs no more than instruction selection does. callee may be nil.
func (f *function) prototype(callee *ir.Op, inputs, results []ir.Type, isVariadic bool) *mir.Prototype {
	f.checkConvention()
	hasAttrs := func(op *ir.Op) bool { return op != nil && (op.HasAttr(ir.ArgAttrs) || op.HasAttr(ir.ResultAttrs)) }
	switch {
	case !hasAttrs(f.op) && callee != nil && !isVariadic:
		return f.symbols[callee.SymbolName()].Prototype
	case !hasAttrs(f.op) && !hasAttrs(callee) && areWords(inputs) && areWords(results):
		return nil
	}
	p := &mir.Prototype{Variadic: isVariadic}
	for i, t := range inputs {
		f.checkParameter(ir.ArgAttrsOf(f.op, i))
		arg := f.argument(t, llvm.ParameterOf(f.op, callee, i))
		if arg.Role == mir.ResultAddress && (i > 1 || len(results) > 0 || i == 1 && p.Params[0].Role == arg.Role) {
			fail(f.op, "can have %s only once, on its first or second argument, and only if it has no result", llvm.StructRet)
		}
		p.Params = append(p.Params, arg)
	}
	for _, t := range results {
		f.checkParameter(ir.ResultAttrsOf(f.op, 0))
		p.Result = f.argument(t, llvm.ResultOf(f.op, callee))
		if p.Result.Role != mir.Plain {
			fail(f.op, "can't have %s or %s on its result", llvm.ByVal, llvm.StructRet)
		}
	}
	if !f.Target.FitsRegisters(p.Result) {
		for _, l := range p.Result.Leaves {
			f.packable(l.Type)
		}
	}
	return p
}

// areWords reports whether each type is a number or a pointer that any convention passes as it is.
func areWords(types []ir.Type) bool {
	for _, t := range types {
		isInteger := ir.Is[*ir.IntType](t) && ir.Width(t) > 1 && ir.Width(t) <= 64
		if !isInteger && t != ir.F32 && t != ir.F64 && !ir.Is[*llvm.PointerType](t) {
			return false
		}
	}
	return true
}

func (f *function) argument(t ir.Type, attrs llvm.Parameter) mir.Argument {
	isArray := ir.Is[*llvm.ArrayType](t)
	arg := mir.Argument{Leaves: f.leavesOf(t), Extension: mir.AnyExt, IsAggregate: isArray || ir.Is[*llvm.StructType](t)}
	arg.Size, arg.Align = f.sizeOf(t)
	arg.StackAlign = f.alignment(attrs.Int(llvm.AlignStack))
	arg.IsUniformArray = isArray && len(arg.Leaves) > 0 && !slices.ContainsFunc(arg.Leaves, func(l leaf) bool {
		return l.Type != arg.Leaves[0].Type || l.IsVector != arg.Leaves[0].IsVector
	})
	has := func(name string, suitsType bool) bool {
		if attrs.Get(name) != nil && !suitsType {
			fail(f.op, "has an %s that does not suit the type %v", name, t)
		}
		return attrs.Get(name) != nil
	}
	isInteger, isPointer := ir.Is[*ir.IntType](t), ir.Is[*llvm.PointerType](t)
	switch {
	case has(llvm.SignExt, isInteger):
		arg.Extension = mir.SExt
	case has(llvm.ZeroExt, isInteger):
		arg.Extension = mir.ZExt
	case has(llvm.StructRet, isPointer):
		arg.Role = mir.ResultAddress
	case has(llvm.ByVal, isPointer && attrs.Type(llvm.ByVal) != nil):
		arg.Role = mir.ByValue
		arg.Size, arg.Align = f.sizeOf(attrs.Type(llvm.ByVal))
		arg.Align = cmp.Or(arg.StackAlign, f.alignment(attrs.Int(llvm.Align)), arg.Align)
		if arg.Size > maxCopied || arg.Align > maxCopied {
			fail(f.op, "passes more than %d MiB by value", maxCopied>>20)
		}
	}
	return arg
}

func (f *function) checkConvention() {
	switch name := llvm.CallingConvention.Keywords(f.op.IntAttr("CConv")); {
	case name == "ccc", name == "fastcc": // on both targets, LLVM makes no difference between them
	case name == "x86_64_sysvcc" && !f.Target.AArch64:
	default:
		fail(f.op, "uses the calling convention %s, but the back end has only that of C", name)
	}
}

// checkParameter refuses the attributes that would change how a value is passed, other than those that argument reads.
func (f *function) checkParameter(attrs *ir.DictAttr) {
	for _, attr := range attrs.Entries() {
		if effect, known := llvm.ParameterEffect(attr.Name); strings.HasPrefix(attr.Name, "llvm.") && (!known || effect == llvm.Other) {
			fail(f.op, "has a parameter or result with %s, which the back end does not support", attr.Name)
		}
	}
}
