package affine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// Two nests that are independent, and read one buffer, can read each element at the same time:
//
//	for %i { S[0] += A[%i] }            =>      for %i { S[0] += A[%i];  M[0] = max(M[0], A[%i]) }
//	for %i { M[0] = max(M[0], A[%i]) }
//
// The sibling's slice is the iterations that read what one trip of the host does. Each must be in exactly one slice.

// fuseSiblings fuses into a host the nests that read a buffer that it reads, and that are independent of it.
func (f *fuser) fuseSiblings(host affine.ForOp) {
	failures := 0
	for _, sibling := range slices.Concat(neighbours(host.Op, (*ir.Op).Next), neighbours(host.Op, (*ir.Op).Prev)) {
		load := f.sharedLoad(sibling, host)
		if load == nil {
			continue
		}
		fused := f.Attempt("fuse-with-its-sibling", sibling.Op, func() error { return f.fuseSibling(sibling, host, load) })
		if !fused {
			failures++
		}
		if failures > maxCandidates {
			return
		}
	}
}

// sharedLoad returns a sibling's one load of an input that the host reads too, or nil.
func (f *fuser) sharedLoad(sibling, host affine.ForOp) *dependence.Access {
	own := f.accesses[sibling.Op]
	outputs := byBuffer(only(own, func(a *dependence.Access) bool { return a.Writes && !a.IsOpaque() }))
	if len(outputs) > 1 {
		return nil
	}
	loads := only(own, isAffineLoad)
	position := func(load *dependence.Access) int { // arguments come first, in their order
		if load.MemRef.Op() != nil {
			return math.MaxInt
		}
		return load.MemRef.Index()
	}
	slices.SortStableFunc(loads, func(a, b *dependence.Access) int { return cmp.Compare(position(a), position(b)) })
	for _, load := range loads {
		buffer := load.MemRef
		if !slices.ContainsFunc(f.on(host.Op, buffer), isAffineLoad) {
			continue
		}
		isArgument := buffer.Op() == nil
		isInput := isArgument || f.isWrittenBefore(host.Op, buffer, nil) && f.isWrittenBefore(sibling.Op, buffer, nil)
		isReadOnce := len(only(f.on(sibling.Op, buffer), reads)) == 1
		if isInput && isReadOnce {
			return load
		}
	}
	return nil
}

func (f *fuser) fuseSibling(sibling, host affine.ForOp, load *dependence.Access) error {
	meeting, err := f.checkNests(sibling, host)
	if err != nil {
		return err
	}
	for pair := range f.collisions(f.accesses[sibling.Op], f.accesses[host.Op]) {
		return fmt.Errorf("the order of %v and %v matters", pair.source, pair.host)
	}
	s, err := f.sliceOfSibling(sibling, host, load)
	if err != nil {
		return err
	}
	at := ir.AtStart(s.into.Body())
	if host.IsBefore(sibling.Op) {
		at = s.into.End()
	}
	f.Move(host.Op, ir.Before(meeting))
	s.insert(f.Rewriter, at)
	f.Erase(sibling.Op)
	f.update(host.Op)
	return nil
}

func (f *fuser) sliceOfSibling(sibling, host affine.ForOp, load *dependence.Access) (*slice, error) {
	uses := only(f.accesses[host.Op], func(a *dependence.Access) bool { return a.MemRef == load.MemRef && a.Reads })
	if len(uses) == 0 {
		return nil, errors.New("the other nest reads the buffer through another view")
	}
	var pairs []accessPair
	for _, use := range uses {
		pairs = append(pairs, accessPair{load, use})
	}
	return f.choose(sibling, host, commonLoops(host, opsOfAccesses(uses)), pairs, nil, func(s *slice) error {
		if !s.coversSource() || s.overlaps() {
			return errors.New("the trips of the other nest do not each read a part of what it does")
		}
		return s.check(f.Analysis, true)
	})
}
