package affine

import (
	"iter"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// The ops of a block form a graph, with an edge wherever one must stay after another. Two nests can be fused only if no
// path between them leads through a third op:
//
//	A[..] = ...;  B[..] = A[..];  C[..] = A[..] + B[..]       the first and the last can't meet, until the second joins one
//
// The edges are never stored. Each is worked out when it is asked for, from the accesses of the two ops.

// These limits keep the work linear in the length of a block.
const (
	fusionReach   = 256 // how many ops apart two nests may be and still be fused
	maxCandidates = 8   // the nests that fail to fuse with one host before it gives up
	maxFusedOps   = 256 // in two nests together, as each fusion looks at all that the host has gathered
)

// A nestGraph answers which ops of a block depend on which.
type nestGraph struct {
	*dependence.Analysis
	block    *ir.Block
	accesses map[*ir.Op][]*dependence.Access
	// These list, for each buffer that is no view, the ops of the block that read it and those that write it.
	// An op that is gone or has changed may linger.
	readers, writers map[*ir.Value][]*ir.Op
	// collides remembers answers. They stay true, as an op that changes gets new accesses.
	collides map[accessPair]bool
}

func newNestGraph(a *dependence.Analysis, block *ir.Block) *nestGraph {
	g := &nestGraph{
		Analysis: a, block: block, accesses: map[*ir.Op][]*dependence.Access{},
		readers: map[*ir.Value][]*ir.Op{}, writers: map[*ir.Value][]*ir.Op{}, collides: map[accessPair]bool{},
	}
	for op := range block.Ops() {
		g.update(op)
	}
	return g
}

// update takes note of what an op accesses now.
func (g *nestGraph) update(op *ir.Op) {
	old := g.accesses[op]
	g.accesses[op] = dependence.Distinct(dependence.Accesses(op))
	for _, a := range g.accesses[op] {
		users := g.readers
		if a.Writes {
			users = g.writers
		}
		list := users[a.Root()]
		isJustListed := len(list) > 0 && list[len(list)-1] == op
		isAlike := func(b *dependence.Access) bool { return b.Root() == a.Root() && b.Writes == a.Writes }
		if !isJustListed && !slices.ContainsFunc(old, isAlike) {
			users[a.Root()] = append(list, op)
		}
	}
}

// on returns an op's accesses to a buffer, through any view.
func (g *nestGraph) on(op *ir.Op, buffer *ir.Value) []*dependence.Access {
	root := alias.Root(buffer)
	return only(g.accesses[op], func(a *dependence.Access) bool { return a.Root() == root })
}

func (g *nestGraph) mayCollide(x, y *dependence.Access) bool {
	answer, known := g.collides[accessPair{x, y}]
	if !known {
		answer = g.MayCollide(x, y)
		g.collides[accessPair{x, y}] = answer
	}
	return answer
}

// collisions returns the pairs of accesses that may touch one element, at least one of them writing it.
func (g *nestGraph) collisions(sources, hosts []*dependence.Access) iter.Seq[accessPair] {
	return func(yield func(accessPair) bool) {
		for source, host := range g.Conflicts(sources, hosts) {
			if g.mayCollide(source, host) && !yield(accessPair{source, host}) {
				return
			}
		}
	}
}

// collide reports whether there is such a pair. If there are too many to compare, it takes that to be so.
func (g *nestGraph) collide(these, those []*dependence.Access) bool {
	pairs := 0
	for x, y := range g.Conflicts(these, those) {
		pairs++
		if pairs > maxFusedAccesses || g.mayCollide(x, y) {
			return true
		}
	}
	return false
}

// depends reports whether a later op must stay after an earlier one.
func (g *nestGraph) depends(earlier, later *ir.Op) bool {
	if earlier.NumResults() > 0 {
		for op := range later.Walk() {
			if slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return v.Op() == earlier }) {
				return true
			}
		}
	}
	return g.collide(g.accesses[earlier], g.accesses[later])
}

// hasDependent reports whether a later op, other than one, may depend on op through a buffer.
func (g *nestGraph) hasDependent(op *ir.Op, buffer *ir.Value, except *ir.Op) bool {
	own, root := g.on(op, buffer), alias.Root(buffer)
	compared := 0
	lists := [][]*ir.Op{g.writers[root]}
	if slices.ContainsFunc(own, writes) {
		lists = append(lists, g.readers[root])
	}
	for _, list := range lists {
		for _, user := range slices.Backward(list) {
			if user == except || user.Block() != g.block || !op.IsBefore(user) {
				continue
			}
			compared++
			if compared > maxCandidates || g.collide(own, g.on(user, buffer)) {
				return true
			}
		}
	}
	return false
}

// isWrittenBefore reports whether an op that comes before another, and is not except, writes to a buffer.
func (g *nestGraph) isWrittenBefore(op *ir.Op, buffer *ir.Value, except *ir.Op) bool {
	return slices.ContainsFunc(g.writers[alias.Root(buffer)], func(writer *ir.Op) bool {
		isEarlier := writer != except && writer.Block() == g.block && writer.IsBefore(op)
		return isEarlier && slices.ContainsFunc(g.on(writer, buffer), writes)
	})
}

// meetingPoint returns the op before which two ops can both be put, or nil if what lies between ties them apart.
func (g *nestGraph) meetingPoint(earlier, later *ir.Op) *ir.Op {
	// The earlier op can go down as far as the first that depends on it. The later one must come up past the rest.
	point := later
	for op := earlier.Next(); op != later; op = op.Next() {
		if point == later && g.depends(earlier, op) {
			point = op
		}
		if point != later && g.depends(op, later) {
			return nil
		}
	}
	return point
}

// fitTogether reports whether two nests are small enough to be fused.
func fitTogether(source, host affine.ForOp) bool {
	size := 0
	for _, nest := range [...]affine.ForOp{source, host} {
		for range nest.Walk() {
			size++
			if size > maxFusedOps {
				return false
			}
		}
	}
	return true
}

// neighbours returns the loops within reach of op in one direction, nearest first.
func neighbours(op *ir.Op, step func(*ir.Op) *ir.Op) (loops []affine.ForOp) {
	for range fusionReach {
		op = step(op)
		if op == nil {
			break
		}
		if op.Def == affine.For && op.NumResults() == 0 {
			loops = append(loops, affine.ForOp{Op: op})
		}
	}
	return loops
}

// isLocal reports whether a buffer is an allocation that only affine loads and stores in the block use.
func (g *nestGraph) isLocal(buffer *ir.Value) bool {
	if !alias.IsFresh(buffer) {
		return false
	}
	for use := range buffer.Uses() {
		access, isAccess := ir.As[affine.AccessOp](use.Op)
		accessesIt := isAccess && use.Index() == access.MemRefIndex()
		if !accessesIt || g.block.Ancestor(use.Op) == nil {
			return false
		}
	}
	return true
}

// isConfined reports whether a local buffer is also made in the block, so that each run of the block has a new one.
func (g *nestGraph) isConfined(buffer *ir.Value) bool {
	return buffer.Block() == g.block && g.isLocal(buffer)
}
