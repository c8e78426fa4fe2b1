package lower

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// addCInterface adds the twin of a converted function that C can call or
// define. It takes each memref as a pointer to a descriptor, and gives a struct
// through a pointer that is its first argument. Whichever of the two has no body calls the other.
func (l lowering) addCInterface(original *ir.Op, function llvm.FuncOp, converted []ir.Type) {
	inputs, _ := fn.FuncOp{Op: original}.Signature()
	params, returned := slices.Clone(converted), function.FunctionType().Result
	for i, t := range inputs {
		if ir.Is[*ir.MemRefType](t) {
			params[i] = llvm.Ptr
		}
	}
	argAttrs, resultAttrs := original.ArrayAttr(ir.ArgAttrs), function.Attr(ir.ResultAttrs)
	if ir.Is[*llvm.StructType](returned) {
		params, returned, resultAttrs = slices.Insert(params, 0, llvm.Ptr), llvm.Void, nil
		argAttrs = append([]ir.Attr{ir.NewDict()}, argAttrs...)
	}
	attrs := slices.DeleteFunc(keptAttrs(original), func(attr ir.NamedAttr) bool {
		return attr.Name == "linkage" || attr.Name == "memory_effects"
	})
	attrs = append(attrs, ir.Named(ir.ArgAttrs, ir.DictsIfAny(argAttrs)), ir.Named(ir.ResultAttrs, resultAttrs))
	l.At = ir.After(function.Op)
	twin := llvm.Declare(&l.Builder, "_mlir_ciface_"+function.SymbolName(), llvm.Function(returned, params, false),
		attrs...)
	if function.Body() != nil {
		l.defineTwin(twin, function, inputs)
	} else {
		l.SetAttr(function.Op, "linkage", llvm.Case(llvm.Linkage, "private"))
		l.callTwin(function, twin, inputs)
	}
}

// enter gives a function its entry block, moves there, and returns the arguments.
func (l lowering) enter(function llvm.FuncOp) []*ir.Value {
	l.At = ir.AtEnd(l.AddBlock(function.Region(0), function.FunctionType().Inputs...))
	return l.At.Block.Args()
}

func (l lowering) callFunction(function llvm.FuncOp, args []*ir.Value) []*ir.Value {
	return llvm.NewCall(&l.Builder, function.SymbolName(), function.FunctionType().Results(), args...).Results()
}

func (l lowering) defineTwin(twin, function llvm.FuncOp, inputs []ir.Type) {
	params := l.enter(twin)
	out, params := params[:len(params)-len(inputs)], params[len(params)-len(inputs):]
	var args []*ir.Value
	for i, t := range inputs {
		v := params[i]
		if ir.Is[*ir.MemRefType](t) {
			v = l.MakeAs(llvm.Load, l.ConvertType(t), v)
		}
		args = l.appendPassed(args, t, v, false)
	}
	results := l.callFunction(function, args)
	if len(out) > 0 {
		l.Do(llvm.Store, results[0], out[0])
		results = nil
	}
	l.Do(llvm.Return, results...)
}

func (l lowering) callTwin(function, twin llvm.FuncOp, inputs []ir.Type) {
	params, returned := l.enter(function), function.FunctionType().Result
	var args []*ir.Value
	if ir.Is[*llvm.StructType](returned) {
		args = append(args, llvm.NewAlloca(&l.Builder, llvm.Ptr, returned, l.index(1), 0))
	}
	for _, t := range inputs {
		arg, count := params[0], 1
		if ir.Is[*ir.MemRefType](t) {
			count = len(fieldTypes(l.ConvertType(t)))
			arg = l.spill(l.received(t, params[:count], false))
		}
		args, params = append(args, arg), params[count:]
	}
	results := l.callFunction(twin, args)
	if len(args) > len(inputs) {
		results = []*ir.Value{l.MakeAs(llvm.Load, returned, args[0])}
	}
	l.Do(llvm.Return, results...)
}
