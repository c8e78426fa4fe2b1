package rewrite

import (
	"slices"
	"sync"

	"github.com/irscope/irscope/ir"
)

// A Pattern is one local rewrite.
type Pattern struct {
	Name string // in kebab-case; options refer to it
	Doc  string // one sentence

	// Root is the kind of op that it applies to. Without one it applies to the
	// kinds that satisfy RootIf or, without that too, to every op.
	Root   *ir.OpDef
	RootIf func(*ir.OpDef) bool
	// Patterns of greater Benefit are tried first, and others in the order given.
	Benefit int
	// Recursive lets a conversion apply the pattern to ops that it made itself.
	Recursive bool

	// Apply rewrites op and returns true, or changes nothing and returns what
	// [Rewriter.Decline] does. New ops go before op, with its location.
	Apply func(rw *Rewriter, op *ir.Op) bool
}

// OneOf returns a [Pattern.RootIf] for several kinds of op.
func OneOf(defs ...*ir.OpDef) func(*ir.OpDef) bool {
	return func(def *ir.OpDef) bool { return slices.Contains(defs, def) }
}

// Matches reports whether the pattern is tried on ops of a kind.
func (p *Pattern) Matches(def *ir.OpDef) bool {
	if p.Root != nil {
		return p.Root == def
	}
	return p.RootIf == nil || p.RootIf(def)
}

// A Set is the patterns that a driver applies. It is safe for concurrent use, and does no work until then.
type Set struct{ all func() []*Pattern }

// NewSet returns the set of the patterns in some lists.
func NewSet(lists ...[]*Pattern) *Set {
	return LazySet(func() []*Pattern { return slices.Concat(lists...) })
}

// LazySet returns a set whose patterns are made when they are first needed.
func LazySet(patterns func() []*Pattern) *Set { return &Set{all: sync.OnceValue(patterns)} }

// All returns the patterns of the set, which may be nil.
func (s *Set) All() []*Pattern {
	if s == nil {
		return nil
	}
	return s.all()
}

// For returns the patterns to try on ops of a kind, in order.
func (s *Set) For(def *ir.OpDef) (patterns []*Pattern) {
	for _, pattern := range s.All() {
		if pattern.Matches(def) {
			patterns = append(patterns, pattern)
		}
	}
	slices.SortStableFunc(patterns, func(a, b *Pattern) int { return b.Benefit - a.Benefit })
	return patterns
}

// A setIndex remembers what [Set.For] has answered. It belongs to a rewriter and not to the set, which may
// outlive the definitions that one compilation has loaded.
type setIndex struct {
	set    *Set
	byRoot ir.Table[[]*Pattern]
}

// indexedSets is how many sets a rewriter remembers: enough for a pass that applies several to each function.
const indexedSets = 8

// PatternsFor returns what [Set.For] does, and is quick when asked again.
func (rw *Rewriter) PatternsFor(set *Set, def *ir.OpDef) []*Pattern {
	at := slices.IndexFunc(rw.indexes, func(index setIndex) bool { return index.set == set })
	if at < 0 {
		kept := rw.indexes[:min(len(rw.indexes), indexedSets-1)]
		rw.indexes = slices.Insert(kept, 0, setIndex{set, ir.Table[[]*Pattern]{}})
		at = 0
	}
	patterns, known := rw.indexes[at].byRoot[def]
	if !known {
		patterns = set.For(def)
		rw.indexes[at].byRoot[def] = patterns
	}
	return patterns
}

// applyFirst applies the first pattern that does not decline, and returns it.
func (rw *Rewriter) applyFirst(patterns *Set, op *ir.Op) *Pattern {
	for _, pattern := range rw.PatternsFor(patterns, op.Def) {
		if rw.Apply(pattern, op) {
			return pattern
		}
	}
	return nil
}
