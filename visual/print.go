package visual

import (
	"math"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// optionsFor returns how a step is printed, with mlir-opt's names.
func (r *run) optionsFor(step *Step) syntax.PrintOptions {
	return syntax.PrintOptions{Unverified: step.Failed, DebugInfo: r.located, LocalScope: r.located}
}

// print returns the text of an op, with each line's own op.
func (r *run) print(root *ir.Op, options syntax.PrintOptions) *Listing {
	r.spans.Ops = r.spans.Ops[:0]
	options.Spans = &r.spans
	listing := NewListing(syntax.String(root, options), ByOp)
	type openOp struct {
		end    int
		number Op
		source int32
	}
	open := []openOp{{end: math.MaxInt}} // the ops around the present line
	next, offset := r.spans.Ops, 0
	for i := range listing.Lines {
		line := &listing.Lines[i]
		start := offset + indentOf(line.Text)
		offset += len(line.Text) + 1
		for open[len(open)-1].end <= start {
			open = open[:len(open)-1]
		}
		for ; len(next) > 0 && next[0].Start <= start; next = next[1:] {
			if op := next[0].Op; next[0].End > start {
				open = append(open, openOp{next[0].End, r.number(op.ID()), int32(op.Loc.Line)})
			}
		}
		if n := len(open); n > 1 {
			line.Op, line.Source, line.Parent = open[n-1].number, open[n-1].source, open[n-2].number
		}
	}
	return listing
}
