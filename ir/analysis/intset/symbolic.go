package intset

import (
	"slices"

	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
)

// This file turns constraints back into the bounds of a loop. It first finds the variables that the given ones determine,
// as quotients, remainders or plain sums. The others are projected away, and each inequality that is left is solved for
// the wanted variable:
//
//	4t <= i <= 4t + 3,  i < n      →      given t and n:  i from 4t to min(4t + 4, n)

// SymbolicBounds returns bounds on variable v as maps of other variables, which
// become their dimensions and symbols. As in affine.for, v is at least every
// lower result and below every upper one. A side with no bound has no results.
// If the given variables determine v, the bounds are that value and the next.
func (s *System) SymbolicBounds(v int, dims, symbols []int) (lower, upper *expr.Map) {
	target := column(v)
	known := s.define(dims, symbols)
	if value := known.exprs[target]; value != nil {
		return known.newMap(value), known.newMap(value.Plus(1))
	}
	p, drop := s.problem(), known.missing()
	drop[target] = false
	if !p.project(drop) {
		return known.newMap(expr.Const(0)), known.newMap(expr.Const(0))
	}
	p.splitEqualities()
	// A bound goes only if the other bounds imply it, with help from the constraints
	// without v. Leaving the far side out keeps an empty range empty.
	bounds := func(sign int64) *expr.Map {
		side := p.clone()
		side.inequalities = slices.DeleteFunc(side.inequalities, func(r row) bool { return sign*r[target] < 0 })
		side.removeRedundant(func(r row) bool { return r[target] != 0 })
		var results []*expr.Expr
		for _, r := range side.inequalities {
			if c := r[target]; c > 0 {
				results = append(results, known.rest(r, target, -1).CeilDiv(expr.Const(c)))
			} else if c < 0 {
				results = append(results, known.rest(r, target, 1).FloorDiv(expr.Const(-c)).Plus(1))
			}
		}
		return known.newMap(results...)
	}
	return bounds(1), bounds(-1)
}

// definitions holds an expression for each column that some inputs determine.
type definitions struct {
	dims, symbols int
	exprs         []*expr.Expr
}

// define finds the variables that are functions of the given ones.
func (s *System) define(dims, symbols []int) definitions {
	d := definitions{len(dims), len(symbols), make([]*expr.Expr, column(s.vars))}
	d.exprs[0] = expr.Const(1)
	for i, v := range dims {
		d.exprs[column(v)] = expr.Dim(i)
	}
	for i, v := range symbols {
		d.exprs[column(v)] = expr.Symbol(i)
	}
	p := s.problem()
	for progress := p.tighten(); progress; {
		progress = false
		for i := range d.exprs {
			if d.exprs[i] == nil {
				d.exprs[i] = d.solve(&p, i)
				progress = progress || d.exprs[i] != nil
			}
		}
	}
	return d
}

// solve returns an expression for a column in terms of the known ones, or nil.
func (d definitions) solve(p *problem, target int) *expr.Expr {
	for _, r := range p.equalities {
		c := r[target]
		if c == 0 {
			continue
		}
		// Solved for the target, the equality holds modulo whatever divides its other unknowns.
		modulus := d.unknownDivisor(r, target)
		if modulus == 0 {
			return d.rest(r, target, -c/abs(c)).FloorDiv(expr.Const(abs(c)))
		}
		if abs(c) == 1 && modulus > 1 && p.isRemainder(target, modulus) {
			return d.rest(r, target, -c).Mod(expr.Const(modulus))
		}
	}
	for _, upper := range p.inequalities {
		// If e - c < c*x <= e, then x is e floordiv c.
		c := -upper[target]
		if c <= 0 || d.unknownDivisor(upper, target) != 0 {
			continue
		}
		isCloseBelow := func(lower row) bool {
			gap, ok := num.Add64(lower[0], upper[0])
			return ok && gap < c && lower.parallel(upper, -1)
		}
		if slices.ContainsFunc(p.inequalities, isCloseBelow) {
			return d.rest(upper, target, 1).FloorDiv(expr.Const(c))
		}
	}
	return nil
}

// isRemainder reports whether a column is certain to be from 0 to below modulus.
func (p *problem) isRemainder(target int, modulus int64) bool {
	excludes := func(c, constant int64) bool {
		outside, r := p.clone(), p.copyRow(row{constant})
		r[target] = c
		outside.inequalities = append(outside.inequalities, r)
		return !outside.mayHavePoints()
	}
	return excludes(-1, -1) && excludes(1, -modulus)
}

// unknownDivisor returns the greatest common divisor of the coefficients of the
// unknown columns other than the target, which is 0 if there are none.
func (d definitions) unknownDivisor(r row, target int) int64 {
	var divisor int64
	for i, c := range r {
		if i != target && d.exprs[i] == nil {
			divisor = num.GCD(divisor, c)
		}
	}
	return divisor
}

// rest returns the sum of the known terms of a row other than the target, times
// a sign.
func (d definitions) rest(r row, target int, sign int64) *expr.Expr {
	sum := expr.Const(0)
	for i, c := range r {
		if i != target && c != 0 && d.exprs[i] != nil {
			sum = sum.Add(d.exprs[i].Times(sign * c))
		}
	}
	return expr.Simplify(sum, d.dims, d.symbols)
}

// missing marks the columns that have no expression.
func (d definitions) missing() []bool {
	marks := make([]bool, len(d.exprs))
	for i, e := range d.exprs {
		marks[i] = e == nil
	}
	return marks
}

func (d definitions) newMap(results ...*expr.Expr) *expr.Map {
	return expr.NewMap(d.dims, d.symbols, results...).Simplify()
}
