package passes

import (
	"errors"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
)

// This file spreads a pass over the functions of a module, and applies patterns there.

// EachIsolated runs work, in parallel, on each isolated op that stands directly
// in r.Op: a module's functions. work gets a Run of its own, and must reach
// beyond its op only through [rewrite.Rewriter.Outside].
func (r *Run) EachIsolated(work func(r *Run) error) error {
	return r.each((&Step{Pass: &Pass{}, Nesting: []string{"any"}}).targets(r.Op), work)
}

// Locally runs work on each function of a module in parallel, and then on the
// module, where it should skip them. On any other op it just runs work.
func (r *Run) Locally(work func(r *Run, skipIsolated bool) error) error {
	if !r.holdsOnlySymbols() {
		return work(r, false)
	}
	if err := r.EachIsolated(func(r *Run) error { return work(r, false) }); err != nil {
		return err
	}
	return work(r, true)
}

// InFunctions is like [Run.Locally], for work that has nothing to do between the functions.
func (r *Run) InFunctions(work func(r *Run) error) error {
	if r.holdsOnlySymbols() {
		return r.EachIsolated(work)
	}
	return work(r)
}

// Local returns the [Pass.Run] that does work as [Run.InFunctions] does.
func Local(work func(r *Run)) func(*Run) error {
	return func(r *Run) error {
		return r.InFunctions(func(r *Run) error {
			work(r)
			return nil
		})
	}
}

func (r *Run) holdsOnlySymbols() bool {
	if !r.Op.Has(ir.SymbolTable) {
		return false
	}
	for op := range r.Op.Region(0).Ops() {
		if !op.Has(ir.Symbol) {
			return false
		}
	}
	return true
}

// Walk tries patterns once on each op within r.Op, without folding.
func (r *Run) Walk(patterns *rewrite.Set) error {
	return Local(func(r *Run) { rewrite.Walk(r.Rewriter, r.Op, patterns) })(r)
}

// Walking makes a pass apply its patterns as [Run.Walk] does, and returns it.
func Walking(pass *Pass) *Pass {
	pass.Run = func(r *Run) error { return r.Walk(pass.Patterns) }
	return pass
}

// Greedy applies patterns within r.Op until nothing changes.
func (r *Run) Greedy(patterns *rewrite.Set, options rewrite.GreedyOptions) error {
	return r.Locally(func(r *Run, skipIsolated bool) error {
		options := options
		options.SkipIsolated = skipIsolated
		return rewrite.Greedy(r.Rewriter, r.Op, patterns, options)
	})
}

// Convert applies a conversion within r.Op. In a module, it converts the
// functions themselves first, and then their bodies in parallel.
func (r *Run) Convert(conversion rewrite.Conversion) error {
	outer := conversion
	outer.SkipIsolated = r.holdsOnlySymbols()
	err := rewrite.Convert(r.Rewriter, r.Op, &outer)
	if err == nil && outer.SkipIsolated {
		err = r.EachIsolated(func(r *Run) error {
			if conversion.Target.Judge(r.Op) == rewrite.LegalWithin {
				return nil
			}
			return rewrite.Convert(r.Rewriter, r.Op, &conversion)
		})
	}
	if illegal := (rewrite.IllegalOpError{}); errors.As(err, &illegal) {
		if lowerer := r.Manager.Registry.Lowerer(illegal.Left, LLVM); lowerer != nil && lowerer.Name != r.step.Pass.Name {
			illegal.Message += "; --" + lowerer.Name + " lowers it"
		}
	}
	return err
}
