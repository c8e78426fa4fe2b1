package graph

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/scf"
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
		"An arrow is solid if a trip uses what another made, and dashed if it overwrites what another used.")
	first, titles := step-1, []string{"Before", "After"}
	if step == 0 {
		first, titles = 0, []string{"This step"}
	}
	for column, title := range titles {
		err := compilation.WithScene(ctx, first+column, func(scene *visual.Scene) error {
			if !scene.IsValid() {
				return visual.ErrInvalid
			}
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
		isOutermost := isLoop(op) && (nests == nil || !nests[len(nests)-1].Contains(op))
		if isOutermost && !p.hides(visual.FunctionOf(op)) {
			nests = append(nests, op)
		}
	}
	for _, nest := range nests[:min(len(nests), maxNests)] {
		p.plot(title, nest)
	}
	if nests == nil {
		p.caption(title + ": there are no affine or scf loops that count.")
	} else if len(nests) > maxNests {
		p.caption("… and " + ir.Plural(len(nests)-maxNests, "more nest") + ".")
	}
}

// caption writes some sentences, and moves below them.
func (p *plotter) caption(sentences ...string) {
	var lines []string
	for _, sentence := range sentences {
		line := ""
		for word := range strings.FieldsSeq(sentence) {
			if len(line)+len(word) > labelWidth && line != "" {
				lines, line = append(lines, line), ""
			}
			line += dot.Shorten(word, labelWidth) + " "
		}
		lines = append(lines, line)
	}
	p.graph.Caption(p.x, p.y, lines...)
	p.y += (len(lines) + 2) * dot.LineHeight
}

// explain says how a space is to be read, and what it leaves out or takes for granted.
func (p *plotter) explain(s *space, nest *ir.Op) (sentences []string) {
	if s.matrix == nil {
		sentences = append(sentences, "Trips are placed by their induction variables.")
	} else {
		sentences = append(sentences, "Trips are placed at their elements of "+p.ValueName(s.matrix.MemRef)+".")
	}
	if s.merged {
		sentences = append(sentences, "A dot stands for all the trips at its place, and hides the arrows among them.")
	}
	if hasParallelLoop(nest) {
		sentences = append(sentences, "A parallel loop's trips may run in another order.")
	}
	if s.followed > 0 {
		sentences = append(sentences, fmt.Sprintf("Only the first %d trips were followed.", s.followed))
	}
	if s.guessed {
		sentences = append(sentences, fmt.Sprintf("Unknown sizes are taken to be %d.", side))
	}
	if overlaps := p.Overlaps(nest, func(_, _ *ir.Value) bool { return true }); overlaps != "" {
		sentences = append(sentences, "There may be more arrows if "+overlaps+".")
	}
	return sentences
}

func hasParallelLoop(nest *ir.Op) bool {
	for op := range nest.Walk() {
		if op.Is(affine.Parallel) || op.Is(scf.Parallel) || op.Is(scf.Forall) {
			return true
		}
	}
	return false
}

func (p *plotter) plot(title string, nest *ir.Op) {
	line, _ := p.Line(nest)
	title = fmt.Sprintf("%s: the nest on line %d", title, line+1)
	s, err := spaceOf(nest)
	if err != nil {
		p.caption(title, fmt.Sprintf("It is not drawn, as %v.", err))
		return
	}
	if s.cropped || s.followed > 0 {
		title += ", in part"
	}
	p.caption(slices.Insert(p.explain(s, nest), 0, title)...)
	dots := map[place]dot.Node{}
	for i, at := range s.order {
		x := p.x + slices.Index(s.axes[1], at[1])*dotPitch + dotPitch/3
		y := p.y + slices.Index(s.axes[0], at[0])*dotPitch
		dots[at] = p.graph.Dot(strconv.Itoa(i+1), fmt.Sprint("trip op", p.Number(s.ops[at])), x, y)
	}
	for _, a := range s.arrows {
		if a.flow {
			p.graph.Edge(dots[a.from], dots[a.to], "")
		} else {
			p.graph.DashedEdge(dots[a.from], dots[a.to], "")
		}
	}
	p.y += len(s.axes[0]) * dotPitch
}
