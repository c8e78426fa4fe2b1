package shapes

import "github.com/irscope/irscope/ir"

// A Sized op says in its operands how large its first result is.
type Sized interface{ ResultSizes() []ir.Mixed }

// A Reifier can compute the sizes of its results from its operands alone.
type Reifier interface {
	// ReifySizes inserts what is needed to give each size of one result.
	ReifySizes(b *ir.Builder, result int) []ir.Mixed
}

// DimOp is what the views of memref.dim and tensor.dim share. It is an [ir.SizeQuery].
type DimOp struct{ *ir.Op }

func (DimOp) ResultName(int) string     { return "dim" }
func (d DimOp) QueriedShape() *ir.Value { return d.Operand(0) }

// Speculatable holds when the index is known to be below the rank.
func (d DimOp) Speculatable() bool {
	_, inRange := DimensionOf(d.Op)
	return inRange
}

// DimensionOf returns the dimension that a [DimOp] asks about, if that is a constant in range.
func DimensionOf(op *ir.Op) (int, bool) {
	n, known := ir.ConstantInt(op.Operand(1))
	return int(n), known && n >= 0 && n < int64(Rank(op.Operand(0)))
}

// FoldDim folds a [DimOp] to a size that the type or the defining op states.
func FoldDim(f *ir.Folding, op *ir.Op) bool {
	source := op.Operand(0)
	index, known := f.Constants[1].(*ir.IntAttr)
	if !known || index.Int64() < 0 || index.Int64() >= int64(Rank(source)) {
		return false
	}
	if size := Of(source)[index.Int64()]; size != ir.Dynamic {
		return f.ToAttr(ir.NewIndex(size))
	}
	sized, ok := ir.DefinedBy[Sized](source)
	return ok && f.To(sized.ResultSizes()[index.Int64()])
}

// FoldRank folds an op that gives the rank of its operand.
func FoldRank(f *ir.Folding, op *ir.Op) bool {
	return IsRanked(op.Operand(0).Type()) && f.ToAttr(ir.NewIndex(int64(Rank(op.Operand(0)))))
}
