// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package tensor

import "github.com/irscope/irscope/ir"

// Source returns the operand 'source'.
func (op BitcastOp) Source() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op CastOp) Source() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op CollapseShapeOp) Source() *ir.Value { return op.Operand(0) }

// Reassociation returns the attribute 'reassociation'.
func (op CollapseShapeOp) Reassociation() []ir.Attr { return op.ArrayAttr("reassociation") }

// InputsList returns the operands 'inputs'.
func (op ConcatOp) InputsList() []*ir.Value { return op.Inputs("inputs") }

// Dim returns the attribute 'dim'.
func (op ConcatOp) Dim() int64 { return op.IntAttr("dim") }

// Source returns the operand 'source'.
func (op ExpandShapeOp) Source() *ir.Value { return op.Operand(0) }

// OutputShape returns the operands 'output_shape'.
func (op ExpandShapeOp) OutputShape() []*ir.Value { return op.Inputs("output_shape") }

// Reassociation returns the attribute 'reassociation'.
func (op ExpandShapeOp) Reassociation() []ir.Attr { return op.ArrayAttr("reassociation") }

// StaticOutputShape returns the attribute 'static_output_shape'.
func (op ExpandShapeOp) StaticOutputShape() []int64 { return op.IntsAttr("static_output_shape") }

// Tensor returns the operand 'tensor'.
func (op ExtractOp) Tensor() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op ExtractSliceOp) Source() *ir.Value { return op.Operand(0) }

// Offsets returns the operands 'offsets'.
func (op ExtractSliceOp) Offsets() []*ir.Value { return op.Inputs("offsets") }

// Sizes returns the operands 'sizes'.
func (op ExtractSliceOp) Sizes() []*ir.Value { return op.Inputs("sizes") }

// Strides returns the operands 'strides'.
func (op ExtractSliceOp) Strides() []*ir.Value { return op.Inputs("strides") }

// StaticOffsets returns the attribute 'static_offsets'.
func (op ExtractSliceOp) StaticOffsets() []int64 { return op.IntsAttr("static_offsets") }

// StaticSizes returns the attribute 'static_sizes'.
func (op ExtractSliceOp) StaticSizes() []int64 { return op.IntsAttr("static_sizes") }

// StaticStrides returns the attribute 'static_strides'.
func (op ExtractSliceOp) StaticStrides() []int64 { return op.IntsAttr("static_strides") }

// Elements returns the operands 'elements'.
func (op FromElementsOp) Elements() []*ir.Value { return op.Inputs("elements") }

// Source returns the operand 'source'.
func (op GatherOp) Source() *ir.Value { return op.Operand(0) }

// Indices returns the operand 'indices'.
func (op GatherOp) Indices() *ir.Value { return op.Operand(1) }

// GatherDims returns the attribute 'gather_dims'.
func (op GatherOp) GatherDims() []int64 { return op.IntsAttr("gather_dims") }

// Unique returns the attribute 'unique'.
func (op GatherOp) Unique() bool { return op.HasAttr("unique") }

// Sizes returns the operands 'sizes'.
func (op GenerateOp) Sizes() []*ir.Value { return op.Inputs("sizes") }

// Scalar returns the operand 'scalar'.
func (op InsertOp) Scalar() *ir.Value { return op.Operand(0) }

// Dest returns the operand 'dest'.
func (op InsertOp) Dest() *ir.Value { return op.Operand(1) }

// Offsets returns the operands 'offsets'.
func (op Insertion) Offsets() []*ir.Value { return op.Inputs("offsets") }

// Sizes returns the operands 'sizes'.
func (op Insertion) Sizes() []*ir.Value { return op.Inputs("sizes") }

// Strides returns the operands 'strides'.
func (op Insertion) Strides() []*ir.Value { return op.Inputs("strides") }

// StaticOffsets returns the attribute 'static_offsets'.
func (op Insertion) StaticOffsets() []int64 { return op.IntsAttr("static_offsets") }

// StaticSizes returns the attribute 'static_sizes'.
func (op Insertion) StaticSizes() []int64 { return op.IntsAttr("static_sizes") }

// StaticStrides returns the attribute 'static_strides'.
func (op Insertion) StaticStrides() []int64 { return op.IntsAttr("static_strides") }

// Source returns the operand 'source'.
func (op PadOp) Source() *ir.Value { return op.Operand(0) }

// StaticLow returns the attribute 'static_low'.
func (op PadOp) StaticLow() []int64 { return op.IntsAttr("static_low") }

// StaticHigh returns the attribute 'static_high'.
func (op PadOp) StaticHigh() []int64 { return op.IntsAttr("static_high") }

// Nofold returns the attribute 'nofold'.
func (op PadOp) Nofold() bool { return op.HasAttr("nofold") }

// Tensor returns the operand 'tensor'.
func (op RankOp) Tensor() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op ReshapeOp) Source() *ir.Value { return op.Operand(0) }

// Shape returns the operand 'shape'.
func (op ReshapeOp) Shape() *ir.Value { return op.Operand(1) }

// Source returns the operand 'source'.
func (op ScatterOp) Source() *ir.Value { return op.Operand(0) }

// Dest returns the operand 'dest'.
func (op ScatterOp) Dest() *ir.Value { return op.Operand(1) }

// Indices returns the operand 'indices'.
func (op ScatterOp) Indices() *ir.Value { return op.Operand(2) }

// ScatterDims returns the attribute 'scatter_dims'.
func (op ScatterOp) ScatterDims() []int64 { return op.IntsAttr("scatter_dims") }

// Unique returns the attribute 'unique'.
func (op ScatterOp) Unique() bool { return op.HasAttr("unique") }

// Value returns the operand 'value'.
func (op SplatOp) Value() *ir.Value { return op.Operand(0) }

// Sizes returns the operands 'sizes'.
func (op SplatOp) Sizes() []*ir.Value { return op.Inputs("sizes") }

// Source returns the operand 'source'.
func (op DimOp) Source() *ir.Value { return op.Operand(0) }

// Index returns the operand 'index'.
func (op DimOp) Index() *ir.Value { return op.Operand(1) }
