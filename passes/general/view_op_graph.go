package general

import (
	"fmt"
	"io"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dot"
	"github.com/irscope/irscope/passes"
)

// ViewOpGraph prints the IR for Graphviz, and changes nothing.
var ViewOpGraph = &passes.Pass{
	Name:    "view-op-graph",
	Summary: "Prints the ops and their data flow as a Graphviz graph.",
	Options: []passes.Option{
		{Name: "max-label-len", Kind: passes.Int, Default: "20", Doc: "Cuts each attribute and type to this many characters."},
		{Name: "print-attrs", Kind: passes.Bool, Default: "true", Doc: "Shows each op's attributes."},
		{Name: "print-control-flow-edges", Kind: passes.Bool, Doc: "Draws an edge from each op to the next."},
		{Name: "print-data-flow-edges", Kind: passes.Bool, Default: "true", Doc: "Draws an edge from each value to its users."},
		{Name: "print-result-types", Kind: passes.Bool, Default: "true", Doc: "Shows the types of each op's results."},
	},
	Run: viewOpGraph,
}

func viewOpGraph(r *passes.Run) error {
	short := func(text string) string { return dot.Shorten(text, int(r.Int("max-label-len"))) }
	opLook := func(op *ir.Op, _ bool) dot.Look {
		lines := []string{op.Name()}
		if r.Bool("print-attrs") {
			for _, attr := range op.Attrs() {
				lines = append(lines, attr.Name+" = "+short(ir.Text(attr.Value)))
			}
		}
		if r.Bool("print-result-types") {
			for _, result := range op.Results() {
				lines = append(lines, "-> "+short(ir.Text(result.Type())))
			}
		}
		return dot.Look{Lines: lines}
	}
	valueLook := func(v *ir.Value) dot.Look {
		kind := "result"
		if v.Op() == nil {
			kind = "argument"
		}
		return dot.Look{Lines: []string{fmt.Sprintf("%s %d: %s", kind, v.Index(), short(ir.Text(v.Type())))}, Fill: dot.Grey}
	}
	style := dot.DataFlow{
		Op: opLook, Value: valueLook,
		HideValues: !r.Bool("print-data-flow-edges"), ShowOrder: r.Bool("print-control-flow-edges"),
	}
	_, err := io.WriteString(r.Log(), style.Draw(r.Op).String())
	return err
}
