package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// The ops that evaluate a map.
var (
	Apply = evaluation("affine.apply", "The value of an affine expression.")
	Min   = evaluation("affine.min", "The least of several affine expressions.")
	Max   = evaluation("affine.max", "The greatest of several affine expressions.")
)

func evaluation(name, summary string) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name:    name,
		Summary: summary,
		Inputs:  []ir.Param{shapes.Indices("operands")},
		Results: []ir.Param{{Name: "result", Type: ir.IndexOnly}},
		Attrs:   []ir.AttrParam{{Name: MapName, Kind: ir.MapKind}},
		Traits:  ir.NoMemoryEffect,
		View:    ir.ViewAs[ApplyOp],
	})
}

// ApplyOp is a view of an [Apply], a [Min] or a [Max].
type ApplyOp struct{ *ir.Op }

// ValueMap returns the op's map with its operands.
func (a ApplyOp) ValueMap() ValueMap {
	return ValueMap{a.Properties()[0].(*ir.MapAttr).Map, a.Operands()}
}

// SetValueMap changes the op's map and operands.
func (a ApplyOp) SetValueMap(m ValueMap) {
	a.SetOperands(m.Operands)
	a.SetAttr(MapName, ir.NewMap(m.Map))
}

// Extremum returns which result of its map the op takes.
func (a ApplyOp) Extremum() Extremum { return a.Def == Max }

func (a ApplyOp) Speculatable() bool { return a.ValueMap().IsTotal() }

func (a ApplyOp) Verify() error {
	m := a.ValueMap()
	if err := verifyInputCount(a.Op, m); err != nil {
		return err
	}
	switch results := len(m.Results()); {
	case a.Def == Apply && results != 1:
		return a.Errorf("needs a map with one result, but %v has %d", m.Map, results)
	case results == 0:
		return a.Errorf("needs a map with at least one result")
	}
	if i := a.varyingSymbol(); i >= 0 {
		return a.Errorf("is given a value that an affine loop changes as symbol #%d; make it a dimension", i)
	}
	return nil
}

// varyingSymbol returns the first symbol of an [Apply] that can only be a dimension, or -1.
func (a ApplyOp) varyingSymbol() int {
	symbols := a.ValueMap().Symbols()
	if a.Def != Apply || len(symbols) == 0 {
		return -1
	}
	scope := Scope(a.Op)
	return slices.IndexFunc(symbols, func(v *ir.Value) bool { return !IsSymbolIn(v, scope) && IsDimIn(v, scope) })
}

func (a ApplyOp) Fold(f *ir.Folding) bool {
	m := a.ValueMap()
	input := m.ValueOf(m.Results()[0])
	isOneSymbol := len(m.Results()) == 1 && m.Map.Dims == 0
	if input != nil && (a.Def == Apply || isOneSymbol) {
		return f.ToValue(input)
	}
	known := m.knownResults(f.Constants)
	if n, ok := extremeOf(known, a.Extremum()); ok {
		return f.ToAttr(ir.NewIndex(n))
	}
	// A rewrite may have replaced a symbol of unknown origin by a value that is seen to vary.
	if a.varyingSymbol() >= 0 {
		return f.InPlace(func() { a.SetValueMap(m.Canonical()) })
	}
	if a.Def == Apply {
		// Constant inputs fail to give a constant only if the map divides by zero.
		return areAllInts(f.Constants) && f.ToAttr(ub.PoisonAttr)
	}
	return known != m.Map && f.InPlace(func() { a.SetAttr(MapName, ir.NewMap(known)) })
}

func areAllInts(constants []ir.Attr) bool {
	return !slices.ContainsFunc(constants, func(c ir.Attr) bool { return !ir.Is[*ir.IntAttr](c) })
}

// extremeOf returns the least or greatest result of a map, if all are constants.
func extremeOf(m *expr.Map, x Extremum) (int64, bool) {
	extreme := m.Results[0].Value
	for _, e := range m.Results {
		if !e.IsConst() {
			return 0, false
		}
		extreme = x.Of(extreme, e.Value)
	}
	return extreme, true
}

func (ApplyOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Set(MapName, parseApplied(p, s, "operands"))
	s.AttrDict()
}

func (a ApplyOp) Print(p *syntax.Printer) {
	p.Str(" ")
	p.Attr(a.Properties()[0])
	printInputs(p, a.Operands(), a.ValueMap().Map.Dims)
	p.AttrDict(a.Op, MapName)
}

// Emit inserts an [Apply], [Min] or [Max] of m exactly as it is.
func (m ValueMap) Emit(b *ir.Builder, def *ir.OpDef) *ir.Value {
	attrs := []ir.NamedAttr{ir.Named(MapName, ir.NewMap(m.Map))}
	return b.Create(def, ir.State{Operands: m.Operands, Attrs: attrs}).Result(0)
}

// NewApply inserts an [Apply] of m to the operands, exactly as given.
func NewApply(b *ir.Builder, m *expr.Map, operands ...*ir.Value) *ir.Value {
	return ValueMap{m, operands}.Emit(b, Apply)
}

// ComposedApply inserts an [Apply] that has absorbed constants, and the applications among its inputs.
func ComposedApply(b *ir.Builder, m *expr.Map, inputs ...ir.Mixed) *ir.Value {
	return Bind(m, inputs...).Composed().Emit(b, Apply)
}

// FoldedApply is like [ComposedApply], but inserts nothing if the result is a constant or an input.
func FoldedApply(b *ir.Builder, m *expr.Map, inputs ...ir.Mixed) ir.Mixed {
	return Bind(m, inputs...).Composed().Folded(b, Apply)
}

// Compute is [FoldedApply] for one expression, whose dimensions and then symbols are the inputs.
func Compute(b *ir.Builder, e *expr.Expr, inputs ...ir.Mixed) ir.Mixed {
	dims := expr.InferMaps([]*expr.Expr{e})[0].Dims
	if !slices.ContainsFunc(expr.Symbols(len(inputs)), e.Contains) {
		dims = len(inputs)
	}
	return FoldedApply(b, expr.NewMap(dims, len(inputs)-dims, e), inputs...)
}

// FoldedResults is [FoldedApply] for each result of m.
func FoldedResults(b *ir.Builder, m *expr.Map, inputs ...ir.Mixed) []ir.Mixed {
	results := make([]ir.Mixed, len(m.Results))
	for i := range results {
		results[i] = FoldedApply(b, m.SubMap(i), inputs...)
	}
	return results
}

// FoldedMin is like [FoldedApply], for the least result of m.
func FoldedMin(b *ir.Builder, m *expr.Map, inputs ...ir.Mixed) ir.Mixed {
	return Bind(m, inputs...).composeEach().Folded(b, Min)
}

// FoldedMax is like [FoldedApply], for the greatest result of m.
func FoldedMax(b *ir.Builder, m *expr.Map, inputs ...ir.Mixed) ir.Mixed {
	return Bind(m, inputs...).composeEach().Folded(b, Max)
}

// composeEach composes each result by itself, which lists inputs in the order of their first use.
func (m ValueMap) composeEach() ValueMap {
	parts := make([]ValueMap, len(m.Results()))
	for i, e := range m.Results() {
		parts[i] = m.With(e).Simplified()
	}
	return Concat(parts...).Canonical()
}

// Folded is like Emit, but inserts nothing if the result is a constant or an input.
func (m ValueMap) Folded(b *ir.Builder, def *ir.OpDef) ir.Mixed {
	if n, ok := extremeOf(m.Map, def == Max); ok && n != ir.Dynamic {
		return ir.Static(n)
	}
	if v := m.SoleValue(); v != nil {
		return ir.Mixed{Value: v}
	}
	return ir.Mixed{Value: m.Emit(b, def)}
}
