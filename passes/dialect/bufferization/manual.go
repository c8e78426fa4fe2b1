package bufferization

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	aliasing "github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/passes"
)

// markManual tells the program's own buffers from those that its tensors will get, while that can still be seen.
var markManual = &passes.Pass{
	Name: "mark-manual-buffers",
	Summary: "Marks the buffers that the program allocates, frees or returns itself, so that deallocation " +
		"later frees only those of tensors.",
	On: passes.Module,
	Run: func(r *passes.Run) error {
		for op := range r.Op.Walk() {
			if op.Is(fn.Func) {
				r.Try("mark-results", op, func() bool { return markResults(r, fn.FuncOp{Op: op}) })
			} else if (allocatesForItself(op) || op.Is(memref.Dealloc) || op.Is(bufferization.DeallocTensor)) && !isManual(op) {
				r.Try("mark-op", op, func() bool { return r.SetAttr(op, bufferization.ManualDeallocation, ir.Unit) })
			}
		}
		return nil
	},
}

func allocatesForItself(op *ir.Op) bool {
	becomesTensor := func(user *ir.Op) bool { return user.Is(bufferization.ToTensor) && user.HasAttr("restrict") }
	return op.Is(memref.Alloc) && !slices.ContainsFunc(op.Result(0).Users(), becomesTensor)
}

// markResults marks the memrefs that a function returns, and also its tensors if it is defined elsewhere.
func markResults(r *passes.Run, function fn.FuncOp) bool {
	_, results := function.Signature()
	dicts, changed := make([]ir.Attr, len(results)), false
	for i, t := range results {
		dict := cmp.Or(ir.ResultAttrsOf(function.Op, i), ir.NewDict())
		if (ir.Is[*ir.MemRefType](t) || ir.Is[*ir.TensorType](t) && function.IsDeclaration()) && !isManualResult(function.Op, i) {
			dict, changed = dict.With(bufferization.ManualDeallocation, ir.Unit), true
		}
		dicts[i] = dict
	}
	if !changed {
		return r.Decline("it returns no buffer that is still to be marked")
	}
	return r.SetAttr(function.Op, ir.ResultAttrs, ir.NewArray(dicts...))
}

func isManual(op *ir.Op) bool { return op.HasAttr(bufferization.ManualDeallocation) }

// isManualResult reports whether a function returns a buffer as it is, without making its caller the owner.
func isManualResult(function *ir.Op, i int) bool {
	return ir.ResultAttrsOf(function, i).Get(bufferization.ManualDeallocation) != nil
}

// A custody knows which buffers the program takes charge of, so that nothing else may free them: those that
// it frees, stores, takes the address of or returns as a manual result, however they get there.
type custody struct {
	callees, calls map[*ir.Op][]*ir.Op // of each call, and of each function
	taken          map[*ir.Value]bool
	isAddressed    map[*ir.Op]bool // a func.constant names the function
}

func newCustody(root *ir.Op, symbols *ir.Symbols) *custody {
	c := &custody{callees: map[*ir.Op][]*ir.Op{}, calls: map[*ir.Op][]*ir.Op{}, taken: map[*ir.Value]bool{}}
	c.link(root, symbols)
	for op := range root.Walk() {
		switch {
		case op.Is(memref.Dealloc), op.Is(memref.Store), op.Is(memref.ExtractAlignedPointer):
			c.take(buffersAmong(op.Operands()[:1]))
		case op.Is(fn.Return):
			for i := range op.Operands() {
				if isManualResult(op.Parent(), i) {
					c.take(op.Operands()[i : i+1])
				}
			}
		}
	}
	return c
}

// link finds who calls whom. An indirect call may reach any function of its type whose address is taken.
func (c *custody) link(root *ir.Op, symbols *ir.Symbols) {
	c.isAddressed = map[*ir.Op]bool{}
	addressed := map[ir.Type][]*ir.Op{}
	for _, op := range ir.Collect(root, fn.Constant) {
		function := symbols.Resolve(op, op.Attr("value").(*ir.SymbolRefAttr))
		addressed[op.Type()], c.isAddressed[function] = append(addressed[op.Type()], function), true
	}
	for op := range root.Walk() {
		switch {
		case op.Is(fn.Call):
			c.callees[op] = []*ir.Op{symbols.Resolve(op, fn.CallOp{Op: op}.Callee())}
		case op.Is(fn.CallIndirect):
			c.callees[op] = addressed[op.Operand(0).Type()]
		}
		for _, callee := range c.callees[op] {
			c.calls[callee] = append(c.calls[callee], op)
		}
	}
}

// take records that the program takes charge of buffers, and so of all that they may be.
func (c *custody) take(buffers []*ir.Value) {
	for pending := slices.Clone(buffers); len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; !c.taken[v] {
			c.taken[v], pending = true, append(pending, c.sources(v)...)
		}
	}
}

// sources is like [flowsFrom], and also looks through calls.
func (c *custody) sources(v *ir.Value) (values []*ir.Value) {
	switch {
	case c.isBorrowed(v):
		return buffersAmong(v.Op().Operands())
	case aliasing.IsArgument(v):
		for _, op := range c.calls[control.Owner(v)] {
			call, _ := ir.As[ir.Call](op)
			values = append(values, call.Arguments()[v.Index()])
		}
		return values
	}
	return flowsFrom(v)
}

// isBorrowed reports whether v is a manual result of a call. It may be any buffer, even one of the arguments.
func (c *custody) isBorrowed(v *ir.Value) bool {
	return slices.ContainsFunc(c.callees[v.Op()], func(callee *ir.Op) bool { return isManualResult(callee, v.Index()) })
}
