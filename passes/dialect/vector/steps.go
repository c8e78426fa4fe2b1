package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	schedule "github.com/irscope/irscope/passes/transform"
)

// steps are those of schedules that work on vectors.
func steps() ir.Table[schedule.Step] {
	return ir.Table[schedule.Step]{transform.HoistTransfers: schedule.Inside(hoistTransfersStep)}
}

func hoistTransfersStep(in *schedule.Interpreter, _, target *ir.Op) error {
	HoistTransfers(in.Run, target, true)
	return nil
}

// patternGroups are the patterns that a schedule can name.
func patternGroups() []schedule.PatternGroup {
	return []schedule.PatternGroup{
		{
			Name:     "vector.reduction_to_contract",
			Summary:  "Makes contractions of sums of products, and merges broadcasts and transpositions into them.",
			Patterns: slices.Concat(ReductionsToContracts, SinkRearrangements),
		},
		{
			Name:     "vector.sink_ops",
			Summary:  "Moves broadcasts and transpositions after the elementwise ops that use them.",
			Patterns: SinkRearrangements,
		},
		{Name: "vector.sink_mem_ops", Summary: "Merges extractions and broadcasts into loads and stores.", Patterns: SinkAccesses},
		{Name: "vector.fold_arith_extension", Summary: "Merges the widening of factors into contractions.", Patterns: FoldExtensions},
		{
			Name:     "vector.elementwise_to_vector",
			Summary:  "Makes outer products of the products of broadcasts.",
			Patterns: ProductsToOuterProducts,
		},
		{Name: "vector.cast_away_vector_leading_one_dim", Summary: "Drops leading dimensions of size 1.", Patterns: DropLeadingUnitDims},
		{
			Name:     "vector.drop_unit_dims_with_shape_cast",
			Summary:  "Drops the dimensions of size 1 from elementwise ops.",
			Patterns: DropUnitDims,
		},
		{
			Name:     "vector.rank_reducing_subview_patterns",
			Summary:  "Drops the dimensions of size 1 from the buffers of transfers.",
			Patterns: DropBufferUnitDims(false),
		},
		{
			Name:     "vector.drop_inner_most_unit_dims_from_xfer_ops",
			Summary:  "Drops the trailing dimensions of size 1 from transfers.",
			Patterns: DropBufferUnitDims(true),
		},
		{
			Name:     "vector.transfer_permutation_patterns",
			Summary:  "Moves transposing and broadcasting out of transfers.",
			Patterns: LowerPermutationMaps,
		},
		{Name: "vector.lower_bitcast", Summary: "Unrolls bitcasts to rows.", Patterns: LowerBitcasts},
		{Name: "vector.lower_broadcast", Summary: "Unrolls broadcasts to rows.", Patterns: LowerBroadcasts},
		{Name: "vector.lower_create_mask", Summary: "Builds masks row by row.", Patterns: LowerMasks},
		{Name: "vector.lower_gather", Summary: "Unrolls gathers to rows.", Patterns: LowerGathers},
		{Name: "vector.lower_interleave", Summary: "Unrolls interleaving to rows.", Patterns: LowerInterleaving},
		{Name: "vector.interleave_to_shuffle", Summary: "Rewrites interleaving as shuffles.", Patterns: InterleaveToShuffle},
		{Name: "vector.lower_masks", Summary: "Builds masks row by row.", Patterns: LowerMasks},
		{Name: "vector.lower_masked_transfers", Summary: "Makes the mask around a transfer its operand.", Patterns: LowerMaskedAccesses},
		{Name: "vector.materialize_masks", Summary: "Computes masks by comparisons.", Patterns: MaterializeMasks(Wide)},
		{Name: "vector.lower_outerproduct", Summary: "Rewrites outer products as FMAs.", Patterns: LowerOuterProducts},
		{Name: "vector.lower_scan", Summary: "Unrolls scans.", Patterns: LowerScans},
		{Name: "vector.lower_shape_cast", Summary: "Moves elements between shapes run by run.", Patterns: LowerShapeCasts},
		{Name: "vector.unroll_from_elements", Summary: "Builds vectors from their elements row by row.", Patterns: LowerFromElements},
		{Name: "vector.unroll_to_elements", Summary: "Takes vectors apart row by row.", Patterns: LowerToElements},
		{
			Name:     "tensor.fold_tensor_subset_ops",
			Summary:  "Merges slices into vector transfers and insertions.",
			Patterns: subsetPatterns,
		},
		{
			Name:     "tensor.fold_tensor_subset_ops_into_vector_transfers",
			Summary:  "Merges slices into vector transfers.",
			Patterns: SlicesIntoTransfers,
		},
		lowerContractionGroup(),
		lowerMultiReductionGroup(),
		lowerTransposeGroup(),
		lowerTransferGroup(),
		splitTransferGroup(),
		transferToSCFGroup(),
	}
}

func missingStrategy(group *ir.Op, strategy string) error {
	return group.Errorf("asks for '%s', a strategy that irscope does not have", strategy)
}

func lowerContractionGroup() schedule.PatternGroup {
	strategy := transform.Choice("lowering_strategy", 2, "dot", "llvmintr", "outerproduct", "parallelarith")
	return schedule.PatternGroup{
		Name:    "vector.lower_contraction",
		Summary: "Lowers contractions.",
		Options: []ir.AttrParam{strategy},
		Choose: func(_ *passes.Registry, group *ir.Op) ([]*rewrite.Pattern, error) {
			chosen := transform.Chosen(group, strategy)
			if chosen == "llvmintr" {
				return nil, missingStrategy(group, chosen)
			}
			return LowerContracts(chosen), nil
		},
	}
}

func lowerMultiReductionGroup() schedule.PatternGroup {
	strategy := transform.Choice("lowering_strategy", 0, "innerparallel", "innerreduction")
	return schedule.PatternGroup{
		Name:    "vector.lower_multi_reduction",
		Summary: "Unrolls reductions of several dimensions.",
		Options: []ir.AttrParam{strategy},
		Choose: func(_ *passes.Registry, group *ir.Op) ([]*rewrite.Pattern, error) {
			return LowerMultiReductions(transform.Chosen(group, strategy) == "innerreduction"), nil
		},
	}
}

func lowerTransposeGroup() schedule.PatternGroup {
	strategy := transform.Choice("lowering_strategy", 0, "eltwise", "llvmintr", "shuffle_1d", "shuffle_16x16")
	avx2 := transform.Boolean("avx2_lowering_strategy", false)
	return schedule.PatternGroup{
		Name:    "vector.lower_transpose",
		Summary: "Lowers transpositions.",
		Options: []ir.AttrParam{strategy, avx2},
		Choose: func(_ *passes.Registry, group *ir.Op) ([]*rewrite.Pattern, error) {
			switch chosen := transform.Chosen(group, strategy); {
			case chosen == "llvmintr":
				return nil, missingStrategy(group, chosen)
			case group.IntAttr(avx2.Name) != 0:
				return nil, missingStrategy(group, avx2.Name)
			case chosen == "shuffle_16x16":
				return slices.Concat(Transpose16x16, LowerTransposes(true)), nil
			default:
				return LowerTransposes(chosen == "shuffle_1d"), nil
			}
		},
	}
}

func lowerTransferGroup() schedule.PatternGroup {
	maxRank := transform.Integer("max_transfer_rank", 1)
	return schedule.PatternGroup{
		Name:    "vector.lower_transfer",
		Summary: "Rewrites plain transfers as loads and stores.",
		Options: []ir.AttrParam{maxRank},
		Choose: func(_ *passes.Registry, group *ir.Op) ([]*rewrite.Pattern, error) {
			return LowerTransfers(int(group.IntAttr(maxRank.Name))), nil
		},
	}
}

func splitTransferGroup() schedule.PatternGroup {
	strategy := transform.Choice("split_transfer_strategy", 2, "none", "vector-transfer", "linalg-copy", "force-in-bounds")
	return schedule.PatternGroup{
		Name:    "vector.split_transfer_full_partial",
		Summary: "Gives each transfer that may leave its buffer a fast path for when it does not.",
		Options: []ir.AttrParam{strategy},
		Choose: func(_ *passes.Registry, group *ir.Op) ([]*rewrite.Pattern, error) {
			switch chosen := transform.Chosen(group, strategy); chosen {
			case "none":
				return nil, nil
			case "force-in-bounds":
				return nil, missingStrategy(group, chosen)
			default:
				return SplitTransfers(chosen == "linalg-copy"), nil
			}
		},
	}
}

func transferToSCFGroup() schedule.PatternGroup {
	maxRank := transform.Integer("max_transfer_rank", 1)
	unroll := transform.Boolean("full_unroll", false)
	return schedule.PatternGroup{
		Name:    "vector.transfer_to_scf",
		Summary: "Unrolls transfers, or loops over their rows.",
		Options: []ir.AttrParam{maxRank, unroll},
		Choose: func(_ *passes.Registry, group *ir.Op) ([]*rewrite.Pattern, error) {
			options := SCFOptions{TargetRank: int(group.IntAttr(maxRank.Name)), Unroll: group.IntAttr(unroll.Name) != 0}
			return LowerToSCF(options), nil
		},
	}
}
