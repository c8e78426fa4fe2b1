package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// For is a counted loop with affine bounds.
var For = ops.Add(&ir.OpDef{
	Name:    "affine.for",
	Summary: "Counts by a constant step from the greatest lower bound up to the least upper one.",
	Inputs:  []ir.Param{shapes.Indices("lower"), shapes.Indices("upper"), {Name: "inits", Arity: ir.Variadic}},
	Results: []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Attrs: []ir.AttrParam{
		{Name: "lowerBoundMap", Kind: ir.MapKind},
		{Name: "upperBoundMap", Kind: ir.MapKind},
		{Name: "step", Kind: ir.IndexKind},
	},
	Regions:    []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Traits:     ir.RecursivelyPure | ir.AllocationScope,
	Terminator: Yield,
	View:       ir.ViewAs[ForOp],
})

// ForOp is a view of a [For].
type ForOp struct{ *ir.Op }

// NewFor inserts a loop. body builds a trip, and returns the values to carry
// on. If body is nil, the loop only yields what it carries.
func NewFor(b *ir.Builder, lower, upper ValueMap, step int64, inits []*ir.Value,
	body func(induction *ir.Value, carried []*ir.Value) []*ir.Value) ForOp {
	types := ir.TypesOf(inits)
	loop := ForOp{b.Create(For, ir.State{
		Groups: [][]*ir.Value{lower.Operands, upper.Operands, inits},
		Types:  types,
		Attrs: []ir.NamedAttr{
			ir.Named("lowerBoundMap", ir.NewMap(lower.Map)),
			ir.Named("upperBoundMap", ir.NewMap(upper.Map)),
			ir.Named("step", ir.NewIndex(step)),
		},
	})}
	b.Within(ir.AtEnd(b.AddBlock(loop.Region(0), append([]ir.Type{ir.Index}, types...)...)), func() {
		yielded := loop.Carried()
		if body != nil {
			yielded = body(loop.Induction(), yielded)
		}
		b.Do(Yield, yielded...)
	})
	return loop
}

// NewNest inserts a loop for each bound, outermost first, around what body builds.
func NewNest(b *ir.Builder, lower, upper []ir.Mixed, steps []int64, body func(inductions []*ir.Value)) []ForOp {
	loops, inductions := make([]ForOp, len(steps)), make([]*ir.Value, len(steps))
	b.Within(b.At, func() {
		for i, step := range steps {
			loops[i] = NewFor(b, BoundOf(lower[i]), BoundOf(upper[i]), step, nil, nil)
			inductions[i] = loops[i].Induction()
			b.At = loops[i].End()
		}
		body(inductions)
	})
	return loops
}

// BoundOf returns the bound that is a constant or one value.
func BoundOf(m ir.Mixed) ValueMap {
	if n, ok := m.Int(); ok {
		return Constant(n)
	}
	return Identity(m.Value)
}

// The two sides of a range. Each is also the position of its bound among the inputs and the attributes of a [For].
const (
	lowerSide = iota
	upperSide
)

func (f ForOp) bound(side int) ValueMap {
	return ValueMap{f.Properties()[side].(*ir.MapAttr).Map, f.InputGroup(side)}
}

func (f ForOp) setBound(side int, bound ValueMap) {
	f.SetInputs(f.Def.Inputs[side].Name, bound.Operands...)
	f.Properties()[side] = ir.NewMap(bound.Map)
}

// Lower returns the map whose greatest result is the first value of the induction variable.
func (f ForOp) Lower() ValueMap { return f.bound(lowerSide) }

// Upper returns the map whose results the induction variable stays below.
func (f ForOp) Upper() ValueMap { return f.bound(upperSide) }

// Step returns what each trip adds to the induction variable.
func (f ForOp) Step() int64 { return f.Properties()[2].(*ir.IntAttr).Int64() }

// SetLower changes the lower bound.
func (f ForOp) SetLower(bound ValueMap) { f.setBound(lowerSide, bound) }

// SetUpper changes the upper bound.
func (f ForOp) SetUpper(bound ValueMap) { f.setBound(upperSide, bound) }

// SetStep changes the step.
func (f ForOp) SetStep(step int64) { f.SetAttr("step", ir.NewIndex(step)) }

// Inits returns what the carried values start as.
func (f ForOp) Inits() []*ir.Value { return f.InputGroup(2) }

// SetInits changes what the carried values start as.
func (f ForOp) SetInits(inits ...*ir.Value) { f.SetInputs("inits", inits...) }

// Induction returns the variable that counts.
func (f ForOp) Induction() *ir.Value { return f.Body().Arg(0) }

// Carried returns the carried values as a trip receives them.
func (f ForOp) Carried() []*ir.Value { return f.Body().Args()[1:] }

// Yielded returns the carried values as a trip passes them on.
func (f ForOp) Yielded() []*ir.Value { return f.Body().Last().Operands() }

// End returns the point just before the body's terminator.
func (f ForOp) End() ir.Point { return ir.Before(f.Body().Last()) }

// TripCount returns how often the body runs, if both bounds are constants.
func (f ForOp) TripCount() (int64, bool) {
	lower, hasLower := f.Lower().Const()
	upper, hasUpper := f.Upper().Const()
	if !hasLower || !hasUpper {
		return 0, false
	}
	if upper <= lower {
		return 0, true
	}
	span := upper - lower
	fits := span > 0
	return num.CeilDiv(span, f.Step()), fits
}

func (f ForOp) Loop() ir.Loop {
	simple := func(bound ValueMap) []ir.Mixed {
		if n, ok := bound.Const(); ok {
			return []ir.Mixed{ir.Static(n)}
		}
		if v := bound.SoleValue(); v != nil {
			return []ir.Mixed{{Value: v}}
		}
		return nil
	}
	return ir.Loop{
		Regions: f.Regions(), Inductions: f.Body().Args()[:1:1],
		Lower: simple(f.Lower()), Upper: simple(f.Upper()), Step: []ir.Mixed{ir.Static(f.Step())},
		Inits: f.Inits(), Carried: f.Carried(), Yielded: f.Yielded(),
	}
}

func (f ForOp) AddInit(v *ir.Value) { f.SetInits(append(slices.Clone(f.Inits()), v)...) }

func (f ForOp) Flows(from *ir.Op, _ []ir.Attr) []ir.Flow {
	firstInit, _ := f.InputRange(2)
	trips, known := f.TripCount()
	return ir.CountedFlows(f.Op, from, firstInit, trips, known)
}

// Speculatable holds for a step of 1: a longer one may leap over the upper bound, wrap and never end.
func (f ForOp) Speculatable() bool { return f.Step() == 1 && f.HasTotalBounds() }

// HasTotalBounds reports whether its bounds may be computed where the loop would not have been reached.
func (f ForOp) HasTotalBounds() bool { return f.Lower().IsTotal() && f.Upper().IsTotal() }

func (f ForOp) Verify() error {
	if args := f.Body().Args(); len(args) == 0 || args[0].Type() != ir.Index {
		return f.Errorf("needs an induction variable of type index as its first argument")
	}
	if f.Step() <= 0 {
		return f.Errorf("needs a positive step, but has %d", f.Step())
	}
	for _, side := range [...]int{lowerSide, upperSide} {
		bound := f.bound(side)
		if len(bound.Results()) == 0 {
			return f.Errorf("needs at least one expression as its %s bound", f.Def.Inputs[side].Name)
		}
		if err := verifyInputs(f.Op, bound); err != nil {
			return err
		}
	}
	return ir.VerifyCarried(f.Op, f.Inits(), f.Carried())
}

func (f ForOp) Fold(folding *ir.Folding) bool {
	if results := f.knownResults(); len(results) > 0 {
		return folding.ToValues(results)
	}
	lower, upper := simplifyBound(f.Lower(), Greatest), simplifyBound(f.Upper(), Least)
	if lower.Equal(f.Lower()) && upper.Equal(f.Upper()) {
		return false
	}
	return folding.InPlace(func() {
		f.SetLower(lower)
		f.SetUpper(upper)
	})
}

func simplifyBound(bound ValueMap, x Extremum) ValueMap {
	if len(bound.Operands) == 0 && len(bound.Results()) == 1 {
		return bound
	}
	bound = bound.Simplified().Pruned(x)
	if n, ok := extremeOf(bound.Map, x); ok {
		return Constant(n)
	}
	return ValueMap{bound.Map.DropRepeatedResults(), bound.Operands}.Canonical()
}

// knownResults returns the results of a loop that never runs or that computes nothing, if they are known.
func (f ForOp) knownResults() []*ir.Value {
	trips, known := f.TripCount()
	if known && trips == 0 {
		return f.Inits()
	}
	if f.Body().First() != f.Body().Last() {
		return nil
	}
	results := slices.Clone(f.Yielded())
	for i, v := range results {
		position := slices.Index(f.Carried(), v)
		isCarried := position >= 0
		switch {
		case position == i: // every trip passes it on
			results[i] = f.Inits()[i]
		case isCarried && known && trips == 1: // the one trip swaps it with another
			results[i] = f.Inits()[position]
		case isCarried, v == f.Induction():
			return nil
		case !known: // a value from outside is the result only if there is a trip to yield it
			return nil
		}
	}
	return results
}

var extremumKeywords = [...]string{lowerSide: "max", upperSide: "min"}

func (ForOp) Parse(p *syntax.Parser, s *syntax.State) {
	induction := p.Argument(ir.Index)
	p.Expect("=")
	parseBound(p, s, lowerSide)
	p.Expect("to")
	parseBound(p, s, upperSide)
	step := int64(1)
	if p.Accept("step") {
		pos := p.Pos()
		step = p.Int()
		if step <= 0 {
			p.FailAt(pos, "the step of an affine loop must be positive")
		}
	}
	s.Set("step", ir.NewIndex(step))
	s.Region(append([]syntax.Argument{induction}, p.Carried(s, "iter_args", "inits")...)...)
	s.AttrDict()
}

func parseBound(p *syntax.Parser, s *syntax.State, side int) {
	input, name := s.Def.Inputs[side].Name, s.Def.Attrs[side].Name
	hasKeyword := p.Accept(extremumKeywords[side])
	switch pos := p.Pos(); {
	case p.PeekOperand():
		s.Input(input, p.Operand())
		s.Set(name, ir.NewMap(expr.NewMap(0, 1, expr.Symbol(0))))
	case p.PeekNumber():
		s.Set(name, ir.NewMap(expr.ConstMap(p.Int())))
	default:
		m := parseApplied(p, s, input)
		if len(m.Results) > 1 && !hasKeyword {
			p.FailAt(pos, "this %s bound has several expressions, so '%s' must precede it", input, extremumKeywords[side])
		}
		s.Set(name, m)
	}
}

func (f ForOp) Print(p *syntax.Printer) {
	p.Print(" ", f.Induction(), " = ")
	f.printBound(p, lowerSide)
	p.Str(" to ")
	f.printBound(p, upperSide)
	if step := f.Step(); step != 1 {
		p.Print(" step ", step)
	}
	p.Carried("iter_args", f.Carried(), f.Inits())
	p.Str(" ")
	p.Region(f.Region(0), syntax.UnlessImplied(f.Region(0)))
	p.AttrDict(f.Op, "lowerBoundMap", "upperBoundMap", "step")
}

func (f ForOp) printBound(p *syntax.Printer, side int) {
	bound := f.bound(side)
	switch first := bound.Results()[0]; {
	case len(bound.Results()) > 1:
		p.Print(extremumKeywords[side], " ")
	case len(bound.Operands) == 0 && first.IsConst():
		p.Int(first.Value)
		return
	case len(bound.Operands) == 1 && first.Kind == expr.KindSymbol:
		p.Value(bound.Operands[0])
		return
	}
	p.Attr(f.Properties()[side])
	printInputs(p, bound.Operands, bound.Map.Dims)
}
