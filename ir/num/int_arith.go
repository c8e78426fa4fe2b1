package num

import (
	"math/big"
	"math/bits"
)

// wide is the slow path of an operation on more than 64 bits.
func (x Int) wide(op func(z, x, y *big.Int) *big.Int, y Int) Int {
	return IntFromBig(x.width, op(new(big.Int), x.Big(false), y.Big(false)))
}

// Add returns x + y.
func (x Int) Add(y Int) Int {
	if x.isWide() {
		return x.wide((*big.Int).Add, y)
	}
	return NewUint(x.width, x.low+y.low)
}

// Sub returns x - y.
func (x Int) Sub(y Int) Int {
	if x.isWide() {
		return x.wide((*big.Int).Sub, y)
	}
	return NewUint(x.width, x.low-y.low)
}

// Mul returns x * y.
func (x Int) Mul(y Int) Int {
	if x.isWide() {
		return x.wide((*big.Int).Mul, y)
	}
	return NewUint(x.width, x.low*y.low)
}

// Neg returns -x.
func (x Int) Neg() Int { return NewUint(x.width, 0).Sub(x) }

// Abs returns the magnitude of a signed x, which is exact if read as unsigned.
func (x Int) Abs() Int { return x.negateIf(x.IsNegative()) }

func (x Int) negateIf(negate bool) Int {
	if negate {
		return x.Neg()
	}
	return x
}

func (x Int) plus(n int64) Int { return x.Add(NewInt(x.width, n)) }

// And returns the bitwise and.
func (x Int) And(y Int) Int {
	if x.isWide() {
		return x.wide((*big.Int).And, y)
	}
	return Int{width: x.width, low: x.low & y.low}
}

// Or returns the bitwise or.
func (x Int) Or(y Int) Int {
	if x.isWide() {
		return x.wide((*big.Int).Or, y)
	}
	return Int{width: x.width, low: x.low | y.low}
}

// Xor returns the bitwise exclusive or.
func (x Int) Xor(y Int) Int {
	if x.isWide() {
		return x.wide((*big.Int).Xor, y)
	}
	return Int{width: x.width, low: x.low ^ y.low}
}

// Not flips every bit.
func (x Int) Not() Int { return x.Xor(NewInt(x.width, -1)) }

// ShiftAmount reads x as the distance of a shift, which is in range if it is
// below the width. A distance out of range comes back as the width.
func (x Int) ShiftAmount() (n int, inRange bool) {
	if x.hasHigh() || x.low >= uint64(x.width) {
		return x.width, false
	}
	return int(x.low), true
}

// Shl shifts left by n bits, which may exceed the width.
func (x Int) Shl(n int) Int {
	if x.isWide() {
		v := x.Big(false)
		return IntFromBig(x.width, v.Lsh(v, min(uint(n), uint(x.width))))
	}
	return NewUint(x.width, x.low<<uint(n))
}

// LShr shifts right by n bits, filling with zeros.
func (x Int) LShr(n int) Int {
	if x.isWide() {
		v := x.Big(false)
		return IntFromBig(x.width, v.Rsh(v, uint(n)))
	}
	return Int{width: x.width, low: x.low >> uint(n)}
}

// AShr shifts right by n bits, filling with the sign.
func (x Int) AShr(n int) Int {
	if x.IsNegative() {
		return x.Not().LShr(n).Not()
	}
	return x.LShr(n)
}

// AddOverflow returns x + y, and whether it wrapped.
func (x Int) AddOverflow(y Int, signed bool) (sum Int, overflow bool) {
	if x.width == 64 && signed { // as every loop counts
		exact, ok := Add64(int64(x.low), int64(y.low))
		return Int{width: 64, low: uint64(exact)}, !ok
	}
	sum = x.Add(y)
	return sum, (sum.Cmp(x, signed) < 0) != (signed && y.IsNegative())
}

// SubOverflow returns x - y, and whether it wrapped.
func (x Int) SubOverflow(y Int, signed bool) (difference Int, overflow bool) {
	difference = x.Sub(y)
	return difference, (difference.Cmp(x, signed) > 0) != (signed && y.IsNegative())
}

// MulOverflow returns x * y, and whether it wrapped.
func (x Int) MulOverflow(y Int, signed bool) (product Int, overflow bool) {
	low, high := x.MulExtended(y, signed)
	if signed && low.IsNegative() {
		return low, !high.IsAllOnes()
	}
	return low, !high.IsZero()
}

// ShlOverflow returns x shifted left by n bits, and whether that lost part of
// its value or n is out of range.
func (x Int) ShlOverflow(n int, signed bool) (shifted Int, overflow bool) {
	return x.Shl(n), n >= x.width || !x.Fits(x.width-n, signed)
}

// MulExtended returns both halves of the full product of x and y.
func (x Int) MulExtended(y Int, signed bool) (low, high Int) {
	if x.isWide() {
		product := new(big.Int).Mul(x.Big(signed), y.Big(signed))
		return IntFromBig(x.width, product), IntFromBig(x.width, new(big.Int).Rsh(product, uint(x.width)))
	}
	hi, lo := bits.Mul64(x.low, y.low)
	hi = hi<<(64-x.width) | lo>>x.width
	// Read as unsigned, a negative factor is 2^width too large, which adds the other factor to the high half.
	if signed && x.IsNegative() {
		hi -= y.low
	}
	if signed && y.IsNegative() {
		hi -= x.low
	}
	return NewUint(x.width, lo), NewUint(x.width, hi)
}

// UDiv returns the unsigned quotient. Like every division here, it reports
// false where the result is undefined.
func (x Int) UDiv(y Int) (Int, bool) {
	switch {
	case y.IsZero():
		return y, false
	case x.isWide():
		return x.wide((*big.Int).Quo, y), true
	}
	return Int{width: x.width, low: x.low / y.low}, true
}

// URem returns the unsigned remainder.
func (x Int) URem(y Int) (Int, bool) {
	quotient, ok := x.UDiv(y)
	return x.Sub(quotient.Mul(y)), ok
}

// UCeilDiv returns the unsigned quotient, rounded up.
func (x Int) UCeilDiv(y Int) (Int, bool) {
	quotient, ok := x.UDiv(y)
	if quotient.Mul(y) != x {
		quotient = quotient.plus(1)
	}
	return quotient, ok
}

// SDiv returns the signed quotient, rounded toward zero. It is undefined for a
// zero divisor, and for the least value divided by -1.
func (x Int) SDiv(y Int) (Int, bool) {
	quotient, ok := x.Abs().UDiv(y.Abs())
	overflows := x.IsMinSigned() && y.IsAllOnes()
	return quotient.negateIf(x.IsNegative() != y.IsNegative()), ok && !overflows
}

// SRem returns the signed remainder, which has the sign of x.
func (x Int) SRem(y Int) (Int, bool) {
	remainder, ok := x.Abs().URem(y.Abs())
	return remainder.negateIf(x.IsNegative()), ok
}

// SCeilDiv returns the signed quotient, rounded up.
func (x Int) SCeilDiv(y Int) (Int, bool) {
	quotient, ok := x.SDiv(y)
	if x.IsNegative() == y.IsNegative() && quotient.Mul(y) != x {
		quotient = quotient.plus(1)
	}
	return quotient, ok
}

// SFloorDiv returns the signed quotient, rounded down.
func (x Int) SFloorDiv(y Int) (Int, bool) {
	quotient, ok := x.SDiv(y)
	if x.IsNegative() != y.IsNegative() && quotient.Mul(y) != x {
		quotient = quotient.plus(-1)
	}
	return quotient, ok
}

// Pow raises x to a signed power. A negative power is a division of 1, and so
// is undefined if x is zero.
func (x Int) Pow(power Int) (Int, bool) {
	result, square, count := NewUint(x.width, 1), x, power.Abs()
	for i := range count.BitLen() {
		if count.Bit(i) {
			result = result.Mul(square)
		}
		square = square.Mul(square)
	}
	if power.IsNegative() && !x.Abs().IsOne() {
		return NewUint(x.width, 0), !x.IsZero()
	}
	return result, true
}
