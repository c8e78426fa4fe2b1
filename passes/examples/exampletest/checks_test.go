package exampletest

import (
	"errors"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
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

// unreadable prints less than it reads.
type unreadable struct{ *ir.Op }

func (unreadable) Parse(p *syntax.Parser, _ *syntax.State) { p.Expect("(") }
func (unreadable) Print(*syntax.Printer)                   {}

// forgetful does not print its attributes.
type forgetful struct{ *ir.Op }

func (forgetful) Parse(*syntax.Parser, *syntax.State) {}
func (forgetful) Print(*syntax.Printer)               {}

func TestAnOpMustSurvivePrinting(t *testing.T) {
	all, err := examples.Parse("toy.mlir", "// op: toy.op\n\n\"toy.op\"() {note} : () -> ()\n")
	if err != nil {
		t.Fatal(err)
	}
	for want, def := range map[string]*ir.OpDef{
		", in:\nmodule {": {Name: "toy.op", View: ir.ViewAs[unreadable]},
		"reads back as:":  {Name: "toy.op", View: ir.ViewAs[forgetful]},
	} {
		var ops ir.OpList
		ops.Add(def)
		suite := Suite{Registry: driver.Standard().Add(&passes.Bundle{Dialect: ir.NewDialect(ir.Dialect{Name: "toy", Ops: &ops})})}
		err := errors.Join(suite.faultsIn("toy.mlir", all)...)
		if err == nil || !strings.HasPrefix(err.Error(), "toy.mlir:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q at toy.mlir:1", err, want)
		}
	}
}

func TestMissingExamplesAreNamed(t *testing.T) {
	err := errors.Join(Suite{Registry: driver.Standard()}.gapsIn(nil)...)
	for _, want := range []string{"the op arith.addi has no example", "the fold arith.addi has no example"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.200v, want %q", err, want)
		}
	}
}

func TestAPatternMustMatchAFile(t *testing.T) {
	if _, err := filesMatching("absent/*.mlir"); err == nil || err.Error() != "no file matches absent/*.mlir" {
		t.Errorf("got %v", err)
	}
}
