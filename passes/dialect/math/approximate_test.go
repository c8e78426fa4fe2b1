package math_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli/clitest"
)

// The program prints bits, since floats print with too few digits.
const program = `
func.func private @f(%%bits: vector<%[1]dxi32>) {
  %%x = arith.bitcast %%bits : vector<%[1]dxi32> to vector<%[1]dxf32>
  %%y = math.%[2]s %%x : vector<%[1]dxf32>
  %%result = arith.bitcast %%y : vector<%[1]dxf32> to vector<%[1]dxi32>
  vector.print %%result : vector<%[1]dxi32>
  return
}
func.func @main() {
  %%bits = arith.constant dense<[%[3]s]> : vector<%[1]dxi32>
  call @f(%%bits) : (vector<%[1]dxi32>) -> ()
  return
}`

func TestApproximationsAreClose(t *testing.T) {
	inputs := []float32{0, 1e-40, 1e-20, 1, 88.5, 100, float32(math.Inf(1)), float32(math.NaN())}
	for x := float32(0.003); x < 80; x *= 1.13 {
		inputs = append(inputs, x)
	}
	var bits []string
	for _, x := range inputs {
		inputs = append(inputs, -x)
	}
	for _, x := range inputs {
		bits = append(bits, fmt.Sprint(int32(math.Float32bits(x))))
	}
	for name, exact := range map[string]func(float64) float64{
		"exp": math.Exp, "expm1": math.Expm1, "log": math.Log, "log2": math.Log2, "log1p": math.Log1p, "tanh": math.Tanh,
		"erf": math.Erf, "sin": math.Sin, "cos": math.Cos, "atan": math.Atan, "asin": math.Asin, "acos": math.Acos,
	} {
		source := fmt.Sprintf(program, len(inputs), name, strings.Join(bits, ", "))
		output := clitest.Run(t, source, "--engine=interp", "--test-math-polynomial-approximation")
		results := strings.NewReader(strings.NewReplacer("(", "", ",", "").Replace(output))
		for _, x := range inputs {
			var result int32
			if _, err := fmt.Fscan(results, &result); err != nil {
				t.Fatalf("%s printed %s", name, output)
			}
			got, want := float64(math.Float32frombits(uint32(result))), float64(float32(exact(float64(x))))
			if got != want && !(math.IsNaN(got) && math.IsNaN(want)) &&
				!(math.Abs(got-want) <= 6e-7*math.Abs(want)+2e-45) {
				t.Errorf("%s(%v) = %v, want %v", name, x, got, want)
			}
		}
	}
}
