package cf

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

var toLLVMPass = toLLVM.Pass("convert-cf-to-llvm", passes.Module, lower.IndexWidth)

var toLLVM = &lower.Conversion{Dialect: cf.Dialect, Patterns: rewrite.LazySet(func() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		branchToLLVM(cf.Br, llvm.Br),
		branchToLLVM(cf.CondBr, llvm.CondBr),
		branchToLLVM(cf.Switch, llvm.Switch),
		lower.Pattern(cf.Assert, "Branch to a block that prints the message and aborts.", assertToLLVM),
	}
})}

// A branch may carry hints for its loop in a discardable attribute, which becomes one of its counterpart's own.
const (
	discardableLoopHints = "llvm.loop_annotation"
	ownLoopHints         = "loop_annotation"
)

func branchToLLVM(def, counterpart *ir.OpDef) *rewrite.Pattern {
	doc := "Use " + counterpart.Name + ", and convert the arguments of its successors."
	return lower.Pattern(def, doc, func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
		successors := op.Successors()
		for _, block := range successors {
			if hasConvertedArgs(l, block) {
				continue
			}
			if ok := l.ConvertArgs(block); !ok {
				return false
			}
		}
		attrs := op.AppendProperties(make([]ir.NamedAttr, 0, 4))
		for _, attr := range op.Discardable().Entries() {
			if attr.Name == discardableLoopHints {
				attr.Name = ownLoopHints
			}
			attrs = append(attrs, attr)
		}
		return l.ReplaceWith(op, l.Create(counterpart, ir.State{Operands: in, Successors: successors, Attrs: attrs}))
	})
}

func hasConvertedArgs(l lower.Rewriter, block *ir.Block) bool {
	for _, arg := range block.Args() {
		if l.ConvertType(arg.Type()) != arg.Type() {
			return false
		}
	}
	return true
}

func assertToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	rest, ok := l.SplitAt(op)
	if !ok {
		return false
	}
	failure := l.AddBlock(rest.Region())
	l.Fork(in[0], rest, failure)

	l.At = ir.AtEnd(failure)
	l.CallLibrary("puts", llvm.Void, l.CString("assert_msg", cf.AssertOp{Op: op}.Msg()))
	l.CallLibrary("abort", llvm.Void)
	l.Do(llvm.Unreachable)
	return l.Erase(op)
}
