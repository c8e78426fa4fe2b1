// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package cf

import "github.com/irscope/irscope/ir"

// Condition returns the operand 'condition'.
func (op AssertOp) Condition() *ir.Value { return op.Operand(0) }

// Msg returns the attribute 'msg'.
func (op AssertOp) Msg() string { return op.StringAttr("msg") }

// Condition returns the operand 'condition'.
func (op CondBrOp) Condition() *ir.Value { return op.Operand(0) }

// IfTrue returns the operands 'ifTrue'.
func (op CondBrOp) IfTrue() []*ir.Value { return op.Inputs("ifTrue") }

// IfFalse returns the operands 'ifFalse'.
func (op CondBrOp) IfFalse() []*ir.Value { return op.Inputs("ifFalse") }

// BranchWeights returns the attribute 'branch_weights'.
func (op CondBrOp) BranchWeights() []int64 { return op.IntsAttr("branch_weights") }

// Flag returns the operand 'flag'.
func (op SwitchOp) Flag() *ir.Value { return op.Operand(0) }

// IfDefault returns the operands 'ifDefault'.
func (op SwitchOp) IfDefault() []*ir.Value { return op.Inputs("ifDefault") }

// IfCase returns the operands 'ifCase'.
func (op SwitchOp) IfCase() []*ir.Value { return op.Inputs("ifCase") }

// CaseValues returns the attribute 'case_values'.
func (op SwitchOp) CaseValues() ir.Attr { return op.Attr("case_values") }

// CaseOperandSegments returns the attribute 'case_operand_segments'.
func (op SwitchOp) CaseOperandSegments() []int64 { return op.IntsAttr("case_operand_segments") }
