package syntax

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

func (p *Parser) numberAttr(t ir.Type) ir.Attr {
	n, fallback := p.number(), ir.I64
	if n.isFloat {
		fallback = ir.F64
	}
	t = p.trailingType(t, fallback)
	return ir.FromBits(t, p.bits(n, t))
}

// bits returns a literal as the bits of a scalar type.
func (p *Parser) bits(n number, t ir.Type) num.Int {
	float, isFloatType := t.(*ir.FloatType)
	switch {
	case !ir.IsScalar(t):
		p.FailAt(n.pos, "a number can't have the type %v", t)
	case n.isFloat && !isFloatType:
		p.FailAt(n.pos, "%s is a float, but the type is %v", n.digits, t)
	case n.isFloat:
		value, _ := num.ParseFloat(float.Format, n.digits)
		if n.negative {
			value = value.Neg()
		}
		return value.Bits()
	case isFloatType && !n.isHex:
		err := p.errorAt(n.pos, "%s is an integer, but the type is %v; write %[1]s.0", n.digits, t)
		end := n.pos + strings.Index(p.src[n.pos:], n.digits) + len(n.digits)
		err.Fix = &ir.Fix{Title: "Add .0", Start: end, End: end, Text: ".0"}
		panic(bailout{err})
	case n.negative && (isFloatType || ir.IsUnsigned(t)):
		p.FailAt(n.pos, "this literal can't be negative as %v", t)
	}
	value, fits := integerBits(n, t)
	if !fits {
		p.FailAt(n.pos, "this number does not fit in %v", t)
	}
	return value
}

// integerBits returns a literal as the bits of a type, and whether it fits. A signless type takes what fits either way.
func integerBits(n number, t ir.Type) (num.Int, bool) {
	width, length := ir.Width(t), 0
	var value num.Int
	if small, err := strconv.ParseUint(n.digits, n.base(), 64); err == nil {
		value, length = num.NewUint(width, small), 64-num.NewUint(64, small).LeadingZeros()
	} else if len(strings.TrimLeft(n.digits, "0")) > width/3+1 { // a digit holds over three bits, and a long literal is slow to convert
		return value, false
	} else {
		large, _ := new(big.Int).SetString(n.digits, n.base())
		value, length = num.IntFromBig(width, large), large.BitLen()
	}
	if n.negative {
		value = value.Neg()
		return value, length <= width && (value.IsNegative() || length == 0)
	}
	integer, isInt := t.(*ir.IntType)
	signed := t == ir.Index || isInt && integer.Sign == ir.Signed
	return value, length <= width && !(signed && value.IsNegative())
}

// scalarBits reads a number, true or false as the bits of a scalar type.
func (p *Parser) scalarBits(t ir.Type) num.Int {
	if p.Peek("true") || p.Peek("false") {
		if ir.Width(t) != 1 {
			p.Fail("true and false are values of i1, but the type is %v", t)
		}
		return ir.NewBool(p.Keyword() == "true").Value
	}
	return p.bits(p.number(), t)
}
