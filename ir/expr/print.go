package expr

import (
	"math"
	"strconv"
)

var operators = [...]string{
	KindAdd: " + ", KindMul: " * ", KindMod: " mod ", KindFloorDiv: " floordiv ", KindCeilDiv: " ceildiv ",
}

// Append appends e in MLIR's syntax. If leaf is not nil, it prints the dimensions
// and symbols in place of d0 and s0.
func (e *Expr) Append(dst []byte, leaf func(dst []byte, leaf *Expr) []byte) []byte {
	switch {
	case e.IsConst():
		return strconv.AppendInt(dst, e.Value, 10)
	case !e.IsBinary() && leaf != nil:
		return leaf(dst, e)
	case e.Kind == KindDim:
		return strconv.AppendInt(append(dst, 'd'), e.Value, 10)
	case e.Kind == KindSymbol:
		return strconv.AppendInt(append(dst, 's'), e.Value, 10)
	case e.Kind == KindAdd:
		return e.RHS.appendSummand(e.LHS.Append(dst, leaf), leaf)
	case e.Kind == KindMul && e.RHS.Is(-1):
		return e.LHS.appendOperand(append(dst, '-'), leaf)
	}
	dst = append(e.LHS.appendOperand(dst, leaf), operators[e.Kind]...)
	return e.RHS.appendOperand(dst, leaf)
}

// appendOperand appends e, in parentheses unless it is a leaf.
func (e *Expr) appendOperand(dst []byte, leaf func([]byte, *Expr) []byte) []byte {
	if !e.IsBinary() {
		return e.Append(dst, leaf)
	}
	return append(e.Append(append(dst, '('), leaf), ')')
}

// appendSummand appends the addition of e, as a subtraction if e is negative.
func (e *Expr) appendSummand(dst []byte, leaf func([]byte, *Expr) []byte) []byte {
	term, factor := e.term()
	switch {
	case e.IsConst() && e.Value < 0 && e.Value != math.MinInt64:
		return strconv.AppendInt(append(dst, " - "...), -e.Value, 10)
	case factor >= 0 || factor == math.MinInt64:
		return e.Append(append(dst, " + "...), leaf)
	case factor < -1:
		dst = term.appendOperand(append(dst, " - "...), leaf)
		return strconv.AppendInt(append(dst, " * "...), -factor, 10)
	case term.Kind == KindAdd:
		return term.appendOperand(append(dst, " - "...), leaf)
	}
	return term.Append(append(dst, " - "...), leaf)
}

// Append appends m in MLIR's syntax, as in (d0)[s0] -> (d0 + s0).
func (m *Map) Append(dst []byte) []byte {
	dst = append(appendInputs(dst, m.Dims, m.Symbols), " -> ("...)
	dst = appendList(dst, len(m.Results), func(dst []byte, i int) []byte { return m.Results[i].Append(dst, nil) })
	return append(dst, ')')
}

// Append appends s in MLIR's syntax, as in (d0)[s0] : (d0 >= 0, d0 - s0 == 0).
func (s *Set) Append(dst []byte) []byte {
	dst = append(appendInputs(dst, s.Dims, s.Symbols), " : ("...)
	dst = appendList(dst, len(s.Constraints), func(dst []byte, i int) []byte {
		dst = s.Constraints[i].Append(dst, nil)
		if s.IsEquality[i] {
			return append(dst, " == 0"...)
		}
		return append(dst, " >= 0"...)
	})
	return append(dst, ')')
}

func appendInputs(dst []byte, dims, symbols int) []byte {
	dst = appendList(append(dst, '('), dims, func(dst []byte, i int) []byte { return Dim(i).Append(dst, nil) })
	dst = append(dst, ')')
	if symbols == 0 {
		return dst
	}
	dst = appendList(append(dst, '['), symbols, func(dst []byte, i int) []byte { return Symbol(i).Append(dst, nil) })
	return append(dst, ']')
}

func appendList(dst []byte, n int, item func(dst []byte, i int) []byte) []byte {
	for i := range n {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = item(dst, i)
	}
	return dst
}

func (e *Expr) String() string { return string(e.Append(nil, nil)) }
func (m *Map) String() string  { return string(m.Append(nil)) }
func (s *Set) String() string  { return string(s.Append(nil)) }
