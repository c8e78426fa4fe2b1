package vector

import (
	"math"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/passes/lower"
)

// An llvmReducer is how LLVM reduces by one kind.
type llvmReducer struct {
	whole, predicated *ir.OpDef
	// The accumulator is combined by an op, or kept if a comparison holds. With neither, whole takes it.
	combine *ir.OpDef
	keepIf  string
}

func llvmReducerOf(kind vector.Kind, t ir.Type) llvmReducer {
	if ir.Is[*ir.FloatType](t) {
		return [...]llvmReducer{
			vector.Add:      {whole: llvm.ReduceFAdd, predicated: llvm.VPReduceFAdd},
			vector.Mul:      {whole: llvm.ReduceFMul, predicated: llvm.VPReduceFMul},
			vector.MinNumF:  {whole: llvm.ReduceFMin, predicated: llvm.VPReduceFMin, combine: llvm.MinNum},
			vector.MaxNumF:  {whole: llvm.ReduceFMax, predicated: llvm.VPReduceFMax, combine: llvm.MaxNum},
			vector.MinimumF: {whole: llvm.ReduceFMinimum, combine: llvm.Minimum},
			vector.MaximumF: {whole: llvm.ReduceFMaximum, combine: llvm.Maximum},
		}[kind]
	}
	return [...]llvmReducer{
		vector.Add:   {whole: llvm.ReduceAdd, predicated: llvm.VPReduceAdd, combine: llvm.Add},
		vector.Mul:   {whole: llvm.ReduceMul, predicated: llvm.VPReduceMul, combine: llvm.Mul},
		vector.And:   {whole: llvm.ReduceAnd, predicated: llvm.VPReduceAnd, combine: llvm.And},
		vector.Or:    {whole: llvm.ReduceOr, predicated: llvm.VPReduceOr, combine: llvm.Or},
		vector.Xor:   {whole: llvm.ReduceXor, predicated: llvm.VPReduceXor, combine: llvm.Xor},
		vector.MinUI: {whole: llvm.ReduceUMin, predicated: llvm.VPReduceUMin, keepIf: "ule"},
		vector.MinSI: {whole: llvm.ReduceSMin, predicated: llvm.VPReduceSMin, keepIf: "sle"},
		vector.MaxUI: {whole: llvm.ReduceUMax, predicated: llvm.VPReduceUMax, keepIf: "uge"},
		vector.MaxSI: {whole: llvm.ReduceSMax, predicated: llvm.VPReduceSMax, keepIf: "sge"},
	}[kind]
}

// llvmNeutral returns the scalar of type t that a reduction by a kind may start with.
func llvmNeutral(kind vector.Kind, t ir.Type) ir.Attr {
	switch kind {
	case vector.MaxNumF:
		return ir.NewFloat(t, math.NaN())
	case vector.MinNumF:
		return ir.NewFloatValue(ir.NewFloat(t, math.NaN()).Value.Neg())
	}
	return arith.Neutral(kind.Combiner(t), t)
}

// accumulatorToLLVM returns a reduction's converted accumulator, or else a neutral constant.
func accumulatorToLLVM(l lower.Rewriter, reduction vector.ReductionOp) *ir.Value {
	if acc := reduction.Acc(); acc != nil {
		return l.Converted(acc)
	}
	t := l.ResultType(reduction.Op)
	return llvm.NewConstant(&l.Builder, t, llvmNeutral(vector.KindOf(reduction.Op), t))
}

func reductionToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	if vector.IsMasked(op) {
		return l.Decline("it is masked, so it is converted with its vector.mask")
	}
	if lower.UnsupportedFloat(op) != nil {
		return l.Decline("LLVM can't compute with %v", op.Type())
	}
	reduction := vector.ReductionOp{Op: op}
	return l.Replace(op, reduceByIntrinsic(l, reduction, l.Converted(reduction.Source())))
}

// reduceByIntrinsic inserts what a reduction gives for some lanes, which are converted.
func reduceByIntrinsic(l lower.Rewriter, reduction vector.ReductionOp, lanes *ir.Value) *ir.Value {
	t := l.ResultType(reduction.Op)
	r := llvmReducerOf(vector.KindOf(reduction.Op), t)
	if takesAccumulator := r.combine == nil && r.keepIf == ""; takesAccumulator {
		flags := reduction.Fastmath()
		if l.Bool(reassociateReductions) {
			flags |= arith.Reassoc
		}
		operands := []*ir.Value{accumulatorToLLVM(l, reduction), lanes}
		return l.MakeWith(r.whole, t, operands, ir.Named(llvm.FastMathFlags, lower.FastMath(flags)))
	}
	reduced := lower.Counterpart(r.whole)(l, reduction.Op, t, []*ir.Value{lanes})
	if reduction.Acc() == nil {
		return reduced
	}
	acc := l.Converted(reduction.Acc())
	switch {
	case r.keepIf != "":
		return l.Make(llvm.Select, l.Compare(r.keepIf, acc, reduced), acc, reduced)
	case ir.Is[*ir.FloatType](t):
		return l.Make(r.combine, reduced, acc)
	}
	return l.Make(r.combine, acc, reduced)
}

func maskedReductionToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	masked := vector.MaskOp{Op: op}
	reduction, isReduction := ir.As[vector.ReductionOp](masked.Inner())
	if !isReduction {
		return l.Decline("LLVM can mask only a reduction; --lower-vector-mask handles reads and writes")
	}
	if lower.UnsupportedFloat(reduction.Op) != nil {
		return l.Decline("LLVM can't compute with %v", reduction.Type())
	}
	kind, t := vector.KindOf(reduction.Op), l.ResultType(reduction.Op)
	mask, lanes := l.Converted(masked.Mask()), l.Converted(reduction.Source())
	r := llvmReducerOf(kind, t)
	if r.predicated == nil { // then the lanes that are off are made neutral
		idle := llvm.NewConstant(&l.Builder, lanes.Type(), ir.Splat(lanes.Type(), llvmNeutral(kind, t)))
		return l.Replace(op, reduceByIntrinsic(l, reduction, l.Make(llvm.Select, mask, lanes, idle)))
	}
	start := accumulatorToLLVM(l, reduction)
	count := l.Number(ir.I32, vector.TypeOf(lanes).Count())
	if vector.TypeOf(lanes).Scalable != nil {
		count = l.Make(arith.MulI, count, l.MakeAs(arith.IndexCast, ir.I32, l.Make(vector.VScale)))
	}
	return l.Replace(op, l.Make(r.predicated, start, lanes, mask, count))
}
