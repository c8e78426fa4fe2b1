// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package bufferization

import "github.com/irscope/irscope/ir"

// Sizes returns the operands 'sizes'.
func (op AllocTensorOp) Sizes() []*ir.Value { return op.Inputs("sizes") }

// Copy returns the operand 'copy', or nil.
func (op AllocTensorOp) Copy() *ir.Value { return op.Input("copy") }

// SizeHint returns the operand 'size_hint', or nil.
func (op AllocTensorOp) SizeHint() *ir.Value { return op.Input("size_hint") }

// MemorySpace returns the attribute 'memory_space'.
func (op AllocTensorOp) MemorySpace() ir.Attr { return op.Attr("memory_space") }

// Source returns the operand 'source'.
func (op CloneOp) Source() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op MaterializeOp) Source() *ir.Value { return op.Operand(0) }

// Dest returns the operand 'dest'.
func (op MaterializeOp) Dest() *ir.Value { return op.Operand(1) }

// Restrict returns the attribute 'restrict'.
func (op MaterializeOp) Restrict() bool { return op.HasAttr("restrict") }

// Writable returns the attribute 'writable'.
func (op MaterializeOp) Writable() bool { return op.HasAttr("writable") }

// Tensor returns the operand 'tensor'.
func (op ToBufferOp) Tensor() *ir.Value { return op.Operand(0) }

// ReadOnly returns the attribute 'read_only'.
func (op ToBufferOp) ReadOnly() bool { return op.HasAttr("read_only") }

// Buffer returns the operand 'buffer'.
func (op ToTensorOp) Buffer() *ir.Value { return op.Operand(0) }

// Restrict returns the attribute 'restrict'.
func (op ToTensorOp) Restrict() bool { return op.HasAttr("restrict") }

// Writable returns the attribute 'writable'.
func (op ToTensorOp) Writable() bool { return op.HasAttr("writable") }
