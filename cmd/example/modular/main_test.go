package main

import (
	"flag"
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/passes/examples"
	"github.com/irscope/irscope/passes/examples/exampletest"
)

// run returns the status of a command, and all that it prints.
func run(t *testing.T, command, input string) (int, string) {
	var output strings.Builder
	status := cli.Run(t.Context(), registry(), strings.Fields(command), strings.NewReader(input), &output, &output)
	return status, output.String()
}

func TestEveryEngineKnowsTheDialect(t *testing.T) {
	const powersOfThree = "( 1, 3, 2, 6, 4, 5 )\n"
	for _, test := range []struct {
		command, want string
		count         int
	}{
		{"run --engine=interp table.mlir", powersOfThree, 1},
		{"run table.mlir", powersOfThree, 1},
		{"run -O table.mlir", powersOfThree, 1},
		{"opt --transform-interpreter schedule.mlir", "mod.mul", 3},
		{"opt --one-shot-bufferize table.mlir", "!mod.int<7>, memref<6xi64>\n", 1},
		{"opt --apply-patterns --patterns parity.pdll table.mlir", "mod.mul", 1},
		{"plan table.mlir", "--convert-mod-powers-to-loops", 1},
		{"check --lower -e table table.mlir", "convert-to-llvm: agrees", 1},
		{"check --transform-interpreter schedule.mlir", "transform-interpreter: agrees", 1},
		{"check --apply-patterns --patterns parity.pdll -e parity table.mlir", "apply-patterns: agrees", 1},
	} {
		status, output := run(t, test.command, "")
		if got := strings.Count(output, test.want); status != 0 || got != test.count {
			t.Errorf("%s: status %d, and %d of %q in:\n%.2000s", test.command, status, got, test.want, output)
		}
	}
}

func TestTheFoldKeepsToOneModulus(t *testing.T) {
	_, output := run(t, "opt --canonicalize", `func.func @f(%x: !mod.int<7>) -> (!mod.int<7>, !mod.int<5>) {
	  %n = mod.lift %x : !mod.int<7>
	  %same = mod.reduce %n : !mod.int<7>
	  %other = mod.reduce %n : !mod.int<5>
	  return %same, %other : !mod.int<7>, !mod.int<5>
	}`)
	if !strings.Contains(output, "return %arg0, %1 ") {
		t.Errorf("only the first should be folded:\n%s", output)
	}
}

func TestErrors(t *testing.T) {
	const schedule = `module attributes {transform.with_named_sequence} {
	  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
	    %powers = transform.structured.match ops{["mod.powers"]} in %root : (!transform.any_op) -> !transform.any_op
	    %elements = transform.mod.unroll %powers : (!transform.any_op) -> !transform.any_op
	    transform.yield
	  }
	}`
	for op, want := range map[string]string{
		"%r = mod.lift %x : !mod.int<1>":                                           "needs a modulus from 2",
		"%r = mod.powers %x into %m : !mod.int<7>, memref<4xi64> -> tensor<4xi64>": "so it has no result",
		"%r = mod.powers %x into %t : !mod.int<7>, tensor<?xi64> -> tensor<4xi64>": "needs a result of its destination's type",
		"%r = mod.powers %x into %t : !mod.int<7>, tensor<?xi64> -> tensor<?xi64>": "not known to be at most 64",
		"mod.powers %x into %m : !mod.int<7>, memref<4xi64>":                       "it works on a memref",
	} {
		source := "func.func @f(%x: !mod.int<7>, %m: memref<4xi64>, %t: tensor<?xi64>) {\n" + op + "\nreturn\n}\n" + schedule
		if status, output := run(t, "opt --transform-interpreter", source); status != 1 || !strings.Contains(output, want) {
			t.Errorf("%s: status %d, and no %q in:\n%s", op, status, want, output)
		}
	}
}

var update = flag.Bool("update", false, "rewrite the outputs of the examples")

func TestExamples(t *testing.T) {
	exampletest.Suite{
		Registry: registry(),
		Files:    []string{"examples/*.mlir"},
		Exempt:   examples.Subjects(driver.Standard()),
		Update:   *update,
	}.Run(t)
}

func TestTheExamplesKeepTheirMeaningWhenLowered(t *testing.T) {
	all, err := examples.Read(bundle.Examples)
	if err != nil || len(all) == 0 {
		t.Fatalf("%d examples: %v", len(all), err)
	}
	for _, example := range all {
		if status, output := run(t, "check --lower", example.Source); status != 0 {
			t.Errorf("%s:%d:\n%s", example.File, example.Line, output)
		}
	}
}
