package transform

import "github.com/irscope/irscope/ir"

// The ops that find payload ops, and rearrange handles.
var (
	Match = define("structured.match",
		"The ops within the target that have the given names, interface, attributes and types.", reads, &ir.OpDef{
			Results: handles("results"),
			Attrs: []ir.AttrParam{
				optional("ops", ir.ListOf(ir.StringKind)),
				optional("interface", choice("LinalgOp", "TilingInterface", "LoopLikeInterface")),
				optional("op_attrs", ir.DictKind),
				optional("filter_result_type", ir.TypeKind),
				optional("filter_operand_types", ir.ListOf(ir.TypeKind)),
			},
			Format: "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)? " +
				"(`filter_result_type` `=` $filter_result_type^)? " +
				"(`filter_operand_types` `=` $filter_operand_types^)? `in` $target" + signature,
		})
	GetParent = define("get_parent_op", "The nearest op around each target that meets the conditions.", reads, &ir.OpDef{
		Results: handles("parent"),
		Attrs: []ir.AttrParam{
			ir.Flag("isolated_from_above"), ir.Flag("allow_empty_results"), ir.Flag("deduplicate"),
			optional("op_name", ir.StringKind), integer("nth_parent", 1),
		},
	})
	GetProducer = define("get_producer_of_operand", "The op that defines one operand of each target.", reads, &ir.OpDef{
		Results: handles("producer"),
		Attrs:   []ir.AttrParam{{Name: "operand_number", Kind: ir.I64Kind}},
		Format:  "$target `[` $operand_number `]`" + signature,
	})
	GetConsumers = define("get_consumers_of_result", "The ops that use one result of the target.", reads, &ir.OpDef{
		Results: handles("consumers"),
		Attrs:   []ir.AttrParam{{Name: "result_number", Kind: ir.I64Kind}},
		Format:  "$target `[` $result_number `]`" + signature,
	})
	GetResult = define("get_result", "Some results of each target.", reads, &ir.OpDef{
		Results: []ir.Param{{Name: "result", Type: valueHandle, Effect: ir.Allocate}},
		Attrs:   []ir.AttrParam{{Name: "raw_position_list", Kind: ir.I64Array}},
		Format:  "$target `` $raw_position_list" + signature,
	})
	GetDefiningOp = define("get_defining_op", "The op that defines each value.", func(name string) ir.Param {
		return ir.Param{Name: name, Type: valueHandle, Effect: ir.Read}
	}, &ir.OpDef{Results: handles("result")})
	Cast = define("cast", "The same ops, in a handle of another type.", reads, &ir.OpDef{
		Results: handles("output"),
		Format:  "$target attr-dict `:` type($target) `to` type($output)",
	})
	Split = define("split_handle", "A handle of its own for each op of the target.", reads, &ir.OpDef{
		Results: handles("results..."),
		Attrs: []ir.AttrParam{
			boolean("pass_through_empty_handle", true), boolean("fail_on_payload_too_small", true),
			optional("overflow_result", ir.I64Kind),
		},
	})
	Merge = ops.Add(&ir.OpDef{
		Name:    "transform.merge_handles",
		Summary: "One handle for the ops of several.",
		Inputs:  []ir.Param{{Name: "handles", Type: ir.SameAs("result"), Arity: ir.Variadic, Effect: ir.Read}},
		Results: []ir.Param{{Name: "result", Type: anyHandle, Effect: ir.Allocate}},
		Attrs:   []ir.AttrParam{ir.Flag("deduplicate")},
		Format:  "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)",
	})
	Constant = ops.Add(&ir.OpDef{
		Name:    "transform.param.constant",
		Summary: "A parameter that holds one attribute.",
		Results: []ir.Param{{Name: "param", Type: parameter, Effect: ir.Allocate}},
		Attrs:   []ir.AttrParam{{Name: "value"}},
		Format:  "$value attr-dict `->` type($param)",
	})
)

// The ops that show what a schedule does.
var (
	Annotate = define("annotate", "Sets an attribute on each target.", edits, &ir.OpDef{
		Inputs: []ir.Param{{Name: "param", Type: parameter, Arity: ir.Optional, Effect: ir.Read}},
		Attrs:  []ir.AttrParam{{Name: "name", Kind: ir.StringKind}},
		Format: "$target $name attr-dict (`=` $param^)? `:` type($target) (`,` type($param)^)?",
	})
	Print = ops.Add(&ir.OpDef{
		Name:    "transform.print",
		Summary: "Prints each target, or else the whole payload.",
		Inputs:  []ir.Param{{Name: "target", Type: opHandle, Arity: ir.Optional}},
		Attrs:   []ir.AttrParam{optional("name", ir.StringKind), ir.Flag("use_local_scope"), ir.Flag("skip_regions")},
		Format:  "$target attr-dict (`:` type($target)^)?",
	})
	EmitRemark = define("debug.emit_remark_at", "Shows a message at each target.", edits, &ir.OpDef{
		Attrs:  []ir.AttrParam{{Name: "message", Kind: ir.StringKind}},
		Format: "$target `,` $message" + targetType,
	})
)

func within(name, summary string) *ir.OpDef {
	return define(name, summary, edits, &ir.OpDef{Format: "`to` $target" + targetType})
}

// The ops that clean up within their targets, and run passes.
var (
	ApplyCSE      = within("apply_cse", "Merges equal ops within each target.")
	ApplyDCE      = within("apply_dce", "Erases unused ops within each target.")
	ApplyLICM     = within("apply_licm", "Hoists the invariant ops out of each target loop.")
	ApplyPatterns = define("apply_patterns",
		"Applies the patterns that its region lists within each target, until nothing changes.", edits, &ir.OpDef{
			Attrs: []ir.AttrParam{
				ir.Flag("apply_cse"), integer("max_iterations", -1), integer("max_num_rewrites", -1),
			},
			Regions: []ir.RegionParam{{Name: "patterns", Blocks: ir.AtMostOneBlock}},
			Traits:  ir.NoTerminator | ir.GraphRegions,
			Format:  "`to` $target $patterns" + targetType,
		})
	ApplyPass = define("apply_registered_pass", "Runs a pass on each target.", consumes, &ir.OpDef{
		Results: handles("result"),
		Attrs:   []ir.AttrParam{{Name: "pass_name", Kind: ir.StringKind}, preset("options", ir.DictKind, ir.NewDict())},
		Format:  "$pass_name (`with` `options` `=` $options^)? `to` $target" + signature,
	})
)

// The ops on loops.
var (
	Unroll = define("loop.unroll", "Repeats the body of each loop, so that it has fewer trips.", consumes,
		&ir.OpDef{Attrs: factor})
	UnrollAndJam = define("loop.unroll_and_jam", "Unrolls each loop, and merges the copies of the loops in it.",
		consumes, &ir.OpDef{Attrs: factor})
	Coalesce = define("loop.coalesce", "Merges each perfect nest into one loop.", consumes,
		&ir.OpDef{Results: handles("transformed")})
	Peel = define("loop.peel", "Splits the partial last trip, or the first trip, off each loop.", consumes,
		&ir.OpDef{
			Results: handles("peeled_loop", "remainder_loop"),
			Attrs:   []ir.AttrParam{boolean("peel_front", false), boolean("fail_if_already_divisible", false)},
		})
	ForallToFor = define("loop.forall_to_for", "Replaces an scf.forall by a nest of scf.for.", consumes,
		&ir.OpDef{Results: handles("transformed...")})
	ForallToParallel = define("loop.forall_to_parallel", "Replaces an scf.forall by an scf.parallel.", consumes,
		&ir.OpDef{Results: handles("transformed...")})
	HoistSubsets = define("loop.hoist_loop_invariant_subsets",
		"Carries a slice round each loop, in place of its whole tensor.", edits, &ir.OpDef{})

	factor = []ir.AttrParam{{Name: "factor", Kind: ir.AttrKind{
		Desc: "a positive i64", Type: ir.I64, Allows: func(a ir.Attr) bool { return a.(*ir.IntAttr).Int64() > 0 },
	}}}
)

// The ops of bufferization.
var (
	Bufferize = define("bufferization.one_shot_bufferize", "Replaces the tensors within each target by buffers.",
		consumes, &ir.OpDef{
			Results: handles("transformed"),
			Attrs: []ir.AttrParam{
				optional("function_boundary_type_conversion",
					choice("InferLayoutMap", "IdentityLayoutMap", "FullyDynamicLayoutMap")),
				boolean("allow_return_allocs_from_loops", false), boolean("allow_unknown_ops", false),
				boolean("bufferize_function_boundaries", false), boolean("test_analysis_only", false),
				boolean("check_parallel_regions", true), preset("memcpy_op", ir.StringKind, ir.NewString("memref.copy")),
			},
			Format: "(`layout` `{` $function_boundary_type_conversion^ `}`)? $target" + signature,
		})
	EliminateEmpties = define("bufferization.eliminate_empty_tensors", "Computes slices where they will be inserted.",
		edits, &ir.OpDef{})
	HoistAllocations = define("bufferization.buffer_loop_hoisting", "Moves allocations out of loops.", edits, &ir.OpDef{})
	EmptyToAlloc     = define("bufferization.empty_tensor_to_alloc_tensor", "Makes each empty tensor an allocation.",
		consumes, &ir.OpDef{
			Results: handles("transformed"),
		})
)
