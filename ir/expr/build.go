package expr

import "github.com/irscope/irscope/ir/num"

// Building an expression applies MLIR's local simplifications, no more and no
// fewer, because they decide how it prints. They look only a level or two down:
//
//	2 + d0                        →  d0 + 2
//	d0 * 2 + d0                   →  d0 * 3
//	(d0 * 8 + d1) floordiv 4      →  d0 * 2 + d1 floordiv 4
//	d0 - (d0 floordiv 4) * 4      →  d0 mod 4
//
// [Simplify] goes further.

// Binary returns the operation of a binary kind on two operands.
func Binary(kind Kind, lhs, rhs *Expr) *Expr {
	if simple := fold(kind, lhs, rhs); simple != nil {
		return simple
	}
	commutes := kind == KindAdd || kind == KindMul
	areLikeInputs := lhs.Kind == rhs.Kind && lhs.isInput()
	if commutes && areLikeInputs && lhs.Position() > rhs.Position() {
		lhs, rhs = rhs, lhs
	}
	return node(kind, lhs, rhs)
}

// Add returns e + other.
func (e *Expr) Add(other *Expr) *Expr { return Binary(KindAdd, e, other) }

// Sub returns e - other.
func (e *Expr) Sub(other *Expr) *Expr { return e.Add(other.Neg()) }

// Mul returns e * other.
func (e *Expr) Mul(other *Expr) *Expr { return Binary(KindMul, e, other) }

// Mod returns e mod other, which is never negative.
func (e *Expr) Mod(other *Expr) *Expr { return Binary(KindMod, e, other) }

// FloorDiv returns e / other, rounded down.
func (e *Expr) FloorDiv(other *Expr) *Expr { return Binary(KindFloorDiv, e, other) }

// CeilDiv returns e / other, rounded up.
func (e *Expr) CeilDiv(other *Expr) *Expr { return Binary(KindCeilDiv, e, other) }

// Neg returns -e.
func (e *Expr) Neg() *Expr { return e.Times(-1) }

// Plus returns e + c.
func (e *Expr) Plus(c int64) *Expr { return e.Add(Const(c)) }

// Times returns e * c.
func (e *Expr) Times(c int64) *Expr { return e.Mul(Const(c)) }

// HasConst reports whether e is of a binary kind with a constant on the right.
func (e *Expr) HasConst(kind Kind) bool { return e.Kind == kind && e.RHS.IsConst() }

// term splits e into an expression and its constant factor.
func (e *Expr) term() (*Expr, int64) {
	if e.HasConst(KindMul) {
		return e.LHS, e.RHS.Value
	}
	return e, 1
}

// fold returns a simpler form of a binary operation, or nil.
func fold(kind Kind, lhs, rhs *Expr) *Expr {
	switch {
	case lhs.IsConst() && rhs.IsConst():
		if v, ok := kind.apply(lhs.Value, rhs.Value); ok {
			return Const(v)
		}
		return nil
	case kind == KindAdd:
		return foldAdd(lhs, rhs)
	case kind == KindMul:
		return foldMul(lhs, rhs)
	case !rhs.IsConst() || rhs.Value == 0:
		return nil
	case kind == KindMod:
		return foldMod(lhs, rhs)
	}
	return foldDiv(kind, lhs, rhs)
}

// belongsRight reports whether the operands of a sum or product are to swap:
// constants go last, and symbols after dimensions.
func belongsRight(lhs, rhs *Expr) bool { return lhs.IsConst() || !lhs.hasDims && rhs.hasDims }

// reassociate takes the sum or product (x op c) op rhs, and merges the constant
// into rhs or moves it outside. It returns nil if merging would overflow.
func reassociate(lhs, rhs *Expr) *Expr {
	kind := lhs.Kind
	switch {
	case lhs.LHS.IsConst():
		return nil // two constants that overflowed
	case !rhs.IsConst():
		return Binary(kind, Binary(kind, lhs.LHS, rhs), lhs.RHS)
	}
	if merged := fold(kind, lhs.RHS, rhs); merged != nil {
		return Binary(kind, lhs.LHS, merged)
	}
	return nil
}

func foldAdd(lhs, rhs *Expr) *Expr {
	if belongsRight(lhs, rhs) {
		return rhs.Add(lhs)
	}
	if rhs.Is(0) {
		return lhs
	}
	x, a := lhs.term()
	y, b := rhs.term()
	if sum, ok := num.Add64(a, b); ok && x == y {
		return x.Times(sum)
	}
	if lhs.HasConst(KindAdd) {
		return reassociate(lhs, rhs)
	}
	if rhs.Kind == KindMul {
		return foldRemainder(lhs, rhs)
	}
	return nil
}

// foldRemainder finds x - (x floordiv q) * q, which is x mod q, in lhs + product.
func foldRemainder(lhs, product *Expr) *Expr {
	term, factor := product.LHS, product.RHS
	if factor.Is(-1) && term.Kind == KindMul {
		if div := term.LHS; div.Kind == KindFloorDiv && div.LHS == lhs && div.RHS == term.RHS {
			return lhs.Mod(div.RHS)
		}
	}
	if term.Kind != KindFloorDiv {
		return nil
	}
	q := term.RHS
	isPositive := q.IsConst() && q.Value > 0
	if term.LHS == lhs && isPositive && factor.Is(-q.Value) {
		return lhs.Mod(q)
	}
	if lhs.Kind == KindAdd {
		if last := foldAdd(lhs.RHS, product); last != nil {
			return lhs.LHS.Add(last)
		}
	}
	return nil
}

func foldMul(lhs, rhs *Expr) *Expr {
	switch {
	case lhs.hasDims && rhs.hasDims:
		return nil
	case belongsRight(lhs, rhs):
		return rhs.Mul(lhs)
	case rhs.Is(1):
		return lhs
	case rhs.Is(0):
		return rhs
	case lhs.HasConst(KindMul):
		return reassociate(lhs, rhs)
	}
	return nil
}

func foldDiv(kind Kind, lhs, divisor *Expr) *Expr {
	c := divisor.Value
	switch {
	case c == 1:
		return lhs
	case lhs.HasConst(KindMul) && lhs.RHS.Value%c == 0:
		return lhs.LHS.Mul(lhs.RHS.FloorDiv(divisor))
	case kind == KindFloorDiv && lhs.Kind == KindAdd && (lhs.LHS.IsMultipleOf(c) || lhs.RHS.IsMultipleOf(c)):
		return lhs.LHS.FloorDiv(divisor).Add(lhs.RHS.FloorDiv(divisor))
	}
	return nil
}

func foldMod(lhs, modulus *Expr) *Expr {
	c := modulus.Value
	switch {
	case c < 0:
		return nil
	case lhs.IsMultipleOf(c):
		return Const(0)
	case lhs.Kind == KindAdd && lhs.LHS.IsMultipleOf(c):
		return lhs.RHS.Mod(modulus)
	case lhs.Kind == KindAdd && lhs.RHS.IsMultipleOf(c),
		lhs.HasConst(KindMod) && lhs.RHS.Value > 0 && lhs.RHS.Value%c == 0:
		return lhs.LHS.Mod(modulus)
	}
	return nil
}
