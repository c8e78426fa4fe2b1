package intset

import "slices"

// Emptiness asks whether some point exists. This file asks whether one exists for every point of a base: whether each i in
// 0..9 has a j with j = i + 1 and j <= 10, say. The added variables are eliminated by dark shadows, which keep only the
// points over which an integer is certain, and the base must then imply what is left: here i <= 9.

// Extends reports whether it is certain that each point of base becomes a point
// of s for some values of the variables that s has added. s must have started
// as a clone of base.
func (s *System) Extends(base *System) bool {
	p, drop := s.problem(), make([]bool, column(s.vars))
	for v := base.vars; v < s.vars; v++ {
		drop[column(v)] = true
	}
	// What remains once the new variables are gone is enough for them to exist.
	for p.budget >= 0 {
		for len(p.equalities) > 0 {
			if !p.solveOver(base, drop) {
				return false
			}
		}
		if !p.tighten() {
			return base.IsEmpty() == Yes
		}
		p.equalities = slices.DeleteFunc(p.equalities, func(r row) bool { return !r.uses(drop) })
		if len(p.equalities) > 0 {
			continue
		}
		pivot, _ := p.choose(drop)
		if pivot == 0 {
			if p.relaxed || s.approximate {
				return false
			}
			mayFail := func(r row) bool { return !base.ProvesLessEq(Form{}, base.formOf(r)) }
			return !slices.ContainsFunc(p.inequalities, mayFail)
		}
		p.eliminate(pivot, darkShadow)
	}
	return false
}

// solveOver removes the first equality. It reports false unless every point of base has an integer solution.
func (p *problem) solveOver(base *System, drop []bool) bool {
	equality := p.equalities[0]
	pivot := p.isolate(equality, drop)
	p.equalities = p.equalities[1:]
	rest := base.formOf(equality)
	if pivot == 0 {
		return base.ProvesLessEq(rest, Form{}) && base.ProvesLessEq(Form{}, rest)
	}
	if divisor := abs(equality[pivot]); divisor > 1 {
		divided := base.Clone()
		if !divided.ProvesLessEq(rest, divided.FloorDiv(rest, divisor).Times(divisor)) {
			return false
		}
	}
	relaxed := p.relaxed
	p.substitute(equality, pivot)
	p.relaxed = relaxed || p.overflowed
	return true
}

// formOf returns the part of a row that is over the system's variables.
func (s *System) formOf(r row) Form { return Form{terms: slices.Clone(r[:column(s.vars)])} }
