package affine

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// A producer's slice is the iterations that write what one trip of its consumer uses. The consumer may not need them all,
// and other nests may need some. So the producer goes only if its slices cover it, or if nothing else sees what it writes.

// A round says which producers are fused.
type round int

const (
	exclusiveProducers round = iota // those that write for one nest alone, which fusing is sure to make unnecessary
	allProducers
)

// fuseProducers fuses into a host the nests that write what it reads, nearest first.
func (f *fuser) fuseProducers(host affine.ForOp, round round) {
	host = f.prepareHost(host)
	isFused := map[*ir.Op]bool{}
	failures := 0
	// A slice brings loads of its own into the host, so each fusion may give it new producers.
	for progress := true; progress; {
		progress = false
		for _, source := range neighbours(host.Op, (*ir.Op).Prev) {
			if failures > maxCandidates {
				return
			}
			buffers := f.passed(source, host)
			if len(buffers) == 0 || isFused[source.Op] || !source.IsBefore(host.Op) {
				continue
			}
			fused := f.tryProducer(source, host, buffers, round)
			if !fused {
				failures++
				continue
			}
			isFused[source.Op] = true
			progress, failures = true, 0
		}
	}
}

// prepareHost moves a host's sequential loops inwards, as a slice can go only outside those. It returns the outermost loop.
func (f *fuser) prepareHost(host affine.ForOp) affine.ForOp {
	outermost := host
	f.Try("sink-sequential-loops", host.Op, func() bool {
		if f.Pointwise != nil {
			return false
		}
		outermost = sinkSequentialLoops(f.Rewriter, f.Analysis, host)
		if outermost == host {
			return false
		}
		f.update(outermost.Op)
		delete(f.accesses, host.Op)
		return true
	})
	return outermost
}

// passed returns the buffers that a source writes and that its host then loads from.
func (f *fuser) passed(source, host affine.ForOp) (buffers []*ir.Value) {
	for _, store := range f.accesses[source.Op] {
		if !store.Writes || !isAffine(store) || slices.Contains(buffers, store.MemRef) {
			continue
		}
		loadsIt := func(a *dependence.Access) bool { return a.MemRef == store.MemRef && isAffineLoad(a) }
		if slices.ContainsFunc(f.accesses[host.Op], loadsIt) {
			buffers = append(buffers, store.MemRef)
		}
	}
	return buffers
}

// tryProducer fuses a producer, if it belongs to the round. Only the last round says why it fails.
func (f *fuser) tryProducer(source, host affine.ForOp, buffers []*ir.Value, round round) bool {
	const name = "fuse-into-its-consumer"
	fuse := func() error { return f.fuseProducer(source, host, buffers) }
	if round == allProducers {
		return f.Attempt(name, source.Op, fuse)
	}
	servesOthers := func(buffer *ir.Value) bool { return f.hasDependent(source.Op, buffer, host.Op) }
	if slices.ContainsFunc(buffers, servesOthers) {
		return false
	}
	return f.Try(name, source.Op, func() bool { return fuse() == nil })
}

func (f *fuser) fuseProducer(source, host affine.ForOp, buffers []*ir.Value) error {
	meeting, err := f.checkNests(source, host)
	if err != nil {
		return err
	}
	s, removesSource, err := f.sliceOfProducer(source, host, buffers)
	if err != nil {
		return err
	}
	// These questions are about the nests as they are, so they come before any change.
	var private []*ir.Value
	isPristine := map[*ir.Value]bool{}
	for _, buffer := range buffers {
		if f.canPrivatize(s, buffer, removesSource) {
			private = append(private, buffer)
			isPristine[buffer] = f.isPristine(s, buffer)
		}
	}
	s.insert(f.Rewriter, ir.AtStart(s.into.Body()))
	f.Move(host.Op, ir.Before(meeting))
	if removesSource {
		f.Erase(source.Op)
	}
	for _, buffer := range slices.Backward(private) {
		f.privatize(s, buffer, isPristine[buffer])
	}
	f.update(host.Op)
	return nil
}

// sliceOfProducer chooses the slice, and says whether the producer can then be erased.
func (f *fuser) sliceOfProducer(source, host affine.ForOp, buffers []*ir.Value) (s *slice, removesSource bool, err error) {
	pairs := slices.Collect(f.collisions(only(f.accesses[source.Op], writes), f.accesses[host.Op]))
	if len(pairs) == 0 {
		return nil, false, errors.New("it writes no element that the later nest uses")
	}
	uses := only(f.accesses[host.Op], func(a *dependence.Access) bool { return slices.Contains(buffers, a.MemRef) })
	loops, whyNoDeeper := f.independentLoops(host, uses)
	s, err = f.choose(source, host, loops, pairs, whyNoDeeper, func(s *slice) error {
		removesSource = f.canRemove(s)
		if f.Pointwise != nil && (!removesSource || !s.isTripForTrip()) {
			return errors.New("their trips do not match one for one")
		}
		return s.check(f.Analysis, removesSource)
	})
	return s, removesSource, err
}

// independentLoops returns the loops of a host around some accesses, down to
// the first that carries a dependence between them, which it gives as the reason to stop.
func (f *fuser) independentLoops(host affine.ForOp, uses []*dependence.Access) (loops []affine.ForOp, why error) {
	loops = commonLoops(host, opsOfAccesses(uses))
	for first, second := range f.Conflicts(uses, uses) {
		inductions := dependence.CommonInductions(host.Op, first.Op, second.Op)
		for carrier := 0; carrier < len(loops); carrier++ {
			if d := f.Test(first, second, inductions, carrier); d != nil {
				loops, why = loops[:carrier], d
			}
		}
	}
	return loops, why
}

// canRemove reports whether nothing needs a source once its slice runs in the host.
func (f *fuser) canRemove(s *slice) bool {
	isSeenElsewhere := func(a *dependence.Access) bool {
		if a.IsOpaque() {
			return true
		}
		outlivesBlock := a.Writes && !f.isConfined(a.MemRef)
		return outlivesBlock || f.hasDependent(s.source.Op, a.MemRef, s.host.Op)
	}
	return !slices.ContainsFunc(f.accesses[s.source.Op], isSeenElsewhere) || s.coversSource()
}
