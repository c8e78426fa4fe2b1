// Package pdl defines rewrite patterns as IR: ops that describe what to match, and what to build.
package pdl

import (
	"github.com/irscope/irscope/ir"
)

var ops ir.OpList

// Dialect is the pdl dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name: "pdl", Summary: "Rewrite patterns, written as IR.", Ops: &ops,
	Types: []*ir.TypeDef{attributeDef, operationDef, typeDef, valueDef, rangeDef},
})

var (
	anyHandle = ir.Such("a pdl handle", func(t ir.Type) bool { return RangeOf(t) != nil })
	values    = ir.Such("!pdl.value or a range of them", func(t ir.Type) bool { return RangeOf(t) == ValueRange })
	types     = ir.Such("!pdl.type or a range of them", func(t ir.Type) bool { return RangeOf(t) == TypeRange })
	inRewrite = []string{"pdl.rewrite"}
	inPattern = []string{"pdl.pattern"}
)

func one(name string, t ir.Type) ir.Param { return ir.Param{Name: name, Type: ir.Exactly(t)} }

func optional(name string, t ir.Type) ir.Param {
	return ir.Param{Name: name, Type: ir.Exactly(t), Arity: ir.Optional}
}

func many(name string, c ir.Constraint) ir.Param {
	return ir.Param{Name: name, Type: c, Arity: ir.Variadic}
}

// The ops that hold a pattern's two halves.
var (
	Pattern = ops.Add(&ir.OpDef{
		Name: "pdl.pattern", Summary: "What to match, ending in a pdl.rewrite that says what to do.",
		Attrs: []ir.AttrParam{
			{Name: "benefit", Kind: ir.AttrKind{Type: ir.I16}},
			{Name: ir.SymName, Kind: ir.SymbolName, Optional: true},
		},
		Regions: []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
		Traits:  ir.IsolatedFromAbove | ir.Symbol, DefaultDialect: "pdl",
		Format: "($sym_name^)? `:` `benefit` `(` $benefit `)` attr-dict-with-keyword $body",
		View:   ir.ViewAs[PatternOp],
	})
	Rewrite = ops.Add(&ir.OpDef{
		Name: "pdl.rewrite", Summary: "The changes that a pattern makes once it has matched.",
		Inputs:  []ir.Param{optional("root", OperationType), many("args", anyHandle)},
		Attrs:   []ir.AttrParam{{Name: "name", Kind: ir.StringKind, Optional: true}},
		Regions: []ir.RegionParam{{Name: "body", Blocks: ir.AtMostOneBlock}},
		Traits:  ir.Terminator | ir.NoTerminator | ir.NoRegionArguments, Parents: inPattern, DefaultDialect: "pdl",
		Format: "($root^)? (`with` $name^ (`(` $args^ `:` type($args) `)`)?)? ($body^)? attr-dict-with-keyword",
		View:   ir.ViewAs[RewriteOp],
	})
)

// The ops that stand for parts of the IR.
var (
	Attribute = ops.Add(&ir.OpDef{
		Name: "pdl.attribute", Summary: "An attribute: any, one of a type, or a constant.",
		Inputs: []ir.Param{optional("type", TypeType)}, Results: []ir.Param{one("attribute", AttributeType)},
		Attrs:  []ir.AttrParam{{Name: "value", Optional: true}},
		Format: "(`:` $type^)? (`=` $value^)? attr-dict-with-keyword",
		View:   ir.ViewAs[AttributeOp],
	})
	Operand = ops.Add(&ir.OpDef{
		Name: "pdl.operand", Summary: "Any value, or one of a type.", Parents: inPattern,
		Inputs: []ir.Param{optional("type", TypeType)}, Results: []ir.Param{one("value", ValueType)},
		Format: "(`:` $type^)? attr-dict",
		View:   ir.ViewAs[OperandOp],
	})
	Operands = ops.Add(&ir.OpDef{
		Name: "pdl.operands", Summary: "Any number of values, perhaps of given types.", Parents: inPattern,
		Inputs: []ir.Param{optional("type", TypeRange)}, Results: []ir.Param{one("values", ValueRange)},
		Format: "(`:` $type^)? attr-dict",
		View:   ir.ViewAs[OperandOp],
	})
	Type = ops.Add(&ir.OpDef{
		Name: "pdl.type", Summary: "Any type, or a given one.", Results: []ir.Param{one("type", TypeType)},
		Attrs:  []ir.AttrParam{{Name: "constantType", Kind: ir.TypeKind, Optional: true}},
		Format: "attr-dict (`:` $constantType^)?",
		View:   ir.ViewAs[TypeOp],
	})
	Types = ops.Add(&ir.OpDef{
		Name: "pdl.types", Summary: "Any number of types, or given ones.", Results: []ir.Param{one("types", TypeRange)},
		Attrs:  []ir.AttrParam{{Name: "constantTypes", Kind: ir.ListOf(ir.TypeKind), Optional: true}},
		Format: "attr-dict (`:` $constantTypes^)?",
		View:   ir.ViewAs[TypesOp],
	})
	Operation = ops.Add(&ir.OpDef{
		Name: "pdl.operation", Summary: "An op to match or, within a pdl.rewrite, to create.",
		Inputs: []ir.Param{
			many("operands", values), many("attributes", ir.Exactly(AttributeType)), many("types", types),
		},
		Results: []ir.Param{one("op", OperationType)},
		Attrs: []ir.AttrParam{
			{Name: "opName", Kind: ir.StringKind, Optional: true},
			{Name: "attributeValueNames", Kind: ir.ListOf(ir.StringKind)},
		},
		Format: "($opName^)? (`(` $operands^ `:` type($operands) `)`)? custom<Attributes>($attributeValueNames, $attributes)" +
			"(`->` `(` $types^ `:` type($types) `)`)? attr-dict",
		View: ir.ViewAs[OperationOp],
	})
	Result = ops.Add(&ir.OpDef{
		Name: "pdl.result", Summary: "One result of an op.", Traits: ir.Pure,
		Inputs: []ir.Param{one("parent", OperationType)}, Results: []ir.Param{one("value", ValueType)},
		Attrs:  []ir.AttrParam{{Name: "index", Kind: ir.I32Kind}},
		Format: "$index `of` $parent attr-dict",
		View:   ir.ViewAs[ResultOp],
	})
	Results = ops.Add(&ir.OpDef{
		Name: "pdl.results", Summary: "All the results of an op, or one group of them.", Traits: ir.Pure,
		Inputs: []ir.Param{one("parent", OperationType)}, Results: []ir.Param{{Name: "values", Type: values}},
		Attrs:  []ir.AttrParam{{Name: "index", Kind: ir.I32Kind, Optional: true}},
		Format: "($index^)? `of` $parent custom<GroupType> attr-dict",
		View:   ir.ViewAs[ResultsOp],
	})
	Range = ops.Add(&ir.OpDef{
		Name: "pdl.range", Summary: "Joins values or types into a range.", Traits: ir.Pure, Parents: inRewrite,
		Inputs:  []ir.Param{many("parts", anyHandle)},
		Results: []ir.Param{{Name: "range", Type: ir.OneOf(ir.Exactly(ValueRange), ir.Exactly(TypeRange))}},
		Format:  "($parts^ `:` type($parts))? custom<RangeType> attr-dict",
		View:    ir.ViewAs[RangeOp],
	})
)

// The ops that test and change.
var (
	Constraint = ops.Add(&ir.OpDef{
		Name: "pdl.apply_native_constraint", Summary: "Requires a built-in condition to hold.", Parents: inPattern,
		Inputs: []ir.Param{many("args", anyHandle)}, Results: []ir.Param{many("results", anyHandle)},
		Attrs: []ir.AttrParam{
			{Name: "name", Kind: ir.StringKind},
			{Name: "isNegated", Kind: ir.BoolKind, Default: ir.NewBool(false)},
		},
		Format: "$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict",
		View:   ir.ViewAs[ConstraintOp],
	})
	Native = ops.Add(&ir.OpDef{
		Name: "pdl.apply_native_rewrite", Summary: "Calls a built-in helper.", Parents: inRewrite,
		Inputs: []ir.Param{many("args", anyHandle)}, Results: []ir.Param{many("results", anyHandle)},
		Attrs:  []ir.AttrParam{{Name: "name", Kind: ir.StringKind}},
		Format: "$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict",
		View:   ir.ViewAs[NativeOp],
	})
	Erase = ops.Add(&ir.OpDef{
		Name: "pdl.erase", Summary: "Erases an op.", Parents: inRewrite,
		Inputs: []ir.Param{one("target", OperationType)}, Format: "$target attr-dict",
		View: ir.ViewAs[EraseOp],
	})
	Replace = ops.Add(&ir.OpDef{
		Name: "pdl.replace", Summary: "Replaces an op by another, or by values.", Parents: inRewrite,
		Inputs: []ir.Param{one("target", OperationType), optional("operation", OperationType), many("values", values)},
		Format: "$target `with` (`(` $values^ `:` type($values) `)`)? ($operation^)? attr-dict",
		View:   ir.ViewAs[ReplaceOp],
	})
)

// The views of the ops.
type (
	PatternOp    struct{ *ir.Op }
	RewriteOp    struct{ *ir.Op }
	AttributeOp  struct{ *ir.Op }
	OperandOp    struct{ *ir.Op } // also of [Operands]
	TypeOp       struct{ *ir.Op }
	TypesOp      struct{ *ir.Op }
	OperationOp  struct{ *ir.Op }
	ResultOp     struct{ *ir.Op }
	ResultsOp    struct{ *ir.Op }
	RangeOp      struct{ *ir.Op }
	ConstraintOp struct{ *ir.Op }
	NativeOp     struct{ *ir.Op }
	EraseOp      struct{ *ir.Op }
	ReplaceOp    struct{ *ir.Op }
)

// Constant returns the type that the handle stands for, or nil if it may be any.
func (op TypeOp) Constant() ir.Type {
	if !op.HasAttr("constantType") {
		return nil
	}
	return op.ConstantType()
}

// Constant returns the types that the handle stands for, or nil if they may be any.
func (op TypesOp) Constant() []ir.Type {
	if !op.HasAttr("constantTypes") {
		return nil
	}
	types := []ir.Type{}
	for _, t := range op.ConstantTypes() {
		types = append(types, t.(*ir.TypeAttr).Value)
	}
	return types
}

// OperandHandles returns the handles of the operands of the op that is matched or made.
func (op OperationOp) OperandHandles() []*ir.Value { return op.Inputs("operands") }

// AttributeName returns the name that goes with one of [OperationOp.Attributes].
func (op OperationOp) AttributeName(i int) string {
	return op.AttributeValueNames()[i].(*ir.StringAttr).Value
}

// SetOpName requires the op that is matched to have a name.
func (op OperationOp) SetOpName(name string) { op.SetAttr("opName", ir.NewString(name)) }

// SetBenefit says how early the pattern is tried.
func (op PatternOp) SetBenefit(benefit int64) { op.SetAttr("benefit", ir.NewInt(ir.I16, benefit)) }

// Rewrite returns the second half of the pattern.
func (op PatternOp) Rewrite() RewriteOp { return RewriteOp{op.Body().Last()} }

// Group returns which group of results is selected, unless it is all of them.
func (op ResultsOp) Group() (index int, ok bool) {
	return int(op.Index()), op.HasAttr("index")
}

// NativeName returns the name of the helper that an op calls, or "".
func NativeName(op *ir.Op) string {
	if op.Is(Constraint) || op.Is(Native) || op.Is(Rewrite) {
		return op.StringAttr("name")
	}
	return ""
}
