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
