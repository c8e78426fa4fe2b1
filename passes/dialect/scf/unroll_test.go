package scf_test

import (
	"fmt"
	"testing"

	"github.com/irscope/irscope/cmd/cli/clitest"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/passes"
	scfpasses "github.com/irscope/irscope/passes/dialect/scf"
)

// history returns a hash of the trips of two loops with the same bounds, which only the first knows as constants.
const history = `
func.func @main() -> i32 {
  %%lower = arith.constant %d : index
  %%upper = arith.constant %d : index
  %%step = arith.constant 3 : index
  %%prime = arith.constant 31 : index
  %%first = scf.for %%i = %%lower to %%upper step %%step iter_args(%%h = %%prime) -> index {
    %%scaled = arith.muli %%h, %%prime : index
    %%next = arith.addi %%scaled, %%i : index
    scf.yield %%next : index
  }
  %%hidden = scf.execute_region -> index { scf.yield %%upper : index }
  %%second:2 = scf.for %%i = %%lower to %%hidden step %%step iter_args(%%h = %%first, %%last = %%step) -> (index, index) {
    %%scaled = arith.muli %%h, %%prime : index
    %%next = arith.addi %%scaled, %%last : index
    scf.yield %%next, %%i : index, index
  }
  %%hash = arith.index_cast %%second#0 : index to i32
  return %%hash : i32
}`

func TestUnrollingKeepsTrips(t *testing.T) {
	registry := driver.Standard()
	registry.Passes = append(registry.Passes, &passes.Pass{Name: "unroll", Run: func(r *passes.Run) error {
		for _, op := range ir.Collect(r.Op, scf.For) {
			r.At = ir.Before(op)
			if err := scfpasses.Unroll(r.Rewriter, scf.ForOp{Op: op}, 4); err != nil {
				return err
			}
		}
		return nil
	}})
	for upper := -20; upper < 30; upper++ {
		program := fmt.Sprintf(history, -2, upper)
		if got, want := run(t, registry, program, "--unroll"), run(t, registry, program); got != want {
			t.Errorf("up to %d: got %s, want %s", upper, got, want)
		}
	}
}

func run(t *testing.T, registry *passes.Registry, program string, flags ...string) string {
	return clitest.RunWith(t, registry, program, append(flags, "--entry-point-result=i32")...)
}
