package e2e

import (
	"slices"
	"testing"

	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
)

const twoFunctions = `func.func @first(%c: i1, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  cf.cond_br %c, ^yes, ^no
^yes:
  return %same : i32
^no:
  return %zero : i32
}
func.func @second(%m: memref<8xi32>, %n: index, %x: i32) {
  %one = arith.constant 1 : i32
  %same = arith.muli %x, %one : i32
  affine.for %i = 0 to %n {
    affine.store %same, %m[%i] : memref<8xi32>
  }
  return
}`

func TestViewsOfTwoFunctions(t *testing.T) {
	p := explorerOn(t, api.Document{Source: twoFunctions, Pipeline: "--canonicalize --affine-parallelize"})
	p.see("#step-title", "Assumes that memref arguments don't overlap")
	p.await("the whole warning", `() => [...document.querySelectorAll("#step-title .assumes")].some(e => e.scrollWidth <= e.clientWidth)`)
	p.step("canonicalize")
	p.tab("Graph")
	p.choose("select[aria-label='Kind of graph']", "control")
	p.see(".edge text", "true")
	p.see(".edge text", "next trip")

	p.tab("Rewrites")
	p.see(".rewrite", "arith.addi")
	p.choose("#function", "second")
	p.miss(".rewrite", "arith.addi")
	p.see(".rewrite", "arith.muli")
	p.miss(".cell", "@first")

	evaluate[bool](p, `() => !!(navigator.clipboard.writeText = async (text) => document.body.append(text))`)
	p.click("#copy-command", "")
	p.see("body", "irscope opt input.mlir --canonicalize --affine-parallelize")
}

func TestRunClaimsOnlyWhatHappened(t *testing.T) {
	p := explorerOn(t, api.Document{Source: twoFunctions, Pipeline: "--canonicalize"})
	p.click("#run", "")
	p.see("#drawer-body", "there is no function @main")
	p.miss("#drawer-body", "Ran ")

	p.write("#source", `func.func private @printMemrefF32(memref<*xf32>)
func.func @main() {
  %unused = memref.alloc() : memref<999xf32>
  %m = memref.alloc() : memref<2xf32>
  %one = arith.constant 1.0 : f32
  linalg.fill ins(%one : f32) outs(%m : memref<2xf32>)
  %any = memref.cast %m : memref<2xf32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}`)
	p.tab("Output")
	p.see("#drawer-body", "Edited since")
	p.click("#run", "")
	p.see("#drawer-body", "same output")
}

func TestRunGivesNoRatioForTheSameCode(t *testing.T) {
	p := explorerOn(t, api.Document{Pipeline: "--symbol-dce", Source: "func.func @main() { return }"})
	p.see("#step-list", "assembly")
	p.click("#run", "")
	p.see("#drawer-body", "same output")
	p.miss("#drawer-body", "×")
}

func TestTheBaselineRunsNoSchedule(t *testing.T) {
	page := inquire(t, api.Document{Pipeline: "--cse", Source: `func.func @main() { return }
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %main = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %main {factor = 2} : !transform.any_op
    transform.yield
  }
}`})
	if result := answerTo(page, api.Run, api.RunQuery{Baseline: true}); result.Problem != "" {
		t.Error(result.Problem) // the schedule fails if it is run
	}
}

func TestPassesThatOnlyTidyAreNotSuggested(t *testing.T) {
	chips := answerTo(inquire(t, api.Document{Source: twoFunctions, Pipeline: "--canonicalize"}), api.Suggest, api.Nothing{})
	if slices.Contains(chips, "lower-vector-mask") {
		t.Errorf("%v are suggested for a source without vectors", chips)
	}
}

func TestPatternsAreCountedByFunction(t *testing.T) {
	page := inquire(t, api.Document{Source: twoFunctions, Pipeline: "--canonicalize"})
	for function, want := range map[string]int{"": 2, "second": 1} {
		uses := answerTo(page, api.Rewrites, api.RewritesQuery{Step: 1, Function: function}).Patterns
		isFold := func(use visual.PatternUse) bool { return use.Name == "fold" }
		if i := slices.IndexFunc(uses, isFold); i < 0 || uses[i].Successes != want {
			t.Errorf("in %q: %+v", function, uses)
		}
	}
}

func TestFunctionsThatPassesMakeCanBeChosen(t *testing.T) {
	functions := answerTo(inquire(t, example("A matmul under -O")), api.Compile, api.Nothing{}).Functions
	if len(functions) <= 2 || functions[0] != "matmul" || slices.Contains(functions, "malloc") {
		t.Error(functions)
	}
}
