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
	if next.Op != mir.Add || next.Args[0] != phi || !isInvariant(l, next.Args[1]) {
		return counter{}, false
	}
	return counter{phi, first, next, next.Args[1]}, true
}

// countedLoop recognises a loop of one block that goes on while the next value
// of a counter is less than a limit.
func countedLoop(l *mir.Loop) (c counter, limit *mir.Value, ok bool) {
	if len(l.Blocks) != 1 || len(l.Header.Succs) != 2 || l.Header.Succs[0] != l.Header {
		return c, nil, false
	}
	test := l.Header.Terminator().Args[0]
	if test.Op != mir.Cmp || test.Cond() != mir.Less || test.Args[0].Op != mir.Add {
		return c, nil, false
	}
	c, ok = counterOf(l, test.Args[0].Args[0])
	return c, test.Args[1], ok && c.next == test.Args[0] && isInvariant(l, test.Args[1])
}
