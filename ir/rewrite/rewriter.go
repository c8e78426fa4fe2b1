package rewrite

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
)

// A Rewriter is a builder that can also change and erase. Methods that end a
// pattern return true, so that it can return their result.
type Rewriter struct {
	ir.Builder
	Tracer Tracer // may be nil
	// Control, if set, vetoes attempts: it is how patterns are switched off and ops shielded.
	Control func(Attempt) bool
	// Vetoes counts the attempts that Control refused. An op that is left for that reason is no failure of the pass.
	Vetoes int
	// Context carries a pass's settings to its patterns.
	Context any
	// Symbols finds symbols. Tell it of those that you add.
	Symbols ir.Symbols
	// Defer, if set, postpones the changes given to [Rewriter.Outside].
	Defer func(change func(*Rewriter))
	// Rewrites counts those applied in the present scope.
	Rewrites uint32
	// Ongoing is the innermost attempt that has not ended. Its Op is nil if there is none.
	Ongoing Attempt

	folding    ir.Folding
	conversion *conversion // nil outside Convert
	typeCache  typeCache
	indexes    []setIndex // the latest first
}

// New returns a rewriter with an arena of its own.
func New() *Rewriter { return &Rewriter{Builder: ir.Builder{Arena: &ir.Arena{}}} }

// Outside makes a change beyond the isolated op that is being rewritten, such
// as declaring a function. Other goroutines may be at work there, so it can be
// postponed until they are done; postponed changes keep a fixed order.
func (rw *Rewriter) Outside(change func(rw *Rewriter)) {
	if rw.Defer != nil {
		rw.Defer(change)
		return
	}
	rw.Within(rw.At, func() { change(rw) })
}

// Listen adds a listener until stop is called. It hears of a change before the earlier ones do.
func (rw *Rewriter) Listen(listener ir.Listener) (stop func()) {
	earlier := rw.Listener
	rw.Listener = listener
	if earlier != nil {
		rw.Listener = ir.ListenerFunc(func(event ir.Event) {
			listener.Notify(event)
			earlier.Notify(event)
		})
	}
	return func() { rw.Listener = earlier }
}

// Modify changes an op in place: its operands, attributes, successors or result types.
func (rw *Rewriter) Modify(op *ir.Op, change func()) bool {
	rw.Notify(ir.Event{Kind: ir.OpChanging, Op: op})
	change()
	rw.Notify(ir.Event{Kind: ir.OpChanged, Op: op})
	return true
}

// SetAttr sets an attribute of an op, or removes it if value is nil.
func (rw *Rewriter) SetAttr(op *ir.Op, name string, value ir.Attr) bool {
	return rw.Modify(op, func() { op.SetAttr(name, value) })
}

// SetOperand changes one operand of an op.
func (rw *Rewriter) SetOperand(op *ir.Op, i int, v *ir.Value) bool {
	if old := op.Operand(i); old != v {
		op.SetOperand(i, v)
		rw.Notify(ir.Event{Kind: ir.OperandChanged, Op: op, Index: i, Old: old})
	}
	return true
}

// ReplaceUses redirects every use of a value.
func (rw *Rewriter) ReplaceUses(old, with *ir.Value) {
	if old.Op() == nil && rw.Listener != nil {
		rw.Listener.Notify(ir.Event{Kind: ir.ArgReplacing, Block: old.Block(), Old: old, With: []*ir.Value{with}})
	}
	for use := range old.Uses() {
		rw.SetOperand(use.Op, use.Index(), with)
	}
}

// ReplaceUsesIf redirects the uses of a value that satisfy a predicate.
func (rw *Rewriter) ReplaceUsesIf(old, with *ir.Value, wanted func(*ir.Use) bool) {
	for use := range old.Uses() {
		if wanted(use) {
			rw.SetOperand(use.Op, use.Index(), with)
		}
	}
}

// Replace gives the uses of an op's results to other values, and erases the
// op. A result without uses may be replaced by nil. In a conversion the values
// may have other types.
func (rw *Rewriter) Replace(op *ir.Op, with ...*ir.Value) bool {
	if len(with) != op.NumResults() {
		panic(fmt.Sprintf("replacing %s, which has %d results, with %d values", op.Name(), op.NumResults(), len(with)))
	}
	kept := rw.Arena.Keep(with)
	rw.Notify(ir.Event{Kind: ir.OpReplacing, Op: op, With: kept})
	if rw.conversion != nil {
		rw.conversion.replace(op, kept)
		return true
	}
	for i, result := range op.Results() {
		rw.ReplaceUses(result, kept[i])
	}
	return rw.Erase(op)
}

// ReplaceWith replaces an op by another with as many results.
func (rw *Rewriter) ReplaceWith(op, with *ir.Op) bool { return rw.Replace(op, with.Results()...) }

// Erase removes an op, whose results must have no uses left, with all that is in it.
func (rw *Rewriter) Erase(op *ir.Op) bool {
	for _, region := range op.Regions() {
		rw.clear(region)
	}
	rw.Notify(ir.Event{Kind: ir.OpErasing, Op: op})
	if rw.At.Before == op {
		rw.At = ir.After(op)
	}
	op.Erase()
	return true
}

// clear erases a region's blocks so that, as far as can be, users go before what they use.
func (rw *Rewriter) clear(region *ir.Region) {
	if region.HasOneBlock() {
		rw.EraseBlock(region.Entry())
	}
	for !region.Empty() {
		blocks := slices.DeleteFunc(region.PostOrder(), func(b *ir.Block) bool { return b.Region() == nil })
		for _, block := range blocks {
			for op := range block.Backward() {
				rw.Erase(op)
			}
		}
		for _, block := range blocks {
			rw.EraseBlock(block)
		}
	}
}

// Move puts an op at another point.
func (rw *Rewriter) Move(op *ir.Op, to ir.Point) bool {
	if from := ir.After(op); to != from && to.Before != op {
		to.Put(op)
		rw.Notify(ir.Event{Kind: ir.OpMoved, Op: op, From: from})
	}
	return true
}

// EraseBlock removes a block with all its ops.
func (rw *Rewriter) EraseBlock(block *ir.Block) {
	for op := range block.Backward() {
		rw.Erase(op)
	}
	rw.Notify(ir.Event{Kind: ir.BlockErasing, Block: block})
	block.Detach()
}

// MoveBlock puts a block before another in a region, or last if that is nil.
func (rw *Rewriter) MoveBlock(block *ir.Block, to *ir.Region, before *ir.Block) {
	event := ir.Event{Kind: ir.BlockMoved, Block: block, FromRegion: block.Region(), FromBlock: block.Next()}
	to.Insert(block, before)
	rw.Notify(event)
}

// MoveRegion moves all the blocks of a region before a block of another, or last if that is nil.
func (rw *Rewriter) MoveRegion(from, to *ir.Region, before *ir.Block) {
	for block := range from.Blocks() {
		rw.MoveBlock(block, to, before)
	}
}

// InlineBlock moves a block's ops to a point, with values for its arguments,
// and erases the block. Its terminator moves too.
func (rw *Rewriter) InlineBlock(block *ir.Block, at ir.Point, args ...*ir.Value) {
	for i, v := range slices.Clone(args) {
		rw.replaceArg(block.Arg(i), v)
	}
	for op := range block.Ops() {
		rw.Move(op, at)
	}
	rw.EraseBlock(block)
}

// ReplaceWithBlock replaces an op by the ops of a block, and its results by what that block yields.
func (rw *Rewriter) ReplaceWithBlock(op *ir.Op, block *ir.Block, args ...*ir.Value) bool {
	terminator := block.Last()
	rw.InlineBlock(block, ir.Before(op), args...)
	rw.Replace(op, terminator.Operands()...)
	return rw.Erase(terminator)
}

// SplitBlock moves the ops from a point on into a new block, placed after theirs, and returns it.
func (rw *Rewriter) SplitBlock(at ir.Point) *ir.Block {
	if at.Before != nil {
		at.Block = at.Before.Block()
	}
	tail := rw.InsertBlock(at.Block.Region(), at.Block.Next())
	for at.Before != nil && tail.First() != at.Before {
		rw.Move(at.Block.Last(), ir.AtStart(tail))
	}
	return tail
}

// AddArg appends an argument to a block.
func (rw *Rewriter) AddArg(block *ir.Block, t ir.Type) *ir.Value {
	rw.Notify(ir.Event{Kind: ir.BlockChanging, Block: block})
	return block.AddArg(t, rw.Loc)
}

// SetArgType changes the type of a block argument.
func (rw *Rewriter) SetArgType(arg *ir.Value, t ir.Type) {
	rw.Notify(ir.Event{Kind: ir.BlockChanging, Block: arg.Block()})
	arg.SetType(t)
}

// EraseArgs removes the arguments of a block that satisfy a predicate. They must have no uses.
func (rw *Rewriter) EraseArgs(block *ir.Block, unwanted func(arg *ir.Value) bool) {
	if kept := slices.DeleteFunc(slices.Clone(block.Args()), unwanted); len(kept) < len(block.Args()) {
		rw.Notify(ir.Event{Kind: ir.BlockChanging, Block: block})
		block.SetArgs(kept)
	}
}

func (rw *Rewriter) replaceArg(arg, with *ir.Value) {
	if rw.conversion != nil {
		with = rw.conversion.standIn(arg, with)
	}
	rw.ReplaceUses(arg, with)
}

// RemakeWithRegions inserts an op like op, with other operands and result types, and gives it op's regions.
func (rw *Rewriter) RemakeWithRegions(op *ir.Op, operands []*ir.Value, types []ir.Type) *ir.Op {
	rw.At = ir.Before(op)
	remade := rw.Remake(op, operands, types)
	for i, region := range op.Regions() {
		rw.MoveRegion(region, remade.Region(i), nil)
	}
	return remade
}

// SetOperands replaces all the operands of an op, and returns true.
func (rw *Rewriter) SetOperands(op *ir.Op, operands []*ir.Value) bool {
	return rw.Modify(op, func() { op.SetOperands(operands) })
}
