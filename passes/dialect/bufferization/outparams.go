package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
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
	Run: runOutParams,
}

func runOutParams(r *passes.Run) error {
	functions := changeables(r, r.Bool("modify-public-functions"))
	// All are surveyed before any changes, since the answer for one depends on those that it calls.
	survey := resultSurvey{program: newCustody(r.Op, &r.Symbols, trusted), known: map[*ir.Op][]bool{}}
	for _, f := range functions {
		survey.newResults(f.Op)
	}
	for _, f := range functions {
		if err := checkCallersCanAllocate(f); err != nil {
			return err
		}
		r.Try("results-to-arguments", f.Op, func() bool { return resultsToArguments(r, f, survey.known[f.Op]) })
	}
	return nil
}

func checkCallersCanAllocate(f changeable) error {
	for _, t := range f.FunctionType().Results {
		buffer, isBuffer := t.(*ir.MemRefType)
		if !isBuffer || len(f.calls) == 0 {
			continue
		}
		if !buffer.IsStatic() || !memref.CanCast(contiguous(buffer), buffer) {
			return f.calls[0].Errorf("can't allocate the result %v: "+
				"its sizes must be static, and its layout allow a contiguous buffer", t)
		}
	}
	return nil
}

// A resultSurvey finds the results that are the only way to their buffers.
type resultSurvey struct {
	program *custody
	known   map[*ir.Op][]bool // by function and result
}

// newResults marks the results of a function that are the only way to a new buffer.
func (s resultSurvey) newResults(function *ir.Op) []bool {
	if known, ok := s.known[function]; ok {
		return known
	}
	results := functionType(function).Results
	s.known[function] = make([]bool, len(results)) // what a recursive call finds
	isNew, returns := make([]bool, len(results)), control.Returns(function)
	for i, t := range results {
		isShared := func(ret *ir.Op) bool { return !s.isOnlyWay(ret.Use(i)) }
		isNew[i] = ir.Is[*ir.MemRefType](t) && hasBody(function) && !slices.ContainsFunc(returns, isShared)
	}
	s.known[function] = isNew
	return isNew
}

// isOnlyWay reports whether a returned buffer is all of a new one, which leaves the function in no other way.
func (s resultSurvey) isOnlyWay(returned *ir.Use) bool {
	isOtherResult := func(use *ir.Use) bool { return use.Op == returned.Op && use != returned }
	mayKeep := func(use *ir.Use) bool { return escapes(use) || isCallArgument(use) }
	isManual := isManualResult(returned.Op.Parent(), returned.Index())
	for _, v := range closure(returned.Value(), flowsFromWhole) {
		if len(flowsFromWhole(v)) > 0 {
			continue
		}
		uses, isKept := usesOf(v), s.program.taken[v]
		if isManual { // it counts as taken just for being returned
			isKept = slices.ContainsFunc(uses, mayKeep)
		}
		if !s.isNew(v) || isKept || slices.ContainsFunc(uses, isOtherResult) {
			return false
		}
	}
	return true
}

// flowsFromWhole is like [flowsFrom], but looks through no view other than a cast.
func flowsFromWhole(v *ir.Value) []*ir.Value {
	switch {
	case uncast(v) != v:
		return []*ir.Value{uncast(v)}
	case alias.Root(v) != v:
		return nil
	}
	return flowsFrom(v)
}

func (s resultSurvey) isNew(v *ir.Value) bool {
	if v.IsResultOf(fn.Call) {
		return s.newResults(s.program.namedCallee(v.Op()))[v.Index()]
	}
	return alias.IsFresh(v)
}

// resultsToArguments moves the results that are marked.
func resultsToArguments(r *passes.Run, f changeable, moved []bool) bool {
	inputs, results := f.Signature()
	var newInputs []ir.Type
	var argAttrs []ir.Attr
	for i := range inputs {
		argAttrs = append(argAttrs, ir.NewDict(ir.ArgAttrsOf(f.Op, i).Entries()...))
	}
	for i, t := range results {
		switch {
		case moved[i]:
			attrs := ir.NewDict(ir.ResultAttrsOf(f.Op, i).Entries()...)
			argAttrs = append(argAttrs, attrs.With("bufferize.result", ir.UnitIf(r.Bool("add-result-attr"))))
			newInputs = append(newInputs, t)
			returnThrough(r, f, i, r.AddArg(f.Body(), t))
		case ir.Is[*ir.MemRefType](t):
			r.Remark(f.Op, "result #%d stays: its buffer may be reached in another way too, and a copy would not be", i)
		}
	}
	if len(newInputs) == 0 {
		return r.Decline("it returns no new buffer")
	}
	f.dropResults(r, moved, newInputs...)
	r.SetAttr(f.Op, ir.ArgAttrs, ir.DictsIfAny(argAttrs))
	for _, call := range f.calls {
		passBuffersForResults(r, f, call, moved)
	}
	return true
}

// returnThrough makes a function put the elements of a result into an argument.
func returnThrough(r *passes.Run, f changeable, result int, arg *ir.Value) {
	returns := control.Returns(f.Op)
	mayHoist := r.Bool("hoist-static-allocs") && len(returns) == 1
	for _, ret := range returns {
		buffer := ret.Operand(result)
		if mayHoist && isOneStaticAllocation(buffer) {
			r.Replace(buffer.Op(), arg)
		} else {
			r.Within(ir.Before(ret), func() { r.Do(memref.Copy, buffer, arg) })
		}
	}
}

func isOneStaticAllocation(buffer *ir.Value) bool {
	var cycles control.Cycles
	return buffer.IsResultOf(memref.Alloc) && memref.TypeOf(buffer).IsStatic() && !cycles.Repeats(buffer.Block())
}

func passBuffersForResults(r *passes.Run, f changeable, call *ir.Op, moved []bool) {
	r.At = ir.Before(call)
	var buffers []*ir.Value
	substitutes := make([]*ir.Value, len(moved))
	for i, result := range call.Results() {
		if moved[i] {
			substitutes[i] = allocateAs(&r.Builder, memref.TypeOf(result))
			buffers = append(buffers, substitutes[i])
		}
	}
	f.updateCall(r, call, buffers, substitutes)
}
