// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package affine

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
)

// Memref returns the operand 'memref'.
func (op AccessOp) Memref() *ir.Value { return op.Input("memref") }

// Indices returns the operands 'indices'.
func (op AccessOp) Indices() []*ir.Value { return op.Inputs("indices") }

// Map returns the attribute 'map'.
func (op AccessOp) Map() *expr.Map { return op.MapAttr("map") }

// Map returns the attribute 'map'.
func (op ApplyOp) Map() *expr.Map { return op.MapAttr("map") }

// LowerBoundMap returns the attribute 'lowerBoundMap'.
func (op ForOp) LowerBoundMap() *expr.Map { return op.MapAttr("lowerBoundMap") }

// UpperBoundMap returns the attribute 'upperBoundMap'.
func (op ForOp) UpperBoundMap() *expr.Map { return op.MapAttr("upperBoundMap") }

// Condition returns the attribute 'condition'.
func (op IfOp) Condition() ir.Attr { return op.Attr("condition") }

// LowerBoundsMap returns the attribute 'lowerBoundsMap'.
func (op ParallelOp) LowerBoundsMap() *expr.Map { return op.MapAttr("lowerBoundsMap") }

// UpperBoundsMap returns the attribute 'upperBoundsMap'.
func (op ParallelOp) UpperBoundsMap() *expr.Map { return op.MapAttr("upperBoundsMap") }

// LowerBoundsGroups returns the attribute 'lowerBoundsGroups'.
func (op ParallelOp) LowerBoundsGroups() ir.Attr { return op.Attr("lowerBoundsGroups") }

// UpperBoundsGroups returns the attribute 'upperBoundsGroups'.
func (op ParallelOp) UpperBoundsGroups() ir.Attr { return op.Attr("upperBoundsGroups") }

// Memref returns the operand 'memref'.
func (op PrefetchOp) Memref() *ir.Value { return op.Operand(0) }

// Indices returns the operands 'indices'.
func (op PrefetchOp) Indices() []*ir.Value { return op.Inputs("indices") }

// Map returns the attribute 'map'.
func (op PrefetchOp) Map() *expr.Map { return op.MapAttr("map") }

// IsWrite returns the attribute 'isWrite'.
func (op PrefetchOp) IsWrite() bool { return op.IntAttr("isWrite") != 0 }

// LocalityHint returns the attribute 'localityHint'.
func (op PrefetchOp) LocalityHint() int64 { return op.IntAttr("localityHint") }

// IsDataCache returns the attribute 'isDataCache'.
func (op PrefetchOp) IsDataCache() bool { return op.IntAttr("isDataCache") != 0 }

// StaticBasis returns the attribute 'static_basis'.
func (op RadixOp) StaticBasis() []int64 { return op.IntsAttr("static_basis") }

// Values returns the operands 'values'.
func (op YieldOp) Values() []*ir.Value { return op.Inputs("values") }
