package general

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// Common subexpression elimination walks the tree of dominance with a stack of the ops above the point that it has
// reached, hashed by what they compute. An op with a twin on the stack is replaced by it:
//
//	%x = arith.addi %a, %b          %x = arith.addi %a, %b
//	%y = arith.addi %a, %b    =>    use(%x, %x)
//	use(%x, %y)
//
// Operands are merged before their users are seen, so one walk finds whole expressions. An op that reads memory
// has a twin only in its own block, with no write between the two.

// CSE replaces an op by an earlier one that computes the same.
var CSE = &passes.Pass{
	Name:    "cse",
	Summary: "Replaces an op by an identical one that dominates it, and erases dead ops.",
	Run:     passes.Local(func(r *passes.Run) { eliminateWithin(r, r.Op) }),
}

// An eliminator knows the ops that dominate the point that it has reached.
type eliminator struct {
	*passes.Run
	dominance ir.Dominance
	newest    map[uint64]int32 // by hash: a position in known, plus one
	known     []knownOp        // a stack
	dead      []*ir.Op
}

type knownOp struct {
	op    *ir.Op
	hash  uint64
	older int32 // with the same hash
	// writes counts the ops before this one in its block that may write to memory.
	writes int32
}

func eliminateWithin(r *passes.Run, isolated *ir.Op) {
	e := eliminator{Run: r, newest: map[uint64]int32{}}
	for _, region := range isolated.Regions() {
		e.region(region)
	}
	// As in MLIR, an op that only dead ops use is left for the next run.
	for _, op := range e.dead {
		if op.Block() == nil {
			continue
		}
		erased := r.EraseIfDead(op)
		if erased {
			r.Count("dead ops erased", 1)
		}
	}
}

func (e *eliminator) region(region *ir.Region) {
	if region.HasOneBlock() {
		e.scoped(func() { e.block(region.Entry()) })
	} else if !region.Empty() {
		e.subtree(e.dominance.Node(region.Entry()))
	}
}

func (e *eliminator) subtree(node *ir.DomNode) {
	e.scoped(func() {
		e.block(node.Block)
		for _, child := range node.Children {
			e.subtree(child)
		}
	})
}

// scoped forgets the ops that visit comes to know.
func (e *eliminator) scoped(visit func()) {
	outer := len(e.known)
	visit()
	for i := len(e.known) - 1; i >= outer; i-- {
		e.newest[e.known[i].hash] = e.known[i].older
	}
	e.known = e.known[:outer]
}

func (e *eliminator) block(block *ir.Block) {
	writes := int32(0)
	for op := range block.Ops() {
		if op.Def.Traits&(ir.IsolatedFromAbove|ir.Unregistered) != 0 && len(op.Regions()) > 0 {
			eliminateWithin(e.Run, op)
		} else {
			for _, region := range op.Regions() {
				e.region(region)
			}
		}
		switch {
		case op.Has(ir.Terminator):
		case ir.IsDead(op):
			e.dead = append(e.dead, op)
		case ir.HasOnlyEffects(op, ir.Read):
			e.merge(op, writes)
		case !ir.HasOnlyEffects(op, ir.Read|ir.Allocate):
			writes++
		}
	}
}

// merge replaces an op that at most reads by its twin, or else remembers it.
func (e *eliminator) merge(op *ir.Op, writes int32) {
	hash := ir.Hash(op)
	newest := e.newest[hash]
	for i := newest; i > 0; i = e.known[i-1].older {
		twin := &e.known[i-1]
		meansAnother := ir.IsPinned(op) && twin.op.Parent() != op.Parent()
		if meansAnother || !ir.Equivalent(twin.op, op) {
			continue
		}
		merged := e.Try("merge-twin", op, func() bool {
			seesSameMemory := twin.op.Block() == op.Block() && twin.writes == writes
			if !seesSameMemory && !ir.IsEffectFree(op) {
				return e.Decline("it reads memory, which may have changed since the same read on line %d", twin.op.Loc.Line)
			}
			return e.ReplaceWith(op, twin.op)
		})
		if merged {
			e.Count("ops merged", 1)
			return
		}
		break
	}
	e.known = append(e.known, knownOp{op, hash, newest, writes})
	e.newest[hash] = int32(len(e.known))
}
