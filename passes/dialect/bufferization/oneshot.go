package bufferization

import (
	"slices"

	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
)

// Automatic is the way from tensors to buffers that are freed, as automatic pipelines take it.
const Automatic = `--convert-elementwise-to-linalg --linalg-decompose
	--expand-realloc --convert-bufferization-to-memref --mark-manual-buffers
	--one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops
		function-boundary-type-conversion=identity-layout-map'
	--drop-equivalent-buffer-results --buffer-deallocation-pipeline`

// OneShot replaces tensors by buffers.
var OneShot = &passes.Pass{
	Name:    "one-shot-bufferize",
	Summary: "Replaces tensors by buffers. It works in place where no later read can tell, and else makes a copy.",
	On:      passes.Module,
	Options: []passes.Option{
		{
			Name: "bufferize-function-boundaries", Kind: passes.Bool,
			Doc: "Also change the arguments and results of functions.",
		},
		{
			Name: "allow-unknown-ops", Kind: passes.Bool,
			Doc: "Leave ops that can't be bufferized on tensors, and do not fail.",
		},
		{Name: "allow-return-allocs-from-loops", Kind: passes.Bool, Doc: "Let a loop carry another buffer on each trip."},
		{Name: "copy-before-write", Kind: passes.Bool, Doc: "Skip the analysis, and copy before every write."},
		{Name: "dialect-filter", Kind: passes.StringList, Doc: "Bufferize only the ops of these dialects."},
		{Name: "no-analysis-func-filter", Kind: passes.StringList, Doc: "Copy before every write in these functions."},
		{
			Name: "function-boundary-type-conversion", Kind: passes.String, Default: layouts[bufferize.InferredLayout], Choices: layouts,
			Doc: "The layout of the buffers that functions take and return.",
		},
		{
			Name: "unknown-type-conversion", Kind: passes.String, Default: layouts[bufferize.DynamicLayout],
			Choices: layouts[bufferize.IdentityLayout:],
			Doc:     "The layout of a buffer for a tensor that comes from an op that is not bufferized.",
		},
		{
			Name: "analysis-heuristic", Kind: passes.String, Default: "bottom-up",
			Choices: []string{"bottom-up", "top-down", "bottom-up-from-terminators"},
			Doc:     "Which ops get the first chance to work in place.",
		},
		{
			Name: "buffer-alignment", Kind: passes.Int, Default: "64",
			Doc: "The alignment of new buffers, in bytes; 0 is none.",
		},
		{
			Name: "check-parallel-regions", Kind: passes.Bool, Default: "true",
			Doc: "Give each thread a copy of what it writes.",
		},
		{Name: "use-encoding-for-memory-space", Kind: passes.Bool, Doc: "Take a tensor's encoding as its memory space."},
		{Name: "test-analysis-only", Kind: passes.Bool, Doc: "Only mark each operand with whether it works in place."},
	},
	Lowering: &passes.Lowering{
		Level:    passes.TensorLevel,
		Removes:  []string{"tensor", passes.AnyDialect},
		WhenIn:   bufferize.NeedsBuffers,
		Produces: []string{"memref", "linalg", "affine", "scf", "vector", "bufferization.clone"},
		Flags:    Automatic,
	},
	Run: runOneShot,
}

// layouts names each [bufferize.Layout].
var layouts = []string{"infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map"}

func runOneShot(r *passes.Run) error {
	alignment := r.Int("buffer-alignment")
	if alignment < 0 || alignment&(alignment-1) != 0 {
		return r.Op.Errorf("can't get buffers with the alignment %d, which is not a power of two", alignment)
	}
	layoutOf := func(option string) bufferize.Layout { return bufferize.Layout(slices.Index(layouts, r.Text(option))) }
	return bufferize.Bufferize(r, r.Op, bufferize.Options{
		Functions:         r.Bool("bufferize-function-boundaries"),
		UnknownOps:        r.Bool("allow-unknown-ops"),
		AllocsFromLoops:   r.Bool("allow-return-allocs-from-loops"),
		CopyBeforeWrite:   r.Bool("copy-before-write"),
		AnalysisOnly:      r.Bool("test-analysis-only"),
		TopDown:           r.Text("analysis-heuristic") == "top-down",
		IgnoreParallelism: !r.Bool("check-parallel-regions"),
		EncodingIsSpace:   r.Bool("use-encoding-for-memory-space"),
		Dialects:          r.Strings("dialect-filter"),
		Unanalyzed:        r.Strings("no-analysis-func-filter"),
		BoundaryLayout:    layoutOf("function-boundary-type-conversion"),
		UnknownLayout:     layoutOf("unknown-type-conversion"),
		Alignment:         alignment,
	})
}
