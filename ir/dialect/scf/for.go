package scf

import (
	"math/big"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// For is a counted loop.
var For = ops.Add(&ir.OpDef{
	Name:    "scf.for",
	Summary: "Counts from a lower bound up to an upper one, and carries values from trip to trip.",
	Inputs: []ir.Param{
		{Name: "lower", Type: ir.SignlessOrIndex},
		{Name: "upper", Type: ir.SameAs("lower")},
		{Name: "step", Type: ir.SameAs("lower")},
		{Name: "inits", Arity: ir.Variadic},
	},
	Results:    []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Attrs:      []ir.AttrParam{ir.Flag("unsignedCmp")},
	Regions:    []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Traits:     ir.RecursivelyPure | ir.AllocationScope,
	Terminator: Yield,
	View:       ir.ViewAs[ForOp],
})

// ForControls is the number of operands of a [For] that precede its inits.
const ForControls = 3

// ForOp is a view of a [For].
type ForOp struct{ *ir.Op }

// NewFor inserts a loop. body builds a trip, and returns the values to carry
// on. If body is nil, the loop's block is left empty, without a terminator.
func NewFor(b *ir.Builder, lower, upper, step *ir.Value, inits []*ir.Value,
	body func(induction *ir.Value, carried []*ir.Value) []*ir.Value) ForOp {
	types := ir.TypesOf(inits)
	op := b.Create(For, ir.State{Groups: [][]*ir.Value{{lower, upper, step}, inits}, Types: types})
	fill(b, op.Region(0), append([]ir.Type{lower.Type()}, types...), func(args []*ir.Value) {
		if body != nil {
			b.Do(Yield, body(args[0], args[1:])...)
		}
	})
	return ForOp{op}
}

// NewNest inserts a loop for each bound, outermost first, with the carried
// values threaded through all of them. It returns the loops and their results.
func NewNest(b *ir.Builder, lower, upper, step, inits []*ir.Value,
	body func(inductions, carried []*ir.Value) []*ir.Value) (loops []ForOp, results []*ir.Value) {
	loops = make([]ForOp, len(lower))
	inductions := make([]*ir.Value, len(lower))
	var nest func(depth int, carried []*ir.Value) []*ir.Value
	nest = func(depth int, carried []*ir.Value) []*ir.Value {
		if depth == len(lower) {
			return body(inductions, carried)
		}
		trip := func(induction *ir.Value, carried []*ir.Value) []*ir.Value {
			inductions[depth] = induction
			return nest(depth+1, carried)
		}
		loops[depth] = NewFor(b, lower[depth], upper[depth], step[depth], carried, trip)
		return loops[depth].Results()
	}
	return loops, nest(0, inits)
}

// Lower returns the first value of the induction variable.
func (f ForOp) Lower() *ir.Value { return f.Operand(0) }

// Upper returns the value that the induction variable stays below.
func (f ForOp) Upper() *ir.Value { return f.Operand(1) }

// Step returns what each trip adds to the induction variable.
func (f ForOp) Step() *ir.Value { return f.Operand(2) }

// Inits returns what the carried values start as.
func (f ForOp) Inits() []*ir.Value { return f.Operands()[ForControls:] }

// Controls returns the lower bound, the upper bound and the step.
func (f ForOp) Controls() []*ir.Value { return f.Operands()[:ForControls] }

// Induction returns the variable that counts.
func (f ForOp) Induction() *ir.Value { return f.Body().Arg(0) }

// Carried returns the carried values as a trip receives them.
func (f ForOp) Carried() []*ir.Value { return f.Body().Args()[1:] }

// Yielded returns the carried values as a trip passes them on.
func (f ForOp) Yielded() []*ir.Value { return f.Body().Last().Operands() }

// IsUnsigned reports whether the bounds compare as unsigned numbers.
func (f ForOp) IsUnsigned() bool { return f.UnsignedCmp() }

// TripCount returns how often the body runs, if constants decide that.
func (f ForOp) TripCount() (int64, bool) {
	if f.Lower() == f.Upper() {
		return 0, true
	}
	var controls [ForControls]*big.Int
	for i := range controls {
		if constant, ok := ir.ConstantOf(f.Operand(i)).(*ir.IntAttr); ok {
			controls[i] = constant.Value.Big(!f.IsUnsigned())
		}
	}
	lower, upper, step := controls[0], controls[1], controls[2]
	switch {
	case lower == nil || upper == nil:
		return 0, false
	case upper.Cmp(lower) <= 0:
		return 0, true
	case step == nil || step.Sign() <= 0:
		return 0, false
	}
	one := big.NewInt(1)
	last := new(big.Int).Sub(upper, one)
	count := new(big.Int).Sub(last, lower)
	count.Div(count, step) // the trips after the first
	count.Add(count, one)
	return count.Int64(), count.IsInt64()
}

func (f ForOp) Loop() ir.Loop {
	return ir.Loop{
		Regions: f.Regions(), Inductions: f.Body().Args()[:1:1],
		Lower: mixed(f.Lower()), Upper: mixed(f.Upper()), Step: mixed(f.Step()), Unsigned: f.IsUnsigned(),
		Inits: f.Inits(), Carried: f.Carried(), Yielded: f.Yielded(),
	}
}

func (f ForOp) AddInit(v *ir.Value) { f.SetInputs("inits", append(slices.Clone(f.Inits()), v)...) }

func (f ForOp) Flows(from *ir.Op, _ []ir.Attr) []ir.Flow {
	trips, known := f.TripCount()
	return ir.CountedFlows(f.Op, from, ForControls, trips, known)
}

// Speculatable holds for a step of 1: a longer one may leap over the upper bound, wrap and never end.
func (f ForOp) Speculatable() bool { return ir.IsConstantInt(f.Step(), 1) }

func (f ForOp) Verify() error {
	if args := f.Body().Args(); len(args) == 0 || args[0].Type() != f.Lower().Type() {
		return f.Errorf("needs an induction variable of type %v, like its bounds, as its first argument", f.Lower().Type())
	}
	return ir.VerifyCarried(f.Op, f.Inits(), f.Carried())
}

func (ForOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Set("unsignedCmp", ir.UnitIf(p.Accept("unsigned")))
	induction := p.Argument(ir.Index)
	for i, keyword := range [ForControls]string{"=", "to", "step"} {
		p.Expect(keyword)
		s.Input(s.Def.Inputs[i].Name, p.Operand())
	}
	carried := p.Carried(s, "iter_args", "inits")
	if p.Accept(":") {
		induction.Type = p.Type()
	}
	s.Types("lower", induction.Type)
	s.Region(append([]syntax.Argument{induction}, carried...)...)
	s.AttrDict()
}

func (f ForOp) Print(p *syntax.Printer) {
	if f.IsUnsigned() {
		p.Str(" unsigned")
	}
	p.Print(" ", f.Induction(), " = ", f.Lower(), " to ", f.Upper(), " step ", f.Step())
	p.Carried("iter_args", f.Carried(), f.Inits())
	p.Str(" ")
	if t := f.Induction().Type(); t != ir.Index {
		p.Print(" : ", t, " ")
	}
	p.Region(f.Region(0), syntax.UnlessImplied(f.Region(0)))
	p.AttrDict(f.Op, "unsignedCmp")
}
