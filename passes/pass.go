// Package passes defines what a pass is, and runs pipelines of them. The
// passes themselves are in the packages below it.
package passes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
)

// An Anchor is the kind of op that a pass runs on.
type Anchor uint8

// The anchors.
const (
	// AnyOp passes run on the op that the pipeline names: the module, unless it is nested.
	AnyOp Anchor = iota
	// Module passes run only on modules.
	Module
	// Function passes run on each function with a body, in parallel.
	Function
)

// A Pass is a named transformation.
type Pass struct {
	Name    string // its flag, without dashes
	Summary string // one sentence
	On      Anchor
	Options []Option
	// Patterns are those that the pass applies, for the reference and the debugger.
	Patterns *rewrite.Set

	// Lowering, if set, offers the pass to automatic pipelines.
	Lowering *Lowering
	// Inexact declares that the pass may change how floats round.
	Inexact bool
	// OnLocations declares that the pass changes locations, which the explorer then shows.
	OnLocations bool
	// AssumesDistinctArgs declares the precondition that a function's distinct
	// memref arguments do not overlap.
	AssumesDistinctArgs bool

	// Survey, if set, looks at the whole module before the pass runs on its
	// functions, which can't look at each other. Its result is the run's Context.
	Survey func(module *ir.Op) any
	// Run does the work. Without it, Patterns are applied greedily.
	Run func(r *Run) error
}

// A Lowering says which ops a pass takes a step nearer to the llvm dialect.
// Names are those of dialects ("scf") or of ops ("memref.subview").
type Lowering struct {
	Removes []string
	// When, if set, narrows Removes to the ops that satisfy it.
	When func(*ir.Op) bool
	// Produces orders the passes. It may leave out what is rare, since a pass can run again.
	Produces []string
	// Flags, if set, is what an automatic pipeline runs in place of the bare pass: the pass
	// with options, and any that must come just before or after it.
	Flags string
}

// AnyDialect, among the names that a [Lowering] removes, leaves the choice of ops to When. It implies no order.
const AnyDialect = "*"

// Names reports whether a list of dialects and ops includes a kind of op.
func Names(list []string, def *ir.OpDef) bool {
	return slices.Contains(list, def.Name) || slices.Contains(list, def.DialectName()) || slices.Contains(list, AnyDialect)
}

// A Registry is the dialects and passes that a program knows.
type Registry struct {
	Dialects ir.Registry
	Passes   []*Pass
	// Canonical holds patterns that canonicalize applies besides its own.
	Canonical []*rewrite.Pattern
}

// Pass returns the named pass, or nil.
func (r *Registry) Pass(name string) *Pass {
	if i := slices.IndexFunc(r.Passes, func(p *Pass) bool { return p.Name == name }); i >= 0 {
		return r.Passes[i]
	}
	return nil
}

// Sorted returns the passes in order of name.
func (r *Registry) Sorted() []*Pass {
	return slices.SortedFunc(slices.Values(r.Passes), func(a, b *Pass) int { return strings.Compare(a.Name, b.Name) })
}

// PassNames returns the name of each pass.
func (r *Registry) PassNames() []string {
	names := make([]string, len(r.Passes))
	for i, pass := range r.Passes {
		names[i] = pass.Name
	}
	return names
}

// ExplainCast says which op keeps an unrealized cast alive, and which pass would lower it.
func (r *Registry) ExplainCast(cast *ir.Op) string {
	var neighbours []*ir.Op
	for _, v := range cast.Operands() {
		neighbours = append(neighbours, cmp.Or(v.Op(), v.Block().Parent()))
	}
	for _, v := range cast.Results() {
		neighbours = append(neighbours, v.Users()...)
	}
	for _, op := range neighbours {
		if pass := r.Lowerer(op); pass != nil && op.Def != cast.Def {
			return fmt.Sprintf("'%s' on line %d is not lowered; run --%s before the conversions to llvm, or them again after it",
				op.Name(), op.Loc.Line, pass.Name)
		}
	}
	return fmt.Sprintf("no other cast undoes its change from %v to %v", ir.TypesOf(cast.Operands()), ir.TypesOf(cast.Results()))
}

// Lowerer returns the pass that automatic pipelines lower an op with, or nil.
func (r *Registry) Lowerer(op *ir.Op) *Pass {
	for _, pass := range r.Passes {
		if l := pass.Lowering; l != nil && Names(l.Removes, op.Def) && (l.When == nil || l.When(op)) {
			return pass
		}
	}
	return nil
}
