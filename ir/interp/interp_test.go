package interp_test

import (
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
)

var standard = interpret.Of(driver.Standard())

const matmul = `
!matrix = memref<48x48xf32>
func.func @main() {
  %two = arith.constant 2.0 : f32
  %a = memref.alloc() : !matrix
  %c = memref.alloc() : !matrix
  linalg.fill ins(%two : f32) outs(%a : !matrix)
  linalg.fill ins(%two : f32) outs(%c : !matrix)
  linalg.matmul ins(%a, %a : !matrix, !matrix) outs(%c : !matrix)
  %corner = affine.load %c[47, 47] : !matrix
  vector.print %corner : f32
  return
}`

const fibonacci = `
func.func @fib(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %small = arith.cmpi sle, %n, %one : i64
  %r = scf.if %small -> i64 {
    scf.yield %n : i64
  } else {
    %n1 = arith.subi %n, %one : i64
    %n2 = arith.subi %n1, %one : i64
    %a = func.call @fib(%n1) : (i64) -> i64
    %b = func.call @fib(%n2) : (i64) -> i64
    %sum = arith.addi %a, %b : i64
    scf.yield %sum : i64
  }
  return %r : i64
}
func.func @main() {
  %n = arith.constant 20 : i64
  %r = call @fib(%n) : (i64) -> i64
  vector.print %r : i64
  return
}`

const vectorize = "--convert-linalg-to-affine-loops --affine-super-vectorize=virtual-vector-size=8"

// A workload is a program at one level of its compilation.
type workload struct {
	name, source, prints, pipeline string
	optimize, lower                bool
}

var workloads = []workload{
	{name: "calls", source: fibonacci, prints: "6765\n"},
	{name: "linalg", source: matmul, prints: "194\n"},
	{name: "affine", source: matmul, prints: "194\n", pipeline: "--convert-linalg-to-affine-loops"},
	{name: "scf", source: matmul, prints: "194\n", pipeline: "--convert-linalg-to-loops"},
	{name: "llvm", source: matmul, prints: "194\n", lower: true},
	{name: "transfers", source: matmul, prints: "194\n", pipeline: vectorize},
	{name: "optimized", source: matmul, prints: "194\n", optimize: true},
	{name: "optimized-llvm", source: matmul, prints: "194\n", optimize: true, lower: true},
}

func (w workload) compile(tb testing.TB) *ir.Op {
	registry := driver.Standard()
	module, err := driver.Read(w.source, syntax.ParseOptions{Dialects: registry.Dialects})
	if err != nil {
		tb.Fatal(err)
	}
	pipeline, err := registry.Parse(w.pipeline)
	if err != nil {
		tb.Fatal(err)
	}
	compile := driver.Prepare
	if w.lower {
		compile = driver.Lower
	}
	recipe := driver.Recipe{Passes: pipeline, Optimize: w.optimize}
	if _, err := compile(tb.Context(), &passes.Manager{Registry: registry}, module, recipe); err != nil {
		tb.Fatal(err)
	}
	return module
}

func (w workload) run(tb testing.TB, module *ir.Op) {
	var out strings.Builder
	if _, err := standard.Run(tb.Context(), module, "main", interp.Options{Stdout: &out}); err != nil {
		tb.Fatal(err)
	}
	if out.String() != w.prints {
		tb.Fatalf("printed %q, want %q", out.String(), w.prints)
	}
}

func TestEveryLevelPrintsTheSame(t *testing.T) {
	for _, w := range workloads {
		t.Run(w.name, func(t *testing.T) { w.run(t, w.compile(t)) })
	}
}

func BenchmarkRun(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			module := w.compile(b)
			b.ReportAllocs()
			for b.Loop() {
				w.run(b, module)
			}
		})
	}
}
