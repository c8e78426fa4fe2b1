package codegen

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

type mathCase struct {
	name      string
	reference func(x, y float64) float64
	low, high float64 // most arguments lie between these
	bound     float64 // in ulps of f64; it allows for the reference's error too
}

func mathCases() []mathCase {
	one := func(f func(float64) float64) func(x, _ float64) float64 {
		return func(x, _ float64) float64 { return f(x) }
	}
	return []mathCase{
		{"exp", one(math.Exp), -700, 700, 4}, {"exp2", one(math.Exp2), -1000, 1000, 4},
		{"exp10", func(x, _ float64) float64 { return math.Pow(10, x) }, -3, 3, 6}, {"expm1", one(math.Expm1), -3, 3, 4},
		{"log", one(math.Log), 0, 9, 4}, {"log2", one(math.Log2), 2, 1e9, 4}, {"log10", one(math.Log10), 0, 1e4, 4},
		{"log1p", one(math.Log1p), -1, 2, 4},
		{"sin", one(math.Sin), -9, 9, 4}, {"cos", one(math.Cos), -9, 9, 4}, {"tan", one(math.Tan), -9, 9, 6},
		{"asin", one(math.Asin), -0.9, 0.9, 4}, {"acos", one(math.Acos), -1, 0.7, 4}, {"atan", one(math.Atan), -9, 9, 4},
		{"sinh", one(math.Sinh), -9, 9, 4}, {"cosh", one(math.Cosh), -9, 9, 4}, {"tanh", one(math.Tanh), -9, 9, 4},
		{"asinh", one(math.Asinh), -9, 9, 4}, {"acosh", one(math.Acosh), 1, 9, 4}, {"atanh", one(math.Atanh), -1, 1, 4},
		{"cbrt", one(math.Cbrt), -99, 99, 4}, {"erf", one(math.Erf), -4, 4, 8}, {"erfc", one(math.Erfc), -4, 26, 8},
		{"pow", math.Pow, -1, 6, 8}, {"atan2", math.Atan2, -9, 9, 4},
	}
}

func (c mathCase) arguments(width int) (xs, ys []float64) {
	edges := []float64{0, math.Copysign(0, -1), 1, -1, 2, -3, 1e-30, 1e22, -2e38, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range edges {
		for _, y := range edges {
			xs = append(xs, x)
			ys = append(ys, y)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		xs = append(xs, c.low+random.Float64()*(c.high-c.low))
		ys = append(ys, c.low+random.Float64()*(c.high-c.low))
	}
	for i := 0; i < len(xs) && width == 32; i++ {
		xs[i], ys[i] = float64(float32(xs[i])), float64(float32(ys[i]))
	}
	return xs, ys
}

// program prints the function's value, as the bits of an f64, for each argument.
func (c mathCase) program(width int, xs, ys []float64) string {
	table := func(values []float64) string {
		var text strings.Builder
		for _, x := range values {
			fmt.Fprintf(&text, ", %#x", math.Float64bits(x))
		}
		return fmt.Sprintf("(dense<[%s]> : tensor<%dxf64>) : !llvm.array<%[2]d x f64>", text.String()[2:], len(values))
	}
	name, params, args, narrow, widen := c.name, "T", "%x", "bitcast", "bitcast"
	if c.name == "pow" || c.name == "atan2" {
		params, args = "T, T", "%x, %y"
	}
	if width == 32 {
		name, narrow, widen = name+"f", "fptrunc", "fpext"
	}
	return strings.NewReplacer("NAME", name, "PARAMS", strings.ReplaceAll(params, "T", fmt.Sprint("f", width)),
		"ARGS", args,
		"NARROW", narrow, "WIDEN", widen, "FLOAT", fmt.Sprint("f", width), "COUNT", strconv.Itoa(len(xs)),
		"XS", table(xs), "YS", table(ys)).Replace(`
llvm.func @NAME(PARAMS) -> FLOAT
llvm.func @printU64(i64)
llvm.func @printNewline()
llvm.mlir.global @xs XS
llvm.mlir.global @ys YS
llvm.func @main() {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %count = llvm.mlir.constant(COUNT) : i64
  %xs = llvm.mlir.addressof @xs : !llvm.ptr
  %ys = llvm.mlir.addressof @ys : !llvm.ptr
  llvm.br ^compute(%zero : i64)
^compute(%i: i64):
  %x_at = llvm.getelementptr %xs[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f64
  %y_at = llvm.getelementptr %ys[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f64
  %wide_x = llvm.load %x_at : !llvm.ptr -> f64
  %wide_y = llvm.load %y_at : !llvm.ptr -> f64
  %x = llvm.NARROW %wide_x : f64 to FLOAT
  %y = llvm.NARROW %wide_y : f64 to FLOAT
  %result = llvm.call @NAME(ARGS) : (PARAMS) -> FLOAT
  %wide = llvm.WIDEN %result : FLOAT to f64
  llvm.store %wide, %x_at : f64, !llvm.ptr
  %next = llvm.add %i, %one : i64
  %more = llvm.icmp "slt" %next, %count : i64
  llvm.cond_br %more, ^compute(%next : i64), ^print(%zero : i64)
^print(%j: i64):
  %at = llvm.getelementptr %xs[%j] : (!llvm.ptr, i64) -> !llvm.ptr, f64
  %bits = llvm.load %at : !llvm.ptr -> i64
  llvm.call @printU64(%bits) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  %after = llvm.add %j, %one : i64
  %left = llvm.icmp "slt" %after, %count : i64
  llvm.cond_br %left, ^print(%after : i64), ^done
^done:
  llvm.return
}`)
}

// ulps returns the distance between two floats of a width, in units of the last place.
func ulps(got, want float64, width int) float64 {
	ulp := math.Nextafter(math.Abs(want), math.Inf(1)) - math.Abs(want)
	if width == 32 {
		rounded := float32(want)
		want = float64(rounded)
		ulp = float64(math.Nextafter32(max(rounded, -rounded), float32(math.Inf(1)))) - math.Abs(want)
	}
	switch {
	case math.IsNaN(got) && math.IsNaN(want), math.Float64bits(got) == math.Float64bits(want):
		return 0
	case math.IsNaN(got-want) || math.IsInf(want, 0) || got == want:
		return math.Inf(1)
	}
	return math.Abs(got-want) / ulp
}

// TestMath checks the error bounds that package vmath states, on scalars and on vectors.
func TestMath(t *testing.T) {
	onEachTarget(t, func(t *testing.T, r runner) {
		for i, c := range mathCases() {
			for _, width := range []int{32, 64} {
				xs, ys := c.arguments(width)
				r.vectorize = (i+width/32)%2 == 0 != (r.Target == X86V4)
				out, err := r.run(t, c.program(width, xs, ys), RunOptions{})
				results := strings.Fields(out)
				if err != nil || len(results) != len(xs) {
					t.Fatalf("%s gave %d results: %v", c.name, len(results), err)
				}
				for i, text := range results {
					bits, _ := strconv.ParseUint(text, 10, 64)
					got, want := math.Float64frombits(bits), c.reference(xs[i], ys[i])
					if e := ulps(got, want, width); e > map[int]float64{32: 1, 64: c.bound}[width] {
						t.Errorf("%s(%g, %g) in f%d = %g, want %g: %g ulps", c.name, xs[i], ys[i], width, got, want, e)
						break
					}
				}
			}
		}
	})
}
