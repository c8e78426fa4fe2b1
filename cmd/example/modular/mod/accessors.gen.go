// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package mod

import "github.com/irscope/irscope/ir"

// Lhs returns the operand 'lhs'.
func (op BinaryOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op BinaryOp) Rhs() *ir.Value { return op.Operand(1) }

// Residue returns the operand 'residue'.
func (op LiftOp) Residue() *ir.Value { return op.Operand(0) }

// Base returns the operand 'base'.
func (op PowersOp) Base() *ir.Value { return op.Operand(0) }

// Dest returns the operand 'dest'.
func (op PowersOp) Dest() *ir.Value { return op.Operand(1) }

// Integer returns the operand 'integer'.
func (op ReduceOp) Integer() *ir.Value { return op.Operand(0) }
