package optimize

import "github.com/irscope/irscope/codegen/mir"

// A counter is a header phi that grows by the same amount in each pass.
type counter struct {
	phi, first, next, step *mir.Value
}

func counterOf(l *mir.Loop, phi *mir.Value) (counter, bool) {
	if phi.Op != mir.Phi || phi.Block != l.Header || l.Latch() == nil {
		return counter{}, false
	}
	first, next := l.Incoming(phi)
	growsFromPhi := next.Op == mir.Add && next.Args[0] == phi
	if !growsFromPhi || !isInvariant(l, next.Args[1]) {
		return counter{}, false
	}
	return counter{phi, first, next, next.Args[1]}, true
}

// countedLoop recognises a loop of one block that goes on while the next value
// of a counter is less than a limit.
func countedLoop(l *mir.Loop) (c counter, limit *mir.Value, ok bool) {
	repeatsIfTrue := len(l.Header.Succs) == 2 && l.Header.Succs[0] == l.Header
	if len(l.Blocks) != 1 || !repeatsIfTrue {
		return c, nil, false
	}
	test := l.Header.Terminator().Args[0]
	if test.Op != mir.Cmp || test.Cond() != mir.Less {
		return c, nil, false
	}
	next, limit := test.Args[0], test.Args[1]
	if next.Op != mir.Add || !isInvariant(l, limit) {
		return c, nil, false
	}
	c, ok = counterOf(l, next.Args[0])
	return c, limit, ok && c.next == next
}
