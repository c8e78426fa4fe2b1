package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

// addFlowModels adds the models of control flow. These ops stay, and only
// their types change; each also takes care of the terminators in its regions.
func addFlowModels(t *ir.Table[*model]) {
	for _, def := range []*ir.OpDef{scf.If, scf.IndexSwitch, scf.ExecuteRegion, affine.If} {
		t.Set(def, &model{rewrite: rewriteFlow})
	}
	for _, def := range []*ir.OpDef{scf.Yield, affine.Yield, scf.Condition} {
		t.Set(def, &model{yields: true, aliases: yieldedResult})
	}
	for _, def := range []*ir.OpDef{cf.Br, cf.CondBr, cf.Switch} {
		t.Set(def, &model{access: always(0), aliases: passedArgument})
	}
	for _, def := range []*ir.OpDef{scf.For, affine.For, scf.While} {
		t.Set(def, &model{
			access: loopAccess, aliases: loopResult, check: checkLoop, settle: settleLoop,
			bufferType: carriedType, rewrite: rewriteFlow,
		})
	}
	t.Set(scf.Forall, &model{access: always(ir.Read | ir.Write), aliases: tiedResult, bufferType: sharedType,
		rewrite: rewriteForall})
}

func yieldedResult(_ *analysis, use *ir.Use) []alias {
	parent := use.Op.Parent()
	if _, isLoop := ir.As[ir.LoopLike](parent); isLoop || use.Index() >= parent.NumResults() {
		return nil
	}
	return []alias{{parent.Result(use.Index()), true, len(parent.Regions()) == 1 && parent.Region(0).HasOneBlock()}}
}

// passedRange returns the position of the first operand that a branch passes to a successor.
func passedRange(op *ir.Op, successor int) (start int) {
	branch, _ := ir.As[ir.Branch](op)
	start = op.NumOperands()
	for i := successor; i < op.NumSuccessors(); i++ {
		start -= len(branch.Passed(i))
	}
	return start
}

func passedArgument(_ *analysis, use *ir.Use) []alias {
	for successor := use.Op.NumSuccessors() - 1; successor >= 0; successor-- {
		if i := use.Index() - passedRange(use.Op, successor); i >= 0 {
			return []alias{{value: use.Op.Successor(successor).Arg(i), whole: true}}
		}
	}
	return nil
}

// A lane is the way of one carried value round a loop. A while loop has two
// stages, and may have lanes that are only in one of them.
type lane struct {
	stages []stage
	result *ir.Value
}

// A stage is an argument of a loop's block, and what that block passes on at the same position.
type stage struct {
	arg    *ir.Value
	passed *ir.Use
}

// initsOf returns the last operands of a loop, which start its carried values.
func initsOf(loop *ir.Op) []*ir.Value {
	view, _ := ir.As[ir.LoopLike](loop)
	return view.Loop().Inits
}

// laneOf returns lane i of a loop, without stages if it does not go all the way round.
func laneOf(loop *ir.Op, i int) (l lane) {
	if i >= loop.NumResults() || i >= len(initsOf(loop)) || loop.Result(i).Type() != initsOf(loop)[i].Type() {
		return l
	}
	l.result = loop.Result(i)
	if while, ok := ir.As[scf.WhileOp](loop); ok {
		l.stages = []stage{{while.Before().Arg(i), while.Before().Last().Use(1 + i)},
			{while.After().Arg(i), while.After().Last().Use(i)}}
	} else {
		l.stages = []stage{{loop.Body().Arg(1 + i), loop.Body().Last().Use(i)}}
	}
	return l
}

// keepsBuffer reports whether a lane has the same buffer on every trip.
func (a *analysis) keepsBuffer(l lane) bool {
	return l.result != nil && !slices.ContainsFunc(l.stages, func(s stage) bool { return !a.same(s.arg, s.passed.Value()) })
}

func laneOfUse(use *ir.Use) lane {
	return laneOf(use.Op, use.Index()-(use.Op.NumOperands()-len(initsOf(use.Op))))
}

func loopAccess(a *analysis, use *ir.Use) ir.EffectKind {
	loop, ok := ir.As[scf.ForOp](use.Op)
	if ok {
		trips, known := loop.TripCount()
		ok = known && trips > 0
	}
	return effects(!ok || a.isRead(laneOfUse(use).stages[0].arg), true)
}

func loopResult(a *analysis, use *ir.Use) []alias {
	if l := laneOfUse(use); l.result != nil {
		return []alias{{l.result, a.keepsBuffer(l), a.keepsBuffer(l)}}
	}
	return nil
}

func checkLoop(a *analysis, loop *ir.Op) error {
	for _, result := range appendTensors(nil, loop.Results()) {
		if !a.options.AllocsFromLoops && !a.keepsBuffer(laneOf(loop, result.Index())) {
			return loop.Body().Last().Errorf("passes on another buffer as value #%d than the loop came in with; "+
				"the option allow-return-allocs-from-loops permits that", result.Index())
		}
	}
	return nil
}

// carriedType returns a type that fits a carried value on every trip.
func carriedType(b *bufferizer, v *ir.Value) *ir.MemRefType {
	loop, i := owner(v), v.Index()
	arg, end := v, loop.Body().Last()
	if while, ok := ir.As[scf.WhileOp](loop); ok {
		if v.Op() != nil || v.Block() == while.After() {
			return b.bufferType(while.Forwarded()[i])
		}
		end = while.After().Last()
	} else if v.Op() != nil {
		return b.bufferType(loop.Body().Arg(1 + i))
	} else {
		i--
	}
	start := b.bufferType(initsOf(loop)[i])
	if b.open[arg] > 1 {
		return start
	}
	var next *ir.MemRefType
	b.types.tentatively(func() { next = b.bufferType(end.Operand(i)) })
	return b.join(start, next, v)
}

// rewriteFlow gives buffer types to an op's results and the arguments of its
// blocks, and converts the values that flow into them.
func rewriteFlow(b *bufferizer, op *ir.Op) []*ir.Value {
	values := tensorsOf(op)
	types := map[*ir.Value]ir.Type{}
	for _, v := range values {
		types[v] = b.bufferType(v)
	}
	pass := func(from *ir.Op, first int, to []*ir.Value) {
		for i, v := range to {
			if tensor.Is(v) && tensor.Is(from.Operand(first+i)) {
				b.Within(ir.Before(from),
					func() { b.SetOperand(from, first+i, b.bufferAs(from.Operand(first+i), types[v])) })
			}
		}
	}
	structured, _ := ir.As[ir.RegionBranch](op)
	for _, from := range append(terminators(op), op) {
		for successor, block := range from.Successors() {
			if !ir.Implements[ir.Branch](from.Def) {
				b.fail(from, "branches in an unknown way, so the tensors that it passes can't be bufferized")
				return kept
			}
			pass(from, passedRange(from, successor), block.Args())
		}
		if structured != nil && from.NumSuccessors() == 0 {
			for _, flow := range structured.Flows(from, nil) {
				pass(from, flow.First, flow.Inputs)
			}
		}
	}
	for _, v := range values {
		b.retype(v, types[v])
	}
	return kept
}

func terminators(op *ir.Op) (list []*ir.Op) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			list = append(list, block.Last())
		}
	}
	return list
}

func sharedType(b *bufferizer, v *ir.Value) *ir.MemRefType {
	grid, i := scf.ForallOp{Op: owner(v)}, v.Index()
	if v.Op() == nil {
		i -= grid.Rank()
	}
	return b.bufferType(grid.Outputs()[i])
}

// rewriteForall drops the shared tensors, since the threads write to their buffers directly.
func rewriteForall(b *bufferizer, op *ir.Op) []*ir.Value {
	grid := scf.ForallOp{Op: op}
	buffers := b.buffers(grid.Outputs())
	remade := scf.NewForall(&b.Builder, grid.Lower(), grid.Upper(), grid.Step(), nil, op.Attr("mapping"))
	b.Modify(remade.Op, func() { remade.SetDiscardable(op.Discardable()) })
	args := slices.Clone(remade.Inductions())
	b.Within(ir.AtStart(remade.Body()), func() {
		for i, shared := range grid.Shared() {
			args = append(args, b.MakeAs(bufferization.ToTensor, shared.Type(), buffers[i]))
		}
	})
	b.Erase(remade.Body().Last())
	b.InlineBlock(op.Body(), ir.AtEnd(remade.Body()), args...)
	return buffers
}
