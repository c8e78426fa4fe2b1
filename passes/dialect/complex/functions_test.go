package complex_test

import (
	"fmt"
	"math/cmplx"
	"testing"

	"github.com/irscope/irscope/cmd/cli/clitest"
)

const complexProgram = `
func.func private @f(%%x: complex<f64>, %%y: complex<f64>) {
  %%z = complex.%s : complex<f64>
  %%re = complex.re %%z : complex<f64>
  %%im = complex.im %%z : complex<f64>
  vector.print %%re : f64
  vector.print %%im : f64
  return
}
func.func @main() {
  %%x = complex.constant [%#e, %#e] : complex<f64>
  %%y = complex.constant [%#e, %#e] : complex<f64>
  call @f(%%x, %%y) : (complex<f64>, complex<f64>) -> ()
  return
}`

func TestComplexFunctions(t *testing.T) {
	const y = 0.5 - 2i
	for op, want := range map[string]func(complex128) complex128{
		"exp %x": cmplx.Exp, "log %x": cmplx.Log, "sqrt %x": cmplx.Sqrt,
		"sin %x": cmplx.Sin, "cos %x": cmplx.Cos, "tan %x": cmplx.Tan, "tanh %x": cmplx.Tanh,
		"expm1 %x":   func(x complex128) complex128 { return cmplx.Exp(x) - 1 },
		"log1p %x":   func(x complex128) complex128 { return cmplx.Log(x + 1) },
		"rsqrt %x":   func(x complex128) complex128 { return 1 / cmplx.Sqrt(x) },
		"sign %x":    func(x complex128) complex128 { return x / complex(cmplx.Abs(x), 0) },
		"mul %x, %y": func(x complex128) complex128 { return x * y },
		"div %y, %x": func(x complex128) complex128 { return y / x },
		"pow %x, %y": func(x complex128) complex128 { return cmplx.Pow(x, y) },
	} {
		for _, x := range []complex128{0.3 + 0.2i, -2.5 + 1i, 1.5 - 4i} {
			program := fmt.Sprintf(complexProgram, op, real(x), imag(x), real(y), imag(y))
			output := clitest.Run(t, program, "--convert-complex-to-standard")
			var re, im float64
			_, err := fmt.Sscan(output, &re, &im)
			if err != nil || cmplx.Abs(complex(re, im)-want(x)) > 1e-5*cmplx.Abs(want(x)) {
				t.Errorf("%s at %v gives %q, want %v", op, x, output, want(x))
			}
		}
	}
}
