package printout

import (
	"math"
	"strings"
	"testing"
)

func TestScalars(t *testing.T) {
	for _, c := range []struct {
		function string
		bits     uint64
		want     string
	}{
		{"printI64", math.MaxUint64, "-1"},
		{"printF64", math.Float64bits(1234567), "1.23457e+06"},
		{"printF64", math.Float64bits(100000), "100000"},
		{"printF32", 0xffc00000, "-nan"},
		{"printF16", 0x3e00, "1.5"},
		{"printBF16", 0xff80, "-inf"},
	} {
		if got, _ := AppendScalar(nil, c.function, c.bits); string(got) != c.want {
			t.Errorf("%s(%#x) = %s, want %s", c.function, c.bits, got, c.want)
		}
	}
}

func TestMemref(t *testing.T) {
	p, _ := LookupMemrefPrinter("printMemrefI16")
	var out strings.Builder
	m := Memref{Base: 16, Offset: 1, Sizes: []int64{2, 2}, Strides: []int64{3, 1}}
	err := p.Print(&out, m, func(position int64) ([]byte, error) { return []byte{byte(position), 0}, nil })
	want := "Unranked Memref base@ = 0x10 rank = 2 offset = 1 sizes = [2, 2] strides = [3, 1] data = \n" +
		"[[1,   2], \n [4,   5]]\n"
	if err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", &out, err, want)
	}
}

type fixedArguments struct{}

func (fixedArguments) Int() uint64             { return math.MaxUint32 }
func (fixedArguments) Float() float64          { return 2.5 }
func (fixedArguments) String() (string, error) { return "text", nil }

func TestPrintf(t *testing.T) {
	var out strings.Builder
	n, err := Printf(&out, "%d %ld %f %5.1f %g %s%%", fixedArguments{})
	if want := "-1 4294967295 2.500000   2.5 2.5 text%"; err != nil || out.String() != want || n != len(want) {
		t.Errorf("got %q, %d, %v; want %q", &out, n, err, want)
	}
}
