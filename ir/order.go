package ir

import "cmp"

// Ops are numbered within their block, with gaps, so that asking which of two
// comes first takes constant time. An insertion that finds no gap leaves the
// op unnumbered, and the next question renumbers just enough of its neighbours.

const orderGap = 1 << 20

// IsBefore reports whether op comes before another op of the same block.
func (op *Op) IsBefore(other *Op) bool { return CompareOrder(op, other) < 0 }

// CompareOrder sorts the ops of one block into program order.
func CompareOrder(a, b *Op) int {
	if a.order == 0 {
		a.renumber()
	}
	if b.order == 0 {
		b.renumber()
	}
	return cmp.Compare(a.order, b.order)
}

// guessOrder numbers an op that was just inserted, if its neighbours leave room.
func (op *Op) guessOrder() {
	op.order = 0
	low := int64(0)
	if op.prev != nil {
		low = op.prev.order
		if low == 0 {
			return
		}
	}
	if op.next == nil {
		op.order = low + orderGap
	} else if room := op.next.order - low; room > 1 {
		// Builders insert runs of ops in order, so keep most of the room ahead.
		op.order = low + 1 + (room-2)/16
	}
}

// renumber spreads out a window around op, doubling it until it is sparse enough.
func (op *Op) renumber() {
	first, last, count := op, op, int64(1)
	for reach := int64(0); ; reach = 2*reach + 1 {
		// The window also takes in unnumbered neighbours, so that the ops just beyond it have numbers to lie between.
		for i := int64(0); first.prev != nil && (i < reach || first.prev.order == 0); i++ {
			first, count = first.prev, count+1
		}
		for i := int64(0); last.next != nil && (i < reach || last.next.order == 0); i++ {
			last, count = last.next, count+1
		}
		low, step := int64(0), int64(orderGap)
		if first.prev != nil {
			low = first.prev.order
		}
		if last.next != nil {
			step = (last.next.order - low) / (count + 1)
		}
		if step > reach || last.next == nil {
			for at := first; at != last.next; at = at.next {
				low += step
				at.order = low
			}
			return
		}
	}
}
