package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/shapes"
	"github.com/irscope/irscope/passes"
)

// DropEquivalentResults stops functions from returning their own arguments.
var DropEquivalentResults = &passes.Pass{
	Name:    "drop-equivalent-buffer-results",
	Summary: "Drops each buffer that a private function returns if it is one of its arguments; callers use the argument.",
	On:      passes.Module,
	Run: func(r *passes.Run) error {
		for _, c := range callables(r, false) {
			r.Try("drop-equivalent-results", c.Op, func() bool { return dropEquivalentResults(r, c) })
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
	for _, ret := range returnsOf(c.Op) {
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

func dropEquivalentResults(r *passes.Run, c callable) bool {
	returns := returnsOf(c.Op)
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

// ResultsToOutParams lets callers provide the buffers for results.
var ResultsToOutParams = &passes.Pass{
	Name:    "buffer-results-to-out-params",
	Summary: "Turns each buffer that a private function returns into an argument, which its callers allocate.",
	On:      passes.Module,
	Options: []passes.Option{
		{Name: "add-result-attr", Kind: passes.Bool, Doc: "Mark each new argument with bufferize.result."},
		{
			Name: "hoist-static-allocs", Kind: passes.Bool,
			Doc: "Use the argument in place of an allocation that is returned, without a copy.",
		},
		{Name: "modify-public-functions", Kind: passes.Bool, Doc: "Also change public functions."},
	},
	Run: func(r *passes.Run) error {
		for _, c := range callables(r, r.Bool("modify-public-functions")) {
			_, results := c.Signature()
			for _, t := range results {
				if buffer, ok := t.(*ir.MemRefType); ok && len(c.calls) > 0 && !canAllocate(buffer) {
					return c.calls[0].Errorf("can't allocate the result %v: "+
						"its sizes must be static, and its layout allow a contiguous buffer", t)
				}
			}
			r.Try("results-to-arguments", c.Op, func() bool { return resultsToArguments(r, c) })
		}
		return nil
	},
}

func contiguous(t *ir.MemRefType) *ir.MemRefType { return ir.MemRef(t.Shape, t.Elem, nil, t.Space) }
func canAllocate(t *ir.MemRefType) bool          { return t.IsStatic() && memref.CanCast(contiguous(t), t) }

func resultsToArguments(r *passes.Run, c callable) bool {
	inputs, results := c.Signature()
	moved := make([]bool, len(results))
	var types []ir.Type
	var dicts []ir.Attr
	for i := range inputs {
		dicts = append(dicts, ir.NewDict(ir.ArgAttrsOf(c.Op, i).Entries()...))
	}
	for i, t := range results {
		if moved[i] = ir.Is[*ir.MemRefType](t); moved[i] {
			attrs := ir.NewDict(ir.ResultAttrsOf(c.Op, i).Entries()...).With("bufferize.result",
				ir.UnitIf(r.Bool("add-result-attr")))
			types, dicts = append(types, t), append(dicts, attrs)
			c.returnThroughArgument(r, i, t)
		}
	}
	if len(types) == 0 {
		return r.Decline("it returns no buffer")
	}
	c.dropResults(r, moved, types...)
	r.SetAttr(c.Op, ir.ArgAttrs, ir.DictsIfAny(dicts))
	for _, call := range c.calls {
		r.At = ir.Before(call)
		buffers := make([]*ir.Value, len(results))
		for i, t := range results {
			if moved[i] {
				buffers[i] = memref.CastTo(&r.Builder, t,
					memref.NewAlloc(&r.Builder, memref.Alloc, contiguous(t.(*ir.MemRefType))))
			}
		}
		c.recall(r, call, slices.DeleteFunc(slices.Clone(buffers), func(v *ir.Value) bool { return v == nil }), buffers)
	}
	return true
}

func (c callable) returnThroughArgument(r *passes.Run, result int, t ir.Type) {
	arg, returns := r.AddArg(c.Body(), t), returnsOf(c.Op)
	for _, ret := range returns {
		v := ret.Operand(result)
		if r.Bool("hoist-static-allocs") && len(returns) == 1 && v.IsResultOf(memref.Alloc) && memref.TypeOf(v).IsStatic() {
			r.Replace(v.Op(), arg)
		} else {
			r.Within(ir.Before(ret), func() { r.Do(memref.Copy, v, arg) })
		}
	}
}
