package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// Schedule orders the values of each block so that they need fewer registers.
// Processors reorder instructions themselves, so it does not try to hide latency.
//
//	a = load p;  b = load q          a = load p;  x = a * a
//	x = a * a;   y = b + x           b = load q;  y = b + x
func Schedule(f *mir.Func) {
	waiting := make([]bool, f.NumValues())
	for _, b := range f.Blocks {
		sinkLoads(b, waiting)
	}
	for _, l := range f.Loops {
		sinkIncrements(l)
	}
}

// sinkLoads moves loads and splats down to their first use, but past no write.
func sinkLoads(b *mir.Block, waiting []bool) {
	ordered := make([]*mir.Value, 0, len(b.Values))
	var delayed []*mir.Value
	var place func(v *mir.Value)
	place = func(v *mir.Value) {
		for _, arg := range v.Args {
			if waiting[arg.ID] {
				place(arg)
			}
		}
		waiting[v.ID] = false
		ordered = append(ordered, v)
	}
	for _, v := range b.Values {
		if v.Op == mir.Splat || v.Op == mir.Load && isPlain(v) {
			waiting[v.ID] = true
			delayed = append(delayed, v)
			continue
		}
		if v.MustStay() {
			for _, late := range delayed {
				if waiting[late.ID] {
					place(late)
				}
			}
			delayed = delayed[:0]
		}
		place(v)
	}
	b.Values = ordered
}

// sinkIncrements moves the increments of counters to the end of the latch, so
// that the old and the new value of each can share a register.
func sinkIncrements(l *mir.Loop) {
	latch := l.Latch()
	if latch == nil {
		return
	}
	increments := map[*mir.Value]bool{}
	for _, phi := range l.Header.Phis() {
		if c, ok := counterOf(l, phi); ok {
			increments[c.next] = true
		}
	}
	test := latch.Terminator()
	if test.Op == mir.Branch && test.Args[0].Op == mir.Cmp {
		test = test.Args[0]
	}
	values := body(latch)
	for _, v := range values {
		for _, arg := range v.Args {
			if arg == test {
				return // it can't come last
			}
			if v != test {
				delete(increments, arg) // it must stay ahead of this use
			}
		}
	}
	rank := func(v *mir.Value) int {
		switch {
		case v == test:
			return 2
		case increments[v]:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(values, func(a, b *mir.Value) int { return rank(a) - rank(b) })
}
