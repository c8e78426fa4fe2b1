package vector_test

import (
	"flag"
	"testing"

	"github.com/irscope/irscope/cmd/cli/clitest"
)

var programs = flag.Uint64("programs", 30, "how many random programs each pipeline is tried on")

// Each pipeline is followed by the interpreter, unless it names an engine. Semicolons part
// the options of a pass.
var pipelines = []string{
	"--engine=native",
	"--canonicalize",
	"--lower-vectors",
	"--lower-vectors=vector-contract-lowering=dot;vector-transpose-lowering=eltwise",
	"--lower-vectors=vector-contract-lowering=parallelarith --canonicalize",
	"--lower-vector-multi-reduction --lower-vector-mask",
	"--lower-vector-multi-reduction=lowering-strategy=inner-reduction",
	"--convert-vector-to-scf=lower-tensors --engine=native",
	"--convert-vector-to-scf=full-unroll;lower-tensors;target-rank=0",
	"--vector-find-contractions",
	"--vector-drop-unit-dims",
	"--vector-split-transfers",
	"--vector-split-transfers=copy",
	"--vector-unroll=shape=2,3",
	"--vector-unroll=vector-bits=64 --canonicalize",
}

func TestPassesKeepResults(t *testing.T) {
	for seed := range *programs {
		program := randomProgram(seed)
		want := clitest.Run(t, program, "--engine=interp")
		for _, pipeline := range pipelines {
			if got := clitest.Run(t, program, clitest.Flags("--engine=interp "+pipeline)...); got != want {
				t.Fatalf("seed %d prints, after %s,\n%s\nnot\n%s\n%s", seed, pipeline, got, want, program)
			}
		}
	}
}
