package num

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// Every binary float has an exact decimal form, since s × 2^-n is s × 5^n × 10^-n. Printing computes those digits and
// shortens them as MLIR does, which is not always to the fewest that would read back:
//
//	0.5 : f32      5.000000e-01       the short form reads back as the same value
//	1/3 : f32      0.333333343        it does not, so nine digits follow
//	∞ : f32        0x7F800000         there is no literal

const (
	shortDigits = 6 // significant digits of the short form
	maxPadding  = 3 // zeros that the long form may add to avoid an exponent
)

// ParseFloat returns the value of a decimal literal, or an infinity if it is too large.
// As in MLIR, a literal of a format that is no wider than f64 is first rounded to that.
func ParseFloat(f *Format, literal string) (Float, bool) {
	v, err := strconv.ParseFloat(literal, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return NewFloat(f, v), false
	}
	if f.isWide() && hasModestExponent(literal) {
		if exact, ok := new(big.Rat).SetString(literal); ok && exact.Sign() != 0 {
			return f.roundWorking(newWorking().SetRat(exact)), true
		}
	}
	return NewFloat(f, v), true
}

// hasModestExponent reports whether a literal may be within the range of some format. Any other is 0 or infinite in f64 too.
func hasModestExponent(literal string) bool {
	const widestRange = 5000 // powers of ten
	_, digits, found := strings.Cut(strings.ToLower(literal), "e")
	exponent, err := strconv.ParseInt(digits, 10, 32)
	return !found || err == nil && max(exponent, -exponent) <= int64(widestRange+len(literal))
}

// String returns the text that AppendText appends.
func (x Float) String() string { return string(x.AppendText(nil)) }

// AppendText appends x as MLIR prints it: in a short form with an exponent if
// that reads back as x, else with all the digits that its format needs if that
// has a point, else as bits in hexadecimal.
func (x Float) AppendText(dst []byte) []byte {
	if x.IsFinite() {
		start := len(dst)
		if x.IsNegative() {
			dst = append(dst, '-')
		}
		if x.IsZero() {
			return append(dst, "0.000000e+00"...)
		}
		var buffer [48]byte
		short := x.decimal(buffer[:0], shortDigits).appendScientific(dst, shortDigits, 'e', 2)
		if x.isReadFrom(short[start:]) {
			return short
		}
		precision := 2 + digitsIn(x.format.Precision)
		if long, ok := x.decimal(buffer[:0], precision).appendLong(dst, precision); ok {
			return long
		}
		dst = dst[:start]
	}
	return fmt.Appendf(dst, "0x%X", x.Bits().Big(false))
}

// isReadFrom reports whether x is the value of its format nearest to a literal.
func (x Float) isReadFrom(literal []byte) bool {
	if x.format.isWide() {
		v, _ := new(big.Rat).SetString(string(literal))
		return x.format.roundWorking(newWorking().SetRat(v)) == x
	}
	size := 64
	if x.format == F32 {
		size = 32
	}
	v, _ := strconv.ParseFloat(string(literal), size)
	return NewFloat(x.format, v) == x
}

// digitsIn underestimates the decimal digits that n bits hold.
func digitsIn(n int) int { return n * 59 / 196 }

// A decimal is digits × 10^exponent, with no zero at either end of the digits.
type decimal struct {
	digits   []byte
	exponent int
}

// decimal shortens the magnitude of x to a number of digits. To print what MLIR
// prints it takes two steps: it cuts the exact digits down to about that many,
// judging by their length in bits, and then rounds any excess half up.
func (x Float) decimal(buffer []byte, precision int) decimal {
	significand, exponent := x.decompose()
	zeros := significand.TrailingZeros()
	significand, exponent = significand.LShr(zeros), exponent+zeros
	keptBits := (precision*196 + 58) / 59 // 196/59 is just above the bits in a digit
	d, ok := cutSmall(buffer, significand, exponent, keptBits)
	if !ok {
		d = cutBig(significand, exponent, keptBits)
	}
	return d.rounded(precision)
}

// cutBig returns significand × 2^exponent without the digits beyond keptBits.
func cutBig(significand Int, exponent, keptBits int) decimal {
	power := func(base int64, n int) *big.Int { return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(n)), nil) }
	v, fives := significand.Big(false), max(-exponent, 0)
	v.Lsh(v, uint(max(exponent, 0))).Mul(v, power(5, fives))
	cut := digitsIn(max(v.BitLen()-keptBits, 0))
	return decimal{v.Quo(v, power(10, cut)).Append(nil, 10), cut - fives}
}

// cutSmall is cutBig in machine words, for values of everyday size.
func cutSmall(buffer []byte, significand Int, exponent, keptBits int) (d decimal, ok bool) {
	const (
		log2Of5  = math.Ln10/math.Ln2 - 1
		maxFives = 27 // the greatest power of five in a word
	)
	if significand.BitLen()+max(exponent, 0) > 64 || keptBits > 58 {
		return d, false
	}
	v, fives := significand.low<<max(exponent, 0), max(-exponent, 0)
	length := bits.Len64(v)
	if fives > 0 {
		whole, part := math.Modf(math.Log2(float64(v)) + float64(fives)*log2Of5)
		if part < 1e-9 || part > 1-1e-9 {
			return d, false
		}
		length = int(whole) + 1
	}
	// The digits are v × 5^fives / 10^cut, in which the fives cancel.
	cut := digitsIn(max(length-keptBits, 0))
	if fives-cut > maxFives {
		return d, false
	}
	scale := uint64(1)
	for range fives - cut {
		scale *= 5
	}
	for range cut - fives {
		v /= 5
	}
	high, low := bits.Mul64(v, scale)
	if cut >= 64 {
		high, low = 0, high
	}
	v = high<<(64-cut%64) | low>>(cut%64)
	return decimal{strconv.AppendUint(buffer, v, 10), cut - fives}, true
}

func (d decimal) rounded(precision int) decimal {
	digits := d.digits[:min(len(d.digits), precision)]
	if len(d.digits) <= precision || d.digits[precision] < '5' {
		digits = bytes.TrimRight(digits, "0")
	} else {
		digits = bytes.TrimRight(digits, "9") // they carry
		if len(digits) == 0 {
			return decimal{append(d.digits[:0], '1'), d.exponent + len(d.digits)}
		}
		digits[len(digits)-1]++
	}
	return decimal{digits, d.exponent + len(d.digits) - len(digits)}
}

// appendLong appends the long form, unless it would look like an integer.
func (d decimal) appendLong(dst []byte, precision int) (text []byte, ok bool) {
	point := len(d.digits) + d.exponent
	switch {
	case d.exponent > maxPadding, point > precision, 1-point > maxPadding:
		return d.appendScientific(dst, 1, 'E', 1), true
	case d.exponent >= 0:
		return dst, false
	case point > 0:
		dst = append(dst, d.digits[:point]...)
		dst = append(dst, '.')
		return append(dst, d.digits[point:]...), true
	}
	dst = append(dst, "0."...)
	dst = appendZeros(dst, -point)
	return append(dst, d.digits...), true
}

// appendScientific appends d with one digit before the point, and pads the
// fraction and the exponent with zeros to the given lengths.
func (d decimal) appendScientific(dst []byte, fractionDigits int, marker byte, exponentDigits int) []byte {
	dst = append(append(dst, d.digits[0], '.'), d.digits[1:]...)
	dst = appendZeros(dst, fractionDigits-(len(d.digits)-1))
	exponent, sign := d.exponent+len(d.digits)-1, byte('+')
	if exponent < 0 {
		exponent, sign = -exponent, '-'
	}
	dst = append(dst, marker, sign)
	if exponent < 10 {
		dst = appendZeros(dst, exponentDigits-1)
	}
	return strconv.AppendInt(dst, int64(exponent), 10)
}

func appendZeros(dst []byte, n int) []byte {
	for range n {
		dst = append(dst, '0')
	}
	return dst
}
