package intset

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir/num"
)

// A Form is a constant plus a weighted sum of a System's variables. It is
// immutable, and the zero Form is 0.
//
// A Form that overflows stands for an unknown value: a constraint on it is left
// out, which makes the System approximate.
type Form struct {
	terms   row // may stop short of the last variable
	unknown bool
}

// units ends in its only 1, so each tail of it is the row of a variable.
var units = append(make(row, 255), 1)

// Var returns the form of variable v.
func Var(v int) Form {
	if start := len(units) - 1 - column(v); start >= 0 {
		return Form{terms: units[start:]}
	}
	terms := make(row, column(v)+1)
	terms[column(v)] = 1
	return Form{terms: terms}
}

// Const returns the form of a constant.
func Const(c int64) Form {
	if c == 0 {
		return Form{}
	}
	return Form{terms: row{c}, unknown: c == math.MinInt64}
}

// Add returns f + g.
func (f Form) Add(g Form) Form { return f.addScaled(g, 1, 0) }

// Sub returns f - g.
func (f Form) Sub(g Form) Form { return f.addScaled(g, -1, 0) }

// Plus returns f + c.
func (f Form) Plus(c int64) Form { return f.addScaled(Form{}, 0, c) }

// Times returns f * c.
func (f Form) Times(c int64) Form { return Form{}.addScaled(f, c, 0) }

// addScaled returns f + g*scale + c.
func (f Form) addScaled(g Form, scale, c int64) Form {
	if len(g.terms) == 0 && !g.unknown && c == 0 {
		return f
	}
	var checked num.Checked
	sum := make(row, max(len(f.terms), len(g.terms), 1))
	copy(sum, f.terms)
	sum[0] = checked.Add(sum[0], c)
	for i, term := range g.terms {
		if term != 0 {
			sum[i] = checked.Add(sum[i], checked.Mul(term, scale))
		}
	}
	for len(sum) > 0 && sum[len(sum)-1] == 0 {
		sum = sum[:len(sum)-1]
	}
	return Form{sum, f.unknown || g.unknown || checked.Overflow || slices.Contains(sum, math.MinInt64)}
}

// A row is a constant, followed by a coefficient for each variable. It never
// holds math.MinInt64, so it can always be negated.
type row []int64

// column returns the place of a variable in a row.
func column(v int) int { return v + 1 }

// divisor returns the greatest common divisor of the coefficients, which is 0 if
// the row is constant.
func (r row) divisor() int64 {
	var divisor int64
	for _, c := range r[1:] {
		if c == 1 || c == -1 {
			return 1
		}
		if c != 0 {
			divisor = num.GCD(c, divisor)
		}
	}
	return divisor
}

// hash is linear in the coefficients, so opposite rows have opposite hashes.
func (r row) hash() int64 {
	var hash int64
	for _, c := range r[1:] {
		hash = hash*1_000_003 + c
	}
	return hash
}

// parallel reports whether r has the coefficients of other, times a sign.
func (r row) parallel(other row, sign int64) bool {
	return slices.EqualFunc(r[1:], other[1:], func(a, b int64) bool { return a == sign*b })
}

func abs(c int64) int64 { return max(c, -c) }
