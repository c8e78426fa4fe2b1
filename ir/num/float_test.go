package num

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// randomFloat mixes arbitrary bits with values of everyday size.
func randomFloat(r *rand.Rand, f *Format) Float {
	switch r.IntN(4) {
	case 0:
		return NewFloat(f, float64(r.IntN(20001)-10000)/math.Pow10(r.IntN(8)))
	case 1:
		return NewFloat(f, r.NormFloat64()*math.Pow10(r.IntN(40)-20))
	}
	x := FloatFromBits(f, randomInt(r, f.Width))
	if f == F80 { // its leading one must agree with its exponent
		x.low = x.low&^(1<<63) | uint64(min(x.biasedExponent(), 1))<<63
	}
	return x
}

func TestText(t *testing.T) {
	for _, c := range []struct {
		format        *Format
		literal, want string
	}{
		{F32, "1", "1.000000e+00"}, {F32, "-0.0", "-0.000000e+00"}, {F32, "0.7", "0.699999988"},
		{F32, "16777216", "0x4B800000"}, {F32, "1e39", "0x7F800000"}, {F64, "1e999", "0x7FF0000000000000"},
		{F64, "3.141592653589793", "3.1415926535897931"}, {F64, "1.2345678e-20", "1.2345678E-20"},
		{F16, "0.1", "9.997550e-02"}, {F8E4M3FN, "448", "4.480000e+02"}, {F8E4M3FN, "480", "0x7F"},
		{F8E5M2FNUZ, "-0.0", "0.000000e+00"}, {F4E2M1FN, "100", "6.000000e+00"}, {F128, "0.5", "5.000000e-01"},
	} {
		if x, ok := ParseFloat(c.format, c.literal); !ok || x.String() != c.want {
			t.Errorf("%s : %s prints as %v, want %s", c.literal, c.format.Name, x, c.want)
		}
	}
}

func TestWideLiteralsKeepTheirDigits(t *testing.T) {
	for _, c := range []struct {
		format        *Format
		literal, bits string
	}{
		{F128, "0.1", "3FFB999999999999999999999999999A"}, {F80, "0.1", "3FFBCCCCCCCCCCCCCCCD"},
		{F80, "1.18973149535723176502e4932", "7FFEFFFFFFFFFFFFFFFF"}, {F80, "3.6e-4951", "1"},
		{F128, "1.0e99999999999", "7FFF0000000000000000000000000000"}, {F128, "1.0e-999999", "0"},
	} {
		x, _ := ParseFloat(c.format, c.literal)
		if got := strings.ToUpper(x.Bits().Big(false).Text(16)); got != c.bits {
			t.Errorf("%s : %s has the bits %s, want %s", c.literal, c.format.Name, got, c.bits)
		}
		if again, _ := ParseFloat(c.format, x.String()); x.IsFinite() && again != x {
			t.Errorf("%v : %s reads back as %v", x, c.format.Name, again)
		}
	}
}

func TestWideningIsReversible(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, f := range Formats {
		for range 500 {
			x := randomFloat(r, f)
			wide, widened := x.Convert(F128)
			if back, narrowed := wide.Convert(f); !x.IsNaN() && (back != x || !widened || !narrowed) {
				t.Fatalf("%v : %s came back as %v", x, f.Name, back)
			}
		}
	}
}

// f128 is precise enough that rounding its results again gives the narrower ones,
// so the processor's arithmetic checks the wide arithmetic, and the reverse.
func TestWideArithmeticMatchesNarrow(t *testing.T) {
	ops := map[string]func(x, y Float) Float{
		"add": Float.Add, "sub": Float.Sub, "mul": Float.Mul, "div": Float.Div, "rem": Float.Rem,
		"minimum": Float.Minimum, "maxnum": Float.MaxNum,
		"fma": func(x, y Float) Float { return x.FMA(y, x.Neg()) },
	}
	for name, op := range map[string]func(Float) Float{
		"sqrt": Float.Sqrt, "floor": Float.Floor, "ceil": Float.Ceil, "round": Float.Round, "roundeven": Float.RoundEven,
	} {
		ops[name] = func(x, _ Float) Float { return op(x) }
	}
	for name, op := range ops {
		r := rand.New(rand.NewPCG(1, 2))
		for _, f := range []*Format{F64, F32, F16, F8E5M2} {
			for range 500 {
				x, y := randomFloat(r, f), randomFloat(r, f)
				wideX, _ := x.Convert(F128)
				wideY, _ := y.Convert(F128)
				if got, _ := op(wideX, wideY).Convert(f); got != op(x, y) && !(got.IsNaN() && op(x, y).IsNaN()) {
					t.Fatalf("%s %v, %v : %s is %v, but %v by way of f128", name, x, y, f.Name, op(x, y), got)
				}
			}
		}
	}
}

func TestIntegerConversions(t *testing.T) {
	for _, c := range []struct {
		v          float64
		signed, ok bool
		want       int64
	}{
		{-128.9, true, true, -128}, {127.9, true, true, 127}, {128, true, false, 127}, {-129, true, false, -128},
		{255.5, false, true, -1}, {-0.9, false, true, 0}, {-1, false, false, 0}, {math.NaN(), true, false, 0},
	} {
		if got, ok := NewFloat(F32, c.v).ToInt(8, c.signed); ok != c.ok || got.Int64() != c.want {
			t.Errorf("%v to i8, signed %v = %v, %v", c.v, c.signed, got, ok)
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		v := randomInt(r, 64)
		if got, _ := FloatFromInt(F32, v, true); got.Float64() != float64(float32(v.Int64())) {
			t.Fatalf("%v to f32 = %v", v, got)
		}
	}
}

func TestFloatsMatchMLIR(t *testing.T) {
	var source strings.Builder
	var inputs, want []string
	add := func(literal string, x Float) {
		fmt.Fprintf(&source, "\"t.op\"() {v = %s : %s} : () -> ()\n", literal, x.format.Name)
		inputs, want = append(inputs, literal+" : "+x.format.Name), append(want, x.String())
	}
	r := rand.New(rand.NewPCG(1, 2))
	for _, f := range Formats {
		for range 400 {
			x := randomFloat(r, f)
			add(fmt.Sprintf("0x%X", x.Bits().Big(false)), x)
			if f.isWide() {
				continue // MLIR rounds their decimal literals to f64
			}
			literal := fmt.Sprintf("%.*e", 1+r.IntN(9), r.NormFloat64()*math.Pow10(r.IntN(12)-6))
			if f.isScale() {
				literal = strings.TrimPrefix(literal, "-")
			}
			x, _ = ParseFloat(f, literal)
			add(literal, x)
		}
	}
	command := exec.Command("mlir-opt-22", "--allow-unregistered-dialect")
	if command.Err != nil {
		t.Skip("mlir-opt-22 is not installed")
	}
	command.Stdin = strings.NewReader(source.String())
	output, err := command.CombinedOutput()
	printed := regexp.MustCompile(`\{v = (\S+)`).FindAllSubmatch(output, -1)
	if err != nil || len(printed) != len(want) {
		t.Fatalf("%v: %.500s", err, output)
	}
	for i, match := range printed {
		if string(match[1]) != want[i] {
			t.Errorf("%s prints as %s, but in MLIR as %s", inputs[i], want[i], match[1])
		}
	}
}

func BenchmarkAppendText(b *testing.B) {
	x, buffer := NewFloat(F32, 0.12345678), make([]byte, 0, 64)
	for b.Loop() {
		x.AppendText(buffer)
	}
}

func BenchmarkAdd(b *testing.B) {
	x := NewFloat(F32, 0.1)
	for b.Loop() {
		x.Add(x)
	}
}
