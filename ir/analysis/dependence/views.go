package dependence

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
)

// Accesses through two views of one buffer are compared in that buffer's subscripts:
//
//	%v = memref.subview %A[4] [8] [2]      %v[%i] is %A[4 + 2 * %i]
//
// A subscript that would not be linear, as under a dynamic stride, becomes a variable of which nothing is known.

// viewChain returns a buffer, and then each that it is a view of, for as long as subscripts translate.
func viewChain(buffer *ir.Value) []*ir.Value {
	chain := []*ir.Value{buffer}
	for op := buffer.Op(); op != nil && keepsElements(op); op = buffer.Op() {
		buffer = op.Operand(0)
		chain = append(chain, buffer)
	}
	return chain
}

// keepsElements reports whether each element of a view is an element of its source at a known place.
func keepsElements(op *ir.Op) bool {
	switch op.Def {
	case memref.Cast, memref.MemorySpaceCast, memref.AssumeAlignment, memref.Subview, memref.Transpose,
		memref.ExpandShape, memref.CollapseShape:
		return true
	}
	return false
}

// elementIn translates the element of an access through views, innermost first.
func (x *Instance) elementIn(a *Access, views []*ir.Value) []intset.Form {
	element := x.Element(a)
	for _, view := range views {
		switch op := view.Op(); op.Def {
		case memref.Subview:
			element = x.throughSubview(memref.SubviewOp{Op: op}, element)
		case memref.Transpose:
			permuted := slices.Clone(element)
			for i, dim := range (memref.TransposeOp{Op: op}).Permutation().DimPositions() {
				permuted[dim] = element[i]
			}
			element = permuted
		case memref.ExpandShape:
			element = x.collapse(element, memref.ExpandShapeOp{Op: op}.Groups(), shapes.Of(view))
		case memref.CollapseShape:
			merge := memref.CollapseShapeOp{Op: op}
			element = x.expand(element, merge.Groups(), shapes.Of(merge.Source()))
		}
	}
	return element
}

func (x *Instance) unknown() intset.Form { return intset.Var(x.AddVar()) }

func (x *Instance) throughSubview(view memref.SubviewOp, element []intset.Form) []intset.Form {
	slice, dropped := view.Slice(), view.DroppedDims()
	source := make([]intset.Form, len(slice.Offsets))
	for i, offset := range slice.Offsets {
		source[i] = x.Mixed(offset)
		if dropped[i] {
			continue
		}
		x.LessEq(intset.Const(0), element[0])
		x.Less(element[0], x.Mixed(slice.Sizes[i]))
		if stride, known := slice.Strides[i].Int(); known {
			source[i] = source[i].Add(element[0].Times(stride))
		} else {
			source[i] = x.unknown()
		}
		element = element[1:]
	}
	return source
}

// collapse returns the subscript of each group of dimensions, given those of the dimensions.
func (x *Instance) collapse(element []intset.Form, groups shapes.Groups, shape []int64) []intset.Form {
	collapsed := make([]intset.Form, len(groups))
	for i, group := range groups {
		collapsed[i] = element[group[0]]
		for _, dim := range group[1:] {
			if shape[dim] == ir.Dynamic {
				collapsed[i] = x.unknown()
				continue
			}
			x.LessEq(intset.Const(0), element[dim])
			x.Less(element[dim], intset.Const(shape[dim]))
			collapsed[i] = collapsed[i].Times(shape[dim]).Add(element[dim])
		}
	}
	return collapsed
}

// expand is the inverse of collapse.
func (x *Instance) expand(element []intset.Form, groups shapes.Groups, shape []int64) []intset.Form {
	expanded := make([]intset.Form, len(shape))
	for i := range expanded {
		expanded[i] = x.unknown()
	}
	for i, collapsed := range x.collapse(expanded, groups, shape) {
		x.Equal(collapsed, element[i])
	}
	return expanded
}
