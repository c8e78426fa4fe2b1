package driver

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/codegen/runtime"
	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// These test what a check says when it can't compare two runs.

const storeAtOne = `func.func @f(%m: memref<2xi32>, %x: i32) {
  %i = arith.constant 1 : index
  memref.store %x, %m[%i] : memref<2xi32>
  return
}`

func startTrial(t *testing.T, source string) *trial.Trial {
	baseline, _ := trial.Start(t.Context(), Standard(), mustRead(t, source), trial.Options{})
	return baseline
}

func mustLower(t *testing.T, source string) *ir.Op {
	module := mustRead(t, source)
	if _, err := Lower(t.Context(), &passes.Manager{Registry: Standard()}, module, Recipe{}); err != nil {
		t.Fatal(err)
	}
	return module
}

func expectVerdict(t *testing.T, got trial.Verdict, want string) {
	t.Helper()
	if got.Kind == trial.Agrees || !strings.Contains(got.String(), want) {
		t.Errorf("the verdict is %q, want %q", got, want)
	}
}

func TestAStepThatLosesTheFunction(t *testing.T) {
	for after, want := range map[string]string{
		"func.func @g() { return }": "there is no function @f",
		"func.func @f() { return }": "@f has changed: its arguments and results can't be matched",
	} {
		expectVerdict(t, startTrial(t, storeAtOne).Step(mustRead(t, after), trial.Allowances{}), want)
	}
}

func TestAFunctionThatComesToLightAfterItsStep(t *testing.T) {
	both := mustRead(t, storeAtOne+" func.func @g() { return }")
	expectVerdict(t, startTrial(t, storeAtOne).StepSome(both, []string{"f", "g"}, trial.Allowances{}), "could not be run before it")
}

func TestAStepThatAssumesAwayEveryInput(t *testing.T) {
	module := mustRead(t, "func.func @f(%a: memref<i8>, %b: memref<i8>) { return }")
	input, err := trial.ParseInput(Standard(), module.Body().First(), "dense<1> : tensor<i8>, %arg0")
	if err != nil {
		t.Fatal(err)
	}
	baseline, _ := trial.Start(t.Context(), Standard(), module, trial.Options{Inputs: []trial.Input{input}})
	expectVerdict(t, baseline.Step(module, trial.Allowances{DistinctArgs: true}), "no input is left")
}

func TestAProcessThatEndsEarly(t *testing.T) {
	for want, ending := range map[string]error{"exited before its calls were done": nil, "time ran out": context.DeadlineExceeded} {
		backEnd := trial.BackEnd{Probe: runtime.ProbeName, Compile: func(*ir.Op) (trial.Launch, error) {
			return func(string, io.Writer, trial.Probe) error { return ending }, nil
		}}
		expectVerdict(t, startTrial(t, storeAtOne).Native(mustLower(t, storeAtOne), backEnd), want)
	}
}

func TestNativeCodeThatWritesPastAnArgument(t *testing.T) {
	if err := codegen.HostTarget().CanRun(); err != nil {
		t.Skip(err)
	}
	mutant := mustLower(t, strings.Replace(storeAtOne, "constant 1", "constant 2", 1))
	expectVerdict(t, new(Native).check(t.Context(), startTrial(t, storeAtOne), mutant), "writes past the end of an argument")
}
