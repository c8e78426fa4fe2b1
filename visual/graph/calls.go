package graph

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dot"
	"github.com/irscope/irscope/visual"
)

// The call graph has an edge from each function to each one that it calls. A call through a value is a node of its own,
// since its callee may not be known. If the value is a constant, that names the callee. Otherwise it may be any function
// of the right type whose address the module takes, or one from outside:
//
//	call @g()                                  @f → @g
//	%p = func.constant @g; call_indirect %p    @f → call_indirect %p → @g
//	call_indirect %argument                    @f → call_indirect %argument ⇢ @g, which it may call

// A call leads from a function or an indirect call to another.
type call struct {
	from, to *ir.Op
	isGuess  bool
}

func (p *painter) calls() *dot.Graph {
	ops, calls := callsIn(p.Module)
	isShown := p.nearFunction(ops, calls)
	graph, nodes, omitted := dot.New(), map[*ir.Op]dot.Node{}, 0
	for _, op := range ops {
		switch {
		case !isShown[op]:
		case graph.Len() >= maxNodes:
			omitted++
		default:
			nodes[op] = graph.Node(p.callLook(op))
		}
	}
	for _, c := range calls {
		switch from, to := nodes[c.from], nodes[c.to]; {
		case from == 0 || to == 0:
		case c.isGuess:
			graph.DashedEdge(from, to, "may call")
		default:
			graph.Edge(from, to, "")
		}
	}
	if omitted > 0 {
		graph.Node(dot.Look{Lines: []string{fmt.Sprintf("… and %d more", omitted)}})
	}
	return graph
}

func (p *painter) callLook(op *ir.Op) dot.Look {
	sign, _ := p.marking(op)
	switch {
	case !isFunction(op):
		return p.look(op, sign+"a call through "+p.ValueName(op.Operand(0)))
	case op.Region(0).Empty():
		return p.look(op, sign+"@"+op.SymbolName(), "declared only")
	}
	return p.look(op, sign+"@"+op.SymbolName())
}

// nearFunction returns the function that was asked for, or else all, with their callers and callees.
func (p *painter) nearFunction(ops []*ir.Op, calls []call) map[*ir.Op]bool {
	isChosen := func(op *ir.Op) bool { return !p.hides(visual.FunctionOf(op)) }
	near := map[*ir.Op]bool{}
	for _, op := range ops {
		near[op] = isChosen(op)
	}
	for _, c := range calls {
		if isChosen(c.from) || isChosen(c.to) {
			near[visual.FunctionOf(c.from)], near[c.from], near[c.to] = true, true, true
		}
	}
	return near
}

// callsIn returns a module's functions and indirect calls, and the calls between them without repeats.
func callsIn(module *ir.Op) (ops []*ir.Op, calls []call) {
	var symbols ir.Symbols
	var addressed []*ir.Op
	for op := range module.Walk() {
		for _, function := range functionsAddressedBy(op, &symbols) {
			if !slices.Contains(addressed, function) {
				addressed = append(addressed, function)
			}
		}
	}
	isListed := map[call]bool{}
	add := func(c call) {
		if c.to != nil && !isListed[c] {
			calls, isListed[c] = append(calls, c), true
		}
	}
	for op := range module.Walk() {
		site, isCall := ir.As[ir.Call](op)
		switch {
		case isFunction(op):
			ops = append(ops, op)
		case !isCall || visual.FunctionOf(op) == nil:
		case site.Callee() != nil:
			add(call{from: visual.FunctionOf(op), to: symbols.Resolve(op, site.Callee())})
		default:
			ops = append(ops, op)
			add(call{from: visual.FunctionOf(op), to: op})
			callees, isGuess := calleesOf(op, addressed, &symbols)
			for _, callee := range callees {
				add(call{op, callee, isGuess})
			}
		}
	}
	return ops, calls
}

// functionsAddressedBy returns the functions that an op names without calling them.
func functionsAddressedBy(op *ir.Op, symbols *ir.Symbols) (functions []*ir.Op) {
	if ir.Implements[ir.Call](op.Def) {
		return nil
	}
	for _, ref := range ir.SymbolRefs(op) {
		if named := symbols.Resolve(op, ref); isFunction(named) {
			functions = append(functions, named)
		}
	}
	return functions
}

// calleesOf returns the functions of the module that an indirect call may reach.
func calleesOf(op *ir.Op, addressed []*ir.Op, symbols *ir.Symbols) (callees []*ir.Op, isGuess bool) {
	if source := op.Operand(0).Op(); source != nil && source.Has(ir.ConstantLike) {
		return functionsAddressedBy(source, symbols), false
	}
	site, _ := ir.As[ir.Call](op)
	for _, function := range addressed {
		callable, _ := ir.As[ir.Callable](function)
		inputs, results := callable.Signature()
		if ir.HaveTypes(site.Arguments(), inputs) && ir.HaveTypes(op.Results(), results) {
			callees = append(callees, function)
		}
	}
	return callees, true
}
