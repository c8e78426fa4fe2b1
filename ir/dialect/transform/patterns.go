package transform

import "github.com/irscope/irscope/ir"

// PatternPrefix starts the name of each op that stands for a group of patterns, within an [ApplyPatterns].
const PatternPrefix = "transform.apply_patterns."

func group(name, summary string, options ...ir.AttrParam) *ir.OpDef {
	format := "attr-dict"
	if len(options) > 0 {
		clauses := ""
		for _, option := range options {
			clauses += " | `" + option.Name + "` `=` $" + option.Name
		}
		format = "oilist(" + clauses[len(" | "):] + ") attr-dict"
	}
	return ops.Add(&ir.OpDef{Name: PatternPrefix + name, Summary: summary, Attrs: options,
		Parents: []string{"transform.apply_patterns"}, Format: format})
}

func strategy(name string, byDefault int64, cases ...string) ir.AttrParam {
	return preset(name, choice(cases...), ir.NewInt(ir.I32, byDefault))
}

// PatternGroups lists the groups.
var PatternGroups = []*ir.OpDef{
	group("canonicalization", "All the patterns of --canonicalize."),
	group("scf.for_loop_canonicalization", "Decides minima and maxima by the bounds of loops."),

	group("linalg.tiling_canonicalization", "Tidies the index arithmetic, slices and casts that tiling leaves."),
	group("linalg.erase_unnecessary_inputs", "Drops the unused and repeated operands of generic ops."),
	group("linalg.fold_unit_extent_dims_via_reshapes", "Drops dimensions of size 1, with reshapes."),
	group("linalg.fold_unit_extent_dims_via_slices", "Drops dimensions of size 1, with slices."),
	group("linalg.decompose_pad", "Rewrites paddings as fills and insertions."),
	group("linalg.pad_vectorization", "Merges paddings into the vector transfers that use them."),

	group("tensor.fold_tensor_empty", "Makes a new empty tensor of any slice or reshape of one."),
	group("tensor.fold_tensor_subset_ops", "Merges slices into vector transfers and insertions."),
	group("tensor.fold_tensor_subset_ops_into_vector_transfers", "Merges slices into vector transfers."),

	group("memref.expand_ops", "Rewrites reshapes as views with explicit strides."),
	group("memref.expand_strided_metadata", "Spells out the offsets, sizes and strides of views."),
	group("memref.fold_memref_alias_ops", "Accesses buffers directly, not through views."),
	group("memref.resolve_ranked_shaped_type_result_dims",
		"Computes the sizes of results from the operands of their ops."),

	group("vector.reduction_to_contract",
		"Makes contractions of sums of products, and merges broadcasts and transpositions into them."),
	group("vector.sink_ops", "Moves broadcasts and transpositions after the elementwise ops that use them."),
	group("vector.sink_mem_ops", "Merges extractions and broadcasts into loads and stores."),
	group("vector.fold_arith_extension", "Merges the widening of factors into contractions."),
	group("vector.elementwise_to_vector", "Makes outer products of the products of broadcasts."),
	group("vector.cast_away_vector_leading_one_dim", "Drops leading dimensions of size 1."),
	group("vector.drop_unit_dims_with_shape_cast", "Drops the dimensions of size 1 from elementwise ops."),
	group("vector.rank_reducing_subview_patterns", "Drops the dimensions of size 1 from the buffers of transfers."),
	group("vector.drop_inner_most_unit_dims_from_xfer_ops", "Drops the trailing dimensions of size 1 from transfers."),
	group("vector.transfer_permutation_patterns", "Moves transposing and broadcasting out of transfers."),
	group("vector.lower_bitcast", "Unrolls bitcasts to rows."),
	group("vector.lower_broadcast", "Unrolls broadcasts to rows."),
	group("vector.lower_contraction", "Lowers contractions.",
		strategy("lowering_strategy", 2, "dot", "llvmintr", "outerproduct", "parallelarith")),
	group("vector.lower_create_mask", "Builds masks row by row."),
	group("vector.lower_gather", "Unrolls gathers to rows."),
	group("vector.lower_interleave", "Unrolls interleaving to rows."),
	group("vector.interleave_to_shuffle", "Rewrites interleaving as shuffles."),
	group("vector.lower_masks", "Builds masks row by row."),
	group("vector.lower_masked_transfers", "Makes the mask around a transfer its operand."),
	group("vector.materialize_masks", "Computes masks by comparisons."),
	group("vector.lower_multi_reduction", "Unrolls reductions of several dimensions.",
		strategy("lowering_strategy", 0, "innerparallel", "innerreduction")),
	group("vector.lower_outerproduct", "Rewrites outer products as FMAs."),
	group("vector.lower_scan", "Unrolls scans."),
	group("vector.lower_shape_cast", "Moves elements between shapes run by run."),
	group("vector.lower_transfer", "Rewrites plain transfers as loads and stores.", integer("max_transfer_rank", 1)),
	group("vector.lower_transpose", "Lowers transpositions.",
		strategy("lowering_strategy", 0, "eltwise", "llvmintr", "shuffle_1d", "shuffle_16x16"),
		boolean("avx2_lowering_strategy", false)),
	group("vector.split_transfer_full_partial",
		"Gives each transfer that may leave its buffer a fast path for when it does not.",
		strategy("split_transfer_strategy", 2, "none", "vector-transfer", "linalg-copy", "force-in-bounds")),
	group("vector.transfer_to_scf", "Unrolls transfers, or loops over their rows.", integer("max_transfer_rank", 1),
		boolean("full_unroll", false)),
	group("vector.unroll_from_elements", "Builds vectors from their elements row by row."),
	group("vector.unroll_to_elements", "Takes vectors apart row by row."),
}
