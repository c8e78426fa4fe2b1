// Package intset decides questions about sets of integer points that linear
// constraints describe: whether there is a point, and how far a variable ranges.
// Dependence analysis, and every loop transformation, rests on it.
//
// Emptiness is decided by Pugh's Omega test. Whenever a number would overflow, or
// the work would exceed a budget, constraints are left out. The set only grows
// that way, so "empty" and every bound are always true, and what is lost shows
// as the answer Unknown.
//
//	s := intset.New(2)
//	i, j := intset.Var(0), intset.Var(1)
//	s.Equal(i.Times(2), j.Times(4).Plus(1))      // 2i = 4j + 1
//	s.IsEmpty()                                  // Yes: fractions would do, but the left is even and the right odd
//
// Every proof is such a question: a <= b holds if adding b < a leaves no point. A question works on a copy of the system,
// a problem, from which it removes variables: by equalities (problem.go), and then by inequalities (omega.go). bounds.go,
// symbolic.go and extends.go stop before the last variables are gone, and read their answers from what is left.
package intset

import (
	"slices"

	"github.com/irscope/irscope/ir/expr"
)

// A System is a conjunction of constraints on integer variables, which are
// numbered from 0. The zero System has no variables and no constraints.
type System struct {
	vars                     int
	equalities, inequalities []row // each is == 0, or >= 0
	locals                   []local
	approximate              bool // the constraints may allow points that were not meant
}

// A local is a variable that the System added for a part of an expression, so
// that equal parts share one.
type local struct {
	variable int
	dividend row
	divisor  int64
	opaque   *expr.Expr // in place of a division: a semi-affine part, with Dim(v) for variable v
}

// New returns a system of unconstrained variables.
func New(vars int) *System { return &System{vars: vars} }

// Vars returns the number of variables, including the local ones.
func (s *System) Vars() int { return s.vars }

// AddVar adds an unconstrained variable, and returns its number.
func (s *System) AddVar() int {
	s.vars++
	return s.vars - 1
}

// Clone returns a copy that changes independently. It takes constant time.
func (s *System) Clone() *System {
	return &System{s.vars, slices.Clip(s.equalities), slices.Clip(s.inequalities), slices.Clip(s.locals), s.approximate}
}

// IsExact reports whether the system holds exactly the points that were asked
// for. If not, it holds more.
func (s *System) IsExact() bool { return !s.approximate }

// Equal requires a == b.
func (s *System) Equal(a, b Form) { s.require(&s.equalities, a.Sub(b)) }

// LessEq requires a <= b.
func (s *System) LessEq(a, b Form) { s.require(&s.inequalities, b.Sub(a)) }

// Less requires a < b.
func (s *System) Less(a, b Form) { s.require(&s.inequalities, b.addScaled(a, -1, -1)) }

// Multiple requires f to be a multiple of a positive step.
func (s *System) Multiple(f Form, step int64) {
	if step != 1 {
		s.Equal(f, Var(s.AddVar()).Times(step))
	}
}

func (s *System) require(list *[]row, f Form) {
	if f.unknown {
		s.approximate = true
		return
	}
	if len(*list) == cap(*list) {
		*list = slices.Grow(*list, 12) // most systems stay within one such step
	}
	*list = append(*list, f.terms)
}

// Intersect requires the constraints of a set, whose dimensions and symbols are
// the given variables.
func (s *System) Intersect(set *expr.Set, dims, symbols []int) {
	for i, constraint := range set.Constraints {
		if f := s.Form(constraint, dims, symbols); set.IsEquality[i] {
			s.Equal(f, Form{})
		} else {
			s.LessEq(Form{}, f)
		}
	}
}

// Form returns the value of an expression whose dimensions and symbols are the
// given variables. Each division in it adds a local variable. So does each
// semi-affine part, of which nothing is then known but that it equals itself.
func (s *System) Form(e *expr.Expr, dims, symbols []int) Form {
	flattener := expr.Flattener{Dims: len(dims), Symbols: len(symbols)}
	flat, ok := flattener.Flatten(e)
	if !ok {
		return Form{unknown: true}
	}
	variables := slices.Concat(dims, symbols)
	for _, l := range flattener.Locals {
		if l.Divisor == 0 {
			variables = append(variables, s.opaque(l.Expr.Replace(asDims(dims), asDims(symbols))))
		} else {
			variables = append(variables, s.quotient(renumber(l.Dividend, variables), l.Divisor))
		}
	}
	return renumber(flat, variables)
}

// renumber returns the form of l, whose variable i is variables[i].
func renumber(l expr.Linear, variables []int) Form {
	f := Const(l.Const)
	for i, c := range l.Coeffs {
		if c != 0 {
			f = f.addScaled(Var(variables[i]), c, 0)
		}
	}
	return f
}

func asDims(variables []int) []*expr.Expr {
	dims := make([]*expr.Expr, len(variables))
	for i, v := range variables {
		dims[i] = expr.Dim(v)
	}
	return dims
}

// FloorDiv returns f divided by a positive divisor, rounded down.
func (s *System) FloorDiv(f Form, divisor int64) Form { return Var(s.quotient(f, divisor)) }

func (s *System) quotient(f Form, divisor int64) int {
	for _, l := range s.locals {
		if l.divisor == divisor && !f.unknown && slices.Equal(l.dividend, f.terms) {
			return l.variable
		}
	}
	v := s.AddVar()
	remainder := f.addScaled(Var(v), -divisor, 0)
	s.LessEq(Form{}, remainder)
	s.Less(remainder, Const(divisor))
	if !f.unknown {
		s.locals = append(s.locals, local{variable: v, dividend: f.terms, divisor: divisor})
	}
	return v
}

func (s *System) opaque(e *expr.Expr) int {
	for _, l := range s.locals {
		if l.opaque == e {
			return l.variable
		}
	}
	s.approximate = true
	s.locals = append(s.locals, local{variable: s.AddVar(), opaque: e})
	return s.vars - 1
}

// An Answer is the result of a question that may be too hard.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	No
	Yes
)

func (a Answer) String() string { return [...]string{"unknown", "no", "yes"}[a] }

// IsEmpty reports whether no integer point meets the constraints.
func (s *System) IsEmpty() Answer {
	p := s.problem()
	switch {
	case !p.mayHavePoints():
		return Yes
	case p.relaxed || s.approximate:
		return Unknown
	}
	return No
}

// ProvesLessEq reports whether a <= b is certain at every point.
func (s *System) ProvesLessEq(a, b Form) bool {
	opposite := s.Clone()
	opposite.Less(b, a)
	return opposite.IsEmpty() == Yes
}

// Project removes every constraint on the given variables, and keeps what those
// implied for the others. The variables keep their numbers. Constraints can't
// say that a variable skips values, so the system may become approximate.
func (s *System) Project(variables ...int) {
	p, drop := s.problem(), make([]bool, column(s.vars))
	for _, v := range variables {
		drop[column(v)] = true
	}
	if !p.project(drop) {
		*s = System{vars: s.vars, equalities: []row{{1}}}
		return
	}
	approximate := s.approximate || p.relaxed
	*s = System{vars: s.vars, equalities: p.equalities, inequalities: p.inequalities, approximate: approximate}
}

// RemoveRedundant removes each inequality that the other constraints imply.
func (s *System) RemoveRedundant() {
	p := s.problem()
	p.removeRedundant(func(row) bool { return true })
	s.inequalities = p.inequalities
}
