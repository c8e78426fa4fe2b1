package optimize

import (
	"sync"

	"github.com/irscope/irscope/codegen/mir"
)

// facts are what passes work out about the addresses in a function. Both tables fill as they are asked.
type facts struct {
	known   polynomials
	aliases aliases
}

// freeFacts are recycled, since most passes ask about few of the values that the tables have room for.
var freeFacts = sync.Pool{New: func() any { return new(facts) }}

// newFacts returns empty tables for a function. The caller releases them when it is done.
func newFacts(f *mir.Func) *facts {
	x := freeFacts.Get().(*facts)
	x.known = append(x.known[:0], make(polynomials, f.NumValues())...)
	x.aliases.objects = append(x.aliases.objects[:0], make([]*mir.Value, f.NumValues())...)
	return x
}

func (x *facts) release() { freeFacts.Put(x) }
