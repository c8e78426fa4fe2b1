// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package builtin

import "github.com/irscope/irscope/ir"

// InputsList returns the operands 'inputs'.
func (op CastOp) InputsList() []*ir.Value { return op.Inputs("inputs") }

// SymName returns the attribute 'sym_name'.
func (op ModuleOp) SymName() string { return op.StringAttr("sym_name") }

// SymVisibility returns the attribute 'sym_visibility'.
func (op ModuleOp) SymVisibility() string { return op.StringAttr("sym_visibility") }
