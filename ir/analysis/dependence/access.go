package dependence

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
)

// An access is placed in its buffer by affine subscripts and an extent, where its op states them. Any other may touch
// the whole buffer, and an op with unknown effects may touch any buffer that escapes:
//
//	affine.load %A[%i + 1]                     %A at (%i + 1)
//	vector.load %A[%i] : vector<4xf32>         %A at (%i), with the extent (4)
//	memref.copy %A, %B                         a read of all of %A, and a write of all of %B

// An Access is one op's use of one buffer.
type Access struct {
	Op     *ir.Op
	Writes bool
	Reads  bool
	// MemRef is the buffer as the op names it. It is nil for an op that may
	// touch any buffer that escapes, and keeps its order with others like it.
	MemRef *ir.Value
	// At is the first element that is touched. It has no map if that may be any.
	At affine.ValueMap
	// Extent, unless it is nil, is how many elements are touched along each dimension.
	Extent []int64

	root *ir.Value
}

// Accesses returns the accesses of op and of the ops nested in it, in the order in which they are written.
func Accesses(op *ir.Op) []*Access { return appendAccesses(nil, op) }

func appendAccesses(list []*Access, op *ir.Op) []*Access {
	if op.Has(ir.NoMemoryEffect) || op.Def == affine.Prefetch || op.Def == memref.Prefetch {
		return list
	}
	var buffer [4]ir.Effect
	effects, known := op.AppendOwnEffects(buffer[:0])
	if !known {
		list = append(list, &Access{Op: op, Reads: true, Writes: true})
	}
	for _, effect := range effects {
		a := &Access{Op: op, MemRef: effect.On, Reads: effect.Kind&ir.Read != 0,
			Writes: effect.Kind&(ir.Write|ir.Free) != 0}
		if a.MemRef != nil {
			a.root = alias.Root(a.MemRef)
			a.locate()
		}
		if a.Reads || a.Writes {
			list = append(list, a)
		}
	}
	for _, region := range op.Regions() {
		for nested := range region.Ops() {
			list = appendAccesses(list, nested)
		}
	}
	return list
}

// locate finds which elements the access touches, where its op says so.
func (a *Access) locate() {
	switch a.Op.Def {
	case affine.Load, affine.Store:
		a.At = affine.AccessOp{Op: a.Op}.Subscripts()
	case affine.VectorLoad, affine.VectorStore:
		access := affine.AccessOp{Op: a.Op}
		a.locateBlock(access.Subscripts(), access.Value().Type().(*ir.VectorType))
	case memref.Load, memref.Store, memref.AtomicRMW, memref.GenericAtomicRMW:
		access, _ := ir.As[memref.Access](a.Op)
		a.At = affine.Identity(access.Indices()...)
	case vector.Load, vector.MaskedLoad, vector.Store, vector.MaskedStore:
		access := vector.AccessOp{Op: a.Op}
		a.locateBlock(affine.Identity(access.Indices()...), access.VectorType())
	case vector.TransferRead, vector.TransferWrite:
		a.locateTransfer(vector.AsTransfer(a.Op))
	}
}

func (a *Access) locateTransfer(transfer vector.TransferOp) {
	t := transfer.VectorType()
	if t.Scalable != nil {
		return
	}
	a.At = affine.Identity(transfer.Indices()...)
	a.Extent = slices.Repeat([]int64{1}, len(transfer.Indices()))
	for i, dim := range transfer.Map().DimPositions() {
		if dim >= 0 {
			a.Extent[dim] = t.Shape[i]
		}
	}
}

// locateBlock places a vector along the last dimensions of the buffer.
func (a *Access) locateBlock(at affine.ValueMap, t *ir.VectorType) {
	if leading := len(at.Results()) - t.Rank(); leading >= 0 && t.Scalable == nil {
		a.At = at
		a.Extent = append(slices.Repeat([]int64{1}, leading), t.Shape...)
	}
}

// IsPlaced reports whether it is known which elements the access touches. Even for an affine op it may not be:
// the length of a scalable vector depends on the processor.
func (a *Access) IsPlaced() bool { return a.At.Map != nil }

// IsOpaque reports whether the access may be to any buffer that escapes.
func (a *Access) IsOpaque() bool { return a.MemRef == nil }

// Root returns the buffer that the access's own is a view of, or nil if it is opaque.
func (a *Access) Root() *ir.Value { return a.root }

// String describes the access for a remark: "the affine.store on line 7".
func (a *Access) String() string {
	if a.Op.Loc.Line == 0 {
		return "the " + a.Op.Name()
	}
	return fmt.Sprintf("the %s on line %d", a.Op.Name(), a.Op.Loc.Line)
}

// Element returns the subscripts, in its own buffer, of any element that an access with a position touches.
func (x *Instance) Element(a *Access) []intset.Form {
	element := x.Results(a.At)
	for i, extent := range a.Extent {
		if extent > 1 {
			lane := intset.Var(x.AddVar())
			x.LessEq(intset.Const(0), lane)
			x.Less(lane, intset.Const(extent))
			element[i] = element[i].Add(lane)
		}
	}
	return element
}

// Collide requires an access in x and another in y to touch the same element,
// and reports whether it could say so. The two instances share a system.
func (a *Analysis) Collide(x *Instance, first *Access, y *Instance, second *Access) (exact bool) {
	if !first.IsPlaced() || !second.IsPlaced() || !alias.Same(first.root, second.root) {
		return false
	}
	// The nearest view that both derive from, and that is the same in both instances, relates them.
	ofFirst, ofSecond := viewChain(first.MemRef), viewChain(second.MemRef)
	for i, view := range ofFirst {
		isFixed := x.owner(view) == y.owner(view) || view.IsResultOf(memref.GetGlobal)
		j := slices.IndexFunc(ofSecond, func(v *ir.Value) bool { return alias.Same(v, view) })
		if j >= 0 && isFixed && !a.MayOverlapItself(view) {
			p, q := x.elementIn(first, ofFirst[:i]), y.elementIn(second, ofSecond[:j])
			for k := range min(len(p), len(q)) {
				x.Equal(p[k], q[k])
			}
			return true
		}
	}
	return false
}
