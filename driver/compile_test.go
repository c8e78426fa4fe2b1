package driver

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

func TestLoweringFreesTheBuffersOfTensors(t *testing.T) {
	const source = `
func.func private @filled(%x: f32, %n: index) -> tensor<?xf32> {
  %t = tensor.splat %x[%n] : tensor<?xf32>
  return %t : tensor<?xf32>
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
		if made, freed := strings.Count(text, "call @malloc"), strings.Count(text, "call @free"); made != 1 || freed != 1 {
			t.Errorf("%+v: %d buffers are made and %d freed, want one of each:\n%s", recipe, made, freed, text)
		}
	}
}
