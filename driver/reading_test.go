package driver

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// These test package syntax with every dialect, which it cannot import.

func read(source string) (*ir.Op, error) {
	module, err := Read(source, syntax.ParseOptions{Dialects: Standard().Dialects, AllowUnregistered: true, Recover: true})
	if err != nil && strings.Contains(err.Error(), "internal error in") { // no text may make a built-in verifier panic
		panic(err)
	}
	return module, err
}

func reprint(t *testing.T, source string) string {
	t.Helper()
	module, err := read(source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return syntax.String(module, syntax.PrintOptions{})
}

// samples returns each piece of each of the project's IR files.
func samples(t testing.TB) (sources []string) {
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		// The example programs have dialects of their own.
		if err == nil && entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == "example") {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".mlir" {
			return err
		}
		text, err := os.ReadFile(path)
		for piece := range strings.SplitSeq(string(text), "// -----") {
			input, _, hasOutput := strings.Cut(piece, "// OUTPUT:")
			sources = append(sources, input)
			if hasOutput && strings.HasPrefix(string(text), "// RUN:") {
				break // the rest of the file is output
			}
		}
		return err
	})
	if err != nil || len(sources) == 0 {
		t.Fatal("no samples: ", err)
	}
	return sources
}

func TestPrintingThenParsingChangesNothing(t *testing.T) {
	for _, source := range samples(t) {
		module, err := read(source)
		if err != nil {
			if !strings.Contains(source, "expected-error") {
				t.Errorf("this is not marked as invalid, but: %v\n%s", err, source)
			}
			continue
		}
		want := syntax.String(module, syntax.PrintOptions{})
		for _, text := range []string{want, syntax.String(module, syntax.PrintOptions{Generic: true})} {
			if got := reprint(t, text); got != want {
				t.Errorf("this:\n%s\nreads back as:\n%s", text, got)
			}
		}
	}
}

// FuzzRead holds that no text panics, and that what is printed can be read. It need
// not read back the same: as in MLIR, parsing an affine sum again may reorder it.
func FuzzRead(f *testing.F) {
	for _, source := range samples(f) {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if module, err := read(source); err == nil {
			syntax.String(module, syntax.PrintOptions{})
			reprint(t, syntax.String(module, syntax.PrintOptions{Generic: true}))
		}
	})
}

// FuzzPipeline holds that no text panics, and that a pipeline's own flags give it back.
func FuzzPipeline(f *testing.F) {
	f.Add("--cse --canonicalize='top-down=false max-iterations=2' # tidy")
	f.Add("--pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-sizes=4,8}),any(cse))'")
	registry := Standard()
	f.Fuzz(func(t *testing.T, text string) {
		if pipeline, err := registry.Parse(text); err == nil {
			if again, err := registry.Parse(pipeline.Flags()); err != nil || len(again) != len(pipeline) {
				t.Errorf("%s reads back as %v, %v", pipeline.Flags(), again, err)
			}
		}
	})
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	const clean = "// é\nfunc.func @f(%a: i8) -> i8 attributes {note = \"ü\"} {\n  return %a : i8\n}\n"
	for name, variant := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"byte-order mark":  "\uFEFF" + clean,
		"tabs":             strings.ReplaceAll(clean, " ", "\t"),
		"no-break spaces":  strings.ReplaceAll(clean, " ", "\u00a0"),
		"no final newline": strings.TrimSpace(clean),
	} {
		if got := reprint(t, variant); got != reprint(t, clean) {
			t.Errorf("with %s:\n%s", name, got)
		}
	}
}

// fixed applies the fix of a source's first error, which must hold message.
func fixed(t *testing.T, source, message string) string {
	t.Helper()
	_, err := read(source)
	if err == nil || !strings.Contains(ir.Diagnostics(err)[0].Message, message) || ir.Diagnostics(err)[0].Fix == nil {
		t.Fatalf("%v; want a fix and %q for:\n%s", err, message, source)
	}
	fix := ir.Diagnostics(err)[0].Fix
	return source[:fix.Start] + fix.Text + source[fix.End:]
}

func TestOldSyntaxIsUpdated(t *testing.T) {
	const header = "func.func @f(%i: index, %x: f32, %m: memref<4x2xf32>, %t: tensor<8xf32>, " +
		"%v: vector<4x2xf32>, %w: vector<2xf32>) {\n"
	for _, pair := range [][2]string{
		{"%r = std.addf %x, %x : f32 // addf", "%r = arith.addf %x, %x : f32 // addf"},
		{"%r = divi_signed %i, %i : index", "%r = arith.divsi %i, %i : index"},
		{"%r = load %m[%i, %i] : memref<4x2xf32>", "%r = memref.load %m[%i, %i] : memref<4x2xf32>"},
		{"%r = dim %t, %i : tensor<8xf32>", "%r = tensor.dim %t, %i : tensor<8xf32>"},
		{"%r = linalg.init_tensor [%i, 4] : tensor<?x4xf32>", "%r = tensor.empty(%i) : tensor<?x4xf32>"},
		{"%r = vector.splat %x : vector<4xf32>", "%r = vector.broadcast %x : f32 to vector<4xf32>"},
		{"%r = splat %x : tensor<4xf32>", "%r = tensor.splat %x : tensor<4xf32>"},
		{
			"%r = vector.extract %v[1] : vector<4x2xf32>",
			"%r = vector.extract %v[1] : vector<2xf32> from vector<4x2xf32>",
		},
		{"%r = vector.extract %v[1, 0] : vector<4x2xf32>", "%r = vector.extract %v[1, 0] : f32 from vector<4x2xf32>"},
		{
			"%r = memref.tensor_load %m : memref<4x2xf32>",
			"%r = bufferization.to_tensor %m : memref<4x2xf32> to tensor<4x2xf32>",
		},
		{
			"%r = bufferization.to_memref %t : memref<8xf32>",
			"%r = bufferization.to_buffer %t : tensor<8xf32> to memref<8xf32>",
		},
		{"linalg.fill(%x, %m) : f32, memref<4x2xf32>", "linalg.fill ins(%x : f32) outs(%m : memref<4x2xf32>)"},
		{
			`%r = vector.reduction "maxf", %w : vector<2xf32> into f32`,
			"%r = vector.reduction <maximumf>, %w : vector<2xf32> into f32",
		},
		{
			"%r = vector.extractelement %w[%i : index] : vector<2xf32>",
			"%r = vector.extract %w[%i] : f32 from vector<2xf32>",
		},
		{
			"%r = tensor.expand_shape %t [[0, 1]] : tensor<8xf32> into tensor<4x2xf32>",
			"%r = tensor.expand_shape %t [[0, 1]] output_shape [4, 2] : tensor<8xf32> into tensor<4x2xf32>",
		},
		{
			"%r = memref.cast %m : memref<4x2xf32> to memref<4x2xf32, offset: ?, strides: [?, 1]>",
			"%r = memref.cast %m : memref<4x2xf32> to memref<4x2xf32, strided<[?, 1], offset: ?>>",
		},
	} {
		old, now := pair[0], pair[1]
		got := fixed(t, header+old+"\nreturn\n}", now)
		if reprint(t, got); got != header+now+"\nreturn\n}" {
			t.Errorf("%s became:\n%s", old, got)
		}
	}
}

func TestOneFixUpdatesAWholeFile(t *testing.T) {
	got := reprint(t, fixed(t, `!row = type memref<4xf32>
func @copy(%m: !row, %c: i1) {
  %clone = memref.clone %m : !row to !row
  scf.if %c {
    call @copy(%clone, %c) : (!row, i1) -> ()
  }
  cond_br %c, ^end, ^end
^end:
  return
}`, "older MLIR"))
	if !strings.Contains(got, "bufferization.clone") || !strings.Contains(got, "cf.cond_br") {
		t.Error(got)
	}
}

func TestOldSyntaxThatOnlyTheVerifierRefusesIsUpdated(t *testing.T) {
	const old = "func.func @f(%n: index) {\nscf.parallel (%i) = (%n) to (%n) step (%n) {\nscf.yield\n}\nreturn\n}\n"
	if got := reprint(t, fixed(t, old, "scf.")); !strings.Contains(got, "scf.reduce") {
		t.Error(got)
	}
	_, err := read("func.func @g() -> i8 { return }\n" + old)
	if d := ir.Diagnostics(err)[0]; d.Loc.Line != 1 || d.Fix != nil {
		t.Errorf("the update is no mend for %v", d)
	}
}

func TestOldParallelLoopsAreUpdated(t *testing.T) {
	got := reprint(t, fixed(t, `func @f(%n: index, %x: f32, %c: i1) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.if %c {
      %r:2 = scf.parallel (%j) = (%n) to (%n) step (%n) init (%x, %n) -> (f32, index) {
        scf.reduce(%x)  : f32 {
        ^bb0(%a: f32, %b: f32):
          scf.reduce.return %a : f32
        }
        %k = addi %i, %j : index
        scf.reduce(%k) : index {
        ^bb0(%a: index, %b: index):
          scf.reduce.return %b : index
        }
        scf.yield
      }
      scf.yield
    } else {
      scf.yield
    }
    scf.yield // of the outer loop
  }
  return
}`, "older MLIR"))
	if !strings.Contains(got, "scf.reduce(%arg1, %1 : f32, index) {") {
		t.Error(got)
	}
}

func TestAnEnumThatIsNoKeywordPrintsInQuotes(t *testing.T) {
	const pattern = `transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"`
	const source = "transform.sequence failures(propagate) {\n^bb0(%f: !transform.any_op):\ntransform.apply_patterns to %f {" +
		pattern + "} : !transform.any_op }"
	if got := reprint(t, source); !strings.Contains(got, pattern) {
		t.Error(got)
	}
}

func TestPastedTextIsMended(t *testing.T) {
	reprint(t, fixed(t, "1 func.func @f() {\n2   return\n3 }", "line numbers"))
	reprint(t, fixed(t, "module attributes {a.b = “c”} {}", "typographic"))
	reprint(t, fixed(t, "\x1b[1;32mmodule\x1b[0m {}", "colour"))
}

func TestRefusals(t *testing.T) {
	deep := syntax.MaxNesting + 1
	bomb := "#a0 = [1, 1]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("#a%d = [#a%d, #a%[2]d]\n", i+1, i)
	}
	for source, message := range map[string]string{
		strings.Repeat("module {", deep):                                                         "limit",
		"!t = " + strings.Repeat("tuple<", deep):                                                 "limit",
		"#a = " + strings.Repeat("[", deep):                                                      "limit",
		"#a = dense<" + strings.Repeat("[", deep) + strings.Repeat("]", deep) + "> : tensor<i8>": "limit",
		"#a = affine_map<(d) -> (" + strings.Repeat("(", deep):                                   "limit",
		"#a = affine_map<(d) -> (" + strings.Repeat("-", 100*deep) + "d)>":                       "limit",
		"#a = loc(" + strings.Repeat("fused[", deep):                                             "limit",
		bomb + "module attributes {a.b = #a40} {}":                                               "limit",
		"#a = affine_map<(d)[s] -> (d" + strings.Repeat(" floordiv s", deep):                     "limit",
		"!t = !llvm.array<1 x " + strings.Repeat("array<1 x ", deep):                             "nested more than 2000 deep",
		"\xff\xfem\x00":   "saved as UTF-16",
		"ML\xefR\x00":     "bytecode",
		"%0 = tosa.const": "does not have MLIR's tosa dialect",
	} {
		if _, err := read(source); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%.40q: %.200v; want %q", source, err, message)
		}
	}
}
