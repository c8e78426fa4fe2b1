package expr

import (
	"slices"

	"github.com/irscope/irscope/ir/intern"
)

// A Set holds the integer points at which every constraint is at least zero, or
// exactly zero if it is an equality. Make one with NewSet.
type Set struct {
	Dims, Symbols int
	Constraints   []*Expr
	IsEquality    []bool
}

var sets intern.Table[Set]

// NewSet returns the set with the given constraints.
func NewSet(dims, symbols int, constraints []*Expr, isEquality []bool) *Set {
	key := intern.Refs(intern.NewKey().Int(int64(dims)).Int(int64(symbols)), constraints)
	for _, equality := range isEquality {
		key = key.Bool(equality)
	}
	return sets.Get(key, func() *Set {
		return &Set{dims, symbols, slices.Clip(slices.Clone(constraints)), slices.Clip(slices.Clone(isEquality))}
	})
}

// EmptySet returns the set whose one constraint is 1 == 0.
func EmptySet(dims, symbols int) *Set { return NewSet(dims, symbols, []*Expr{Const(1)}, []bool{true}) }

// UniverseSet returns the set whose one constraint is 0 == 0.
func UniverseSet(dims, symbols int) *Set {
	return NewSet(dims, symbols, []*Expr{Const(0)}, []bool{true})
}

// Inputs returns the number of dimensions and symbols.
func (s *Set) Inputs() int { return s.Dims + s.Symbols }

// AsMap returns the map whose results are the constraints, so that code for maps
// can serve sets. WithMap is the way back.
func (s *Set) AsMap() *Map { return NewMap(s.Dims, s.Symbols, s.Constraints...) }

// WithMap returns s with the inputs of m, and its results as the constraints.
func (s *Set) WithMap(m *Map) *Set { return NewSet(m.Dims, m.Symbols, m.Results, s.IsEquality) }

// Contains reports whether a point, given as dimensions and then symbols, is in
// s. It is not ok if a constraint is undefined there.
func (s *Set) Contains(inputs []int64) (contains, ok bool) {
	for i, constraint := range s.Constraints {
		v, ok := constraint.Eval(inputs[:s.Dims], inputs[s.Dims:])
		holds := v == 0 || v > 0 && !s.IsEquality[i]
		if !ok || !holds {
			return false, ok
		}
	}
	return true, true
}
