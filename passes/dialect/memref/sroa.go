package memref

import (
	"maps"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/passes"
)

// Scalar replacement of aggregates. Where every access names its element by constants, the elements never mix,
// so each that is used can have a slot of its own, which mem2reg then turns into values:
//
//	%pair = memref.alloca() : memref<2xi32>         %second = memref.alloca() : memref<i32>
//	memref.store %x, %pair[%c1]                =>   memref.store %x, %second[]

// sroa splits small stack buffers into their elements.
var sroa = &passes.Pass{
	Name:    "sroa",
	Summary: "Splits a stack buffer that is only accessed at constant indices into a slot for each element, ready for mem2reg.",
	Run: passes.Local(func(r *passes.Run) {
		for _, alloca := range ir.Collect(r.Op, memref.Alloca) {
			r.Try("split-buffer", alloca, func() bool { return splitBuffer(r, alloca) })
		}
	}),
}

func splitBuffer(r *passes.Run, alloca *ir.Op) bool {
	t := memref.TypeOf(alloca.Result(0))
	if !t.IsStatic() || t.Count() <= 1 || t.Layout != nil {
		return r.Decline("it does not have several elements in a plain, static shape")
	}
	byElement := map[int64][]*ir.Op{}
	for use := range alloca.Result(0).Uses() {
		if !isElementAccess(use) {
			return r.Decline("'%s' on line %d does more than load or store an element", use.Op.Name(), use.Op.Loc.Line)
		}
		access, _ := ir.As[memref.Access](use.Op)
		element := int64(0)
		for d, index := range access.Indices() {
			i, constant := ir.ConstantInt(index)
			if !constant || i < 0 || i >= t.Shape[d] {
				return r.DeclineAt(index, "an index on line %d is not a constant within bounds", use.Op.Loc.Line)
			}
			element = element*t.Shape[d] + i
		}
		byElement[element] = append(byElement[element], use.Op)
	}
	for _, element := range slices.Sorted(maps.Keys(byElement)) {
		slot := memref.NewAlloc(&r.Builder, memref.Alloca, ir.MemRef(nil, t.Elem, nil, t.Space))
		for _, access := range byElement[element] {
			r.Modify(access, func() { memref.SetPlace(access, slot) })
		}
	}
	return r.Erase(alloca)
}

// isElementAccess reports whether a use of a buffer loads from it or stores to it, and does not store the buffer itself.
func isElementAccess(use *ir.Use) bool {
	if store, ok := ir.As[memref.StoreOp](use.Op); ok {
		return store.Value() != use.Value()
	}
	return use.Op.Is(memref.Load)
}
