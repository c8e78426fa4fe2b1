package passes

import (
	"sync/atomic"

	"github.com/irscope/irscope/ir"
)

// Many passes multiply ops: they unroll, peel, specialize, inline or expand. Each copy may be modest and the whole still
// not fit in memory, as when ten rounds of unrolling by four turn one op into a million. No pass has to guard against
// that. Every op comes from an arena, so the manager counts there, and stops a step that makes too many. An op with
// many operands, results or lanes in a mask takes the room of several, and counts as several.
//
// The allowance follows the size of the input, and not of what earlier steps made of it, or a row of steps could still
// grow a module without end. Functions that are at work in parallel share it. Each counts its own ops in whole batches,
// so whether a step passes the limit does not depend on how they are scheduled.

// A step may make baseOps ops, and opsPerInputOp more for each op that the manager's first step was given.
const (
	baseOps       = 2_000_000
	opsPerInputOp = 100
)

// growth counts the ops that one step makes.
type growth struct {
	module *ir.Op
	step   *Step
	limit  int64
	made   atomic.Int64
}

// begin starts the count for a step on a module.
func (g *growth) begin(module *ir.Op, step *Step) {
	g.module, g.step = module, step
	g.made.Store(0)
	if g.limit > 0 {
		return
	}
	g.limit = baseOps
	for op := range module.Walk() {
		g.limit += opsPerInputOp * int64(op.Weight())
	}
}

// Count implements [ir.Meter]. It ends the pass at the limit.
func (g *growth) Count(ops int) {
	if g.made.Add(int64(ops)) > g.limit {
		panic(Stop{g.refusal()})
	}
}

// HasRoomFor reports whether the step may make so many more ops. A pass on the whole module can ask before it sets out.
func (r *Run) HasRoomFor(ops int) bool {
	return r.Manager.growth.made.Load()+int64(ops) <= r.Manager.growth.limit
}

// TooManyOps returns the error of a step that has no room for what it would make.
func (r *Run) TooManyOps() error { return r.Manager.growth.refusal() }

func (g *growth) isPastLimit() bool { return g.made.Load() > g.limit }

// refusal names no function, since which of them happened to reach the limit is a matter of timing.
func (g *growth) refusal() error {
	return g.module.Diagnose(ir.Error, "%s would make more than its limit of %d ops; ask for fewer or smaller copies",
		g.step.Pass.Name, g.limit)
}
