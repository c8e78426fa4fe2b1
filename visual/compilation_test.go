package visual

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
)

const twoLoops = `// Two loops.
func.func @f(%m: memref<?xi32>, %n: index, %a: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32 // folds
  scf.for %i = %c0 to %n step %c1 {
    %x = arith.muli %a, %four : i32
    memref.store %x, %m[%i] : memref<?xi32>
  }
  scf.for %i = %c0 to %n step %c1 {
    %x = arith.subi %four, %a : i32
    memref.store %x, %m[%i] : memref<?xi32>
  }
  return
}
`

func compile(t *testing.T, job Job) (*Compilation, []*Step) {
	job.Registry, job.Doing = driver.Standard(), func(string) {}
	compilation := Compile(job)
	t.Cleanup(compilation.Close)
	steps, err := compilation.All(t.Context())
	if err != nil || compilation.Err() != nil {
		t.Fatal(err, compilation.Err())
	}
	return compilation, steps
}

func TestNamesLastAndEveryStepParses(t *testing.T) {
	_, steps := compile(t, Job{Source: twoLoops, Pipeline: "--loop-invariant-code-motion --canonicalize"})
	for _, want := range []string{"%four = arith.constant 4", "%x = arith.muli %a, %four", "%x_1 = arith.subi %four, %a"} {
		if !steps[2].After.Contains(want) {
			t.Errorf("no %q in\n%s", want, steps[2].After)
		}
	}
	for _, step := range steps {
		if step.IsIR() {
			compile(t, Job{Source: step.After.String(), Manual: true})
		}
	}
}

func TestAVectorizedLoopKeepsItsVariablesName(t *testing.T) {
	_, steps := compile(t, Job{Manual: true, Source: `!m = memref<8x8xf32>
		func.func @f(%a: !m, %c: !m) {
		  linalg.matmul ins(%a, %a : !m, !m) outs(%c : !m)
		  return
		}`, Pipeline: "--convert-linalg-to-affine-loops --affine-loop-interchange --affine-super-vectorize=virtual-vector-size=8"})
	if last := steps[len(steps)-1].After; !last.Contains("affine.for %j = 0 to 8 step 8") {
		t.Errorf("got\n%s", last)
	}
}

func TestLineageReachesTheAssemblyAndOutlastsThePipeline(t *testing.T) {
	compilation, steps := compile(t, Job{Source: twoLoops, Pipeline: "--loop-invariant-code-motion"})
	anchor := Anchor{Line: 8, Column: 10, Name: "arith.muli"}
	lineage := compilation.Lineage(compilation.Resolve(anchor))
	var history []string
	for _, event := range lineage.Events {
		if event.Op == lineage.Op {
			history = append(history, event.Verb)
		}
	}
	if lineage.Anchor != anchor || !slices.Equal(history[:2], []string{"parsed", "moved"}) ||
		history[len(history)-1] != "replaced" {
		t.Errorf("%v has the history %v", lineage.Anchor, history)
	}
	isRelated := func(l Line) bool { return slices.Contains(lineage.Related, l.Op) }
	if !slices.ContainsFunc(steps[len(steps)-1].After.Lines, isRelated) {
		t.Error("no instruction stems from the multiplication")
	}
	other, _ := compile(t, Job{Source: twoLoops, Pipeline: "--canonicalize --cse"})
	if other.Resolve(Anchor{Line: 9, Column: 5, Name: "llvm.store"}) == 0 ||
		other.Resolve(Anchor{Line: 9, Name: "gone.op"}) != 0 {
		t.Error("anchors do not resolve as they should under another pipeline")
	}
}

// manyLoops returns enough copies of twoLoops for them to be parsed in parallel.
func manyLoops() string {
	var many strings.Builder
	for i := range 700 {
		many.WriteString(strings.Replace(twoLoops, "@f", fmt.Sprint("@f", i), 1))
	}
	return many.String()
}

func TestALargeSourceHasTheSameNames(t *testing.T) {
	const pipeline = "--loop-invariant-code-motion --canonicalize --convert-scf-to-cf"
	_, one := compile(t, Job{Source: strings.Replace(twoLoops, "@f", "@f500", 1), Pipeline: pipeline, Manual: true})
	_, many := compile(t, Job{Source: manyLoops(), Pipeline: pipeline, Manual: true})
	for i := range one {
		if got, want := many[i].After.Only("f500"), one[i].After.Only("f500"); len(got.Lines) == 0 || !got.SameText(want) {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}

func TestEachRewriteHasItsOwnFrame(t *testing.T) {
	t.Run("whole", func(t *testing.T) { testFrames(t, twoLoops) })
	t.Run("one function of many", func(t *testing.T) { testFrames(t, manyLoops()) })
}

func testFrames(t *testing.T, source string) {
	compilation, _ := compile(t, Job{Source: source, Pipeline: "--canonicalize", Manual: true})
	trace, err := compilation.Trace(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	frames, err := compilation.Film(t.Context(), trace, trace.ReelOf(0))
	if err != nil || len(frames) != 2*strings.Count(source, "func.func") || len(frames[0].After.Lines) > 20 {
		t.Fatal(err, len(frames))
	}
	if first := trace.Rewrites[0]; fmt.Sprint(first.Name, " ", first.OpName, " ", first.Source) != "fold arith.addi 6" {
		t.Errorf("the first rewrite is %+v", first)
	}
	expectRows(t, frames[0].Before, frames[0].After,
		"removed %four = arith.addi %two, %two : i32", "added %four = arith.constant 4 : i32")
	expectRows(t, frames[1].Before, frames[1].After, "removed %two = arith.constant 2 : i32")
	hearing, _ := compilation.Hear(t.Context(), trace, []Op{compilation.Resolve(Anchor{Line: 8, Column: 10, Name: "arith.muli"})})
	tries := hearing.Tries
	if len(tries) == 0 || tries[0].Rewrite != 0 || tries[0].Reason == "" {
		t.Errorf("the attempts on the multiplication are %+v", tries)
	}
}

func TestFileCheckAcceptsOnlyTheStepsOutput(t *testing.T) {
	bin, err := exec.Command("llvm-config-22", "--bindir").Output()
	if err != nil {
		t.Skip("needs LLVM 22")
	}
	job := Job{Source: twoLoops, Pipeline: "--convert-scf-to-cf", Manual: true}
	_, steps := compile(t, job)
	test := filepath.Join(t.TempDir(), "test.mlir")
	if err := os.WriteFile(test, []byte(FileCheck(steps[0].After, steps[1].After)), 0o600); err != nil {
		t.Fatal(err)
	}
	job.TextOnly = true
	_, exact := compile(t, job)
	output := exact[1].After.String()
	swapped := strings.Replace(output, "muli %arg2, %0", "muli %0, %arg2", 1)
	for input, want := range map[string]bool{output: true, swapped: false} {
		check := exec.Command(filepath.Join(strings.TrimSpace(string(bin)), "FileCheck"), test)
		check.Stdin = strings.NewReader(input)
		if report, err := check.CombinedOutput(); (err == nil) != want {
			t.Errorf("FileCheck: %v\n%s", err, report)
		}
	}
}

func TestWhatAPassPrintsIsARemark(t *testing.T) {
	compilation, _ := compile(t, Job{Source: twoLoops, Pipeline: "--cse --view-op-graph", Manual: true})
	if d := compilation.Diagnostics(); len(d) != 1 || d[0].Step != 2 || !strings.HasPrefix(d[0].Message, "digraph") {
		t.Errorf("diagnostics: %.200v", d)
	}
}

const nest = `func.func @f(%m: memref<8x8xf32>) {
  affine.for %j = 0 to 8 {
    affine.for %i = 0 to 8 {
      %x = affine.load %m[%j, %i] : memref<8x8xf32>
      %y = arith.addf %x, %x : f32
      affine.store %y, %m[%j, %i] : memref<8x8xf32>
    }
  }
  return
}`

func TestRebuiltLoopsKeepTheirVariables(t *testing.T) {
	_, steps := compile(t, Job{Source: nest, Pipeline: "--affine-super-vectorize=virtual-vector-size=8", Manual: true})
	if !steps[1].After.Contains("affine.for %i = 0 to 8 step 8") || !steps[1].After.Contains("%m[%j, %i]") {
		t.Errorf("got:\n%s", steps[1].After)
	}
}

func TestInterchangeMovesNoBody(t *testing.T) {
	_, steps := compile(t, Job{Source: nest, Pipeline: "--affine-loop-interchange=order=1,0", Manual: true})
	rows := changedRows(Compare(steps[1].Before, steps[1].After).Unified())
	if len(rows) == 0 || strings.Contains(strings.Join(rows, "\n"), "f32") {
		t.Errorf("changed rows: %q", rows)
	}
}

func TestEachLanguageStartsAfresh(t *testing.T) {
	_, steps := compile(t, Job{Source: twoLoops})
	var fresh []string
	for _, step := range steps {
		if step.Fresh {
			fresh = append(fresh, step.Name)
		}
	}
	if want := []string{"input", "import", firstMachineStage, "assembly"}; !slices.Equal(fresh, want) {
		t.Errorf("the fresh steps are %q", fresh)
	}
}

func TestScenesComeInAnyOrder(t *testing.T) {
	compilation, steps := compile(t, Job{Source: twoLoops, Pipeline: "--canonicalize --cse"})
	_, exact := compile(t, Job{Source: twoLoops, Pipeline: "--canonicalize --cse", TextOnly: true})
	for _, index := range []int{1, 1, 4, 0, 3, 2} {
		err := compilation.WithScene(t.Context(), index, func(scene *Scene) error {
			if scene.Step != steps[index] || scene.Exact().String() != exact[index].After.String() {
				t.Errorf("step %d is\n%s", index, scene.Exact())
			}
			for op := range scene.Module.Walk() {
				if _, printed := scene.Line(op); printed == op.IsImplied() {
					t.Errorf("step %d has lost track of %s", index, op.Name())
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
