package main

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/irscope/irscope/codegen"
)

//go:embed testdata/blas.c
var blasSource string

// matmulRates compares matrix products with one thread of OpenBLAS, and with the most that the core can do.
func (b *bench) matmulRates() error {
	source, err := b.write("blas.c", blasSource)
	if err != nil {
		return err
	}
	// An OpenBLAS that is older than the processor would fall back on its slowest kernel.
	core := map[*codegen.Target]string{codegen.X86V3: "Haswell", codegen.X86V4: "SkylakeX"}[codegen.HostTarget()]
	blas := fmt.Sprintf("OPENBLAS_NUM_THREADS=1 OPENBLAS_CORETYPE=%s %s.exe", core, source)
	used, _, err := b.shell(fmt.Sprintf("cc -O2 %s -o %[1]s.exe -lopenblas && %s", source, blas))
	if err != nil {
		return err
	}
	fmt.Printf("\n%-34s %12s %12s %8s %8s   (OpenBLAS uses its %s kernel)\n",
		"Matmul, GFLOP/s", "irscope", "OpenBLAS", "share", "of peak", used)
	for _, bits := range []int{32, 64} {
		peak, err := b.peak(bits)
		if err != nil {
			return err
		}
		for _, shape := range [][3]int{{256, 256, 256}, {1024, 1024, 1024}, {517, 771, 333}} {
			m, n, k := shape[0], shape[1], shape[2]
			flops := 2 * float64(m*n*k)
			calls := *rounds * (1 + int(4e9/flops))
			file, err := b.write("matmul.mlir", matmul(bits, m, n, k).program(calls))
			if err != nil {
				return err
			}
			best, err := b.compare(*irscope+" run -O "+file, fmt.Sprintf("%s %d %d %d %d %d", blas, bits, m, n, k, calls))
			if err != nil {
				return err
			}
			ours, theirs := flops/best[0], flops/best[1]
			fmt.Printf("%-34s %12.1f %12.1f %7.0f%% %7.0f%%\n",
				fmt.Sprintf("f%d %dx%dx%d", bits, m, n, k), ours/1e9, theirs/1e9, 100*ours/theirs, 100*ours/peak)
		}
	}
	return nil
}

func matmul(bits, m, n, k int) kernel {
	matrix := func(rows, columns int) string { return fmt.Sprintf("memref<%dx%dxf%d>", rows, columns, bits) }
	return kernel{text: fmt.Sprintf(`func.func @kernel(%%a: %s, %%b: %s, %%c: %s) {
  linalg.matmul ins(%%a, %%b : %[1]s, %[2]s) outs(%%c : %[3]s)
  return
}`, matrix(m, k), matrix(k, n), matrix(m, n))}
}

// peak measures the rate of independent FMAs on registers, in operations a second.
func (b *bench) peak(bits int) (float64, error) {
	const registers, passes = 12, 10_000_000
	lanes := registers * codegen.HostTarget().VectorBits / bits
	k := kernel{text: strings.NewReplacer("BUFFER", fmt.Sprintf("memref<%dxf%d>", lanes, bits),
		"VECTOR", fmt.Sprintf("vector<%dxf%d>", lanes, bits), "PASSES", fmt.Sprint(passes)).Replace(`
func.func @kernel(%buffer: BUFFER) {
  %first = affine.vector_load %buffer[0] : BUFFER, VECTOR
  %half = arith.constant dense<0.5> : VECTOR
  %last = affine.for %i = 0 to PASSES iter_args(%x = %first) -> VECTOR {
    %next = vector.fma %x, %half, %half : VECTOR
    affine.yield %next : VECTOR
  }
  affine.vector_store %last, %buffer[0] : BUFFER, VECTOR
  return
}`)}
	file, err := b.write("peak.mlir", k.program(*rounds))
	if err != nil {
		return 0, err
	}
	best, err := b.compare(*irscope + " run " + file)
	if err != nil {
		return 0, err
	}
	return 2 * float64(lanes) * passes / best[0], nil
}
