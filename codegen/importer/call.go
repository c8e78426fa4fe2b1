package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// A call passes the leaves of its arguments one by one. Where the calling convention needs to know more, such as
// which leaves make up a struct, the call and its callee get a prototype, which package abi reads later.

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
	if op.HasBundles() {
		fail(f.op, "has operand bundles, which the back end does not support")
	}
	if llvm.TailCall.Keywords(op.TailCallKind()) == "musttail" {
		fail(f.op, "must be a tail call, which the back end does not make")
	}
	if op.Callee() == nil {
		f.callAddress(op, f.of(op.Pointer()), nil)
		return
	}
	sym := f.symbols[op.Callee().Name()]
	isExternal := sym.Origin.Region(0).Empty()
	if isExternal {
		if rule := f.builtin(sym.Name); rule != nil {
			rule(f)
			return
		}
	}
	results := f.callAddress(op, f.Addr(sym), sym.Origin)
	allocates := isExternal && slices.Contains([]string{"malloc", "calloc", "aligned_alloc"}, sym.Name)
	if allocates && len(results) == 1 {
		results[0].Flags |= mir.NoAlias
	}
}

// callAddress makes the call, and returns the leaves of its result. declaration is nil if the callee is not known.
func (f *function) callAddress(op llvm.CallOp, callee *mir.Value, declaration *ir.Op) []*mir.Value {
	isVariadic := op.VarCalleeType() != nil && op.VarCalleeType().Variadic
	resultTypes := ir.TypesOf(op.Results())
	f.checkConvention(op)
	prototype := f.prototype(declaration, ir.TypesOf(op.Arguments()), resultTypes, isVariadic)
	if isVariadic {
		f.Flags = mir.Variadic
	}
	results := f.CallAs(prototype, callee, f.leafTypes(resultTypes), f.flatten(op.Arguments())...)
	f.Flags = 0
	f.receive(op.Results(), results)
	return results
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
	hasAttrs := func(op *ir.Op) bool { return op != nil && (op.HasAttr(ir.ArgAttrs) || op.HasAttr(ir.ResultAttrs)) }
	if !hasAttrs(f.op) {
		if callee != nil && !isVariadic {
			return f.symbols[callee.SymbolName()].Prototype // the call adds nothing to it
		}
		if !hasAttrs(callee) && areWords(inputs) && areWords(results) {
			return nil
		}
	}
	p := &mir.Prototype{Variadic: isVariadic}
	for i, t := range inputs {
		f.checkParameter(ir.ArgAttrsOf(f.op, i))
		arg := f.argument(t, llvm.ParameterOf(f.op, callee, i))
		mayAddressResult := len(results) == 0 && (i == 0 || i == 1 && p.Params[0].Role != mir.ResultAddress)
		if arg.Role == mir.ResultAddress && !mayAddressResult {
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
		isFloat := t == ir.F32 || t == ir.F64
		if !isInteger && !isFloat && !ir.Is[*llvm.PointerType](t) {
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
	arg.IsUniformArray = isArray && areAlike(arg.Leaves)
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

// areAlike reports whether there are leaves, and all of one type.
func areAlike(leaves []leaf) bool {
	unlikeFirst := func(l leaf) bool { return l.Type != leaves[0].Type || l.IsVector != leaves[0].IsVector }
	return len(leaves) > 0 && !slices.ContainsFunc(leaves, unlikeFirst)
}

func (f *function) checkConvention(op llvm.Callable) {
	switch name := llvm.CallingConvention.Keywords(op.CConv()); {
	case name == "ccc", name == "fastcc": // on both targets, LLVM makes no difference between them
	case name == "x86_64_sysvcc" && !f.Target.AArch64:
	default:
		fail(f.op, "uses the calling convention %s, but the back end has only that of C", name)
	}
}

// checkParameter refuses the attributes that would change how a value is passed, other than those that argument reads.
func (f *function) checkParameter(attrs *ir.DictAttr) {
	for _, attr := range attrs.Entries() {
		if !strings.HasPrefix(attr.Name, "llvm.") {
			continue
		}
		if effect, known := llvm.ParameterEffect(attr.Name); !known || effect == llvm.Other {
			fail(f.op, "has a parameter or result with %s, which the back end does not support", attr.Name)
		}
	}
}
