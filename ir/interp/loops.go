package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// CountUp runs the op as a loop. The first argument of its body is the counter, and the others carry its last operands.
func (x Exec) CountUp(lower, upper, step num.Int, signed bool) {
	if step.IsZero() || signed && step.IsNegative() {
		x.Fail("has the step %v, which is not positive", step)
	}
	if x.options.Strict && signed && step.Width() == ir.IndexWidth {
		x.assumeCountable(lower.Int64(), upper.Int64(), step.Int64())
	}
	body := x.Entries[0]
	counter, carried := body.Args[0], body.Args[1:]
	x.Assign(carried, x.In[len(x.In)-len(carried):])
	i, wrapped := lower, false
	for !wrapped && i.Cmp(upper, signed) < 0 {
		x.Values[counter] = Value{Bits: i}
		yield := x.Enter(body)
		if len(carried) > 0 {
			x.Assign(carried, yield.In)
		}
		i, wrapped = i.AddOverflow(step, signed)
	}
	x.Assign(x.Out, carried)
}

// InParallel runs the op's body at each point of a grid, in order, and passes its terminator to finish each time.
// A strict run stops if the order could matter.
func (x Exec) InParallel(lower, upper, step []int64, finish func(end *Node)) {
	trips := x.tripCounts(lower, upper, step)
	loop, outer := &parallelLoop{op: x.Op}, x.parallelLoops
	if x.options.Strict {
		loop.touched = map[uint64]touch{}
		x.parallelLoops = append(outer, loop)
	}
	body := x.Entries[0]
	for trip := range x.Points(trips) {
		loop.iteration++
		for d, n := range trip {
			x.Values[body.Args[d]] = Index(lower[d] + n*step[d])
		}
		finish(x.Enter(body))
	}
	x.parallelLoops = outer
}

func (m *Machine) tripCounts(lower, upper, step []int64) []int64 {
	if slices.ContainsFunc(step, func(n int64) bool { return n <= 0 }) {
		m.Fail("has the steps %v, which are not all positive", step)
	}
	trips := make([]int64, len(step))
	for d := range trips {
		if m.options.Strict {
			m.assumeCountable(lower[d], upper[d], step[d])
		}
		trips[d] = num.CeilDiv(upper[d]-lower[d], step[d])
	}
	return trips
}
