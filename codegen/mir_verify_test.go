package codegen

import (
	"slices"
	"strings"
	"testing"

	"github.com/irscope/irscope/codegen/importer"
	"github.com/irscope/irscope/codegen/mir"
)

// The random tests rely on the verifier to notice a stage that breaks an invariant.
func TestBrokenCodeFailsVerification(t *testing.T) {
	const source = `llvm.func @f(%x: i64, %y: i64) -> i64 {
	  %sum = llvm.add %x, %y : i64
	  llvm.return %sum : i64
	}`
	for want, damage := range map[string]func(sum *mir.Value){
		"names another block":        func(sum *mir.Value) { sum.Block = &mir.Block{} },
		"one terminator, at its end": func(sum *mir.Value) { sum.Op = mir.Return },
		"a phi stands first":         func(sum *mir.Value) { sum.Op, sum.Args = mir.Phi, nil },
		"is not available":           func(sum *mir.Value) { sum.Args[0] = sum },
		"has type":                   func(sum *mir.Value) { sum.Type = mir.I32 },
	} {
		module, err := importer.Import(parse(t, source), importer.Options{})
		if err != nil {
			t.Fatal(err)
		}
		f := module.Symbols[0].Func
		f.Analyze()
		for _, block := range f.Blocks {
			if i := slices.IndexFunc(block.Values, func(v *mir.Value) bool { return v.Op == mir.Add }); i >= 0 {
				damage(block.Values[i])
				break
			}
		}
		if err := f.Verify(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
