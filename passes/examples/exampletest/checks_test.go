package exampletest

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/passes/examples"
)

func TestFaultyExamplesAreRejected(t *testing.T) {
	const source = "\n\nfunc.func @f(%x: i8) {\n  %y = arith.addi %x, %x : i8\n  return\n}\n"
	suite := Suite{Registry: driver.Standard()}
	for header, want := range map[string]string{
		"// op: arith.add":         "there is no op arith.add",
		"// type: builtin.nothing": "there is no type builtin.nothing",
		"// fold: arith.add":       "there is no op arith.add",
		"// pattern: nothing":      "the pattern nothing does not fire",
		"// op: arith.subi":        "it does not have the op arith.subi",
		"// fold: arith.addi":      "does not fire on its own",
		"// pass: --symbol-dce":    "does nothing to it",
		"// pass: --cse":           "--cse gives:",
	} {
		all, err := examples.Parse("test.mlir", header+source)
		if err != nil {
			t.Fatal(err)
		}
		if err := suite.check(all[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", header, err, want)
		}
	}
}
