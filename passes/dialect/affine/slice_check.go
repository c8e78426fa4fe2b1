package affine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// check returns why running the slice in its host may change what the program computes, or nil.
//
// There are two ways to be right. If the source goes and the slices don't
// overlap, its iterations are only reordered, and every dependence must keep its
// direction. Otherwise some run twice, which is harmless if each slice is closed
// under the source's dependences and computes the same values whenever it runs.
func (s *slice) check(a *dependence.Analysis, removesSource bool) error {
	own, hosts := dependence.Accesses(s.source.Op), dependence.Distinct(dependence.Accesses(s.host.Op))
	open, repeatable := s.findOpening(a, own), checkRepeatable(a, s.source, own)
	if removesSource && !s.overlaps() {
		if (open != nil || slices.ContainsFunc(own, (*dependence.Access).IsOpaque)) && !s.coversSource() {
			return cmp.Or(open, repeatable)
		}
		if open != nil {
			if err := s.checkOwnOrder(a, own); err != nil {
				return err
			}
		}
	} else if err := cmp.Or(repeatable, open); err != nil {
		return fmt.Errorf("some of its iterations would run twice, but %w", err)
	}
	for source, host := range a.Conflicts(own, hosts) {
		// The slice of the reader's own trip has written the element, and a later one only writes the same again.
		rewrites := open == nil && repeatable == nil && !host.Writes && s.into.Contains(host.Op)
		if !rewrites && s.mayFollow(a, source, host) {
			return fmt.Errorf("%v must follow %v, but would run in an earlier trip", host, source)
		}
	}
	return nil
}

// findOpening returns why an iteration in a slice may depend on one outside it, or the reverse, or nil.
func (s *slice) findOpening(a *dependence.Analysis, own []*dependence.Access) error {
	for inside, other := range a.Conflicts(own, own) {
		shared, x, y := s.instances()
		z := shared.Inner(s.source.Op)
		s.holds(x, y, inside.Op)
		z.Reach(other.Op)
		a.Collide(x, inside, z, other)
		if slices.ContainsFunc(s.margins(z, y, other.Op), func(margin intset.Form) bool {
			return !shared.ProvesLessEq(intset.Const(0), margin)
		}) {
			return fmt.Errorf("%v and %v would be parted, though their order matters", inside, other)
		}
	}
	return nil
}

// checkRepeatable returns why running a nest twice may differ from running it once, or nil.
func checkRepeatable(a *dependence.Analysis, nest affine.ForOp, own []*dependence.Access) error {
	for read, write := range a.Conflicts(own, own) {
		if read.IsOpaque() {
			return fmt.Errorf("%v has unknown effects", read)
		}
		if !read.Reads || !write.Writes ||
			slices.ContainsFunc(own, func(store *dependence.Access) bool { return initializes(store, read) }) {
			continue
		}
		shared := dependence.NewInstance()
		x, y := shared.Inner(nest.Op), shared.Inner(nest.Op)
		x.Reach(read.Op)
		y.Reach(write.Op)
		a.Collide(x, read, y, write)
		if shared.MayExist() {
			return fmt.Errorf("%v changes what %v reads", write, read)
		}
	}
	return nil
}

// initializes reports whether a store always comes just before a read, and writes all that it reads.
func initializes(store, read *dependence.Access) bool {
	if !store.Writes || store.MemRef != read.MemRef || !dependence.Precedes(store.Op, read.Op) {
		return false
	}
	around := store.Op
	for around.Block().Ancestor(read.Op) == nil {
		around = around.Parent()
	}
	return dependence.Covers(store, read, around.Block())
}

// checkOwnOrder returns why the order of the host's trips may reverse a dependence within the source, or nil.
func (s *slice) checkOwnOrder(a *dependence.Analysis, own []*dependence.Access) error {
	for first, second := range a.Conflicts(own, own) {
		shared, x, y := s.instances()
		laterX, laterY := shared.Inner(s.source.Op), shared.Inner(s.host.Op)
		s.holds(x, y, first.Op)
		s.holds(laterX, laterY, second.Op)
		a.Collide(x, first, laterX, second)
		var before, after []intset.Form
		for _, v := range dependence.CommonInductions(s.source.Op, first.Op, second.Op) {
			before, after = append(before, x.Value(v)), append(after, laterX.Value(v))
		}
		trip, laterTrip := s.trip(y), s.trip(laterY)
		isReversed := func(system *intset.System) bool { return mayPrecede(system, laterTrip, trip, false, nil) }
		if mayPrecede(shared.System, before, after, dependence.Precedes(first.Op, second.Op), isReversed) {
			return fmt.Errorf("%v must follow %v, but would run in an earlier trip", second, first)
		}
	}
	return nil
}

// mayFollow reports whether an access of the source may touch an element after one of the host has.
func (s *slice) mayFollow(a *dependence.Analysis, source, host *dependence.Access) bool {
	shared, x, y := s.instances()
	z := shared.Inner(s.host.Op)
	s.holds(x, y, source.Op)
	z.Reach(host.Op)
	a.Collide(x, source, z, host)
	common := len(dependence.CommonInductions(s.host.Op, host.Op, s.into.Body().Last()))
	at, trip := pointOf(z, host.Op, s.host.Op)[:common], s.trip(y)
	return mayPrecede(shared.System, at, trip, !s.into.Contains(host.Op) && dependence.Precedes(host.Op, s.into.Op), nil)
}
