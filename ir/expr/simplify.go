package expr

import (
	"cmp"
	"slices"
)

// An expression is simplified by flattening it (flatten.go) and building it again from the sum. A semi-affine one first
// has the symbols cancelled that it divides by:
//
//	d0 + d1 - d0 + 1                →  d1 + 1
//	(d0 * s0 + s0) floordiv s0      →  d0 + 1
//
// An expression that can't be flattened without overflow stays as it is.

// Simplify collects the like terms of an expression over the given numbers of
// dimensions and symbols, and cancels what its divisions allow.
func Simplify(e *Expr, dims, symbols int) *Expr {
	if !e.IsBinary() {
		return e
	}
	f := Flattener{Dims: dims, Symbols: symbols}
	if e.semiAffine {
		e = cancelSymbols(e, dims, symbols)
	}
	l, ok := f.Flatten(e)
	if !ok {
		return e
	}
	if simple := f.Expr(l); simple == e || !e.semiAffine {
		return simple
	}
	return f.semiAffineExpr(l)
}

// Simplify simplifies every result.
func (m *Map) Simplify() *Map {
	return m.Transform(m.Dims, m.Symbols, func(e *Expr) *Expr { return Simplify(e, m.Dims, m.Symbols) })
}

// Summands returns the operands of a sum, however it is nested. Any other
// expression is its own only summand.
func (e *Expr) Summands() []*Expr { return e.appendSummands(nil) }

func (e *Expr) appendSummands(list []*Expr) []*Expr {
	if e.Kind == KindAdd {
		return e.RHS.appendSummands(e.LHS.appendSummands(list))
	}
	return append(list, e)
}

// semiAffineExpr is like Expr, but orders the terms as MLIR does in a semi-affine
// sum: by the position of the dimension or symbol that they start with, and the
// more complex ones last.
func (f *Flattener) semiAffineExpr(l Linear) *Expr {
	type term struct {
		expr           *Expr
		position, rank int
	}
	var terms []term
	for v, c := range l.Coeffs {
		if c == 0 {
			continue
		}
		e := f.variableExpr(v)
		first, second := cmp.Or(e.LHS, e), cmp.Or(e.RHS, e)
		t := term{expr: e.Times(c), position: first.Position()}
		switch {
		case !first.isInput() || second.IsBinary():
			t.position = f.inputs()
		case first.Kind == KindSymbol:
			t.rank = v + f.Symbols
		case !e.IsBinary():
			t.rank = -len(l.Coeffs)
		case second.IsConst():
			t.rank = -v
		default:
			t.rank = second.Position()
		}
		terms = append(terms, t)
	}
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Or(a.position-b.position, a.rank-b.rank) })
	sum := Const(0)
	for _, t := range terms {
		sum = sum.Add(t.expr)
	}
	return sum.Plus(l.Const)
}

// cancelSymbols carries out the divisions by a symbol that divides the dividend.
func cancelSymbols(e *Expr, dims, symbols int) *Expr {
	if !e.IsBinary() {
		return e
	}
	lhs, rhs := cancelSymbols(e.LHS, dims, symbols), cancelSymbols(e.RHS, dims, symbols)
	if e.Kind == KindMod && !rhs.IsConst() && isRoundedDown(lhs, rhs, dims, symbols) {
		return Const(0)
	}
	if e.Kind != KindAdd && e.Kind != KindMul && rhs.Kind == KindSymbol {
		// MLIR looks for the symbol in the dividend as it was written.
		if written, _ := divide(e.LHS, rhs, e.Kind); written != nil {
			if e.Kind == KindMod {
				return Const(0)
			}
			if quotient, _ := divide(lhs, rhs, e.Kind); quotient != nil {
				return quotient
			}
		}
	}
	return Binary(e.Kind, lhs, rhs)
}

// isRoundedDown reports whether e is x - x mod modulus, for some x.
func isRoundedDown(e, modulus *Expr, dims, symbols int) bool {
	return slices.ContainsFunc(e.Summands(), func(summand *Expr) bool {
		mod, factor := summand.term()
		if factor != -1 || mod.Kind != KindMod || mod.RHS != modulus {
			return false
		}
		f := Flattener{Dims: dims, Symbols: symbols}
		difference, ok := f.Flatten(e.Add(mod).Sub(mod.LHS))
		return ok && difference.IsConst() && difference.Const == 0
	})
}

// divide returns e divided by a symbol, or nil if it can't cancel the symbol. The
// quotient is exact, or else rounded as the given kind of division rounds; with
// KindMod it must be exact.
func divide(e, symbol *Expr, rounding Kind) (quotient *Expr, exact bool) {
	switch {
	case e.Is(0):
		return e, true
	case e == symbol:
		return Const(1), true
	case e.Kind == KindMul:
		if lhs, _ := divide(e.LHS, symbol, KindMod); lhs != nil {
			return lhs.Mul(e.RHS), true
		}
		if rhs, _ := divide(e.RHS, symbol, KindMod); rhs != nil {
			return e.LHS.Mul(rhs), true
		}
	case e.Kind == KindAdd, e.Kind == KindMod:
		lhs, lhsExact := divide(e.LHS, symbol, rounding)
		rhs, rhsExact := divide(e.RHS, symbol, rounding)
		exact = lhsExact && rhsExact
		// A sum may round in one of its terms. If both did, their fractions could add up to a whole.
		roundsOnce := e.Kind == KindAdd && (lhsExact || rhsExact)
		if lhs != nil && rhs != nil && (exact || roundsOnce) {
			return Binary(e.Kind, lhs, rhs), exact
		}
	case e.Kind == rounding:
		// Divisions by positive numbers that round the same way commute.
		lhs, lhsExact := divide(e.LHS, symbol, rounding)
		if lhs != nil && (lhsExact || !e.RHS.IsConst() || e.RHS.Value > 0) {
			return Binary(e.Kind, lhs, e.RHS), false
		}
	}
	return nil, false
}
