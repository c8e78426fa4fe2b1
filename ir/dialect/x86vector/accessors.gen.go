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

// Src returns the operand 'src'.
func (op RoundScaleOp) Src() *ir.Value { return op.Operand(0) }

// K returns the operand 'k'.
func (op RoundScaleOp) K() *ir.Value { return op.Operand(1) }

// A returns the operand 'a'.
func (op RoundScaleOp) A() *ir.Value { return op.Operand(2) }

// Imm returns the operand 'imm'.
func (op RoundScaleOp) Imm() *ir.Value { return op.Operand(3) }

// Rounding returns the operand 'rounding'.
func (op RoundScaleOp) Rounding() *ir.Value { return op.Operand(4) }

// Src returns the operand 'src'.
func (op ScaleOp) Src() *ir.Value { return op.Operand(0) }

// A returns the operand 'a'.
func (op ScaleOp) A() *ir.Value { return op.Operand(1) }

// B returns the operand 'b'.
func (op ScaleOp) B() *ir.Value { return op.Operand(2) }

// K returns the operand 'k'.
func (op ScaleOp) K() *ir.Value { return op.Operand(3) }

// Rounding returns the operand 'rounding'.
func (op ScaleOp) Rounding() *ir.Value { return op.Operand(4) }
