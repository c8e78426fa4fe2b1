package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/syntax"
)

// The branches are those of cf under other names, and have its views.
var (
	Br     = branch("llvm.br", cf.Br, cf.Br.View, optional("loop_annotation", ir.AnyAttr))
	CondBr = branch("llvm.cond_br", cf.CondBr, cf.CondBr.View, weights, optional("loop_annotation", ir.AnyAttr))
	Switch = branch("llvm.switch", cf.Switch, viewSwitch, cf.Switch.Attrs[0], cf.Switch.Attrs[1], weights)

	weights = optional("branch_weights", ir.I32Array)
)

func branch(name string, model *ir.OpDef, view func(*ir.Op) any, attrs ...ir.AttrParam) *ir.OpDef {
	inputs := slices.Clone(model.Inputs)
	for i := range inputs {
		if isPassed := inputs[i].Arity != ir.One; isPassed {
			inputs[i].Type = anyValue
		}
	}
	return ops.Add(&ir.OpDef{
		Name: name, Summary: model.Summary, Inputs: inputs, Attrs: attrs, Successors: model.Successors,
		Traits: model.Traits, Format: model.Format, View: view,
	})
}

// BranchWeights returns how often, relative to the others, a [CondBr] or a [Switch] takes each of its
// successors. ok is false if the op is of another kind, or does not say.
func BranchWeights(op *ir.Op) (counts []int64, ok bool) {
	if op.Def != CondBr && op.Def != Switch {
		return nil, false
	}
	return op.IntsAttr(weights.Name), op.HasAttr(weights.Name)
}

// SwitchOp is a view of a [Switch], which writes its default before the brackets.
type SwitchOp struct{ cf.SwitchOp }

func viewSwitch(op *ir.Op) any { return SwitchOp{cf.SwitchOp{Op: op}} }

func (SwitchOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Input("flag", p.Operand())
	p.Expect(":")
	flag := p.TypeOf(ir.AnySignless)
	s.Types("flag", flag)
	p.Expect(",")
	cf.ParseDest(p, s, "ifDefault")
	var values []ir.Attr
	var sizes []int64
	p.List("[", "]", func() {
		values = append(values, ir.NewInt(flag, p.Int()))
		p.Expect(":")
		sizes = append(sizes, cf.ParseDest(p, s, "ifCase"))
	})
	s.Attrs = append(s.Attrs, cf.CaseAttrs(flag, values, sizes)...)
	s.AttrDict()
}

func (s SwitchOp) Print(p *syntax.Printer) {
	cases := s.Cases()
	p.Print(" ", s.Flag(), " : ", s.Flag().Type(), ", ")
	cf.PrintDest(p, cases[0])
	p.Str(" [")
	for i, c := range cases[1:] {
		if i > 0 {
			p.Str(",")
		}
		p.Newline()
		p.Print("  ", c.Value.(*ir.IntAttr).Value.Int64(), ": ")
		cf.PrintDest(p, c)
	}
	p.Newline()
	p.Str("]")
	p.AttrDict(s.Op, cf.CaseValues, cf.CaseSegments)
}

// Unreachable ends a block that control never leaves.
var Unreachable = ops.Add(&ir.OpDef{
	Name:    "llvm.unreachable",
	Summary: "Marks a place that control never reaches.",
	Traits:  ir.Terminator,
	Format:  "attr-dict",
})

// Return ends a function, or the initializer of a global.
var Return = ops.Add(&ir.OpDef{
	Name:    "llvm.return",
	Summary: "Leaves the function, with its result if it has one.",
	Inputs:  []ir.Param{{Name: "arg", Type: anyValue, Arity: ir.Optional}},
	Traits:  ir.Pure | ir.Terminator | ir.ReturnLike,
	Format:  "attr-dict ($arg^ `:` type($arg))?",
	View:    ir.ViewAs[ReturnOp],
})

// ReturnOp is a view of a [Return].
type ReturnOp struct{ *ir.Op }

func (r ReturnOp) Verify() error {
	function, inFunction := ir.As[FuncOp](r.Parent())
	if !inFunction {
		return nil // a global checks its own initializer
	}
	results := function.FunctionType().Results()
	if !ir.HaveTypes(r.Operands(), results) {
		return r.Errorf("returns %v, but @%s is declared to return %v", ir.TypesOf(r.Operands()), function.SymbolName(), results)
	}
	return nil
}
