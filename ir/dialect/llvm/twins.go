package llvm

import (
	"slices"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/dialect/math"
)

// A Twin pairs an elementwise op with an op of this dialect that computes the same.
type Twin struct{ Op, LLVM *ir.OpDef }

// Twins returns the pairs, which are read in both directions: an op is lowered to its twin, and an op of this
// dialect is run as its twin is. For an op that is in several pairs, the first counts.
func Twins() []Twin { return twins() }

var twins = sync.OnceValue(func() []Twin {
	return []Twin{
		{arith.AddI, Add}, {arith.SubI, Sub}, {arith.MulI, Mul},
		{arith.DivSI, SDiv}, {arith.DivUI, UDiv}, {arith.RemSI, SRem}, {arith.RemUI, URem},
		{arith.AndI, And}, {arith.OrI, Or}, {arith.XOrI, Xor},
		{arith.ShLI, Shl}, {arith.ShRSI, AShr}, {arith.ShRUI, LShr},
		{arith.MaxSI, SMax}, {arith.MinSI, SMin}, {arith.MaxUI, UMax}, {arith.MinUI, UMin},
		{arith.AddF, FAdd}, {arith.SubF, FSub}, {arith.MulF, FMul}, {arith.DivF, FDiv}, {arith.RemF, FRem}, {arith.NegF, FNeg},
		{arith.MaximumF, Maximum}, {arith.MinimumF, Minimum}, {arith.MaxNumF, MaxNum}, {arith.MinNumF, MinNum},
		{arith.CmpI, ICmp}, {arith.CmpF, FCmp},
		{arith.ExtSI, SExt}, {arith.ExtUI, ZExt}, {arith.ExtUI, PtrToInt}, {arith.TruncI, Trunc},
		{arith.ExtF, FPExt}, {arith.TruncF, FPTrunc},
		{arith.SIToFP, SIToFP}, {arith.UIToFP, UIToFP}, {arith.FPToSI, FPToSI}, {arith.FPToUI, FPToUI},

		{index.Add, Add}, {index.Sub, Sub}, {index.Mul, Mul},
		{index.DivS, SDiv}, {index.DivU, UDiv}, {index.RemS, SRem}, {index.RemU, URem},
		{index.MaxS, SMax}, {index.MaxU, UMax}, {index.MinS, SMin}, {index.MinU, UMin},
		{index.Shl, Shl}, {index.ShrS, AShr}, {index.ShrU, LShr},
		{index.And, And}, {index.Or, Or}, {index.XOr, Xor},

		{math.AbsF, FAbs}, {math.Sqrt, Sqrt}, {math.CopySign, CopySign}, {math.Fma, FMA}, {math.Fma, FMulAdd},
		{math.Ceil, Ceil}, {math.Floor, Floor}, {math.Trunc, FTrunc}, {math.Round, Round},
		{math.RoundEven, RoundEven}, {math.RoundEven, Rint}, {math.RoundEven, NearbyInt},
		{math.Exp, Exp}, {math.Exp2, Exp2}, {math.PowF, Pow}, {math.FPowI, PowI},
		{math.Log, Log}, {math.Log2, Log2}, {math.Log10, Log10},
		{math.Sin, Sin}, {math.Cos, Cos}, {math.Tan, Tan},
		{math.Asin, Asin}, {math.Acos, Acos}, {math.Atan, Atan}, {math.Atan2, Atan2},
		{math.Sinh, Sinh}, {math.Cosh, Cosh}, {math.Tanh, Tanh},
		{math.AbsI, Abs}, {math.Ctlz, Ctlz}, {math.Cttz, Cttz}, {math.CtPop, CtPop},
	}
})

// TwinOf returns the op of this dialect that an op is lowered to, or nil if it is not among the [Twins].
func TwinOf(def *ir.OpDef) *ir.OpDef { return firstTwins()[def] }

var firstTwins = sync.OnceValue(func() ir.Table[*ir.OpDef] {
	first := ir.Table[*ir.OpDef]{}
	for _, twin := range slices.Backward(Twins()) {
		first[twin.Op] = twin.LLVM
	}
	return first
})
