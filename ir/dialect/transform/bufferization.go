package transform

import "github.com/irscope/irscope/ir"

// The ops of bufferization.
var (
	Bufferize = define("bufferization.one_shot_bufferize", "Replaces the tensors within each target by buffers.",
		Consumes, &ir.OpDef{
			View:    ViewAs[BufferizeOp],
			Results: Handles("transformed"),
			Attrs: []ir.AttrParam{
				optional("function_boundary_type_conversion",
					oneOf("InferLayoutMap", "IdentityLayoutMap", "FullyDynamicLayoutMap")),
				Boolean("allow_return_allocs_from_loops", false), Boolean("allow_unknown_ops", false),
				Boolean("bufferize_function_boundaries", false), Boolean("test_analysis_only", false),
				Boolean("check_parallel_regions", true), preset("memcpy_op", ir.StringKind, ir.NewString("memref.copy")),
			},
			Format: "(`layout` `{` $function_boundary_type_conversion^ `}`)? $target" + signature,
		})
	EliminateEmpties = define("bufferization.eliminate_empty_tensors", "Computes slices where they will be inserted.",
		Edits, &ir.OpDef{})
	HoistAllocations = define("bufferization.buffer_loop_hoisting", "Moves allocations out of loops.", Edits, &ir.OpDef{})
	EmptyToAlloc     = define("bufferization.empty_tensor_to_alloc_tensor", "Makes each empty tensor an allocation.",
		Consumes, &ir.OpDef{
			Results: Handles("transformed"),
		})
)

// The views of these ops.
type (
	BufferizeOp struct{ StepOp }
)
