// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package fn

import "github.com/irscope/irscope/ir"

// ArgAttrs returns the attribute 'arg_attrs'.
func (op CallIndirectOp) ArgAttrs() []ir.Attr { return op.ArrayAttr("arg_attrs") }

// ResAttrs returns the attribute 'res_attrs'.
func (op CallIndirectOp) ResAttrs() []ir.Attr { return op.ArrayAttr("res_attrs") }

// ArgAttrs returns the attribute 'arg_attrs'.
func (op CallOp) ArgAttrs() []ir.Attr { return op.ArrayAttr("arg_attrs") }

// ResAttrs returns the attribute 'res_attrs'.
func (op CallOp) ResAttrs() []ir.Attr { return op.ArrayAttr("res_attrs") }

// NoInline returns the attribute 'no_inline'.
func (op CallOp) NoInline() bool { return op.HasAttr("no_inline") }

// Value returns the attribute 'value'.
func (op ConstantOp) Value() ir.Attr { return op.Attr("value") }

// SymName returns the attribute 'sym_name'.
func (op FuncOp) SymName() string { return op.StringAttr("sym_name") }

// SymVisibility returns the attribute 'sym_visibility'.
func (op FuncOp) SymVisibility() string { return op.StringAttr("sym_visibility") }

// ArgAttrs returns the attribute 'arg_attrs'.
func (op FuncOp) ArgAttrs() []ir.Attr { return op.ArrayAttr("arg_attrs") }

// ResAttrs returns the attribute 'res_attrs'.
func (op FuncOp) ResAttrs() []ir.Attr { return op.ArrayAttr("res_attrs") }

// NoInline returns the attribute 'no_inline'.
func (op FuncOp) NoInline() bool { return op.HasAttr("no_inline") }
