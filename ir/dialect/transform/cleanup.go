package transform

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

func within(name, summary string) *ir.OpDef {
	return define(name, summary, Edits, &ir.OpDef{Format: "`to` $target" + targetType})
}

// The ops that clean up within their targets, and run passes.
var (
	ApplyCSE      = within("apply_cse", "Merges equal ops within each target.")
	ApplyDCE      = within("apply_dce", "Erases unused ops within each target.")
	ApplyLICM     = within("apply_licm", "Hoists the invariant ops out of each target loop.")
	ApplyPatterns = define("apply_patterns",
		"Applies the patterns that its region lists within each target, until nothing changes.", Edits, &ir.OpDef{
			View: ViewAs[ApplyPatternsOp],
			Attrs: []ir.AttrParam{
				ir.Flag("apply_cse"), Integer("max_iterations", -1), Integer("max_num_rewrites", -1),
			},
			Regions: []ir.RegionParam{{Name: "patterns", Blocks: ir.AtMostOneBlock}},
			Traits:  ir.NoTerminator | ir.GraphRegions,
			Format:  "`to` $target $patterns" + targetType,
		})
	ApplyPass = define("apply_registered_pass", "Runs a pass on each target.", Consumes, &ir.OpDef{
		View:    ViewAs[ApplyPassOp],
		Results: Handles("result"),
		Attrs:   []ir.AttrParam{{Name: "pass_name", Kind: ir.StringKind}, preset("options", ir.DictKind, ir.NewDict())},
		Format:  "$pass_name (`with` `options` `=` custom<Options>($options)^)? `to` $target" + signature,
	})
)

// The views of these ops.
type (
	ApplyPatternsOp struct{ StepOp }
	ApplyPassOp     struct{ StepOp }
)

// Options returns those that the pass is given.
func (a ApplyPassOp) Options() []ir.NamedAttr { return a.Attr("options").(*ir.DictAttr).Entries() }

// Directive supplies the options: a dictionary that is printed with every name in quotes, and every number with its type.
func (ApplyPassOp) Directive(string) *syntax.Directive {
	return &syntax.Directive{Parse: parseOptions, Print: printOptions}
}

func parseOptions(p *syntax.Parser, s *syntax.State, _ []string) {
	s.Set("options", p.AttrOfKind(&ir.DictKind))
}

func printOptions(p *syntax.Printer, op *ir.Op, _ []string) {
	p.Str("{")
	for i, option := range (ApplyPassOp{StepOp{op}}).Options() {
		p.Comma(i)
		p.Print(ir.NewString(option.Name), " = ")
		printOptionValue(p, option.Value)
	}
	p.Str("}")
}

func printOptionValue(p *syntax.Printer, value ir.Attr) {
	list, isList := value.(*ir.ArrayAttr)
	if !isList {
		p.Print(value)
		return
	}
	p.Str("[")
	for i, item := range list.Elems {
		p.Comma(i)
		printOptionValue(p, item)
	}
	p.Str("]")
}
