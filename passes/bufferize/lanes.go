package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
)

// The analysis sees a loop as one write to the buffer of each value that it starts with, and the loop's arguments as
// tensors of their own. That is true only if each argument and result has the buffer that its lane came in with, or a
// new one that may be written and that no other lane has. settleLoop makes it so:
//
//	scf.yield %outer, %x, %x      becomes      scf.yield copy(%outer), %x, copy(%x)

func settleLoop(b *bufferizer, loop *ir.Op) {
	for _, end := range terminators(loop) {
		passed := map[*class]bool{}
		for _, use := range tensorUses(end) {
			if b.mayPassOn(use, passed) {
				continue
			}
			b.RemarkAt(end, use.Value(),
				"operand #%d gets a copy: a loop may pass on only the buffer that it got, or a new one", use.Index())
			b.step("copy-tensor", end, func() { b.SetOperand(end, use.Index(), b.newTensor(use.Value(), true)) })
		}
	}
}

// mayPassOn reports whether an operand of a loop's terminator needs no copy. passed has the classes of those before it.
func (a *analysis) mayPassOn(use *ir.Use, passed map[*class]bool) bool {
	loop, position := use.Op.Parent(), use.Index()
	if use.Op.Is(scf.Condition) {
		// The two regions may carry different values, so all that does not go right round starts anew here.
		return a.keepsBuffer(laneOf(loop, position-1))
	}
	if a.keepsBuffer(laneOf(loop, position)) {
		return true
	}
	c, body := a.class(use.Value()), loop.Body()
	next := a.class(body.Args()[len(body.Args())-len(initsOf(loop))+position])
	isWritten := len(next.writes.uses) > 0
	isRepeated := passed[c]
	passed[c] = true
	if isRepeated || slices.ContainsFunc(c.values, func(v *ir.Value) bool { return a.isOfOtherLane(v, use) }) {
		return false
	}
	// The first region of a while loop passes on only copies, so it may look at any buffer that stays as it is.
	changesInLoop := func(write *ir.Use) bool { return write.Op != loop && loop.Contains(write.Op) }
	if loop.Is(scf.While) && !isWritten && c.writes.find(a.spans[loop], changesInLoop) == nil {
		return true
	}
	// An op that stays on tensors gives a buffer that is merely not known to be writable.
	isProtected := c.readOnly != nil && (isWritten || a.model(owner(c.readOnly)) != nil)
	isOuter := func(v *ir.Value) bool { return !loop.Encloses(v) }
	return !isProtected && !slices.ContainsFunc(c.values, isOuter)
}

// isOfOtherLane reports whether v is an argument that may have the buffer that another lane than a yielded one came in with.
func (a *analysis) isOfOtherLane(v *ir.Value, yielded *ir.Use) bool {
	loop := yielded.Op.Parent()
	switch {
	case v.Op() != nil || v.Block() != yielded.Op.Block():
		return false
	case loop.Is(scf.While):
		return a.keepsBuffer(laneOf(loop, v.Index()))
	}
	return v != laneOf(loop, yielded.Index()).stages[0].arg
}
