package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

func parse(t *testing.T, source string) *ir.Op {
	t.Helper()
	module, err := syntax.Parse(source, syntax.ParseOptions{Dialects: driver.Standard().Dialects})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// The module is large enough to be printed in parts, and in parallel.
func TestSpansCoverTheirOps(t *testing.T) {
	const functions = 4000
	var source strings.Builder
	for i := range functions {
		fmt.Fprintf(&source, `func.func @f%d(%%i: index) -> index {
		  %%j = affine.apply affine_map<(i) -> (i + %[1]d)>(%%i)
		  return %%j : index
		}`, i)
	}
	module := parse(t, source.String())
	edges := map[string][2]string{
		"builtin.module": {"module {", "\n}"}, "func.func": {"func.func @", "\n  }"},
		"affine.apply": {"%0 = affine.apply #map", "(%arg0)"}, "func.return": {"return", "index"},
	}
	for _, sequential := range []bool{false, true} {
		var spans syntax.Spans
		text := syntax.String(module, syntax.PrintOptions{Spans: &spans, Sequential: sequential})
		if len(spans.Ops) != 1+3*functions {
			t.Fatalf("there are %d spans", len(spans.Ops))
		}
		for _, span := range spans.Ops {
			got, want := text[span.Start:span.End], edges[span.Op.Name()]
			if !strings.HasPrefix(got, want[0]) || !strings.HasSuffix(got, want[1]) {
				t.Fatalf("the span of a %s is %.80q", span.Op.Name(), got)
			}
		}
	}
}

// Each chain is what mlir-opt prints, round after round, until it settles. A sum within a sum
// prints without parentheses, so it may take two.
func TestAffineSumsSettleAsInMLIR(t *testing.T) {
	for _, chain := range [][]string{
		{"d1 + d0", "d0 + d1"},
		{"s0 + 1 + d0", "d0 + s0 + 1"},
		{"d1 * 2 + d0"},
		{"d2 + d0 + d1", "d0 + d2 + d1"},
		{"d2 + (d0 + d1)", "d2 + d0 + d1", "d0 + d2 + d1"},
		{"d1 + (d0 + 3)", "d1 + d0 + 3", "d0 + d1 + 3"},
		{"s0 + (d1 + d0 * 2)", "d1 + d0 * 2 + s0"},
		{"d2 - (d1 + d0)", "d2 - (d0 + d1)"},
	} {
		for i, sum := range chain {
			source := "affine_map<(d0, d1, d2)[s0] -> (" + sum + ")>"
			a, err := syntax.ParseWith(source, syntax.ParseOptions{}, (*syntax.Parser).Attr)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := a.(*ir.MapAttr).Results[0].String(), chain[min(i+1, len(chain)-1)]; got != want {
				t.Errorf("%s prints as %s, want %s", sum, got, want)
			}
		}
	}
}
