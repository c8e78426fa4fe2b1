// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package linalg

import "github.com/irscope/irscope/ir"

// Dim returns the attribute 'dim'.
func (op IndexOp) Dim() int64 { return op.IntAttr("dim") }

// InnerTiles returns the operands 'inner_tiles'.
func (op Relayout) InnerTiles() []*ir.Value { return op.Inputs("inner_tiles") }

// OuterDimsPerm returns the attribute 'outer_dims_perm'.
func (op Relayout) OuterDimsPerm() []int64 { return op.IntsAttr("outer_dims_perm") }

// InnerDimsPos returns the attribute 'inner_dims_pos'.
func (op Relayout) InnerDimsPos() []int64 { return op.IntsAttr("inner_dims_pos") }

// StaticInnerTiles returns the attribute 'static_inner_tiles'.
func (op Relayout) StaticInnerTiles() []int64 { return op.IntsAttr("static_inner_tiles") }

// InputValue returns the operand 'input'.
func (op SoftmaxOp) InputValue() *ir.Value { return op.Operand(0) }

// Output returns the operand 'output'.
func (op SoftmaxOp) Output() *ir.Value { return op.Operand(1) }

// Dimension returns the attribute 'dimension'.
func (op SoftmaxOp) Dimension() int64 { return op.IntAttr("dimension") }

// InputValue returns the operand 'input'.
func (op WinogradOp) InputValue() *ir.Value { return op.Operand(0) }

// Output returns the operand 'output'.
func (op WinogradOp) Output() *ir.Value { return op.Operand(1) }

// Fmr returns the attribute 'fmr'.
func (op WinogradOp) Fmr() int64 { return op.IntAttr("fmr") }

// Values returns the operands 'values'.
func (op YieldOp) Values() []*ir.Value { return op.Inputs("values") }

// Doc returns the attribute 'doc'.
func (op GenericOp) Doc() string { return op.StringAttr("doc") }

// IndexingMaps returns the attribute 'indexing_maps'.
func (op GenericOp) IndexingMaps() []ir.Attr { return op.ArrayAttr("indexing_maps") }

// IteratorTypes returns the attribute 'iterator_types'.
func (op GenericOp) IteratorTypes() []ir.Attr { return op.ArrayAttr("iterator_types") }

// LibraryCall returns the attribute 'library_call'.
func (op GenericOp) LibraryCall() string { return op.StringAttr("library_call") }

// Dimensions returns the attribute 'dimensions'.
func (op ReduceOp) Dimensions() []int64 { return op.IntsAttr("dimensions") }
