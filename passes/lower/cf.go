package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
)

func cfPatterns() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		branch(cf.Br, llvm.Br),
		branch(cf.CondBr, llvm.CondBr),
		branch(cf.Switch, llvm.Switch),
		pattern(cf.Assert, "Branch to a block that prints the message and aborts.", convertAssert),
	}
}

func branch(def, to *ir.OpDef) *rewrite.Pattern {
	return pattern(def, "Use "+to.Name+", and convert the arguments of its successors.",
		func(l lowering, op *ir.Op, in []*ir.Value) bool {
			successors := op.Successors()
			for _, block := range successors {
				if l.needsConversion(block.Args()) && !l.ConvertArgs(block) {
					return false
				}
			}
			attrs := op.AppendProperties(make([]ir.NamedAttr, 0, 4))
			for _, attr := range op.Discardable().Entries() {
				if attr.Name == "llvm.loop_annotation" {
					attr.Name = "loop_annotation"
				}
				attrs = append(attrs, attr)
			}
			return l.ReplaceWith(op, l.Create(to, ir.State{Operands: in, Successors: successors, Attrs: attrs}))
		})
}

func (l lowering) needsConversion(values []*ir.Value) bool {
	for _, v := range values {
		if l.ConvertType(v.Type()) != v.Type() {
			return true
		}
	}
	return false
}

// jump inserts an llvm.br.
func (l lowering) jump(to *ir.Block, passed ...*ir.Value) {
	l.Create(llvm.Br, ir.State{Operands: passed, Successors: []*ir.Block{to}})
}

// fork inserts an llvm.cond_br that passes values only if the condition is false.
func (l lowering) fork(condition *ir.Value, then, otherwise *ir.Block, passed ...*ir.Value) {
	l.Create(llvm.CondBr, ir.State{Groups: [][]*ir.Value{{condition}, nil, passed},
		Successors: []*ir.Block{then, otherwise}})
}

// splitAt ends op's block just before it, and returns the block that op now starts.
// New ops go at the end of the old block. It declines in a region that can have only one block.
func (l lowering) splitAt(op *ir.Op) (rest *ir.Block, ok bool) {
	parent, block := op.Parent(), op.Block()
	if regions := parent.Def.Regions; len(regions) > 0 {
		if limit := regions[min(block.Region().Index(), len(regions)-1)].Blocks; limit == ir.OneBlock ||
			limit == ir.AtMostOneBlock {
			return nil, l.Decline("it needs branches, which '%s' can't hold; lower that first", parent.Name())
		}
	}
	edge := block.SoleEdge()
	if edge == nil || edge.From.Def.Dialect() != llvm.Dialect || len(block.Args()) > 0 {
		rest = l.SplitBlock(ir.Before(op))
		l.At = ir.AtEnd(block)
		return rest, true
	}
	// This block may be what an earlier split left. Moving the ops after each of many splits would be quadratic.
	head := l.InsertBlock(block.Region(), block)
	for block.First() != op {
		l.Move(block.First(), ir.AtEnd(head))
	}
	l.Modify(edge.From, func() { edge.From.SetSuccessor(edge.Index, head) })
	l.At = ir.AtEnd(head)
	return block, true
}

func convertAssert(l lowering, op *ir.Op, in []*ir.Value) bool {
	rest, ok := l.splitAt(op)
	if !ok {
		return false
	}
	failure := l.AddBlock(rest.Region())
	l.fork(in[0], rest, failure)
	l.At = ir.AtEnd(failure)
	l.call("puts", llvm.Void, l.cString("assert_msg", op.StringAttr("msg")))
	l.call("abort", llvm.Void)
	l.Do(llvm.Unreachable)
	return l.Erase(op)
}
