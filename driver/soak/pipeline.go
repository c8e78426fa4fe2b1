package soak

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/irscope/irscope/passes"
)

// Pipelines draw from every pass of the registry, so a new one joins by itself. Its flags and choices are set at
// random. The tables below hold the exceptions.

// Excluded gives the reason for each pass, and each "pass/option", that no pipeline has.
var Excluded = map[string]string{
	"apply-patterns":          "needs a file of patterns",
	"transform-interpreter":   "needs a schedule",
	"snapshot-op-locations":   "writes a file",
	"convert-linalg-to-std":   "calls a library that is not there",
	"convert-complex-to-libm": "calls a library that is not there",
	"symbol-privatize":        "lets later passes drop @main",

	"canonicalize/test-convergence":                                           "fails on purpose",
	"resolve-shaped-type-result-dims/error-on-pattern-iteration-limit":        "fails on purpose",
	"resolve-ranked-shaped-type-result-dims/error-on-pattern-iteration-limit": "fails on purpose",
	"one-shot-bufferize/check-parallel-regions":                               "promises that threads don't race",
	"affine-data-copy-generate/generate-dma":                                  "makes ops that no target has",
	"convert-func-to-llvm/use-bare-ptr-memref-call-conv":                      "takes only static buffers",
	"finalize-memref-to-llvm/use-generic-functions":                           "calls a library that is not there",
	"convert-vector-to-llvm/force-32bit-vector-indices":                       "promises small indices",
	"convert-vector-to-llvm/use-vector-alignment":                             "promises aligned vectors",
	"vector-hoist-transfers/verify-non-zero-trip":                             "without it, promises that loops run",
	"expand-realloc/emit-deallocs":                                            "leaks on purpose",
	"test-walk-pattern-rewrite-driver/dump-notifications":                     "only prints",
}

const wholeProgram = "bufferize-function-boundaries=true allow-return-allocs-from-loops=true"

// settings are what some passes need to do anything on small programs. One of them is drawn.
var settings = map[string][]string{
	"affine-data-copy-generate":         {"generate-dma=false fast-mem-space=0"},
	"affine-loop-interchange":           {"", "order=1,0"},
	"affine-loop-tile":                  {"tile-size=3", "tile-size=8", "tile-sizes=2,5"},
	"affine-loop-unroll":                {"", "unroll-factor=2", "unroll-factor=3"},
	"affine-loop-unroll-jam":            {"unroll-jam-factor=2 every-nest=true", "unroll-jam-factor=3 every-nest=true"},
	"affine-super-vectorize":            {"virtual-vector-size=4", "virtual-vector-size=8", "virtual-vector-size=2,4"},
	"linalg-interchange":                {"iterator-interchange=1,0", "iterator-interchange=2,0,1"},
	"linalg-tile":                       {"tile-sizes=2", "tile-sizes=2,3", "tile-sizes=0,1,4"},
	"linalg-tile-and-fuse":              {"tile-sizes=2", "tile-sizes=3,2"},
	"one-shot-bufferize":                {"", wholeProgram, wholeProgram, wholeProgram},
	"scf-parallel-loop-tiling":          {"parallel-loop-tile-sizes=3,2"},
	"test-scf-parallel-loop-collapsing": {"collapsed-indices-0=0,1"},
	"vector-unroll":                     {"vector-bits=128", "shape=2,2"},
}

// Programs with floats get no inexact pass, except these, and not the options that make them so.
var exactWithout = map[string]string{
	"affine-parallelize":     "parallel-reductions",
	"convert-vector-to-llvm": "reassociate-fp-reductions",
	"affine-super-vectorize": "vectorize-reductions",
	"arith-expand":           "",
	"relax-float-order":      "everywhere",
}

// These passes make a function return a copy of a buffer that it does not own. That is their convention, and programs
// that return buffers don't keep to it.
var copyResults = []string{"ownership-based-buffer-deallocation", "buffer-deallocation-pipeline"}

// weights says how often a pass is tried, where that is not ordinaryWeight. The passes that move ops on the strength
// of an analysis are tried more. Those that change nearly every program are tried less, as they would fill every pipeline.
var weights = map[string]int{
	"canonicalize": 16, "one-shot-bufferize": 16, "control-flow-sink": 16, "loop-invariant-code-motion": 8,
	"loop-invariant-subset-hoisting": 32, "vector-hoist-transfers": 16, "linalg-hoist-transfers": 8,
	"buffer-hoisting": 16, "buffer-loop-hoisting": 16, "buffer-results-to-out-params": 16, "eliminate-empty-tensors": 16,
	"affine-loop-invariant-code-motion": 8, "affine-loop-fusion": 16, "affine-loop-unroll-jam": 16, "affine-super-vectorize": 16,
	"linalg-fuse-elementwise-ops": 8, "scf-parallel-loop-fusion": 8, "mem2reg": 8,

	"strip-debuginfo": 1, "llvm-request-c-wrappers": 1, "mark-manual-buffers": 1, "ownership-based-buffer-deallocation": 1,
}

const ordinaryWeight = 4

func weightOf(pass *passes.Pass) int {
	switch {
	case Excluded[pass.Name] != "":
		return 0
	case weights[pass.Name] > 0:
		return weights[pass.Name]
	case strings.HasSuffix(pass.Name, "-to-llvm"), strings.HasPrefix(pass.Name, "test-"):
		return 1
	}
	return ordinaryWeight
}

// A Pipeline is what is done to a program before the automatic lowering.
type Pipeline struct {
	Passes []string // as flags
	// Optimize says that -O follows them.
	Optimize bool
}

// A drawing picks the passes for one program.
type drawing struct {
	*rand.Rand
	program Program
}

// NewPipeline returns the passes for a seed. It offers each that it draws to try, which runs it and reports whether it
// belongs in the pipeline: most change nothing in a given program, and are drawn again.
func NewPipeline(seed uint64, registry *passes.Registry, program Program, try func(flag string) bool) (p Pipeline) {
	const attemptsPerPass = 12
	d := drawing{rand.New(rand.NewPCG(seed, 1)), program}
	var lots []*passes.Pass
	for _, pass := range registry.Sorted() { // so that a seed does not depend on the order of the bundles
		if _, isExact := exactWithout[pass.Name]; isExact || !pass.Inexact || !program.HasFloats {
			lots = append(lots, slices.Repeat([]*passes.Pass{pass}, weightOf(pass))...)
		}
	}
	count := d.IntN(7)
	p.Optimize = d.IntN(3) == 0
	if p.Optimize {
		count = d.IntN(2) * d.IntN(3)
	}
	for i := 0; i < count*attemptsPerPass && len(p.Passes) < count; i++ {
		pass := lots[d.IntN(len(lots))]
		breaksConvention := program.ReturnsBuffers && slices.Contains(copyResults, pass.Name)
		if flag := d.flag(pass); !breaksConvention && try(flag) {
			p.Passes = append(p.Passes, flag)
		}
	}
	return p
}

func (d drawing) flag(pass *passes.Pass) string {
	var options []string
	if choices := settings[pass.Name]; choices != nil {
		options = strings.Fields(choices[d.IntN(len(choices))])
	}
	for _, option := range pass.Options {
		isSet := slices.ContainsFunc(options, func(set string) bool { return strings.HasPrefix(set, option.Name+"=") })
		rounds := d.program.HasFloats && exactWithout[pass.Name] == option.Name
		switch {
		case Excluded[pass.Name+"/"+option.Name] != "", isSet, rounds, d.IntN(3) > 0:
		case option.Kind == passes.Bool:
			options = append(options, fmt.Sprintf("%s=%t", option.Name, option.Default != "true"))
		case len(option.Choices) > 0:
			options = append(options, option.Name+"="+option.Choices[d.IntN(len(option.Choices))])
		}
	}
	if len(options) == 0 {
		return "--" + pass.Name
	}
	return fmt.Sprintf("--%s='%s'", pass.Name, strings.Join(options, " "))
}
