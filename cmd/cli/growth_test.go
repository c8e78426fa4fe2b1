package cli

import (
	"fmt"
	"strings"
	"testing"
)

// No one loop here is too large to unroll. Only all the copies together are.
func TestFunctionsShareTheLimitOnNewOps(t *testing.T) {
	const function = `func.func @f%d(%%m: memref<f32>, %%x: f32) {
  affine.for %%i = 0 to 100000 { affine.store %%x, %%m[] : memref<f32> }
  return
}
`
	var module strings.Builder
	for i := range 100 {
		fmt.Fprintf(&module, function, i)
	}
	const inputOps = 1 + 100*5
	want := fmt.Sprintf("affine-loop-unroll would make more than its limit of %d ops", 2_000_000+100*inputOps)
	expectError(t, module.String(), want, "opt", "--affine-loop-unroll=unroll-factor=-1")
}

func TestOpsWeighAsMuchAsTheirOperands(t *testing.T) {
	operands, types := strings.Repeat("%i, ", 2999)+"%i", strings.Repeat("index, ", 2999)+"index"
	module := fmt.Sprintf(`func.func private @g(%s)
func.func @f() {
  affine.for %%i = 0 to 100000 { func.call @g(%s) : (%[1]s) -> () }
  return
}`, types, operands)
	expectError(t, module, "would make more than its limit of", "opt", "--affine-loop-unroll=unroll-factor=-1")
}

func TestLongRowsAreNotSpelledOut(t *testing.T) {
	const function = "func.func @f(%%x: f32, %%v: vector<100000000xf32>) -> %s {\n %s\n return %%r : %[1]s\n}"
	for result, op := range map[string]string{
		"vector<1000000000xf32>":  "%r = vector.broadcast %x : f32 to vector<1000000000xf32>",
		"vector<10000x10000xf32>": "%r = vector.shape_cast %v : vector<100000000xf32> to vector<10000x10000xf32>",
		"vector<200000000xf32>":   "%r = vector.interleave %v, %v : vector<100000000xf32> -> vector<200000000xf32>",
		"vector<50000000xf32>":    "%r, %odd = vector.deinterleave %v : vector<100000000xf32> -> vector<50000000xf32>",
	} {
		expectError(t, fmt.Sprintf(function, result, op), "past the limit of 1048576 lanes", "opt", "--convert-vector-to-llvm")
	}
}

// No one mask here is too long. Only all of them together are.
func TestShufflesWeighAsMuchAsTheirLanes(t *testing.T) {
	const module = `func.func @f(%x: f32) {
  affine.for %i = 0 to 200 {
    %v = vector.broadcast %x : f32 to vector<1048576xf32>
    func.call @use(%v) : (vector<1048576xf32>) -> ()
  }
  return
}
func.func private @use(vector<1048576xf32>)`
	expectError(t, module, "convert-vector-to-llvm would make more than its limit of",
		"opt", "--affine-loop-unroll=unroll-factor=-1", "--convert-vector-to-llvm")
}

func TestInliningKeepsToTheLimitOnNewOps(t *testing.T) {
	calls := func(callee string, count int) string {
		return strings.Repeat("func.call @"+callee+"() : () -> ()\n", count)
	}
	module := "func.func private @leaf()\nfunc.func @wide() {\n" + calls("leaf", 3000) + "return }\n" +
		"func.func @main() {\n" + calls("wide", 3000) + "return }"
	expectError(t, module, "inline would make more than its limit of", "opt", "--inline")
}
