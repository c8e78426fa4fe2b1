package affine_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli/clitest"
	"github.com/irscope/irscope/codegen"
)

var nests = flag.Uint64("nests", 16, "how many random programs each pipeline is tried on")

var pipelines = []string{
	"--affine-loop-tile=tile-size=3",
	"--affine-loop-tile=tile-sizes=4,2 --affine-loop-normalize --canonicalize",
	"--affine-loop-tile=tile-size=4;separate --affine-simplify-structures",
	"--affine-loop-interchange=order=1,0",
	"--affine-loop-interchange=order=2,0,1 --affine-loop-interchange",
	"--affine-loop-distribute --affine-loop-fusion=maximal",
	"--affine-loop-fusion",
	"--affine-loop-fusion=maximal --affine-scalrep",
	"--affine-loop-fusion=mode=sibling;maximal",
	"--affine-loop-unroll=unroll-factor=3;unroll-num-reps=2 --affine-scalrep",
	"--affine-loop-unroll-jam=unroll-jam-factor=3 --affine-carry-accumulators",
	"--affine-parallelize=parallel-reductions --affine-loop-normalize",
	"--affine-data-copy-generate=fast-mem-space=0",
	"--affine-loop-tile=tile-size=4 --affine-data-copy-generate=fast-mem-space=0;skip-non-unit-stride-loops",
	"--lower-affine --scf-for-loop-peeling --scf-for-loop-canonicalization --canonicalize",
	"--lower-affine --scf-for-loop-peeling=peel-front --scf-for-loop-range-folding --scf-for-to-while --canonicalize",
	"--affine-parallelize --lower-affine --cse --scf-parallel-loop-fusion --scf-parallel-loop-tiling=parallel-loop-tile-sizes=3,2",
	"--affine-parallelize --lower-affine --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4;no-min-max-bounds --canonicalize",
	"--affine-loop-normalize --affine-loop-coalescing --affine-loop-invariant-code-motion",
	"--affine-super-vectorize=virtual-vector-size=4;vectorize-reductions",
	"--affine-super-vectorize=virtual-vector-size=2,4",
	"--lower-affine --affine-loop-coalescing",
}

func run(t *testing.T, program, pipeline string) string {
	t.Helper()
	return clitest.Run(t, program, clitest.Flags("--entry-point-result=i32 "+pipeline)...)
}

func checkPipelines(t *testing.T, generate func(seed uint64) string, pipelines ...string) {
	for seed := range *nests {
		program := generate(seed)
		want := run(t, program, "")
		for _, pipeline := range pipelines {
			if got := run(t, program, pipeline); got != want {
				kernel, _, _ := strings.Cut(program, "func.func @fill")
				t.Errorf("seed %d: %s changes the result from %q to %q:\n%s", seed, pipeline, want, got, kernel)
			}
		}
	}
}

func TestPassesKeepResults(t *testing.T) { checkPipelines(t, randomProgram, pipelines...) }

func TestOptimizingKeepsResults(t *testing.T) {
	if codegen.HostTarget().CanRun() != nil {
		t.Skip("the sizes that need blocks are too large for the interpreter")
	}
	// The steps by name plan for the default machine, and -O for this one.
	steps := "--cse --version-for-overlap --drop-unit-rows --block-contractions --join-rows --choose-vector-loops " +
		"--keep-in-registers --interleave-trips --tile-stencils --vectorize-loops --finish-loops"
	checkPipelines(t, randomProgram, "-O", steps)
	checkPipelines(t, randomContraction, "-O", steps)
	checkPipelines(t, randomConvolution, "-O", steps)
	checkPipelines(t, randomStencil, "-O", steps)
}
