// Package scf defines structured control flow: loops and conditionals whose
// bodies are regions, and whose bounds and conditions are any values.
package scf

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

var ops ir.OpList

// Dialect is the scf dialect.
var Dialect = ir.NewDialect(ir.Dialect{Name: "scf", Summary: "Structured loops and conditionals.", Ops: &ops})

// Yield ends a region.
var Yield = ops.Add(&ir.OpDef{
	Name:    "scf.yield",
	Summary: "Ends a region, with values for the next trip of a loop or for the results of its op.",
	Inputs:  []ir.Param{{Name: "values", Arity: ir.Variadic}},
	Traits:  ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents: []string{"scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"},
	Format:  "attr-dict ($values^ `:` type($values))?",
})

// ExecuteRegion runs a region once.
var ExecuteRegion = ops.Add(&ir.OpDef{
	Name:    "scf.execute_region",
	Summary: "Runs its region once, which lets several blocks stand where only one may.",
	Results: []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Attrs:   []ir.AttrParam{ir.Flag("no_inline")},
	Regions: []ir.RegionParam{{Name: "body", Blocks: ir.SomeBlocks}},
	Traits:  ir.RecursiveEffects | ir.NoRegionArguments,
	View:    ir.ViewAs[ExecuteRegionOp],
})

// ExecuteRegionOp is a view of an [ExecuteRegion].
type ExecuteRegionOp struct{ *ir.Op }

func (e ExecuteRegionOp) Flows(from *ir.Op, _ []ir.Attr) []ir.Flow {
	if from == e.Op {
		return []ir.Flow{{To: e.Region(0)}}
	}
	isDeadEnd := !from.Is(Yield) && !from.Has(ir.Unregistered) && from.NumOperands() == 0 // such as llvm.unreachable
	if isDeadEnd {
		return nil
	}
	return []ir.Flow{{Inputs: e.Results()}}
}

func (ExecuteRegionOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Types("results", p.OptionalArrowTypes()...)
	s.Set("no_inline", ir.UnitIf(p.Accept("no_inline")))
	s.Region()
	s.AttrDict()
}

func (e ExecuteRegionOp) Print(p *syntax.Printer) {
	p.OptionalArrowTypes(e.Results())
	if e.NoInline() {
		p.Str(" no_inline")
	}
	p.Str(" ")
	p.Region(e.Region(0), syntax.Terminators)
	p.AttrDict(e.Op, "no_inline")
}

// fill adds a block with arguments of the given types to a region, and runs build at its end.
func fill(b *ir.Builder, region *ir.Region, types []ir.Type, build func(args []*ir.Value)) {
	block := b.AddBlock(region, types...)
	b.Within(ir.AtEnd(block), func() { build(block.Args()) })
}

// inductionVariables reads (%i, %j).
func inductionVariables(p *syntax.Parser) (args []syntax.Argument) {
	p.List("(", ")", func() { args = append(args, p.Argument(ir.Index)) })
	return args
}

func verifyInductions(op *ir.Op, inductions []*ir.Value) error {
	for _, induction := range inductions {
		if induction.Type() != ir.Index {
			return op.Errorf("counts with indices, but has an induction variable of type %v", induction.Type())
		}
	}
	return nil
}

func mixed(values ...*ir.Value) []ir.Mixed {
	list := make([]ir.Mixed, len(values))
	for i, v := range values {
		list[i].Value = v
	}
	return list
}
