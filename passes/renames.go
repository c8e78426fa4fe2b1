package passes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/suggest"
)

// A rename is what became of a pass that earlier versions of MLIR had.
type rename struct {
	old string
	// now is the pass that runs under the old name. If it is empty, the old
	// pass was replaced by something that behaves otherwise, and advice says what.
	now, advice string
}

const useOneShot = "use --one-shot-bufferize=bufferize-function-boundaries"

var renames = []rename{
	{old: "convert-scf-to-std", now: "convert-scf-to-cf"},
	{old: "convert-std-to-llvm", now: "convert-to-llvm"},
	{old: "convert-memref-to-llvm", now: "finalize-memref-to-llvm"},
	{old: "convert-linalg-to-llvm", advice: "use --convert-linalg-to-loops, then --convert-scf-to-cf and --convert-to-llvm"},
	{old: "loop-coalescing", now: "affine-loop-coalescing"},
	{old: "simplify-affine-structures", now: "affine-simplify-structures"},
	{old: "memref-dataflow-opt", now: "affine-scalrep"},
	{old: "fold-memref-subview-ops", now: "fold-memref-alias-ops"},
	{old: "simplify-extract-strided-metadata", now: "expand-strided-metadata"},
	{old: "for-loop-peeling", now: "scf-for-loop-peeling"},
	{old: "for-loop-specialization", now: "scf-for-loop-specialization"},
	{old: "for-loop-range-folding", now: "scf-for-loop-range-folding"},
	{old: "for-loop-canonicalization", now: "scf-for-loop-canonicalization"},
	{old: "parallel-loop-fusion", now: "scf-parallel-loop-fusion"},
	{old: "parallel-loop-tiling", now: "scf-parallel-loop-tiling"},
	{old: "parallel-loop-specialization", now: "scf-parallel-loop-specialization"},
	{old: "parallel-loop-collapsing", now: "test-scf-parallel-loop-collapsing"},
	{old: "scf-parallel-loop-collapsing", now: "test-scf-parallel-loop-collapsing"},
	{old: "linalg-fusion-for-tensor-ops", now: "linalg-fuse-elementwise-ops"},
	{old: "linalg-init-tensor-to-alloc-tensor", now: "empty-tensor-to-alloc-tensor"},
	{old: "eliminate-alloc-tensors", now: "eliminate-empty-tensors"},
	{old: "std-expand", now: "arith-expand"},
	{old: "buffer-deallocation", advice: "use --buffer-deallocation-pipeline"},
	{old: "linalg-comprehensive-module-bufferize", advice: useOneShot},
	{old: "linalg-strategy-tile-pass", advice: "use --linalg-tile"},
	{old: "linalg-strategy-tile-and-fuse-pass", advice: "use --linalg-tile-and-fuse"},
	{old: "linalg-strategy-interchange-pass", advice: "use --linalg-interchange"},
	{old: "linalg-strategy-pad-pass", advice: "use --linalg-pad"},
	{old: "linalg-strategy-promote-pass", advice: "use --linalg-promote"},
	{old: "linalg-strategy-generalize-pass", advice: "use --linalg-generalize-named-ops"},
	{old: "linalg-strategy-decompose-pass", advice: "use --linalg-decompose-windows"},
	{old: "linalg-strategy-vectorize-pass", advice: "use --linalg-vectorize"},
	{old: "linalg-strategy-lower-vectors-pass", advice: "use --lower-vectors"},
	{old: "linalg-bufferize", advice: useOneShot},
	{old: "arith-bufferize", advice: useOneShot},
	{old: "func-bufferize", advice: useOneShot},
	{old: "scf-bufferize", advice: useOneShot},
	{old: "std-bufferize", advice: useOneShot},
	{old: "tensor-bufferize", advice: useOneShot},
	{old: "tensor-constant-bufferize", advice: useOneShot},
	{old: "vector-bufferize", advice: useOneShot},
	{old: "bufferization-bufferize", advice: useOneShot},
	{old: "finalizing-bufferize", advice: useOneShot},
	{old: "test-transform-dialect-interpreter", advice: "use --transform-interpreter"},
}

// absentFamilies are words in the names of MLIR's passes for dialects that irscope lacks.
var absentFamilies = []string{
	"acc", "amdgpu", "amx", "arm", "async", "emitc", "gpu", "mesh", "mlprogram", "nvgpu", "nvvm", "omp", "openacc",
	"openmp", "quant", "rocdl", "shape", "shard", "sparse", "sparsification", "sparsifier", "spirv", "tosa", "xegpu", "xevm",
}

// resolve finds a pass by its present or former name, with a note in the latter case.
func (r *Registry) resolve(name string) (pass *Pass, note string, err error) {
	if pass := r.Pass(name); pass != nil {
		return pass, "", nil
	}
	if i := slices.IndexFunc(renames, func(entry rename) bool { return entry.old == name }); i >= 0 {
		entry := renames[i]
		if entry.now == "" {
			return nil, "", fmt.Errorf("MLIR no longer has the pass '%s'; %s", name, entry.advice)
		}
		if pass := r.Pass(entry.now); pass != nil {
			return pass, fmt.Sprintf("'%s' is now called '%s'", name, entry.now), nil
		}
	}
	for word := range strings.SplitSeq(name, "-") {
		if slices.Contains(absentFamilies, word) {
			return nil, "", fmt.Errorf("irscope does not have MLIR's %s passes, such as '%s'", word, name)
		}
	}
	return nil, "", fmt.Errorf("unknown pass '%s'%s", name, suggest.Hint(name, r.PassNames()))
}

// renamedOption returns the present form of a setting.
func renamedOption(pass, name, value string) (string, string) {
	switch {
	case name == "exclude-pattern":
		return "disable-patterns", value
	case name == "unroll-full" && pass == "affine-loop-unroll" && value != "false":
		return "unroll-factor", "-1"
	case name == "region-simplify" && value == "true":
		return name, "aggressive"
	case name == "region-simplify" && value == "false":
		return name, "disabled"
	}
	return name, value
}
