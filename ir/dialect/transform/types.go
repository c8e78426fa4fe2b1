package transform

import "github.com/irscope/irscope/ir"

// The types of handle, which point at the program that a schedule works on, and of parameter.
var (
	AnyOpType    = &ir.TypeDef{Name: "transform.any_op", Summary: "A handle to any number of ops, of any kind."}
	AnyValueType = &ir.TypeDef{Name: "transform.any_value", Summary: "A handle to any number of values."}
	AnyParamType = &ir.TypeDef{Name: "transform.any_param", Summary: "Any number of attributes."}

	OpType = &ir.TypeDef{
		Name:    "transform.op",
		Summary: "A handle to any number of ops, all of one name.",
		Params:  []ir.AttrParam{{Name: "operation_name", Kind: ir.StringKind}},
		Format:  "`<` $operation_name `>`",
	}
	ParamType = &ir.TypeDef{
		Name:    "transform.param",
		Summary: "Any number of integers, all of one type.",
		Params:  []ir.AttrParam{{Name: "type", Kind: ir.TypeSuch(ir.AnyInt)}},
		Format:  "`<` $type `>`",
	}
)

// RequiredOp returns the name that the ops of a handle of type t must have, or "" if any will do.
func RequiredOp(t ir.Type) string {
	if !OpType.Has(t) {
		return ""
	}
	return t.(*ir.DialectType).Params[0].(*ir.StringAttr).Value
}

func isOpHandle(t ir.Type) bool  { return AnyOpType.Has(t) || OpType.Has(t) }
func isParameter(t ir.Type) bool { return AnyParamType.Has(t) || ParamType.Has(t) }

// The constraints on the inputs and results of steps.
var (
	OpHandle    = ir.Such("a handle to ops", isOpHandle)
	ValueHandle = ir.Such("a handle to values", AnyValueType.Has)
	Parameter   = ir.Such("a parameter", isParameter)
	AnyHandle   = ir.Such("a handle or parameter", func(t ir.Type) bool { return isOpHandle(t) || AnyValueType.Has(t) || isParameter(t) })
)
