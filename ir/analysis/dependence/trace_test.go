package dependence_test

import (
	"errors"
	"testing"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
)

// traceLoop traces a loop of 8 trips around a body, with 0 for each value from outside.
func traceLoop(t *testing.T, body string, limit int) ([]dependence.Trip, error) {
	nest, _ := firstNest(t, `func.func @f(%m: memref<8xindex>, %n: index) {
	  affine.for %i = 0 to 8 { `+body+` }
	  return
	}`)
	return dependence.Trace(nest, limit, func(*ir.Value) int64 { return 0 })
}

func TestATraceStopsAtItsLimit(t *testing.T) {
	trips, err := traceLoop(t, "", 3)
	if len(trips) != 3 || !errors.Is(err, dependence.ErrTooLong) {
		t.Errorf("got %d trips and %v, want 3 and %v", len(trips), err, dependence.ErrTooLong)
	}
}

func TestATraceStopsAtWhatIsNotAffine(t *testing.T) {
	for name, body := range map[string]string{
		"an unknown step":         "scf.for %j = %i to %i step %n {}",
		"a region with effects":   "scf.execute_region { affine.store %i, %m[%i] : memref<8xindex> scf.yield }",
		"an access to everything": "func.call @f(%m, %n) : (memref<8xindex>, index) -> ()",
		"a division by zero":      "%j = affine.apply affine_map<(i)[n] -> (i floordiv n)>(%i)[%n]",
		"a loaded subscript":      "%j = affine.load %m[%i] : memref<8xindex> memref.store %i, %m[%j] : memref<8xindex>",
	} {
		trips, err := traceLoop(t, body, 100)
		if len(trips) != 1 || !errors.Is(err, dependence.ErrNotAffine) {
			t.Errorf("%s gives %d trips and %v, want 1 and %v", name, len(trips), err, dependence.ErrNotAffine)
		}
	}
}
