// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package x86vector

import "github.com/irscope/irscope/ir"

// K returns the operand 'k'.
func (op CompressOp) K() *ir.Value { return op.Operand(0) }

// A returns the operand 'a'.
func (op CompressOp) A() *ir.Value { return op.Operand(1) }

// Src returns the operand 'src', or nil.
func (op CompressOp) Src() *ir.Value { return op.Input("src") }

// ConstantSrc returns the attribute 'constant_src'.
func (op CompressOp) ConstantSrc() ir.Attr { return op.Attr("constant_src") }
