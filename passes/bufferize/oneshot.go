package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/passes"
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
			Name: "function-boundary-type-conversion", Kind: passes.String, Default: Layouts[InferredLayout], Choices: Layouts,
			Doc: "The layout of the buffers that functions take and return.",
		},
		{
			Name: "unknown-type-conversion", Kind: passes.String, Default: Layouts[DynamicLayout],
			Choices: Layouts[IdentityLayout:],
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
		When:     NeedsBuffers,
		Produces: []string{"memref", "linalg", "affine", "scf", "vector", "bufferization.clone"},
		Flags:    Automatic,
	},
	Run: func(r *passes.Run) error {
		if n := r.Int("buffer-alignment"); n < 0 || n&(n-1) != 0 {
			return r.Op.Errorf("can't get buffers with the alignment %d, which is not a power of two", n)
		}
		return Bufferize(r, r.Op, Options{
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
			BoundaryLayout:    Layout(slices.Index(Layouts, r.Text("function-boundary-type-conversion"))),
			UnknownLayout:     Layout(slices.Index(Layouts, r.Text("unknown-type-conversion"))),
			Alignment:         r.Int("buffer-alignment"),
		})
	},
}

// NeedsBuffers reports whether op works on tensors, and has a counterpart on buffers.
func NeedsBuffers(op *ir.Op) bool { return hasTensors(op) && models().Get(op.Def) != nil }

// Bufferize replaces the tensors within root by buffers.
func Bufferize(r *passes.Run, root *ir.Op, options Options) error {
	for op := range root.Walk() {
		if encoded := tensor.FindEncoded(op); encoded != nil && !options.EncodingIsSpace {
			return op.Errorf("has a %v, whose encoding a buffer can't keep", encoded.Type())
		}
	}
	a := newAnalysis(&options)
	units := a.units(root)
	for _, unit := range units {
		if err := a.analyze(unit); err != nil {
			return err
		}
	}
	if options.AnalysisOnly {
		a.annotate(r, root)
		return nil
	}
	b := &bufferizer{analysis: a, Run: r, globals: map[global]string{}, called: map[*ir.Op]bool{},
		open: map[*ir.Value]int{}, types: foundTypes{of: map[*ir.Value]*ir.MemRefType{}}}
	// Copies change layouts, so of the types that are found meanwhile only the memory spaces hold.
	var err error
	b.types.tentatively(func() { err = b.insertCopies(root) })
	if err != nil {
		return err
	}
	for _, unit := range units {
		if err := b.rewrite(unit); err != nil {
			return err
		}
	}
	return nil
}

// units divides a module into its ops, with each function after those that it calls, where recursion allows.
func (a *analysis) units(root *ir.Op) (units []*ir.Op) {
	if !root.Has(ir.SymbolTable) || !a.options.Functions {
		return []*ir.Op{root}
	}
	seen := map[*ir.Op]bool{}
	var visit func(unit *ir.Op)
	visit = func(unit *ir.Op) {
		if unit == nil || seen[unit] {
			return
		}
		seen[unit] = true
		for _, call := range ir.Collect(unit, fn.Call) {
			if callee := a.callee(call); hasTensors(call) && callee.Parent() == root {
				visit(callee)
			}
		}
		units = append(units, unit)
	}
	for op := range root.Body().Ops() {
		visit(op)
	}
	return units
}

// annotate marks each op with whether each of its operands works in place.
func (a *analysis) annotate(r *passes.Run, root *ir.Op) {
	for op := range root.Walk() {
		verdicts := slices.Repeat([]ir.Attr{ir.NewString("none")}, op.NumOperands())
		uses := tensorUses(op)
		for _, use := range uses {
			verdicts[use.Index()] = ir.NewString(ir.NewBool(a.inPlace[use]).String())
		}
		if len(uses) > 0 && !op.Is(bufferization.ToTensor) {
			r.Try("mark-in-place", op, func() bool {
				return r.SetAttr(op, "__inplace_operands_attr__", ir.NewArray(verdicts...))
			})
		}
	}
}
