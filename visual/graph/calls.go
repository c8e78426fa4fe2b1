package graph

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dot"
)

// calls has an edge from each function to each one that it calls.
func (p *painter) calls() *dot.Graph {
	graph, nodes := dot.New(), map[*ir.Op]dot.Node{}
	var functions []*ir.Op
	for op := range p.Module.Walk() {
		if isFunction(op) && len(functions) < maxNodes {
			sign, _ := p.marking(op)
			lines := []string{sign + "@" + op.SymbolName()}
			if op.Region(0).Empty() {
				lines = append(lines, "declared only")
			}
			functions = append(functions, op)
			nodes[op] = graph.Node(p.look(op, lines...))
		}
	}
	var symbols ir.Symbols
	for _, caller := range functions {
		var callees []dot.Node
		for op := range caller.Walk() {
			if call, ok := ir.As[ir.Call](op); ok && call.Callee() != nil {
				callees = append(callees, nodes[symbols.Resolve(op, call.Callee())])
			}
		}
		slices.Sort(callees)
		for _, callee := range slices.Compact(callees) {
			if callee != 0 {
				graph.Edge(nodes[caller], callee, "")
			}
		}
	}
	return graph
}
