package transform

import "github.com/irscope/irscope/ir"

// The ops that find payload ops, and rearrange handles.
var (
	Match = define("structured.match",
		"The ops within the target that have the given names, interface, attributes and types.", Reads, &ir.OpDef{
			View:    ViewAs[MatchOp],
			Results: Handles("results"),
			Attrs: []ir.AttrParam{
				optional("ops", ir.ListOf(ir.StringKind)),
				optional("interface", oneOf("LinalgOp", "TilingInterface", "LoopLikeInterface")),
				optional("op_attrs", ir.DictKind),
				optional("filter_result_type", ir.TypeKind),
				optional("filter_operand_types", ir.ListOf(ir.TypeKind)),
			},
			Format: "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)? " +
				"(`filter_result_type` `=` $filter_result_type^)? " +
				"(`filter_operand_types` `=` $filter_operand_types^)? `in` $target" + signature,
		})
	GetParent = define("get_parent_op", "The nearest op around each target that meets the conditions.", Reads, &ir.OpDef{
		View:    ViewAs[GetParentOp],
		Results: Handles("parent"),
		Attrs: []ir.AttrParam{
			ir.Flag("isolated_from_above"), ir.Flag("allow_empty_results"), ir.Flag("deduplicate"),
			optional("op_name", ir.StringKind), Integer("nth_parent", 1),
		},
	})
	GetProducer = define("get_producer_of_operand", "The op that defines one operand of each target.", Reads, &ir.OpDef{
		View:    ViewAs[GetProducerOp],
		Results: Handles("producer"),
		Attrs:   []ir.AttrParam{{Name: "operand_number", Kind: ir.I64Kind}},
		Format:  "$target `[` $operand_number `]`" + signature,
	})
	GetConsumers = define("get_consumers_of_result", "The ops that use one result of the target.", Reads, &ir.OpDef{
		View:    ViewAs[GetConsumersOp],
		Results: Handles("consumers"),
		Attrs:   []ir.AttrParam{{Name: "result_number", Kind: ir.I64Kind}},
		Format:  "$target `[` $result_number `]`" + signature,
	})
	GetResult = define("get_result", "Some results of each target.", Reads, &ir.OpDef{
		View:    ViewAs[GetResultOp],
		Results: []ir.Param{{Name: "result", Type: ValueHandle, Effect: ir.Allocate}},
		Attrs:   []ir.AttrParam{{Name: "raw_position_list", Kind: ir.I64Array}},
		Format:  "$target `` $raw_position_list" + signature,
	})
	GetDefiningOp = define("get_defining_op", "The op that defines each value.", func(name string) ir.Param {
		return ir.Param{Name: name, Type: ValueHandle, Effect: ir.Read}
	}, &ir.OpDef{Results: Handles("result")})
	Cast = define("cast", "The same ops, in a handle of another type.", Reads, &ir.OpDef{
		Results: Handles("output"),
		Format:  "$target attr-dict `:` type($target) `to` type($output)",
	})
	Split = define("split_handle", "A handle of its own for each op of the target.", Reads, &ir.OpDef{
		View:    ViewAs[SplitOp],
		Results: Handles("results..."),
		Attrs: []ir.AttrParam{
			Boolean("pass_through_empty_handle", true), Boolean("fail_on_payload_too_small", true),
			optional("overflow_result", ir.I64Kind),
		},
	})
	Merge = ops.Add(&ir.OpDef{
		Name:    "transform.merge_handles",
		Summary: "One handle for the ops of several.",
		Inputs:  []ir.Param{{Name: "handles", Type: ir.SameAs("result"), Arity: ir.Variadic, Effect: ir.Read}},
		Results: []ir.Param{{Name: "result", Type: AnyHandle, Effect: ir.Allocate}},
		Attrs:   []ir.AttrParam{ir.Flag("deduplicate")},
		Format:  "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)",
		View:    ir.ViewAs[MergeOp],
	})
	Constant = ops.Add(&ir.OpDef{
		Name:    "transform.param.constant",
		Summary: "A parameter that holds one attribute.",
		Results: []ir.Param{{Name: "param", Type: Parameter, Effect: ir.Allocate}},
		Attrs:   []ir.AttrParam{{Name: "value"}},
		Format:  "$value attr-dict `->` type($param)",
		View:    ir.ViewAs[ConstantOp],
	})
)

// The ops that show what a schedule does.
var (
	Annotate = define("annotate", "Sets an attribute on each target.", Edits, &ir.OpDef{
		View:   ViewAs[AnnotateOp],
		Inputs: []ir.Param{{Name: "param", Type: Parameter, Arity: ir.Optional, Effect: ir.Read}},
		Attrs:  []ir.AttrParam{{Name: "name", Kind: ir.StringKind}},
		Format: "$target $name attr-dict (`=` $param^)? `:` type($target) (`,` type($param)^)?",
	})
	Print = ops.Add(&ir.OpDef{
		Name:    "transform.print",
		Summary: "Prints each target, or else the whole payload.",
		Inputs:  []ir.Param{{Name: "target", Type: OpHandle, Arity: ir.Optional}},
		Attrs:   []ir.AttrParam{optional("name", ir.StringKind), ir.Flag("use_local_scope"), ir.Flag("skip_regions")},
		Format:  "$target attr-dict (`:` type($target)^)?",
		View:    ir.ViewAs[PrintOp],
	})
	EmitRemark = define("debug.emit_remark_at", "Shows a message at each target.", Edits, &ir.OpDef{
		View:   ViewAs[EmitRemarkOp],
		Attrs:  []ir.AttrParam{{Name: "message", Kind: ir.StringKind}},
		Format: "$target `,` $message" + targetType,
	})
)

// The views of these ops.
type (
	MatchOp        struct{ StepOp }
	GetParentOp    struct{ StepOp }
	GetProducerOp  struct{ StepOp }
	GetConsumersOp struct{ StepOp }
	GetResultOp    struct{ StepOp }
	SplitOp        struct{ StepOp }
	AnnotateOp     struct{ StepOp }
	EmitRemarkOp   struct{ StepOp }
	MergeOp        struct{ *ir.Op }
	ConstantOp     struct{ *ir.Op }
	PrintOp        struct{ *ir.Op }
)

// An Interface is a family of ops that a [Match] may ask for.
type Interface int64

// The interfaces.
const (
	LinalgInterface Interface = iota
	TilingInterface
	LoopLikeInterface
)

// Interface returns the family that the ops must belong to, if there is one.
func (m MatchOp) Interface() (family Interface, given bool) {
	return Interface(m.IntAttr("interface")), m.HasAttr("interface")
}

// Ops returns the names of which the ops must have one, if there is such a list.
func (m MatchOp) Ops() (names []ir.Attr, given bool) { return m.ArrayAttr("ops"), m.HasAttr("ops") }

// OpAttrs returns the attributes that the ops must have.
func (m MatchOp) OpAttrs() []ir.NamedAttr {
	attrs, _ := m.Attr("op_attrs").(*ir.DictAttr)
	return attrs.Entries()
}

// FilterResultType returns the type that the one result of the ops must have, or nil.
func (m MatchOp) FilterResultType() ir.Type {
	if !m.HasAttr("filter_result_type") {
		return nil
	}
	return m.TypeAttr("filter_result_type")
}

// FilterOperandTypes returns the types that the operands of the ops must have, if there is such a list.
func (m MatchOp) FilterOperandTypes() (types []ir.Attr, given bool) {
	return m.ArrayAttr("filter_operand_types"), m.HasAttr("filter_operand_types")
}

// OverflowResult returns the result that takes the ops for which there is no other, if there is one.
func (s SplitOp) OverflowResult() (result int, ok bool) {
	result = int(s.IntAttr("overflow_result"))
	return result, s.HasAttr("overflow_result") && result >= 0 && result < s.NumResults()
}
