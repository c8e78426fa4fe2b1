// Package interpret joins the bundles of a registry to the interpreter, which lies below them and can't name them.
// Package interp shows how to teach it a dialect.
package interpret

import (
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/passes"
)

// Part returns the part by which a bundle says what its ops do, and how its types are held.
func Part(support func() interp.Support) passes.Part { return passes.Supply(support) }

// Of returns all that the bundles of a registry say. It runs modules:
//
//	result, err := interpret.Of(registry).Run(ctx, module, "main", interp.Options{Stdout: os.Stdout})
func Of(registry *passes.Registry) *interp.Semantics {
	return passes.Derived(registry, func(registry *passes.Registry) *interp.Semantics {
		return interp.Combine(passes.Supplied[interp.Support](registry)...)
	})
}
