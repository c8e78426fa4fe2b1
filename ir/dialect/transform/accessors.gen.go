// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package transform

import "github.com/irscope/irscope/ir"

// Value returns the attribute 'value'.
func (op ConstantOp) Value() ir.Attr { return op.Attr("value") }

// Targets returns the operands 'targets'.
func (op ForeachOp) Targets() []*ir.Value { return op.Inputs("targets") }

// Target returns the attribute 'target'.
func (op IncludeOp) Target() ir.Attr { return op.Attr("target") }

// FailurePropagationMode returns the attribute 'failure_propagation_mode'.
func (op IncludeOp) FailurePropagationMode() int64 { return op.IntAttr("failure_propagation_mode") }

// Handles returns the operands 'handles'.
func (op MergeOp) Handles() []*ir.Value { return op.Inputs("handles") }

// Deduplicate returns the attribute 'deduplicate'.
func (op MergeOp) Deduplicate() bool { return op.HasAttr("deduplicate") }

// SymName returns the attribute 'sym_name'.
func (op NamedSequenceOp) SymName() string { return op.StringAttr("sym_name") }

// FunctionType returns the attribute 'function_type'.
func (op NamedSequenceOp) FunctionType() ir.Attr { return op.Attr("function_type") }

// SymVisibility returns the attribute 'sym_visibility'.
func (op NamedSequenceOp) SymVisibility() string { return op.StringAttr("sym_visibility") }

// ArgAttrs returns the attribute 'arg_attrs'.
func (op NamedSequenceOp) ArgAttrs() []ir.Attr { return op.ArrayAttr("arg_attrs") }

// ResAttrs returns the attribute 'res_attrs'.
func (op NamedSequenceOp) ResAttrs() []ir.Attr { return op.ArrayAttr("res_attrs") }

// Target returns the operand 'target', or nil.
func (op PrintOp) Target() *ir.Value { return op.Input("target") }

// NameAttr returns the attribute 'name'.
func (op PrintOp) NameAttr() string { return op.StringAttr("name") }

// UseLocalScope returns the attribute 'use_local_scope'.
func (op PrintOp) UseLocalScope() bool { return op.HasAttr("use_local_scope") }

// SkipRegions returns the attribute 'skip_regions'.
func (op PrintOp) SkipRegions() bool { return op.HasAttr("skip_regions") }

// Root returns the operand 'root', or nil.
func (op SequenceOp) Root() *ir.Value { return op.Input("root") }

// ExtraBindings returns the operands 'extra_bindings'.
func (op SequenceOp) ExtraBindings() []*ir.Value { return op.Inputs("extra_bindings") }

// FailurePropagationMode returns the attribute 'failure_propagation_mode'.
func (op SequenceOp) FailurePropagationMode() int64 { return op.IntAttr("failure_propagation_mode") }

// Target returns the operand 'target'.
func (op StepOp) Target() *ir.Value { return op.Operand(0) }

// Param returns the operand 'param', or nil.
func (op AnnotateOp) Param() *ir.Value { return op.Input("param") }

// NameAttr returns the attribute 'name'.
func (op AnnotateOp) NameAttr() string { return op.StringAttr("name") }

// PassName returns the attribute 'pass_name'.
func (op ApplyPassOp) PassName() string { return op.StringAttr("pass_name") }

// ApplyCse returns the attribute 'apply_cse'.
func (op ApplyPatternsOp) ApplyCse() bool { return op.HasAttr("apply_cse") }

// MaxIterations returns the attribute 'max_iterations'.
func (op ApplyPatternsOp) MaxIterations() int64 { return op.IntAttr("max_iterations") }

// MaxNumRewrites returns the attribute 'max_num_rewrites'.
func (op ApplyPatternsOp) MaxNumRewrites() int64 { return op.IntAttr("max_num_rewrites") }

// FunctionBoundaryTypeConversion returns the attribute 'function_boundary_type_conversion'.
func (op BufferizeOp) FunctionBoundaryTypeConversion() int64 {
	return op.IntAttr("function_boundary_type_conversion")
}

// AllowReturnAllocsFromLoops returns the attribute 'allow_return_allocs_from_loops'.
func (op BufferizeOp) AllowReturnAllocsFromLoops() bool {
	return op.IntAttr("allow_return_allocs_from_loops") != 0
}

// AllowUnknownOps returns the attribute 'allow_unknown_ops'.
func (op BufferizeOp) AllowUnknownOps() bool { return op.IntAttr("allow_unknown_ops") != 0 }

// BufferizeFunctionBoundaries returns the attribute 'bufferize_function_boundaries'.
func (op BufferizeOp) BufferizeFunctionBoundaries() bool {
	return op.IntAttr("bufferize_function_boundaries") != 0
}

// TestAnalysisOnly returns the attribute 'test_analysis_only'.
func (op BufferizeOp) TestAnalysisOnly() bool { return op.IntAttr("test_analysis_only") != 0 }

// CheckParallelRegions returns the attribute 'check_parallel_regions'.
func (op BufferizeOp) CheckParallelRegions() bool { return op.IntAttr("check_parallel_regions") != 0 }

// MemcpyOp returns the attribute 'memcpy_op'.
func (op BufferizeOp) MemcpyOp() string { return op.StringAttr("memcpy_op") }

// Message returns the attribute 'message'.
func (op EmitRemarkOp) Message() string { return op.StringAttr("message") }

// ContainingOp returns the operand 'containing_op'.
func (op FuseIntoOp) ContainingOp() *ir.Value { return op.Operand(1) }

// ResultNumber returns the attribute 'result_number'.
func (op GetConsumersOp) ResultNumber() int64 { return op.IntAttr("result_number") }

// IsolatedFromAbove returns the attribute 'isolated_from_above'.
func (op GetParentOp) IsolatedFromAbove() bool { return op.HasAttr("isolated_from_above") }

// AllowEmptyResults returns the attribute 'allow_empty_results'.
func (op GetParentOp) AllowEmptyResults() bool { return op.HasAttr("allow_empty_results") }

// Deduplicate returns the attribute 'deduplicate'.
func (op GetParentOp) Deduplicate() bool { return op.HasAttr("deduplicate") }

// OpName returns the attribute 'op_name'.
func (op GetParentOp) OpName() string { return op.StringAttr("op_name") }

// NthParent returns the attribute 'nth_parent'.
func (op GetParentOp) NthParent() int64 { return op.IntAttr("nth_parent") }

// OperandNumber returns the attribute 'operand_number'.
func (op GetProducerOp) OperandNumber() int64 { return op.IntAttr("operand_number") }

// RawPositionList returns the attribute 'raw_position_list'.
func (op GetResultOp) RawPositionList() []int64 { return op.IntsAttr("raw_position_list") }

// NumLoops returns the attribute 'num_loops'.
func (op HoistPadOp) NumLoops() int64 { return op.IntAttr("num_loops") }

// Transpose returns the attribute 'transpose'.
func (op HoistPadOp) Transpose() []int64 { return op.IntsAttr("transpose") }

// IteratorInterchange returns the attribute 'iterator_interchange'.
func (op InterchangeOp) IteratorInterchange() []int64 { return op.IntsAttr("iterator_interchange") }

// LowerPadLikeWithInsertSlice returns the attribute 'lowerPadLikeWithInsertSlice'.
func (op LowerPackOp) LowerPadLikeWithInsertSlice() bool {
	return op.IntAttr("lowerPadLikeWithInsertSlice") != 0
}

// LowerUnpadLikeWithExtractSlice returns the attribute 'lowerUnpadLikeWithExtractSlice'.
func (op LowerUnpackOp) LowerUnpadLikeWithExtractSlice() bool {
	return op.IntAttr("lowerUnpadLikeWithExtractSlice") != 0
}

// PeelFront returns the attribute 'peel_front'.
func (op PeelOp) PeelFront() bool { return op.IntAttr("peel_front") != 0 }

// FailIfAlreadyDivisible returns the attribute 'fail_if_already_divisible'.
func (op PeelOp) FailIfAlreadyDivisible() bool { return op.IntAttr("fail_if_already_divisible") != 0 }

// OperandsToPromote returns the attribute 'operands_to_promote'.
func (op PromoteOp) OperandsToPromote() []int64 { return op.IntsAttr("operands_to_promote") }

// UseFullTileBuffers returns the attribute 'use_full_tile_buffers'.
func (op PromoteOp) UseFullTileBuffers() []ir.Attr { return op.ArrayAttr("use_full_tile_buffers") }

// UseFullTilesByDefault returns the attribute 'use_full_tiles_by_default'.
func (op PromoteOp) UseFullTilesByDefault() bool { return op.HasAttr("use_full_tiles_by_default") }

// UseOriginalSubviewSize returns the attribute 'use_original_subview_size'.
func (op PromoteOp) UseOriginalSubviewSize() bool { return op.HasAttr("use_original_subview_size") }

// UseAlloca returns the attribute 'use_alloca'.
func (op PromoteOp) UseAlloca() bool { return op.HasAttr("use_alloca") }

// MemorySpace returns the attribute 'memory_space'.
func (op PromoteOp) MemorySpace() ir.Attr { return op.Attr("memory_space") }

// PassThroughEmptyHandle returns the attribute 'pass_through_empty_handle'.
func (op SplitOp) PassThroughEmptyHandle() bool { return op.IntAttr("pass_through_empty_handle") != 0 }

// FailOnPayloadTooSmall returns the attribute 'fail_on_payload_too_small'.
func (op SplitOp) FailOnPayloadTooSmall() bool { return op.IntAttr("fail_on_payload_too_small") != 0 }

// ReductionDims returns the attribute 'reduction_dims'.
func (op TileReductionOp) ReductionDims() []int64 { return op.IntsAttr("reduction_dims") }

// TileSizes returns the attribute 'tile_sizes'.
func (op TileReductionOp) TileSizes() []int64 { return op.IntsAttr("tile_sizes") }

// Factor returns the attribute 'factor'.
func (op UnrollOp) Factor() int64 { return op.IntAttr("factor") }

// VectorizePadding returns the attribute 'vectorize_padding'.
func (op VectorizeChildrenOp) VectorizePadding() bool { return op.HasAttr("vectorize_padding") }

// VectorizeNdExtract returns the attribute 'vectorize_nd_extract'.
func (op VectorizeChildrenOp) VectorizeNdExtract() bool { return op.HasAttr("vectorize_nd_extract") }

// Flatten1dDepthwiseConv returns the attribute 'flatten_1d_depthwise_conv'.
func (op VectorizeChildrenOp) Flatten1dDepthwiseConv() bool {
	return op.HasAttr("flatten_1d_depthwise_conv")
}

// DisableMultiReductionToContractPatterns returns the attribute 'disable_multi_reduction_to_contract_patterns'.
func (op VectorizeChildrenOp) DisableMultiReductionToContractPatterns() bool {
	return op.HasAttr("disable_multi_reduction_to_contract_patterns")
}

// DisableTransferPermutationMapLoweringPatterns returns the attribute 'disable_transfer_permutation_map_lowering_patterns'.
func (op VectorizeChildrenOp) DisableTransferPermutationMapLoweringPatterns() bool {
	return op.HasAttr("disable_transfer_permutation_map_lowering_patterns")
}

// ApplyCleanup returns the attribute 'apply_cleanup'.
func (op FuseOp) ApplyCleanup() bool { return op.HasAttr("apply_cleanup") }

// UseForall returns the attribute 'use_forall'.
func (op FuseOp) UseForall() bool { return op.HasAttr("use_forall") }

// StaticTileSizes returns the attribute 'static_tile_sizes'.
func (op FuseOp) StaticTileSizes() []int64 { return op.IntsAttr("static_tile_sizes") }

// StaticTileInterchange returns the attribute 'static_tile_interchange'.
func (op FuseOp) StaticTileInterchange() []int64 { return op.IntsAttr("static_tile_interchange") }

// StaticPackedSizes returns the attribute 'static_packed_sizes'.
func (op PackOp) StaticPackedSizes() []int64 { return op.IntsAttr("static_packed_sizes") }

// PaddingValues returns the attribute 'padding_values'.
func (op PadOp) PaddingValues() []ir.Attr { return op.ArrayAttr("padding_values") }

// PaddingDimensions returns the attribute 'padding_dimensions'.
func (op PadOp) PaddingDimensions() []int64 { return op.IntsAttr("padding_dimensions") }

// NofoldFlags returns the attribute 'nofold_flags'.
func (op PadOp) NofoldFlags() []int64 { return op.IntsAttr("nofold_flags") }

// TransposePaddings returns the attribute 'transpose_paddings'.
func (op PadOp) TransposePaddings() []ir.Attr { return op.ArrayAttr("transpose_paddings") }

// CopyBackOp returns the attribute 'copy_back_op'.
func (op PadOp) CopyBackOp() string { return op.StringAttr("copy_back_op") }

// StaticPadToMultipleOf returns the attribute 'static_pad_to_multiple_of'.
func (op PadOp) StaticPadToMultipleOf() []int64 { return op.IntsAttr("static_pad_to_multiple_of") }

// Interchange returns the attribute 'interchange'.
func (op TileForOp) Interchange() []int64 { return op.IntsAttr("interchange") }

// ScalableSizes returns the attribute 'scalable_sizes'.
func (op TileForOp) ScalableSizes() []int64 { return op.IntsAttr("scalable_sizes") }

// StaticSizes returns the attribute 'static_sizes'.
func (op TileForOp) StaticSizes() []int64 { return op.IntsAttr("static_sizes") }

// PackedNumThreads returns the operand 'packed_num_threads', or nil.
func (op TileForallOp) PackedNumThreads() *ir.Value { return op.Input("packed_num_threads") }

// PackedTileSizes returns the operand 'packed_tile_sizes', or nil.
func (op TileForallOp) PackedTileSizes() *ir.Value { return op.Input("packed_tile_sizes") }

// StaticNumThreads returns the attribute 'static_num_threads'.
func (op TileForallOp) StaticNumThreads() []int64 { return op.IntsAttr("static_num_threads") }

// StaticTileSizes returns the attribute 'static_tile_sizes'.
func (op TileForallOp) StaticTileSizes() []int64 { return op.IntsAttr("static_tile_sizes") }

// VectorizeNdExtract returns the attribute 'vectorize_nd_extract'.
func (op VectorizeOp) VectorizeNdExtract() bool { return op.HasAttr("vectorize_nd_extract") }

// AssumeDynamicDimsMatchVecSizes returns the attribute 'assume_dynamic_dims_match_vec_sizes'.
func (op VectorizeOp) AssumeDynamicDimsMatchVecSizes() bool {
	return op.HasAttr("assume_dynamic_dims_match_vec_sizes")
}

// ScalableSizes returns the attribute 'scalable_sizes'.
func (op VectorizeOp) ScalableSizes() []int64 { return op.IntsAttr("scalable_sizes") }

// StaticVectorSizes returns the attribute 'static_vector_sizes'.
func (op VectorizeOp) StaticVectorSizes() []int64 { return op.IntsAttr("static_vector_sizes") }
