package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// Once a producer runs inside its consumer, the buffer between them may only pass values within one trip. Then it can
// shrink to the box that one slice writes, with subscripts counted from the corner of that box:
//
//	for %i { for %j = %i to %i + 3 { T[%j] = ... };  use T[%i], T[%i + 2] }          T: memref<100xf32>
//	for %i { for %j = %i to %i + 3 { P[%j - %i] = ... };  use P[0], P[2] }           P: memref<3xf32>
//
// Nothing else may need what the nest leaves in the old buffer, and no load may need what was there before its trip.

// canPrivatize reports whether no other op needs what a fused nest leaves in a buffer, or supplies what it finds there.
func (f *fuser) canPrivatize(s *slice, buffer *ir.Value, removesSource bool) bool {
	source, host := s.source.Op, s.host.Op
	if _, isSized := elementBytes(buffer); !isSized {
		return false
	}
	// A source that stays still fills the old buffer, for whatever reads that outside the block.
	hasLastWord := removesSource || slices.ContainsFunc(f.on(host, buffer), writes)
	if hasLastWord && f.isSeenOutside(s, buffer) {
		return false
	}
	if f.isWrittenBefore(source, buffer, nil) || f.hasDependent(host, buffer, nil) {
		return false
	}
	return !removesSource || !f.hasDependent(source, buffer, host)
}

// isSeenOutside reports whether a buffer may be used outside the block, or by a third op in the block's next run.
func (f *fuser) isSeenOutside(s *slice, buffer *ir.Value) bool {
	if !f.isLocal(buffer) {
		return true
	}
	isThirdOp := func(user *ir.Op) bool { return !s.source.Contains(user) && !s.host.Contains(user) }
	return buffer.Block() != f.block && slices.ContainsFunc(buffer.Users(), isThirdOp)
}

// isPristine reports whether an element that a slice does not write has no value to lose: the buffer is new, nothing else
// has written it, and no slice leaves anything in it for another.
func (f *fuser) isPristine(s *slice, buffer *ir.Value) bool {
	if !f.isConfined(buffer) || f.isWrittenBefore(s.host.Op, buffer, s.source.Op) {
		return false
	}
	return s.findOpening(f.Analysis, f.on(s.source.Op, buffer)) == nil
}

// privatize gives a fused nest a buffer of its own, just large enough for one slice, in place of another, if it can.
func (f *fuser) privatize(s *slice, buffer *ir.Value, isPristine bool) {
	uses, areAlone := f.usesInTrip(s, buffer)
	if !areAlone {
		return
	}
	store := only(uses, writes)[0]
	region := dependence.RegionOf(s.into.Body().First(), store)
	start, shape, isBox := region.Box()
	if !isBox {
		return
	}
	corner := region.Over(start...)
	for _, a := range uses {
		writesElsewhere := a.Writes && !a.At.Normal().Equal(store.At.Normal())
		if writesElsewhere || !isInBox(a, corner, shape) {
			return
		}
		mayReadOldValue := !a.Writes && !isPristine && !initializes(store, a)
		if mayReadOldValue {
			return
		}
	}
	private := f.newPrivateBuffer(buffer, region, shape)
	for _, a := range uses {
		redirect(f.Rewriter, affine.AccessOp{Op: a.Op}, private, corner)
	}
	f.privatized = append(f.privatized, buffer)
}

// usesInTrip returns a fused nest's accesses to a buffer. It reports whether they are all affine and in the loop that has
// the slice, and whether nothing else in the nest may touch that memory.
func (f *fuser) usesInTrip(s *slice, buffer *ir.Value) (uses []*dependence.Access, areAlone bool) {
	accesses := dependence.Accesses(s.host.Op)
	uses = only(accesses, func(a *dependence.Access) bool { return a.MemRef == buffer })
	store := only(uses, writes)[0]
	isRival := func(a *dependence.Access) bool { return a.MemRef != buffer && f.MayConflict(store, a) }
	isStray := func(a *dependence.Access) bool {
		return !isAffine(a) || !a.IsPlaced() || s.into.Body().Ancestor(a.Op) == nil
	}
	return uses, !slices.ContainsFunc(accesses, isRival) && !slices.ContainsFunc(uses, isStray)
}

// newPrivateBuffer allocates what takes the place of a region of a buffer.
func (f *fuser) newPrivateBuffer(buffer *ir.Value, region dependence.Region, shape []int64) *ir.Value {
	t := memref.TypeOf(buffer)
	space := t.Space
	if bytes, _ := boxBytes(buffer, region); f.FastSpace != nil && bytes <= f.FastBytes {
		space = f.FastSpace
	}
	f.At = ir.AtStart(f.block)
	private := memref.NewAlloc(&f.Builder, memref.Alloc, ir.MemRef(shape, t.Elem, nil, space))
	if !isLeftUnfreed(buffer) || slices.Contains(f.toFree, buffer) {
		f.toFree = append(f.toFree, private)
	}
	return private
}

// isLeftUnfreed reports whether a buffer is on the heap, and only ever loaded from and stored to. Such a program leaves
// freeing to a later pass, which frees a private buffer as well.
func isLeftUnfreed(buffer *ir.Value) bool {
	mayFree := func(user *ir.Op) bool { return !ir.Implements[affine.AccessOp](user.Def) }
	return buffer.IsResultOf(memref.Alloc) && !slices.ContainsFunc(buffer.Users(), mayFree)
}

// freePrivateBuffers frees each private buffer after its last use. It comes last, as until then the nests may move.
func (f *fuser) freePrivateBuffers() {
	for _, private := range f.toFree {
		if private.Block() == nil {
			continue
		}
		f.Try("free-private-buffer", private.Op(), func() bool {
			f.At = ir.After(lastUser(private))
			free := f.Do(memref.Dealloc, private)
			// The marks tell a later deallocation pass that this buffer is taken care of.
			f.SetAttr(private.Op(), bufferization.ManualDeallocation, ir.Unit)
			f.SetAttr(free, bufferization.ManualDeallocation, ir.Unit)
			return true
		})
	}
}

// lastUser returns the last op in an allocation's block that holds a use of it, or else the allocation.
func lastUser(buffer *ir.Value) *ir.Op {
	last := buffer.Op()
	for _, user := range buffer.Users() {
		if place := buffer.Block().Ancestor(user); last.IsBefore(place) {
			last = place
		}
	}
	return last
}

// isInBox reports whether an access is certain to stay within a box, if it stays within its buffer.
func isInBox(a *dependence.Access, corner affine.ValueMap, shape []int64) bool {
	x := dependence.At(a.Op)
	element := x.Element(a)
	x.Clip(element, a.MemRef)
	for i, start := range x.Results(corner) {
		if !x.ProvesLessEq(start, element[i]) || !x.ProvesLessEq(element[i], start.Plus(shape[i]-1)) {
			return false
		}
	}
	return true
}
