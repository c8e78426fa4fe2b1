package affine

import (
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

// Fusion moves the work of one nest, the source, into the loops of another, the host, so that data are used while they
// are still close. The source is a producer, which writes what the host reads, or a sibling, which reads the same input.
//
//	for %i = 0 to 8 { T[%i] = f(A[%i]) }              for %i = 0 to 8 {
//	for %i = 0 to 8 { B[%i] = g(T[%i]) }      =>        P[0] = f(A[%i]);  B[%i] = g(P[0])
//	                                                  }
//
// The two need not have the same loops. Each trip of one of the host's loops gets a slice: those iterations of the source
// that it needs. One fusion takes these steps, and changes nothing until the last:
//
//  1. Find a place where both nests can stand, given what lies between them (fusion_graph.go).
//  2. From the host's deepest loop outwards, compute the slice (slice.go), until one is cheap enough and legal
//     (slice_check.go). Slices may overlap, and then some work is done twice.
//  3. Insert it. Erase the source, unless something else needs it. Shrink each buffer that now only passes values
//     within a trip (fusion_private.go).
//
// The choice of nests is greedy, with hosts from last to first. Producers that serve a single nest come before siblings,
// and those before all other producers (fusion_producer.go, fusion_sibling.go).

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
		f.eachHost(func(host affine.ForOp) { f.fuseProducers(host, exclusiveProducers) })
	}
	if options.Siblings {
		f.eachHost(f.fuseSiblings)
	}
	if options.Producers {
		f.eachHost(func(host affine.ForOp) { f.fuseProducers(host, allProducers) })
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
		isErased := op.Block() != f.block
		if op.Def == affine.For && op.NumResults() == 0 && !isErased {
			visit(affine.ForOp{Op: op})
		}
	}
}

// checkNests returns the op before which two nests can meet, or why they are not to be fused.
func (f *fuser) checkNests(source, host affine.ForOp) (meeting *ir.Op, err error) {
	if len(f.accesses[source.Op])+len(f.accesses[host.Op]) > maxFusedAccesses {
		return nil, dependence.ErrTooMany
	}
	if !fitTogether(source, host) {
		return nil, fmt.Errorf("the two nests hold more than %d ops", maxFusedOps)
	}
	areWanted := f.Pointwise == nil || f.Pointwise(source) && f.Pointwise(host)
	if !areWanted {
		return nil, errors.New("one of the two nests is better off alone")
	}
	if holdsCondition(source) || holdsCondition(host) {
		return nil, errors.New("one of the two nests holds an affine.if")
	}
	if source.IsBefore(host.Op) {
		meeting = f.meetingPoint(source.Op, host.Op)
	} else {
		meeting = f.meetingPoint(host.Op, source.Op)
	}
	if meeting == nil {
		return nil, fmt.Errorf("an op between it and the loop on line %d must follow one and precede the other", host.Loc.Line)
	}
	return meeting, nil
}

func holdsCondition(nest affine.ForOp) bool { return len(ir.Collect(nest.Op, affine.If)) > 0 }

// barrierMark is on a loop that no slice may cut down.
const barrierMark = "slice_fusion_barrier"

// choose returns the slice for the deepest of some loops of the host that is affordable and passes a check.
// If there is none, it returns why the outermost fails, or else the given reason.
func (f *fuser) choose(source, host affine.ForOp, loops []affine.ForOp, pairs []accessPair, why error,
	check func(*slice) error) (*slice, error) {
	isCosted := !f.Maximal && f.Pointwise == nil
	isSibling := !pairs[0].source.Writes
	mustRunWhole := func(loop affine.ForOp) bool {
		if CarriesValues(loop) || loop.HasAttr(barrierMark) {
			return true
		}
		return isSibling && f.CheckParallel(loop.Op) != nil
	}
	for _, into := range slices.Backward(loops) {
		isOutside := func(pair accessPair) bool { return !into.Contains(pair.host.Op) }
		if slices.ContainsFunc(pairs, isOutside) {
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
