package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// The greedy driver works in rounds. A round puts every op on a worklist, and takes them off one by one: an op is erased
// if it is dead, or else folded, or else given to the first pattern that applies. The driver listens to the rewriter, so
// each change puts back the ops that it may have made simpler:
//
//	%a = arith.addi %x, %c0      folds to %x, which changes an operand of %b;
//	%b = arith.subi %a, %x       so %b is visited again, and folds to 0;
//	                             and %c0, which has lost its use, is erased
//
// Then the regions are tidied. Rounds go on until one changes nothing. An op waits in the list at most once.

// Strictness limits which ops the greedy driver looks at.
type Strictness uint8

// The levels of strictness.
const (
	AnyOp             Strictness = iota
	ExistingAndNewOps            // those that it started with, and those that rewrites make
	ExistingOps
)

// GreedyOptions configure the greedy driver. The zero value is MLIR's default.
type GreedyOptions struct {
	TopDown bool // visit ops in program order, not from the end
	// MaxIterations bounds the rounds over all ops, and is 10 if zero.
	// MaxRewrites bounds the patterns applied in a round, if positive.
	MaxIterations, MaxRewrites int
	Regions                    RegionLevel
	Strictness                 Strictness
	NoFolding                  bool
	KeepConstants              bool // neither merge nor hoist them
	// SkipIsolated leaves the regions of nested isolated ops alone.
	SkipIsolated bool
	// MustConverge makes reaching a bound an error.
	MustConverge bool
}

// Greedy folds the ops within root, erases dead ones and applies patterns,
// until nothing changes. It fails if the patterns never settle.
func Greedy(rw *Rewriter, root *ir.Op, patterns *Set, options GreedyOptions) error {
	g := &greedy{rw: rw, patterns: patterns, options: options, root: root}
	defer g.attach()()
	if options.Strictness != AnyOp {
		g.allowed = map[*ir.Op]bool{}
		ir.Walk(root, func(op *ir.Op) { g.allowed[op] = true })
	}
	for range cmp.Or(options.MaxIterations, 10) {
		g.collect()
		changed := g.drain()
		if g.err != nil {
			return g.err
		}
		tidied := SimplifyRegions(rw, root, options.Regions, options.SkipIsolated)
		if !changed && !tidied {
			return nil
		}
	}
	if options.MustConverge {
		return root.Errorf("was still changing when the limit on iterations was reached")
	}
	return nil
}

// GreedyOn is like [Greedy], but starts from the given ops, and makes one round.
func GreedyOn(rw *Rewriter, ops []*ir.Op, patterns *Set, options GreedyOptions) (changed bool, err error) {
	g := &greedy{rw: rw, patterns: patterns, options: options}
	defer g.attach()()
	if options.Strictness != AnyOp {
		g.allowed = map[*ir.Op]bool{}
	}
	for i, op := range ops {
		if i == 0 {
			g.root = op.Parent()
		}
		for g.root != nil && !g.root.Contains(op.Parent()) {
			g.root = g.root.Parent()
		}
		if g.allowed != nil {
			g.allowed[op] = true
		}
		g.push(op)
	}
	changed = g.drain()
	return changed, g.err
}

// An op's Mark says which list it waits in.
const (
	inWorklist  = 1
	inAncestors = 2
)

type greedy struct {
	rw       *Rewriter
	patterns *Set
	options  GreedyOptions
	root     *ir.Op
	allowed  map[*ir.Op]bool // nil if any op is

	worklist []*ir.Op
	// ancestors are ops in whose regions something changed. They wait until
	// the worklist is empty, since looking at one may cost as much as its size.
	ancestors []*ir.Op

	recent [64]string // the names of the last rewrites
	err    error
}

func (g *greedy) attach() (detach func()) {
	stop := g.rw.Listen(g)
	return func() {
		stop()
		for _, op := range slices.Concat(g.worklist, g.ancestors) {
			op.Mark = 0
		}
	}
}

// collect fills the worklist with all ops, and merges and hoists constants on the way.
func (g *greedy) collect() {
	var ops []*ir.Op
	var visit func(parent *ir.Op, constants *constantPool)
	visit = func(parent *ir.Op, constants *constantPool) {
		for _, region := range parent.Regions() {
			pool := constants.within(region)
			for op := range region.Ops() {
				if op.Has(ir.ConstantLike) && !g.options.KeepConstants {
					if remains := pool.adopt(g.rw, op); !remains {
						continue
					}
				}
				if g.options.TopDown {
					ops = append(ops, op)
				}
				if len(op.Regions()) > 0 && !(g.options.SkipIsolated && op.Has(ir.IsolatedFromAbove)) {
					visit(op, pool)
				}
				if !g.options.TopDown {
					ops = append(ops, op)
				}
			}
		}
	}
	visit(g.root, nil)
	if g.options.TopDown {
		slices.Reverse(ops)
	}
	for _, op := range slices.Concat(g.worklist, g.ancestors) {
		op.Mark = 0
	}
	g.worklist, g.ancestors = ops[:0], nil
	for _, op := range ops {
		g.push(op)
	}
}

func (g *greedy) push(op *ir.Op) {
	if op.Mark != inWorklist && (g.allowed == nil || g.allowed[op]) {
		op.Mark = inWorklist
		g.worklist = append(g.worklist, op)
	}
}

// revisit queues an op and those around it, if they are within the root.
func (g *greedy) revisit(op *ir.Op) {
	if op == g.root || op.Mark == inWorklist {
		return
	}
	if g.root != nil && !g.root.Contains(op) {
		return
	}
	g.push(op)
	for parent := op.Parent(); parent != g.root && parent.Mark == 0; parent = parent.Parent() {
		parent.Mark = inAncestors
		g.ancestors = append(g.ancestors, parent)
	}
}

func (g *greedy) pop() *ir.Op {
	for {
		if len(g.worklist) == 0 {
			for _, op := range slices.Backward(g.ancestors) {
				if op.Mark == inAncestors {
					op.Mark = 0
					g.push(op)
				}
			}
			g.ancestors = g.ancestors[:0]
			if len(g.worklist) == 0 {
				return nil
			}
		}
		op := g.worklist[len(g.worklist)-1]
		g.worklist = g.worklist[:len(g.worklist)-1]
		op.Mark = 0
		if op.Block() != nil {
			return op
		}
	}
}

// Notify queues the ops that a change may have made simpler.
func (g *greedy) Notify(event ir.Event) {
	switch event.Kind {
	case ir.OpInserted:
		if g.options.Strictness == ExistingAndNewOps {
			g.allowed[event.Op] = true
		}
		for _, region := range event.Op.Regions() {
			for nested := range region.Walk() {
				g.revisit(nested)
			}
		}
		g.revisit(event.Op)
	case ir.OpMoved, ir.OpChanged:
		g.revisit(event.Op)
	case ir.OperandChanged:
		if def := event.Old.Op(); def != nil && def.Block() != nil && event.Old.Unused() {
			g.revisit(def)
		}
		g.revisit(event.Op)
	case ir.OpErasing:
		// The use is still there. Without it the value may be dead, or have the one use that many patterns ask for.
		for _, operand := range event.Op.Operands() {
			if def := operand.Op(); def != nil && def.Block() != nil && hasAtMostTwoUses(operand) {
				g.revisit(def)
			}
		}
	}
}

func hasAtMostTwoUses(v *ir.Value) bool {
	count := 0
	for range v.Uses() {
		count++
		if count > 2 {
			return false
		}
	}
	return true
}

// drain rewrites until the worklist is empty, and reports whether anything changed.
func (g *greedy) drain() (changed bool) {
	// No set of patterns that settles comes near this many rewrites.
	limit := 200_000 + 100*len(g.worklist)
	count, applied := 0, 0
	for op := g.pop(); op != nil; op = g.pop() {
		if erased := g.rw.EraseIfDead(op); erased {
			changed = true
			continue
		}
		name := "fold"
		if folded := g.fold(op); !folded {
			pattern := g.applyPattern(op)
			if pattern == nil {
				continue
			}
			name = pattern.Name
			applied++
		}
		changed = true
		g.recent[count%len(g.recent)] = name
		count++
		if count > limit {
			oldest := count % len(g.recent)
			history := slices.Concat(g.recent[oldest:], g.recent[:oldest])
			g.err = op.Errorf("is rewritten without end: %s", describeCycle(history))
			break
		}
		if applied > 0 && applied == g.options.MaxRewrites {
			break
		}
	}
	return changed
}

func (g *greedy) fold(op *ir.Op) bool {
	if g.options.NoFolding {
		return false
	}
	return g.rw.Fold(op)
}

// applyPattern returns the pattern that rewrote an op, or nil.
func (g *greedy) applyPattern(op *ir.Op) *Pattern {
	queued, above := len(g.worklist), len(g.ancestors)
	pattern := g.rw.applyFirst(g.patterns, op)
	if pattern == nil {
		// A pattern that undid its changes has queued ops, and would be tried on them for ever.
		g.worklist, g.ancestors = unqueue(g.worklist, queued), unqueue(g.ancestors, above)
	}
	return pattern
}

// unqueue shortens a list of waiting ops to a length.
func unqueue(ops []*ir.Op, length int) []*ir.Op {
	for _, op := range ops[length:] {
		op.Mark = 0
	}
	return ops[:length]
}

// describeCycle names the shortest run of rewrites that the history repeats.
func describeCycle(history []string) string {
	for period := 1; period <= len(history)/2; period++ {
		if slices.Equal(history[period:], history[:len(history)-period]) {
			start := slices.Index(history, slices.Min(history))
			return "these repeat: " + strings.Join(history[start:start+period+1], " → ")
		}
	}
	return "these keep applying: " + strings.Join(slices.Compact(slices.Sorted(slices.Values(history))), ", ")
}
