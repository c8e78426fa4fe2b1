package pdll_test

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/pdll"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/patterns"
)

// applyWith applies patterns that may call one more native to the subject, and returns the IR or the error.
func applyWith(t *testing.T, native pdll.Native, source string) string {
	part := patterns.Part(func() []pdll.Native { return []pdll.Native{native} })
	registry := driver.Standard().Add(&passes.Bundle{Parts: []passes.Part{part}})
	module, err := driver.Read(subject, syntax.ParseOptions{Dialects: registry.Dialects})
	if err != nil {
		t.Fatal(err)
	}
	pipeline, _ := registry.Parse("--apply-patterns")
	m := &passes.Manager{Registry: registry, UserPatterns: source}
	if _, err := m.RunStep(t.Context(), module, pipeline[0]); err != nil {
		return err.Error()
	}
	return syntax.String(module, syntax.PrintOptions{})
}

func TestABundleAddsHelpers(t *testing.T) {
	last := pdll.Native{Name: "Last", Func: func(values []*ir.Value) *ir.Value { return values[len(values)-1] }}
	maker := pdll.Native{Name: "Maker", Func: (*ir.Value).Op}
	for _, c := range []struct {
		native       pdll.Native
		source, want string
	}{
		{last, `Pattern => replace op<arith.subi>(all: ValueRange) with Last(all);`, "arith.addi %arg1, %c1_i8"},
		{maker, `Pattern => rewrite op<arith.subi>(x: Value, _: Value) with { Maker(x); };`, "Maker, which has no result for argument #0"},
		{maker, `Pattern => rewrite op<arith.addi>(x: Value, _: Value) with { let o: Op<a.b> = Maker(x); };`, "only a helper can test"},
	} {
		if got := applyWith(t, c.native, c.source); !strings.Contains(got, c.want) {
			t.Errorf("%s\ngives:\n%s\nwant: %s", c.source, got, c.want)
		}
	}
}

func TestAMalformedHelperIsAnError(t *testing.T) {
	for _, function := range []any{
		nil, 3, func() bool { return true }, func(int) bool { return true }, func(*ir.Op) int { return 0 }, func(*ir.Op) {},
		func(...*ir.Value) bool { return true },
	} {
		got := applyWith(t, pdll.Native{Name: "Odd", Func: function}, `Pattern => erase op<memref.copy>;`)
		if !strings.Contains(got, "must be a function from parts of the IR") {
			t.Errorf("a %T gives:\n%s", function, got)
		}
	}
}
