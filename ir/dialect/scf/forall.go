package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// Forall is a nest of loops whose trips are threads.
var Forall = ops.Add(&ir.OpDef{
	Name:    "scf.forall",
	Summary: "Runs its body once for each point of a grid, in parallel; each run may fill a part of shared tensors.",
	Inputs: []ir.Param{
		shapes.Indices("lower"), shapes.Indices("upper"), shapes.Indices("step"),
		{Name: "outputs", Type: ir.RankedTensor, Arity: ir.Variadic},
	},
	Results: []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Attrs: []ir.AttrParam{
		{Name: staticControls[0], Kind: ir.I64Array},
		{Name: staticControls[1], Kind: ir.I64Array},
		{Name: staticControls[2], Kind: ir.I64Array},
		{Name: Mapping, Kind: ir.ArrayKind, Optional: true},
	},
	Regions:    []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Traits:     ir.RecursiveEffects | ir.AllocationScope,
	Terminator: InParallel,
	View:       ir.ViewAs[ForallOp],
})

// staticControls name the constant parts of the first three inputs of a [Forall].
var staticControls = [...]string{"staticLowerBound", "staticUpperBound", "staticStep"}

// Mapping names the attribute that assigns the dimensions of a [Forall] to processors. A [Parallel] made from it keeps that.
const Mapping = "mapping"

// ForallOp is a view of a [Forall].
type ForallOp struct{ *ir.Op }

// NewForall inserts a grid whose body holds only an empty [InParallel]. mapping may be nil.
func NewForall(b *ir.Builder, lower, upper, step []ir.Mixed, outputs []*ir.Value, mapping ir.Attr) ForallOp {
	state := ir.State{Types: ir.TypesOf(outputs), Attrs: []ir.NamedAttr{ir.Named(Mapping, mapping)}}
	for i, list := range [...][]ir.Mixed{lower, upper, step} {
		static, dynamic := ir.SplitMixed(list)
		state.Groups = append(state.Groups, dynamic)
		state.Attrs = append(state.Attrs, ir.Named(staticControls[i], ir.NewDenseArray(ir.I64, static...)))
	}
	state.Groups = append(state.Groups, outputs)
	op := b.Create(Forall, state)
	types := append(slices.Repeat([]ir.Type{ir.Index}, len(lower)), state.Types...)
	fill(b, op.Region(0), types, func([]*ir.Value) { b.AddBlock(b.Do(InParallel).Region(0)) })
	return ForallOp{op}
}

// Rank returns the number of induction variables.
func (f ForallOp) Rank() int { return len(f.StaticLowerBound()) }

func (f ForallOp) control(i int) []ir.Mixed {
	return ir.JoinMixed(f.IntsAttr(staticControls[i]), f.InputGroup(i))
}

// Lower returns the first value of each induction variable.
func (f ForallOp) Lower() []ir.Mixed { return f.control(0) }

// Upper returns the value that each induction variable stays below.
func (f ForallOp) Upper() []ir.Mixed { return f.control(1) }

// Step returns the distance between the values of each induction variable.
func (f ForallOp) Step() []ir.Mixed { return f.control(2) }

// SetControls changes the bounds and steps, but not their number.
func (f ForallOp) SetControls(lower, upper, step []ir.Mixed) {
	for i, list := range [...][]ir.Mixed{lower, upper, step} {
		static, dynamic := ir.SplitMixed(list)
		f.SetInputs(f.Def.Inputs[i].Name, dynamic...)
		f.SetAttr(staticControls[i], ir.NewDenseArray(ir.I64, static...))
	}
}

// Outputs returns the tensors that the results start as.
func (f ForallOp) Outputs() []*ir.Value { return f.InputGroup(3) }

// Inductions returns the variables that count.
func (f ForallOp) Inductions() []*ir.Value { return slices.Clip(f.Body().Args()[:f.Rank()]) }

// Shared returns the outputs as the body sees them.
func (f ForallOp) Shared() []*ir.Value { return f.Body().Args()[f.Rank():] }

// Combiners returns the block of the ops that write to the shared tensors.
func (f ForallOp) Combiners() *ir.Block { return f.Body().Last().Body() }

// IsNormalized reports whether every variable counts from 0 by 1.
func (f ForallOp) IsNormalized() bool {
	return shapes.AllAre(f.Lower(), 0) && shapes.AllAre(f.Step(), 1)
}

func (f ForallOp) InitRange() (start, end int) { return f.InputRange(3) }

func (f ForallOp) Loop() ir.Loop {
	return ir.Loop{
		Regions: f.Regions(), Inductions: f.Inductions(), Lower: f.Lower(), Upper: f.Upper(), Step: f.Step(),
		Inits: f.Outputs(), Carried: f.Shared(),
	}
}

// Flows passes no values: a result is put together by the combiners, not forwarded.
func (f ForallOp) Flows(from *ir.Op, _ []ir.Attr) []ir.Flow { return independentTrips(f.Op, from) }

func (f ForallOp) Verify() error {
	rank := f.Rank()
	for i, name := range staticControls {
		if static := f.IntsAttr(name); len(static) != rank || ir.CountDynamic(static) != len(f.InputGroup(i)) {
			return f.Errorf("needs a constant or value in '%s' for each of its %d dimensions", f.Def.Inputs[i].Name, rank)
		}
	}
	if args := f.Body().Args(); len(args) != rank+len(f.Outputs()) {
		return f.Errorf("needs an argument for each dimension and output, %d in all, but has %d",
			rank+len(f.Outputs()), len(args))
	}
	if mapping := f.Mapping(); len(mapping) > 0 && len(mapping) < rank {
		return f.Errorf("has %s, but maps only %d", ir.Plural(rank, "dimension"), len(mapping))
	}
	if err := verifyInductions(f.Op, f.Inductions()); err != nil {
		return err
	}
	return ir.VerifyCarried(f.Op, f.Outputs(), f.Shared())
}

func (ForallOp) Parse(p *syntax.Parser, s *syntax.State) {
	inductions := inductionVariables(p)
	// The short form states only the upper bounds.
	zeros, ones := make([]int64, len(inductions)), slices.Repeat([]int64{1}, len(inductions))
	static := [...][]int64{zeros, nil, ones}
	read := func(i int) {
		var dynamic []syntax.Operand
		static[i], dynamic = p.MixedList("(", ")")
		s.Input(s.Def.Inputs[i].Name, dynamic...)
	}
	if p.Accept("in") {
		read(1)
	} else {
		for i, keyword := range [...]string{"=", "to", "step"} {
			p.Expect(keyword)
			read(i)
		}
	}
	for i, name := range staticControls {
		s.Set(name, ir.NewDenseArray(ir.I64, static[i]...))
	}
	body := s.Region(append(inductions, p.Carried(s, "shared_outs", "outputs")...)...)
	s.AttrDict()
	if body.Empty() {
		body.Insert(&ir.Block{}, nil)
	}
	if last := body.Last().Last(); last == nil || !last.Has(ir.Terminator) {
		b := &p.Builder
		b.Loc = s.Loc
		b.Within(ir.AtEnd(body.Last()), func() { b.AddBlock(b.Do(InParallel).Region(0)) })
	}
}

func (f ForallOp) Print(p *syntax.Printer) {
	p.Print(" (", f.Inductions(), ")")
	write := func(i int, keyword string) {
		p.MixedList(keyword+"(", ")", f.IntsAttr(staticControls[i]), f.InputGroup(i))
	}
	if f.IsNormalized() {
		write(1, " in ")
	} else {
		write(0, " = ")
		write(1, " to ")
		write(2, " step ")
	}
	p.Carried("shared_outs", f.Shared(), f.Outputs())
	p.Str(" ")
	if f.NumResults() > 0 {
		p.Region(f.Region(0), syntax.Terminators)
	} else {
		p.Region(f.Region(0), 0)
	}
	p.AttrDict(f.Op, staticControls[:]...)
}

// InParallel ends the body of a [Forall].
var InParallel = ops.Add(&ir.OpDef{
	Name:    "scf.forall.in_parallel",
	Summary: "Ends a thread of scf.forall, with the ops that put its parts into the shared tensors.",
	Regions: []ir.RegionParam{{Name: "combiners", Blocks: ir.OneBlock}},
	Traits:  ir.Pure | ir.Terminator | ir.NoTerminator | ir.GraphRegions | ir.NoRegionArguments,
	Parents: []string{"scf.forall"},
	Format:  "$combiners attr-dict",
	View:    ir.ViewAs[InParallelOp],
})

// InParallelOp is a view of an [InParallel].
type InParallelOp struct{ *ir.Op }

// A Combiner puts one thread's part into a shared tensor, as tensor.parallel_insert_slice does.
type Combiner interface{ CombinesInto() *ir.Value }

func (i InParallelOp) VerifyRegions() error {
	shared := ForallOp{i.Parent()}.Shared()
	for op := range i.Body().Ops() {
		combiner, isCombiner := ir.As[Combiner](op)
		if !isCombiner {
			return i.Errorf("can hold only ops that put a part into a shared tensor, but holds '%s'", op.Name())
		}
		if !slices.Contains(shared, combiner.CombinesInto()) {
			return op.Errorf("must write to one of the shared_outs of its scf.forall")
		}
	}
	return nil
}
