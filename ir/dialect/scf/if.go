package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// If runs one of two regions.
var If = ops.Add(&ir.OpDef{
	Name:       "scf.if",
	Summary:    "Runs the first region if the condition is true, and else the second.",
	Inputs:     []ir.Param{{Name: "condition", Type: ir.BoolOnly}},
	Results:    []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Regions:    []ir.RegionParam{{Name: "then", Blocks: ir.OneBlock}, {Name: "else", Blocks: ir.AtMostOneBlock}},
	Traits:     ir.RecursivelyPure | ir.NoRegionArguments,
	Terminator: Yield,
	View:       ir.ViewAs[IfOp],
})

// IfOp is a view of an [If].
type IfOp struct{ *ir.Op }

// NewIf inserts a conditional. Each function builds a region and returns what
// it yields; the region of one that is nil has no block.
func NewIf(b *ir.Builder, condition *ir.Value, types []ir.Type, then, otherwise func() []*ir.Value) IfOp {
	op := b.Create(If, ir.State{Operands: []*ir.Value{condition}, Types: types})
	for i, build := range [...]func() []*ir.Value{then, otherwise} {
		if build != nil {
			fill(b, op.Region(i), nil, func([]*ir.Value) { b.Do(Yield, build()...) })
		}
	}
	return IfOp{op}
}

// Condition returns the value that chooses a region.
func (i IfOp) Condition() *ir.Value { return i.Operand(0) }

// Then returns the block that runs if the condition is true.
func (i IfOp) Then() *ir.Block { return i.Body() }

// Else returns the block that runs if the condition is false, or nil.
func (i IfOp) Else() *ir.Block { return i.Region(1).Entry() }

func (i IfOp) Flows(from *ir.Op, constants []ir.Attr) []ir.Flow {
	if from != i.Op {
		return []ir.Flow{{Inputs: i.Results()}}
	}
	ifTrue, ifFalse := ir.Flow{To: i.Region(0)}, ir.Flow{} // without an else region, control just leaves
	if i.Else() != nil {
		ifFalse.To = i.Region(1)
	}
	switch condition, known := firstInt(constants); {
	case !known:
		return []ir.Flow{ifTrue, ifFalse}
	case condition != 0:
		return []ir.Flow{ifTrue}
	}
	return []ir.Flow{ifFalse}
}

// firstInt returns the first operand, a condition or an index, if that is known.
func firstInt(constants []ir.Attr) (int64, bool) {
	if len(constants) > 0 {
		if constant, ok := constants[0].(*ir.IntAttr); ok {
			return constant.Int64(), true
		}
	}
	return 0, false
}

func (i IfOp) Verify() error {
	if i.NumResults() > 0 && i.Else() == nil {
		return i.Errorf("has results, so it needs an else region to yield them too")
	}
	return nil
}

func (IfOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Input("condition", p.Operand())
	p.Branches(s)
}

func (i IfOp) Print(p *syntax.Printer) {
	p.Print(" ", i.Condition())
	if i.NumResults() > 0 {
		p.Print(" -> (", ir.TypesOf(i.Results()), ")")
	}
	p.Branches(i.Op)
}

// IndexSwitch runs one of several regions.
var IndexSwitch = ops.Add(&ir.OpDef{
	Name:    "scf.index_switch",
	Summary: "Runs the region whose case equals the index, or else the default one.",
	Inputs:  []ir.Param{{Name: "index", Type: ir.IndexOnly}},
	Results: []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Attrs:   []ir.AttrParam{{Name: "cases", Kind: ir.I64Array}},
	Regions: []ir.RegionParam{
		{Name: "default", Blocks: ir.OneBlock},
		{Name: "caseRegions", Blocks: ir.OneBlock, Variadic: true},
	},
	Traits:     ir.RecursiveEffects | ir.NoRegionArguments,
	Terminator: Yield,
	View:       ir.ViewAs[IndexSwitchOp],
})

// IndexSwitchOp is a view of an [IndexSwitch]. Its first region is the default one.
type IndexSwitchOp struct{ *ir.Op }

// Cases returns the index that chooses each region after the first.
func (s IndexSwitchOp) Cases() []int64 { return s.IntsAttr("cases") }

// Chosen returns the region that runs for an index.
func (s IndexSwitchOp) Chosen(index int64) *ir.Region {
	if i := slices.Index(s.Cases(), index); i >= 0 {
		return s.Region(1 + i)
	}
	return s.Region(0)
}

func (s IndexSwitchOp) Flows(from *ir.Op, constants []ir.Attr) (flows []ir.Flow) {
	if from != s.Op {
		return []ir.Flow{{Inputs: s.Results()}}
	}
	if index, known := firstInt(constants); known {
		return []ir.Flow{{To: s.Chosen(index)}}
	}
	for _, region := range s.Regions() {
		flows = append(flows, ir.Flow{To: region})
	}
	return flows
}

func (s IndexSwitchOp) Verify() error {
	cases := slices.Sorted(slices.Values(s.Cases()))
	if regions := len(s.Regions()) - 1; regions != len(cases) {
		return s.Errorf("has %s, but %s for them", ir.Plural(len(cases), "case"), ir.Plural(regions, "region"))
	}
	for i := 1; i < len(cases); i++ {
		if cases[i] == cases[i-1] {
			return s.Errorf("has the case %d twice", cases[i])
		}
	}
	return nil
}

func (IndexSwitchOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Input("index", p.Operand())
	s.AttrDict()
	if p.Accept("->") {
		s.Types("results", p.Types()...)
	}
	var cases []int64
	s.Regions = append(s.Regions, nil)
	for p.Accept("case") {
		cases = append(cases, p.Int())
		s.Region()
	}
	s.Set("cases", ir.NewDenseArray(ir.I64, cases...))
	p.Expect("default")
	s.Regions[0] = p.Region()
}

func (s IndexSwitchOp) Print(p *syntax.Printer) {
	p.Print(" ", s.Index())
	p.AttrDict(s.Op, "cases")
	if s.NumResults() > 0 {
		p.Print(" -> ", ir.TypesOf(s.Results()))
	}
	p.Str(" ")
	for i, index := range s.Cases() {
		p.Newline()
		p.Print("case ", index, " ")
		p.Region(s.Region(1+i), syntax.Terminators)
	}
	p.Newline()
	p.Str("default ")
	p.Region(s.Region(0), syntax.UnlessImplied(s.Region(0)))
}
