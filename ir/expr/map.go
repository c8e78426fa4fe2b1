package expr

import (
	"slices"

	"github.com/irscope/irscope/ir/intern"
)

// A Map is a function from dimensions and symbols to a list of results. Make one
// with NewMap.
type Map struct {
	Dims, Symbols int
	Results       []*Expr
}

var maps intern.Table[Map]

// NewMap returns the map with the given results.
func NewMap(dims, symbols int, results ...*Expr) *Map {
	key := intern.Refs(intern.NewKey().Int(int64(dims)).Int(int64(symbols)), results)
	return maps.Get(key, func() *Map { return &Map{dims, symbols, slices.Clip(slices.Clone(results))} })
}

// ConstMap returns () -> (v).
func ConstMap(v int64) *Map { return NewMap(0, 0, Const(v)) }

// InferMaps returns a map for each list of results. They all have as many
// dimensions and symbols as any of them needs.
func InferMaps(lists ...[]*Expr) []*Map {
	var count [KindSymbol + 1]int
	for _, result := range slices.Concat(lists...) {
		result.Walk(func(e *Expr) { count[e.Kind] = max(count[e.Kind], e.Position()+1) })
	}
	inferred := make([]*Map, len(lists))
	for i, results := range lists {
		inferred[i] = NewMap(count[KindDim], count[KindSymbol], results...)
	}
	return inferred
}

// Inputs returns the number of dimensions and symbols.
func (m *Map) Inputs() int { return m.Dims + m.Symbols }

// IsPureAffine reports whether m multiplies and divides only by constants.
func (m *Map) IsPureAffine() bool {
	return !slices.ContainsFunc(m.Results, func(e *Expr) bool { return e.semiAffine })
}

// SingleConst returns the only result of m, if that is a constant.
func (m *Map) SingleConst() (int64, bool) {
	if len(m.Results) != 1 || !m.Results[0].IsConst() {
		return 0, false
	}
	return m.Results[0].Value, true
}

// Consts returns the results of m, if they are all constants.
func (m *Map) Consts() ([]int64, bool) {
	values := make([]int64, len(m.Results))
	for i, result := range m.Results {
		if !result.IsConst() {
			return nil, false
		}
		values[i] = result.Value
	}
	return values, true
}

// UsesDim reports whether dimension i appears in a result.
func (m *Map) UsesDim(i int) bool {
	return slices.ContainsFunc(m.Results, func(e *Expr) bool { return e.UsesDim(i) })
}

// UsesSymbol reports whether symbol i appears in a result.
func (m *Map) UsesSymbol(i int) bool {
	return slices.ContainsFunc(m.Results, func(e *Expr) bool { return e.UsesSymbol(i) })
}

// WithResults returns the map with the inputs of m and other results.
func (m *Map) WithResults(results ...*Expr) *Map { return NewMap(m.Dims, m.Symbols, results...) }

// SubMap keeps the results at the given positions, in that order.
func (m *Map) SubMap(positions ...int) *Map {
	results := make([]*Expr, len(positions))
	for i, position := range positions {
		results[i] = m.Results[position]
	}
	return m.WithResults(results...)
}

// Slice keeps the results from start up to end.
func (m *Map) Slice(start, end int) *Map { return m.WithResults(m.Results[start:end]...) }

// DropResults removes the results at the given positions.
func (m *Map) DropResults(positions ...int) *Map {
	var results []*Expr
	for i, result := range m.Results {
		if !slices.Contains(positions, i) {
			results = append(results, result)
		}
	}
	return m.WithResults(results...)
}

// InsertResult adds a result at a position.
func (m *Map) InsertResult(position int, result *Expr) *Map {
	return m.WithResults(slices.Insert(slices.Clone(m.Results), position, result)...)
}

// DropZeroResults removes the results that are the constant 0.
func (m *Map) DropZeroResults() *Map {
	return m.WithResults(slices.DeleteFunc(slices.Clone(m.Results), func(e *Expr) bool { return e.Is(0) })...)
}

// DropRepeatedResults removes each result that equals the one before it.
func (m *Map) DropRepeatedResults() *Map {
	return m.WithResults(slices.Compact(slices.Clone(m.Results))...)
}

// Transform returns the map with the given inputs whose results are f of m's.
func (m *Map) Transform(dims, symbols int, f func(*Expr) *Expr) *Map {
	results := make([]*Expr, 0, 8)
	for _, result := range m.Results {
		results = append(results, f(result))
	}
	return NewMap(dims, symbols, results...)
}

// Replace applies Expr.Replace to every result, and gives the map new numbers of
// dimensions and symbols.
func (m *Map) Replace(dims, symbols []*Expr, newDims, newSymbols int) *Map {
	return m.Transform(newDims, newSymbols, func(e *Expr) *Expr { return e.Replace(dims, symbols) })
}

// ShiftSymbols makes room for shift new symbols before the first.
func (m *Map) ShiftSymbols(shift, first int) *Map {
	return m.Transform(m.Dims, m.Symbols+shift, func(e *Expr) *Expr { return e.ShiftSymbols(shift, first) })
}

// Compose returns the map that applies inner and then m. Its symbols are those
// of m followed by those of inner.
func (m *Map) Compose(inner *Map) *Map {
	inner = inner.ShiftSymbols(m.Symbols, 0)
	return m.Replace(inner.Results, nil, inner.Dims, inner.Symbols)
}

// Eval returns the results at a point, given as dimensions and then symbols. It
// reports false if one of them is undefined.
func (m *Map) Eval(inputs []int64) (values []int64, ok bool) {
	values = make([]int64, len(m.Results))
	for i, result := range m.Results {
		values[i], ok = result.Eval(inputs[:m.Dims], inputs[m.Dims:])
		if !ok {
			return nil, false
		}
	}
	return values, true
}

// PartialEval turns each result whose inputs are all known into a constant. known
// is asked about an input by its position among dimensions and then symbols.
func (m *Map) PartialEval(known func(input int) (int64, bool)) *Map {
	inputs, isKnown := make([]int64, m.Inputs()), make([]bool, m.Inputs())
	for i := range inputs {
		inputs[i], isKnown[i] = known(i)
	}
	return m.Transform(m.Dims, m.Symbols, func(result *Expr) *Expr {
		v, ok := result.Eval(inputs[:m.Dims], inputs[m.Dims:])
		result.Walk(func(e *Expr) { ok = ok && (!e.isInput() || isKnown[e.input(m.Dims)]) })
		if ok {
			return Const(v)
		}
		return result
	})
}

// input returns the position of a dimension or symbol among all the inputs.
func (e *Expr) input(dims int) int {
	if e.Kind == KindSymbol {
		return dims + e.Position()
	}
	return e.Position()
}

// UnusedDims marks the dimensions that none of the maps uses. The maps, of which
// there must be one, have the same inputs.
func UnusedDims(list ...*Map) []bool {
	marks := slices.Repeat([]bool{true}, list[0].Dims)
	for _, m := range list {
		for _, result := range m.Results {
			result.Walk(func(e *Expr) {
				if e.Kind == KindDim {
					marks[e.Value] = false
				}
			})
		}
	}
	return marks
}

// DropDims removes the marked dimensions, which become 0 where they are used,
// and renumbers the others.
func (m *Map) DropDims(drop []bool) *Map {
	dims, kept := slices.Repeat([]*Expr{Const(0)}, len(drop)), 0
	for i, dropped := range drop {
		if !dropped {
			dims[i] = Dim(kept)
			kept++
		}
	}
	return m.Replace(dims, nil, kept, m.Symbols)
}

// CompressDims removes the unused dimensions.
func (m *Map) CompressDims() *Map { return m.DropDims(UnusedDims(m)) }
