package vector_test

import (
	"bytes"
	"flag"
	"strings"
	"testing"

	"github.com/irscope/irscope/cmd/cli"
	"github.com/irscope/irscope/driver"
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

func output(t *testing.T, program, pipeline string) string {
	args := append([]string{"run", "--engine=interp"}, strings.Fields(pipeline)...)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], ";", " ")
	}
	var printed bytes.Buffer
	if cli.Run(t.Context(), driver.Standard(), args, strings.NewReader(program), &printed, &printed) != 0 {
		t.Fatalf("%s failed:\n%s\n%s", pipeline, printed.String(), program)
	}
	return printed.String()
}

func TestPassesKeepResults(t *testing.T) {
	for _, pipeline := range pipelines {
		t.Run(pipeline, func(t *testing.T) {
			for seed := range *programs {
				program := randomProgram(seed)
				if got, want := output(t, program, pipeline), output(t, program, ""); got != want {
					t.Fatalf("seed %d prints\n%s\nnot\n%s\n%s", seed, got, want, program)
				}
			}
		})
	}
}
