package intset

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir/num"
)

// The Omega test removes one variable at a time, until what is left is plainly true or false. An equality gives a variable
// away by substitution (problem.go). Otherwise each lower bound on the variable is paired with each upper one, as Fourier
// and Motzkin did. What that leaves is the real shadow:
//
//	i <= x,  x <= j,  x <= 9      →      i <= j,  i <= 9
//
// Over the integers the shadow is exact only if one side's coefficients are all 1. The bounds i <= 2x <= j have the shadow
// i <= j, yet there is no x for i = j = 1. Then the dark shadow, here i + 1 <= j, says where an integer is certain, and
// the few planes between the two shadows are tried one by one.
//
// A drop argument marks the columns that may be removed. If it is nil, all may.

type shadowKind int

const (
	realShadow shadowKind = iota // may have points over which there is no integer
	darkShadow                   // may lack points over which there is one
)

// mayHavePoints reports false only if the problem has no integer point. Unless it
// sets relaxed, true is certain as well. It uses the problem up.
func (p *problem) mayHavePoints() bool {
	for {
		if p.budget < 0 {
			p.relaxed = true
			return true
		}
		if !p.solveEqualities(nil) || !p.tighten() {
			return false
		}
		if len(p.equalities) > 0 {
			continue
		}
		pivot, exact := p.choose(nil)
		if pivot == 0 {
			return true
		}
		if !exact {
			return p.mayHavePointsBetweenShadows(pivot)
		}
		p.eliminate(pivot, realShadow)
	}
}

// mayHavePointsBetweenShadows decides a problem in which the bounds on a variable
// may leave room for a fraction but not for an integer. Every point lies over the
// real shadow, and over each point of the dark shadow lies one. Any other point
// is close to one of the bounds.
func (p *problem) mayHavePointsBetweenShadows(pivot int) bool {
	shadowHasPoints := func(kind shadowKind) bool {
		shadow := p.clone()
		shadow.eliminate(pivot, kind)
		return shadow.mayHavePoints()
	}
	if shadowHasPoints(darkShadow) {
		return true
	}
	return shadowHasPoints(realShadow) && p.mayHavePointsNearBounds(pivot)
}

// mayHavePointsNearBounds tries each plane near a variable's bounds on one side.
func (p *problem) mayHavePointsNearBounds(pivot int) bool {
	lower, upper := p.sides(pivot)
	sign, opposite := int64(1), upper.largest
	if upper.total < lower.total {
		sign, opposite = -1, lower.largest
	}
	for _, bound := range p.inequalities {
		c := sign * bound[pivot]
		if c <= 0 {
			continue
		}
		for distance := range c - num.CeilDiv(c, opposite) {
			splinter, plane := p.clone(), p.copyRow(bound)
			p.combine(plane, 1, plane, 0, -distance)
			splinter.equalities = append(splinter.equalities, plane)
			if splinter.mayHavePoints() {
				return true
			}
		}
	}
	return false
}

// A side sums up the magnitudes of a variable's coefficients in its lower bounds,
// or in its upper ones.
type side struct {
	count   int
	largest int64
	total   float64
}

func (s *side) add(c int64) {
	s.count++
	s.largest = max(s.largest, c)
	s.total += float64(c)
}

func (p *problem) sides(pivot int) (lower, upper side) {
	for _, r := range p.inequalities {
		if c := r[pivot]; c > 0 {
			lower.add(c)
		} else if c < 0 {
			upper.add(-c)
		}
	}
	return lower, upper
}

// choose returns the column to drop that is cheapest to eliminate from the
// inequalities, or 0 if there is none, and whether its real shadow is exact.
func (p *problem) choose(drop []bool) (pivot int, exact bool) {
	least := math.Inf(1)
	p.budget -= p.columns * len(p.inequalities) / 4
	for i := 1; i < p.columns; i++ {
		if drop != nil && !drop[i] {
			continue
		}
		lower, upper := p.sides(i)
		if lower.count+upper.count == 0 {
			continue
		}
		cost := float64(lower.count * upper.count) // the inequalities that it would make
		isExact := lower.largest <= 1 || upper.largest <= 1
		if !isExact { // then it is the last resort
			cost = maxRows + cost*min(lower.total, upper.total)
		}
		if cost < least {
			pivot, exact, least = i, isExact, cost
		}
		if isExact && cost <= 1 {
			break
		}
	}
	return pivot, exact
}

// eliminate replaces the bounds on a variable by the demand that each lower one is
// below each upper one: for the dark shadow, by enough to hold an integer.
func (p *problem) eliminate(pivot int, kind shadowKind) {
	lower, upper := make([]row, 0, 16), make([]row, 0, 16)
	rest := p.inequalities[:0]
	for _, r := range p.inequalities {
		switch {
		case r[pivot] > 0:
			lower = append(lower, r)
		case r[pivot] < 0:
			upper = append(upper, r)
		default:
			rest = append(rest, r)
		}
	}
	if p.budget < 0 || len(lower)*len(upper) > maxRows {
		lower, p.relaxed = nil, true
	}
	for _, low := range lower {
		for _, high := range upper {
			a, b := low[pivot], -high[pivot]
			r := p.copyRow(low)
			var margin int64
			if kind == darkShadow {
				margin = (a - 1) * (b - 1) // if this overflows, so does combine, on a * b
			}
			p.combine(r, b, high, a, -margin)
			rest = append(rest, r)
		}
	}
	p.inequalities = rest
}

// project eliminates the columns to drop, keeping their real shadow. It reports
// false if it finds that there is no point.
func (p *problem) project(drop []bool) bool {
	for {
		if !p.solveEqualities(drop) {
			return false
		}
		solved := len(p.equalities)
		if !p.tighten() {
			return false
		}
		// An equality that tighten found stays as two inequalities, unless it helps.
		found := slices.DeleteFunc(p.equalities[solved:], func(r row) bool { return !r.uses(drop) })
		p.equalities = p.equalities[:solved+len(found)]
		if len(found) > 0 {
			continue
		}
		pivot, exact := p.choose(drop)
		if pivot == 0 {
			return true
		}
		p.relaxed = p.relaxed || !exact
		p.eliminate(pivot, realShadow)
	}
}

// uses reports whether one of the marked columns has a coefficient.
func (r row) uses(columns []bool) bool {
	for i := 1; i < len(r); i++ {
		if r[i] != 0 && columns[i] {
			return true
		}
	}
	return false
}

// removeRedundant removes each candidate inequality that the rest imply.
func (p *problem) removeRedundant(isCandidate func(row) bool) {
	for i := len(p.inequalities) - 1; i >= 0 && p.budget >= 0; i-- {
		if !isCandidate(p.inequalities[i]) {
			continue
		}
		opposite := p.clone()
		p.combine(opposite.inequalities[i], -1, p.inequalities[i], 0, -1)
		if !opposite.mayHavePoints() {
			p.inequalities = slices.Delete(p.inequalities, i, i+1)
		}
	}
}
