package logs

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const interleaved = `warming up the GPU
// -----// IR Dump Before Inliner (inline) //----- //
module {
  tt.func @f() {
    %0 = tt.one
    %1 = tt.dead
    tt.return %0
  }
  tt.func @g() {
    tt.return
  }
}

// -----// IR Dump After CSE (cse) ('tt.func' operation: @g) //----- //
tt.func @g() {
  tt.return
}

note: something else was printed
// -----// IR Dump After CanonicalizerPass: canonicalize{top-down=true region-simplify=normal} //----- //
tt.func @f() {
  %0 = tt.one
  tt.return %0
}

// -----// IR Dump After mlir::my::Lower Failed (lower) //----- //
#map = affine_map<(d0) -> (d0)>
module {
  tt.func @f() {
    %5 = tt.one
    tt.return %5
  }
  tt.func @g() {
    tt.return
  }
}

module {
  the final output
}
`

func describe(log string) (steps []string) {
	for step := range Steps(log) {
		steps = append(steps, fmt.Sprintf("%s{%s} @%s %d lines +%d -%d changed=%t failed=%t",
			step.Name, step.Options, step.Scope, step.Size, step.Added, step.Removed, step.Changed, step.Failed))
	}
	return steps
}

func TestEachDumpIsComparedWithItsOwnPast(t *testing.T) {
	want := []string{
		"input{} @ 10 lines +0 -0 changed=true failed=false",
		"cse{} @g 3 lines +0 -0 changed=false failed=false",
		"canonicalize{top-down=true region-simplify=normal} @f 4 lines +0 -1 changed=true failed=false",
		"lower{} @ 10 lines +1 -0 changed=true failed=true",
	}
	for _, log := range []string{interleaved, strings.ReplaceAll(interleaved, "\n", "\r\n")} {
		if got := describe(log); !slices.Equal(got, want) {
			t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestBeforeDumpsShowThePreviousPass(t *testing.T) {
	got := describe("// *** IR Dump Before First ***\nmy.a\n// *** IR Dump Before Second ***\nmy.b\n")
	if len(got) != 2 || !strings.HasPrefix(got[1], "First{} @ 1 lines +1 -1") {
		t.Errorf("steps: %q", got)
	}
}

func TestOnlyHeadersMakeALog(t *testing.T) {
	if !Is(interleaved) || Is("// IR Dump After is what a header says\nmodule {}") {
		t.Error("mistook one for the other")
	}
}
