package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
)

// GathersToBranches turns gathers and scatters of one row into a conditional
// access for each lane. It also takes those that no instruction can: on
// tensors, and on buffers whose elements lie apart.
var GathersToBranches = Patterns{patternFor("gather-to-branches", []*ir.OpDef{vector.Gather, vector.Scatter},
	"Access each lane under an scf.if of its own.", gatherToBranches)}

func gatherToBranches(b builder, op *ir.Op) bool {
	a := vector.AccessOp{Op: op}
	t := a.VectorType()
	switch {
	case t.Rank() != 1 || t.Scalable != nil || t.Count() > maxPieces:
		return b.Decline("it is not of one row of a fixed and moderate size")
	case vector.IsMasked(op):
		return b.Decline("it stands in a vector.mask")
	case len(a.Indices()) == 0:
		return b.Decline("its base has no dimension")
	}
	offsets := a.Offsets()
	if ir.ElemOf(offsets.Type()) != ir.Index {
		offsets = b.MakeAs(arith.IndexCast, ir.WithElem(offsets.Type(), ir.Index), offsets)
	}
	var state *ir.Value // the vector read or the tensor written so far
	if !a.Writes() {
		state = a.Passthru()
	} else if a.OnTensor() {
		state = a.Memref()
	}
	for lane := range t.Count() {
		state = b.guarded(b.extract(a.Mask(), lane), state, func() *ir.Value {
			indices := b.elementAt(a, b.extract(offsets, lane))
			switch {
			case a.Writes() && a.OnTensor():
				return b.Make(tensor.Insert, append([]*ir.Value{b.extract(a.Vector(), lane), state}, indices...)...)
			case a.Writes():
				memref.NewStore(&b.Builder, b.extract(a.Vector(), lane), a.Memref(), indices...)
				return nil
			case a.OnTensor():
				return b.insert(tensor.NewExtract(&b.Builder, a.Memref(), indices...), state, lane)
			default:
				return b.insert(memref.NewLoad(&b.Builder, a.Memref(), indices...), state, lane)
			}
		})
	}
	return b.Replace(op, ir.Maybe(state)...)
}

// elementAt returns the indices of the element at a row-major offset from an access's
// place. That may be in another row.
func (b builder) elementAt(a vector.AccessOp, offset *ir.Value) []*ir.Value {
	indices := slices.Clone(a.Indices())
	last := len(indices) - 1
	indices[last] = b.Make(arith.AddI, indices[last], offset)
	hasLayout := !a.OnTensor() && memref.TypeOf(a.Memref()).Layout != nil
	if last == 0 || hasLayout {
		return indices
	}
	inner := tensor.SizesOf(&b.Builder, a.Memref())[1:]
	linear := affine.NewLinearize(&b.Builder, indices, inner, false)
	return affine.NewDelinearize(&b.Builder, linear, inner, len(indices))
}
