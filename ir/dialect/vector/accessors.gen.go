// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
)

// Base returns the operand 'base'.
func (op AccessOp) Base() *ir.Value { return op.Input("base") }

// Source returns the operand 'source'.
func (op BitcastOp) Source() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op BroadcastOp) Source() *ir.Value { return op.Operand(0) }

// MaskDimSizes returns the attribute 'mask_dim_sizes'.
func (op ConstantMaskOp) MaskDimSizes() []int64 { return op.IntsAttr("mask_dim_sizes") }

// Lhs returns the operand 'lhs'.
func (op ContractOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op ContractOp) Rhs() *ir.Value { return op.Operand(1) }

// Acc returns the operand 'acc'.
func (op ContractOp) Acc() *ir.Value { return op.Operand(2) }

// IndexingMaps returns the attribute 'indexing_maps'.
func (op ContractOp) IndexingMaps() []ir.Attr { return op.ArrayAttr("indexing_maps") }

// IteratorTypes returns the attribute 'iterator_types'.
func (op ContractOp) IteratorTypes() []ir.Attr { return op.ArrayAttr("iterator_types") }

// Kind returns the attribute 'kind'.
func (op ContractOp) Kind() int64 { return op.IntAttr("kind") }

// Bounds returns the operands 'bounds'.
func (op CreateMaskOp) Bounds() []*ir.Value { return op.Inputs("bounds") }

// Source returns the operand 'source'.
func (op DeinterleaveOp) Source() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op ExtractOp) Source() *ir.Value { return op.Operand(0) }

// Position returns the operands 'position'.
func (op ExtractOp) Position() []*ir.Value { return op.Inputs("position") }

// StaticPosition returns the attribute 'static_position'.
func (op ExtractOp) StaticPosition() []int64 { return op.IntsAttr("static_position") }

// Source returns the operand 'source'.
func (op ExtractSliceOp) Source() *ir.Value { return op.Operand(0) }

// Sizes returns the attribute 'sizes'.
func (op ExtractSliceOp) Sizes() []int64 { return op.IntsAttr("sizes") }

// Strides returns the attribute 'strides'.
func (op ExtractSliceOp) Strides() []int64 { return op.IntsAttr("strides") }

// Elements returns the operands 'elements'.
func (op FromElementsOp) Elements() []*ir.Value { return op.Inputs("elements") }

// Value returns the operand 'value'.
func (op InsertOp) Value() *ir.Value { return op.Operand(0) }

// Dest returns the operand 'dest'.
func (op InsertOp) Dest() *ir.Value { return op.Operand(1) }

// Position returns the operands 'position'.
func (op InsertOp) Position() []*ir.Value { return op.Inputs("position") }

// StaticPosition returns the attribute 'static_position'.
func (op InsertOp) StaticPosition() []int64 { return op.IntsAttr("static_position") }

// Value returns the operand 'value'.
func (op InsertSliceOp) Value() *ir.Value { return op.Operand(0) }

// Dest returns the operand 'dest'.
func (op InsertSliceOp) Dest() *ir.Value { return op.Operand(1) }

// Offsets returns the attribute 'offsets'.
func (op InsertSliceOp) Offsets() []int64 { return op.IntsAttr("offsets") }

// Strides returns the attribute 'strides'.
func (op InsertSliceOp) Strides() []int64 { return op.IntsAttr("strides") }

// Mask returns the operand 'mask'.
func (op MaskOp) Mask() *ir.Value { return op.Operand(0) }

// Passthru returns the operand 'passthru', or nil.
func (op MaskOp) Passthru() *ir.Value { return op.Input("passthru") }

// Source returns the operand 'source'.
func (op MultiReductionOp) Source() *ir.Value { return op.Operand(0) }

// Acc returns the operand 'acc'.
func (op MultiReductionOp) Acc() *ir.Value { return op.Operand(1) }

// Kind returns the attribute 'kind'.
func (op MultiReductionOp) Kind() int64 { return op.IntAttr("kind") }

// ReductionDims returns the attribute 'reduction_dims'.
func (op MultiReductionOp) ReductionDims() []int64 { return op.IntsAttr("reduction_dims") }

// Lhs returns the operand 'lhs'.
func (op OuterProductOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op OuterProductOp) Rhs() *ir.Value { return op.Operand(1) }

// Acc returns the operand 'acc', or nil.
func (op OuterProductOp) Acc() *ir.Value { return op.Input("acc") }

// Kind returns the attribute 'kind'.
func (op OuterProductOp) Kind() int64 { return op.IntAttr("kind") }

// Source returns the operand 'source', or nil.
func (op PrintOp) Source() *ir.Value { return op.Input("source") }

// StringLiteral returns the attribute 'stringLiteral'.
func (op PrintOp) StringLiteral() string { return op.StringAttr("stringLiteral") }

// Source returns the operand 'source'.
func (op ReductionOp) Source() *ir.Value { return op.Operand(0) }

// Acc returns the operand 'acc', or nil.
func (op ReductionOp) Acc() *ir.Value { return op.Input("acc") }

// Kind returns the attribute 'kind'.
func (op ReductionOp) Kind() int64 { return op.IntAttr("kind") }

// Fastmath returns the attribute 'fastmath'.
func (op ReductionOp) Fastmath() int64 { return op.IntAttr("fastmath") }

// Pos returns the attribute 'pos'.
func (op ScalableRunOp) Pos() int64 { return op.IntAttr("pos") }

// Source returns the operand 'source'.
func (op ScanOp) Source() *ir.Value { return op.Operand(0) }

// Initial returns the operand 'initial'.
func (op ScanOp) Initial() *ir.Value { return op.Operand(1) }

// Kind returns the attribute 'kind'.
func (op ScanOp) Kind() int64 { return op.IntAttr("kind") }

// ReductionDim returns the attribute 'reduction_dim'.
func (op ScanOp) ReductionDim() int64 { return op.IntAttr("reduction_dim") }

// Inclusive returns the attribute 'inclusive'.
func (op ScanOp) Inclusive() bool { return op.IntAttr("inclusive") != 0 }

// Source returns the operand 'source'.
func (op ShapeCastOp) Source() *ir.Value { return op.Operand(0) }

// V1 returns the operand 'v1'.
func (op ShuffleOp) V1() *ir.Value { return op.Operand(0) }

// V2 returns the operand 'v2'.
func (op ShuffleOp) V2() *ir.Value { return op.Operand(1) }

// Mask returns the attribute 'mask'.
func (op ShuffleOp) Mask() []int64 { return op.IntsAttr("mask") }

// Source returns the operand 'source'.
func (op ToElementsOp) Source() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op TransposeOp) Source() *ir.Value { return op.Operand(0) }

// Source returns the operand 'source'.
func (op TypeCastOp) Source() *ir.Value { return op.Operand(0) }

// PermutationMap returns the attribute 'permutation_map'.
func (op TransferOp) PermutationMap() *expr.Map { return op.MapAttr("permutation_map") }
