// Package graph draws a step of a compilation for Graphviz: its data flow, its
// control flow, its calls or its iteration space, with what the step changed.
package graph

import (
	"context"
	"fmt"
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
	// Kind is "data", "control", "calls" or "iterations".
	Kind     string `json:"kind"`
	Function string `json:"function,omitempty"`
	// Toggled ops have their regions collapsed if they would not be, and the other way round.
	Toggled []visual.Op `json:"toggled,omitempty"`
	// Focus leaves out all but these ops and their neighbours.
	Focus []visual.Op `json:"focus,omitempty"`
}

// Draw returns a graph of a step in DOT. Each node's class names its op, as "op12", and what happened to it.
func Draw(ctx context.Context, compilation *visual.Compilation, step int, options Options) (text string, err error) {
	var paint func(*painter) *dot.Graph
	switch options.Kind {
	case "data":
		paint = (*painter).dataFlow
	case "control":
		paint = (*painter).controlFlow
	case "calls":
		paint = (*painter).calls
	case "iterations":
		return iterations(ctx, compilation, step, options)
	default:
		return "", fmt.Errorf("there is no graph of the kind %q", options.Kind)
	}
	err = compilation.WithScene(ctx, step, func(scene *visual.Scene) error {
		if options.Kind != "data" && !scene.IsValid() {
			return visual.ErrInvalid
		}
		text = paint(&painter{scene, options}).String()
		return nil
	})
	return text, err
}

type painter struct {
	*visual.Scene
	Options
}

// look gives a node the class and colour of an op.
func (p *painter) look(op *ir.Op, lines ...string) dot.Look {
	look := dot.Look{Class: strings.TrimSpace(fmt.Sprintf("op%d %s", p.Number(op), p.Change(op)))}
	for _, line := range lines {
		look.Lines = append(look.Lines, dot.Shorten(line, labelWidth))
	}
	_, look.Fill = p.marking(op)
	return look
}

// marking returns the sign and the colour for what happened to an op.
func (p *painter) marking(op *ir.Op) (sign, fill string) {
	switch p.Change(op) {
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

func isFunction(op *ir.Op) bool { return op != nil && ir.Implements[ir.Callable](op.Def) }
