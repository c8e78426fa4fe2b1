package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
)

// maxRemembered bounds the elements whose values are known at once, and so the work for one access.
const maxRemembered = 64

// ReplaceScalars removes from root the affine loads whose values are already
// at hand, the stores that nothing can see, and the buffers that only those used.
func ReplaceScalars(rw *rewrite.Rewriter, a *dependence.Analysis, root *ir.Op) {
	s := scalarReplacer{rw: rw, Analysis: a}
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
			if op.Has(ir.IsolatedFromAbove) || !region.HasOneBlock() || region.IsGraph() {
				known = nil
			}
			if !region.IsGraph() {
				s.block(block, slices.Clone(known))
			}
		}
	}
}

// block goes through a block, with the elements whose values are known, and the stores that nothing has read yet.
func (s *scalarReplacer) block(block *ir.Block, known []element) {
	var unread []element
	for op := range block.Ops() {
		access, isAccess := ir.As[affine.AccessOp](op)
		if !isAccess || access.IsVector() && dependence.Accesses(op)[0].At.Map == nil {
			known, unread = s.other(op, known, unread)
			continue
		}
		e := elementOf(op)
		if access.IsStore() {
			if i := slices.IndexFunc(unread, e.is); i >= 0 {
				s.rw.Try("erase-overwritten-store", unread[i].Op, func() bool { return s.rw.Erase(unread[i].Op) })
				unread, known = slices.Delete(unread, i, i+1), slices.DeleteFunc(known, e.is)
			}
			known, unread = remember(s.without(known, e.Access), e), remember(unread, e)
		} else if i := slices.IndexFunc(known, e.is); i < 0 || !s.forward(known[i], e) {
			known, unread = remember(known, e), s.without(unread, e.Access)
		}
	}
}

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
func (s *scalarReplacer) other(op *ir.Op, known, unread []element) (_, _ []element) {
	only := func(wanted func(*dependence.Access) bool, list []element) []*dependence.Access {
		if len(list) == 0 {
			return nil
		}
		return slices.DeleteFunc(dependence.Accesses(op), func(a *dependence.Access) bool { return !wanted(a) })
	}
	writes := only(func(a *dependence.Access) bool { return a.Writes }, known)
	var inside []element
	if op.Is(affine.If) {
		inside = slices.Clone(known)
	}
	known = s.without(known, writes...)
	if !op.Is(affine.If) {
		inside = known // a later trip sees what an earlier one wrote
	}
	s.regions(op, inside)
	return known, s.without(unread, only(func(a *dependence.Access) bool { return a.Reads || !isAffine(a) }, unread)...)
}

func (s *scalarReplacer) forward(from, load element) bool {
	if from.Writes && !s.isListed[load.MemRef] {
		if s.isListed == nil {
			s.isListed = map[*ir.Value]bool{}
		}
		s.isListed[load.MemRef], s.forwarded = true, append(s.forwarded, load.MemRef)
	}
	return s.rw.Try("forward-to-load", load.Op, func() bool { return s.rw.Replace(load.Op, from.value()) })
}

// eraseIfWriteOnly erases an allocation, with its uses, if they only store to it or free it.
func eraseIfWriteOnly(rw *rewrite.Rewriter, buffer *ir.Value) {
	if !buffer.IsResultOf(memref.Alloc) && !buffer.IsResultOf(memref.Alloca) {
		return
	}
	for use := range buffer.Uses() {
		if access, ok := ir.As[affine.AccessOp](use.Op); use.Op.Def != memref.Dealloc &&
			!(ok && access.IsStore() && use.Index() == 1) {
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
