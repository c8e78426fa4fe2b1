package mir

import (
	"cmp"
	"math/bits"
)

// fold returns a simpler value that equals v, or nil. It may also put the
// arguments of v in their canonical order, which has constants last.
func (b *Builder) fold(v *Value) *Value {
	if len(v.Args) == 2 && v.Args[0].IsConstant() && !v.Args[1].IsConstant() {
		if v.Op == Cmp || v.Op == FCmp {
			v.Imm = int64(v.Cond().Swap())
		}
		if v.Op == Cmp || v.Op == FCmp || v.Op.Commutes() {
			v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
		}
	}
	switch op := v.Op; {
	case op == Phi:
		return v.SoleInput()
	case op == Select:
		return b.foldSelect(v)
	case op >= Add && op <= Cmp:
		if folded := b.foldConstants(v); folded != nil || len(v.Args) == 1 {
			return folded
		}
		return b.foldInteger(v, v.Args[0], v.Args[1])
	case op >= FAdd && op <= FCmp:
		return b.foldFloat(v)
	case op >= Trunc && op <= Bitcast:
		return b.foldConversion(v, v.Args[0])
	case op >= Splat && op <= Concat:
		return b.foldVector(v)
	case op == MaskedLoad || op == MaskedStore:
		return b.foldMasked(v)
	}
	return nil
}

// SoleInput returns the only value other than itself that a phi merges, or nil.
func (v *Value) SoleInput() (sole *Value) {
	for _, arg := range v.Args {
		arg = arg.Resolve()
		if arg != v && arg != sole {
			if sole != nil {
				return nil
			}
			sole = arg
		}
	}
	return sole
}

// isNumber reports whether v is a constant whose lanes Lane can read.
func isNumber(v *Value) bool { return v.IsConstant() && v.Op != Addr && v.Type.Bits() <= 64 }

// mapConstants returns the constant that compute gives for the lanes of the
// first and last argument of v, or nil if they are not both numbers.
func (b *Builder) mapConstants(v *Value, compute func(x, y int64) int64) *Value {
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	switch {
	case !isNumber(x) || !isNumber(y):
		return nil
	case x.Op != Build && y.Op != Build:
		return b.Const(v.Type, compute(x.Lane(0), y.Lane(0)))
	}
	return b.ConstVector(v.Type, func(i int) int64 { return compute(x.Lane(i), y.Lane(i)) })
}

func (b *Builder) foldConstants(v *Value) *Value {
	if v.Op.has(mayTrap) && !v.Speculatable() {
		return nil
	}
	return b.mapConstants(v, func(x, y int64) int64 { return evaluate(v, x, y) })
}

// evaluate computes one lane of an integer op. Divisors are positive.
func evaluate(v *Value, x, y int64) int64 {
	t := v.Args[0].Type
	ux, uy := t.Unsigned(x), t.Unsigned(y)
	switch v.Op {
	case Add:
		return x + y
	case Sub:
		return x - y
	case Mul:
		return x * y
	case SMulHigh:
		high, low := bits.Mul64(uint64(x), uint64(y))
		return (int64(high)-x>>63&y-y>>63&x)<<(64-t.Bits()) | int64(low>>t.Bits())
	case UMulHigh:
		high, low := bits.Mul64(ux, uy)
		return int64(high<<(64-t.Bits()) | low>>t.Bits())
	case SDiv:
		return x / y
	case UDiv:
		return int64(ux / uy)
	case SRem:
		return x % y
	case URem:
		return int64(ux % uy)
	case And:
		return x & y
	case Or:
		return x | y
	case Xor:
		return x ^ y
	case Shl:
		return x << uy
	case LShr:
		return int64(ux >> uy)
	case AShr:
		return x >> uy
	case SMin:
		return min(x, y)
	case SMax:
		return max(x, y)
	case UMin:
		return int64(min(ux, uy))
	case UMax:
		return int64(max(ux, uy))
	case Abs:
		return max(x, -x)
	case PopCount:
		return int64(bits.OnesCount64(ux))
	case LeadingZeros:
		return int64(t.Bits() - bits.Len64(ux))
	case TrailingZeros:
		return int64(min(t.Bits(), bits.TrailingZeros64(ux)))
	}
	return Truth(v.Cond().holds(t, x, y))
}

// holds evaluates the condition on two integer constants of a type.
func (c Cond) holds(t Type, x, y int64) bool {
	order := cmp.Compare(x, y)
	if c&Unsigned != 0 {
		order = cmp.Compare(t.Unsigned(x), t.Unsigned(y))
	}
	return c.admits(order)
}

// admits reports whether the condition holds for operands whose order is -1, 0 or 1.
func (c Cond) admits(order int) bool { return c&[...]Cond{Less, Equal, Greater}[order+1] != 0 }

// Truth returns the bits of a truth value: all ones or all zeros.
func Truth(holds bool) int64 {
	if holds {
		return -1
	}
	return 0
}

func (b *Builder) foldInteger(v, x, y *Value) *Value {
	if x == y {
		switch v.Op {
		case And, Or, SMin, SMax, UMin, UMax:
			return x
		case Sub, Xor:
			return b.Const(v.Type, 0)
		case Cmp:
			return b.Const(v.Type, Truth(v.Cond()&Equal != 0))
		}
	}
	if v.Op == Cmp && v.Type == I1 && v.Cond()&Unsigned == 0 && isAbove(y, x) {
		return b.Const(I1, Truth(v.Cond()&Less != 0)) // as in the guard of a loop over one tile
	}
	if v.Op == Sub && x.Op == Add && x.Args[0] == y {
		return x.Args[1]
	}
	if v.Op == Add && y.Op == Sub && y.Args[0].Is(0) {
		return b.Op(Sub, x, y.Args[1])
	}
	if v.Op == Sub && y.Op == And && y.Args[0] == x {
		return b.Op(And, x, b.Not(y.Args[1])) // as when a pointer is aligned
	}
	if c, ok := y.Int(); ok && x.Type.Bits() <= 64 {
		return b.foldWithConstant(v, x, y, c)
	}
	return nil
}

// isAbove reports whether a scalar is x plus a positive constant, in a sum that does not wrap.
func isAbove(sum, x *Value) bool {
	if sum.Op != Add || sum.Args[0] != x || sum.Args[1].Op != Const || x.Type.Bits() > 64 {
		return false
	}
	return sum.Args[1].Imm > 0 && RangeOf(x).Max <= fullRange(x.Type).Max-sum.Args[1].Imm
}

// foldWithConstant simplifies an integer op whose second argument y is c.
func (b *Builder) foldWithConstant(v, x, y *Value, c int64) *Value {
	op := v.Op
	exponent, isPower := Log2(x.Type.Unsigned(c))
	switch {
	case c == 0 && (op == Add || op == Sub || op >= Or && op <= AShr), c == -1 && op == And,
		c == 1 && (op == Mul || op == SDiv || op == UDiv):
		return x
	case c == 0 && (op == Mul || op == And), c == -1 && op == Or:
		return y
	case op == Mul && c == -1:
		return b.Neg(x)
	case op == Sub:
		return b.OpImm(Add, x, -c)
	case op == UDiv && isPower:
		return b.OpImm(LShr, x, exponent)
	case op == URem && isPower:
		return b.OpImm(And, x, c-1)
	case op == x.Op && (op == Add || op == Mul || op == And || op == Or || op == Xor) && isNumber(x.Args[1]):
		return b.Op(op, x.Args[0], b.Op(op, x.Args[1], y))
	case op == Xor && c == -1 && (x.Op == Cmp || x.Op == FCmp) && !x.Type.IsVector():
		return b.Emit(x.Op, x.Type, int64(x.Cond().Not(x.Op)), x.Args...)
	case op == Cmp && c == 0 && v.Cond() == NotEqual && (x.Op == ZExt || x.Op == SExt) && x.Args[0].Type == v.Type:
		return x.Args[0]
	case op == Cmp && v.Type.Elem() == I1:
		return b.foldCompareByRange(v, x, c)
	case op == SDiv && c > 0 && RangeOf(x).Min >= 0:
		return b.Op(UDiv, x, y)
	case op == SRem && c > 0 && RangeOf(x).Min >= 0:
		return b.Op(URem, x, y)
	}
	return nil
}

func (b *Builder) foldCompareByRange(v, x *Value, c int64) *Value {
	r := RangeOf(x)
	if v.Cond()&Unsigned != 0 && (r.Min < 0 || c < 0) {
		return nil
	}
	var possible Cond
	if r.Min < c {
		possible |= Less
	}
	if r.Max > c {
		possible |= Greater
	}
	if r.Min <= c && c <= r.Max {
		possible |= Equal
	}
	switch possible & v.Cond() {
	case 0:
		return b.Const(v.Type, 0)
	case possible:
		return b.Const(v.Type, -1)
	}
	return nil
}

func (b *Builder) foldSelect(v *Value) *Value {
	cond, x, y := v.Args[0], v.Args[1], v.Args[2]
	switch {
	case x == y || cond.Is(-1) || y.Op == Undef:
		return x
	case cond.Is(0):
		return y
	case cond.Type == v.Type && x.Is(-1) && y.Is(0):
		return cond
	case cond.Op == Xor && cond.Args[1].Is(-1):
		return b.Select(cond.Args[0], y, x)
	}
	return nil
}

func (b *Builder) foldConversion(v, x *Value) *Value {
	op, from := v.Op, x.Type
	switch {
	case v.Type == from:
		return x
	case op == Bitcast:
		return b.foldBitcast(v, x)
	case op == Trunc && x.Op >= Trunc && x.Op <= AnyExt && x.Args[0].Type == v.Type:
		return x.Args[0]
	case op == SExt && x.Op == Trunc && x.Args[0].Type == v.Type && v.Type.Bits() <= 64 && RangeOf(x.Args[0]).Fits(from),
		op == AnyExt && x.Op == Trunc && x.Args[0].Type == v.Type:
		return x.Args[0]
	case op == Trunc, op == SExt, op == AnyExt:
		return b.mapConstants(v, func(x, _ int64) int64 { return x })
	case op == ZExt && (from.Bits() < 64 || RangeOf(x).Min >= 0):
		return b.mapConstants(v, func(x, _ int64) int64 { return int64(from.Unsigned(x)) })
	case op == SIToF && v.Type.Bits() >= 32 && isNumber(x) && RangeOf(x).Fits(I32):
		return b.mapConstants(v, func(x, _ int64) int64 { return b.Float(v.Type.Elem(), float64(x)).Imm })
	case op == FExt || op == FTrunc:
		return b.evaluateFloat(v)
	}
	return nil
}

func (b *Builder) foldBitcast(v, x *Value) *Value {
	switch t := v.Type; {
	case x.Op == Bitcast:
		return b.Bitcast(t, x.Args[0])
	case x.Op == Undef:
		return b.Undef(t)
	case x.Is(0):
		return b.Const(t, 0)
	case t.Lanes() == x.Type.Lanes():
		return b.mapConstants(v, func(x, _ int64) int64 { return x })
	case x.Op == Const && t.Bits() == 64:
		return b.ConstVector(t, func(i int) int64 { return x.Imm >> min(64*i, 63) })
	}
	return nil
}
