package flow

import (
	"sync"

	"github.com/irscope/irscope/ir"
)

// An Entry says which ops of a loop's body are sure to run whenever the loop is reached.
// Such an op may move to just before the loop even if it can fault: it would have faulted anyway.
type Entry struct {
	loop *ir.Op
	runs func() bool
	stop func() *ir.Op
}

// EntryOf returns the entry of a loop, given a test that it makes at least one trip.
// Its answers are worked out once, on first use.
func EntryOf(loop *ir.Op, alwaysRuns func() bool) Entry {
	return Entry{loop: loop, runs: sync.OnceValue(alwaysRuns), stop: sync.OnceValue(func() *ir.Op { return firstStop(loop) })}
}

// Reaches reports whether the first trip is sure to come to op.
func (e Entry) Reaches(op *ir.Op) bool {
	return op.Block() == e.loop.Body() && e.runs() && op.IsBefore(e.stop())
}

// firstStop returns the first op of a loop's body that may end the program, as a call or an assertion may, or else the last.
func firstStop(loop *ir.Op) *ir.Op {
	for op := range loop.Body().Ops() {
		if !ir.AllEffects(op, func(_ *ir.Op, effect ir.Effect) bool { return effect.On != nil }) {
			return op
		}
	}
	return loop.Body().Last()
}
