package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
)

// A pass must not mistake a rewrite that its options switch off for one that it can't do.
func TestNoPassFailsForBeingHeldBack(t *testing.T) {
	registry := driver.Standard()
	catalog, err := Catalog(registry)
	if err != nil {
		t.Fatal(err)
	}
	for _, pass := range catalog.Passes {
		s := New(Host{Registry: registry}, catalog.Samples["pass/"+pass.Name].Document)
		s.Close()
		recipe, _ := s.job.Recipe()
		at := slices.IndexFunc(recipe.Passes, func(step *passes.Step) bool { return step.Pass.Name == pass.Name })
		if at < 0 {
			continue
		}
		run := func(whatIf string) error {
			module, _ := s.job.Read(nil)
			manager, _ := s.job.Manager(passes.Hooks{})
			step := *recipe.Passes[at]
			step.Options, _ = passes.ParseOptions(step.Pass, step.Options.String()+" "+whatIf)
			return manager.Run(t.Context(), module, append(recipe.Passes[:at:at], &step))
		}
		if run("") != nil {
			continue // it needs files, or is there to fail
		}
		for _, whatIf := range []string{"only-at=999", "shield=1", "shield=2", "shield=3", "shield=4", "only-at=3", "only-at=5"} {
			// Bufferization plans all its steps together, and says so.
			if err := run(whatIf); err != nil && !strings.Contains(err.Error(), "can't be left out") {
				t.Errorf("%s with %s: %v", pass.Name, whatIf, err)
			}
		}
	}
}

func opened(t *testing.T, document api.Document) *Session {
	s := New(Host{Registry: driver.Standard(), Time: time.Hour, Memory: 1 << 30}, document)
	t.Cleanup(s.Close)
	return s
}

// hearingOf asks a step about the op on the nth line, from 0, of the step before it that holds a text.
func hearingOf(t *testing.T, s *Session, step int, text string, nth int) visual.Hearing {
	t.Helper()
	steps, _ := s.timeline.All(t.Context())
	lines := slices.DeleteFunc(slices.Clone(steps[step-1].After.Lines), func(l visual.Line) bool { return !strings.Contains(l.Text, text) })
	hearing, err := s.whyNot(t.Context(), api.WhyNotQuery{Step: step, Op: lines[nth].Op})
	if err != nil {
		t.Fatal(err)
	}
	return hearing
}

// countAfter returns how often a text occurs after a pipeline.
func countAfter(t *testing.T, source, pipeline, text string) int {
	t.Helper()
	s := opened(t, api.Document{Source: source, Pipeline: pipeline, Manual: true})
	steps, _ := s.timeline.All(t.Context())
	if s.Err() != nil {
		t.Fatalf("%s: %v", pipeline, s.Err())
	}
	return strings.Count(steps[len(steps)-1].After.String(), text)
}

func TestAWhatIfNamesOneOfTheCopiesOfAnOp(t *testing.T) {
	const unroll, source = "--affine-loop-unroll=unroll-factor=-1 ", `func.func @f(%m: memref<3xi32>, %x: i32) {
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 3 {
    %same = arith.addi %x, %zero : i32
    affine.store %same, %m[%i] : memref<3xi32>
  }
  return
}`
	hearing := hearingOf(t, opened(t, api.Document{Source: source, Pipeline: unroll + "--canonicalize"}), 2, "arith.addi", 1)
	if hearing.Place != "4:13:2" || !hearing.Tries[0].Alone {
		t.Fatalf("the hearing is %+v", hearing)
	}
	for options, left := range map[string]int{
		"shield=4:13:2": 1, "shield=4:13": 3, "shield=4": 3, "apply-once=fold only-at=4:13:2": 2, "apply-once=fold only-at=4": 2,
	} {
		if got := countAfter(t, source, unroll+"--canonicalize='"+options+"'", "arith.addi"); got != left {
			t.Errorf("%s leaves %d additions, want %d", options, got, left)
		}
	}
}

func TestARewriteThatNeedsAnEarlierOneCannotComeFirst(t *testing.T) {
	s := opened(t, api.Document{Pipeline: "--pass-pipeline='builtin.module(func.func(canonicalize))'", Source: `func.func @f() -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32
  %square = arith.muli %four, %four : i32
  return %square : i32
}`})
	for text, alone := range map[string]bool{"arith.addi": true, "arith.muli": false} {
		if try := hearingOf(t, s, 1, text, 0).Tries[0]; try.Rewrite == 0 || try.Alone != alone {
			t.Errorf("%s: %+v", text, try)
		}
	}
}

func TestALoweringLeavesWhatIsShielded(t *testing.T) {
	const source = `func.func @f(%m: memref<8xindex>, %n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      %twice = arith.addi %i, %i : index
    }
  }
  affine.for %i = 0 to 4 {
    %j = affine.apply affine_map<(i) -> (2 * i)>(%i)
    affine.store %n, %m[%j] : memref<8xindex>
    affine.store %n, %m[%i] : memref<8xindex>
  }
  return
}`
	for _, c := range []struct {
		pipeline, text string
		left           int
	}{
		{"--convert-scf-to-cf=shield=3", "scf.", 1},
		{"--convert-scf-to-cf=shield=2", "scf.", 2},
		{"--convert-scf-to-cf='apply-once=lower-for only-at=2'", "scf.", 1},
		{"--lower-affine=shield=9", "affine.", 3},
		{"--convert-arith-to-llvm=shield=4", "arith.addi", 1},
	} {
		if got := countAfter(t, source, c.pipeline, c.text); got != c.left {
			t.Errorf("%s leaves %d of %s, want %d", c.pipeline, got, c.text, c.left)
		}
	}
}

func TestRewritesNameThePatternThatFailed(t *testing.T) {
	s := opened(t, api.Document{
		Source:   "func.func @f(%a: i8) -> i8 {\n  %r = arith.addi %a, %a : i8\n  return %r : i8\n}",
		Pipeline: "--apply-patterns", Patterns: "Pattern Bad => replace op<arith.addi>(a: Value, b: Value) with op<arith.addf>(a, b);",
	})
	page, err := s.rewrites(t.Context(), api.RewritesQuery{Step: 1})
	if err != nil || page.Fault == nil || page.Fault.Name != "Bad" || page.Fault.Source != 2 || page.Patterns[0].Attempts != 1 {
		t.Errorf("%+v, %v", page, err)
	}
	if tries := hearingOf(t, s, 1, "arith.addi", 0).Tries; len(tries) != 1 || !strings.Contains(tries[0].Reason, "went wrong") {
		t.Errorf("the attempts are %+v", tries)
	}
}

func TestReduceKeepsTheBlamedPattern(t *testing.T) {
	const patterns = `Pattern Wrong1 => replace op<arith.subi>(a: Value, b: Value) with a;
Pattern Wrong2 => replace op<arith.xori>(a: Value, b: Value) with a;`
	for _, ops := range [][2]string{{"subi", "xori"}, {"xori", "subi"}} {
		s := opened(t, api.Document{Pipeline: "--apply-patterns", Patterns: patterns, Source: fmt.Sprintf(`
func.func @f(%%a: i8, %%b: i8) -> (i8, i8) {
  %%x = arith.%s %%a, %%b : i8
  %%y = arith.%s %%a, %%b : i8
  return %%x, %%y : i8, i8
}`, ops[0], ops[1])})
		blame, _ := s.check(t.Context(), "", func(api.Verdict) {})
		reduced, err := s.reduce(t.Context(), "")
		for _, op := range ops {
			if err != nil || strings.Contains(blame.Text, op) != strings.Contains(reduced, op) {
				t.Errorf("the blame is on %s, and the reduced source is %s%v", blame.Text, reduced, err)
			}
		}
	}
}

func TestReduceUsesTheArgumentsOfTheCheck(t *testing.T) {
	s := opened(t, api.Document{
		Pipeline: "--apply-patterns", Patterns: "Pattern Wrong => replace op<arith.subi>(a: Value, b: Value) with a;",
		Source: `func.func @f(%a: i8, %b: i8) -> i8 {
  %x = arith.subi %a, %b : i8
  return %x : i8
}`})
	if reduced, err := s.reduce(t.Context(), "5, 3"); err != nil || !strings.Contains(reduced, "arith.subi") {
		t.Errorf("%s%v", reduced, err)
	}
	if _, err := s.reduce(t.Context(), "5, 0"); err == nil || !strings.Contains(err.Error(), "nothing to keep") {
		t.Errorf("on arguments that show no fault: %v", err)
	}
}
