package affine

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
)

// The bounds and the step of a loop say something about its variable, and that may decide a division, a min or a max:
//
//	affine.for %i = 0 to 32 step 8 { affine.for %j = 0 to 8 {
//	  (%i + %j) floordiv 8     =>     %i floordiv 8
//	  (%i + %j) mod 8          =>     %j
//	  min(%j, 10)              =>     %j
//
// Only constant bounds count, which is cheap enough for every fold. Package dependence knows more.

// rangeOf returns the values that v can take as far as the constant bounds of its loop say.
func rangeOf(v *ir.Value) (r expr.Range) {
	loop, ok := LoopOf(v)
	if !ok {
		return r
	}
	r.Min, r.HasMin = loop.Lower().Const()
	upper, hasUpper := loop.Upper().Const()
	if !hasUpper || upper == ir.Dynamic {
		return r
	}
	r.Max, r.HasMax = upper-1, true
	if trips, known := loop.TripCount(); known && trips > 0 {
		r.Max = r.Min + (trips-1)*loop.Step()
	}
	return r
}

// RangeOf returns a range that holds every value of an expression over m's
// inputs, as far as the constant bounds of loops say.
func (m ValueMap) RangeOf(e *expr.Expr) expr.Range {
	ranges := make([]expr.Range, len(m.Operands))
	for i, v := range m.Operands {
		ranges[i] = rangeOf(v)
	}
	return e.Bounds(ranges[:m.Map.Dims], ranges[m.Map.Dims:])
}

// divisorOf returns a number that divides every value of e, knowing the steps of loops.
func (m ValueMap) divisorOf(e *expr.Expr) int64 {
	if e.Kind == expr.KindDim {
		if loop, ok := LoopOf(m.ValueOf(e)); ok {
			divisor := loop.Step()
			for _, lower := range loop.Lower().Results() {
				divisor = num.GCD(divisor, lower.LargestKnownDivisor())
			}
			return divisor
		}
	}
	return e.LargestKnownDivisor()
}

// isBelow reports whether e is a constant or an induction variable from 0 up to limit.
func (m ValueMap) isBelow(e *expr.Expr, limit int64) bool {
	r := m.RangeOf(e)
	return !e.IsBinary() && r.HasMin && r.HasMax && r.Min >= 0 && r.Max < limit
}

// Narrowed simplifies the divisions that the bounds and steps of loops decide.
func (m ValueMap) Narrowed() ValueMap {
	if len(m.Operands) == 0 {
		return m
	}
	return m.Transform(m.narrow)
}

func (m ValueMap) narrow(e *expr.Expr) *expr.Expr {
	if !e.IsBinary() {
		return e
	}
	e = expr.Binary(e.Kind, m.narrow(e.LHS), m.narrow(e.RHS))
	switch {
	case !IsDivision(e) || !e.RHS.IsConst() || e.RHS.Value <= 0:
		return e
	case e.Kind == expr.KindMod:
		return m.narrowRemainder(e)
	}
	return m.narrowQuotient(e)
}

func (m ValueMap) narrowQuotient(e *expr.Expr) *expr.Expr {
	dividend, divisor := e.LHS, e.RHS
	if r := m.RangeOf(dividend); r.HasMin && r.HasMax {
		least := expr.Binary(e.Kind, expr.Const(r.Min), divisor)
		greatest := expr.Binary(e.Kind, expr.Const(r.Max), divisor)
		if least == greatest {
			return least
		}
	}
	// A rest below the unit can't carry the sum over a multiple of the unit.
	multiple, _, unit := m.splitMultiple(dividend)
	if e.Kind == expr.KindFloorDiv && unit > 0 && divisor.Value%unit == 0 {
		return multiple.FloorDiv(divisor)
	}
	return e
}

func (m ValueMap) narrowRemainder(e *expr.Expr) *expr.Expr {
	dividend, divisor := e.LHS, e.RHS
	if r := m.RangeOf(dividend); r.HasMin && r.HasMax && r.Min >= 0 && r.Max < divisor.Value {
		return dividend
	}
	_, rest, unit := m.splitMultiple(dividend)
	switch {
	case unit > 0 && unit%divisor.Value == 0:
		return rest.Mod(divisor)
	case unit <= 0 && m.divisorOf(dividend)%divisor.Value == 0:
		return expr.Const(0)
	}
	return e
}

// splitMultiple finds in a sum a multiple of some unit, and a rest below that. The unit is 0 if it can't.
func (m ValueMap) splitMultiple(sum *expr.Expr) (multiple, rest *expr.Expr, unit int64) {
	if sum.Kind != expr.KindAdd {
		return nil, nil, 0
	}
	for _, terms := range [...][2]*expr.Expr{{sum.LHS, sum.RHS}, {sum.RHS, sum.LHS}} {
		if unit := m.divisorOf(terms[0]); m.isBelow(terms[1], unit) {
			return terms[0], terms[1], unit
		}
	}
	return nil, nil, 0
}

// An Extremum says which of a map's results counts.
type Extremum bool

// The extrema.
const (
	Least    Extremum = false
	Greatest Extremum = true
)

// Of returns the least or greatest of two numbers.
func (x Extremum) Of(a, b int64) int64 {
	if x == Greatest {
		return max(a, b)
	}
	return min(a, b)
}

// Pruned drops the results that, by the constant bounds of loops, another result always beats.
func (m ValueMap) Pruned(x Extremum) ValueMap {
	if len(m.Operands) == 0 {
		return m
	}
	ranges := make([]expr.Range, len(m.Results()))
	for i, e := range m.Results() {
		ranges[i] = m.RangeOf(e)
	}
	beats := func(i, j int) bool {
		high, low := ranges[i], ranges[j]
		if x == Least {
			high, low = low, high
		}
		return high.HasMin && low.HasMax && high.Min >= low.Max
	}
	isBeaten := func(i int) bool {
		for rival := range ranges {
			if rival == i || !beats(rival, i) {
				continue
			}
			isFirstOfTie := i < rival && beats(i, rival)
			if !isFirstOfTie {
				return true
			}
		}
		return false
	}
	var kept []*expr.Expr
	for i, e := range m.Results() {
		if isBeaten(i) {
			continue
		}
		if n, single := ranges[i].Single(); single {
			e = expr.Const(n)
		}
		kept = append(kept, e)
	}
	if len(kept) == 0 { // only the ranges of loops that never run beat each other in a circle
		return m
	}
	return m.With(kept...)
}
