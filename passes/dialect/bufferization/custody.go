package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// The program takes charge of a buffer when it frees it, lets it escape, or returns it as a manual result. Then nothing
// else may free it. That holds wherever the buffer came from, so each such use is followed back, through calls too:
//
//	func.func @release(%m: memref<4xf32>) { memref.dealloc %m }      takes %m
//	%a = memref.alloc()                                              and so %a
//	call @release(%a)

// A custody knows which buffers of a module the program takes charge of.
type custody struct {
	callees, calls map[*ir.Op][]*ir.Op // of each call, and of each function
	isAddressed    map[*ir.Op]bool     // a constant names the function
	taken          map[*ir.Value]bool
}

// newCustody surveys all within root.
func newCustody(root *ir.Op, symbols *ir.Symbols, unknownOps trust) *custody {
	c := &custody{
		callees:     map[*ir.Op][]*ir.Op{},
		calls:       map[*ir.Op][]*ir.Op{},
		isAddressed: map[*ir.Op]bool{},
		taken:       map[*ir.Value]bool{},
	}
	c.link(root, symbols)
	for op := range root.Walk() {
		if slices.ContainsFunc(op.Operands(), memref.Is) {
			c.survey(op, unknownOps)
		}
	}
	return c
}

// A trust says whether an op with unknown effects is taken to let go of its buffers when it ends. Deallocation
// must assume so, or it could free nothing that such an op sees. A pass that is free to do nothing need not.
type trust bool

const (
	trusted    trust = true
	distrusted trust = false
)

// survey takes the buffers that one op frees, keeps or hands out.
func (c *custody) survey(op *ir.Op, unknownOps trust) {
	var room [4]ir.Effect
	effects, isKnown := op.AppendOwnEffects(room[:0])
	mayKeepAny := !isKnown && unknownOps == distrusted && !isControlFlow(op)
	for _, use := range bufferUses(op) {
		isHandedOut := control.IsReturn(op) && isManualResult(op.Parent(), use.Index())
		if mayKeepAny || isHandedOut || anyFrees(effects, use.Value()) || escapes(use) {
			c.take(use.Value())
		}
	}
}

// link finds who calls whom. An indirect call may reach any function of its type whose address is taken.
func (c *custody) link(root *ir.Op, symbols *ir.Symbols) {
	addressed := c.findAddressed(root, symbols)
	for op := range root.Walk() {
		call, isCall := ir.As[ir.Call](op)
		if !isCall {
			continue
		}
		if call.Callee() == nil {
			c.callees[op] = addressed[op.Operand(0).Type()]
		} else if callee := symbols.Resolve(op, call.Callee()); callee != nil {
			c.callees[op] = []*ir.Op{callee}
		}
		for _, callee := range c.callees[op] {
			c.calls[callee] = append(c.calls[callee], op)
		}
	}
}

// findAddressed returns the functions that constants name, by their types.
func (c *custody) findAddressed(root *ir.Op, symbols *ir.Symbols) map[ir.Type][]*ir.Op {
	addressed := map[ir.Type][]*ir.Op{}
	for op := range root.Walk() {
		if !op.Has(ir.ConstantLike) || !ir.Is[*ir.FunctionType](op.Type()) {
			continue
		}
		for _, name := range ir.SymbolRefs(op) {
			if function := symbols.Resolve(op, name); function != nil {
				addressed[op.Type()] = append(addressed[op.Type()], function)
				c.isAddressed[function] = true
			}
		}
	}
	return addressed
}

// namedCallee returns the function that op calls by name, or nil.
func (c *custody) namedCallee(op *ir.Op) *ir.Op {
	call, isCall := ir.As[ir.Call](op)
	if !isCall || call.Callee() == nil || len(c.callees[op]) == 0 {
		return nil
	}
	return c.callees[op][0]
}

// take records that the program takes charge of a buffer, and so of all that it may be.
func (c *custody) take(buffer *ir.Value) {
	for pending := []*ir.Value{buffer}; len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; !c.taken[v] {
			c.taken[v] = true
			pending = append(pending, c.sources(v)...)
		}
	}
}

// sources is like [flowsFrom], and also looks through calls.
func (c *custody) sources(v *ir.Value) (values []*ir.Value) {
	switch {
	case c.isBorrowed(v):
		return buffersAmong(v.Op().Operands())
	case alias.IsArgument(v):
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
