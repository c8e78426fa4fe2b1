package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// Parallel is a nest of loops whose trips are independent.
var Parallel = ops.Add(&ir.OpDef{
	Name:    "scf.parallel",
	Summary: "A nest of loops whose trips may run in any order, and may reduce values to results.",
	Inputs: []ir.Param{
		shapes.Indices("lower"), shapes.Indices("upper"), shapes.Indices("step"),
		{Name: "inits", Arity: ir.Variadic},
	},
	Results:    []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Regions:    []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Traits:     ir.RecursiveEffects | ir.AllocationScope,
	Terminator: Reduce,
	View:       ir.ViewAs[ParallelOp],
})

// ParallelOp is a view of a [Parallel].
type ParallelOp struct{ *ir.Op }

// NewParallel inserts a parallel nest. body builds a trip, which gets an empty
// [Reduce] if there are no inits. If body is nil, the block is left empty.
func NewParallel(b *ir.Builder, lower, upper, step, inits []*ir.Value, body func(inductions []*ir.Value)) ParallelOp {
	op := b.Create(Parallel, ir.State{Groups: [][]*ir.Value{lower, upper, step, inits}, Types: ir.TypesOf(inits)})
	fill(b, op.Region(0), ir.TypesOf(lower), func(args []*ir.Value) {
		if body == nil {
			return
		}
		body(args)
		if len(inits) == 0 {
			b.Do(Reduce)
		}
	})
	return ParallelOp{op}
}

// Lower returns the first value of each induction variable.
func (l ParallelOp) Lower() []*ir.Value { return l.InputGroup(0) }

// Upper returns the value that each induction variable stays below.
func (l ParallelOp) Upper() []*ir.Value { return l.InputGroup(1) }

// Step returns the distance between the values of each induction variable.
func (l ParallelOp) Step() []*ir.Value { return l.InputGroup(2) }

// Inits returns the value that each reduction starts from.
func (l ParallelOp) Inits() []*ir.Value { return l.InputGroup(3) }

// Inductions returns the variables that count.
func (l ParallelOp) Inductions() []*ir.Value { return l.Body().Args() }

func (l ParallelOp) Loop() ir.Loop {
	return ir.Loop{
		Regions: l.Regions(), Inductions: l.Inductions(),
		Lower: mixed(l.Lower()...), Upper: mixed(l.Upper()...), Step: mixed(l.Step()...),
	}
}

// Flows passes no values: a result is computed by a reduction, not forwarded.
func (l ParallelOp) Flows(from *ir.Op, _ []ir.Attr) []ir.Flow { return independentTrips(l.Op, from) }

func independentTrips(loop, from *ir.Op) []ir.Flow {
	return []ir.Flow{{To: loop.Region(0), First: from.NumOperands()}, {First: from.NumOperands()}}
}

func (l ParallelOp) Verify() error {
	rank, reduce := len(l.Inductions()), l.Body().Last()
	switch {
	case rank == 0:
		return l.Errorf("needs at least one induction variable")
	case len(l.Lower()) != rank || len(l.Upper()) != rank || len(l.Step()) != rank:
		return l.Errorf("needs a lower bound, an upper bound and a step for each of its %d induction variables", rank)
	case slices.ContainsFunc(mixed(l.Step()...), isNotPositive):
		return l.Errorf("needs steps that are positive")
	case !reduce.Is(Reduce):
		return l.Errorf("must end its body in 'scf.reduce'")
	case reduce.NumOperands() != l.NumResults() || !ir.SameTypes(l.Inits(), l.Results()):
		return l.Errorf("has results %v, inits %v and %s, but needs one of each for each",
			ir.TypesOf(l.Results()), ir.TypesOf(l.Inits()), ir.Plural(reduce.NumOperands(), "reduction"))
	case !ir.SameTypes(reduce.Operands(), l.Results()):
		return reduce.Errorf("reduces %v, but its loop returns %v", ir.TypesOf(reduce.Operands()), ir.TypesOf(l.Results()))
	}
	return verifyInductions(l.Op, l.Inductions())
}

func isNotPositive(m ir.Mixed) bool {
	n, known := m.Int()
	return known && n <= 0
}

func (ParallelOp) Parse(p *syntax.Parser, s *syntax.State) {
	inductions := inductionVariables(p)
	for i, keyword := range [...]string{"=", "to", "step"} {
		p.Expect(keyword)
		s.Input(s.Def.Inputs[i].Name, p.OperandList("(", ")")...)
	}
	if p.Accept("init") {
		s.Input("inits", p.OperandList("(", ")")...)
	}
	types := p.OptionalArrowTypes()
	s.Types("inits", types...)
	s.Types("results", types...)
	s.Region(inductions...)
	s.AttrDict()
}

func (l ParallelOp) Print(p *syntax.Printer) {
	p.Print(" (", l.Inductions(), ") = (", l.Lower(), ") to (", l.Upper(), ") step (", l.Step(), ")")
	if inits := l.Inits(); len(inits) > 0 {
		p.Print(" init (", inits, ")")
	}
	p.OptionalArrowTypes(l.Results())
	p.Str(" ")
	p.Region(l.Region(0), syntax.Terminators)
	p.AttrDict(l.Op)
}

// Reduce ends the body of a [Parallel].
var Reduce = ops.Add(&ir.OpDef{
	Name:    "scf.reduce",
	Summary: "Ends a trip of a parallel loop. Each region says how two values of one operand combine.",
	Inputs:  []ir.Param{{Name: "operands", Arity: ir.Variadic}},
	Regions: []ir.RegionParam{{Name: "reductions", Blocks: ir.OneBlock, Variadic: true}},
	Traits:  ir.Terminator | ir.RecursiveEffects,
	Parents: []string{"scf.parallel"},
	View:    ir.ViewAs[ReduceOp],
})

// ReduceReturn ends a region of a [Reduce].
var ReduceReturn = ops.Add(&ir.OpDef{
	Name:    "scf.reduce.return",
	Summary: "The combination of the two values that a reduction was given.",
	Inputs:  []ir.Param{{Name: "value"}},
	Traits:  ir.Pure | ir.Terminator,
	Parents: []string{"scf.reduce"},
	Format:  "$value attr-dict `:` type($value)",
})

// ReduceOp is a view of a [Reduce].
type ReduceOp struct{ *ir.Op }

// NewReduce inserts a reduction of values, in which combine merges two of value i.
func NewReduce(b *ir.Builder, values []*ir.Value, combine func(i int, x, y *ir.Value) *ir.Value) *ir.Op {
	regions := make([]*ir.Region, len(values))
	for i := range regions {
		regions[i] = &ir.Region{}
	}
	op := b.Create(Reduce, ir.State{Operands: values, Regions: regions})
	for i, v := range values {
		fill(b, regions[i], []ir.Type{v.Type(), v.Type()}, func(args []*ir.Value) {
			b.Do(ReduceReturn, combine(i, args[0], args[1]))
		})
	}
	return op
}

func (r ReduceOp) Verify() error {
	if len(r.Regions()) != r.NumOperands() {
		return r.Errorf("has %s, but %s", ir.Plural(r.NumOperands(), "operand"), ir.Plural(len(r.Regions()), "region"))
	}
	return nil
}

func (r ReduceOp) VerifyRegions() error {
	for i, region := range r.Regions() {
		t, last := r.Operand(i).Type(), region.Entry().Last()
		switch {
		case !ir.HaveTypes(region.Args(), []ir.Type{t, t}):
			return r.Errorf("needs two arguments of type %v in region #%d", t, i)
		case !last.Is(ReduceReturn):
			return r.Errorf("must end region #%d in 'scf.reduce.return'", i)
		case last.Operand(0).Type() != t:
			return last.Errorf("returns %v, but the reduction is of %v", last.Operand(0).Type(), t)
		}
	}
	return nil
}

func (ReduceOp) Parse(p *syntax.Parser, s *syntax.State) {
	if p.Accept("(") {
		s.Input("operands", p.Operands()...)
		p.Expect(":")
		s.Types("operands", p.Types()...)
		p.Expect(")")
		p.Commas(func() { s.Region() })
	}
	s.AttrDict()
}

func (r ReduceOp) Print(p *syntax.Printer) {
	if r.NumOperands() > 0 {
		p.Print("(", r.Operands(), " : ", ir.TypesOf(r.Operands()), ")")
	}
	p.Str(" ")
	for i, region := range r.Regions() {
		p.Comma(i)
		p.Region(region, syntax.EntryArguments|syntax.Terminators)
	}
	p.AttrDict(r.Op)
}
