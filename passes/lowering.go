package passes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
)

// A Lowering says which ops a pass takes a step nearer to a goal, such as the llvm dialect.
// Names are those of dialects ("scf") or of ops ("memref.subview").
type Lowering struct {
	Removes []string
	// Gather replaces Removes in a pass that takes its patterns from the bundles of a registry.
	Gather func(*Registry) []string
	// When, if set, narrows Removes to the ops that satisfy it.
	When func(*ir.Op) bool
	// WhenIn replaces When in a pass that learns from the bundles of a registry which ops it can take.
	WhenIn func(*Registry, *ir.Op) bool
	// Produces orders the passes. It may leave out what is rare, since a pass can run again.
	Produces []string
	// Level orders the passes that Produces does not.
	Level Level
	// Goal, if set, is the only goal that the pass leads to.
	Goal string
	// Flags, if set, is what an automatic pipeline runs in place of the bare pass: the pass
	// with options, and any that must come just before or after it.
	Flags string
}

// A Level says how far from the machine the ops are that a pass lowers. The farthest are lowered first.
type Level uint8

// The levels.
const (
	DomainLevel Level = iota // the ops of a language, or of a field of application
	TensorLevel
	StructuredLevel // ops on whole buffers
	AffineLevel
	VectorLevel
	BufferLevel
	ControlLevel // loops and conditionals
	ScalarLevel
	MachineLevel // what the goal has a counterpart for
)

// LLVM is the goal that code generation starts from.
const LLVM = "llvm"

// AnyDialect, among the names that a [Lowering] removes, leaves the choice of ops to When. It implies no order.
const AnyDialect = "*"

// Covers reports whether the pass is meant for ops of a kind, leaving When aside.
func (l *Lowering) Covers(def *ir.OpDef) bool {
	return slices.Contains(l.Removes, def.Name) || slices.Contains(l.Removes, def.DialectName()) || slices.Contains(l.Removes, AnyDialect)
}

// Accepts reports whether an op of a kind that the pass covers satisfies When.
func (l *Lowering) Accepts(op *ir.Op) bool { return l.When == nil || l.When(op) }

// Goals returns the names of the goals that automatic pipelines can reach, in order.
func (r *Registry) Goals() (goals []string) {
	for _, bundle := range r.bundles {
		goals = append(goals, bundle.FinalFor...)
	}
	slices.Sort(goals)
	return slices.Compact(goals)
}

// IsFinal reports whether a goal takes the ops of a dialect as they are.
func (r *Registry) IsFinal(dialect, goal string) bool {
	return slices.ContainsFunc(r.bundles, func(bundle *Bundle) bool {
		return slices.Contains(bundle.FinalFor, goal) && bundle.Dialect.Name == dialect
	})
}

// Lowerings returns the passes that lead toward a goal, by level and then by name.
func (r *Registry) Lowerings(goal string) (lowerings []*Pass) {
	for _, pass := range r.Passes {
		if pass.Lowering != nil && cmp.Or(pass.Lowering.Goal, goal) == goal {
			lowerings = append(lowerings, r.withRemoves(pass))
		}
	}
	slices.SortFunc(lowerings, func(a, b *Pass) int {
		return cmp.Or(cmp.Compare(a.Lowering.Level, b.Lowering.Level), cmp.Compare(a.Name, b.Name))
	})
	return lowerings
}

// CheckLowerings returns an error if a [Lowering] names a dialect or op that does not exist, which would go unnoticed.
func (r *Registry) CheckLowerings() error {
	for _, pass := range r.Passes {
		if pass.Lowering == nil {
			continue
		}
		for _, name := range slices.Concat(pass.Lowering.Removes, pass.Lowering.Produces) {
			if name != AnyDialect && r.Dialects.Dialect(name) == nil && r.Dialects.Op(name) == nil {
				return fmt.Errorf("the Lowering of %s names '%s', which is no dialect or op", pass.Name, name)
			}
		}
	}
	return nil
}

// withRemoves returns a lowering pass, or a copy of it in which what it removes is gathered.
func (r *Registry) withRemoves(pass *Pass) *Pass {
	if pass.Lowering.Gather == nil && pass.Lowering.WhenIn == nil {
		return pass
	}
	gathered, lowering := *pass, *pass.Lowering
	if lowering.Gather != nil {
		lowering.Removes = lowering.Gather(r)
	}
	if lowering.WhenIn != nil {
		lowering.When = func(op *ir.Op) bool { return lowering.WhenIn(r, op) }
	}
	gathered.Lowering = &lowering
	return &gathered
}

// Lowerer returns the pass that automatic pipelines take an op toward a goal with, or nil.
func (r *Registry) Lowerer(op *ir.Op, goal string) *Pass {
	for _, pass := range r.Lowerings(goal) {
		if pass.Lowering.Covers(op.Def) && pass.Lowering.Accepts(op) {
			return pass
		}
	}
	return nil
}

// ExplainCast says which op keeps an unrealized cast alive, and which pass would lower it.
func (r *Registry) ExplainCast(cast *ir.Op, goal string) string {
	var neighbours []*ir.Op
	for _, v := range cast.Operands() {
		neighbours = append(neighbours, cmp.Or(v.Op(), v.Block().Parent()))
	}
	for _, v := range cast.Results() {
		neighbours = append(neighbours, v.Users()...)
	}
	for _, op := range neighbours {
		if pass := r.Lowerer(op, goal); pass != nil && op.Def != cast.Def {
			return fmt.Sprintf("'%s' on line %d is not lowered; run --%s before the conversions to %s, or them again after it",
				op.Name(), op.Loc.Line, pass.Name, goal)
		}
	}
	return fmt.Sprintf("no other cast undoes its change from %v to %v", ir.TypesOf(cast.Operands()), ir.TypesOf(cast.Results()))
}
