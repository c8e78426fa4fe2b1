// Package passes defines what a pass is, and runs pipelines of them. The
// passes themselves are in the packages below it.
package passes

import (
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
	// Gather replaces Patterns in a pass that takes them from the bundles of a registry.
	Gather func(*Registry) *rewrite.Set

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
