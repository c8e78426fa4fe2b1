// Package num is the scalar arithmetic that folding and the interpreter share:
// integers of any width, and floats of every MLIR format.
//
// Int and Float are immutable values that compare, bit for bit, with ==.
package num

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"unique"
)

// An Int is a string of bits of a fixed width. It has no sign of its own: where
// that matters, a method's name starts with S or U, or it takes a signed flag.
// The operands of an operation must have the same width, and results wrap.
type Int struct {
	width int
	low   uint64 // the low 64 bits, zero-extended
	// high is set if any bit above those is. Being interned it takes one word,
	// so that three Ints pass in registers.
	high unique.Handle[string]
}

func (x Int) hasHigh() bool { return x.high != unique.Handle[string]{} }

// highBytes returns the bits above the low 64, big endian, without leading zeros.
func (x Int) highBytes() string {
	if x.hasHigh() {
		return x.high.Value()
	}
	return ""
}

// NewInt returns v, sign-extended or truncated to the width.
func NewInt(width int, v int64) Int {
	if width > 64 && v < 0 {
		return IntFromBig(width, big.NewInt(v))
	}
	return NewUint(width, uint64(v))
}

// NewUint returns v, zero-extended or truncated to the width.
func NewUint(width int, v uint64) Int { return Int{width: width, low: v & (1<<uint(width) - 1)} }

// Bool returns b as an integer of width 1.
func Bool(b bool) Int {
	if b {
		return NewUint(1, 1)
	}
	return NewUint(1, 0)
}

// IntFromBig returns v modulo 2 to the width.
func IntFromBig(width int, v *big.Int) Int {
	if width <= 64 && v.IsInt64() {
		return NewUint(width, uint64(v.Int64()))
	}
	if v.Sign() < 0 || v.BitLen() > width {
		mask := powerOfTwo(width)
		v = mask.And(v, mask.Sub(mask, big.NewInt(1)))
	}
	x, bytes := Int{width: width}, v.Bytes()
	split := max(len(bytes)-8, 0)
	for _, b := range bytes[split:] {
		x.low = x.low<<8 | uint64(b)
	}
	if split > 0 {
		x.high = unique.Make(string(bytes[:split]))
	}
	return x
}

// IntFromBytes returns the integer with the given bytes, zero-extended or
// truncated to the width.
func IntFromBytes(width int, littleEndian string) Int {
	if width > 64 {
		bytes := []byte(littleEndian)
		slices.Reverse(bytes)
		return IntFromBig(width, new(big.Int).SetBytes(bytes))
	}
	var v uint64
	for i := range min(len(littleEndian), 8) {
		v |= uint64(littleEndian[i]) << (8 * i)
	}
	return NewUint(width, v)
}

// MinInt returns the least value of a width.
func MinInt(width int, signed bool) Int {
	if !signed || width == 0 {
		return NewUint(width, 0)
	}
	return NewUint(width, 1).Shl(width - 1)
}

// MaxInt returns the greatest value of a width.
func MaxInt(width int, signed bool) Int { return MinInt(width, signed).Not() }

func powerOfTwo(n int) *big.Int { return new(big.Int).SetBit(new(big.Int), n, 1) }

func (x Int) isWide() bool { return x.width > 64 }

// Width returns the number of bits.
func (x Int) Width() int { return x.width }

// Int64 returns x sign-extended, or its low 64 bits if it is wider.
func (x Int) Int64() int64 {
	if x.width >= 64 {
		return int64(x.low)
	}
	spare := uint(64 - x.width)
	return int64(x.low<<spare) >> spare
}

// Uint64 returns x zero-extended, or its low 64 bits if it is wider.
func (x Int) Uint64() uint64 { return x.low }

// Big returns the value of x as a new big.Int.
func (x Int) Big(signed bool) *big.Int {
	v := new(big.Int).SetUint64(x.low)
	if x.hasHigh() {
		high := new(big.Int).SetBytes([]byte(x.highBytes()))
		v.Or(v, high.Lsh(high, 64))
	}
	if signed && x.IsNegative() {
		v.Sub(v, powerOfTwo(x.width))
	}
	return v
}

// AppendBytes appends the (width+7)/8 bytes of x, little endian.
func (x Int) AppendBytes(dst []byte) []byte {
	high := x.highBytes()
	for i := range (x.width + 7) / 8 {
		switch {
		case i < 8:
			dst = append(dst, byte(x.low>>(8*i)))
		case i-8 < len(high):
			dst = append(dst, high[len(high)-1-(i-8)])
		default:
			dst = append(dst, 0)
		}
	}
	return dst
}

// AppendDecimal appends the value of x in base 10.
func (x Int) AppendDecimal(dst []byte, signed bool) []byte {
	switch {
	case x.isWide():
		return x.Big(signed).Append(dst, 10)
	case signed:
		return strconv.AppendInt(dst, x.Int64(), 10)
	}
	return strconv.AppendUint(dst, x.low, 10)
}

// String returns the signed value of x in base 10.
func (x Int) String() string { return string(x.AppendDecimal(nil, true)) }

// IsZero reports whether no bit is set.
func (x Int) IsZero() bool { return x.low == 0 && !x.hasHigh() }

// IsOne reports whether only the lowest bit is set.
func (x Int) IsOne() bool { return x.low == 1 && !x.hasHigh() }

// IsAllOnes reports whether every bit is set, which makes x a signed -1.
func (x Int) IsAllOnes() bool { return x.OnesCount() == x.width }

// IsNegative reports whether the highest bit is set.
func (x Int) IsNegative() bool {
	if x.isWide() {
		return x.BitLen() == x.width
	}
	return x.Int64() < 0
}

// IsMinSigned reports whether only the highest bit is set.
func (x Int) IsMinSigned() bool { return x.IsNegative() && x.IsPowerOfTwo() }

// IsMaxSigned reports whether every bit but the highest is set.
func (x Int) IsMaxSigned() bool { return !x.IsNegative() && x.OnesCount() == x.width-1 }

// IsPowerOfTwo reports whether exactly one bit is set.
func (x Int) IsPowerOfTwo() bool { return x.OnesCount() == 1 }

// Bit reports whether bit i is set.
func (x Int) Bit(i int) bool { return x.LShr(i).low&1 == 1 }

// BitLen returns the number of bits that the unsigned value needs.
func (x Int) BitLen() int {
	if high := x.highBytes(); high != "" {
		return 64 + 8*(len(high)-1) + bits.Len8(high[0])
	}
	return bits.Len64(x.low)
}

// Fits reports whether truncating x to a width would keep its value.
func (x Int) Fits(width int, signed bool) bool {
	if !signed || x.IsZero() {
		return x.BitLen() <= width
	}
	if x.IsNegative() {
		x = x.Not()
	}
	return x.BitLen() < width
}

// LeadingZeros counts the zeros above the highest set bit.
func (x Int) LeadingZeros() int { return x.width - x.BitLen() }

// TrailingZeros counts the zeros below the lowest set bit.
func (x Int) TrailingZeros() int {
	if x.low == 0 && x.hasHigh() {
		return int(x.Big(false).TrailingZeroBits())
	}
	if x.low == 0 {
		return x.width
	}
	return bits.TrailingZeros64(x.low)
}

// OnesCount counts the set bits.
func (x Int) OnesCount() int {
	n := bits.OnesCount64(x.low)
	for _, b := range []byte(x.highBytes()) {
		n += bits.OnesCount8(b)
	}
	return n
}

// Resize truncates x to a width, or extends it with its sign or with zeros.
func (x Int) Resize(width int, signed bool) Int {
	switch {
	case x.isWide() && width > 64:
		return IntFromBig(width, x.Big(signed))
	case signed:
		return NewInt(width, x.Int64())
	}
	return NewUint(width, x.low)
}

// ZExt zero-extends x to a width, or truncates it.
func (x Int) ZExt(width int) Int { return x.Resize(width, false) }

// Trunc keeps the low bits of x.
func (x Int) Trunc(width int) Int { return x.Resize(width, false) }

// Cmp returns -1, 0 or 1 as x is less than, equal to or greater than y.
func (x Int) Cmp(y Int, signed bool) int {
	switch {
	case x.isWide() || y.isWide():
		return x.Big(signed).Cmp(y.Big(signed))
	case signed:
		return cmp.Compare(x.Int64(), y.Int64())
	}
	return cmp.Compare(x.low, y.low)
}

// UCmp compares unsigned values, like Cmp.
func (x Int) UCmp(y Int) int { return x.Cmp(y, false) }

// Min returns the lesser of x and y.
func (x Int) Min(y Int, signed bool) Int {
	if x.Cmp(y, signed) <= 0 {
		return x
	}
	return y
}

// Max returns the greater of x and y.
func (x Int) Max(y Int, signed bool) Int {
	if x.Cmp(y, signed) >= 0 {
		return x
	}
	return y
}

// SMin returns the signed minimum.
func (x Int) SMin(y Int) Int { return x.Min(y, true) }

// SMax returns the signed maximum.
func (x Int) SMax(y Int) Int { return x.Max(y, true) }

// UMin returns the unsigned minimum.
func (x Int) UMin(y Int) Int { return x.Min(y, false) }

// UMax returns the unsigned maximum.
func (x Int) UMax(y Int) Int { return x.Max(y, false) }
