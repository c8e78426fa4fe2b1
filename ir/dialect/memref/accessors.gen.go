// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package memref

import "github.com/irscope/irscope/ir"

// Sizes returns the operands 'sizes'.
func (op AllocOp) Sizes() []*ir.Value { return op.Inputs("sizes") }

// Symbols returns the operands 'symbols'.
func (op AllocOp) Symbols() []*ir.Value { return op.Inputs("symbols") }

// Alignment returns the attribute 'alignment'.
func (op AllocOp) Alignment() int64 { return op.IntAttr("alignment") }

// Memref returns the operand 'memref'.
func (op AssumeAlignmentOp) Memref() *ir.Value { return op.Operand(0) }

// Alignment returns the attribute 'alignment'.
func (op AssumeAlignmentOp) Alignment() int64 { return op.IntAttr("alignment") }

// Value returns the operand 'value'.
func (op AtomicRMWOp) Value() *ir.Value { return op.Operand(0) }

// Kind returns the attribute 'kind'.
func (op AtomicRMWOp) Kind() int64 { return op.IntAttr("kind") }

// Source returns the operand 'source'.
func (op CastOp) Source() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op CollapseShapeOp) Source() *ir.Value { return op.Operand(0) }

// Reassociation returns the attribute 'reassociation'.
func (op CollapseShapeOp) Reassociation() []ir.Attr { return op.ArrayAttr("reassociation") }

// Source returns the operand 'source'.
func (op CopyOp) Source() *ir.Value { return op.Operand(0) }

// Target returns the operand 'target'.
func (op CopyOp) Target() *ir.Value { return op.Operand(1) }

// Tag returns the operand 'tag'.
func (op DMAWaitOp) Tag() *ir.Value { return op.Operand(0) }

// Indices returns the operands 'indices'.
func (op DMAWaitOp) Indices() []*ir.Value { return op.Inputs("indices") }

// Count returns the operand 'count'.
func (op DMAWaitOp) Count() *ir.Value { return op.Input("count") }

// Memref returns the operand 'memref'.
func (op DeallocOp) Memref() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op ExpandShapeOp) Source() *ir.Value { return op.Operand(0) }

// OutputShape returns the operands 'output_shape'.
func (op ExpandShapeOp) OutputShape() []*ir.Value { return op.Inputs("output_shape") }

// Reassociation returns the attribute 'reassociation'.
func (op ExpandShapeOp) Reassociation() []ir.Attr { return op.ArrayAttr("reassociation") }

// StaticOutputShape returns the attribute 'static_output_shape'.
func (op ExpandShapeOp) StaticOutputShape() []int64 { return op.IntsAttr("static_output_shape") }

// Source returns the operand 'source'.
func (op ExtractAlignedPointerOp) Source() *ir.Value { return op.Operand(0) }

// NameAttr returns the attribute 'name'.
func (op GetGlobalOp) NameAttr() ir.Attr { return op.Attr("name") }

// SymName returns the attribute 'sym_name'.
func (op GlobalOp) SymName() string { return op.StringAttr("sym_name") }

// SymVisibility returns the attribute 'sym_visibility'.
func (op GlobalOp) SymVisibility() string { return op.StringAttr("sym_visibility") }

// TypeAttrValue returns the attribute 'type'.
func (op GlobalOp) TypeAttrValue() ir.Type { return op.TypeAttr("type") }

// Constant returns the attribute 'constant'.
func (op GlobalOp) Constant() bool { return op.HasAttr("constant") }

// Alignment returns the attribute 'alignment'.
func (op GlobalOp) Alignment() int64 { return op.IntAttr("alignment") }

// Nontemporal returns the attribute 'nontemporal'.
func (op LoadOp) Nontemporal() bool { return op.IntAttr("nontemporal") != 0 }

// Alignment returns the attribute 'alignment'.
func (op LoadOp) Alignment() int64 { return op.IntAttr("alignment") }

// Source returns the operand 'source'.
func (op MemorySpaceCastOp) Source() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op MetadataOp) Source() *ir.Value { return op.Operand(0) }

// IsWrite returns the attribute 'isWrite'.
func (op PrefetchOp) IsWrite() bool { return op.IntAttr("isWrite") != 0 }

// LocalityHint returns the attribute 'localityHint'.
func (op PrefetchOp) LocalityHint() int64 { return op.IntAttr("localityHint") }

// IsDataCache returns the attribute 'isDataCache'.
func (op PrefetchOp) IsDataCache() bool { return op.IntAttr("isDataCache") != 0 }

// Memref returns the operand 'memref'.
func (op RankOp) Memref() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op ReallocOp) Source() *ir.Value { return op.Operand(0) }

// Size returns the operand 'size', or nil.
func (op ReallocOp) Size() *ir.Value { return op.Input("size") }

// Alignment returns the attribute 'alignment'.
func (op ReallocOp) Alignment() int64 { return op.IntAttr("alignment") }

// Source returns the operand 'source'.
func (op ReinterpretCastOp) Source() *ir.Value { return op.Operand(0) }

// Offsets returns the operands 'offsets'.
func (op ReinterpretCastOp) Offsets() []*ir.Value { return op.Inputs("offsets") }

// Sizes returns the operands 'sizes'.
func (op ReinterpretCastOp) Sizes() []*ir.Value { return op.Inputs("sizes") }

// Strides returns the operands 'strides'.
func (op ReinterpretCastOp) Strides() []*ir.Value { return op.Inputs("strides") }

// StaticOffsets returns the attribute 'static_offsets'.
func (op ReinterpretCastOp) StaticOffsets() []int64 { return op.IntsAttr("static_offsets") }

// StaticSizes returns the attribute 'static_sizes'.
func (op ReinterpretCastOp) StaticSizes() []int64 { return op.IntsAttr("static_sizes") }

// StaticStrides returns the attribute 'static_strides'.
func (op ReinterpretCastOp) StaticStrides() []int64 { return op.IntsAttr("static_strides") }

// Source returns the operand 'source'.
func (op ReshapeOp) Source() *ir.Value { return op.Operand(0) }

// Shape returns the operand 'shape'.
func (op ReshapeOp) Shape() *ir.Value { return op.Operand(1) }

// Nontemporal returns the attribute 'nontemporal'.
func (op StoreOp) Nontemporal() bool { return op.IntAttr("nontemporal") != 0 }

// Alignment returns the attribute 'alignment'.
func (op StoreOp) Alignment() int64 { return op.IntAttr("alignment") }

// Source returns the operand 'source'.
func (op SubviewOp) Source() *ir.Value { return op.Operand(0) }

// Offsets returns the operands 'offsets'.
func (op SubviewOp) Offsets() []*ir.Value { return op.Inputs("offsets") }

// Sizes returns the operands 'sizes'.
func (op SubviewOp) Sizes() []*ir.Value { return op.Inputs("sizes") }

// Strides returns the operands 'strides'.
func (op SubviewOp) Strides() []*ir.Value { return op.Inputs("strides") }

// StaticOffsets returns the attribute 'static_offsets'.
func (op SubviewOp) StaticOffsets() []int64 { return op.IntsAttr("static_offsets") }

// StaticSizes returns the attribute 'static_sizes'.
func (op SubviewOp) StaticSizes() []int64 { return op.IntsAttr("static_sizes") }

// StaticStrides returns the attribute 'static_strides'.
func (op SubviewOp) StaticStrides() []int64 { return op.IntsAttr("static_strides") }

// Source returns the operand 'source'.
func (op TransposeOp) Source() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op ViewOp) Source() *ir.Value { return op.Operand(0) }

// ByteShift returns the operand 'byte_shift'.
func (op ViewOp) ByteShift() *ir.Value { return op.Operand(1) }

// Sizes returns the operands 'sizes'.
func (op ViewOp) Sizes() []*ir.Value { return op.Inputs("sizes") }

// Source returns the operand 'source'.
func (op DimOp) Source() *ir.Value { return op.Operand(0) }

// Index returns the operand 'index'.
func (op DimOp) Index() *ir.Value { return op.Operand(1) }
