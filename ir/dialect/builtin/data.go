package builtin

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// The built-in types and attributes are Go structs of package ir, and each has syntax of its own, without a prefix.
// These definitions give them their place in the reference.

var types = []*ir.TypeDef{
	{Name: "builtin.integer", Summary: "An integer of any width: i32, or si32 and ui32 with a sign.", Parse: noType},
	{Name: "builtin.index", Summary: "An integer as wide as an address, for sizes and subscripts.", Parse: noType},
	{Name: "builtin.float", Summary: "A floating-point number: f32, f64, bf16 and others.", Parse: noType},
	{Name: "builtin.complex", Summary: "A pair of a real and an imaginary part.", Parse: noType},
	{Name: "builtin.vector", Summary: "A fixed number of elements, as a value that lives in registers.", Parse: noType},
	{Name: "builtin.tensor", Summary: "An array as a value, which has no address and never changes.", Parse: noType},
	{Name: "builtin.memref", Summary: "A reference to an array in memory, with its sizes and layout.", Parse: noType},
	{Name: "builtin.function", Summary: "The inputs and results of a function.", Parse: noType},
	{Name: "builtin.tuple", Summary: "A list of types.", Parse: noType},
	{Name: "builtin.none", Summary: "The type of a value that holds nothing.", Parse: noType},
}

var attrs = []*ir.AttrDef{
	{Name: "builtin.integer_attr", Summary: "An integer or a boolean, with its type.", Parse: noAttr},
	{Name: "builtin.float_attr", Summary: "A floating-point number, with its type.", Parse: noAttr},
	{Name: "builtin.string", Summary: "A string of bytes.", Parse: noAttr},
	{Name: "builtin.unit", Summary: "A flag, which says something by being there.", Parse: noAttr},
	{Name: "builtin.type", Summary: "A type, where an attribute is expected.", Parse: noAttr},
	{Name: "builtin.array", Summary: "A list of attributes.", Parse: noAttr},
	{Name: "builtin.dense_array", Summary: "A flat list of numbers of one type.", Parse: noAttr},
	{Name: "builtin.dictionary", Summary: "Attributes by name.", Parse: noAttr},
	{Name: "builtin.symbol_ref", Summary: "The name of a function, global or other symbol.", Parse: noAttr},
	{Name: "builtin.dense", Summary: "The elements of a constant tensor or vector.", Parse: noAttr},
	{Name: "builtin.dense_resource", Summary: "Elements that are kept at the end of the file.", Parse: noAttr},
	{Name: "builtin.sparse", Summary: "The elements of a constant that are not zero, with their positions.", Parse: noAttr},
	{Name: "builtin.affine_map", Summary: "Affine expressions of dimensions and symbols.", Parse: noAttr},
	{Name: "builtin.affine_set", Summary: "The points at which some affine constraints hold.", Parse: noAttr},
	{Name: "builtin.strided", Summary: "The layout of a memref, as an offset and a stride for each dimension.", Parse: noAttr},
	{Name: "builtin.distinct", Summary: "An attribute that equals no other, whatever it holds.", Parse: noAttr},
	{Name: "builtin.loc", Summary: "Where an op came from.", Parse: noAttr},
}

var (
	noType syntax.TypeFunc = refusePrefix[ir.Type]
	noAttr syntax.AttrFunc = refusePrefix[ir.Attr]
)

func refusePrefix[T any](p *syntax.Parser) (none T) {
	p.Fail("a built-in type or attribute is written without its dialect, as in tensor<4xf32> or dense<1>")
	return none
}
