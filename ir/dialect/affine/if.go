package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// If runs one of two regions, by an affine condition.
var If = ops.Add(&ir.OpDef{
	Name:       "affine.if",
	Summary:    "Runs the first region if its operands lie in an integer set, and else the second.",
	Inputs:     []ir.Param{shapes.Indices("operands")},
	Results:    []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Attrs:      []ir.AttrParam{{Name: "condition", Kind: ir.SetKind}},
	Regions:    []ir.RegionParam{{Name: "then", Blocks: ir.OneBlock}, {Name: "else", Blocks: ir.AtMostOneBlock}},
	Traits:     ir.RecursivelyPure | ir.NoRegionArguments,
	Terminator: Yield,
	View:       ir.ViewAs[IfOp],
})

// IfOp is a view of an [If].
type IfOp struct{ *ir.Op }

// NewIf inserts a conditional. Each function builds a region and returns what
// it yields; the region of one that is nil has no block.
func NewIf(b *ir.Builder, set *expr.Set, operands []*ir.Value, types []ir.Type, then, otherwise func() []*ir.Value) IfOp {
	op := b.Create(If, ir.State{Operands: operands, Types: types,
		Attrs: []ir.NamedAttr{ir.Named("condition", ir.NewSet(set))}})
	for i, build := range [...]func() []*ir.Value{then, otherwise} {
		if build != nil {
			b.Within(ir.AtEnd(b.AddBlock(op.Region(i))), func() { b.Do(Yield, build()...) })
		}
	}
	return IfOp{op}
}

// Set returns the condition.
func (i IfOp) Set() *expr.Set { return i.Properties()[0].(*ir.SetAttr).Set }

// Constraints returns the expressions of the condition with their operands.
func (i IfOp) Constraints() ValueMap { return ValueMap{i.Set().AsMap(), i.Operands()} }

// SetConstraints changes the expressions of the condition, but not which of them are equalities.
func (i IfOp) SetConstraints(m ValueMap) {
	i.SetOperands(m.Operands)
	i.SetAttr("condition", ir.NewSet(i.Set().WithMap(m.Map)))
}

// Else returns the block that runs if the condition is false, or nil.
func (i IfOp) Else() *ir.Block { return i.Region(1).Entry() }

func (i IfOp) Flows(from *ir.Op, _ []ir.Attr) []ir.Flow {
	switch {
	case from != i.Op:
		return []ir.Flow{{Inputs: i.Results()}}
	case i.Else() == nil:
		return []ir.Flow{{To: i.Region(0)}, {}}
	}
	return []ir.Flow{{To: i.Region(0)}, {To: i.Region(1)}}
}

func (i IfOp) Speculatable() bool { return i.Constraints().IsTotal() }

func (i IfOp) Verify() error {
	if i.NumResults() > 0 && i.Else() == nil {
		return i.Errorf("has results, so it needs an else region to yield them too")
	}
	return verifyInputs(i.Op, i.Constraints())
}

func (i IfOp) Fold(f *ir.Folding) bool {
	old := i.Constraints()
	simple := old.Canonical()
	if slices.ContainsFunc(old.Operands, isApplied) {
		simple = old.Simplified()
	}
	return !simple.Equal(old) && f.InPlace(func() { i.SetConstraints(simple) })
}

func (IfOp) Parse(p *syntax.Parser, s *syntax.State) {
	pos := p.Pos()
	set, ok := p.Attr().(*ir.SetAttr)
	if !ok {
		p.FailAt(pos, "expected an integer set")
	}
	s.Set("condition", set)
	parseInputs(p, s, "operands", set.Dims, set.Symbols)
	p.Branches(s)
}

func (i IfOp) Print(p *syntax.Printer) {
	p.Print(" ", i.Condition())
	printInputs(p, i.Operands(), i.Set().Dims)
	p.OptionalArrowTypes(i.Results())
	p.Branches(i.Op, "condition")
}
