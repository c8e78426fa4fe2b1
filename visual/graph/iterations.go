package graph

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dot"
	"github.com/irscope/irscope/visual"
)

const (
	maxNests = 3
	// The measures of a plot, in points.
	dotPitch      = 46
	captionHeight = 52
	columnWidth   = (side + 1) * dotPitch
)

// iterations plots the trips of the first loop nests before and after a step, side by
// side: a dot for each, numbered in the order of execution, and an arrow for each dependence.
func iterations(ctx context.Context, compilation *visual.Compilation, step int, options Options) (string, error) {
	g := dot.NewPlot()
	g.Caption(0, -captionHeight, "Trips are numbered in the order in which they run.",
		"An arrow is solid if a trip reads what another wrote, and dashed if it overwrites what another used.")
	first, titles := step-1, []string{"Before", "After"}
	if step == 0 {
		first, titles = 0, []string{"This step"}
	}
	for column, title := range titles {
		err := compilation.WithScene(ctx, first+column, func(scene *visual.Scene) error {
			p := plotter{painter: &painter{scene, options}, graph: g, x: column * columnWidth}
			p.plotNests(title)
			return nil
		})
		if err != nil {
			return "", err
		}
	}
	return g.String(), nil
}

// A plotter draws one scene's nests, from a place downwards.
type plotter struct {
	*painter
	graph *dot.Graph
	x, y  int
}

func (p *plotter) plotNests(title string) {
	var nests []*ir.Op
	for op := range p.Module.Walk() {
		isOutermost := len(dependence.InductionsOf(op)) > 0 && (nests == nil || !nests[len(nests)-1].Contains(op))
		if !isOutermost || p.hides(op.Enclosing(ir.IsolatedFromAbove)) {
			continue
		}
		p.plot(title, op)
		nests = append(nests, op)
		if len(nests) == maxNests {
			break
		}
	}
	if nests == nil {
		p.graph.Caption(p.x, 0, title+": there are no loops.")
	}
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
