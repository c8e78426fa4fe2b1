package intset

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir/num"
)

// An equality in which a variable has the coefficient ±1 defines it, and it can be substituted away. If none has, variables
// are changed as in Euclid's algorithm, which loses no integer point and shrinks the coefficients:
//
//	3x + 5y = 7        with u = x + y
//	3u + 2y = 7        with v = u + y
//	u + 2v = 7         so u is 7 - 2v
//
// Rows are kept divided by the common divisor of their coefficients. That is where integers differ from fractions:
// 2x = 1 is a contradiction, and 2x >= 1 becomes x >= 1.

const (
	workBudget = 1 << 21 // coefficients that one question may compute
	maxRows    = 512     // inequalities that eliminating one variable may add
)

// A problem is a working copy of a System, with rows of one length that it
// changes in place.
type problem struct {
	*workspace
	equalities, inequalities []row
}

// A workspace is shared by a problem and the problems that it splits into.
type workspace struct {
	columns    int
	budget     int
	relaxed    bool // points were added, so only emptiness is certain
	overflowed bool // one reason for that
	slab       []int64
}

func (s *System) problem() problem {
	rows := len(s.equalities) + len(s.inequalities)
	w := &workspace{columns: column(s.vars), budget: workBudget, slab: make([]int64, (rows+4)*column(s.vars))}
	return problem{w, s.equalities, s.inequalities}.clone()
}

func (p problem) clone() problem {
	return problem{p.workspace, p.copyRows(p.equalities), p.copyRows(p.inequalities)}
}

func (w *workspace) copyRows(rows []row) []row {
	copies := make([]row, len(rows), len(rows)+2)
	for i, r := range rows {
		copies[i] = w.copyRow(r)
	}
	return copies
}

func (w *workspace) copyRow(r row) row {
	if len(w.slab) < w.columns {
		w.slab = make([]int64, 16*w.columns)
	}
	fresh := w.slab[:w.columns:w.columns]
	w.slab = w.slab[w.columns:]
	w.budget -= w.columns
	copy(fresh, r)
	return fresh
}

// combine sets r to a*r + b*other + c. On overflow it leaves the row trivially true.
func (w *workspace) combine(r row, a int64, other row, b, c int64) {
	var checked num.Checked
	for i := range r {
		r[i] = checked.Add(checked.Mul(a, r[i]), checked.Mul(b, other[i]))
	}
	r[0] = checked.Add(r[0], c)
	w.budget -= len(r)
	if checked.Overflow || slices.Contains(r, math.MinInt64) {
		w.abandon(r)
	}
}

func (w *workspace) abandon(r row) {
	clear(r)
	w.relaxed, w.overflowed = true, true
}

// rows yields every constraint.
func (p *problem) rows(yield func(row) bool) {
	for _, list := range [...][]row{p.equalities, p.inequalities} {
		for _, r := range list {
			if !yield(r) {
				return
			}
		}
	}
}

// reduce divides a row by the common divisor of its coefficients. Rounding the
// constant down cuts off no integer point.
func (r row) reduce(divisor int64) {
	if divisor > 1 {
		for i, c := range r {
			r[i] = num.FloorDiv(c, divisor)
		}
	}
}

// tighten reduces the inequalities, keeps the stricter of two parallel ones, and
// joins two that meet into an equality. It reports false on a contradiction.
func (p *problem) tighten() bool {
	kept, hashes := p.inequalities[:0], make([]int64, 0, 64)
next:
	for _, r := range p.inequalities {
		divisor := r.divisor()
		if divisor == 0 {
			if r[0] < 0 {
				return false
			}
			continue
		}
		r.reduce(divisor)
		hash := r.hash()
		p.budget -= len(kept) / 8
		for i, other := range kept {
			switch {
			case hashes[i] == hash && r.parallel(other, 1):
				if r[0] >= other[0] {
					continue next
				}
				clear(other) // it is the weaker, and is dropped below
			case hashes[i] == -hash && r.parallel(other, -1):
				if r[0] < -other[0] {
					return false
				}
				if r[0] == -other[0] {
					p.equalities = append(p.equalities, p.copyRow(r))
				}
			}
		}
		kept = append(kept, r)
		hashes = append(hashes, hash)
	}
	p.inequalities = slices.DeleteFunc(kept, func(r row) bool { return r.divisor() == 0 })
	return true
}

// solveEqualities uses each equality to eliminate one of the columns to drop,
// which are all of them if drop is nil. It reports false on a contradiction.
func (p *problem) solveEqualities(drop []bool) bool {
	var kept []row
	for len(p.equalities) > 0 {
		equality := p.equalities[0]
		divisor := equality.divisor()
		isSolvable := equality[0] == 0 || divisor != 0 && equality[0]%divisor == 0
		if !isSolvable {
			return false
		}
		equality.reduce(divisor)
		pivot := p.isolate(equality, drop)
		p.equalities = p.equalities[1:]
		if pivot != 0 {
			p.substitute(equality, pivot)
		} else if divisor != 0 {
			kept = append(kept, equality)
		}
	}
	p.equalities = kept
	return true
}

// isolate changes variables, as Euclid's algorithm would, until one of the columns
// to drop has the coefficient ±1 in an equality or is the only one left there. It
// returns that column, or 0 if there is none.
func (p *problem) isolate(equality row, drop []bool) int {
	for {
		pivot, candidates := 0, 0
		for i, c := range equality {
			if c == 0 || !mayDrop(drop, i) {
				continue
			}
			candidates++
			if pivot == 0 || abs(c) < abs(equality[pivot]) {
				pivot = i
			}
		}
		if candidates <= 1 || abs(equality[pivot]) == 1 {
			return pivot
		}
		for i, c := range equality {
			if c != 0 && i != pivot && mayDrop(drop, i) {
				p.addColumn(i, pivot, -c/equality[pivot])
			}
		}
	}
}

// mayDrop reports whether a column is that of a variable which may be removed. Column 0 holds the constant.
func mayDrop(drop []bool, column int) bool { return column > 0 && (drop == nil || drop[column]) }

// addColumn adds a multiple of one column to another, which maps the integer
// points one to one.
func (p *problem) addColumn(to, from int, scale int64) {
	for r := range p.rows {
		var checked num.Checked
		r[to] = checked.Add(r[to], checked.Mul(r[from], scale))
		if checked.Overflow || r[to] == math.MinInt64 {
			p.abandon(r)
		}
	}
}

// substitute clears a column in every row with multiples of an equality.
func (p *problem) substitute(equality row, pivot int) {
	c := equality[pivot]
	if abs(c) != 1 {
		p.relaxed = true // forgets that the rest of the equality is a multiple of c
	}
	for r := range p.rows {
		if r[pivot] != 0 {
			common := num.GCD(c, r[pivot])
			// The row's own factor must be positive, or an inequality would turn round.
			sign := c / abs(c)
			p.combine(r, abs(c)/common, equality, -sign*(r[pivot]/common), 0)
		}
	}
}
