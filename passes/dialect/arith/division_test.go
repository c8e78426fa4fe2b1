package arith_test

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli/clitest"
)

func floorDiv(n, m *big.Int) *big.Int {
	if m.Sign() < 0 {
		return floorDiv(new(big.Int).Neg(n), new(big.Int).Neg(m))
	}
	return new(big.Int).Div(n, m)
}

func ceilDiv(n, m *big.Int) *big.Int { return new(big.Int).Neg(floorDiv(new(big.Int).Neg(n), m)) }

// A formula that negates or nudges its dividend overflows at the ends of the range, where the quotient does not.
func TestRoundedDivisionsAtTheEndsOfTheRange(t *testing.T) {
	edges := []int64{math.MinInt64, math.MinInt64 + 1, -7, -2, -1, 0, 1, 2, 7, math.MaxInt64 - 1, math.MaxInt64}
	const affine = "affine.apply affine_map<()[n, m] -> (n %s m)>()[%%n, %%m]"
	for op, divide := range map[string]func(n, m *big.Int) *big.Int{
		"arith.ceildivsi %n, %m : index": ceilDiv, "arith.floordivsi %n, %m : index": floorDiv,
		"index.ceildivs %n, %m": ceilDiv, "index.floordivs %n, %m": floorDiv,
		fmt.Sprintf(affine, "ceildiv"): ceilDiv, fmt.Sprintf(affine, "floordiv"): floorDiv,
	} {
		var calls, want bytes.Buffer
		for i, n := range edges {
			fmt.Fprintf(&calls, "%%c%d = arith.constant %d : index\n", i, n)
		}
		for i, n := range edges {
			for j, m := range edges {
				if m == 0 || m < 0 && strings.HasPrefix(op, "affine") || n == math.MinInt64 && m == -1 {
					continue
				}
				fmt.Fprintf(&calls, "call @divide(%%c%d, %%c%d) : (index, index) -> ()\n", i, j)
				fmt.Fprintln(&want, divide(big.NewInt(n), big.NewInt(m)))
			}
		}
		program := fmt.Sprintf(`
			func.func private @divide(%%n: index, %%m: index) {
			  %%quotient = %s
			  %%signed = arith.index_cast %%quotient : index to i64
			  vector.print %%signed : i64
			  return
			}
			func.func @main() { %s return }`, op, &calls)
		got := clitest.Run(t, program, "--engine=interp", "--lower-affine", "--convert-to-llvm")
		if got != want.String() {
			t.Errorf("%s gives\n%v\nwant\n%v", op, strings.Fields(got), strings.Fields(want.String()))
		}
	}
}
