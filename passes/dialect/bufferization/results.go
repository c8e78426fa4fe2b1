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

// dropEquivalentResults stops functions from returning their own arguments.
var dropEquivalentResults = &passes.Pass{
	Name:    "drop-equivalent-buffer-results",
	Summary: "Drops each buffer that a private function returns if it is one of its arguments; callers use the argument.",
	On:      passes.Module,
	Run: func(r *passes.Run) error {
		for _, c := range callables(r, false) {
			r.Try("drop-equivalent-results", c.Op, func() bool { return dropReturnedArguments(r, c) })
		}
		return nil
	},
}

// A callable is a function whose signature may change, since all its calls are known.
type callable struct {
	fn.FuncOp
	calls []*ir.Op
}

func callables(r *passes.Run, public bool) (list []callable) {
	calls, escapes := map[*ir.Op][]*ir.Op{}, map[*ir.Op]bool{}
	for op := range r.Op.Walk() {
		for _, ref := range ir.SymbolRefs(op) {
			if function := r.Symbols.Resolve(op, ref); op.Is(fn.Call) {
				calls[function] = append(calls[function], op)
			} else {
				escapes[function] = true
			}
		}
	}
	for op := range r.Op.Body().Ops() {
		if function, ok := ir.As[fn.FuncOp](op); ok && !function.IsDeclaration() && !escapes[op] &&
			(public || !op.IsPublic()) {
			list = append(list, callable{function, calls[op]})
		}
	}
	return list
}

// dropResults removes results from the function's type and returns, and appends inputs to its type.
func (c callable) dropResults(r *passes.Run, dropped []bool, newInputs ...ir.Type) {
	for _, ret := range control.Returns(c.Op) {
		r.Modify(ret, func() { ret.SetOperands(shapes.Without(ret.Operands(), dropped)) })
	}
	r.Modify(c.Op, func() {
		inputs, results := c.Signature()
		c.SetAttr(ir.FunctionTypeAttr,
			ir.NewType(ir.Function(slices.Concat(inputs, newInputs), shapes.Without(results, dropped))))
		if dicts := c.ArrayAttr(ir.ResultAttrs); dicts != nil {
			c.SetAttr(ir.ResultAttrs, ir.DictsIfAny(shapes.Without(dicts, dropped)))
		}
	})
}

// recall replaces a call by one with more operands, and without the results for which there are substitutes.
func (c callable) recall(r *passes.Run, call *ir.Op, extra, substitutes []*ir.Value) {
	results := fn.NewCall(&r.Builder, c.SymbolName(), c.FunctionType().Results,
		slices.Concat(call.Operands(), extra)...).Results()
	for i, v := range substitutes {
		if v == nil {
			substitutes[i], results = results[0], results[1:]
		} else {
			substitutes[i] = memref.CastTo(&r.Builder, call.Result(i).Type(), v)
		}
	}
	r.Replace(call, substitutes...)
}

func dropReturnedArguments(r *passes.Run, c callable) bool {
	returns := control.Returns(c.Op)
	if len(returns) == 0 {
		return r.Decline("it never returns")
	}
	root := func(v *ir.Value) *ir.Value {
		for v != uncast(v) {
			v = uncast(v)
		}
		return v
	}
	args, dropped := make([]int, returns[0].NumOperands()), make([]bool, returns[0].NumOperands())
	for i, v := range returns[0].Operands() {
		args[i] = slices.Index(c.Body().Args(), root(v))
		dropped[i] = args[i] >= 0 && !slices.ContainsFunc(returns, func(ret *ir.Op) bool {
			return root(ret.Operand(i)) != root(v)
		})
	}
	if !slices.Contains(dropped, true) {
		return r.Decline("it returns none of its arguments")
	}
	c.dropResults(r, dropped)
	for _, call := range c.calls {
		substitutes := make([]*ir.Value, len(args))
		for i, arg := range args {
			if dropped[i] {
				substitutes[i] = call.Operand(arg)
			}
		}
		r.At = ir.Before(call)
		c.recall(r, call, nil, substitutes)
	}
	return true
}
