package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// canPrivatize reports whether no other op needs what a fused nest leaves in a buffer, or supplies what it finds there.
func (f *fuser) canPrivatize(s *slice, buffer *ir.Value, removesSource bool) bool {
	source, host := s.source.Op, s.host.Op
	hasLastWord := removesSource || slices.ContainsFunc(f.on(host, buffer), writes)
	seenElsewhere := !f.isLocal(buffer) ||
		buffer.Block() != f.block && slices.ContainsFunc(buffer.Users(), func(user *ir.Op) bool {
			return !source.Contains(user) && !host.Contains(user)
		})
	_, sized := elementBytes(buffer)
	return sized && !(hasLastWord && seenElsewhere) && !f.isWrittenBefore(source, buffer, nil) &&
		!f.hasDependent(host, buffer, nil) && !(removesSource && f.hasDependent(source, buffer, host))
}

// privatize gives a fused nest a buffer of its own, just large enough for one slice, in place of another.
func (f *fuser) privatize(s *slice, buffer *ir.Value, pristine bool) bool {
	accesses, body := dependence.Accesses(s.host.Op), s.into.Body()
	uses := only(accesses, func(a *dependence.Access) bool { return a.MemRef == buffer })
	stores := only(uses, writes)
	for _, a := range accesses {
		if a.MemRef != buffer && f.MayConflict(stores[0], a) ||
			a.MemRef == buffer && (!isAffine(a) || body.Ancestor(a.Op) == nil) {
			return false
		}
	}
	region := dependence.RegionOf(body.First(), stores[0])
	corner, shape, ok := region.Box()
	if !ok || slices.ContainsFunc(uses, func(a *dependence.Access) bool {
		if a.Writes {
			return !a.At.Normal().Equal(stores[0].At.Normal()) || !isInBox(a, region.Over(corner...), shape)
		}
		return !isInBox(a, region.Over(corner...), shape) || !pristine && !initializes(stores[0], a)
	}) {
		return false
	}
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
	for _, a := range uses {
		redirect(f.Rewriter, affine.AccessOp{Op: a.Op}, private, region.Over(corner...))
	}
	return true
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

// redirect makes an access use a copy of the part of its buffer that starts at a corner.
func redirect(rw *rewrite.Rewriter, access affine.AccessOp, part *ir.Value, corner affine.ValueMap) {
	at := access.Subscripts()
	if slices.ContainsFunc(corner.Results(), func(e *expr.Expr) bool { return !e.Is(0) }) {
		rw.At = ir.Before(access.Op)
		at = affine.Identity(indicesOf(&rw.Builder, at)...)
	}
	rw.Modify(access.Op, func() {
		access.SetSubscripts(pairwise(corner, at, func(start, subscript *expr.Expr) *expr.Expr {
			return subscript.Sub(start)
		}))
		access.SetOperand(access.MemRefIndex(), part)
	})
}
