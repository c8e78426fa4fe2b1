// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package pdl

import "github.com/irscope/irscope/ir"

// TypeValue returns the operand 'type', or nil.
func (op AttributeOp) TypeValue() *ir.Value { return op.Input("type") }

// Value returns the attribute 'value'.
func (op AttributeOp) Value() ir.Attr { return op.Attr("value") }

// Args returns the operands 'args'.
func (op ConstraintOp) Args() []*ir.Value { return op.Inputs("args") }

// NameAttr returns the attribute 'name'.
func (op ConstraintOp) NameAttr() string { return op.StringAttr("name") }

// IsNegated returns the attribute 'isNegated'.
func (op ConstraintOp) IsNegated() bool { return op.IntAttr("isNegated") != 0 }

// Target returns the operand 'target'.
func (op EraseOp) Target() *ir.Value { return op.Operand(0) }

// Args returns the operands 'args'.
func (op NativeOp) Args() []*ir.Value { return op.Inputs("args") }

// NameAttr returns the attribute 'name'.
func (op NativeOp) NameAttr() string { return op.StringAttr("name") }

// TypeValue returns the operand 'type', or nil.
func (op OperandOp) TypeValue() *ir.Value { return op.Input("type") }

// Attributes returns the operands 'attributes'.
func (op OperationOp) Attributes() []*ir.Value { return op.Inputs("attributes") }

// Types returns the operands 'types'.
func (op OperationOp) Types() []*ir.Value { return op.Inputs("types") }

// OpName returns the attribute 'opName'.
func (op OperationOp) OpName() string { return op.StringAttr("opName") }

// AttributeValueNames returns the attribute 'attributeValueNames'.
func (op OperationOp) AttributeValueNames() []ir.Attr { return op.ArrayAttr("attributeValueNames") }

// Benefit returns the attribute 'benefit'.
func (op PatternOp) Benefit() int64 { return op.IntAttr("benefit") }

// SymName returns the attribute 'sym_name'.
func (op PatternOp) SymName() string { return op.StringAttr("sym_name") }

// Parts returns the operands 'parts'.
func (op RangeOp) Parts() []*ir.Value { return op.Inputs("parts") }

// Target returns the operand 'target'.
func (op ReplaceOp) Target() *ir.Value { return op.Operand(0) }

// Operation returns the operand 'operation', or nil.
func (op ReplaceOp) Operation() *ir.Value { return op.Input("operation") }

// Values returns the operands 'values'.
func (op ReplaceOp) Values() []*ir.Value { return op.Inputs("values") }

// ParentValue returns the operand 'parent'.
func (op ResultOp) ParentValue() *ir.Value { return op.Operand(0) }

// Index returns the attribute 'index'.
func (op ResultOp) Index() int64 { return op.IntAttr("index") }

// ParentValue returns the operand 'parent'.
func (op ResultsOp) ParentValue() *ir.Value { return op.Operand(0) }

// Index returns the attribute 'index'.
func (op ResultsOp) Index() int64 { return op.IntAttr("index") }

// Root returns the operand 'root', or nil.
func (op RewriteOp) Root() *ir.Value { return op.Input("root") }

// Args returns the operands 'args'.
func (op RewriteOp) Args() []*ir.Value { return op.Inputs("args") }

// NameAttr returns the attribute 'name'.
func (op RewriteOp) NameAttr() string { return op.StringAttr("name") }

// ConstantType returns the attribute 'constantType'.
func (op TypeOp) ConstantType() ir.Type { return op.TypeAttr("constantType") }

// ConstantTypes returns the attribute 'constantTypes'.
func (op TypesOp) ConstantTypes() []ir.Attr { return op.ArrayAttr("constantTypes") }
