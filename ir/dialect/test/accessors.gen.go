// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package test

import "github.com/irscope/irscope/ir"

// Umin returns the attribute 'umin'.
func (op boundsOp) Umin() ir.Attr { return op.Attr("umin") }

// Umax returns the attribute 'umax'.
func (op boundsOp) Umax() ir.Attr { return op.Attr("umax") }

// Smin returns the attribute 'smin'.
func (op boundsOp) Smin() ir.Attr { return op.Attr("smin") }

// Smax returns the attribute 'smax'.
func (op boundsOp) Smax() ir.Attr { return op.Attr("smax") }

// InputValue returns the operand 'input'.
func (op conditionalOp) InputValue() *ir.Value { return op.Operand(0) }

// InputValue returns the operand 'input'.
func (op inPlaceFoldOp) InputValue() *ir.Value { return op.Operand(0) }

// AttrAttr returns the attribute 'attr'.
func (op inPlaceFoldOp) AttrAttr() int64 { return op.IntAttr("attr") }

// Values returns the operands 'values'.
func (op loopOp) Values() []*ir.Value { return op.Inputs("values") }
