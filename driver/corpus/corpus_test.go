package corpus_test

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/driver/corpus"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/passes"
)

var folder = flag.String("ir", "", "check each .mlir file under this folder, and not a few of the project's own")

func filesToCheck(t *testing.T) (paths []string) {
	if *folder == "" {
		return []string{
			"../trial/testdata/through_lowering.mlir", "../trial/testdata/distinct.mlir",
			"../../ir/interp/testdata/levels.mlir",
		}
	}
	err := filepath.WalkDir(*folder, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".mlir" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func TestEveryPassOnEveryFile(t *testing.T) {
	registry, paths := driver.Standard(), filesToCheck(t)
	var total corpus.Report
	var lock sync.Mutex
	ir.Parallel(ir.Workers(len(paths)), len(paths), func(_, i int) {
		source, err := os.ReadFile(paths[i])
		if err != nil {
			t.Error(err)
		}
		report := corpus.Check(t.Context(), registry, string(source))
		for _, finding := range report.Findings {
			t.Errorf("%s %s", paths[i], finding)
		}
		lock.Lock()
		defer lock.Unlock()
		total.Add(report)
	})
	t.Log(total)
	if total.Compared == 0 {
		t.Error("nothing could be compared")
	}
}

func TestFaultyPassesAreFound(t *testing.T) {
	const source = "func.func @f(%x: i32, %y: i32) -> i32 {\n%0 = arith.subi %x, %y : i32\nreturn %0 : i32\n}"
	onDifference := func(name string, edit func(op *ir.Op)) *passes.Pass {
		return &passes.Pass{Name: name, Run: func(r *passes.Run) error {
			for op := range r.Op.Walk() {
				if op.Is(arith.SubI) {
					r.Modify(op, func() { edit(op) })
				}
			}
			return nil
		}}
	}
	registry := driver.Standard()
	registry.Passes = append(registry.Passes,
		onDifference("wrong", func(op *ir.Op) { op.SetOperand(0, op.Operand(1)) }),
		onDifference("invalid", func(op *ir.Op) { op.SetOperand(0, op.Result(0)) }),
		onDifference("crashing", func(*ir.Op) { panic("at a difference") }))
	findings := corpus.Check(t.Context(), registry, source).Findings
	want := []string{"--wrong: wrong changes the result", "(after invalid)", "internal error in crashing"}
	if len(findings) != len(want) {
		t.Fatalf("the findings are %q", findings)
	}
	for i, finding := range findings {
		if !strings.Contains(finding, want[i]) {
			t.Errorf("a finding is %q, want %q in it", finding, want[i])
		}
	}
}
