package affine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// There are two ways for a fusion to be right.
//
// If the source goes and the slices don't overlap, its iterations are only reordered. Then every dependence must keep its
// direction: those within the source, and those from the source to the host.
//
// Otherwise some iterations run twice. That is harmless if the source is repeatable, so that it computes the same whenever
// it runs, and each slice is closed, so that no dependence of the source joins an iteration in it to one outside:
//
//	for %i { T[%i] = A[%i] }                                     both
//	for %i { T[%i] += A[%i] }                                    not repeatable
//	for %i { T[%i] = A[%i]; if %i > 0 { U[%i] = T[%i - 1] } }    a slice of one trip is not closed

// check returns why running the slice in its host may change what the program computes, or nil.
func (s *slice) check(a *dependence.Analysis, removesSource bool) error {
	own := dependence.Accesses(s.source.Op)
	whyOpen := s.findOpening(a, own)
	whyUnrepeatable := checkRepeatable(a, s.source, own)
	whyNotTwice := cmp.Or(whyUnrepeatable, whyOpen)
	if removesSource && !s.overlaps() {
		// An iteration that is in no slice is dropped, so nothing may depend on it.
		needsAllIterations := whyOpen != nil || slices.ContainsFunc(own, (*dependence.Access).IsOpaque)
		if needsAllIterations && !s.coversSource() {
			return cmp.Or(whyOpen, whyUnrepeatable)
		}
		if whyOpen != nil {
			if err := s.checkOwnOrder(a, own); err != nil {
				return err
			}
		}
	} else if whyNotTwice != nil {
		return fmt.Errorf("some of its iterations would run twice, but %w", whyNotTwice)
	}
	for source, host := range a.Conflicts(own, dependence.Distinct(dependence.Accesses(s.host.Op))) {
		// The slice of the reader's own trip has written the element, and a later one only writes the same again.
		onlyRewrites := whyNotTwice == nil && !host.Writes && s.into.Contains(host.Op)
		if !onlyRewrites && s.mayFollow(a, source, host) {
			return fmt.Errorf("%v must follow %v, but would run in an earlier trip", host, source)
		}
	}
	return nil
}

// findOpening returns why an iteration in a slice may depend on one outside it, or the reverse, or nil.
func (s *slice) findOpening(a *dependence.Analysis, own []*dependence.Access) error {
	for inside, other := range a.Conflicts(own, own) {
		shared, inSlice, inHost := s.instances()
		anywhere := shared.Inner(s.source.Op)
		s.holds(inSlice, inHost, inside.Op)
		anywhere.Reach(other.Op)
		a.Collide(inSlice, inside, anywhere, other)
		mayBeNegative := func(margin intset.Form) bool { return !shared.ProvesLessEq(intset.Const(0), margin) }
		if slices.ContainsFunc(s.margins(anywhere, inHost, other.Op), mayBeNegative) {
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
		initializesIt := func(store *dependence.Access) bool { return initializes(store, read) }
		if !read.Reads || !write.Writes || slices.ContainsFunc(own, initializesIt) {
			continue
		}
		shared := dependence.NewInstance()
		reader, writer := shared.Inner(nest.Op), shared.Inner(nest.Op)
		reader.Reach(read.Op)
		writer.Reach(write.Op)
		a.Collide(reader, read, writer, write)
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
		shared, inSource, inHost := s.instances()
		laterInSource, laterInHost := shared.Inner(s.source.Op), shared.Inner(s.host.Op)
		s.holds(inSource, inHost, first.Op)
		s.holds(laterInSource, laterInHost, second.Op)
		a.Collide(inSource, first, laterInSource, second)
		var before, after []intset.Form
		for _, v := range dependence.CommonInductions(s.source.Op, first.Op, second.Op) {
			before = append(before, inSource.Value(v))
			after = append(after, laterInSource.Value(v))
		}
		trip, laterTrip := s.trip(inHost), s.trip(laterInHost)
		isReversed := func(system *intset.System) bool { return mayPrecede(system, laterTrip, trip, false, nil) }
		if mayPrecede(shared.System, before, after, dependence.Precedes(first.Op, second.Op), isReversed) {
			return fmt.Errorf("%v must follow %v, but would run in an earlier trip", second, first)
		}
	}
	return nil
}

// mayFollow reports whether an access of the source may touch an element after one of the host has.
func (s *slice) mayFollow(a *dependence.Analysis, source, host *dependence.Access) bool {
	shared, inSource, inHost := s.instances()
	accessing := shared.Inner(s.host.Op)
	s.holds(inSource, inHost, source.Op)
	accessing.Reach(host.Op)
	a.Collide(inSource, source, accessing, host)
	common := len(dependence.CommonInductions(s.host.Op, host.Op, s.into.Body().Last()))
	tripOfAccess := pointOf(accessing, host.Op, s.host.Op)[:common]
	tripOfSlice := s.trip(inHost)
	comesFirstInSameTrip := !s.into.Contains(host.Op) && dependence.Precedes(host.Op, s.into.Op)
	return mayPrecede(shared.System, tripOfAccess, tripOfSlice, comesFirstInSameTrip, nil)
}
