package math

import (
	"math"
	"testing"
)

// The expected values are those of the GNU C library.
func TestElementaryFunctionsWhereTheyAreHard(t *testing.T) {
	for _, c := range []struct {
		name      string
		got, want float64
	}{
		{"exp(709.5)", exp(709.5), 1.3549863193146328e+308},
		{"cosh(-710.3)", cosh(-710.3), 1.5077887555909713e+308},
		{"sinh(-710.3)", sinh(-710.3), -1.5077887555909713e+308},
		{"log(5e-324)", log(5e-324), -744.4400719213812},
		{"log10(1e-310)", log10(1e-310), -310.0},
		{"log10(1000)", log10(1000), 3.0},
		{"log2(1.0000000000000009)", log2(1.0000000000000009), 1.2813706015259665e-15},
		{"asin(0.9999999926188736)", asin(0.9999999926188736), 1.5706748267834905},
		{"acos(0.9999999999999998)", acos(0.9999999999999998), 2.1073424255447017e-08},
		{"tan(1e-7)", tan(1e-7), 1.0000000000000033e-07},
		{"Pow(1.0005171210564083, 9236.816959017324)", Pow(1.0005171210564083, 9236.816959017324), 118.54799994143453},
		{"Pow(1e-300, 0.4)", Pow(1e-300, 0.4), 9.999999999999847e-121},
		{"Pow(-1.1, -301)", Pow(-1.1, -301), -3.4737756563306434e-13},
		{"log(0)", log(0), math.Inf(-1)}, {"log2(0)", log2(0), math.Inf(-1)}, {"log2(inf)", log2(math.Inf(1)), math.Inf(1)},
	} {
		if c.got != c.want && !(math.Abs(c.got/c.want-1) < 0x1p-51) {
			t.Errorf("%s = %v, want %v", c.name, c.got, c.want)
		}
	}
}
