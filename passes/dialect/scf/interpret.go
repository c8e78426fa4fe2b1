package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
)

func interpretation() interp.Support {
	return interp.Support{
		Ops: ir.Table[interp.Compiler]{
			scf.ExecuteRegion: interp.Doing(func(x interp.Exec) { x.YieldFrom(0) }),
			scf.If:            interp.Doing(func(x interp.Exec) { x.Either(x.IsTrue(x.Arg(0))) }),
			scf.IndexSwitch:   interp.Doing(runIndexSwitch),
			scf.For:           compileFor,
			scf.While:         interp.Doing(runWhile),
			scf.Parallel:      interp.Doing(runParallel),
			scf.Forall:        interp.Doing(runForall),
		},
		IsInexact: interp.OneOf(scf.Parallel),
		Positions: ir.Table[func(*ir.Op) []*ir.Value]{
			scf.For:      boundsAndStep,
			scf.Parallel: interp.AllButStored,
			scf.Forall:   interp.AllButStored,
		},
	}
}

func boundsAndStep(op *ir.Op) []*ir.Value {
	loop := scf.ForOp{Op: op}
	return []*ir.Value{loop.Lower(), loop.Upper(), loop.Step()}
}

func runIndexSwitch(x interp.Exec) {
	chosen := scf.IndexSwitchOp{Op: x.Op}.Chosen(x.Int(x.Arg(0)))
	x.YieldFrom(chosen.Index())
}

func compileFor(_ *interp.Machine, n *interp.Node) interp.Action {
	loop := scf.ForOp{Op: n.Op}
	lower, upper, step := n.Register(loop.Lower()), n.Register(loop.Upper()), n.Register(loop.Step())
	signed := !loop.IsUnsigned()
	return func(f *interp.Frame) {
		read := func(register interp.Register) num.Int { return f.Observe(f.Values[register], "loops on") }
		f.Exec(n).CountUp(read(lower), read(upper), read(step), signed)
	}
}

func runWhile(x interp.Exec) {
	before, after := x.Entries[0], x.Entries[1]
	x.Assign(before.Args, x.In)
	for {
		end := x.Enter(before)
		condition, forwarded := end.In[0], end.In[1:]
		if !x.IsTrue(x.Values[condition]) {
			x.Assign(x.Out, forwarded)
			return
		}
		x.Assign(after.Args, forwarded)
		x.Assign(before.Args, x.Enter(after).In)
	}
}

func runParallel(x interp.Exec) {
	loop := scf.ParallelOp{Op: x.Op}
	totals := x.GetAll(loop.Inits())
	x.InParallel(x.GetInts(loop.Lower()), x.GetInts(loop.Upper()), x.GetInts(loop.Step()), func(reduce *interp.Node) {
		for i, combiner := range reduce.Entries {
			totals[i] = x.RunRegion(combiner, totals[i], x.Values[reduce.In[i]])[0]
		}
	})
	x.Give(totals...)
}

// runForall lets each iteration see the outputs as they were before the loop, and inserts into copies of them.
func runForall(x interp.Exec) {
	loop := scf.ForallOp{Op: x.Op}
	outputs := x.GetAll(loop.Outputs())
	x.Put(x.Registers(loop.Shared()), outputs)
	for i := range outputs {
		outputs[i] = x.Writable(outputs[i])
	}
	log := writerLog{writers: map[outputElement]int{}}
	x.InParallel(x.GetMixed(loop.Lower()), x.GetMixed(loop.Upper()), x.GetMixed(loop.Step()), func(*interp.Node) {
		log.iteration++
		for op := range loop.Combiners().Ops() {
			insertion, _ := tensor.AsInsertion(op)
			output := slices.Index(loop.Shared(), insertion.Dest())
			x.Running = op
			shared.InsertSlice(x.Frame, insertion, outputs[output])
			if x.IsStrict() {
				log.note(x.Frame, insertion.Slice(), output, outputs[output].Shape())
			}
		}
	})
	x.Give(outputs...)
}

// A writerLog knows which iteration of a forall has written each element, since no other may.
type writerLog struct {
	writers   map[outputElement]int
	iteration int // counts from 1
}

type outputElement struct {
	output int
	offset int64
}

func (log *writerLog) note(f *interp.Frame, slice shapes.Slice, output int, shape []int64) {
	sizes, place := shared.Placer(f, slice)
	for at := range f.Points(sizes) {
		element := outputElement{output, shapes.Linearize(place(at), shape)}
		if writer := log.writers[element]; writer != 0 && writer != log.iteration {
			f.Fail("writes %v, which another iteration writes too", place(at))
		}
		log.writers[element] = log.iteration
	}
}
