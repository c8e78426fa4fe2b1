package general

import "github.com/irscope/irscope/ir"

// StaysInLanes reports whether each lane of v affects only the same lane of the vector that a write stores,
// as its operand stored. Then it does not matter what the lanes that the write skips hold.
func StaysInLanes(v *ir.Value, stored *ir.Use) bool {
	seen := map[*ir.Value]bool{v: true}
	for pending := []*ir.Value{v}; len(pending) > 0; pending = pending[1:] {
		for use := range pending[0].Uses() {
			if use == stored {
				continue
			}
			receivers := laneReceivers(use, stored.Op.Block())
			if receivers == nil {
				return false
			}
			for _, next := range receivers {
				if !seen[next] {
					seen[next] = true
					pending = append(pending, next)
				}
			}
		}
	}
	return true
}

// laneReceivers returns the values that a use affects lane by lane, or nil if it does anything else.
// What the home block yields outlives the write, so that counts as something else.
func laneReceivers(use *ir.Use, home *ir.Block) []*ir.Value {
	op := use.Op
	if op.Has(ir.Elementwise) && op.Has(ir.AlwaysSpeculatable) && op.NumResults() == 1 {
		return op.Results()
	}
	if accumulator, ok := ir.As[ir.Accumulator](op); ok && accumulator.AccumulatesInto(use.Index()) {
		return op.Results()
	}
	if i, ok := startsCarried(use); ok {
		return []*ir.Value{op.Result(i), carriedAt(op, i)}
	}
	endsInnerTrip := op.Has(ir.Terminator) && isCarryingLoop(op.Parent()) && op.Block() != home
	if endsInnerTrip {
		return []*ir.Value{op.Parent().Result(use.Index()), carriedAt(op.Parent(), use.Index())}
	}
	return nil
}
