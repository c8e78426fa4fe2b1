package passes

import (
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
)

// A Bundle is all that a dialect brings beyond its definitions. A family of passes that belongs to no
// dialect is a bundle too.
type Bundle struct {
	Dialect *ir.Dialect // may be nil
	// Extensions add ops to other dialects, as the steps of schedules do to transform.
	Extensions []*ir.Dialect
	Passes     []*Pass
	// Canonical makes the patterns that --canonicalize applies.
	Canonical func() []*rewrite.Pattern
	// Parts tell the engines about the dialect's ops. An engine has a function that makes its part: see [Supply].
	Parts []Part
	// FinalFor names the goals of automatic pipelines that take the dialect's ops as they are, such as "llvm".
	FinalFor []string
	// Examples holds files of examples, in the format of package examples.
	Examples fs.FS
}

// A Part is something that a bundle gives to one engine.
type Part struct{ make any }

// Supply returns a part of the sort T, which is made only once an engine asks for it with [Supplied] or [TableOf]:
//
//	passes.Supply(func() ir.Table[ranges.Rule] { ... })
func Supply[T any](make func() T) Part { return Part{make} }

// A Registry is the dialects and passes that a program knows. Fill it before it is first used; from then on
// it is safe for concurrent use.
type Registry struct {
	Dialects ir.Registry
	Passes   []*Pass
	// Canonical holds patterns that canonicalize applies besides those of the bundles.
	Canonical []*rewrite.Pattern
	// Examples hold the files that the reference shows.
	Examples []fs.FS

	bundles []*Bundle
	derived sync.Map // by reflect.Type, the functions that return what [Derived] has made
}

// Add registers bundles, and returns the registry.
func (r *Registry) Add(bundles ...*Bundle) *Registry {
	r.bundles = append(r.bundles, bundles...)
	var extensions []*ir.Dialect
	for _, bundle := range bundles {
		r.Passes = append(r.Passes, bundle.Passes...)
		if bundle.Dialect != nil {
			r.Dialects = append(r.Dialects, bundle.Dialect)
		}
		extensions = append(extensions, bundle.Extensions...)
		if bundle.Examples != nil {
			r.Examples = append(r.Examples, bundle.Examples)
		}
	}
	r.Dialects = append(r.Dialects, extensions...) // after the dialects that they extend
	return r
}

// Derived returns the registry's one T, which derive makes on first use. T should be a type of the caller's own.
func Derived[T any](r *Registry, derive func(*Registry) T) T {
	key := reflect.TypeFor[T]()
	get, known := r.derived.Load(key)
	if !known {
		get, _ = r.derived.LoadOrStore(key, sync.OnceValue(func() T { return derive(r) }))
	}
	return get.(func() T)()
}

// Supplied returns the parts of the sort T, in the order of their bundles.
func Supplied[T any](r *Registry) []T {
	return Derived(r, func(r *Registry) (parts []T) {
		for _, bundle := range r.bundles {
			for _, part := range bundle.Parts {
				if makePart, ok := part.make.(func() T); ok {
					parts = append(parts, makePart())
				}
			}
		}
		return parts
	})
}

// TableOf returns the tables of T that the bundles supply, as one. Where two know an op, the later wins.
func TableOf[T any](r *Registry) ir.Table[T] {
	return Derived(r, func(r *Registry) ir.Table[T] {
		whole := ir.Table[T]{}
		for _, table := range Supplied[ir.Table[T]](r) {
			maps.Copy(whole, table)
		}
		return whole
	})
}

// CanonicalPatterns returns the patterns that bring ops to their simplest form.
func (r *Registry) CanonicalPatterns() *rewrite.Set {
	type canonical struct{ *rewrite.Set }
	return Derived(r, func(r *Registry) canonical {
		var patterns []*rewrite.Pattern
		for _, bundle := range r.bundles {
			if bundle.Canonical != nil {
				patterns = append(patterns, bundle.Canonical()...)
			}
		}
		return canonical{rewrite.NewSet(patterns, r.Canonical)}
	}).Set
}

// PatternsOf returns the patterns that a pass applies, which may be nil.
func (r *Registry) PatternsOf(pass *Pass) *rewrite.Set {
	if pass.Gather != nil {
		return pass.Gather(r)
	}
	return pass.Patterns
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
