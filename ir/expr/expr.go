// Package expr holds affine expressions, and the maps and integer sets made of
// them. All three are immutable and interned, so they compare with ==.
//
// An expression is over dimensions (d0, d1, ...) and symbols (s0, s1, ...). It
// is pure if it multiplies and divides only by constants, and else semi-affine.
package expr

import (
	"math"
	"sync/atomic"

	"github.com/irscope/irscope/ir/intern"
	"github.com/irscope/irscope/ir/num"
)

// A Kind says what an expression is.
type Kind uint8

// The kinds of expression: first the binary ones, then the leaves.
const (
	KindAdd Kind = iota
	KindMul
	KindMod
	KindFloorDiv
	KindCeilDiv
	KindConst
	KindDim
	KindSymbol
)

// An Expr is an affine expression. Make one with Dim, Symbol, Const and the
// arithmetic methods, never as a literal.
type Expr struct {
	Kind Kind

	hasDims, hasSymbols, semiAffine bool
	depth, size                     int32

	Value    int64 // a constant, or the position of a dimension or symbol
	LHS, RHS *Expr // nil in a leaf

	divisor int64
}

const smallLeaves = 128 // leaves from minus this to just below it skip the table

var (
	exprs  intern.Table[Expr]
	leaves [KindSymbol - KindConst + 1][2 * smallLeaves]atomic.Pointer[Expr]
)

// Dim returns the dimension at a position.
func Dim(i int) *Expr { return leaf(KindDim, int64(i)) }

// Symbol returns the symbol at a position.
func Symbol(i int) *Expr { return leaf(KindSymbol, int64(i)) }

// Const returns a constant.
func Const(v int64) *Expr { return leaf(KindConst, v) }

// Dims returns the first n dimensions.
func Dims(n int) []*Expr { return leafRange(KindDim, 0, n) }

// Symbols returns the first n symbols.
func Symbols(n int) []*Expr { return leafRange(KindSymbol, 0, n) }

func leafRange(kind Kind, first, n int) []*Expr {
	list := make([]*Expr, n)
	for i := range list {
		list[i] = leaf(kind, int64(first+i))
	}
	return list
}

func leaf(kind Kind, value int64) *Expr {
	create := func() *Expr {
		e := &Expr{Kind: kind, Value: value, depth: 1, size: 1, divisor: 1}
		e.hasDims, e.hasSymbols = kind == KindDim, kind == KindSymbol
		if kind == KindConst {
			e.divisor = num.GCD(value, 0)
		}
		return e
	}
	if value < -smallLeaves || value >= smallLeaves {
		return exprs.Get(intern.NewKey().Int(int64(kind)).Int(value), create)
	}
	slot := &leaves[kind-KindConst][value+smallLeaves]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, create())
	}
	return slot.Load()
}

// node returns a binary expression exactly as given.
func node(kind Kind, lhs, rhs *Expr) *Expr {
	return exprs.Get(intern.NewKey().Int(int64(kind)).Ref(lhs).Ref(rhs), func() *Expr {
		linear := kind == KindAdd || rhs.IsConst() || kind == KindMul && lhs.IsConst()
		return &Expr{
			Kind: kind, LHS: lhs, RHS: rhs,
			hasDims:    lhs.hasDims || rhs.hasDims,
			hasSymbols: lhs.hasSymbols || rhs.hasSymbols,
			semiAffine: lhs.semiAffine || rhs.semiAffine || !linear,
			depth:      1 + max(lhs.depth, rhs.depth),
			size:       min(1+lhs.size+rhs.size, math.MaxInt32/2),
			divisor:    knownDivisor(kind, lhs, rhs),
		}
	})
}

func knownDivisor(kind Kind, lhs, rhs *Expr) int64 {
	switch kind {
	case KindAdd, KindMod:
		return num.GCD(lhs.divisor, rhs.divisor)
	case KindMul:
		if product, ok := num.Mul64(lhs.divisor, rhs.divisor); ok {
			return product
		}
		return max(lhs.divisor, rhs.divisor)
	}
	if rhs.IsConst() && lhs.IsMultipleOf(rhs.Value) {
		return lhs.divisor / rhs.divisor
	}
	return 1
}

// IsBinary reports whether e has operands.
func (e *Expr) IsBinary() bool { return e.Kind < KindConst }

func (e *Expr) isInput() bool { return e.Kind == KindDim || e.Kind == KindSymbol }

// IsConst reports whether e is a constant.
func (e *Expr) IsConst() bool { return e.Kind == KindConst }

// Is reports whether e is the constant v.
func (e *Expr) Is(v int64) bool { return e.IsConst() && e.Value == v }

// Position returns the position of a dimension or symbol.
func (e *Expr) Position() int { return int(e.Value) }

// IsSymbolic reports whether e uses no dimension.
func (e *Expr) IsSymbolic() bool { return !e.hasDims }

// Depth returns the height of e as a tree. A leaf has depth 1.
func (e *Expr) Depth() int { return int(e.depth) }

// Size returns the number of nodes in e as a tree, up to about a billion. Equal
// operands are shared, so each substitution can double it at no cost in memory.
func (e *Expr) Size() int { return int(e.size) }

// LargestKnownDivisor returns a number that divides every value of e.
func (e *Expr) LargestKnownDivisor() int64 { return e.divisor }

// IsMultipleOf reports whether factor is known to divide every value of e.
func (e *Expr) IsMultipleOf(factor int64) bool { return factor != 0 && e.divisor%factor == 0 }

// UsesDim reports whether dimension i appears in e.
func (e *Expr) UsesDim(i int) bool { return e.hasDims && e.Contains(Dim(i)) }

// UsesSymbol reports whether symbol i appears in e.
func (e *Expr) UsesSymbol(i int) bool { return e.hasSymbols && e.Contains(Symbol(i)) }

// Contains reports whether part is e or one of its subexpressions.
func (e *Expr) Contains(part *Expr) bool {
	return e == part || e.depth > part.depth && (e.LHS.Contains(part) || e.RHS.Contains(part))
}

// Walk visits every subexpression, operands first.
func (e *Expr) Walk(visit func(*Expr)) {
	if e.IsBinary() {
		e.LHS.Walk(visit)
		e.RHS.Walk(visit)
	}
	visit(e)
}

// Substitute rebuilds e with each outermost subexpression for which replacement
// returns an expression replaced by it.
func (e *Expr) Substitute(replacement func(*Expr) *Expr) *Expr {
	if other := replacement(e); other != nil {
		return other
	}
	if !e.IsBinary() {
		return e
	}
	lhs, rhs := e.LHS.Substitute(replacement), e.RHS.Substitute(replacement)
	if lhs == e.LHS && rhs == e.RHS {
		return e
	}
	return Binary(e.Kind, lhs, rhs)
}

// Replace puts dims[i] for dimension i and symbols[i] for symbol i. Those beyond
// the lists, or with a nil entry, stay.
func (e *Expr) Replace(dims, symbols []*Expr) *Expr {
	return e.Substitute(func(part *Expr) *Expr {
		switch {
		case part.Kind == KindDim && part.Position() < len(dims):
			return dims[part.Value]
		case part.Kind == KindSymbol && part.Position() < len(symbols):
			return symbols[part.Value]
		}
		return nil
	})
}

// ReplaceExpr puts with for every occurrence of old.
func (e *Expr) ReplaceExpr(old, with *Expr) *Expr {
	return e.Substitute(func(part *Expr) *Expr {
		if part == old {
			return with
		}
		return nil
	})
}

// ShiftDims adds shift to the position of each dimension from the first on.
func (e *Expr) ShiftDims(shift, first int) *Expr { return e.shift(KindDim, shift, first) }

// ShiftSymbols adds shift to the position of each symbol from the first on.
func (e *Expr) ShiftSymbols(shift, first int) *Expr { return e.shift(KindSymbol, shift, first) }

func (e *Expr) shift(kind Kind, shift, first int) *Expr {
	return e.Substitute(func(part *Expr) *Expr {
		if part.Kind == kind && part.Position() >= first {
			return leaf(kind, part.Value+int64(shift))
		}
		return nil
	})
}

// Eval returns the value of e, wrapping as index arithmetic does. It reports
// false for a division by zero or a modulus that is not positive.
func (e *Expr) Eval(dims, symbols []int64) (int64, bool) {
	switch e.Kind {
	case KindConst:
		return e.Value, true
	case KindDim:
		return dims[e.Value], true
	case KindSymbol:
		return symbols[e.Value], true
	}
	a, aDefined := e.LHS.Eval(dims, symbols)
	b, bDefined := e.RHS.Eval(dims, symbols)
	v, ok := e.Kind.apply(a, b)
	wraps := e.Kind == KindAdd || e.Kind == KindMul
	return v, aDefined && bDefined && (ok || wraps)
}

// apply computes a binary operation, and reports whether the result is defined
// and fits.
func (k Kind) apply(a, b int64) (int64, bool) {
	switch {
	case k == KindAdd:
		return num.Add64(a, b)
	case k == KindMul:
		return num.Mul64(a, b)
	case b == 0, k == KindMod && b < 0, a == math.MinInt64 && b == -1:
		return 0, false
	case k == KindMod:
		return num.Mod(a, b), true
	case k == KindFloorDiv:
		return num.FloorDiv(a, b), true
	}
	return num.CeilDiv(a, b), true
}
