// Package graph draws a step of a compilation for Graphviz: its data flow, its
// control flow or its calls, with what the step changed.
package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dot"
	"github.com/irscope/irscope/visual"
)

const (
	// Past comfortableNodes regions start collapsed. Past maxNodes, which Graphviz
	// lays out in a few seconds, the rest is only counted.
	comfortableNodes = 150
	maxNodes         = 500
	labelWidth       = 56
)

// Options choose a graph.
type Options struct {
	// Kind is "data", "control" or "calls" for [Draw], or else [IterationsKind].
	Kind     string `json:"kind"`
	Function string `json:"function,omitempty"`
	// Toggled ops have their regions collapsed if they would not be, and the other way round.
	Toggled []visual.Op `json:"toggled,omitempty"`
	// Focus leaves out all but these ops and their neighbours.
	Focus []visual.Op `json:"focus,omitempty"`
}

// Draw returns a graph of a scene in DOT. Each node's class names its op, as
// "op12", and what happened to it.
func Draw(scene *visual.Scene, options Options) (string, error) {
	p := &painter{Scene: scene, Options: options, changes: scene.Changes()}
	switch options.Kind {
	case "data":
		return p.dataFlow().String(), nil
	case "control":
		return p.controlFlow().String(), nil
	case "calls":
		return p.calls().String(), nil
	}
	return "", fmt.Errorf("there is no graph of the kind %q", options.Kind)
}

type painter struct {
	*visual.Scene
	Options
	changes map[visual.Op]visual.Change
}

// look gives a node the class and colour of an op.
func (p *painter) look(op *ir.Op, lines ...string) dot.Look {
	number := p.Number(op)
	look := dot.Look{Class: strings.TrimSpace(fmt.Sprintf("op%d %s", number, p.changes[number]))}
	for _, line := range lines {
		look.Lines = append(look.Lines, dot.Shorten(line, labelWidth))
	}
	_, look.Fill = p.marking(op)
	return look
}

// marking returns the sign and the colour for what happened to an op.
func (p *painter) marking(op *ir.Op) (sign, fill string) {
	switch p.changes[p.Number(op)] {
	case visual.Added:
		return "+ ", "#e9f8ed"
	case visual.Edited:
		return "~ ", "#fff6cf"
	case visual.Moved:
		return "> ", "#f3eefe"
	}
	return "", ""
}

// hides reports whether op is a function other than the one that was asked for.
func (p *painter) hides(op *ir.Op) bool {
	return p.Function != "" && isFunction(op) && op.SymbolName() != p.Function
}

func isFunction(op *ir.Op) bool { return ir.Implements[ir.Callable](op.Def) }

func (p *painter) dataFlow() *dot.Graph {
	focus := p.neighbourhood()
	keep := func(op *ir.Op) bool { return !p.hides(op) && (focus == nil || focus[op]) }
	open := expandable(p.Module, keep)
	style := dot.DataFlow{
		Op: p.opLook, Value: p.valueLook, Keep: keep, Limit: maxNodes,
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
		lines = []string{p.ValueName(op.Result(0)) + " = " + op.Name(), ir.Text(op.Type())}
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
		}
		for _, result := range op.Results() {
			for use := range result.Uses() {
				include(use.Op)
			}
		}
	}
	return near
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
			open[queue[0]], nodes = true, nodes+len(children)
			queue = append(queue, children...)
		}
	}
	return open
}
