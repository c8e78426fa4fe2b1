package driver

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

func TestEveryDefinitionIsWhole(t *testing.T) {
	registry := Standard()
	for _, dialect := range registry.Dialects {
		if err := syntax.CheckDialect(dialect); err != nil {
			t.Error(err)
		}
		for _, def := range dialect.Defs() {
			if def.Summary == "" {
				t.Errorf("%s lacks a summary", def.Name)
			}
		}
	}
	if err := registry.CheckLowerings(); err != nil {
		t.Error(err)
	}
	for _, pass := range registry.Passes {
		if registry.Pass(pass.Name) != pass || pass.Summary == "" {
			t.Errorf("%s is registered twice, or lacks a summary", pass.Name)
		}
		for _, pattern := range registry.PatternsOf(pass).All() {
			if pattern.Name == "" || pattern.Doc == "" {
				t.Errorf("the pattern %q of %s lacks a name or a doc", pattern.Name, pass.Name)
			}
		}
	}
}

func TestPipelineText(t *testing.T) {
	for text, want := range map[string]string{
		"--cse -canonicalize='top-down=false max-iterations=2'": "builtin.module(cse," +
			"canonicalize{top-down=false max-iterations=2})",
		"--pass-pipeline='builtin.module(func.func(cse, sccp), symbol-dce)'": "builtin.module(" +
			"func.func(cse),func.func(sccp),symbol-dce)",
		"# --inline\n--cse \\\n\u00a0--convert-scf-to-std": "builtin.module(cse,convert-scf-to-cf)",
		"--gpu-kernel-outlining":                           "irscope does not have MLIR's gpu passes, such as 'gpu-kernel-outlining'",
		"--canonicalise":                                   "unknown pass 'canonicalise'; did you mean 'canonicalize'?",
		"--canonicalize=topdown":                           "canonicalize has no option 'topdown'; did you mean 'top-down'?",
		"--canonicalize=max-iterations=many":               "option 'max-iterations' of canonicalize: 'many' is not a valid int",
		"--pass-pipeline=any(func.func(inline))":           "inline runs on modules, so it can't be nested in func.func(...)",
	} {
		pipeline, err := Standard().Parse(text)
		got := pipeline.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

// The file is large enough for its functions to be parsed, lowered and printed in parallel.
func TestThreadsChangeNothing(t *testing.T) {
	var source strings.Builder
	for i := range 1200 {
		fmt.Fprintf(&source, `func.func @f%d(%%n: index) {
  %%buffer = memref.alloc(%%n) : memref<?xindex>
  affine.for %%i = 0 to affine_map<()[s0] -> (s0 - %d)>()[%%n] {
    affine.store %%i, %%buffer[%%i] : memref<?xindex>
  }
  vector.print str "%d"
  memref.dealloc %%buffer : memref<?xindex>
  return
}
`, i, i%7, i%3)
	}
	compile := func(sequential bool) (text string, ids []ir.OpID) {
		registry := Standard()
		module, err := Read(source.String(), syntax.ParseOptions{Dialects: registry.Dialects})
		if err != nil {
			t.Fatal(err)
		}
		text = syntax.String(module, syntax.PrintOptions{Sequential: sequential})
		manager := &passes.Manager{Registry: registry, Sequential: sequential}
		if _, err := Lower(t.Context(), manager, module, Recipe{}); err != nil {
			t.Fatal(err)
		}
		ir.Walk(module, func(op *ir.Op) { ids = append(ids, op.ID()) })
		return text + syntax.String(module, syntax.PrintOptions{Sequential: sequential}), ids
	}
	text, ids := compile(true)
	if parallelText, parallelIDs := compile(false); text != parallelText || !slices.Equal(ids, parallelIDs) {
		t.Error("the text or the ids depend on threads")
	}
	if len(slices.Compact(slices.Sorted(slices.Values(ids)))) != len(ids) {
		t.Error("two ops have one id")
	}
}

func TestALargeFileNamesEachValueOnce(t *testing.T) {
	const functions = 4000
	var source strings.Builder
	for i := range functions {
		fmt.Fprintf(&source, "func.func @f%d(%%in%[1]d: i32) {\n  %%out%[1]d = arith.addi %%in%[1]d, %%in%[1]d : i32\n", i)
		source.WriteString("  return\n}\n")
	}
	// The second ending makes the parser start again, in order.
	for _, ending := range []string{"", "func.func @g() {\n  return {id = distinct[0]<>}\n}\n"} {
		text, calls, names := source.String()+ending, 0, map[*ir.Value]string{}
		module, err := Read(text, syntax.ParseOptions{
			Dialects: Standard().Dialects,
			Named: func(v *ir.Value, name string, pos int) {
				calls++
				names[v] = text[pos : pos+1+len(name)]
			},
		})
		if err != nil || calls != 2*functions {
			t.Fatalf("%d names were heard, and the error is %v", calls, err)
		}
		for i, function := range slices.Collect(module.Body().Ops())[:functions] {
			got := names[function.Body().Args()[0]] + names[function.Body().First().Result(0)]
			if want := fmt.Sprintf("%%in%d%%out%[1]d", i); got != want {
				t.Fatalf("the names are %s, want %s", got, want)
			}
		}
	}
}
