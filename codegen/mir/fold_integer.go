package mir

// These are the identities of integer arithmetic. All of them hold when it wraps, and for each lane by itself.

func (b *Builder) foldInteger(v *Value) *Value {
	if constant := b.evaluateInteger(v); constant != nil {
		return constant
	}
	if len(v.Args) == 1 {
		return nil
	}
	x, y := v.Args[0], v.Args[1]
	if simpler := b.foldRelated(v, x, y); simpler != nil {
		return simpler
	}
	if c, isConstant := y.Int(); isConstant && x.Type.Bits() <= 64 {
		return b.foldWithConstant(v, x, y, c)
	}
	return nil
}

// foldRelated simplifies an op by how its arguments are made, mostly from each other.
func (b *Builder) foldRelated(v, x, y *Value) *Value {
	switch v.Op {
	case And, Or, SMin, SMax, UMin, UMax:
		if x == y {
			return x
		}
	case Xor:
		if x == y {
			return b.Const(v.Type, 0)
		}
	case Add:
		if y.Op == Sub && y.Args[0].Is(0) { // x + -z
			return b.Op(Sub, x, y.Args[1])
		}
	case Sub:
		switch {
		case x == y:
			return b.Const(v.Type, 0)
		case x.Op == Add && x.Args[0] == y: // (y + z) - y
			return x.Args[1]
		case y.Op == And && y.Args[0] == x: // x - (x & z), as when a pointer is aligned
			return b.Op(And, x, b.Not(y.Args[1]))
		}
	case Cmp:
		if x == y {
			return b.Const(v.Type, Truth(v.Cond()&Equal != 0))
		}
		isSignedScalar := v.Type == I1 && v.Cond()&Unsigned == 0
		if isSignedScalar && isAbove(y, x) { // as in the guard of a loop over one tile
			return b.Const(I1, Truth(v.Cond()&Less != 0))
		}
	}
	return nil
}

// isAbove reports whether a scalar is x plus a positive constant, in a sum that does not wrap.
func isAbove(sum, x *Value) bool {
	base, step := sum.SplitOffset()
	if base != x || step <= 0 || x.Type.Bits() > 64 {
		return false
	}
	return RangeOf(x).Max <= fullRange(x.Type).Max-step
}

// isIdentity reports whether an op leaves its first argument as it is, if its second is c.
func isIdentity(op Op, c int64) bool {
	switch op {
	case Add, Sub, Or, Xor, Shl, LShr, AShr:
		return c == 0
	case Mul, SDiv, UDiv:
		return c == 1
	case And:
		return c == -1
	}
	return false
}

// isAbsorbing reports whether an op gives c whenever that is its second argument.
func isAbsorbing(op Op, c int64) bool {
	switch op {
	case Mul, And:
		return c == 0
	case Or:
		return c == -1
	}
	return false
}

// foldWithConstant simplifies an integer op whose second argument y is c.
func (b *Builder) foldWithConstant(v, x, y *Value, c int64) *Value {
	op := v.Op
	isAssociative := op == Add || op == Mul || op.IsBitwise()
	switch {
	case isIdentity(op, c):
		return x
	case isAbsorbing(op, c):
		return y
	case op == Mul && c == -1:
		return b.Neg(x)
	case op == Sub:
		return b.OpImm(Add, x, -c)
	case isAssociative && x.Op == op && isNumber(x.Args[1]): // (z + 1) + 2
		return b.Op(op, x.Args[0], b.Op(op, x.Args[1], y))
	case op == Xor && c == -1:
		return b.foldNot(x)
	case op.IsDivision():
		return b.foldDivision(op, x, y, c)
	case op == Cmp:
		return b.foldComparison(v, x, c)
	}
	return nil
}

// foldNot turns the complement of a scalar comparison into the opposite one.
func (b *Builder) foldNot(x *Value) *Value {
	if !x.Op.IsComparison() || x.Type.IsVector() {
		return nil
	}
	return b.Emit(x.Op, x.Type, int64(x.Cond().Not(x.Op)), x.Args...)
}

// foldDivision makes a division unsigned if no sign matters, and a shift or a mask of one by a power of two.
func (b *Builder) foldDivision(op Op, x, y *Value, c int64) *Value {
	exponent, isPower := Log2(x.Type.Unsigned(c))
	switch {
	case op == UDiv && isPower:
		return b.OpImm(LShr, x, exponent)
	case op == URem && isPower:
		return b.OpImm(And, x, c-1)
	case op == UDiv, op == URem, c <= 0, RangeOf(x).Min < 0:
		return nil
	case op == SDiv:
		return b.Op(UDiv, x, y)
	}
	return b.Op(URem, x, y)
}

// foldComparison simplifies the comparison of x with c.
func (b *Builder) foldComparison(v, x *Value, c int64) *Value {
	isExtendedTruth := (x.Op == ZExt || x.Op == SExt) && x.Args[0].Type == v.Type
	if isExtendedTruth && v.Cond() == NotEqual && c == 0 {
		return x.Args[0]
	}
	if v.Type.Elem() != I1 {
		return nil // the mask has been given the lanes of a register
	}
	r := RangeOf(x)
	signsMatter := r.Min < 0 || c < 0
	if v.Cond()&Unsigned != 0 && signsMatter {
		return nil
	}
	switch possible := r.outcomesAgainst(c); possible & v.Cond() {
	case 0:
		return b.Const(v.Type, Truth(false))
	case possible:
		return b.Const(v.Type, Truth(true))
	}
	return nil
}
