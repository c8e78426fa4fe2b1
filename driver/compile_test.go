package driver

import (
	"os"
	"strings"
	"testing"

	"github.com/irscope/irscope/ir/interp/trial"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

func TestLoweringFreesTheBuffersOfTensors(t *testing.T) {
	const source = `
func.func private @filled(%x: f32, %n: index) -> tensor<?xf32> {
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %squares = arith.mulf %t, %t : tensor<?xf32>
  return %squares : tensor<?xf32>
}
func.func @pick(%x: f32, %n: index, %i: index) -> f32 {
  %t = call @filled(%x, %n) : (f32, index) -> tensor<?xf32>
  %y = tensor.extract %t[%i] : tensor<?xf32>
  return %y : f32
}`
	for _, recipe := range []Recipe{{}, {Optimize: true}} {
		registry := Standard()
		module, err := Read(source, syntax.ParseOptions{Dialects: registry.Dialects})
		if err == nil {
			_, err = Lower(t.Context(), &passes.Manager{Registry: registry}, module, recipe)
		}
		if err != nil {
			t.Fatal(err)
		}
		text := syntax.String(module, syntax.PrintOptions{})
		if made, freed := strings.Count(text, "call @malloc"), strings.Count(text, "call @free"); made == 0 || freed != made {
			t.Errorf("%+v: %d buffers are made and %d freed:\n%s", recipe, made, freed, text)
		}
	}
}

// The only buffers that outlive a call are those that it returns.
func TestTensorProgramsLeakNothing(t *testing.T) {
	for _, name := range []string{
		"linalg/testdata/perceptron", "transform/testdata/convolutions", "transform/testdata/softmax", "transform/testdata/matmul_bias_relu",
	} {
		t.Run(name, func(t *testing.T) {
			must := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			file, err := os.ReadFile("../passes/" + name + ".mlir")
			must(err)
			source, _, _ := strings.Cut(string(file), "// OUTPUT:")
			registry := Standard()
			module, err := Read(source, syntax.ParseOptions{Dialects: registry.Dialects})
			must(err)
			var inputs []trial.Input
			for _, function := range trial.Entries(module, "") {
				generated, err := trial.Generate(function, 1)
				must(err)
				inputs = append(inputs, generated...)
			}
			_, err = Lower(t.Context(), &passes.Manager{Registry: registry}, module, Recipe{})
			must(err)
			finished := 0
			for _, input := range inputs {
				if outcome := trial.Run(t.Context(), module, input, 1e7); outcome.Err == nil {
					if finished++; len(outcome.Leaks) != len(input.Results) {
						t.Errorf("@%s leaves %d buffers, and returns %d", input.Function, len(outcome.Leaks), len(input.Results))
					}
				}
			}
			if finished == 0 {
				t.Error("no call ran to its end")
			}
		})
	}
}
