package transform

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// NamedSequence is a schedule that can be run by name.
var NamedSequence = ops.Add(&ir.OpDef{
	Name:    "transform.named_sequence",
	Summary: "A schedule with a name. The interpreter starts at @__transform_main, with a handle to the module.",
	Attrs:   ir.FunctionAttrs(),
	Regions: []ir.RegionParam{{Name: "body", Blocks: ir.AtMostOneBlock}},
	Traits:  ir.IsolatedFromAbove | ir.Symbol,
	View:    ir.ViewAs[NamedSequenceOp],
})

// NamedSequenceOp is a view of a [NamedSequence].
type NamedSequenceOp struct{ *ir.Op }

func (n NamedSequenceOp) functionType() *ir.FunctionType {
	return n.TypeAttr(ir.FunctionTypeAttr).(*ir.FunctionType)
}

// Consumes reports whether the sequence consumes one of its arguments.
func (n NamedSequenceOp) Consumes(arg int) bool {
	return ir.ArgAttrsOf(n.Op, arg).Get(ConsumedAttr) != nil
}

func (NamedSequenceOp) Parse(p *syntax.Parser, s *syntax.State) { p.Function(s) }
func (n NamedSequenceOp) Print(p *syntax.Printer)               { p.Function(n.Op) }

func (n NamedSequenceOp) Verify() error {
	if n.Parent() == nil || !n.Parent().HasAttr(WithNamedSequenceAttr) {
		return n.Errorf("must stand in a module that has the attribute transform.with_named_sequence")
	}
	t := n.functionType()
	if slices.ContainsFunc(slices.Concat(t.Inputs, t.Results), func(t ir.Type) bool { return !AnyHandle.Admits(t) }) {
		return n.Errorf("may take and give only handles and parameters")
	}
	return ir.VerifyFunction(n.Op, t.Inputs, t.Results)
}

func (n NamedSequenceOp) VerifyRegions() error {
	if n.Region(0).Empty() {
		return nil
	}
	return verifyYields(n.Op, n.functionType().Results)
}

func verifyYields(op *ir.Op, want []ir.Type) error {
	if end := op.Body().Last(); !end.Is(Yield) || !ir.HaveTypes(end.Operands(), want) {
		return end.Errorf("must be a transform.yield of %v", want)
	}
	return nil
}

// Yield ends a region of a schedule.
var Yield = ops.Add(&ir.OpDef{
	Name:    "transform.yield",
	Summary: "Ends a region of a schedule, with its results.",
	Inputs:  []ir.Param{Several("handles", ir.Read)},
	Traits:  ir.Terminator,
	Format:  "$handles attr-dict (`:` type($handles)^)?",
})

var failureMode = ir.AttrParam{Name: "failure_propagation_mode", Kind: oneOf("", "propagate", "suppress")}

// Suppresses reports whether a [Sequence] or [Include] goes on after a step that could not be applied.
func Suppresses(op *ir.Op) bool { return Chosen(op, failureMode) == "suppress" }

// Sequence runs steps in order.
var Sequence = ops.Add(&ir.OpDef{
	Name:           "transform.sequence",
	Summary:        "Runs the steps of its region in order, and says whether one that can't be applied ends it.",
	Inputs:         []ir.Param{{Name: "root", Type: OpHandle, Arity: ir.Optional}, Several("extra_bindings", 0)},
	Results:        []ir.Param{Several("results", 0)},
	Attrs:          []ir.AttrParam{failureMode},
	Regions:        []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Terminator:     Yield,
	DefaultDialect: Name,
	View:           ir.ViewAs[SequenceOp],
})

// SequenceOp is a view of a [Sequence].
type SequenceOp struct{ *ir.Op }

func (q SequenceOp) VerifyRegions() error {
	args := q.Body().Args()
	takesRoot := len(args) > 0 && OpHandle.Admits(args[0].Type())
	fitsOperands := q.NumOperands() == 0 || ir.SameTypes(args, q.Operands())
	if !takesRoot || !fitsOperands {
		return q.Errorf("needs a region that takes a handle to ops, and an argument for each other operand")
	}
	return verifyYields(q.Op, ir.TypesOf(q.Results()))
}

func (SequenceOp) Parse(p *syntax.Parser, s *syntax.State) {
	if operands := p.Operands(); len(operands) > 0 {
		s.Input("root", operands[0])
		s.Input("extra_bindings", operands[1:]...)
		p.Expect(":")
		parenthesized := p.Accept("(")
		types := p.Types()
		s.Types("root", types[0])
		s.Types("extra_bindings", types[1:]...)
		if parenthesized {
			p.Expect(")")
		}
	}
	if p.Accept("->") {
		s.Types("results", p.Types()...)
	}
	p.Expect("failures", "(")
	s.Set(failureMode.Name, p.AttrOfKind(&failureMode.Kind))
	p.Expect(")")
	s.AttrDictWithKeyword()
	s.Region()
}

func (q SequenceOp) Print(p *syntax.Printer) {
	p.Print(" ", q.Operands())
	switch q.NumOperands() {
	case 0:
	case 1:
		p.Print(" : ", q.Operand(0).Type())
	default:
		p.Print(" : (", ir.TypesOf(q.Operands()), ")")
	}
	if q.NumResults() > 0 {
		p.Print(" -> ", ir.TypesOf(q.Results()))
	}
	p.Print(" failures(", Chosen(q.Op, failureMode), ")")
	p.AttrDictWithKeyword(q.Op, failureMode.Name)
	p.Str(" ")
	p.Region(q.Region(0), syntax.EntryArguments|syntax.UnlessImplied(q.Region(0)))
}

// Include runs a named sequence.
var Include = ops.Add(&ir.OpDef{
	Name:    "transform.include",
	Summary: "Runs a named sequence on some handles.",
	Inputs:  []ir.Param{Several("operands", 0)},
	Results: []ir.Param{Several("results", 0)},
	Attrs:   []ir.AttrParam{{Name: "target", Kind: ir.SymbolRefKind}, failureMode},
	Format:  "$target `failures` `(` $failure_propagation_mode `)` `(` $operands `)`" + signature,
	View:    ir.ViewAs[IncludeOp],
})

// IncludeOp is a view of an [Include].
type IncludeOp struct{ *ir.Op }

// Sequence returns what it runs.
func (i IncludeOp) Sequence(symbols *ir.Symbols) (NamedSequenceOp, bool) {
	return ir.As[NamedSequenceOp](symbols.Resolve(i.Op, i.Target().(*ir.SymbolRefAttr)))
}

func (i IncludeOp) VerifySymbols(symbols *ir.Symbols) error {
	t := ir.Function(ir.TypesOf(i.Operands()), ir.TypesOf(i.Results()))
	if sequence, ok := i.Sequence(symbols); !ok || sequence.functionType() != t {
		return i.Errorf("needs %v to be a transform.named_sequence of type %v", i.Target(), t)
	}
	return nil
}

// Foreach runs its region once for each payload op.
var Foreach = ops.Add(&ir.OpDef{
	Name:       "transform.foreach",
	Summary:    "Runs its region once for each item of its handles, and gathers what the region yields.",
	Inputs:     []ir.Param{Several("targets", 0)},
	Results:    []ir.Param{Several("results", 0)},
	Regions:    []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Terminator: Yield,
	Format:     "$targets `:` type($targets) (`->` type($results)^)? $body attr-dict",
	View:       ir.ViewAs[ForeachOp],
})

// ForeachOp is a view of a [Foreach].
type ForeachOp struct{ *ir.Op }

func (f ForeachOp) VerifyRegions() error {
	if f.NumOperands() == 0 || !ir.SameTypes(f.Body().Args(), f.Operands()) {
		return f.Errorf("needs at least one handle, and a region with an argument for each")
	}
	return verifyYields(f.Op, ir.TypesOf(f.Results()))
}
