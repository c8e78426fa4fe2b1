// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package scf

import "github.com/irscope/irscope/ir"

// NoInline returns the attribute 'no_inline'.
func (op ExecuteRegionOp) NoInline() bool { return op.HasAttr("no_inline") }

// UnsignedCmp returns the attribute 'unsignedCmp'.
func (op ForOp) UnsignedCmp() bool { return op.HasAttr("unsignedCmp") }

// StaticLowerBound returns the attribute 'staticLowerBound'.
func (op ForallOp) StaticLowerBound() []int64 { return op.IntsAttr("staticLowerBound") }

// StaticUpperBound returns the attribute 'staticUpperBound'.
func (op ForallOp) StaticUpperBound() []int64 { return op.IntsAttr("staticUpperBound") }

// StaticStep returns the attribute 'staticStep'.
func (op ForallOp) StaticStep() []int64 { return op.IntsAttr("staticStep") }

// Mapping returns the attribute 'mapping'.
func (op ForallOp) Mapping() []ir.Attr { return op.ArrayAttr("mapping") }

// Index returns the operand 'index'.
func (op IndexSwitchOp) Index() *ir.Value { return op.Operand(0) }

// Inits returns the operands 'inits'.
func (op WhileOp) Inits() []*ir.Value { return op.Inputs("inits") }
