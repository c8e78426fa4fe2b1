// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package index

import "github.com/irscope/irscope/ir"

// Lhs returns the operand 'lhs'.
func (op BinaryOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op BinaryOp) Rhs() *ir.Value { return op.Operand(1) }

// InputValue returns the operand 'input'.
func (op CastOp) InputValue() *ir.Value { return op.Operand(0) }

// Lhs returns the operand 'lhs'.
func (op CmpOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op CmpOp) Rhs() *ir.Value { return op.Operand(1) }

// Pred returns the attribute 'pred'.
func (op CmpOp) Pred() int64 { return op.IntAttr("pred") }
