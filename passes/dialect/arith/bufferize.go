package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/passes/bufferize"
)

// bufferModels has the ops that compute nothing element by element. The others become linalg ops first.
func bufferModels() ir.Table[*bufferize.Model] {
	return ir.Table[*bufferize.Model]{
		arith.Constant:  bufferize.Constant(func(op *ir.Op) ir.Attr { return arith.ConstantOp{Op: op}.Value() }),
		arith.Select:    {Access: selectAccess, Aliases: selectedResult, Rewrite: bufferizeSelect},
		arith.IndexCast: bufferize.Viewing(indexCastBufferType, bufferizeIndexCast),
	}
}

func isSelectCondition(use *ir.Use) bool { return use.Index() == 0 }

func selectAccess(_ *bufferize.Analysis, use *ir.Use) ir.EffectKind {
	return bufferize.Effects(isSelectCondition(use), false)
}

func selectedResult(_ *bufferize.Analysis, use *ir.Use) []bufferize.Alias {
	if isSelectCondition(use) {
		return nil
	}
	return []bufferize.Alias{{Value: use.Op.Result(0), Whole: true}}
}

// bufferizeSelect chooses between two buffers. A choice for each element has no such counterpart.
func bufferizeSelect(b *bufferize.Rewriter, op *ir.Op) {
	choice := arith.SelectOp{Op: op}
	if ir.Is[*ir.TensorType](choice.Condition().Type()) {
		b.Refuse(op)
		return
	}
	t := b.BufferType(op.Result(0))
	ifTrue, ifFalse := b.BufferAs(choice.TrueValue(), t), b.BufferAs(choice.FalseValue(), t)
	b.ReplaceByBuffers(op, b.Make(arith.Select, choice.Condition(), ifTrue, ifFalse))
}

func indexCastBufferType(b *bufferize.Rewriter, v *ir.Value) *ir.MemRefType {
	source := b.BufferType(arith.CastOp{Op: v.Op()}.In())
	return ir.WithElem(source, ir.ElemOf(v.Type())).(*ir.MemRefType)
}

func bufferizeIndexCast(b *bufferize.Rewriter, op *ir.Op) {
	t := b.BufferType(op.Result(0))
	b.ReplaceByBuffers(op, b.MakeAs(op.Def, t, b.Buffer(arith.CastOp{Op: op}.In())))
}
