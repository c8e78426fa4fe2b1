package affine

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
)

// One function can be written in many ways. These forms go further and further towards one way, at a growing cost.
// With %c = 4 and %j = affine.apply (%i + 1):
//
//	(%j + %c - %i)      as it is written
//	(%j + 4 - %i)       Canonical: constants are written out, and each value is listed once, as a symbol if it can be
//	(5), over %i        Composed: each affine.apply is absorbed, and the results are simplified
//	(5)                 Simplified: the inputs that this left unused are dropped
//
// Normal also sorts the inputs, for comparing two maps.

// A ValueMap is an affine map with a value for each dimension and then for each
// symbol: a bound, a condition or the subscripts of an access. It is immutable.
type ValueMap struct {
	Map      *expr.Map
	Operands []*ir.Value
}

// Constant returns the map whose one result is n.
func Constant(n int64) ValueMap { return ValueMap{Map: expr.ConstMap(n)} }

// Identity returns the map whose results are the values, as dimensions.
func Identity(values ...*ir.Value) ValueMap {
	return ValueMap{expr.IdentityMap(len(values)), slices.Clone(values)}
}

// Over returns the map of results over the given dimensions and symbols.
func Over(dims, symbols []*ir.Value, results ...*expr.Expr) ValueMap {
	return ValueMap{expr.NewMap(len(dims), len(symbols), results...), slices.Concat(dims, symbols)}
}

// Bind returns m with the given inputs. Those that are constants go into the map.
func Bind(m *expr.Map, inputs ...ir.Mixed) ValueMap {
	var bound inputList
	leaves := make([]*expr.Expr, len(inputs))
	for i, input := range inputs {
		if input.Value == nil {
			n, _ := input.Int()
			leaves[i] = expr.Const(n)
		} else {
			leaves[i] = bound.add(input.Value, i >= m.Dims)
		}
	}
	return bound.rebuild(m, leaves)
}

// Dims returns the values of the dimensions.
func (m ValueMap) Dims() []*ir.Value { return m.Operands[:m.Map.Dims:m.Map.Dims] }

// Symbols returns the values of the symbols.
func (m ValueMap) Symbols() []*ir.Value { return m.Operands[m.Map.Dims:] }

// Results returns the map's expressions.
func (m ValueMap) Results() []*expr.Expr { return m.Map.Results }

// Const returns the only result, if that is a constant.
func (m ValueMap) Const() (int64, bool) { return m.Map.SingleConst() }

// Equal reports whether two maps are written alike.
func (m ValueMap) Equal(other ValueMap) bool {
	return m.Map == other.Map && slices.Equal(m.Operands, other.Operands)
}

// With returns the map with the same inputs and other results.
func (m ValueMap) With(results ...*expr.Expr) ValueMap {
	return ValueMap{m.Map.WithResults(results...), m.Operands}
}

// Transform returns the map whose results are f of m's.
func (m ValueMap) Transform(f func(*expr.Expr) *expr.Expr) ValueMap {
	return ValueMap{m.Map.Transform(m.Map.Dims, m.Map.Symbols, f), m.Operands}
}

// Plus returns the map whose results are greater by n.
func (m ValueMap) Plus(n int64) ValueMap {
	return m.Transform(func(e *expr.Expr) *expr.Expr { return e.Plus(n) })
}

// Minus returns the map of each result less the one result of another.
func (m ValueMap) Minus(other ValueMap) ValueMap { return Combine(m, other, (*expr.Expr).Sub) }

// ValueOf returns the value that a dimension or symbol stands for, or nil for any other expression.
func (m ValueMap) ValueOf(e *expr.Expr) *ir.Value {
	switch e.Kind {
	case expr.KindDim:
		return m.Operands[e.Position()]
	case expr.KindSymbol:
		return m.Operands[m.Map.Dims+e.Position()]
	}
	return nil
}

// SoleValue returns the input that is the map's only result, or nil.
func (m ValueMap) SoleValue() *ir.Value {
	if len(m.Results()) != 1 {
		return nil
	}
	return m.ValueOf(m.Results()[0])
}

// IsDivision reports whether an expression is a floordiv, a ceildiv or a mod.
func IsDivision(e *expr.Expr) bool {
	return e.Kind == expr.KindFloorDiv || e.Kind == expr.KindCeilDiv || e.Kind == expr.KindMod
}

// IsTotal reports whether the map has a value for all inputs: it divides only by positive constants.
func (m ValueMap) IsTotal() bool { return !slices.ContainsFunc(m.Results(), m.mayFault) }

func (m ValueMap) mayFault(e *expr.Expr) bool {
	if !e.IsBinary() {
		return false
	}
	if IsDivision(e) && !m.isPositive(e.RHS) {
		return true
	}
	return m.mayFault(e.LHS) || m.mayFault(e.RHS)
}

func (m ValueMap) isPositive(e *expr.Expr) bool {
	if v := m.ValueOf(e); v != nil {
		n, known := ir.ConstantInt(v)
		return known && n > 0
	}
	return e.IsConst() && e.Value > 0
}

// Concat returns the map with the results of all the maps, each over inputs of its own.
func Concat(maps ...ValueMap) ValueMap {
	var dims, symbols []*ir.Value
	var results []*expr.Expr
	for _, m := range maps {
		for _, e := range m.Results() {
			results = append(results, e.ShiftDims(len(dims), 0).ShiftSymbols(len(symbols), 0))
		}
		dims = append(dims, m.Dims()...)
		symbols = append(symbols, m.Symbols()...)
	}
	return Over(dims, symbols, results...)
}

// Combine returns the map of f of each result of m and the one result of another.
func Combine(m, other ValueMap, f func(e, other *expr.Expr) *expr.Expr) ValueMap {
	both, last := Concat(m, other), len(m.Results())
	return both.With(both.Results()[:last]...).Transform(func(e *expr.Expr) *expr.Expr {
		return f(e, both.Results()[last])
	})
}

// An inputList collects the dimensions and symbols of a map that is being built.
type inputList struct{ dims, symbols []*ir.Value }

func (l *inputList) add(v *ir.Value, asSymbol bool) *expr.Expr {
	if asSymbol {
		l.symbols = append(l.symbols, v)
		return expr.Symbol(len(l.symbols) - 1)
	}
	l.dims = append(l.dims, v)
	return expr.Dim(len(l.dims) - 1)
}

// share is like add, but lists a value only once.
func (l *inputList) share(v *ir.Value, asSymbol bool) *expr.Expr {
	list, leaf := l.dims, expr.Dim
	if asSymbol {
		list, leaf = l.symbols, expr.Symbol
	}
	if i := slices.Index(list, v); i >= 0 {
		return leaf(i)
	}
	return l.add(v, asSymbol)
}

// rebuild returns m over the list's inputs, with an expression for each of its own.
func (l *inputList) rebuild(m *expr.Map, leaves []*expr.Expr) ValueMap {
	return ValueMap{
		m.Replace(leaves[:m.Dims], leaves[m.Dims:], len(l.dims), len(l.symbols)), append(l.dims, l.symbols...),
	}
}

// Canonical returns the map in which every value that can be a symbol is one,
// constants are written out, and no input is unused or repeated.
func (m ValueMap) Canonical() ValueMap {
	if len(m.Operands) == 0 {
		return m
	}
	var inputs inputList
	leaves := make([]*expr.Expr, len(m.Operands))
	// Inputs that keep their role come before those that change it.
	for _, changing := range [...]bool{false, true} {
		for i, v := range m.Operands {
			if leaves[i] != nil || !m.uses(i) {
				continue
			}
			if n, ok := ir.ConstantInt(v); ok {
				leaves[i] = expr.Const(n)
				continue
			}
			wasSymbol := i >= m.Map.Dims
			asSymbol := IsSymbol(v) || wasSymbol && !IsDim(v) // a value that can be neither keeps its role
			changesRole := asSymbol != wasSymbol
			if changesRole == changing {
				leaves[i] = inputs.share(v, asSymbol)
			}
		}
	}
	return inputs.rebuild(m.Map, leaves)
}

func (m ValueMap) uses(input int) bool {
	if input < m.Map.Dims {
		return m.Map.UsesDim(input)
	}
	return m.Map.UsesSymbol(input - m.Map.Dims)
}

// maxCompositions bounds how many ops one map absorbs. Ops that share operands
// could otherwise make it grow exponentially.
const maxCompositions = 64

// maxComposedSize is the size of expression that absorbing an op must not exceed.
const maxComposedSize = 1 << 10

// Composed returns the canonical, simplified map that has absorbed each [Apply] among its operands.
func (m ValueMap) Composed() ValueMap {
	for range maxCompositions {
		i := slices.IndexFunc(m.Operands, isApplied)
		if i < 0 {
			break
		}
		absorbed := m.Substitute(i, ApplyOp{m.Operands[i].Op()}.ValueMap().Canonical())
		if absorbed.isLarge() {
			break
		}
		m = absorbed
	}
	m = m.Canonical()
	return ValueMap{m.Map.Simplify(), m.Operands}
}

func isApplied(v *ir.Value) bool { return v.IsResultOf(Apply) }

func (m ValueMap) isLarge() bool {
	return slices.ContainsFunc(m.Results(), func(e *expr.Expr) bool { return e.Size() > maxComposedSize })
}

// Substitute puts the one result of another map for an input. The other's inputs come last.
func (m ValueMap) Substitute(input int, with ValueMap) ValueMap {
	var inputs inputList
	leaves := make([]*expr.Expr, len(m.Operands))
	for i, v := range m.Operands {
		if i != input {
			leaves[i] = inputs.add(v, i >= m.Map.Dims)
		}
	}
	leaves[input] = with.Results()[0].ShiftDims(len(inputs.dims), 0).ShiftSymbols(len(inputs.symbols), 0)
	inputs.dims = append(inputs.dims, with.Dims()...)
	inputs.symbols = append(inputs.symbols, with.Symbols()...)
	return inputs.rebuild(m.Map, leaves)
}

// Simplified is like Composed, and also drops the inputs that simplifying leaves unused.
func (m ValueMap) Simplified() ValueMap { return m.Composed().Canonical() }

// knownResults turns each result into a constant if all of its inputs are.
func (m ValueMap) knownResults(constants []ir.Attr) *expr.Map {
	return m.Map.PartialEval(func(input int) (int64, bool) { return ir.Mixed{Attr: constants[input]}.Int() })
}

// Normal is like Simplified, and also lists the inputs in a fixed order, so
// that two maps with the same values are usually [ValueMap.Equal].
func (m ValueMap) Normal() ValueMap {
	m = m.Simplified()
	if len(m.Operands) < 2 {
		return m
	}
	var inputs inputList
	leaves := make([]*expr.Expr, len(m.Operands))
	for _, v := range slices.SortedFunc(slices.Values(m.Operands), compareDefinitions) {
		i := slices.Index(m.Operands, v)
		leaves[i] = inputs.add(v, i >= m.Map.Dims)
	}
	m = inputs.rebuild(m.Map, leaves)
	return ValueMap{m.Map.Simplify(), m.Operands}
}

// compareDefinitions orders values by the identity of the ops that define them, or that hold their blocks.
func compareDefinitions(a, b *ir.Value) int {
	owner := func(v *ir.Value) ir.OpID { return cmp.Or(v.Op(), v.Block().Parent()).ID() }
	return cmp.Or(cmp.Compare(owner(a), owner(b)), cmp.Compare(a.Index(), b.Index()))
}
