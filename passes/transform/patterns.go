package transform

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/dialect/linalg"
	"github.com/irscope/irscope/passes/dialect/memref"
	"github.com/irscope/irscope/passes/dialect/scf"
	"github.com/irscope/irscope/passes/dialect/vector"
)

// patternsOf returns the patterns that an op within transform.apply_patterns stands for, or nil.
func patternsOf(registry *passes.Registry, op *ir.Op) []*rewrite.Pattern {
	name := strings.TrimPrefix(op.Name(), transform.PatternPrefix)
	if group, ok := strings.CutPrefix(name, "vector."); ok {
		return vectorPatterns(group, op)
	}
	return map[string][]*rewrite.Pattern{
		"canonicalization":              registry.CanonicalPatterns().All(),
		"scf.for_loop_canonicalization": scf.LoopBodyPatterns,

		"linalg.tiling_canonicalization":  registry.CanonicalPatterns().All(),
		"linalg.erase_unnecessary_inputs": linalg.OperandCleanups,
		"linalg.fold_unit_extent_dims_via_reshapes": slices.Concat(linalg.ByReshapes.Patterns(),
			linalg.ByReshapes.Cleanups()),
		"linalg.fold_unit_extent_dims_via_slices": slices.Concat(linalg.BySlices.Patterns(), linalg.BySlices.Cleanups()),
		"linalg.decompose_pad":                    {linalg.DecomposePad},
		"linalg.pad_vectorization":                linalg.PadPatterns,

		"tensor.fold_tensor_empty":                            linalg.EmptyPatterns,
		"tensor.fold_tensor_subset_ops":                       linalg.SubsetPatterns,
		"tensor.fold_tensor_subset_ops_into_vector_transfers": linalg.SubsetPatterns[:2],

		"memref.expand_ops":                             memref.Expansions,
		"memref.expand_strided_metadata":                slices.Concat(memref.ViewExpansions, memref.MetadataFolds),
		"memref.fold_memref_alias_ops":                  memref.AliasFolds,
		"memref.resolve_ranked_shaped_type_result_dims": {memref.ResolveSize},
	}[name]
}

// keywordOf returns the case that a group's option has, or "" if it has no such option.
func keywordOf(group *ir.Op, option string) string {
	if i := group.Def.AttrIndex(option); i >= 0 {
		return group.Def.Attrs[i].Kind.Enum.Keywords(group.IntAttr(option))
	}
	return ""
}

// missingStrategy names the strategy that a group asks for and that irscope lacks, or returns "".
func missingStrategy(group *ir.Op) string {
	switch {
	case keywordOf(group, "lowering_strategy") == "llvmintr":
		return "llvmintr"
	case keywordOf(group, "split_transfer_strategy") == "force-in-bounds":
		return "force-in-bounds"
	case group.IntAttr("avx2_lowering_strategy") != 0:
		return "avx2_lowering_strategy"
	}
	return ""
}

func vectorPatterns(group string, op *ir.Op) []*rewrite.Pattern {
	chosen := func(name string) string { return keywordOf(op, name) }
	switch group {
	case "lower_contraction":
		return vector.LowerContracts(chosen("lowering_strategy"))
	case "lower_multi_reduction":
		return vector.LowerMultiReductions(chosen("lowering_strategy") == "innerreduction")
	case "lower_transpose":
		if chosen("lowering_strategy") == "shuffle_16x16" {
			return slices.Concat(vector.Transpose16x16, vector.LowerTransposes(true))
		}
		return vector.LowerTransposes(strings.HasPrefix(chosen("lowering_strategy"), "shuffle"))
	case "lower_transfer":
		return vector.LowerTransfers(int(op.IntAttr("max_transfer_rank")))
	case "split_transfer_full_partial":
		if chosen("split_transfer_strategy") == "none" {
			return []*rewrite.Pattern{}
		}
		return vector.SplitTransfers(chosen("split_transfer_strategy") == "linalg-copy")
	case "transfer_to_scf":
		return vector.LowerToSCF(vector.SCFOptions{TargetRank: int(op.IntAttr("max_transfer_rank")),
			Unroll: op.IntAttr("full_unroll") != 0})
	}
	return map[string][]*rewrite.Pattern{
		"reduction_to_contract":                   slices.Concat(vector.ReductionsToContracts, vector.SinkRearrangements),
		"fold_arith_extension":                    vector.FoldExtensions,
		"elementwise_to_vector":                   vector.ProductsToOuterProducts,
		"sink_ops":                                vector.SinkRearrangements,
		"sink_mem_ops":                            vector.SinkAccesses,
		"cast_away_vector_leading_one_dim":        vector.DropLeadingUnitDims,
		"drop_unit_dims_with_shape_cast":          vector.DropUnitDims,
		"rank_reducing_subview_patterns":          vector.DropBufferUnitDims(false),
		"drop_inner_most_unit_dims_from_xfer_ops": vector.DropBufferUnitDims(true),
		"transfer_permutation_patterns":           vector.LowerPermutationMaps,
		"lower_bitcast":                           vector.LowerBitcasts,
		"lower_broadcast":                         vector.LowerBroadcasts,
		"lower_create_mask":                       vector.LowerMasks,
		"lower_masks":                             vector.LowerMasks,
		"lower_gather":                            vector.LowerGathers,
		"lower_interleave":                        vector.LowerInterleaving,
		"interleave_to_shuffle":                   vector.InterleaveToShuffle,
		"lower_masked_transfers":                  vector.LowerMaskedAccesses,
		"materialize_masks":                       vector.MaterializeMasks(vector.Wide),
		"lower_outerproduct":                      vector.LowerOuterProducts,
		"lower_scan":                              vector.LowerScans,
		"lower_shape_cast":                        vector.LowerShapeCasts,
		"unroll_from_elements":                    vector.LowerFromElements,
		"unroll_to_elements":                      vector.LowerToElements,
	}[group]
}
