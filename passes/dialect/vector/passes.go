package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Passes are the passes on the vector dialect.
var Passes = []*passes.Pass{
	toLLVMPass,
	FoldSubsets,
	{
		Name:     "lower-vector-mask",
		Summary:  "Makes the mask of each vector.mask an operand of the transfer or gather within it.",
		On:       passes.Function,
		Patterns: rewrite.NewSet(NeedlessVectorMasks, LowerMaskedAccesses),
	},
	configurable(&passes.Pass{
		Name:    "lower-vector-multi-reduction",
		Summary: "Unrolls each vector.multi_reduction into elementwise ops or reductions of rows.",
		On:      passes.Function,
		Options: []passes.Option{{
			Name: "lowering-strategy", Kind: passes.String, Default: "inner-parallel",
			Choices: []string{"inner-parallel", "inner-reduction"},
			Doc:     "Whether the last dimension is kept, so that rows combine elementwise, or reduced.",
		}},
	}, func(o passes.Options) Patterns {
		return LowerMultiReductions(o.Text("lowering-strategy") == "inner-reduction")
	}),
	toSCF,
	{
		Name:    "vector-hoist-transfers",
		Summary: "Keeps in registers the vectors that a loop reads, or reads and writes, on every trip.",
		On:      passes.Function,
		Options: []passes.Option{{Name: "verify-non-zero-trip", Kind: passes.Bool, Default: "true",
			Doc: "Leave loops that may not run. False is a promise that every loop runs."}},
		AssumesDistinctArgs: true,
		Run: func(r *passes.Run) error {
			HoistTransfers(r, r.Op, r.Bool("verify-non-zero-trip"))
			return nil
		},
	},
	{
		Name:     "vector-find-contractions",
		Summary:  "Turns sums of products into vector.contract, and takes their transposes and broadcasts into its maps.",
		Patterns: rewrite.NewSet(LowerPermutationMaps, ReductionsToContracts, SinkRearrangements),
	},
	{
		Name:    "vector-drop-unit-dims",
		Summary: "Computes and transfers without leading dimensions of size 1.",
		Patterns: rewrite.LazySet(func() Patterns {
			return slices.Concat(DropLeadingUnitDims, VectorPatterns())
		}),
	},
	configurable(&passes.Pass{
		Name:    "vector-split-transfers",
		Summary: "Gives each transfer that may be out of bounds a path without checks, for whole tiles.",
		Options: []passes.Option{{Name: "copy", Kind: passes.Bool,
			Doc: "Move a partial tile with memref.copy, not with a checked transfer."}},
	}, func(o passes.Options) Patterns { return SplitTransfers(o.Bool("copy")) }),
	configurable(&passes.Pass{
		Name:    "vector-unroll",
		Summary: "Splits ops on large vectors into ops on tiles, by default as wide as a register.",
		Options: []passes.Option{
			{Name: "vector-bits", Kind: passes.Int, Default: "256", Doc: "The width of a register."},
			{Name: "shape", Kind: passes.IntList, Doc: "If given, the trailing sizes of a tile."},
		},
	}, func(o passes.Options) Patterns {
		if o.IsSet("shape") {
			return Unroll(FixedTiles(o.Ints("shape")))
		}
		return Unroll(RegisterTiles(o.Int("vector-bits")))
	}),
	{
		Name:     "vector-scalarize-gathers",
		Summary:  "Turns gathers and scatters into a conditional scalar access for each lane.",
		Patterns: rewrite.NewSet(LowerGathers, GathersToBranches),
	},
	configurable(&passes.Pass{
		Name:    "lower-vectors",
		Summary: "Lowers every op of vector to those on single rows that --convert-to-llvm takes.",
		Options: []passes.Option{
			ContractOption("outerproduct"),
			TransposeOption("shuffle1d"),
		},
		Lowering: &passes.Lowering{
			Level:   passes.VectorLevel,
			Removes: []string{"vector"}, When: needsLowering,
			Produces: []string{"affine.apply", "arith", "memref.alloca", "memref.dim", "memref.load", "memref.store",
				"scf", "ub"},
		},
	}, everything),
}

// configurable completes a pass that greedily applies patterns that depend on its options.
func configurable(pass *passes.Pass, patterns func(passes.Options) Patterns) *passes.Pass {
	pass.Patterns = rewrite.LazySet(func() Patterns {
		defaults, _ := passes.ParseOptions(pass, "")
		return patterns(defaults)
	})
	pass.Run = func(r *passes.Run) error {
		return r.Greedy(rewrite.NewSet(patterns(r.Options)), rewrite.GreedyOptions{TopDown: pass.Lowering != nil})
	}
	return pass
}

var toSCF = &passes.Pass{
	Name:    "convert-vector-to-scf",
	Summary: "Splits transfers into those of contiguous rows, with loops and bounds checks, and prints vectors with loops.",
	Options: []passes.Option{
		{Name: "full-unroll", Kind: passes.Bool, Doc: "Unroll the loops, which keeps vectors out of memory."},
		{Name: "target-rank", Kind: passes.Int, Default: "1", Doc: "The number of dimensions that transfers may keep."},
		{Name: "lower-tensors", Kind: passes.Bool, Doc: "Also split transfers on tensors."},
		{Name: "lower-scalable", Kind: passes.Bool, Doc: "Write the transpose of a scalable vector with a loop."},
	},
	Patterns: rewrite.LazySet(func() Patterns {
		return slices.Concat(LowerPermutationMaps, LowerToSCF(SCFOptions{TargetRank: 1}))
	}),
	Run: func(r *passes.Run) error {
		if err := r.Greedy(rewrite.NewSet(LowerPermutationMaps), rewrite.GreedyOptions{}); err != nil {
			return err
		}
		options := SCFOptions{
			TargetRank: int(max(r.Int("target-rank"), 0)),
			Unroll:     r.Bool("full-unroll"),
			Tensors:    r.Bool("lower-tensors"),
			Scalable:   r.Bool("lower-scalable"),
		}
		return r.Greedy(rewrite.NewSet(LowerToSCF(options)), rewrite.GreedyOptions{})
	},
}

// ContractOption is the option that chooses among [ContractStrategies].
func ContractOption(byDefault string) passes.Option {
	return passes.Option{
		Name: "vector-contract-lowering", Kind: passes.String, Default: byDefault, Choices: ContractStrategies,
		Doc: "What a contraction becomes: dot products, outer products, or elementwise ops.",
	}
}

// TransposeOption is the option that says how transposes are lowered.
func TransposeOption(byDefault string) passes.Option {
	return passes.Option{
		Name: "vector-transpose-lowering", Kind: passes.String, Default: byDefault,
		Choices: []string{"eltwise", "shuffle1d", "shuffle16x16"},
		Doc:     "Whether a matrix is transposed element by element, or by a shuffle.",
	}
}

// ToRows returns the patterns that need no control flow, given a [ContractOption] and a [TransposeOption].
func ToRows(o passes.Options, masks MaskWidth) Patterns {
	transposes := LowerTransposes(o.Text("vector-transpose-lowering") != "eltwise")
	if o.Text("vector-transpose-lowering") == "shuffle16x16" {
		transposes = slices.Concat(Transpose16x16, transposes)
	}
	return slices.Concat(
		VectorMaskPatterns, LowerBitcasts, LowerBroadcasts, LowerOuterProducts,
		LowerContracts(o.Text("vector-contract-lowering")),
		LowerMasks, LowerShapeCasts, LowerInterleaving, transposes,
		LowerTransfers(1), MaterializeMasks(masks), LowerSlices, LowerSteps, LowerFMAs, LowerGathers, LowerFromElements,
		LowerToElements,
	)
}

func everything(o passes.Options) Patterns {
	return slices.Concat(
		LowerMaskedAccesses, LowerMaskedReductions, ReduceInPlace, LowerScans, LowerScalarTransfers,
		rearrangeOutsideTransfers, LowerToSCF(SCFOptions{TargetRank: 1, Unroll: true}),
		ToRows(o, Clamped), LowerAccesses, LowerDynamicPositions,
	)
}

// needsLowering reports whether an op is beyond the conversion to the llvm dialect.
func needsLowering(op *ir.Op) bool {
	switch op.Def {
	case vector.Broadcast, vector.Print:
		return op.NumOperands() > 0 && vector.TypeOf(op.Operand(0)) != nil
	case vector.Extract, vector.Insert:
		return picksRowByValue(op)
	case vector.Reduction, vector.Shuffle, vector.TypeCast, vector.VScale:
		return false
	case vector.Load, vector.Store, vector.MaskedLoad, vector.MaskedStore, vector.Gather, vector.Scatter,
		vector.ExpandLoad, vector.CompressStore,
		vector.FMA, vector.Bitcast, vector.Interleave, vector.Deinterleave, vector.FromElements, vector.ToElements:
		return slices.ContainsFunc(slices.Concat(op.Operands(), op.Results()), func(v *ir.Value) bool {
			return len(vector.DimsOf(v.Type())) > 1
		})
	}
	return true
}
