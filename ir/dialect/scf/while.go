package scf

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// While is a loop with a computed condition.
var While = ops.Add(&ir.OpDef{
	Name:    "scf.while",
	Summary: "Runs its two regions in turn until the condition that ends the first is false.",
	Inputs:  []ir.Param{{Name: "inits", Arity: ir.Variadic}},
	Results: []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Regions: []ir.RegionParam{{Name: "before", Blocks: ir.OneBlock}, {Name: "after", Blocks: ir.OneBlock}},
	Traits:  ir.RecursiveEffects,
	View:    ir.ViewAs[WhileOp],
})

// Condition ends the first region of a [While].
var Condition = ops.Add(&ir.OpDef{
	Name:    "scf.condition",
	Summary: "Passes values to the loop's second region if the condition is true, and else out of the loop.",
	Inputs:  []ir.Param{{Name: "condition", Type: ir.BoolOnly}, {Name: "values", Arity: ir.Variadic}},
	Traits:  ir.Pure | ir.Terminator,
	Parents: []string{"scf.while"},
	Format:  "`(` $condition `)` attr-dict ($values^ `:` type($values))?",
})

// WhileOp is a view of a [While].
type WhileOp struct{ *ir.Op }

// NewWhile inserts a loop whose two blocks have their arguments, and no ops yet.
func NewWhile(b *ir.Builder, inits []*ir.Value, results []ir.Type) WhileOp {
	op := b.Create(While, ir.State{Operands: inits, Types: results})
	b.AddBlock(op.Region(0), ir.TypesOf(inits)...)
	b.AddBlock(op.Region(1), results...)
	return WhileOp{op}
}

// Before returns the block that computes the condition.
func (w WhileOp) Before() *ir.Block { return w.Body() }

// After returns the block that runs while the condition holds.
func (w WhileOp) After() *ir.Block { return w.Region(1).Entry() }

// Condition returns the value that decides whether the loop goes on.
func (w WhileOp) Condition() *ir.Value { return w.Before().Last().Operand(0) }

// Forwarded returns the values that go to the second block, or out of the loop.
func (w WhileOp) Forwarded() []*ir.Value { return w.Before().Last().Operands()[1:] }

// Yielded returns the values that go back to the first block.
func (w WhileOp) Yielded() []*ir.Value { return w.After().Last().Operands() }

func (w WhileOp) Loop() ir.Loop {
	return ir.Loop{Regions: w.Regions(), Inits: w.Inits(), Carried: w.Before().Args(), Yielded: w.Yielded()}
}

func (w WhileOp) Flows(from *ir.Op, constants []ir.Attr) []ir.Flow {
	if from.Block() != w.Before() {
		return []ir.Flow{{To: w.Region(0), Inputs: w.Before().Args()}}
	}
	leave := ir.Flow{Inputs: w.Results(), First: 1}
	goOn := ir.Flow{To: w.Region(1), Inputs: w.After().Args(), First: 1}
	switch condition, known := firstInt(constants); {
	case !known:
		return []ir.Flow{leave, goOn}
	case condition != 0:
		return []ir.Flow{goOn}
	}
	return []ir.Flow{leave}
}

func (w WhileOp) Verify() error {
	for i, terminator := range [...]*ir.OpDef{Condition, Yield} {
		if !w.Region(i).Entry().Last().Is(terminator) {
			return w.Errorf("must end its region '%s' in '%s'", w.Def.Regions[i].Name, terminator.Name)
		}
	}
	return nil
}

func (WhileOp) Parse(p *syntax.Parser, s *syntax.State) {
	var args []syntax.Argument
	var inits []syntax.Operand
	if p.Peek("(") {
		args, inits = p.Assignments()
	}
	p.Expect(":")
	pos := p.Pos()
	signature := p.FunctionType()
	if len(signature.Inputs) != len(inits) {
		p.FailAt(pos, "the loop starts with %s, but this type has %s",
			ir.Plural(len(inits), "value"), ir.Plural(len(signature.Inputs), "input"))
	}
	for i := range args {
		args[i].Type = signature.Inputs[i]
	}
	s.Input("inits", inits...)
	s.Types("inits", signature.Inputs...)
	s.Types("results", signature.Results...)
	s.Region(args...)
	p.Expect("do")
	s.Region()
	s.AttrDictWithKeyword()
}

func (w WhileOp) Print(p *syntax.Printer) {
	if w.NumOperands() > 0 {
		p.Str(" ")
		p.Assignments(w.Before().Args(), w.Operands())
	}
	p.Str(" : ")
	p.FunctionalType(w.Operands(), w.Results())
	p.Str(" ")
	p.Region(w.Region(0), syntax.Terminators)
	p.Str(" do ")
	p.Region(w.Region(1), syntax.EntryArguments|syntax.Terminators)
	p.AttrDictWithKeyword(w.Op)
}
