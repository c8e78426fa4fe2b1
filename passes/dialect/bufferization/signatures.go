package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// A changeable is a function whose signature may change, since all its calls are known.
type changeable struct {
	fn.FuncOp
	calls []*ir.Op
}

// changeables returns the functions of a module that are defined there, and named only by calls.
func changeables(r *passes.Run, includePublic bool) (functions []changeable) {
	calls, isNamedOtherwise := map[*ir.Op][]*ir.Op{}, map[*ir.Op]bool{}
	for op := range r.Op.Walk() {
		for _, name := range ir.SymbolRefs(op) {
			function := r.Symbols.Resolve(op, name)
			if op.Is(fn.Call) {
				calls[function] = append(calls[function], op)
			} else {
				isNamedOtherwise[function] = true
			}
		}
	}
	for op := range r.Op.Body().Ops() {
		function, isFunc := ir.As[fn.FuncOp](op)
		if !isFunc || function.IsDeclaration() || isNamedOtherwise[op] {
			continue
		}
		if includePublic || !op.IsPublic() {
			functions = append(functions, changeable{function, calls[op]})
		}
	}
	return functions
}

// dropResults removes results from the function's type and returns, and appends inputs to its type.
func (f changeable) dropResults(r *passes.Run, dropped []bool, newInputs ...ir.Type) {
	for _, ret := range control.Returns(f.Op) {
		r.Modify(ret, func() { ret.SetOperands(shapes.Without(ret.Operands(), dropped)) })
	}
	inputs, results := f.Signature()
	signature := ir.Function(slices.Concat(inputs, newInputs), shapes.Without(results, dropped))
	r.Modify(f.Op, func() {
		f.SetAttr(ir.FunctionTypeAttr, ir.NewType(signature))
		if dicts := f.ArrayAttr(ir.ResultAttrs); dicts != nil {
			f.SetAttr(ir.ResultAttrs, ir.DictsIfAny(shapes.Without(dicts, dropped)))
		}
	})
}

// updateCall replaces a call by one with more operands. substitutes has a buffer for each dropped result, and nil for the others.
func (f changeable) updateCall(r *passes.Run, call *ir.Op, newOperands, substitutes []*ir.Value) {
	operands := slices.Concat(call.Operands(), newOperands)
	remaining := fn.NewCall(&r.Builder, f.SymbolName(), f.FunctionType().Results, operands...).Results()
	results := make([]*ir.Value, len(substitutes))
	for i, substitute := range substitutes {
		if substitute == nil {
			results[i], remaining = remaining[0], remaining[1:]
		} else {
			results[i] = memref.CastTo(&r.Builder, call.Result(i).Type(), substitute)
		}
	}
	r.Replace(call, results...)
}
