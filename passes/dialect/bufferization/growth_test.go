package bufferization_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/dialect/bufferization"
)

// opsForChain counts the ops that a chain of conditionals becomes. Each result may have the buffer of any before it.
func opsForChain(t *testing.T, length int) int {
	t.Helper()
	var source strings.Builder
	source.WriteString("func.func @chain(%t0: tensor<3xi8>, %c: i1, %x: i8) -> tensor<3xi8> {\n")
	for i := range length {
		fmt.Fprintf(&source, `%%t%d = scf.if %%c -> tensor<3xi8> {
			scf.yield %%t%d : tensor<3xi8>
		} else {
			%%sum = arith.addi %%t%[2]d, %%t0 : tensor<3xi8>
			scf.yield %%sum : tensor<3xi8>
		}
		`, i+1, i)
	}
	fmt.Fprintf(&source, "return %%t%d : tensor<3xi8>\n}", length)
	registry := driver.Standard()
	module, err := driver.Read(source.String(), syntax.ParseOptions{Dialects: registry.Dialects})
	if err != nil {
		t.Fatal(err)
	}
	pipeline, err := registry.Parse(bufferization.Automatic)
	if err == nil {
		err = (&passes.Manager{Registry: registry}).Run(t.Context(), module, pipeline)
	}
	if err != nil {
		t.Fatal(err)
	}
	return len(slices.Collect(module.Walk()))
}

func TestDeallocationGrowsLinearly(t *testing.T) {
	if short, long := opsForChain(t, 50), opsForChain(t, 200); long > 5*short {
		t.Errorf("50 conditionals become %d ops, and 200 become %d", short, long)
	}
}
