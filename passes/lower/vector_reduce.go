package lower

import (
	"math"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/vector"
)

// A reducer is how LLVM reduces by one kind.
type reducer struct {
	whole, predicated *ir.OpDef
	// The accumulator is combined by an op, or kept if a comparison holds. With neither, whole takes it.
	combine *ir.OpDef
	keepIf  string
}

func reducerOf(kind vector.Kind, t ir.Type) reducer {
	if ir.Is[*ir.FloatType](t) {
		return [...]reducer{
			vector.Add:      {llvm.ReduceFAdd, llvm.VPReduceFAdd, nil, ""},
			vector.Mul:      {llvm.ReduceFMul, llvm.VPReduceFMul, nil, ""},
			vector.MinNumF:  {llvm.ReduceFMin, llvm.VPReduceFMin, llvm.MinNum, ""},
			vector.MaxNumF:  {llvm.ReduceFMax, llvm.VPReduceFMax, llvm.MaxNum, ""},
			vector.MinimumF: {llvm.ReduceFMinimum, nil, llvm.Minimum, ""},
			vector.MaximumF: {llvm.ReduceFMaximum, nil, llvm.Maximum, ""},
		}[kind]
	}
	return [...]reducer{
		vector.Add:   {llvm.ReduceAdd, llvm.VPReduceAdd, llvm.Add, ""},
		vector.Mul:   {llvm.ReduceMul, llvm.VPReduceMul, llvm.Mul, ""},
		vector.And:   {llvm.ReduceAnd, llvm.VPReduceAnd, llvm.And, ""},
		vector.Or:    {llvm.ReduceOr, llvm.VPReduceOr, llvm.Or, ""},
		vector.Xor:   {llvm.ReduceXor, llvm.VPReduceXor, llvm.Xor, ""},
		vector.MinUI: {llvm.ReduceUMin, llvm.VPReduceUMin, nil, "ule"},
		vector.MinSI: {llvm.ReduceSMin, llvm.VPReduceSMin, nil, "sle"},
		vector.MaxUI: {llvm.ReduceUMax, llvm.VPReduceUMax, nil, "uge"},
		vector.MaxSI: {llvm.ReduceSMax, llvm.VPReduceSMax, nil, "sge"},
	}[kind]
}

// neutral returns the scalar of type t that a reduction by op's kind may start with.
func neutral(op *ir.Op, t ir.Type) ir.Attr {
	switch kind := vector.KindOf(op); kind {
	case vector.MaxNumF:
		return ir.NewFloat(t, math.NaN())
	case vector.MinNumF:
		return ir.NewFloatValue(ir.NewFloat(t, math.NaN()).Value.Neg())
	default:
		return arith.Neutral(kind.Combiner(t), t)
	}
}

// accumulator returns a reduction's converted accumulator, or else a neutral constant.
func (l lowering) accumulator(op *ir.Op) *ir.Value {
	if acc := op.Input("acc"); acc != nil {
		return l.Converted(acc)
	}
	return llvm.NewConstant(&l.Builder, l.resultType(op), neutral(op, l.resultType(op)))
}

func convertReduction(l lowering, op *ir.Op, in []*ir.Value) bool {
	if vector.IsMasked(op) || unsupportedFloat(op) != nil {
		return l.Decline("it is masked, or LLVM can't compute with its elements")
	}
	return l.Replace(op, l.reduce(op, in[0]))
}

func (l lowering) reduce(op *ir.Op, lanes *ir.Value) *ir.Value {
	t := l.resultType(op)
	r, flags := reducerOf(vector.KindOf(op), t), fastMathOf(op)
	if r.combine == nil && r.keepIf == "" {
		if l.reassociate {
			flags = llvm.FastMath.Attr(flags.(*ir.EnumAttr).Value | llvm.Reassoc)
		}
		return l.make(r.whole, t, []*ir.Value{l.accumulator(op), lanes}, ir.Named(llvm.FastMathFlags, flags))
	}
	reduced := counterpart(r.whole)(l, op, t, []*ir.Value{lanes})
	if op.Input("acc") == nil {
		return reduced
	}
	switch acc := l.accumulator(op); {
	case r.keepIf != "":
		return l.Make(llvm.Select, l.compare(r.keepIf, acc, reduced), acc, reduced)
	case ir.Is[*ir.FloatType](t):
		return l.Make(r.combine, reduced, acc)
	default:
		return l.Make(r.combine, acc, reduced)
	}
}

func convertMaskedReduction(l lowering, mask *ir.Op, in []*ir.Value) bool {
	op := vector.MaskOp{Op: mask}.Inner()
	if !op.Is(vector.Reduction) || unsupportedFloat(op) != nil {
		return l.Decline("LLVM can mask only a reduction; --lower-vector-mask handles reads and writes")
	}
	t, lanes := l.resultType(op), l.Converted(op.Operand(0))
	r := reducerOf(vector.KindOf(op), t)
	if r.predicated == nil {
		idle := llvm.NewConstant(&l.Builder, lanes.Type(), ir.Splat(lanes.Type(), neutral(op, t)))
		return l.Replace(mask, l.reduce(op, l.Make(llvm.Select, in[0], lanes, idle)))
	}
	start, count := l.accumulator(op), l.number(ir.I32, vector.TypeOf(lanes).Count())
	if vector.TypeOf(lanes).Scalable != nil {
		count = l.Make(arith.MulI, count, l.MakeAs(arith.IndexCast, ir.I32, l.Make(vector.VScale)))
	}
	return l.Replace(mask, l.Make(r.predicated, start, lanes, in[0], count))
}
