package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// A slice is found by asking which iterations of the source touch the elements that one trip of the host does:
//
//	source:  for %s = 0 to 10 { T[%s] = ... }
//	host:    for %h = 0 to 8 { ... = T[%h] + T[%h + 2] }
//
// The first load meets the store where s = h, and the second where s = h + 2. The hull of the two is the slice: %s from
// %h up to %h + 3. It is a box, so it has s = h + 1 too, and the slices of neighbouring trips overlap.
//
// Every question about a slice is one about instances in a shared system: inSource is a run of the source, and inHost a
// run of the host, which fixes the trip.

// A slice is the part of one nest, the source, that is to run in each trip of a loop of another, the host.
//
// For a producer, it is the iterations that write what that trip uses. Slices
// may overlap, so that some iterations are computed again, and may leave some out.
type slice struct {
	source, host affine.ForOp
	into         affine.ForOp // the loop of the host whose body gets the slice
	frame        dependence.Frame
	// ranges holds the bounds, over the frame, of each loop of the source that does not run in full.
	ranges map[*ir.Op]exprRange
}

// An exprRange goes from lower up to, but not including, upper.
type exprRange struct{ lower, upper *expr.Expr }

// An accessPair is an access of a source, and one of its host that may touch the same element.
type accessPair struct{ source, host *dependence.Access }

// instances returns a run of the source and one of the host, within the same trip of the loops around both.
func (s *slice) instances() (shared, inSource, inHost *dependence.Instance) {
	shared = dependence.NewInstance()
	return shared, shared.Inner(s.source.Op), shared.Inner(s.host.Op)
}

// sliceFor returns the smallest slice of boxes that has each pair's source access touch all that its host access does.
func sliceFor(a *dependence.Analysis, source, host, into affine.ForOp, pairs []accessPair,
	mustRunWhole func(affine.ForOp) bool) *slice {
	s := &slice{source: source, host: host, into: into, ranges: map[*ir.Op]exprRange{}}
	var ops []*ir.Op
	var accesses []*dependence.Access
	for _, pair := range pairs {
		ops = append(ops, pair.source.Op)
		accesses = append(accesses, pair.source, pair.host)
	}
	s.frame = dependence.FrameOf(into.Body().First(), accesses...)
	loops := commonLoops(source, ops)
	if whole := slices.IndexFunc(loops, mustRunWhole); whole >= 0 {
		loops = loops[:whole]
	}
	hulls := make([]dependence.Interval, len(loops))
	for n, pair := range pairs {
		_, inSource, inHost := s.instances()
		inSource.Reach(pair.source.Op)
		inHost.Reach(pair.host.Op)
		a.Collide(inSource, pair.source, inHost, pair.host)
		for i, loop := range loops {
			needed := inHost.Interval(inSource.Value(loop.Induction()), s.frame)
			if n > 0 {
				needed = s.frame.Hull(hulls[i], needed)
			}
			hulls[i] = needed
		}
	}
	for i, loop := range loops {
		s.restrict(loop, hulls[i])
	}
	return s
}

// restrict gives a loop of the source a range that holds an interval, unless only its own does.
func (s *slice) restrict(loop affine.ForOp, in dependence.Interval) {
	pick := func(bounds []*expr.Expr, fallback int64, hasFallback bool) *expr.Expr {
		if len(bounds) == 1 {
			return bounds[0]
		}
		if hasFallback {
			return expr.Const(fallback)
		}
		return nil
	}
	lower := pick(in.Lower, in.Range.Min, in.Range.HasMin)
	upper := pick(in.Upper, in.Range.Max+1, in.Range.HasMax)
	if lower == nil || upper == nil {
		return
	}
	_, isFixed := loop.TripCount()
	followsHost := !lower.IsSymbolic() || !upper.IsSymbolic()
	isFixedPart := isFixed && lower.IsConst() && upper.IsConst()
	if followsHost || isFixedPart {
		s.ranges[loop.Op] = exprRange{lower, upper}
	}
}

// trip returns the variables of the host's loops down to the one that gets the slice, in one run of the host.
func (s *slice) trip(inHost *dependence.Instance) []intset.Form {
	return pointOf(inHost, s.into.Body().Last(), s.host.Op)
}

// margins returns forms that are all at least 0 if an instance of op is in the slice of a trip of the host.
func (s *slice) margins(inSource, inHost *dependence.Instance, op *ir.Op) (margins []intset.Form) {
	s.trip(inHost) // brings the bounds of the host's loops into the system
	for _, loop := range LoopsAround(op, s.source.Op) {
		if r, restricted := s.ranges[loop.Op]; restricted {
			lower, upper := s.boundsIn(inHost, r)
			v := inSource.Value(loop.Induction())
			margins = append(margins, v.Sub(lower), upper.Sub(v).Plus(-1))
		}
	}
	return margins
}

// boundsIn returns a range as it is in one trip of the host.
func (s *slice) boundsIn(inHost *dependence.Instance, r exprRange) (lower, upper intset.Form) {
	bounds := inHost.Results(s.frame.Over(r.lower, r.upper))
	return bounds[0], bounds[1]
}

// holds requires an instance of op to be in the slice of a trip of the host.
func (s *slice) holds(inSource, inHost *dependence.Instance, op *ir.Op) {
	inSource.Reach(op)
	for _, margin := range s.margins(inSource, inHost, op) {
		inSource.LessEq(intset.Const(0), margin)
	}
}

// insert copies the source, cut down to the slice, to a point in the host.
func (s *slice) insert(rw *rewrite.Rewriter, at ir.Point) {
	var m ir.Mapping
	rw.At = at
	rw.Clone(s.source.Op, &m)
	for _, original := range slices.Backward(LoopsIn(s.source.Op)) {
		loop, _ := affine.LoopOf(m.Get(original.Induction()))
		if r, restricted := s.ranges[original.Op]; restricted {
			setBounds(rw, loop, s.frame.Over(r.lower).Canonical(), s.frame.Over(r.upper).Canonical())
			Promote(rw, loop)
		}
	}
}

// pointOf returns the variables of the affine loops around op, from root inwards.
func pointOf(x *dependence.Instance, op, root *ir.Op) (point []intset.Form) {
	for _, loop := range LoopsAround(op, root) {
		point = append(point, x.Value(loop.Induction()))
	}
	return point
}
