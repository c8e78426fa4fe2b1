package mir

import "github.com/irscope/irscope/ir/num"

// The builder simplifies each value as it is made, so no pass has to clean up after another:
//
//	v2 = sub v1, 3
//	v3 = add v2, 8          v3 = add v1, 5
//
// A fold looks only a step or two into the arguments, which have been folded already. It may rely on their
// canonical form: a constant is the last argument of an op that commutes, and a constant is added, never subtracted.
// It returns a value that exists, or builds a simpler one, which is folded in turn. nil means that v stays.

// fold returns a simpler value that equals v, or nil. It may also put the arguments of v in their canonical order.
func (b *Builder) fold(v *Value) *Value {
	if len(v.Args) == 2 && v.Args[0].IsConstant() && !v.Args[1].IsConstant() {
		v.swapArgs()
	}
	switch op := v.Op; {
	case op == Phi:
		return v.SoleInput()
	case op == Select:
		return b.foldSelect(v)
	case op.IsIntegerArithmetic():
		return b.foldInteger(v)
	case op.IsFloatArithmetic():
		return b.foldFloat(v)
	case op.IsConversion():
		return b.foldConversion(v, v.Args[0])
	case op.MovesLanes():
		return b.foldVector(v)
	case op == MaskedLoad || op == MaskedStore:
		return b.foldMasked(v)
	}
	return nil
}

// swapArgs exchanges the two arguments, if the op can keep its meaning.
func (v *Value) swapArgs() {
	if v.Op.IsComparison() {
		v.Imm = int64(v.Cond().Swap())
	} else if !v.Op.Commutes() {
		return
	}
	v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
}

// SoleInput returns the only value other than itself that a phi merges, or nil.
func (v *Value) SoleInput() (sole *Value) {
	for _, arg := range v.Args {
		arg = arg.Resolve()
		if arg == v || arg == sole {
			continue
		}
		if sole != nil {
			return nil
		}
		sole = arg
	}
	return sole
}

func (b *Builder) foldSelect(v *Value) *Value {
	cond, x, y := v.Args[0], v.Args[1], v.Args[2]
	switch {
	case x == y, cond.Is(-1), y.Op == Undef:
		return x
	case cond.Is(0):
		return y
	case cond.Type == v.Type && x.Is(-1) && y.Is(0): // c ? true : false
		return cond
	case cond.Op == Xor && cond.Args[1].Is(-1): // !c ? x : y
		return b.Select(cond.Args[0], y, x)
	}
	return nil
}

func (b *Builder) foldFloat(v *Value) *Value {
	if constant := b.evaluateFloat(v); constant != nil {
		return constant
	}
	switch x := v.Args[0]; v.Op {
	case FNeg:
		if x.Op == FNeg {
			return x.Args[0]
		}
		return b.mapConstants(v, func(bits, _ int64) int64 { return floatOf(v.Type, bits).Neg().Bits().Int64() })
	case FCmp:
		never, always := v.Cond() == 0, v.Cond() == Ordered|Unordered
		if never || always {
			return b.Const(v.Type, Truth(always))
		}
	case FMul, FDiv:
		return b.foldScaling(v, x)
	}
	return nil
}

// foldScaling simplifies the product or the quotient of x and a constant.
func (b *Builder) foldScaling(v, x *Value) *Value {
	c, known := v.Args[1].Float()
	if !known {
		return nil
	}
	if c == 1 {
		return x
	}
	hasExactReciprocal := c > 1 && c < 1<<62 && c == float64(FloorPow2(int(c)))
	if v.Op == FDiv && hasExactReciprocal {
		return b.Op(FMul, x, b.Float(v.Type, 1/c))
	}
	return nil
}

func (b *Builder) foldConversion(v, x *Value) *Value {
	from := x.Type
	if v.Type == from {
		return x
	}
	if undoesResize(v, x) {
		return x.Args[0]
	}
	switch v.Op {
	case Bitcast:
		return b.foldBitcast(v, x)
	case Trunc, SExt, AnyExt:
		return b.mapConstants(v, sameBits) // a constant is kept with its sign extended
	case ZExt:
		if from.Bits() < 64 || RangeOf(x).Min >= 0 { // or else 64 bits can't hold the result
			return b.mapConstants(v, func(bits, _ int64) int64 { return int64(from.Unsigned(bits)) })
		}
	case SIToF:
		if v.Type.Bits() >= 32 && isNumber(x) && RangeOf(x).Fits(I32) {
			return b.mapConstants(v, func(n, _ int64) int64 { return num.NewFloat(v.Type.Format(), float64(n)).Bits().Int64() })
		}
	case FExt, FTrunc:
		return b.evaluateFloat(v)
	}
	return nil
}

func sameBits(bits, _ int64) int64 { return bits }

// undoesResize reports whether the conversion v gives back the integer that its argument x was resized from.
func undoesResize(v, x *Value) bool {
	if !x.Op.IsResize() || x.Args[0].Type != v.Type {
		return false
	}
	switch v.Op {
	case Trunc, AnyExt:
		return true
	case SExt: // if the truncation lost nothing
		return v.Type.Bits() <= 64 && RangeOf(x.Args[0]).Fits(x.Type)
	}
	return false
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
		return b.mapConstants(v, sameBits)
	case x.Op == Const && t.Bits() == 64: // of a wide integer
		return b.ConstVector(t, func(i int) int64 { return Word(x.Imm, i) })
	}
	return nil
}
