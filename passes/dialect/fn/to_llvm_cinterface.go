package fn

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

// A function with the attribute llvm.emit_c_interface gets a twin that C can call or define. The twin takes each
// memref as a pointer to a descriptor, and gives a struct through a pointer that is its first argument. Whichever of
// the two has no body gets one that calls the other:
//
//	llvm.func @f(%allocated, %aligned, %offset) -> !llvm.struct<(i32, f32)>
//	llvm.func @_mlir_ciface_f(%results: !llvm.ptr, %descriptor: !llvm.ptr)

var requestCWrappers = &passes.Pass{
	Name:    "llvm-request-c-wrappers",
	Summary: "Marks each function so that its conversion adds a twin that C can call.",
	Run: func(r *passes.Run) error {
		for _, function := range ir.Collect(r.Op, fn.Func) {
			r.Try("request-c-wrapper", function, func() bool { return r.SetAttr(function, fn.CInterfaceAttr, ir.Unit) })
		}
		return nil
	},
}

// addCInterface adds the twin of a function, which original has been converted to.
func addCInterface(c convention, original fn.FuncOp, function llvm.FuncOp, convertedInputs []ir.Type) {
	inputs, _ := original.Signature()
	params := slices.Clone(convertedInputs)
	for i, t := range inputs {
		if ir.Is[*ir.MemRefType](t) {
			params[i] = llvm.Ptr
		}
	}
	argAttrs := original.ArgAttrs()
	result, resultAttrs := function.FunctionType().Result, function.Attr(ir.ResultAttrs)
	if returnsStruct(function) {
		params = slices.Insert(params, 0, llvm.Ptr)
		argAttrs = append([]ir.Attr{ir.NewDict()}, argAttrs...)
		result, resultAttrs = llvm.Void, nil
	}
	attrs := slices.DeleteFunc(keptAttrs(original), func(attr ir.NamedAttr) bool {
		return attr.Name == linkageAttr || attr.Name == memoryEffectsAttr
	})
	attrs = append(attrs, ir.Named(ir.ArgAttrs, ir.DictsIfAny(argAttrs)), ir.Named(ir.ResultAttrs, resultAttrs))

	c.At = ir.After(function.Op)
	twin := llvm.Declare(&c.Builder, "_mlir_ciface_"+function.SymbolName(), llvm.Function(result, params, false), attrs...)
	if function.Body() != nil {
		defineTwin(c, twin, function, inputs)
		return
	}
	c.SetAttr(function.Op, linkageAttr, llvm.Case(llvm.Linkage, "private"))
	defineByTwin(c, function, twin, inputs)
}

func returnsStruct(function llvm.FuncOp) bool {
	return ir.Is[*llvm.StructType](function.FunctionType().Result)
}

func defineTwin(c convention, twin, function llvm.FuncOp, inputs []ir.Type) {
	params := enterFunction(c, twin)
	var out *ir.Value
	if returnsStruct(function) {
		out, params = params[0], params[1:]
	}
	var args []*ir.Value
	for i, t := range inputs {
		v := params[i]
		if ir.Is[*ir.MemRefType](t) {
			v = c.MakeAs(llvm.Load, c.ConvertType(t), v)
		}
		args = c.appendPassed(args, t, v)
	}
	results := callFunction(c, function, args)
	if out != nil {
		c.Do(llvm.Store, results[0], out)
		results = nil
	}
	c.Do(llvm.Return, results...)
}

func defineByTwin(c convention, function, twin llvm.FuncOp, inputs []ir.Type) {
	params := enterFunction(c, function)
	resultType := function.FunctionType().Result
	var args []*ir.Value
	var out *ir.Value
	if returnsStruct(function) {
		out = llvm.NewAlloca(&c.Builder, llvm.Ptr, resultType, c.Index(1), 0)
		args = append(args, out)
	}
	for _, t := range inputs {
		arg, taken := params[0], 1
		if ir.Is[*ir.MemRefType](t) {
			taken = len(lower.FieldTypes(c.ConvertType(t)))
			arg = c.Spill(c.received(t, params[:taken]))
		}
		args = append(args, arg)
		params = params[taken:]
	}
	results := callFunction(c, twin, args)
	if out != nil {
		results = []*ir.Value{c.MakeAs(llvm.Load, resultType, out)}
	}
	c.Do(llvm.Return, results...)
}

// enterFunction gives a function its entry block, moves there, and returns the arguments.
func enterFunction(c convention, function llvm.FuncOp) []*ir.Value {
	entry := c.AddBlock(function.Region(0), function.FunctionType().Inputs...)
	c.At = ir.AtEnd(entry)
	return entry.Args()
}

func callFunction(c convention, function llvm.FuncOp, args []*ir.Value) []*ir.Value {
	return llvm.NewCall(&c.Builder, function.SymbolName(), function.FunctionType().Results(), args...).Results()
}
