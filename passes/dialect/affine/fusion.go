package affine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/passes"
)

// FusionOptions say how far fusion goes.
type FusionOptions struct {
	Producers, Siblings bool
	// Tolerance is the share of extra work that recomputing may add. Maximal fusion ignores the cost.
	Tolerance float64
	Maximal   bool
	// Pointwise, if set, chooses the nests to fuse. They are then fused only trip for trip, at their innermost loops.
	Pointwise func(affine.ForOp) bool
	// FastSpace, unless it is nil, is the memory space of private buffers of up to FastBytes.
	FastSpace ir.Attr
	FastBytes int64
}

// maxFusedAccesses bounds the accesses of two nests that are fused, as all their pairs are compared.
const maxFusedAccesses = 128

// FuseWithin fuses the loop nests of each block in the op that a pass runs on,
// greedily, and reports as remarks why it leaves some apart.
func FuseWithin(r *passes.Run, a *dependence.Analysis, options FusionOptions) {
	ir.WalkPost(r.Op, func(op *ir.Op) {
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				if holdsSeveralLoops(block) && !region.IsGraph() {
					fuseBlock(r, a, block, options)
				}
			}
		}
	})
}

func holdsSeveralLoops(block *ir.Block) bool {
	loops := 0
	for op := range block.Ops() {
		if op.Def == affine.For {
			loops++
		}
	}
	return loops > 1
}

func fuseBlock(r *passes.Run, a *dependence.Analysis, block *ir.Block, options FusionOptions) {
	f := fuser{Run: r, FusionOptions: options, nestGraph: newNestGraph(a, block)}
	if options.Producers && options.Siblings {
		f.eachHost(func(host affine.ForOp) { f.fuseProducers(host, true) })
	}
	if options.Siblings {
		f.eachHost(f.fuseSiblings)
	}
	if options.Producers {
		f.eachHost(func(host affine.ForOp) { f.fuseProducers(host, false) })
	}
	for _, buffer := range f.privatized {
		if alias.IsFresh(buffer) && buffer.Block() != nil {
			r.EraseIfDead(buffer.Op())
		}
	}
	f.freePrivateBuffers()
}

type fuser struct {
	*passes.Run
	FusionOptions
	*nestGraph
	privatized []*ir.Value // the buffers that a nest has stopped using
	toFree     []*ir.Value // the private buffers that fusion has to free
}

func (f *fuser) eachHost(visit func(host affine.ForOp)) {
	for _, op := range slices.Collect(f.block.Backward()) {
		if op.Def == affine.For && op.Block() == f.block && op.NumResults() == 0 {
			visit(affine.ForOp{Op: op})
		}
	}
}

// passed returns the buffers that a source writes and that its host then uses.
func (f *fuser) passed(source, host affine.ForOp) (buffers []*ir.Value) {
	for _, store := range f.accesses[source.Op] {
		if store.Writes && isAffine(store) && !slices.Contains(buffers, store.MemRef) &&
			slices.ContainsFunc(f.accesses[host.Op], func(a *dependence.Access) bool {
				return a.MemRef == store.MemRef && isAffineLoad(a)
			}) {
			buffers = append(buffers, store.MemRef)
		}
	}
	return buffers
}

// fuseProducers fuses into a host the nests that write what it reads, nearest
// first. If exclusive, it takes only those that write for it alone.
func (f *fuser) fuseProducers(host affine.ForOp, exclusive bool) {
	f.Try("sink-sequential-loops", host.Op, func() bool {
		if f.Pointwise != nil {
			return false
		}
		old := host
		host = sinkSequentialLoops(f.Rewriter, f.Analysis, host)
		if host != old {
			f.update(host.Op)
			delete(f.accesses, old.Op)
		}
		return host != old
	})
	failures := 0
	for fused, done := true, map[*ir.Op]bool{}; fused; {
		fused = false
		for _, source := range neighbours(host.Op, (*ir.Op).Prev) {
			if failures > maxCandidates {
				return
			}
			buffers := f.passed(source, host)
			if len(buffers) == 0 || done[source.Op] || !source.IsBefore(host.Op) {
				continue
			}
			isShared := exclusive &&
				slices.ContainsFunc(buffers, func(b *ir.Value) bool { return f.hasDependent(source.Op, b, host.Op) })
			fuse := func() error { return f.fuseProducer(source, host, buffers) }
			if !isShared && f.attempt("fuse-into-its-consumer", source.Op, !exclusive, fuse) {
				fused, done[source.Op], failures = true, true, 0
			} else {
				failures++
			}
		}
	}
}

// attempt tries a fusion. Only the last attempt at it says why it fails.
func (f *fuser) attempt(name string, op *ir.Op, isLast bool, fuse func() error) bool {
	if isLast {
		return f.Attempt(name, op, fuse)
	}
	return f.Try(name, op, func() bool { return fuse() == nil })
}

func (f *fuser) checkNests(source, host affine.ForOp) (meeting *ir.Op, err error) {
	if len(f.accesses[source.Op])+len(f.accesses[host.Op]) > maxFusedAccesses {
		return nil, dependence.ErrTooMany
	}
	if !fitTogether(source, host) {
		return nil, fmt.Errorf("the two nests hold more than %d ops", maxFusedOps)
	}
	if f.Pointwise != nil && !(f.Pointwise(source) && f.Pointwise(host)) {
		return nil, errors.New("one of the two nests is better off alone")
	}
	if len(ir.Collect(source.Op, affine.If))+len(ir.Collect(host.Op, affine.If)) > 0 {
		return nil, errors.New("one of the two nests holds an affine.if")
	}
	if source.IsBefore(host.Op) {
		meeting = f.meetingPoint(source.Op, host.Op)
	} else {
		meeting = f.meetingPoint(host.Op, source.Op)
	}
	if meeting == nil {
		return nil, fmt.Errorf("an op between it and the loop on line %d must follow one and precede the other",
			host.Loc.Line)
	}
	return meeting, nil
}

func (f *fuser) fuseProducer(source, host affine.ForOp, buffers []*ir.Value) error {
	meeting, err := f.checkNests(source, host)
	if err != nil {
		return err
	}
	pairs := slices.Collect(f.collisions(only(f.accesses[source.Op], writes), f.accesses[host.Op]))
	if len(pairs) == 0 {
		return errors.New("it writes no element that the later nest uses")
	}
	uses := only(f.accesses[host.Op], func(a *dependence.Access) bool { return slices.Contains(buffers, a.MemRef) })
	loops, err := f.independentLoops(host, uses)
	var removesSource bool
	s, err := f.choose(source, host, loops, pairs, err, func(s *slice) error {
		removesSource = f.canRemove(s)
		if f.Pointwise != nil &&
			(!removesSource || !s.isOnePoint() || s.overlaps() || !IsInnermost(s.into)) {
			return errors.New("their trips do not match one for one")
		}
		return s.check(f.Analysis, removesSource)
	})
	if err != nil {
		return err
	}
	private := slices.DeleteFunc(slices.Clone(buffers), func(buffer *ir.Value) bool {
		return !f.canPrivatize(s, buffer, removesSource)
	})
	// Where nothing else has written a new buffer, an element that the slice does not write has no value to lose.
	pristine := slices.DeleteFunc(slices.Clone(private), func(buffer *ir.Value) bool {
		return buffer.Block() != f.block || !f.isLocal(buffer) || f.isWrittenBefore(host.Op, buffer, source.Op) ||
			s.findOpening(f.Analysis, f.on(source.Op, buffer)) != nil
	})
	s.insert(f.Rewriter, ir.AtStart(s.into.Body()))
	f.Move(host.Op, ir.Before(meeting))
	if removesSource {
		f.Erase(source.Op)
	}
	for _, buffer := range slices.Backward(private) {
		if f.privatize(s, buffer, slices.Contains(pristine, buffer)) {
			f.privatized = append(f.privatized, buffer)
		}
	}
	f.update(host.Op)
	return nil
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

func opsOfAccesses(accesses []*dependence.Access) []*ir.Op {
	ops := make([]*ir.Op, len(accesses))
	for i, a := range accesses {
		ops[i] = a.Op
	}
	return ops
}

// choose returns the slice for the deepest of some loops of the host that is affordable and passes a check.
// If there is none, it returns why the outermost fails, or else the given reason.
func (f *fuser) choose(source, host affine.ForOp, loops []affine.ForOp, pairs []accessPair, why error,
	check func(*slice) error) (*slice, error) {
	isCosted := !f.Maximal && f.Pointwise == nil
	mustRunWhole := func(loop affine.ForOp) bool {
		isSibling := !pairs[0].source.Writes
		return loop.NumResults() > 0 || loop.HasAttr("slice_fusion_barrier") || isSibling && f.CheckParallel(loop.Op) != nil
	}
	for _, into := range slices.Backward(loops) {
		if slices.ContainsFunc(pairs, func(pair accessPair) bool { return !into.Contains(pair.host.Op) }) {
			continue
		}
		s := sliceFor(f.Analysis, source, host, into, pairs, mustRunWhole)
		switch added := s.addedWork(); {
		case !s.isWithinSource():
			why = errors.New("no box of its iterations holds just those that a trip needs")
		case isCosted && math.IsNaN(added):
			why = errors.New("the cost is unknown, as a number of trips is not a constant; maximal ignores that")
		case isCosted && added > f.Tolerance:
			why = fmt.Errorf("recomputing would add %.0f%% to the work, more than compute-tolerance allows", 100*added)
		default:
			why = check(s)
			if why == nil {
				return s, nil
			}
		}
	}
	return nil, why
}

// canRemove reports whether nothing needs a source once its slice runs in the host.
func (f *fuser) canRemove(s *slice) bool {
	isNeeded := slices.ContainsFunc(f.accesses[s.source.Op], func(a *dependence.Access) bool {
		return a.IsOpaque() || a.Writes && (!f.isLocal(a.MemRef) || a.MemRef.Block() != f.block) ||
			f.hasDependent(s.source.Op, a.MemRef, s.host.Op)
	})
	return !isNeeded || s.coversSource()
}

// fuseSiblings fuses into a host the nests that read a buffer that it reads, and that are independent of it.
func (f *fuser) fuseSiblings(host affine.ForOp) {
	failures := 0
	for _, sibling := range slices.Concat(neighbours(host.Op, (*ir.Op).Next), neighbours(host.Op, (*ir.Op).Prev)) {
		load := f.sharedLoad(sibling, host)
		if load != nil && !f.Attempt("fuse-with-its-sibling", sibling.Op, func() error {
			return f.fuseSibling(sibling, host, load)
		}) {
			failures++
			if failures > maxCandidates {
				return
			}
		}
	}
}

// sharedLoad returns a sibling's one load of an input that the host reads too, or nil.
func (f *fuser) sharedLoad(sibling, host affine.ForOp) *dependence.Access {
	own := f.accesses[sibling.Op]
	if len(byBuffer(only(own, func(a *dependence.Access) bool { return a.Writes && !a.IsOpaque() }))) > 1 {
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
		if !slices.ContainsFunc(f.on(host.Op, load.MemRef), isAffineLoad) {
			continue
		}
		isInput := load.MemRef.Op() == nil ||
			f.isWrittenBefore(host.Op, load.MemRef, nil) && f.isWrittenBefore(sibling.Op, load.MemRef, nil)
		if isInput && len(only(f.on(sibling.Op, load.MemRef), reads)) == 1 {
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
	var pairs []accessPair
	uses := only(f.accesses[host.Op], func(a *dependence.Access) bool { return a.MemRef == load.MemRef && a.Reads })
	for _, use := range uses {
		pairs = append(pairs, accessPair{load, use})
	}
	if len(pairs) == 0 {
		return errors.New("the other nest reads the buffer through another view")
	}
	s, err := f.choose(sibling, host, commonLoops(host, opsOfAccesses(uses)), pairs, nil, func(s *slice) error {
		if !s.coversSource() || s.overlaps() {
			return errors.New("the trips of the other nest do not each read a part of what it does")
		}
		return s.check(f.Analysis, true)
	})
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
