// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package complex

import "github.com/irscope/irscope/ir"

// Value returns the attribute 'value'.
func (op ConstantOp) Value() []ir.Attr { return op.ArrayAttr("value") }
