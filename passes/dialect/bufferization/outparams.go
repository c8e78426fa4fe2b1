package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	aliasing "github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/passes"
)

// An out-parameter gets a copy of what the function would have returned:
//
//	func.func private @f() -> memref<4xf32> {      func.func private @f(%out: memref<4xf32>) {
//	  %m = memref.alloc() : memref<4xf32>            %m = memref.alloc() : memref<4xf32>
//	  return %m : memref<4xf32>                      memref.copy %m, %out
//
// The copy does as well as the buffer only if the result is the one way to that buffer. So a result that may be an
// argument, a global, a view, or also another result stays a result.

// resultsToOutParams lets callers provide the buffers for results.
var resultsToOutParams = &passes.Pass{
	Name:    "buffer-results-to-out-params",
	Summary: "Turns each new buffer that a private function returns into an argument, which its callers allocate.",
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
		functions := callables(r, r.Bool("modify-public-functions"))
		survey := resultSurvey{program: newCustody(r.Op, &r.Symbols), known: map[*ir.Op][]bool{}}
		for _, c := range functions {
			survey.newResults(c.Op)
		}
		for _, c := range functions {
			_, results := c.Signature()
			for _, t := range results {
				if buffer, ok := t.(*ir.MemRefType); ok && len(c.calls) > 0 && !canAllocate(buffer) {
					return c.calls[0].Errorf("can't allocate the result %v: "+
						"its sizes must be static, and its layout allow a contiguous buffer", t)
				}
			}
			r.Try("results-to-arguments", c.Op, func() bool { return resultsToArguments(r, c, survey.known[c.Op]) })
		}
		return nil
	},
}

func contiguous(t *ir.MemRefType) *ir.MemRefType { return ir.MemRef(t.Shape, t.Elem, nil, t.Space) }
func canAllocate(t *ir.MemRefType) bool          { return t.IsStatic() && memref.CanCast(contiguous(t), t) }

// A resultSurvey finds the results that are the only way to their buffers.
type resultSurvey struct {
	program *custody
	known   map[*ir.Op][]bool // by function and result
}

func (s resultSurvey) newResults(function *ir.Op) []bool {
	if known, ok := s.known[function]; ok {
		return known
	}
	_, results := fn.FuncOp{Op: function}.Signature()
	s.known[function] = make([]bool, len(results)) // what a recursive call finds
	isNew, returns := make([]bool, len(results)), control.Returns(function)
	for i, t := range results {
		isShared := func(ret *ir.Op) bool { return !s.isOnlyWay(ret.Use(i)) }
		isNew[i] = ir.Is[*ir.MemRefType](t) && !function.Region(0).Empty() && !slices.ContainsFunc(returns, isShared)
	}
	s.known[function] = isNew
	return isNew
}

// isOnlyWay reports whether a returned buffer is all of a new one, which leaves the function in no other way.
func (s resultSurvey) isOnlyWay(returned *ir.Use) bool {
	isOtherWay := func(use *ir.Use) bool { return use.Op == returned.Op && use != returned }
	for _, v := range closure(returned.Value(), flowsFromWhole) {
		if len(flowsFromWhole(v)) > 0 {
			continue
		}
		if !s.isNew(v) || s.program.taken[v] && !isManualResult(returned.Op.Parent(), returned.Index()) ||
			slices.ContainsFunc(usesOf(v), isOtherWay) {
			return false
		}
	}
	return true
}

// flowsFromWhole is like [flowsFrom], but looks through no view other than a cast.
func flowsFromWhole(v *ir.Value) []*ir.Value {
	switch {
	case uncast(v) != v:
		return one(uncast(v))
	case aliasing.Root(v) != v:
		return nil
	}
	return flowsFrom(v)
}

func (s resultSurvey) isNew(v *ir.Value) bool {
	if v.IsResultOf(fn.Call) {
		return s.newResults(s.program.callees[v.Op()][0])[v.Index()]
	}
	return aliasing.IsFresh(v)
}

// resultsToArguments moves the results that are marked.
func resultsToArguments(r *passes.Run, c callable, moved []bool) bool {
	inputs, results := c.Signature()
	var types []ir.Type
	var dicts []ir.Attr
	for i := range inputs {
		dicts = append(dicts, ir.NewDict(ir.ArgAttrsOf(c.Op, i).Entries()...))
	}
	for i, t := range results {
		if ir.Is[*ir.MemRefType](t) && !moved[i] {
			r.Remark(c.Op, "result #%d stays: its buffer may be reached in another way too, and a copy would not be", i)
		}
		if moved[i] {
			attrs := ir.NewDict(ir.ResultAttrsOf(c.Op, i).Entries()...).With("bufferize.result",
				ir.UnitIf(r.Bool("add-result-attr")))
			types, dicts = append(types, t), append(dicts, attrs)
			c.returnThroughArgument(r, i, t)
		}
	}
	if len(types) == 0 {
		return r.Decline("it returns no new buffer")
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
	arg, returns := r.AddArg(c.Body(), t), control.Returns(c.Op)
	for _, ret := range returns {
		v := ret.Operand(result)
		isMadeOnce := v.IsResultOf(memref.Alloc) && !new(control.Cycles).Repeats(v.Block())
		if r.Bool("hoist-static-allocs") && len(returns) == 1 && isMadeOnce && memref.TypeOf(v).IsStatic() {
			r.Replace(v.Op(), arg)
		} else {
			r.Within(ir.Before(ret), func() { r.Do(memref.Copy, v, arg) })
		}
	}
}
