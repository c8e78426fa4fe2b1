package general

import (
	"cmp"
	"iter"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/flow"
	"github.com/irscope/irscope/passes"
)

// Support is what one bundle gives to the general passes. Each field may be left out. Of two bundles that give
// an op, the later wins; the functions of all are asked.
type Support struct {
	// Poison has no operands, and a result of any type that must not matter.
	Poison *ir.OpDef
	// Jump is a terminator that passes all its operands to its one successor.
	Jump *ir.OpDef

	// PassesPlainly reports whether the arguments of a call may simply stand for those of its callee.
	PassesPlainly func(call, callee *ir.Op) bool
	// MarkAnchors adds the values that some ops need to be defined where they are, as affine symbols must, to a set.
	// It may note others there as false, so as not to look at them again.
	MarkAnchors func(ops iter.Seq[*ir.Op], isAnchor map[*ir.Value]bool)
	// AlwaysRuns reports whether it can prove that a loop makes at least one trip.
	AlwaysRuns func(loop *ir.Op) bool
	// Difference returns the sum of some indices less that of others, if it can prove that to be a constant.
	Difference func(plus, minus []ir.Mixed) (int64, bool)
}

// Part returns the part by which a bundle gives its support.
func Part(support func() Support) passes.Part { return passes.Supply(support) }

// supports answers with all that a registry's bundles know.
type supports []Support

func supportOf(r *passes.Run) supports { return passes.Supplied[Support](r.Manager.Registry) }

// poison returns nil if no bundle has such an op.
func (all supports) poison() (def *ir.OpDef) {
	for _, s := range all {
		def = cmp.Or(s.Poison, def)
	}
	return def
}

// jumpFor returns the op that may join the blocks of a function, or nil.
func (all supports) jumpFor(function *ir.Op) (def *ir.OpDef) {
	if own, ok := ir.As[ir.JumpingCallable](function); ok {
		return own.Jump()
	}
	for _, s := range all {
		def = cmp.Or(s.Jump, def)
	}
	return def
}

func (all supports) passesPlainly(call, callee *ir.Op) bool {
	objects := func(s Support) bool { return s.PassesPlainly != nil && !s.PassesPlainly(call, callee) }
	return !slices.ContainsFunc(all, objects)
}

func (all supports) markAnchors(ops iter.Seq[*ir.Op], isAnchor map[*ir.Value]bool) {
	for _, s := range all {
		if s.MarkAnchors != nil {
			s.MarkAnchors(ops, isAnchor)
		}
	}
}

func (all supports) entryOf(loop *ir.Op) flow.Entry {
	proves := func(s Support) bool { return s.AlwaysRuns != nil && s.AlwaysRuns(loop) }
	return flow.EntryOf(loop, func() bool { return slices.ContainsFunc(all, proves) })
}

func (all supports) difference(plus, minus []ir.Mixed) (int64, bool) {
	for _, s := range all {
		if s.Difference == nil {
			continue
		}
		if n, known := s.Difference(plus, minus); known {
			return n, true
		}
	}
	return 0, slices.Equal(plus, minus)
}
