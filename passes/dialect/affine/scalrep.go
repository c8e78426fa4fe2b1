package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
)

// Scalar replacement goes through each block once, and keeps two lists: the elements whose values are known, from a load
// or a store, and the stores that nothing has read yet.
//
//	store %x, A[%i]                             a later store overwrites it unread, so it goes
//	%y = load A[%i]          =>      f(%x)      its value is known
//	f(%y)
//	store %z, A[%i]                  store %z, A[%i]
//
// A write forgets the known elements that it may collide with, and a read the unread stores. A nested block starts with
// what is known around it, less what its own op may write: in a loop, a later trip sees what an earlier one wrote.

// maxRemembered bounds the elements whose values are known at once, and so the work for one access.
const maxRemembered = 64

// ReplaceScalars removes from root the affine loads whose values are already
// at hand, the stores that nothing can see, and the buffers that only those used.
func ReplaceScalars(rw *rewrite.Rewriter, a *dependence.Analysis, root *ir.Op) {
	s := scalarReplacer{rw: rw, Analysis: a, isListed: map[*ir.Value]bool{}}
	s.regions(root, nil)
	for _, buffer := range s.forwarded {
		eraseIfWriteOnly(rw, buffer)
	}
}

type scalarReplacer struct {
	rw *rewrite.Rewriter
	*dependence.Analysis
	forwarded []*ir.Value // the buffers that lost a load, each once
	isListed  map[*ir.Value]bool
}

// An element is an affine load or store, with subscripts in a form in which equal places are written alike.
type element struct{ *dependence.Access }

func elementOf(op *ir.Op) element {
	access := dependence.Accesses(op)[0]
	access.At = access.At.Normal()
	return element{access}
}

func (e element) value() *ir.Value { return affine.AccessOp{Op: e.Op}.Value() }

func (e element) is(other element) bool {
	return e.MemRef == other.MemRef && e.At.Equal(other.At) && e.value().Type() == other.value().Type()
}

func (s *scalarReplacer) regions(op *ir.Op, known []element) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			runsStraightOn := region.HasOneBlock() && !region.IsGraph()
			if op.Has(ir.IsolatedFromAbove) || !runsStraightOn {
				known = nil
			}
			if !region.IsGraph() {
				s.block(block, slices.Clone(known))
			}
		}
	}
}

// memory is what is known at one point of a block.
type memory struct {
	known  []element // whose values are at hand
	unread []element // stores
}

func (s *scalarReplacer) block(block *ir.Block, known []element) {
	m := &memory{known: known}
	for op := range block.Ops() {
		access, isAccess := ir.As[affine.AccessOp](op)
		switch {
		case !isAccess || !hasKnownExtent(access):
			s.other(op, m)
		case access.IsStore():
			s.store(elementOf(op), m)
		default:
			s.load(elementOf(op), m)
		}
	}
}

// hasKnownExtent is false for an access with a scalable vector, say.
func hasKnownExtent(access affine.AccessOp) bool {
	return !access.IsVector() || dependence.Accesses(access.Op)[0].IsPlaced()
}

func (s *scalarReplacer) store(store element, m *memory) {
	if i := slices.IndexFunc(m.unread, store.is); i >= 0 {
		overwritten := m.unread[i].Op
		s.rw.Try("erase-overwritten-store", overwritten, func() bool { return s.rw.Erase(overwritten) })
		m.unread = slices.Delete(m.unread, i, i+1)
		m.known = slices.DeleteFunc(m.known, store.is)
	}
	m.known = remember(s.without(m.known, store.Access), store)
	m.unread = remember(m.unread, store)
}

func (s *scalarReplacer) load(load element, m *memory) {
	if i := slices.IndexFunc(m.known, load.is); i >= 0 {
		isGone := s.forward(m.known[i], load)
		if isGone {
			return
		}
	}
	m.known = remember(m.known, load)
	m.unread = s.without(m.unread, load.Access)
}

// remember appends to a list, and forgets its oldest element if it is full.
func remember(list []element, e element) []element {
	return append(list[max(len(list)+1-maxRemembered, 0):], e)
}

// without drops the elements that one of the accesses may collide with.
func (s *scalarReplacer) without(list []element, accesses ...*dependence.Access) []element {
	return slices.DeleteFunc(list, func(e element) bool {
		return slices.ContainsFunc(accesses, func(a *dependence.Access) bool { return s.MayCollide(e.Access, a) })
	})
}

// other accounts for an op that is not an affine access, and goes through its regions.
func (s *scalarReplacer) other(op *ir.Op, m *memory) {
	runsAtMostOnce := op.Is(affine.If)
	var before []element
	if runsAtMostOnce {
		before = slices.Clone(m.known)
	}
	if len(m.known) > 0 {
		m.known = s.without(m.known, only(dependence.Accesses(op), writes)...)
	}
	if runsAtMostOnce {
		s.regions(op, before)
	} else {
		s.regions(op, m.known)
	}
	if len(m.unread) > 0 {
		mayObserve := func(a *dependence.Access) bool { return a.Reads || !isAffine(a) }
		m.unread = s.without(m.unread, only(dependence.Accesses(op), mayObserve)...)
	}
}

func (s *scalarReplacer) forward(from, load element) bool {
	if from.Writes && !s.isListed[load.MemRef] {
		s.isListed[load.MemRef] = true
		s.forwarded = append(s.forwarded, load.MemRef)
	}
	return s.rw.Try("forward-to-load", load.Op, func() bool { return s.rw.Replace(load.Op, from.value()) })
}

// eraseIfWriteOnly erases an allocation, with its uses, if they only store to it or free it.
func eraseIfWriteOnly(rw *rewrite.Rewriter, buffer *ir.Value) {
	if !buffer.IsResultOf(memref.Alloc) && !buffer.IsResultOf(memref.Alloca) {
		return
	}
	for use := range buffer.Uses() {
		access, isAccess := ir.As[affine.AccessOp](use.Op)
		storesToIt := isAccess && access.IsStore() && use.Index() == access.MemRefIndex()
		if !storesToIt && !use.Op.Is(memref.Dealloc) {
			return
		}
	}
	rw.Try("erase-write-only-buffer", buffer.Op(), func() bool {
		for _, user := range buffer.Users() {
			rw.Erase(user)
		}
		return rw.Erase(buffer.Op())
	})
}
