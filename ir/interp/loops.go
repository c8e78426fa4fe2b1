package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/num"
)

func loopOps() compilers {
	return compilers{
		scf.For:      forOp,
		scf.While:    plainly(while),
		scf.Parallel: plainly(parallel),
		scf.Forall:   plainly(forall),
	}
}

// countUp runs the body of a loop whose first argument is its counter, and whose others carry its last operands.
func (x exec) countUp(lower, upper, step num.Int, signed bool) {
	if step.IsZero() || signed && step.IsNegative() {
		x.fail("has the step %v, which is not positive", step)
	}
	if x.options.Strict && signed && step.Width() == ir.IndexWidth {
		x.assumeCountable(lower.Int64(), upper.Int64(), step.Int64())
	}
	body := x.regions[0]
	counter, carried := body.args[0], body.args[1:]
	x.assign(carried, x.in[len(x.in)-len(carried):])
	for i, overflow := lower, false; !overflow && i.Cmp(upper, signed) < 0; i, overflow = i.AddOverflow(step, signed) {
		x.values[counter] = Value{Bits: i}
		if end := x.enter(body); len(carried) > 0 {
			x.assign(carried, end.in)
		}
	}
	x.assign(x.out, carried)
}

func forOp(_ *Machine, n *node) func(*frame) {
	signed := !scf.ForOp{Op: n.Op}.IsUnsigned()
	return func(f *frame) {
		x := exec{f, n}
		bound := func(i int) num.Int { return f.observe(x.arg(i), "loops on") }
		x.countUp(bound(0), bound(1), bound(2), signed)
	}
}

func while(x exec) {
	before, after := x.regions[0], x.regions[1]
	for next := x.in; ; next = x.enter(after).in {
		x.assign(before.args, next)
		condition := x.enter(before)
		if !x.isTrue(x.values[condition.in[0]]) {
			x.assign(x.out, condition.in[1:])
			return
		}
		x.assign(after.args, condition.in[1:])
	}
}

// eachIteration runs the body at each point of a grid, in order, and passes on its terminator.
func (x exec) eachIteration(lower, upper, step []int64, finish func(end *node)) {
	if slices.ContainsFunc(step, func(n int64) bool { return n <= 0 }) {
		x.fail("has the steps %v, which are not all positive", step)
	}
	trips := make([]int64, len(step))
	for d := range trips {
		if x.options.Strict {
			x.assumeCountable(lower[d], upper[d], step[d])
		}
		trips[d] = num.CeilDiv(upper[d]-lower[d], step[d])
	}
	loop, outer := &parallelLoop{op: x.Op}, x.parallelLoops
	if x.options.Strict {
		loop.touched, x.parallelLoops = map[uint64]touch{}, append(outer, loop)
	}
	for trip := range x.points(trips) {
		loop.iteration++
		for d, n := range trip {
			x.values[x.regions[0].args[d]] = index(lower[d] + n*step[d])
		}
		finish(x.enter(x.regions[0]))
	}
	x.parallelLoops = outer
}

func parallel(x exec) {
	totals := x.getAll(x.Inputs("inits"))
	x.eachIteration(x.inputInts("lower"), x.inputInts("upper"), x.inputInts("step"), func(reduce *node) {
		for i, combiner := range reduce.regions {
			totals[i] = x.runRegion(combiner, totals[i], x.values[reduce.in[i]])[0]
		}
	})
	x.give(totals...)
}

func forall(x exec) {
	loop := scf.ForallOp{Op: x.Op}
	outputs := x.getAll(loop.Outputs())
	x.put(x.registersOf(loop.Shared()), outputs)
	for i := range outputs {
		outputs[i] = x.writable(outputs[i])
	}
	writers, iteration := map[[2]int64]int{}, 0 // by output and position
	x.eachIteration(x.mixed(loop.Lower()), x.mixed(loop.Upper()), x.mixed(loop.Step()), func(*node) {
		iteration++
		for op := range loop.Combiners().Ops() {
			insertion, _ := tensor.AsInsertion(op)
			x.at = op
			output := slices.Index(loop.Shared(), insertion.Dest())
			x.insertSlice(insertion, outputs[output])
			if !x.options.Strict {
				continue
			}
			sizes, place := x.placer(insertion.Slice())
			for at := range x.points(sizes) {
				key := [2]int64{int64(output), vector.Linearize(place(at), outputs[output].Shape())}
				if writer := writers[key]; writer != 0 && writer != iteration {
					x.fail("writes %v, which another iteration writes too", place(at))
				}
				writers[key] = iteration
			}
		}
	})
	x.give(outputs...)
}
