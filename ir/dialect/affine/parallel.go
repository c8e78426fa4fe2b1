package affine

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// Parallel is a nest of loops with affine bounds whose trips are independent.
var Parallel = ops.Add(&ir.OpDef{
	Name:    "affine.parallel",
	Summary: "A nest of affine loops whose trips may run in any order, and may reduce values to results.",
	Inputs:  []ir.Param{shapes.Indices("operands")},
	Results: []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Attrs: []ir.AttrParam{
		{Name: boundMaps[lowerSide], Kind: ir.MapKind},
		{Name: boundMaps[upperSide], Kind: ir.MapKind},
		{Name: boundGroups[lowerSide], Kind: groupsKind},
		{Name: boundGroups[upperSide], Kind: groupsKind},
		{Name: "steps", Kind: ir.I64List},
		{Name: "reductions", Kind: ir.ListOf(arith.AtomicKind.Kind())},
	},
	Regions:    []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Traits:     ir.RecursivelyPure | ir.AllocationScope,
	Terminator: Yield,
	View:       ir.ViewAs[ParallelOp],
})

// All lower bounds are the results of one map, and all upper bounds of another.
// A group says how many results in a row bound one variable.
var (
	boundMaps   = [...]string{"lowerBoundsMap", "upperBoundsMap"}
	boundGroups = [...]string{"lowerBoundsGroups", "upperBoundsGroups"}
	groupsKind  = ir.AttrSuch("a dense constant of i32", func(a ir.Attr) bool {
		dense, ok := a.(*ir.DenseAttr)
		return ok && ir.ElemOf(dense.Type()) == ir.I32
	})
)

// ParallelOp is a view of a [Parallel].
type ParallelOp struct{ *ir.Op }

// NewParallel inserts a parallel nest with an empty block. Each result has a
// reduction, which is a value of [arith.AtomicKind].
func NewParallel(b *ir.Builder, lower, upper []ValueMap, steps []int64, reductions []int64, types []ir.Type) ParallelOp {
	loop := ParallelOp{b.Detached(Parallel, ir.State{Types: types, Attrs: []ir.NamedAttr{
		ir.Named("reductions", ir.NewIntList(reductions)),
	}})}
	loop.SetControls(lower, upper, steps)
	b.Insert(loop.Op)
	b.AddBlock(loop.Region(0), indexTypes(len(steps))...)
	return loop
}

// SetControls changes the bounds and the step of every variable.
func (l ParallelOp) SetControls(lower, upper []ValueMap, steps []int64) {
	var joined [2]ValueMap
	for side, bounds := range [...][]ValueMap{lower, upper} {
		groups := make([]int64, len(bounds))
		for i, bound := range bounds {
			groups[i] = int64(len(bound.Results()))
		}
		l.SetAttr(boundGroups[side], groupsAttr(groups))
		joined[side] = Concat(bounds...)
		if len(bounds) > 1 {
			joined[side] = joined[side].Canonical()
		}
	}
	l.setBounds(joined[0], joined[1])
	l.SetAttr("steps", ir.NewIntList(steps))
}

func groupsAttr(groups []int64) ir.Attr {
	return ir.NewDenseInts(ir.Tensor([]int64{int64(len(groups))}, ir.I32), groups...)
}

func (l ParallelOp) setBounds(lower, upper ValueMap) {
	l.SetOperands(slices.Concat(lower.Operands, upper.Operands))
	l.SetAttr(boundMaps[lowerSide], ir.NewMap(lower.Map))
	l.SetAttr(boundMaps[upperSide], ir.NewMap(upper.Map))
}

// allBounds returns the one map that holds a side's bounds of all variables.
func (l ParallelOp) allBounds(side int) ValueMap {
	lower := l.LowerBoundsMap()
	if side == lowerSide {
		return ValueMap{lower, l.Operands()[:lower.Inputs()]}
	}
	return ValueMap{l.UpperBoundsMap(), l.Operands()[lower.Inputs():]}
}

func (l ParallelOp) bounds(side int) (bounds []ValueMap) {
	all := l.allBounds(side)
	rest := all.Results()
	for _, size := range l.IntsAttr(boundGroups[side]) {
		bounds = append(bounds, all.With(rest[:size]...))
		rest = rest[size:]
	}
	return bounds
}

// Lower returns the lower bound of each variable.
func (l ParallelOp) Lower() []ValueMap { return l.bounds(lowerSide) }

// Upper returns the upper bound of each variable.
func (l ParallelOp) Upper() []ValueMap { return l.bounds(upperSide) }

// Steps returns the step of each variable.
func (l ParallelOp) Steps() []int64 { return l.IntsAttr("steps") }

// Reductions returns how each result combines what the trips yield, as values of [arith.AtomicKind].
func (l ParallelOp) Reductions() []int64 { return l.IntsAttr("reductions") }

// Inductions returns the variables that count.
func (l ParallelOp) Inductions() []*ir.Value { return l.Body().Args() }

func (l ParallelOp) Loop() ir.Loop { return ir.Loop{Regions: l.Regions(), Inductions: l.Inductions()} }

func (l ParallelOp) Speculatable() bool {
	return !slices.ContainsFunc(slices.Concat(l.Lower(), l.Upper()), func(bound ValueMap) bool { return !bound.IsTotal() })
}

func (l ParallelOp) Verify() error {
	rank := len(l.Inductions())
	groups := func(side int) int { return l.Attr(boundGroups[side]).(*ir.DenseAttr).Len() }
	if len(l.Steps()) != rank || groups(lowerSide) != rank || groups(upperSide) != rank {
		return l.Errorf("needs a lower bound, an upper bound and a step for each of its %d induction variables", rank)
	}
	hasPositiveSteps := rank == 0 || slices.Min(l.Steps()) > 0
	if !ir.HaveTypes(l.Inductions(), indexTypes(rank)) || !hasPositiveSteps {
		return l.Errorf("needs induction variables of type index, with positive steps")
	}
	if inputs := l.LowerBoundsMap().Inputs() + l.UpperBoundsMap().Inputs(); inputs != l.NumOperands() {
		return l.Errorf("has %s, but its bounds take %d", ir.Plural(l.NumOperands(), "operand"), inputs)
	}
	for side := range boundMaps {
		if err := l.verifyBounds(side); err != nil {
			return err
		}
	}
	if len(l.Reductions()) != l.NumResults() {
		return l.Errorf("has %s, but %s", ir.Plural(l.NumResults(), "result"), ir.Plural(len(l.Reductions()), "reduction"))
	}
	for i, kind := range l.Reductions() {
		if name, t := arith.AtomicKind.Keywords(kind), l.Result(i).Type(); !canReduce(name, t) {
			return l.Errorf("can't reduce values of type %v with \"%s\"", t, name)
		}
	}
	return nil
}

func (l ParallelOp) verifyBounds(side int) error {
	total := 0
	for _, size := range l.IntsAttr(boundGroups[side]) {
		total += int(size)
		if size <= 0 {
			return l.Errorf("needs at least one expression in each bound")
		}
	}
	all := l.allBounds(side)
	if total != len(all.Results()) {
		return l.Errorf("has groups for %s, but %v has %d", ir.Plural(total, "bound"), all.Map, len(all.Results()))
	}
	return verifyInputs(l.Op, all)
}

// canReduce goes by the name of a reduction: those of floats end in f.
func canReduce(name string, t ir.Type) bool {
	switch {
	case name == "assign":
		return true
	case strings.HasSuffix(name, "f"):
		return ir.Is[*ir.FloatType](t)
	}
	return ir.Is[*ir.IntType](t)
}

func (l ParallelOp) Fold(f *ir.Folding) bool {
	oldLower, oldUpper := l.allBounds(lowerSide), l.allBounds(upperSide)
	lower, upper := oldLower.Composed(), oldUpper.Composed()
	if lower.Equal(oldLower) && upper.Equal(oldUpper) {
		return false
	}
	return f.InPlace(func() { l.setBounds(lower, upper) })
}

func (ParallelOp) Parse(p *syntax.Parser, s *syntax.State) {
	var inductions []syntax.Argument
	p.List("(", ")", func() { inductions = append(inductions, p.Argument(ir.Index)) })
	p.Expect("=")
	parseBounds(p, s, lowerSide)
	p.Expect("to")
	parseBounds(p, s, upperSide)
	steps := slices.Repeat([]int64{1}, len(inductions))
	if p.Accept("step") {
		m, _ := p.AffineMapOfValues("(", ")")
		var constant bool
		steps, constant = m.Consts()
		if !constant {
			s.Fail("needs steps that are constants")
		}
	}
	s.Set("steps", ir.NewIntList(steps))
	var reductions []int64
	if p.Accept("reduce") {
		p.List("(", ")", func() {
			pos, name := p.Pos(), p.StringLiteral()
			kind, known := arith.AtomicKind.Lookup(name)
			if !known {
				p.FailAt(pos, "a reduction must be %v", arith.AtomicKind.Kind())
			}
			reductions = append(reductions, kind)
		})
	}
	s.Set("reductions", ir.NewIntList(reductions))
	s.Types("results", p.OptionalArrowTypes()...)
	s.Region(inductions...)
	s.AttrDict()
}

// shareOperands adds to a list the operands that it lacks, and returns for each the leaf at its position there.
func shareOperands(list *[]syntax.Operand, operands []syntax.Operand, leaf func(int) *expr.Expr) (leaves []*expr.Expr) {
	for _, operand := range operands {
		isSame := func(other syntax.Operand) bool { return other.Name == operand.Name && other.Number == operand.Number }
		position := slices.IndexFunc(*list, isSame)
		if position < 0 {
			position = len(*list)
			*list = append(*list, operand)
		}
		leaves = append(leaves, leaf(position))
	}
	return leaves
}

// parseBounds reads a list such as (0, max(%i, 2)).
func parseBounds(p *syntax.Parser, s *syntax.State, side int) {
	var dims, symbols []syntax.Operand
	var results []*expr.Expr
	var groups []int64
	add := func(ownDims, ownSymbols []syntax.Operand, group ...*expr.Expr) {
		newDims := shareOperands(&dims, ownDims, expr.Dim)
		newSymbols := shareOperands(&symbols, ownSymbols, expr.Symbol)
		for _, e := range group {
			results = append(results, e.Replace(newDims, newSymbols))
		}
		groups = append(groups, int64(len(group)))
	}
	p.List("(", ")", func() {
		if p.Accept(extremumKeywords[side]) {
			m, operands := p.AffineMapOfValues("(", ")")
			add(operands[:m.Dims], operands[m.Dims:], m.Results...)
		} else {
			e, ownDims, ownSymbols := p.AffineExprOfValues()
			add(ownDims, ownSymbols, e)
		}
	})
	s.Input("operands", slices.Concat(dims, symbols)...)
	s.Set(boundMaps[side], ir.NewMap(expr.NewMap(len(dims), len(symbols), results...)))
	s.Set(boundGroups[side], groupsAttr(groups))
}

func (l ParallelOp) Print(p *syntax.Printer) {
	p.Print(" (", l.Inductions(), ") = (")
	l.printBounds(p, lowerSide)
	p.Str(") to (")
	l.printBounds(p, upperSide)
	p.Str(")")
	if steps := l.Steps(); len(steps) > 0 && slices.Max(steps) > 1 {
		p.MixedList(" step (", ")", steps, nil)
	}
	if l.NumResults() > 0 {
		p.Str(" reduce (")
		for i, kind := range l.Reductions() {
			p.Comma(i)
			p.Quoted(arith.AtomicKind.Keywords(kind))
		}
		p.Print(") -> (", ir.TypesOf(l.Results()), ")")
	}
	p.Str(" ")
	p.Region(l.Region(0), syntax.UnlessImplied(l.Region(0)))
	p.AttrDict(l.Op, boundMaps[lowerSide], boundMaps[upperSide], boundGroups[lowerSide], boundGroups[upperSide], "steps", "reductions")
}

func (l ParallelOp) printBounds(p *syntax.Printer, side int) {
	for i, bound := range l.bounds(side) {
		p.Comma(i)
		if len(bound.Results()) == 1 {
			p.AffineMapOfValues(bound.Map, bound.Operands)
			continue
		}
		p.Print(extremumKeywords[side], "(")
		p.AffineMapOfValues(bound.Map, bound.Operands)
		p.Str(")")
	}
}
