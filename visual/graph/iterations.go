package graph

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dot"
	"github.com/irscope/irscope/visual"
)

// IterationsKind is the kind of graph that [Iterations] draws.
const IterationsKind = "iterations"

const (
	maxNests = 3
	// The measures of a plot, in points.
	dotPitch      = 46
	captionHeight = 52
	columnWidth   = (side + 1) * dotPitch
)

// Iterations plots, in DOT, the trips of the first loop nests of some scenes side
// by side: a dot for each, numbered in the order of execution, and an arrow for each dependence.
func Iterations(options Options, scenes ...*visual.Scene) string {
	g := dot.NewPlot()
	g.Caption(0, -captionHeight, "Trips are numbered in the order in which they run.",
		"An arrow is solid if a trip reads what another wrote, and dashed if it overwrites what another used.")
	for column, scene := range scenes {
		p := plotter{&painter{Scene: scene, Options: options}, g, column * columnWidth, 0}
		title := "This step"
		if len(scenes) > 1 {
			title = [...]string{"Before", "After"}[min(column, 1)]
		}
		nests := p.nests()
		if len(nests) == 0 {
			g.Caption(p.x, 0, title+": there are no loops.")
		}
		for _, nest := range nests[:min(len(nests), maxNests)] {
			p.plot(title, nest)
		}
	}
	return g.String()
}

// A plotter draws one scene's nests, from a place downwards.
type plotter struct {
	*painter
	graph *dot.Graph
	x, y  int
}

func (p *plotter) nests() (nests []*ir.Op) {
	for op := range p.Module.Walk() {
		if len(dependence.InductionsOf(op)) > 0 && (nests == nil || !nests[len(nests)-1].Contains(op)) &&
			!p.hides(op.Enclosing(ir.IsolatedFromAbove)) {
			nests = append(nests, op)
		}
	}
	return nests
}

func (p *plotter) plot(title string, nest *ir.Op) {
	line, _ := p.Line(nest)
	title = fmt.Sprintf("%s: the nest on line %d", title, line+1)
	s, err := spaceOf(nest)
	if err != nil {
		p.graph.Caption(p.x, p.y, title, fmt.Sprintf("It is not drawn, as %v.", err))
		p.y += captionHeight
		return
	}
	if s.cropped {
		title += ", in part"
	}
	placement := "Trips are placed by their induction variables."
	if s.matrix != nil {
		placement = dot.Shorten("Trips are placed at their elements of "+p.ValueName(s.matrix.MemRef)+".", labelWidth)
	}
	p.graph.Caption(p.x, p.y, title, placement)
	dots := map[place]dot.Node{}
	for i, at := range s.order {
		x := p.x + slices.Index(s.axes[1], at[1])*dotPitch + dotPitch/3
		y := p.y + slices.Index(s.axes[0], at[0])*dotPitch + captionHeight
		dots[at] = p.graph.Dot(strconv.Itoa(i+1), fmt.Sprint("trip op", p.Number(s.writers[at])), x, y)
	}
	for _, a := range s.arrows {
		if a.flow {
			p.graph.Edge(dots[a.from], dots[a.to], "")
		} else {
			p.graph.DashedEdge(dots[a.from], dots[a.to], "")
		}
	}
	p.y += captionHeight + len(s.axes[0])*dotPitch
}
