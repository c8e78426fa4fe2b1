package codegen

import (
	"fmt"
	"strings"
	"testing"
)

// microKernel multiplies a panel of rows by a panel of some vectors, with all sums in block arguments.
func microKernel(rows, vectors, lanes int) string {
	var zeros, params, nexts, body, stores []string
	for j := range vectors {
		body = append(body, fmt.Sprintf(`
  %%b%d_at = llvm.getelementptr %%b[%%k, %[1]d] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<%d x !v>
  %%b%[1]d = llvm.load %%b%[1]d_at : !llvm.ptr -> !v`, j, vectors))
	}
	for i := range rows {
		body = append(body, fmt.Sprintf(`
  %%a%d_at = llvm.getelementptr %%a[%%k, %[1]d] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<%d x f32>
  %%x%[1]d = llvm.load %%a%[1]d_at : !llvm.ptr -> f32
  %%y%[1]d = llvm.insertelement %%x%[1]d, %%none[%%zero : i64] : !v
  %%a%[1]d = llvm.shufflevector %%y%[1]d, %%none [0%[3]s] : !v`, i, rows, strings.Repeat(", 0", lanes-1)))
		for j := range vectors {
			n := i*vectors + j
			zeros = append(zeros, "%none")
			params = append(params, fmt.Sprintf("%%c%d: !v", n))
			nexts = append(nexts, fmt.Sprintf("%%d%d", n))
			body = append(body, fmt.Sprintf("%%d%d = llvm.intr.fmuladd(%%a%d, %%b%d, %%c%[1]d) : (!v, !v, !v) -> !v",
				n, i, j))
			stores = append(stores, fmt.Sprintf(`%%c%d_at = llvm.getelementptr %%c[%[1]d] : (!llvm.ptr) -> !llvm.ptr, !v
  llvm.store %%c%[1]d, %%c%[1]d_at : !v, !llvm.ptr`, n))
		}
	}
	types := " : i64" + strings.Repeat(", !v", len(zeros))
	return fmt.Sprintf("!v = vector<%dxf32>", lanes) + `
llvm.func @kernel(%a: !llvm.ptr, %b: !llvm.ptr, %c: !llvm.ptr, %n: i64) {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %none = llvm.mlir.zero : !v
  llvm.br ^test(%zero, ` + strings.Join(zeros, ", ") + types + `)
^test(%k: i64, ` + strings.Join(params, ", ") + `):
  %more = llvm.icmp "slt" %k, %n : i64
  llvm.cond_br %more, ^body, ^done
^body:` + strings.Join(body, "\n") + `
  %next = llvm.add %k, %one : i64
  llvm.br ^test(%next, ` + strings.Join(nexts, ", ") + types + `)
^done:
` + strings.Join(stores, "\n") + "\nllvm.return\n}"
}

// TestMicroKernelIsTight checks that a loop that just fits the registers has no spill and no stray move.
func TestMicroKernelIsTight(t *testing.T) {
	for _, c := range []struct {
		target        *Target
		rows, vectors int
	}{{X86V3, 6, 2}, {X86V3, 4, 3}, {X86V4, 14, 2}, {X86V4, 9, 3}, {X86V4, 6, 4}, {AArch64, 8, 3}} {
		var loop []string
		source := microKernel(c.rows, c.vectors, c.target.VectorBits/32)
		for _, line := range compileText(t, source, Options{Target: c.target}).Assembly(Intel) {
			if line.LoopDepth > 0 && c.target.Describe(line.Text) != "" {
				loop = append(loop, line.Text)
			}
		}
		const counting = 5 // two pointers, the counter, its test and the jump
		if want := c.rows*c.vectors + c.rows + c.vectors + counting; len(loop) > want {
			t.Errorf("%s, %dx%d: %d instructions, want %d:\n%s", c.target.Name, c.rows, c.vectors, len(loop), want,
				strings.Join(loop, "\n"))
		}
	}
}

func TestStagesTraceToOps(t *testing.T) {
	var stages []string
	compileText(t, microKernel(1, 1, 8), Options{Target: X86V3, Observe: func(s Stage) {
		stages = append(stages, s.Name)
		for _, line := range s.Lines {
			if strings.Contains(line.Text, "fma") && line.Op != 0 && line.SourceLine > 0 && line.LoopDepth == 1 {
				return
			}
		}
		t.Errorf("after %s, no FMA knows its op, its line and its loop", s.Name)
	}})
	if len(stages) != len(earlyStages)+len(lateStages) {
		t.Errorf("saw only the stages %q", stages)
	}
}
