package num

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// randomInt favours the values at the edges of a width.
func randomInt(r *rand.Rand, width int) Int {
	bytes := make([]byte, width/8+1)
	for i := range bytes {
		bytes[i] = byte(r.Uint32())
	}
	x := IntFromBytes(width, string(bytes))
	switch r.IntN(4) {
	case 0:
		return MinInt(width, r.IntN(2) == 0).plus(r.Int64N(5) - 2)
	case 1:
		return x.AShr(r.IntN(width + 1))
	}
	return x
}

func fits(v *big.Int, width int, signed bool) bool {
	return IntFromBig(width, v).Big(signed).Cmp(v) == 0
}

func forRandomInts(check func(x, y Int, signed bool)) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, width := range []int{0, 1, 2, 7, 32, 33, 63, 64, 65, 128, 200} {
		for i := range 1000 {
			check(randomInt(r, width), randomInt(r, width), i%2 == 0)
		}
	}
}

func TestIntArithmeticMatchesBig(t *testing.T) {
	forRandomInts(func(x, y Int, signed bool) {
		a, b, width := x.Big(signed), y.Big(signed), x.Width()
		wraps := func(name string, want *big.Int) func(Int, bool) {
			return func(got Int, overflow bool) {
				if got != IntFromBig(width, want) || overflow == fits(want, width, signed) {
					t.Fatalf("i%d %s(%v, %v) = %v, overflow %v; want %v", width, name, a, b, got, overflow, want)
				}
			}
		}
		wraps("add", new(big.Int).Add(a, b))(x.AddOverflow(y, signed))
		wraps("sub", new(big.Int).Sub(a, b))(x.SubOverflow(y, signed))
		wraps("mul", new(big.Int).Mul(a, b))(x.MulOverflow(y, signed))
		wraps("and", new(big.Int).And(a, b))(x.And(y), false)
		wraps("or", new(big.Int).Or(a, b))(x.Or(y), false)
		wraps("xor", new(big.Int).Xor(a, b))(x.Xor(y), false)
		wraps("bytes", a)(IntFromBytes(width, string(x.AppendBytes(nil))), false)
		if n, ok := y.ShiftAmount(); ok {
			wraps("shl", new(big.Int).Lsh(a, uint(n)))(x.ShlOverflow(n, signed))
			wraps("shr", new(big.Int).Rsh(a, uint(n)))(map[bool]Int{true: x.AShr(n), false: x.LShr(n)}[signed], false)
		}
		_, high := x.MulExtended(y, signed)
		wraps("mulhi", new(big.Int).Rsh(new(big.Int).Mul(a, b), uint(width)))(high, false)
		if x.Cmp(y, signed) != a.Cmp(b) || x.Resize(width+40, signed).Big(signed).Cmp(a) != 0 ||
			x.Fits(width/2, signed) != fits(a, width/2, signed) || string(x.AppendDecimal(nil, signed)) != a.String() {
			t.Fatalf("i%d: %v and %v compare, resize or print wrongly", width, a, b)
		}
	})
}

func TestIntDivisionMatchesBig(t *testing.T) {
	forRandomInts(func(x, y Int, signed bool) {
		divisions := []func(Int) (Int, bool){x.UDiv, x.URem, x.UDiv, x.UCeilDiv}
		if signed {
			divisions = []func(Int) (Int, bool){x.SDiv, x.SRem, x.SFloorDiv, x.SCeilDiv}
		}
		for i, divide := range divisions {
			got, ok := divide(y)
			if y.IsZero() {
				if ok {
					t.Fatalf("division %d by zero is defined", i)
				}
				continue
			}
			a, b := x.Big(signed), y.Big(signed)
			ratio := new(big.Rat).SetFrac(a, b)
			floor := new(big.Int).Div(ratio.Num(), ratio.Denom())
			ceil := new(big.Int).Neg(new(big.Int).Div(new(big.Int).Neg(ratio.Num()), ratio.Denom()))
			want := []*big.Int{new(big.Int).Quo(a, b), new(big.Int).Rem(a, b), floor, ceil}[i]
			if ok != fits(want, x.Width(), signed) || ok && got != IntFromBig(x.Width(), want) {
				t.Fatalf("i%d division %d of %v by %v = %v, %v", x.Width(), i, a, b, got, ok)
			}
		}
	})
}

func TestPow(t *testing.T) {
	for _, c := range [][3]int64{{3, 4, 81}, {2, 8, 0}, {0, 0, 1}, {-1, -3, -1}, {-1, -128, 1}, {1, -2, 1}, {5, -1, 0}} {
		if got, ok := NewInt(8, c[0]).Pow(NewInt(8, c[1])); !ok || got.Int64() != c[2] {
			t.Errorf("%d to the %d = %v, %v", c[0], c[1], got, ok)
		}
	}
	if _, ok := NewInt(8, 0).Pow(NewInt(8, -1)); ok {
		t.Error("0 to the -1 is defined")
	}
}

func TestInt64MatchesInt(t *testing.T) {
	values := []int64{math.MinInt64, math.MinInt64 + 1, -1 << 32, -7, -1, 0, 1, 2, 1 << 31, math.MaxInt64}
	for _, a := range values {
		for _, b := range values {
			x, y := NewInt(64, a), NewInt(64, b)
			_, sumWraps := x.AddOverflow(y, true)
			_, productWraps := x.MulOverflow(y, true)
			var sum, product Checked
			if sum.Add(a, b) != a+b || product.Mul(a, b) != a*b ||
				sum.Overflow != sumWraps || product.Overflow != productWraps {
				t.Errorf("overflow of %d and %d", a, b)
			}
			floor, ok := x.SFloorDiv(y)
			if ceil, _ := x.SCeilDiv(y); ok && (FloorDiv(a, b) != floor.Int64() || CeilDiv(a, b) != ceil.Int64()) {
				t.Errorf("division of %d by %d", a, b)
			}
		}
	}
}

func TestNarrowIntsDoNotAllocate(t *testing.T) {
	x, y := NewInt(64, -77), NewInt(64, 5)
	if n := testing.AllocsPerRun(10, func() { x.Mul(y).AShr(2).Resize(32, true).SFloorDiv(y.Trunc(32)) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
