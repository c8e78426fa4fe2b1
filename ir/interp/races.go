package interp

// A parallel loop promises that its iterations may run in any order, so none may write what another reads or writes.
// A strict run notes, for each parallel loop that is running, which iteration has touched each address.

import (
	"github.com/irscope/irscope/ir"
)

type parallelLoop struct {
	op        *ir.Op
	iteration int64 // counts from 1
	touched   map[uint64]touch
}

// A touch is the first iteration to read an address and the first to write it, or 0.
// Iterations run in order, so if any earlier one has done either, the first is an earlier one.
type touch struct{ reader, writer int64 }

// Atomically marks an op whose accesses race with none.
func (c Compiler) Atomically() Compiler {
	return func(m *Machine, n *Node) Action {
		run := c(m, n)
		return func(f *Frame) {
			loops := m.parallelLoops
			m.parallelLoops = nil
			run(f)
			m.parallelLoops = loops
		}
	}
}

func (m *Machine) noteAccess(address uint64, writes bool) {
	if initializesGlobal := m.Running.Has(ir.Symbol); initializesGlobal {
		return
	}
	for _, loop := range m.parallelLoops {
		t := loop.touched[address]
		isAnother := func(iteration int64) bool { return iteration != 0 && iteration != loop.iteration }
		switch {
		case isAnother(t.writer) || writes && isAnother(t.reader):
			m.Fail("races with another iteration of '%s' on line %d", loop.op.Name(), loop.op.Loc.Line)
		case writes:
			t.writer = loop.iteration
		case t.reader == 0:
			t.reader = loop.iteration
		}
		loop.touched[address] = t
	}
}
