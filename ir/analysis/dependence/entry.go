package dependence

import (
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// An Entry says which ops of a loop's body are sure to run whenever the loop is reached.
// Such an op may move to just before the loop even if it can fault: it would have faulted anyway.
type Entry struct {
	loop *ir.Op
	runs func() bool
	stop func() *ir.Op
}

// EntryOf returns the entry of a loop. Its answers are worked out once, on first use.
func EntryOf(loop *ir.Op) Entry {
	return Entry{loop, sync.OnceValue(func() bool { return AlwaysRuns(loop) }), sync.OnceValue(func() *ir.Op { return firstStop(loop) })}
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

// AlwaysRuns reports whether a loop is certain to make at least one trip.
func AlwaysRuns(loop *ir.Op) bool {
	inductions, x := InductionsOf(loop), At(loop)
	for _, induction := range inductions {
		counter, known := CounterOf(induction)
		if !known {
			return false
		}
		for _, lower := range x.Results(choicesOf(counter.Lower, affine.Max)) {
			for _, upper := range x.Results(choicesOf(counter.Upper, affine.Min)) {
				if !x.ProvesLessEq(lower.Plus(1), upper) {
					return false
				}
			}
		}
	}
	return len(inductions) > 0
}

// choicesOf returns what a bound is the least or greatest of, if it is the result of such an op, and else the bound.
func choicesOf(bound affine.ValueMap, extremum *ir.OpDef) affine.ValueMap {
	if v := bound.ValueOf(bound.Results()[0]); v != nil && len(bound.Results()) == 1 && v.IsResultOf(extremum) {
		return affine.ApplyOp{Op: v.Op()}.ValueMap()
	}
	return bound
}
