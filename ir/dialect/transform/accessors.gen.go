// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package transform

import "github.com/irscope/irscope/ir"

// Targets returns the operands 'targets'.
func (op ForeachOp) Targets() []*ir.Value { return op.Inputs("targets") }

// Target returns the attribute 'target'.
func (op IncludeOp) Target() ir.Attr { return op.Attr("target") }

// FailurePropagationMode returns the attribute 'failure_propagation_mode'.
func (op IncludeOp) FailurePropagationMode() int64 { return op.IntAttr("failure_propagation_mode") }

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

// Root returns the operand 'root', or nil.
func (op SequenceOp) Root() *ir.Value { return op.Input("root") }

// ExtraBindings returns the operands 'extra_bindings'.
func (op SequenceOp) ExtraBindings() []*ir.Value { return op.Inputs("extra_bindings") }

// FailurePropagationMode returns the attribute 'failure_propagation_mode'.
func (op SequenceOp) FailurePropagationMode() int64 { return op.IntAttr("failure_propagation_mode") }

// Target returns the operand 'target'.
func (op StepOp) Target() *ir.Value { return op.Operand(0) }
