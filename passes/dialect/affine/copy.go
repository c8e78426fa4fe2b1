package affine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// Staging gives some ops a compact copy of the part of a buffer that they use, in a memory that is faster:
//
//	                                   for %i = 0 to 64 step 8 {
//	for %i = 0 to 64 step 8 {            %copy = alloc memref<8xf32, fast>;  %copy[0 .. 8] = A[%i .. %i + 8]
//	  for %j = %i to %i + 8      =>      for %j = %i to %i + 8 { %copy[%j - %i] += 1 }
//	    A[%j] += 1                       A[%i .. %i + 8] = %copy[0 .. 8];  dealloc %copy
//	}                                  }
//
// The part is a box of constant shape around the region of the accesses. It may hold elements that they never touch,
// so it is copied in even where they only write, unless they are sure to write all of it. While the copy lives, nothing
// else may use that memory. This file plans a copy, copy_emit.go makes it, and copy_pass.go chooses where.

// copyOptions say how data moves to fast memory.
type copyOptions struct {
	// DMA copies with affine.dma_start, not with loops.
	DMA bool
	// FastSpace and TagSpace are the memory spaces of the copies and of the tags of transfers. They may be nil.
	FastSpace, TagSpace ir.Attr
}

// A staging gives some accesses to a buffer a compact copy of the part that they use.
type staging struct {
	copyOptions
	accesses    []*dependence.Access
	first, last *ir.Op // the copy lasts from before one to after the other
	region      dependence.Region
	corner      affine.ValueMap
	shape       []int64
	strides     []int64 // of a transfer: none, or the stride and the elements in each
	fillsIt     bool    // so that no copy in is needed
	copy        *ir.Value
}

// planStaging plans a copy for the affine accesses to one buffer that lie in
// the ops from first to last of a block. It is made outside the loops that don't change the part.
func planStaging(a *dependence.Analysis, first, last *ir.Op, accesses []*dependence.Access,
	options copyOptions) (*staging, error) {
	s := &staging{copyOptions: options, accesses: accesses, first: first, last: last}
	buffer := s.buffer()
	if !isDefinedBefore(buffer, first) {
		return nil, errors.New("its buffer is made among the ops that use it")
	}
	if slices.ContainsFunc(accesses, writes) && a.MayOverlapItself(buffer) {
		return nil, errors.New("its buffer may overlap itself, which a copy would not")
	}
	if err := cmp.Or(s.checkAlone(a, first, last), s.bound()); err != nil {
		return nil, err
	}
	for loop := first.Parent(); loop.Is(affine.For) && !loop.Encloses(buffer); loop = loop.Parent() {
		movesWithLoop := slices.ContainsFunc(s.corner.Operands, loop.Encloses)
		if movesWithLoop || s.checkAlone(a, loop, loop) != nil {
			break
		}
		s.first, s.last = loop, loop
	}
	s.fillsIt = !slices.ContainsFunc(accesses, reads) && slices.ContainsFunc(accesses, s.isFilledBy)
	return s, nil
}

func (s *staging) buffer() *ir.Value { return s.accesses[0].MemRef }

// isDefinedBefore reports whether a value that is used at or after an op, in its block, exists by that op.
func isDefinedBefore(v *ir.Value, op *ir.Op) bool {
	if v.Op() != nil && v.Block() == op.Block() {
		return v.Op().IsBefore(op)
	}
	isNested := op.Block().Ancestor(v.Block().Parent()) != nil
	return !isNested
}

// checkAlone returns why an access that keeps using the buffer itself must see the copy, or be seen by it.
func (s *staging) checkAlone(a *dependence.Analysis, first, last *ir.Op) error {
	// All are to one buffer, so a write stands for them all, or else any read.
	model := s.accesses[max(slices.IndexFunc(s.accesses, writes), 0)]
	own := map[*ir.Op]bool{}
	for _, access := range s.accesses {
		own[access.Op] = true
	}
	for op := first; op != last.Next(); op = op.Next() {
		for _, other := range dependence.Accesses(op) {
			if !own[other.Op] && a.MayConflict(model, other) {
				return fmt.Errorf("%v may use the same memory as %v", other, model)
			}
		}
	}
	return nil
}

// bound finds the box to copy: the smallest of constant shape. Where there is none, it spans the buffer.
func (s *staging) bound() error {
	possible := slices.DeleteFunc(slices.Clone(s.accesses), isNeverInBuffer)
	if len(possible) == 0 {
		return errors.New("no access to it can ever run within its bounds, so it has no part to copy")
	}
	t := memref.TypeOf(s.buffer())
	s.region = dependence.RegionOf(s.first, possible...)
	for dim, size := range t.Shape {
		_, _, isBounded := s.region.Window(s.region.Intervals[dim])
		if !isBounded && size != ir.Dynamic {
			whole := dependence.Interval{Lower: []*expr.Expr{expr.Const(0)}, Upper: []*expr.Expr{expr.Const(size)}}
			s.region.Intervals[dim] = whole
		}
	}
	s.region.Tighten(dependence.At(s.first))
	corner, shape, ok := s.region.Box()
	if !ok {
		return errors.New("no constant bounds the size of the part that is used")
	}
	s.corner, s.shape = s.region.Over(corner...), shape
	if shapes.Product(shape) <= 0 {
		return errors.New("the part that is used is empty, or too large")
	}
	for dim, size := range t.Shape {
		if size == ir.Dynamic && !s.endsAtAccess(dim) {
			return errors.New("its estimate of the part that is used may reach past the end of a buffer of dynamic size")
		}
	}
	if s.DMA {
		return s.planTransfer(t)
	}
	return nil
}

// isNeverInBuffer reports whether an access is sure to touch no element. Any bounds hold for it, even absurd ones.
func isNeverInBuffer(a *dependence.Access) bool {
	x := dependence.At(a.Op)
	x.Clip(x.Element(a), a.MemRef)
	return x.IsEmpty() == intset.Yes
}

// endsAtAccess reports whether the region ends, along a dimension, no later than some access that no condition guards.
// Then it stays within the buffer, whatever size that has.
func (s *staging) endsAtAccess(dim int) bool {
	x := dependence.At(s.first)
	ends := x.Results(s.region.Over(s.region.Intervals[dim].Upper...))
	endsBy := func(limit intset.Form) bool {
		return slices.ContainsFunc(ends, func(end intset.Form) bool { return x.ProvesLessEq(end, limit) })
	}
	if endsBy(x.Size(s.buffer(), dim)) {
		return true
	}
	mayPass := func(limit intset.Form) bool { return !endsBy(limit) }
	for _, a := range s.accesses {
		if !isOnlyInLoops(a.Op, s.first.Block()) {
			continue
		}
		own := dependence.RegionOf(s.first, a)
		limits := x.Results(own.Over(own.Intervals[dim].Upper...))
		if len(limits) > 0 && !slices.ContainsFunc(limits, mayPass) {
			return true
		}
	}
	return false
}

// isOnlyInLoops reports whether all that stands between an op and a block around it is affine loops.
func isOnlyInLoops(op *ir.Op, block *ir.Block) bool {
	for ; op.Block() != block; op = op.Parent() {
		if !op.Parent().Is(affine.For) {
			return false
		}
	}
	return true
}

func (s *staging) planTransfer(t *ir.MemRefType) error {
	if t.Layout != nil || slices.Contains(t.Shape[1:], ir.Dynamic) {
		return errors.New("the rows of its buffer are not a constant distance apart")
	}
	strides, ok := stridesOfBox(s.shape, ir.RowMajorStrides(t.Shape))
	if !ok {
		return errors.New("a transfer has one stride, and the part that is used needs more")
	}
	s.strides = strides
	// A transfer moves the whole box, where a loop stops at the bounds of what is used.
	x := dependence.At(s.first)
	for dim, start := range x.Results(s.corner) {
		if s.isWhole(dim) {
			continue
		}
		end := start.Plus(s.shape[dim])
		isInBuffer := x.ProvesLessEq(intset.Const(0), start) && x.ProvesLessEq(end, x.Size(s.buffer(), dim))
		if !isInBuffer {
			return errors.New("a transfer of constant size may reach past the end of its buffer")
		}
	}
	return nil
}

// stridesOfBox describes a box as runs of neighbouring elements that are one stride apart, if it can. It returns the
// stride and the length of a run, or nothing if the box is one run. A pitch is how far apart a dimension's elements are.
func stridesOfBox(shape, pitches []int64) (strides []int64, ok bool) {
	run := int64(1)
	var nextRun int64 // where a further run would start
	for dim, size := range slices.Backward(shape) {
		switch pitch := pitches[dim]; {
		case size == 1:
		case strides == nil && pitch == run:
			run *= size
		case strides == nil:
			strides = []int64{pitch, run}
			nextRun = pitch * size
		case pitch == nextRun:
			nextRun *= size
		default:
			return nil, false
		}
	}
	return strides, true
}

// isWhole reports whether the part that is used always spans the box along a dimension.
func (s *staging) isWhole(dim int) bool {
	in := s.region.Intervals[dim]
	if len(in.Lower) != 1 || len(in.Upper) != 1 {
		return false
	}
	span, ok := s.region.Difference(in.Upper[0], in.Lower[0])
	return ok && span == s.shape[dim]
}

// limits returns the bounds of what is copied along a dimension.
func (s *staging) limits(dim int) (lower, upper affine.ValueMap) {
	if s.DMA {
		start := s.corner.Results()[dim]
		return s.region.Over(start), s.region.Over(start.Plus(s.shape[dim]))
	}
	in := s.region.Intervals[dim]
	return s.region.Over(in.Lower...), s.region.Over(in.Upper...)
}

// isFilledBy reports whether a store writes every element that is copied back.
func (s *staging) isFilledBy(store *dependence.Access) bool {
	x, element := dependence.At(s.first), make([]intset.Form, len(s.shape))
	for dim := range element {
		lower, upper := s.limits(dim)
		element[dim] = intset.Var(x.AddVar())
		x.Count(element[dim], dependence.Counter{Lower: lower, Upper: upper, Step: 1})
	}
	return x.Writes(store, s.first.Block().Ancestor(store.Op), element)
}
