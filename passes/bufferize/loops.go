package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
)

// A loop carries values round one or more stages: a for loop has one, and a while loop two. Each stage is a block that
// passes values to the next, and what the first passes on also becomes the results. A lane is one position in all of them.
//
// The analysis sees a loop as one write to the buffer of each value that it starts with, and the loop's arguments as
// tensors of their own. That is true only if each argument and result has the buffer that its lane came in with, or a
// new one that may be written and that no other lane has. settleLoop makes it so:
//
//	scf.yield %outer, %x, %x      becomes      scf.yield copy(%outer), %x, copy(%x)

// Loop returns the model of an op that is both an [ir.LoopLike] and an [ir.RegionBranch], and has a block for each stage.
// Its last operands start the carried values. The last operands of each terminator, whose model is [Yield], pass them on.
func Loop() *Model {
	return &Model{
		Access:     ReadsAndWrites,
		Aliases:    loopResult,
		BufferType: carriedType,
		Rewrite:    retypeFlows,
		Check:      checkLoop,
		Settle:     settleLoop,
	}
}

// A circuit is the way of the carried values round a loop.
type circuit struct {
	loop   *ir.Op
	inits  []*ir.Value
	stages []stage
}

// A stage is one block of a loop.
type stage struct {
	args   []*ir.Value // without any induction variable
	end    *ir.Op
	passed []*ir.Value // the last operands of end
}

func circuitOf(loop *ir.Op) circuit {
	view, _ := ir.As[ir.LoopLike](loop)
	parts := view.Loop()
	stages := make([]stage, len(parts.Regions))
	for i, region := range parts.Regions {
		stages[i] = stage{args: region.Entry().Args(), end: region.Entry().Last()}
	}
	stages[0].args = parts.Carried
	for i, s := range stages {
		next := stages[(i+1)%len(stages)]
		stages[i].passed = s.end.Operands()[s.end.NumOperands()-len(next.args):]
	}
	return circuit{loop: loop, inits: parts.Inits, stages: stages}
}

func (c circuit) first() stage { return c.stages[0] }
func (c circuit) last() stage  { return c.stages[len(c.stages)-1] }

// laneOf returns the lane of an operand among the carried values, which are the last of its op.
func laneOf(use *ir.Use, carried []*ir.Value) int {
	return use.Index() - (use.Op.NumOperands() - len(carried))
}

// goesRound reports whether a lane is in every stage. The stages of a while loop may carry different values.
func (c circuit) goesRound(lane int) bool {
	return lane < c.loop.NumResults() && lane < len(c.inits) && c.loop.Result(lane).Type() == c.inits[lane].Type()
}

// keepsBuffer reports whether a lane has the same buffer on every trip.
func (a *Analysis) keepsBuffer(c circuit, lane int) bool {
	changesBuffer := func(s stage) bool { return !a.same(s.args[lane], s.passed[lane]) }
	return c.goesRound(lane) && !slices.ContainsFunc(c.stages, changesBuffer)
}

func loopResult(a *Analysis, init *ir.Use) []Alias {
	c := circuitOf(init.Op)
	lane := laneOf(init, c.inits)
	if lane < 0 || !c.goesRound(lane) {
		return nil
	}
	keepsBuffer := a.keepsBuffer(c, lane)
	return []Alias{{Value: c.loop.Result(lane), Whole: keepsBuffer, Certain: keepsBuffer}}
}

func checkLoop(a *Analysis, loop *ir.Op) error {
	if a.options.AllocsFromLoops {
		return nil
	}
	c := circuitOf(loop)
	for _, result := range tensorsAmong(loop.Results()) {
		if !a.keepsBuffer(c, result.Index()) {
			return c.first().end.Errorf("passes on another buffer as value #%d than the loop came in with; "+
				"the option allow-return-allocs-from-loops permits that", result.Index())
		}
	}
	return nil
}

func settleLoop(b *Rewriter, loop *ir.Op) {
	for _, end := range control.Terminators(loop) {
		passed := map[*class]bool{}
		for _, use := range tensorUses(end) {
			if b.mayPassOn(use, passed) {
				continue
			}
			b.RemarkAt(end, use.Value(),
				"operand #%d gets a copy: a loop may pass on only the buffer that it got, or a new one", use.Index())
			b.Step("copy-tensor", end, func() { b.SetOperand(end, use.Index(), b.CopyOfTensor(use.Value())) })
		}
	}
}

// mayPassOn reports whether an operand of a loop's terminator needs no copy. passed gathers the classes of those
// before it that bring their lanes another buffer.
func (a *Analysis) mayPassOn(use *ir.Use, passed map[*class]bool) bool {
	c := circuitOf(use.Op.Parent())
	if use.Op != c.last().end {
		// The stages may carry different values, so all that does not go right round starts anew here.
		at := slices.IndexFunc(c.stages, func(s stage) bool { return s.end == use.Op })
		return a.keepsBuffer(c, laneOf(use, c.stages[at].passed))
	}
	lane := laneOf(use, c.last().passed)
	if a.keepsBuffer(c, lane) {
		return true
	}
	yielded := a.class(use.Value())
	isRepeated := passed[yielded]
	passed[yielded] = true
	isOfOtherLane := func(v *ir.Value) bool { return a.isOfOtherLane(c, lane, v) }
	return !isRepeated && !slices.ContainsFunc(yielded.values, isOfOtherLane) && a.mayTakeOver(c, lane, yielded)
}

// isOfOtherLane reports whether v is an argument of the last stage that may have the buffer that another lane came in with.
func (a *Analysis) isOfOtherLane(c circuit, lane int, v *ir.Value) bool {
	switch other := slices.Index(c.last().args, v); {
	case other < 0:
		return false
	case len(c.stages) > 1:
		return a.keepsBuffer(c, other) // any other argument is a copy that the stage before made
	default:
		return other != lane
	}
}

// mayTakeOver reports whether a lane may start its next trip with a buffer of some class.
func (a *Analysis) mayTakeOver(c circuit, lane int, yielded *class) bool {
	isWritten := len(a.class(c.first().args[lane]).writes.uses) > 0
	// The first of several stages passes on only copies, so it may look at any buffer that stays as it is.
	changesInLoop := func(write *ir.Use) bool { return write.Op != c.loop && c.loop.Contains(write.Op) }
	if len(c.stages) > 1 && !isWritten && yielded.writes.find(a.spans[c.loop], changesInLoop) == nil {
		return true
	}
	// An op that stays on tensors gives a buffer that is merely not known to be writable.
	isProtected := yielded.readOnly != nil && (isWritten || a.model(control.Owner(yielded.readOnly)) != nil)
	isOuter := func(v *ir.Value) bool { return !c.loop.Encloses(v) }
	return !isProtected && !slices.ContainsFunc(yielded.values, isOuter)
}

// carriedType returns a type that fits a result or argument of a loop on every trip.
func carriedType(b *Rewriter, v *ir.Value) *ir.MemRefType {
	c := circuitOf(control.Owner(v))
	switch {
	case v.Op() != nil && len(c.stages) == 1:
		return b.BufferType(c.first().args[v.Index()]) // the loop may make no trip
	case v.Op() != nil:
		return b.BufferType(c.first().passed[v.Index()])
	}
	for i, s := range c.stages[1:] {
		if lane := slices.Index(s.args, v); lane >= 0 {
			return b.BufferType(c.stages[i].passed[lane])
		}
	}
	lane := slices.Index(c.first().args, v)
	start := b.BufferType(c.inits[lane])
	// The type of what is passed on may depend on this very one. Then it is worked out from the start alone.
	if b.types.open[v] > 1 {
		return start
	}
	var next *ir.MemRefType
	b.types.tentatively(func() { next = b.BufferType(c.last().passed[lane]) })
	return b.join(start, next, v)
}
