package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// How the slices of all trips lie in the source's iterations: within them, over all of them, over each other.
// Each answer errs on the side that leaves the nests apart.

// isWithinSource reports whether the slice has only iterations that the source has.
func (s *slice) isWithinSource() bool {
	_, inSource, inHost := s.instances()
	s.trip(inHost)
	for _, loop := range slices.Backward(LoopsIn(s.source.Op)) {
		if r, restricted := s.ranges[loop.Op]; restricted {
			lower, upper := s.boundsIn(inHost, r)
			v := intset.Var(inSource.Free(loop.Induction()))
			inSource.LessEq(lower, v)
			inSource.Less(v, upper)
			inSource.Multiple(v.Sub(lower), loop.Step())
			if !provesWithin(inSource, loop) {
				return false
			}
		}
	}
	return true
}

// statements returns an op of each block of the source that does anything but loop.
func (s *slice) statements() (ops []*ir.Op) {
	for _, loop := range LoopsIn(s.source.Op) {
		for op := range loop.Body().Ops() {
			if op.Def != affine.For && !ir.IsEffectFree(op) {
				ops = append(ops, op)
				break
			}
		}
	}
	return ops
}

// coversSource reports whether every iteration of the source is in the slice of some trip.
func (s *slice) coversSource() bool {
	return !slices.ContainsFunc(s.statements(), func(op *ir.Op) bool { return !s.covers(op) })
}

// covers reports whether, for each instance of an op of the source, there is a trip whose slice has it.
func (s *slice) covers(op *ir.Op) bool {
	shared, inSource, inHost := s.instances()
	inSource.Reach(op)
	inputs := slices.Concat(s.frame.Dims, s.frame.Symbols)
	for _, loop := range LoopsAround(s.into.Body().Last(), s.host.Op) {
		if Leaps(loop) && HasSeveralLowerBounds(loop) {
			return false // an instance can't say which values such a loop skips
		}
		inputs = append(inputs, affine.Concat(loop.Lower(), loop.Upper()).Composed().Operands...)
	}
	// Only the host's own variables may be chosen to fit, so all other values enter the system first.
	for _, v := range inputs {
		if !s.host.Encloses(v) {
			shared.Value(v)
		} else if !affine.IsInduction(v) {
			return false
		}
	}
	before := shared.Clone()
	s.holds(inSource, inHost, op)
	return shared.Extends(before)
}

// overlaps reports whether an iteration of the source may be in the slices of two trips.
func (s *slice) overlaps() bool {
	return slices.ContainsFunc(s.statements(), func(op *ir.Op) bool {
		shared, inSource, inHost := s.instances()
		inOtherTrip := shared.Inner(s.host.Op)
		s.holds(inSource, inHost, op)
		s.holds(inSource, inOtherTrip, op)
		return mayPrecede(shared.System, s.trip(inHost), s.trip(inOtherTrip), false, nil)
	})
}

// isTripForTrip reports whether each trip of the host's innermost loop gets one iteration of its own.
func (s *slice) isTripForTrip() bool { return s.isOnePoint() && !s.overlaps() && IsInnermost(s.into) }

// mayPrecede reports whether one point may come before another in the order of
// loops or, if orEqual, be the same. then, unless it is nil, must hold of that case too.
func mayPrecede(system *intset.System, a, b []intset.Form, orEqual bool, then func(*intset.System) bool) bool {
	possible := func(s *intset.System) bool { return s.IsEmpty() != intset.Yes && (then == nil || then(s)) }
	// A point comes first if it is less at some depth, and equal at all before that.
	equal := system.Clone()
	for i := range min(len(a), len(b)) {
		less := equal.Clone()
		less.Less(a[i], b[i])
		if possible(less) {
			return true
		}
		equal.Equal(a[i], b[i])
	}
	return orEqual && possible(equal)
}
