package legalize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir/num"
)

// An integer of more than 64 bits is kept as a vector of words, the lowest
// first. Ops take it apart and put it together again, and the builder cancels
// those steps between one op and the next.
//
//	v3: i128 = add v1, v2          low = a0 + b0
//	                               high = a1 + b1 + (low < a0, unsigned)

func wordType(t mir.Type) mir.Type { return mir.I64.WithLanes(container(t).TotalBits() / 64) }

// words returns the words of one lane of x.
func (e expander) words(x *mir.Value, lane int) []*mir.Value {
	words := make([]*mir.Value, container(x.Type).Bits()/64)
	for i := range words {
		if x.IsConstant() {
			words[i] = e.Const(mir.I64, mir.Word(x.Lane(lane), i))
		} else {
			all := e.Bitcast(wordType(x.Type), e.Resize(mir.AnyExt, container(x.Type), x))
			words[i] = e.Extract(all, lane*len(words)+i)
		}
	}
	return words
}

func (e expander) fromWords(t mir.Type, words []*mir.Value) *mir.Value {
	vector := e.Emit(mir.Build, wordType(t), 0, words...)
	return e.Resize(mir.Trunc, t, e.Bitcast(container(t), vector))
}

func (e expander) rearrangeWide(v *mir.Value) *mir.Value {
	var words []*mir.Value
	for lane := range v.Type.Lanes() {
		source, from := v.Args[0], lane
		switch {
		case v.Op == mir.Splat || v.Op == mir.Extract:
			from = int(v.Imm)
		case v.Op == mir.Build:
			source, from = v.Args[lane], 0
		case v.Op == mir.Insert && lane == int(v.Imm):
			source, from = v.Args[1], 0
		case v.Op == mir.Shuffle:
			from = int(max(v.Args[2].Lane(lane), 0))
			source, from = v.Args[from/source.Type.Lanes()], from%source.Type.Lanes()
		}
		words = append(words, e.words(source, from)...)
	}
	return e.fromWords(v.Type, words)
}

// wide expands a lanewise op that has a wide result or argument.
func (e expander) wide(v *mir.Value) *mir.Value {
	x := v.Args[0]
	switch op := v.Op; {
	case (op == mir.Trunc || op == mir.AnyExt) && container(v.Type) == container(x.Type):
		return nil
	case v.Type.IsVector():
		return e.scalarize(v)
	case op.IsResize():
		return e.resizeWide(v, x)
	case op == mir.SIToF || op == mir.UIToF:
		return e.wideToFloat(v, x)
	case op == mir.FToSI || op == mir.FToUI:
		return e.floatToWide(v.Type, x)
	case op == mir.Select, op.IsBitwise():
		return e.wordByWord(v)
	case !isDense(x.Type), op == mir.SMulHigh, op == mir.UMulHigh:
		return e.promote(v)
	}
	if simpler := e.restate(v); simpler != nil {
		return simpler
	}
	return e.wideArithmetic(v, x, v.Args[len(v.Args)-1])
}

func (e expander) wideArithmetic(v, x, y *mir.Value) *mir.Value {
	switch v.Op {
	case mir.Add:
		return e.fromWords(v.Type, e.addWords(e.words(x, 0), e.words(y, 0), 0))
	case mir.Sub:
		return e.fromWords(v.Type, e.addWords(e.words(x, 0), e.words(e.Not(y), 0), 1))
	case mir.Mul:
		return e.fromWords(v.Type, e.multiplyWords(e.words(x, 0), e.words(y, 0)))
	case mir.Cmp:
		return e.compareWords(v.Cond(), e.words(x, 0), e.words(y, 0))
	case mir.UDiv:
		return e.longDivision(x, y)
	case mir.SDiv:
		q := e.Op(mir.UDiv, e.Op(mir.Abs, x), e.Op(mir.Abs, y))
		signsDiffer := e.CompareImm(mir.Less, e.Op(mir.Xor, x, y), 0)
		return e.Select(signsDiffer, e.Neg(q), q)
	case mir.PopCount, mir.LeadingZeros:
		count := e.Const(mir.I64, 0)
		for _, word := range e.words(x, 0) {
			if v.Op == mir.LeadingZeros { // a higher word with a one in it starts the count afresh
				count = e.Select(e.CompareImm(mir.Equal, word, 0), count, e.Const(mir.I64, 0))
			}
			count = e.Op(mir.Add, count, e.Op(v.Op, word))
		}
		return e.Resize(mir.ZExt, v.Type, count)
	}
	return e.shiftWide(v.Op, x, e.words(y, 0)[0])
}

func (e expander) resizeWide(v, x *mir.Value) *mir.Value {
	var words []*mir.Value
	switch {
	case !isWide(v.Type):
		return e.Resize(mir.Trunc, v.Type, e.words(x, 0)[0])
	case !isWide(x.Type):
		words = append(words, e.Resize(v.Op, mir.I64, x))
	case isDense(x.Type) || v.Op == mir.Trunc || v.Op == mir.AnyExt:
		words = e.words(x, 0)
	default:
		return e.extendByShifts(v, x)
	}
	fill := e.Const(mir.I64, 0)
	if v.Op == mir.SExt {
		fill = e.OpImm(mir.AShr, words[len(words)-1], 63)
	}
	n := wordType(v.Type).Lanes()
	for len(words) < n {
		words = append(words, fill)
	}
	return e.fromWords(v.Type, words[:n])
}

func (e expander) wordByWord(v *mir.Value) *mir.Value {
	args, n := slices.Clone(v.Args), len(v.Args)
	words, others := e.words(args[n-2], 0), e.words(args[n-1], 0)
	for i := range words {
		args[n-2], args[n-1] = words[i], others[i]
		words[i] = e.Like(v, mir.I64, args...)
	}
	return e.fromWords(v.Type, words)
}

// addWords adds y and a carry into x.
func (e expander) addWords(x, y []*mir.Value, carryIn int64) []*mir.Value {
	const below = mir.Less | mir.Unsigned
	carry := e.Const(mir.I64, carryIn)
	for i := range x {
		partial := e.Op(mir.Add, x[i], y[i])
		sum := e.Op(mir.Add, partial, carry)
		wrapped := e.Op(mir.Or, e.Compare(below, partial, x[i]), e.Compare(below, sum, partial))
		x[i] = sum
		carry = e.Resize(mir.ZExt, mir.I64, wrapped)
	}
	return x
}

// multiplyWords multiplies as at school. The high halves of a row's products belong one word further up.
func (e expander) multiplyWords(x, y []*mir.Value) []*mir.Value {
	product := slices.Repeat([]*mir.Value{e.Const(mir.I64, 0)}, len(x))
	row := make([]*mir.Value, len(x))
	for i := range x {
		for shift, op := range [...]mir.Op{mir.Mul, mir.UMulHigh} {
			for j := range y {
				row[j] = e.Op(op, x[i], y[j])
			}
			e.addWords(product[i+shift:], row, 0)
		}
	}
	return product
}

// compareWords lets the highest word that differs decide.
func (e expander) compareWords(c mir.Cond, x, y []*mir.Value) (holds *mir.Value) {
	isEquality := c&mir.Ordered == mir.Equal || c&mir.Ordered == mir.NotEqual
	for i := range x {
		cond := c
		if hasSign := i == len(x)-1; !hasSign && !isEquality {
			cond |= mir.Unsigned
		}
		here := e.Compare(cond, x[i], y[i])
		if i == 0 {
			holds = here
		} else {
			holds = e.Select(e.Compare(mir.Equal, x[i], y[i]), holds, here)
		}
	}
	return holds
}

// shiftWide shifts by a constant directly, and otherwise by each bit of the count in turn.
func (e expander) shiftWide(op mir.Op, x, count *mir.Value) *mir.Value {
	n, known := count.Int()
	if !known {
		for bit := int64(1); bit < int64(x.Type.Bits()); bit *= 2 {
			isSet := e.CompareImm(mir.NotEqual, e.OpImm(mir.And, count, bit), 0)
			x = e.Select(isSet, e.OpImm(op, x, bit), x)
		}
		return x
	}
	words := e.words(x, 0)
	word := func(i int64) *mir.Value {
		switch {
		case i >= 0 && i < int64(len(words)):
			return words[i]
		case op == mir.AShr:
			return e.OpImm(mir.AShr, words[len(words)-1], 63)
		}
		return e.Const(mir.I64, 0)
	}
	if op == mir.Shl {
		n = -n
	}
	shifted := make([]*mir.Value, len(words))
	for i := range shifted {
		low, offset := int64(i)+num.FloorDiv(n, 64), num.Mod(n, 64)
		shifted[i] = e.OpImm(mir.LShr, word(low), offset)
		if offset != 0 {
			shifted[i] = e.Op(mir.Or, shifted[i], e.OpImm(mir.Shl, word(low+1), 64-offset))
		}
	}
	return e.fromWords(x.Type, shifted)
}

// longDivision finds one bit of the quotient in each pass, while the dividend
// moves out of the same register.
func (e expander) longDivision(x, y *mir.Value) *mir.Value {
	t, width := x.Type, int64(x.Type.Bits())
	initial := []*mir.Value{x, e.Const(t, 0), e.Const(mir.I64, width)}
	return e.Repeat(initial, func(carried []*mir.Value) ([]*mir.Value, *mir.Value) {
		quotient, rest := carried[0], carried[1]
		passesLeft := e.OpImm(mir.Add, carried[2], -1)
		overflows := e.CompareImm(mir.Less, rest, 0)
		rest = e.Op(mir.Or, e.OpImm(mir.Shl, rest, 1), e.OpImm(mir.LShr, quotient, width-1))
		fits := e.Op(mir.Or, overflows, e.Compare(mir.GreaterEqual|mir.Unsigned, rest, y))
		quotient = e.Op(mir.Or, e.OpImm(mir.Shl, quotient, 1), e.Resize(mir.ZExt, t, fits))
		rest = e.Select(fits, e.Op(mir.Sub, rest, y), rest)
		return []*mir.Value{quotient, rest, passesLeft}, e.CompareImm(mir.NotEqual, passesLeft, 0)
	})[0]
}

// The layout of an f64.
const (
	fractionBits = 52
	exponentBias = 1023
)

// wideToFloat converts the top 64 significant bits, with the rest as a sticky bit, and scales.
func (e expander) wideToFloat(v, x *mir.Value) *mir.Value {
	if v.Op == mir.SIToF {
		magnitude := e.Convert(mir.UIToF, v.Type, e.Op(mir.Abs, x))
		return e.Select(e.CompareImm(mir.Less, x, 0), e.Op(mir.FNeg, magnitude), magnitude)
	}
	x = e.Resize(mir.ZExt, container(x.Type), x)
	width := int64(x.Type.Bits())
	zeros := e.Op(mir.LeadingZeros, x)
	x = e.Op(mir.Shl, x, zeros)
	sticky := e.Resize(mir.ZExt, mir.I64, e.CompareImm(mir.NotEqual, e.OpImm(mir.Shl, x, 64), 0))
	top := e.Op(mir.Or, e.Resize(mir.Trunc, mir.I64, e.OpImm(mir.LShr, x, width-64)), sticky)
	precision := v.Type
	if isHalf(precision) {
		precision = mir.F64
		top = e.fitSignificand(top, false)
	}
	rounded := e.Resize(mir.FExt, mir.F64, e.Convert(mir.UIToF, precision, top))
	exponent := e.Op(mir.Sub, e.Const(mir.I64, exponentBias+width-64), e.Resize(mir.Trunc, mir.I64, zeros))
	scale := e.Bitcast(mir.F64, e.OpImm(mir.Shl, exponent, fractionBits))
	return e.Resize(mir.FExt, v.Type, e.Op(mir.FMul, rounded, scale))
}

// floatToWide shifts the significand by the exponent, to the right or to the left.
func (e expander) floatToWide(t mir.Type, x *mir.Value) *mir.Value {
	bits := e.Bitcast(mir.I64, e.Resize(mir.FExt, mir.F64, x))
	significand := e.OpImm(mir.Or, e.OpImm(mir.And, bits, 1<<fractionBits-1), 1<<fractionBits)
	exponent := e.OpImm(mir.And, e.OpImm(mir.LShr, bits, fractionBits), 0x7ff)
	shift := e.OpImm(mir.Sub, exponent, exponentBias+fractionBits)
	right := e.OpImm(mir.SMin, e.OpImm(mir.SMax, e.Neg(shift), 0), 63)
	left := e.Resize(mir.ZExt, t, e.OpImm(mir.SMax, shift, 0))
	magnitude := e.Op(mir.Shl, e.Resize(mir.ZExt, t, e.Op(mir.LShr, significand, right)), left)
	return e.Select(e.CompareImm(mir.Less, bits, 0), e.Neg(magnitude), magnitude)
}
