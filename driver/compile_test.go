package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// The only buffers that outlive a call are those that it returns.
func TestTensorProgramsLeakNothing(t *testing.T) {
	for _, name := range []string{
		"testdata/mixed_buffers", "../passes/dialect/linalg/testdata/perceptron", "../passes/transform/testdata/convolutions",
		"../passes/transform/testdata/softmax", "../passes/transform/testdata/matmul_bias_relu",
	} {
		for _, optimize := range []bool{false, true} {
			t.Run(fmt.Sprint(filepath.Base(name), ",O=", optimize), func(t *testing.T) {
				checkLeaks(t, name+".mlir", Recipe{Optimize: optimize})
			})
		}
	}
}

func checkLeaks(t *testing.T, path string, recipe Recipe) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(path)
	must(err)
	source, _, _ := strings.Cut(string(file), "// OUTPUT:")
	registry := Standard()
	module, err := Read(source, syntax.ParseOptions{Dialects: registry.Dialects})
	must(err)
	var inputs [][]trial.Input
	for _, function := range trial.Entries(module, "") {
		generated, err := trial.Generate(Standard(), function, 1)
		must(err)
		inputs = append(inputs, generated)
	}
	_, err = Lower(t.Context(), &passes.Manager{Registry: registry}, module, recipe)
	must(err)
	for _, calls := range inputs {
		returned, finished := 0, 0
		for _, result := range calls[0].Results {
			if ir.Is[*ir.TensorType](result) {
				returned++
			}
		}
		for _, input := range calls {
			// Other faults come from dynamic sizes that don't fit each other.
			switch outcome := trial.Run(t.Context(), Standard(), module, input, 1e7); {
			case outcome.Err == nil && len(outcome.Leaks) != returned:
				t.Fatalf("%v leaves %d buffers, and returns %d", input, len(outcome.Leaks), returned)
			case outcome.Err == nil:
				finished++
			case strings.Contains(outcome.Err.Error(), "free"):
				t.Fatalf("%v: %v", input, outcome.Err)
			}
		}
		if finished == 0 {
			t.Errorf("no call of @%s ran to its end", calls[0].Function)
		}
	}
}
