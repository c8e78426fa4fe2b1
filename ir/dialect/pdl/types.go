package pdl

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

var (
	attributeDef = &ir.TypeDef{Name: "pdl.attribute", Summary: "A handle to an attribute."}
	operationDef = &ir.TypeDef{Name: "pdl.operation", Summary: "A handle to an op."}
	typeDef      = &ir.TypeDef{Name: "pdl.type", Summary: "A handle to a type."}
	valueDef     = &ir.TypeDef{Name: "pdl.value", Summary: "A handle to a value."}

	rangeElement = &ir.Enum{Cases: []string{"attribute", "operation", "type", "value"}, Storage: ir.I32}
	rangeDef     = &ir.TypeDef{
		Name:    "pdl.range",
		Summary: "A handle to any number of attributes, ops, types or values.",
		Params:  []ir.AttrParam{{Name: "element", Kind: rangeElement.Kind()}},
		Format:  "`<` $element `>`",
	}
)

// The types of handle to one thing.
var (
	AttributeType ir.Type = attributeDef.Get()
	OperationType ir.Type = operationDef.Get()
	TypeType      ir.Type = typeDef.Get()
	ValueType     ir.Type = valueDef.Get()
)

// The types of range that ops take.
var (
	TypeRange  = RangeOf(TypeType)
	ValueRange = RangeOf(ValueType)
)

// RangeOf returns the range type of a handle, which is itself for a range, or nil for another type.
func RangeOf(t ir.Type) ir.Type {
	if rangeDef.Has(t) {
		return t
	}
	element := slices.Index([]ir.Type{AttributeType, OperationType, TypeType, ValueType}, t)
	if element < 0 {
		return nil
	}
	return rangeDef.Get(rangeElement.Attr(int64(element)))
}
