package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

// A function's new signature follows from its old one and the options alone, so a call can be rewritten before its
// callee. Only afterwards, and only if no call has relied on them yet, do its results get their exact layouts.

// Function returns the model of an [ir.Callable] that keeps a function type in [ir.FunctionTypeAttr].
func Function() *Model {
	return &Model{AtBoundary: true, ReadOnly: isReadOnlyArg, Check: summarize, BufferType: argumentType, Rewrite: rewriteFunction}
}

// Return returns the model of the op that ends a [Function], which has the trait [ir.ReturnLike].
func Return() *Model { return &Model{AtBoundary: true} }

// Call returns the model of an [ir.Call] that names a [Function], and whose operands are its arguments.
func Call() *Model {
	return &Model{
		AtBoundary: true,
		Access:     callAccess,
		Aliases:    callResults,
		ReadOnly:   isReadOnlyResult,
		BufferType: resultType,
		Rewrite:    rewriteCall,
	}
}

// isFunction reports whether op is a function whose boundary is to be bufferized.
func (a *Analysis) isFunction(op *ir.Op) bool {
	return a.options.Functions && a.models[op.Def] != nil && ir.Implements[ir.Callable](op.Def)
}

// callee returns the function that op calls by name, or nil.
func (a *Analysis) callee(op *ir.Op) *ir.Op {
	call, ok := ir.As[ir.Call](op)
	if !ok || call.Callee() == nil {
		return nil
	}
	return a.symbols.Resolve(op, call.Callee())
}

func signatureOf(function *ir.Op) (inputs, results []ir.Type) {
	view, _ := ir.As[ir.Callable](function)
	return view.Signature()
}

func isDeclaration(function *ir.Op) bool { return function.Region(0).Empty() }

func isReadOnlyArg(_ *Analysis, arg *ir.Value) bool {
	if control.IsPassed(arg) {
		return false
	}
	writable := ir.ArgAttrsOf(control.Owner(arg), arg.Index()).Get(bufferization.Writable)
	return writable == ir.Attr(ir.NewBool(false))
}

// boundaryType returns the type of an argument or result of a function, once that is bufferized.
func (b *Rewriter) boundaryType(t ir.Type, attrs *ir.DictAttr) ir.Type {
	if !isTensor(t) {
		return t
	}
	buffer := b.TypeFor(t, b.options.BoundaryLayout)
	if layout := attrs.Get(bufferization.BufferLayout); layout != nil && !buffer.Unranked {
		return ir.MemRef(buffer.Shape, buffer.Elem, layout, buffer.Space)
	}
	return buffer
}

// newSignature returns the type of a function, once that is bufferized.
func (b *Rewriter) newSignature(function *ir.Op) *ir.FunctionType {
	inputs, results := signatureOf(function)
	inputs, results = slices.Clone(inputs), slices.Clone(results)
	for i, t := range inputs {
		inputs[i] = b.boundaryType(t, ir.ArgAttrsOf(function, i))
	}
	for i, t := range results {
		results[i] = b.boundaryType(t, nil)
	}
	return ir.Function(inputs, results)
}

func argumentType(b *Rewriter, arg *ir.Value) *ir.MemRefType {
	return b.boundaryType(arg.Type(), ir.ArgAttrsOf(control.Owner(arg), arg.Index())).(*ir.MemRefType)
}

func resultType(b *Rewriter, result *ir.Value) *ir.MemRefType {
	return b.newSignature(b.callee(result.Op())).Results[result.Index()].(*ir.MemRefType)
}

func rewriteCall(b *Rewriter, call *ir.Op) {
	callee := b.callee(call)
	b.called[callee] = true
	signature := b.newSignature(callee)
	arguments := make([]*ir.Value, call.NumOperands())
	for i, v := range call.Operands() {
		arguments[i] = b.BufferAs(v, signature.Inputs[i])
	}
	b.ReplaceByBuffers(call, b.Remake(call, arguments, signature.Results).Results()...)
}

func rewriteFunction(b *Rewriter, function *ir.Op) {
	signature := b.newSignature(function)
	for _, ret := range control.Returns(function) {
		b.At = ir.Before(ret)
		for i, v := range ret.Operands() {
			if tensor.Is(v) {
				b.SetOperand(ret, i, b.MakeAs(bufferization.ToBuffer, signature.Results[i], v))
			}
		}
	}
	retypeFlows(b, function)
	b.SetAttr(function, ir.FunctionTypeAttr, ir.NewType(signature))
}

// finishFunction tidies a function whose ops are all rewritten. oldResults are the types that it returned before.
func (b *Rewriter) finishFunction(function *ir.Op, oldResults []ir.Type) {
	b.dropSteeringAttrs(function)
	returns := control.Returns(function)
	if b.options.BoundaryLayout != InferredLayout || len(returns) == 0 || b.called[function] {
		return
	}
	for result, t := range oldResults {
		if isTensor(t) && isCastOfOneType(returns, result) {
			b.Try("infer-result-layout", function, func() bool { return b.uncastResult(function, returns, result) })
		}
	}
}

// dropSteeringAttrs removes the attributes of arguments that mean nothing for a buffer.
func (b *Rewriter) dropSteeringAttrs(function *ir.Op) {
	old := function.ArrayAttr(ir.ArgAttrs)
	dicts := make([]ir.Attr, len(old))
	for i, dict := range old {
		dicts[i] = dict.(*ir.DictAttr).With(bufferization.Writable, nil).With(bufferization.BufferLayout, nil)
	}
	if !slices.Equal(dicts, old) {
		b.Try("drop-attributes", function, func() bool { return b.SetAttr(function, ir.ArgAttrs, ir.DictsIfAny(dicts)) })
	}
}

// isCastOfOneType reports whether every return casts a result from the same type.
func isCastOfOneType(returns []*ir.Op, result int) bool {
	first := returns[0].Operand(result)
	differs := func(ret *ir.Op) bool { return uncast(ret.Operand(result)).Type() != uncast(first).Type() }
	return uncast(first) != first && !slices.ContainsFunc(returns, differs)
}

func uncast(v *ir.Value) *ir.Value {
	if cast, ok := ir.DefinedBy[memref.CastOp](v); ok {
		return cast.Source()
	}
	return v
}

func (b *Rewriter) uncastResult(function *ir.Op, returns []*ir.Op, result int) bool {
	for _, ret := range returns {
		b.SetOperand(ret, result, uncast(ret.Operand(result)))
	}
	inputs, _ := signatureOf(function)
	signature := ir.Function(inputs, ir.TypesOf(returns[0].Operands()))
	return b.SetAttr(function, ir.FunctionTypeAttr, ir.NewType(signature))
}
