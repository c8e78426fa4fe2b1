package scf

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
)

// Each structured op splits its block in two, and its regions become blocks between the halves. What it carries or
// returns becomes the arguments of blocks:
//
//	%r = scf.for %i = %lo to %hi step %s         br ^header(%lo, %init)
//	    iter_args(%x = %init) {                ^header(%i, %x): cond_br %i < %hi, ^body, ^exit
//	  scf.yield f(%x)                    =>    ^body: br ^header(%i + %s, f(%x))
//	}                                          ^exit: uses %x for %r
//
// Only a region that may hold several blocks can take them, so outer ops are lowered before inner ones.

// LowerPatterns turn structured control flow into branches between blocks.
var LowerPatterns = rewrite.NewSet([]*rewrite.Pattern{
	{
		Name: "lower-for", Root: scf.For, Apply: lowerFor,
		Doc: "Test the bound in a header block, to which the body jumps back.",
	},
	{
		Name: "lower-if", Root: scf.If, Apply: lowerIf,
		Doc: "Branch to one of two blocks, which meet again.",
	},
	{
		Name: "lower-while", Root: scf.While, Apply: lowerWhile,
		Doc: "Branch between the two regions.",
	},
	{
		Name: "lower-index-switch", Root: scf.IndexSwitch, Apply: lowerIndexSwitch,
		Doc: "Switch to a block for each case.",
	},
	{
		Name: "lower-execute-region", Root: scf.ExecuteRegion, Apply: InlineRegion,
		Doc: "Jump into the region's blocks.",
	},
	parallelToFor,
	forallToFor,
})

// lowerAll lowers the ops in root, outer and later ones first: then an op moves
// to a new block once for each op that held it, and not for each that preceded it.
func lowerAll(r *passes.Run, root *ir.Op, skipIsolated bool) error {
	for _, region := range root.Regions() {
		if err := lowerBlocks(r, region.Last(), nil, skipIsolated); err != nil {
			return err
		}
	}
	return nil
}

// lowerBlocks lowers the ops in a region's blocks from last back to, but not including, stop.
func lowerBlocks(r *passes.Run, last, stop *ir.Block, skipIsolated bool) error {
	for block := last; block != stop; block = block.Prev() {
		for op := block.Last(); op != nil; {
			previous, following := op.Prev(), block.Next()
			patterns := r.PatternsFor(LowerPatterns, op.Def)
			switch {
			case len(op.Regions()) == 0 || skipIsolated && op.Has(ir.IsolatedFromAbove):
			case op.Is(memref.AllocaScope) && holdsBranches(block.Region()) && holdsControlFlow(op):
				r.Try("open-alloca-scope", op, func() bool { return openAllocaScope(r.Rewriter, op) })
				previous = block.Last()
			case len(patterns) == 0:
				if err := lowerAll(r, op, skipIsolated); err != nil {
					return err
				}
			case !holdsBranches(block.Region()):
				return op.Errorf("can't become branches, as the '%s' around it allows only one block: lower that first",
					op.Parent().Name())
			default:
				vetoes := r.Vetoes
				lowered := slices.ContainsFunc(patterns, func(pattern *rewrite.Pattern) bool { return r.Apply(pattern, op) })
				if !lowered && r.Vetoes > vetoes {
					break // what it holds stays too, as its regions have no room for branches
				}
				if !lowered {
					return op.Errorf("can't become branches while it works on tensors: bufferize it first")
				}
				if block.Next() == following { // it became other loops
					previous = block.Last()
					break
				}
				// The last of the new blocks holds what followed the op, which is lowered already.
				tail := block.Region().Last()
				if following != nil {
					tail = following.Prev()
				}
				if err := lowerBlocks(r, tail.Prev(), block, skipIsolated); err != nil {
					return err
				}
			}
			op = previous
		}
	}
	return nil
}

func holdsControlFlow(scope *ir.Op) bool {
	for op := range scope.Region(0).Walk() {
		if len(LowerPatterns.For(op.Def)) > 0 {
			return true
		}
	}
	return false
}

// openAllocaScope replaces a scope, whose one block can't hold branches, by its ops between a save and a restore of the stack.
func openAllocaScope(rw *rewrite.Rewriter, scope *ir.Op) bool {
	top := rw.MakeAs(llvm.StackSave, llvm.Ptr)
	rw.At = ir.After(scope)
	rw.Do(llvm.StackRestore, top)
	return rw.ReplaceWithBlock(scope, scope.Body())
}

// holdsBranches reports whether a region may have several blocks.
func holdsBranches(region *ir.Region) bool {
	params := region.Parent().Def.Regions
	if len(params) == 0 {
		return true
	}
	limit := params[min(region.Index(), len(params)-1)].Blocks
	return limit == ir.AnyBlocks || limit == ir.SomeBlocks
}

// splitAfter moves the ops after op to a new block, and returns that.
func splitAfter(rw *rewrite.Rewriter, op *ir.Op) *ir.Block { return rw.SplitBlock(ir.After(op)) }

// meetingPoint returns a block at which the branches of op can meet, with their results, and go on.
func meetingPoint(rw *rewrite.Rewriter, op *ir.Op) *ir.Block {
	rest := splitAfter(rw, op)
	for _, result := range op.Results() {
		rw.AddArg(rest, result.Type())
	}
	return rest
}

// spill moves a region's blocks before another, makes each yield a jump to target, and returns the entry.
func spill(rw *rewrite.Rewriter, region *ir.Region, before, target *ir.Block) *ir.Block {
	entry := region.Entry()
	for block := range region.Blocks() {
		if yield := block.Last(); yield.Def == scf.Yield {
			rw.Within(ir.Before(yield), func() { cf.NewBr(&rw.Builder, target, yield.Operands()...) })
			rw.Erase(yield)
		}
		rw.MoveBlock(block, before.Region(), before)
	}
	return entry
}

func lowerFor(rw *rewrite.Rewriter, op *ir.Op) bool {
	b := &rw.Builder
	loop := scf.ForOp{Op: op}
	body := loop.Body()
	yield := body.Last()
	exit := splitAfter(rw, op)
	header := rw.InsertBlock(exit.Region(), exit, ir.TypesOf(body.Args())...)
	cf.NewBr(b, header, prepend(loop.Lower(), loop.Inits())...)
	rw.At = ir.AtEnd(header)
	cf.NewCondBr(b, isBelow(b, loop, header.Arg(0), loop.Upper()), body, nil, exit, nil)
	rw.At = ir.Before(yield)
	next := advance(b, loop, header.Arg(0))
	latch := cf.NewBr(b, header, prepend(next, yield.Operands())...)
	keepLLVMAttrs(op, latch)
	rw.Erase(yield)
	for i, arg := range body.Args() {
		rw.ReplaceUses(arg, header.Arg(i))
	}
	rw.EraseArgs(body, func(*ir.Value) bool { return true })
	rw.MoveBlock(body, exit.Region(), exit)
	return rw.Replace(op, header.Args()[1:]...)
}

// advance returns a counter's next value. One that could wrap on its last step stops at the upper bound.
func advance(b *ir.Builder, loop scf.ForOp, counter *ir.Value) *ir.Value {
	next := b.Make(arith.AddI, counter, loop.Step())
	if !isNarrow(loop) || ir.IsConstantInt(loop.Step(), 1) || addsUp(loop.Upper(), loop.Step(), !loop.IsUnsigned()) {
		return next
	}
	hasRoom := arith.Compare(b, scalar.UGT, b.Make(arith.SubI, loop.Upper(), counter), loop.Step())
	return b.Make(arith.Select, hasRoom, next, loop.Upper())
}

// isNarrow reports whether a loop counts in fewer bits than an index has, whose sums are assumed not to wrap.
func isNarrow(loop scf.ForOp) bool { return ir.Width(loop.Induction().Type()) < ir.IndexWidth }

// addsUp reports whether two values are constants whose sum does not wrap.
func addsUp(x, y *ir.Value, signed bool) bool {
	m, isConstant := scalar.IntOf(ir.ConstantOf(x))
	n, bothAre := scalar.IntOf(ir.ConstantOf(y))
	if !isConstant || !bothAre {
		return false
	}
	_, wraps := m.AddOverflow(n, signed)
	return !wraps
}

// isBelow compares two values as a loop compares its bounds.
func isBelow(b *ir.Builder, loop scf.ForOp, lhs, rhs *ir.Value) *ir.Value {
	if loop.IsUnsigned() {
		return arith.Compare(b, scalar.ULT, lhs, rhs)
	}
	return arith.Compare(b, scalar.SLT, lhs, rhs)
}

// keepLLVMAttrs hands a loop's annotations for the back end to the branch that closes it.
func keepLLVMAttrs(loop, latch *ir.Op) {
	for _, attr := range loop.Discardable().Entries() {
		if strings.HasPrefix(attr.Value.String(), "#llvm.") {
			latch.SetAttr(attr.Name, attr.Value)
		}
	}
}

func lowerIf(rw *rewrite.Rewriter, op *ir.Op) bool {
	join := splitAfter(rw, op)
	if op.NumResults() > 0 {
		rest := join
		join = rw.InsertBlock(rest.Region(), rest, ir.TypesOf(op.Results())...)
		rw.Within(ir.AtEnd(join), func() { cf.NewBr(&rw.Builder, rest) })
	}
	then := spill(rw, op.Region(0), join, join)
	otherwise := join
	if !op.Region(1).Empty() {
		otherwise = spill(rw, op.Region(1), join, join)
	}
	cf.NewCondBr(&rw.Builder, scf.IfOp{Op: op}.Condition(), then, nil, otherwise, nil)
	return rw.Replace(op, join.Args()...)
}

func lowerWhile(rw *rewrite.Rewriter, op *ir.Op) bool {
	b := &rw.Builder
	loop := scf.WhileOp{Op: op}
	before := loop.Before()
	terminator := before.Last()
	condition, forwarded := loop.Condition(), slices.Clone(loop.Forwarded())
	// A second region that only passes its arguments on needs no block.
	onlyForwards := onlyTerminates(loop.After()) && slices.Equal(loop.Yielded(), loop.After().Args())
	exit := splitAfter(rw, op)
	rw.MoveBlock(before, exit.Region(), exit)
	again := before
	if !onlyForwards {
		again = spill(rw, op.Region(1), exit, before)
		keepLLVMAttrs(op, again.Last())
	}
	cf.NewBr(b, before, loop.Inits()...)
	rw.At = ir.Before(terminator)
	test := cf.NewCondBr(b, condition, again, forwarded, exit, nil)
	if onlyForwards {
		keepLLVMAttrs(op, test)
	}
	rw.Erase(terminator)
	return rw.Replace(op, forwarded...)
}

// lowerIndexSwitch compares all 64 bits: a narrower flag would send a large index to the wrong case.
func lowerIndexSwitch(rw *rewrite.Rewriter, op *ir.Op) bool {
	choice := scf.IndexSwitchOp{Op: op}
	join := meetingPoint(rw, op)
	cases := make([]cf.Case, len(op.Regions()))
	for i, index := range choice.Cases() {
		cases[1+i] = cf.Case{Value: ir.NewInt(ir.I64, index), Dest: spill(rw, op.Region(1+i), join, join)}
	}
	cases[0].Dest = spill(rw, op.Region(0), join, join)
	cf.NewSwitch(&rw.Builder, cf.Switch, rw.MakeAs(arith.IndexCast, ir.I64, choice.Index()), cases)
	return rw.Replace(op, join.Args()...)
}

// InlineRegion replaces an scf.execute_region by its blocks, in a region that may hold several.
func InlineRegion(rw *rewrite.Rewriter, op *ir.Op) bool {
	join := meetingPoint(rw, op)
	cf.NewBr(&rw.Builder, spill(rw, op.Region(0), join, join))
	return rw.Replace(op, join.Args()...)
}
