package affine

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
)

// A slice is the part of one nest, the source, that is to run in each trip of a loop of another, the host.
//
// For a producer, it is the iterations that write what that trip uses. Slices
// may overlap, so that some iterations are computed again, and may leave some out.
type slice struct {
	source, host affine.ForOp
	into         affine.ForOp // the loop of the host whose body gets the slice
	frame        dependence.Frame
	// ranges holds the lower and upper bound, over the frame, of each loop of the source that does not run in full.
	ranges map[*ir.Op][2]*expr.Expr
}

// An accessPair is an access of a source, and one of its host that may touch the same element.
type accessPair struct{ source, host *dependence.Access }

// instances returns a run of the source and one of the host, within the same trip of the loops around both.
func (s *slice) instances() (shared, x, y *dependence.Instance) {
	shared = dependence.NewInstance()
	return shared, shared.Inner(s.source.Op), shared.Inner(s.host.Op)
}

// sliceFor returns the smallest slice of boxes that has each pair's source access touch all that its host access does.
func sliceFor(a *dependence.Analysis, source, host, into affine.ForOp, pairs []accessPair,
	mustRunWhole func(affine.ForOp) bool) *slice {
	s := &slice{source: source, host: host, into: into, ranges: map[*ir.Op][2]*expr.Expr{}}
	var ops []*ir.Op
	var accesses []*dependence.Access
	for _, pair := range pairs {
		ops, accesses = append(ops, pair.source.Op), append(accesses, pair.source, pair.host)
	}
	s.frame = dependence.FrameOf(into.Body().First(), accesses...)
	loops := commonLoops(source, ops)
	if whole := slices.IndexFunc(loops, mustRunWhole); whole >= 0 {
		loops = loops[:whole]
	}
	hulls := make([]dependence.Interval, len(loops))
	for n, pair := range pairs {
		_, x, y := s.instances()
		x.Reach(pair.source.Op)
		y.Reach(pair.host.Op)
		a.Collide(x, pair.source, y, pair.host)
		for i, loop := range loops {
			if interval := y.Interval(x.Value(loop.Induction()), s.frame); n == 0 {
				hulls[i] = interval
			} else {
				hulls[i] = s.frame.Hull(hulls[i], interval)
			}
		}
	}
	for i, loop := range loops {
		s.restrict(loop, hulls[i])
	}
	return s
}

// commonLoops returns root and the loops within it that hold all the ops, as far as they are nested directly.
func commonLoops(root affine.ForOp, ops []*ir.Op) []affine.ForOp {
	loops := []affine.ForOp{root}
	for {
		next := loops[len(loops)-1].Body().Ancestor(ops[0])
		if next.Def != affine.For || slices.ContainsFunc(ops, func(op *ir.Op) bool { return !next.Contains(op) }) {
			return loops
		}
		loops = append(loops, affine.ForOp{Op: next})
	}
}

// restrict gives a loop of the source a range that holds an interval, unless only its own does.
func (s *slice) restrict(loop affine.ForOp, in dependence.Interval) {
	pick := func(bounds []*expr.Expr, fallback int64, hasFallback bool) *expr.Expr {
		if len(bounds) == 1 {
			return bounds[0]
		} else if hasFallback {
			return expr.Const(fallback)
		}
		return nil
	}
	lower, upper := pick(in.Lower, in.Range.Min, in.Range.HasMin), pick(in.Upper, in.Range.Max+1, in.Range.HasMax)
	if lower == nil || upper == nil {
		return
	}
	_, isFixed := loop.TripCount()
	if varies := !lower.IsSymbolic() || !upper.IsSymbolic(); varies || isFixed && lower.IsConst() && upper.IsConst() {
		s.ranges[loop.Op] = [2]*expr.Expr{lower, upper}
	}
}

// trip returns the variables of the host's loops down to the one that gets the slice, in one run of the host.
func (s *slice) trip(y *dependence.Instance) []intset.Form {
	return pointOf(y, s.into.Body().Last(), s.host.Op)
}

// pointOf returns the variables of the affine loops around op, from root inwards.
func pointOf(x *dependence.Instance, op, root *ir.Op) (point []intset.Form) {
	for _, loop := range LoopsAround(op, root) {
		point = append(point, x.Value(loop.Induction()))
	}
	return point
}

// margins returns forms that are all at least 0 if op's instance x is in the slice of the host's trip y.
func (s *slice) margins(x, y *dependence.Instance, op *ir.Op) (margins []intset.Form) {
	s.trip(y)
	for _, loop := range LoopsAround(op, s.source.Op) {
		if r, restricted := s.ranges[loop.Op]; restricted {
			bounds, v := y.Results(s.frame.Over(r[:]...)), x.Value(loop.Induction())
			margins = append(margins, v.Sub(bounds[0]), bounds[1].Sub(v).Plus(-1))
		}
	}
	return margins
}

// holds requires op's instance x to be in the slice of the host's trip y.
func (s *slice) holds(x, y *dependence.Instance, op *ir.Op) {
	x.Reach(op)
	for _, margin := range s.margins(x, y, op) {
		x.LessEq(intset.Const(0), margin)
	}
}

// isWithinSource reports whether the slice has only iterations that the source has.
func (s *slice) isWithinSource() bool {
	_, x, y := s.instances()
	s.trip(y)
	for _, loop := range slices.Backward(LoopsIn(s.source.Op)) {
		if r, restricted := s.ranges[loop.Op]; restricted {
			bounds, v := y.Results(s.frame.Over(r[:]...)), intset.Var(x.Free(loop.Induction()))
			x.LessEq(bounds[0], v)
			x.Less(v, bounds[1])
			x.Multiple(v.Sub(bounds[0]), loop.Step())
			if !provesWithin(x, loop) {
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
	return !slices.ContainsFunc(s.statements(), func(op *ir.Op) bool {
		shared, x, y := s.instances()
		x.Reach(op)
		// Only the host's own variables may be chosen to fit, so all other values enter the system first.
		inputs := slices.Concat(s.frame.Dims, s.frame.Symbols)
		for _, loop := range LoopsAround(s.into.Body().Last(), s.host.Op) {
			if loop.Step() > 1 && len(loop.Lower().Results()) > 1 {
				return true
			}
			inputs = append(inputs, affine.Concat(loop.Lower(), loop.Upper()).Composed().Operands...)
		}
		for _, v := range inputs {
			if !s.host.Encloses(v) {
				shared.Value(v)
			} else if !affine.IsInduction(v) {
				return true
			}
		}
		before := shared.Clone()
		s.holds(x, y, op)
		return !shared.Extends(before)
	})
}

// overlaps reports whether an iteration of the source may be in the slices of two trips.
func (s *slice) overlaps() bool {
	return slices.ContainsFunc(s.statements(), func(op *ir.Op) bool {
		shared, x, y := s.instances()
		other := shared.Inner(s.host.Op)
		s.holds(x, y, op)
		s.holds(x, other, op)
		return mayPrecede(shared.System, s.trip(y), s.trip(other), false, nil)
	})
}

// mayPrecede reports whether one point may come before another in the order of
// loops or, if orEqual, be the same. then, unless it is nil, must hold of that case too.
func mayPrecede(system *intset.System, a, b []intset.Form, orEqual bool, then func(*intset.System) bool) bool {
	possible := func(s *intset.System) bool { return s.IsEmpty() != intset.Yes && (then == nil || then(s)) }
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

// insert copies the source, cut down to the slice, to a point in the host.
func (s *slice) insert(rw *rewrite.Rewriter, at ir.Point) {
	var m ir.Mapping
	rw.At = at
	rw.Clone(s.source.Op, &m)
	for _, original := range slices.Backward(LoopsIn(s.source.Op)) {
		loop, _ := affine.LoopOf(m.Get(original.Induction()))
		if r, restricted := s.ranges[original.Op]; restricted {
			rw.Modify(loop.Op, func() {
				loop.SetLower(s.frame.Over(r[0]).Canonical())
				loop.SetUpper(s.frame.Over(r[1]).Canonical())
			})
			Promote(rw, loop)
		}
	}
}

// trips returns how often a loop of the source runs in one slice, if that is a constant.
func (s *slice) trips(loop affine.ForOp) (int64, bool) {
	r, restricted := s.ranges[loop.Op]
	if !restricted {
		return ConstantTrips(loop)
	}
	span, ok := s.frame.Difference(r[1], r[0])
	return num.CeilDiv(span, loop.Step()), ok
}

// work counts the ops that a nest runs, with extra ones for some loops' bodies. It is NaN if a number of trips is unknown.
func work(loop affine.ForOp, trips func(affine.ForOp) (int64, bool), extra map[*ir.Op]float64) float64 {
	count, known := trips(loop)
	if !known {
		return math.NaN()
	}
	body := extra[loop.Op]
	for op := range loop.Body().Ops() {
		if op.Def == affine.For {
			body += work(affine.ForOp{Op: op}, trips, extra)
		} else if op.Def != affine.Yield {
			body++
		}
	}
	return float64(count) * body
}

// isOnePoint reports whether each loop that the slice cuts down makes one trip.
func (s *slice) isOnePoint() bool {
	for op := range s.ranges {
		if trips, _ := s.trips(affine.ForOp{Op: op}); trips != 1 {
			return false
		}
	}
	return len(s.ranges) > 0
}

// addedWork returns the share by which fusing the slice adds to the work of the two nests, or NaN.
func (s *slice) addedWork() float64 {
	extra := map[*ir.Op]float64{}
	if s.isOnePoint() { // then what it stores can be forwarded to the host's loads
		stores := affineAccesses(s.source.Op)
		for _, load := range affineAccesses(s.into.Op) {
			if load.Reads && slices.ContainsFunc(stores, func(a *dependence.Access) bool {
				return a.Writes && a.MemRef == load.MemRef
			}) {
				extra[load.Op.Parent()]--
			}
		}
	}
	extra[s.into.Op] = work(s.source, s.trips, nil)
	return work(s.host, ConstantTrips, extra)/(work(s.source, ConstantTrips, nil)+work(s.host, ConstantTrips, nil)) - 1
}
