package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dot"
)

func (p *painter) dataFlow() *dot.Graph {
	focus := p.neighbourhood()
	keep := func(op *ir.Op) bool { return !p.hides(op) && (focus == nil || focus[op]) }
	open := expandable(p.Module, keep)
	style := dot.DataFlow{
		Op: p.opLook, Value: p.valueLook, Keep: keep, Limit: maxNodes, Invalid: !p.IsValid(),
		Collapsed: func(op *ir.Op) bool { return open[op] == slices.Contains(p.Toggled, p.Number(op)) },
	}
	return style.Draw(p.Module)
}

// opLook labels an op with its line of text, less the operands that its edges show.
func (p *painter) opLook(op *ir.Op, collapsed bool) dot.Look {
	sign, _ := p.marking(op)
	var lines []string
	switch {
	case op.Has(ir.Symbol):
		lines = []string{op.Name() + " @" + op.SymbolName()}
	case op.NumOperands() == 0 || len(op.Regions()) > 0 || len(ir.SymbolRefs(op)) > 0:
		lines = strings.SplitN(p.Header(op), " : ", 2)
	case op.NumResults() == 0:
		lines = []string{op.Name()}
	default:
		results, _, _ := strings.Cut(p.Header(op), " = ")
		var types []string
		for _, result := range op.Results() {
			types = append(types, ir.Text(result.Type()))
		}
		lines = []string{results + " = " + op.Name(), strings.Join(types, ", ")}
	}
	lines[0] = sign + lines[0]
	if !collapsed {
		return p.look(op, lines...)
	}
	nested := -1
	ir.Walk(op, func(*ir.Op) { nested++ })
	look := p.look(op, append(lines, fmt.Sprintf("[+] %d ops inside", nested))...)
	look.Class += " collapsed"
	return look
}

func (p *painter) valueLook(value *ir.Value) dot.Look {
	owner := value.Op()
	if owner == nil {
		owner = value.Block().Parent()
	}
	return dot.Look{
		Lines: []string{dot.Shorten(p.ValueName(value), labelWidth), dot.Shorten(ir.Text(value.Type()), labelWidth)},
		Class: fmt.Sprintf("op%d argument", p.Number(owner)),
		Fill:  dot.Grey,
	}
}

// neighbourhood returns the ops in focus, those that they share a value with, and
// the ops around all of those. It is nil if no op of the scene is in focus.
func (p *painter) neighbourhood() (near map[*ir.Op]bool) {
	include := func(op *ir.Op) {
		for ; op != nil && !near[op]; op = op.Parent() {
			near[op] = true
		}
	}
	focus := slices.Sorted(slices.Values(p.Focus))
	for op := range p.Module.Walk() {
		if _, inFocus := slices.BinarySearch(focus, p.Number(op)); !inFocus {
			continue
		}
		if near == nil {
			near = map[*ir.Op]bool{}
		}
		include(op)
		for _, operand := range op.Operands() {
			include(operand.Op())
			for _, branch := range branchesTo(operand) {
				include(branch)
			}
		}
		for _, result := range op.Results() {
			for use := range result.Uses() {
				include(use.Op)
			}
		}
	}
	return near
}

// branchesTo returns the branches that give a block argument its value.
func branchesTo(v *ir.Value) (branches []*ir.Op) {
	if v.Op() == nil {
		for edge := range v.Block().Edges() {
			branches = append(branches, edge.From)
		}
	}
	return branches
}

// expandable chooses the ops whose regions are shown, outermost first, while the graph stays comfortable.
func expandable(root *ir.Op, keep func(*ir.Op) bool) map[*ir.Op]bool {
	open, nodes := map[*ir.Op]bool{}, 0
	for queue := []*ir.Op{root}; len(queue) > 0; queue = queue[1:] {
		var children []*ir.Op
		for _, region := range queue[0].Regions() {
			for op := range region.Ops() {
				if keep(op) {
					children = append(children, op)
				}
			}
		}
		// A graph of one closed box would say nothing.
		if nodes <= 1 || nodes+len(children) <= comfortableNodes {
			open[queue[0]] = true
			nodes += len(children)
			queue = append(queue, children...)
		}
	}
	return open
}
