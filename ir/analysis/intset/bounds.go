package intset

import (
	"slices"

	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
)

// To bound a form, a new variable is made equal to it, and all others are projected away. At most a lower and an upper
// bound are left. If the projection was not exact they may be too wide, and are moved inward by search.

// Bounds returns a range that holds every value of f, or false if the system is
// empty. It is the tightest such range, within the limits of overflow and budget.
func (s *System) Bounds(f Form) (bounds expr.Range, ok bool) {
	s = s.Clone()
	value := s.AddVar()
	s.Equal(Var(value), f)
	target := column(value)
	whole := s.problem()
	shadow := whole.clone()
	drop := slices.Repeat([]bool{true}, whole.columns)
	drop[target] = false
	if !shadow.project(drop) {
		return bounds, false
	}
	shadow.splitEqualities()
	if !shadow.tighten() {
		return bounds, false
	}
	loose := shadow.relaxed
	if loose { // then the shadow may have points though the system has none
		trial := whole.clone()
		if !trial.mayHavePoints() {
			return bounds, false
		}
	}
	for _, r := range shadow.inequalities {
		if loose {
			whole.advance(r)
		}
		if r[target] > 0 {
			bounds.Min, bounds.HasMin = -r[0], true
		} else {
			bounds.Max, bounds.HasMax = r[0], true
		}
	}
	return bounds, true
}

// splitEqualities writes each equality as two inequalities.
func (p *problem) splitEqualities() {
	for _, r := range p.equalities {
		opposite := p.copyRow(r)
		p.combine(opposite, -1, r, 0, 0)
		p.inequalities = append(p.inequalities, r, opposite)
	}
	p.equalities = nil
}

// advance moves a bound inward until it touches a point, in steps that grow while
// they skip nothing and then shrink.
func (p *problem) advance(bound row) {
	growing := true
	for step := int64(1); step > 0 && p.budget >= 0; {
		// skipped holds the points that are less than a step inside the bound.
		skipped, slice := p.clone(), p.copyRow(bound)
		p.combine(slice, -1, bound, 0, step-1)
		skipped.inequalities = append(skipped.inequalities, slice)
		moved, ok := num.Add64(bound[0], -step-1)
		if ok && !skipped.mayHavePoints() {
			bound[0] = moved + 1
		} else {
			growing = false
		}
		if growing {
			step *= 2
		} else {
			step /= 2
		}
	}
}
