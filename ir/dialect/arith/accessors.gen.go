// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package arith

import "github.com/irscope/irscope/ir"

// In returns the operand 'in'.
func (op CastOp) In() *ir.Value { return op.Operand(0) }

// Lhs returns the operand 'lhs'.
func (op CmpFOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op CmpFOp) Rhs() *ir.Value { return op.Operand(1) }

// Fastmath returns the attribute 'fastmath'.
func (op CmpFOp) Fastmath() int64 { return op.IntAttr("fastmath") }

// Lhs returns the operand 'lhs'.
func (op CmpIOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op CmpIOp) Rhs() *ir.Value { return op.Operand(1) }

// Value returns the attribute 'value'.
func (op ConstantOp) Value() ir.Attr { return op.Attr("value") }

// Lhs returns the operand 'lhs'.
func (op ExtendedOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op ExtendedOp) Rhs() *ir.Value { return op.Operand(1) }

// Fastmath returns the attribute 'fastmath'.
func (op FloatOp) Fastmath() int64 { return op.IntAttr("fastmath") }

// Lhs returns the operand 'lhs'.
func (op IntOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op IntOp) Rhs() *ir.Value { return op.Operand(1) }

// Condition returns the operand 'condition'.
func (op SelectOp) Condition() *ir.Value { return op.Operand(0) }

// TrueValue returns the operand 'true_value'.
func (op SelectOp) TrueValue() *ir.Value { return op.Operand(1) }

// FalseValue returns the operand 'false_value'.
func (op SelectOp) FalseValue() *ir.Value { return op.Operand(2) }
