package num

import "math"

// FloorDiv returns a / b rounded down. b must not be zero.
func FloorDiv(a, b int64) int64 {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

// CeilDiv returns a / b rounded up. b must not be zero.
func CeilDiv(a, b int64) int64 {
	if a%b != 0 && (a < 0) == (b < 0) {
		return a/b + 1
	}
	return a / b
}

// Mod returns the remainder of FloorDiv, which has the sign of b.
func Mod(a, b int64) int64 { return a - b*FloorDiv(a, b) }

// GCD returns the greatest common divisor of a and b that an int64 can hold. It
// is zero only if both are.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	if a == math.MinInt64 {
		return 1 << 62
	}
	return max(a, -a)
}

// Add64 returns a + b, and whether that is exact.
func Add64(a, b int64) (sum int64, ok bool) { return a + b, (a+b < a) == (b < 0) }

// Mul64 returns a * b, and whether that is exact.
func Mul64(a, b int64) (product int64, ok bool) {
	product = a * b
	if int64(int32(a)) == a && int64(int32(b)) == b {
		return product, true
	}
	return product, a == 0 || product/a == b && (a != -1 || b != math.MinInt64)
}

// Checked does int64 arithmetic and remembers whether any of it overflowed, so
// that a long calculation needs one test, at its end.
type Checked struct{ Overflow bool }

// Add returns a + b.
func (c *Checked) Add(a, b int64) int64 { return c.note(Add64(a, b)) }

// Mul returns a * b.
func (c *Checked) Mul(a, b int64) int64 { return c.note(Mul64(a, b)) }

func (c *Checked) note(v int64, ok bool) int64 {
	if !ok {
		c.Overflow = true
	}
	return v
}
