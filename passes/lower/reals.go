package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/math"
)

// reals builds the real arithmetic that a complex op comes down to, from ops
// of arith and math or from their counterparts in the llvm dialect.
type reals struct {
	b     *ir.Builder
	t     ir.Type // of each part
	flags int64   // fastmath, as arith numbers them
	llvm  bool
}

// parts are those of a complex number.
type parts struct{ re, im *ir.Value }

func realsFor(b *ir.Builder, op *ir.Op, toLLVM bool) reals {
	return reals{b, complex.PartType(op.Operand(0).Type()), op.IntAttr("fastmath"), toLLVM}
}

// strict returns r without fastmath flags.
func (r reals) strict() reals { return r.without(-1) }

// nonFinite returns r without the flags that would let NaN and infinity be ignored.
func (r reals) nonFinite() reals { return r.without(finite) }

func (r reals) without(flags int64) reals {
	r.flags &^= flags
	return r
}

// finite are the fastmath flags that promise finite values.
const finite = arith.NoNaNs | arith.NoInfs

var realCounterparts = [...][2]*ir.OpDef{
	{arith.AddF, llvm.FAdd}, {arith.SubF, llvm.FSub}, {arith.MulF, llvm.FMul}, {arith.DivF, llvm.FDiv},
	{arith.AndI, llvm.And}, {arith.OrI, llvm.Or}, {arith.Select, llvm.Select},
	{arith.MaximumF, llvm.Maximum}, {arith.MinimumF, llvm.Minimum},
	{math.AbsF, llvm.FAbs}, {math.CopySign, llvm.CopySign}, {math.Sqrt, llvm.Sqrt},
}

// do inserts an op of arith or math, or its counterpart.
func (r reals) do(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return r.with(def, operands, ir.NamedAttr{})
}

func (r reals) with(def *ir.OpDef, operands []*ir.Value, attr ir.NamedAttr) *ir.Value {
	attrs := []ir.NamedAttr{attr}
	switch {
	case def.AttrIndex("fastmath") < 0:
	case r.llvm:
		attrs = append(attrs, ir.Named(llvm.FastMathFlags, llvmFastMath(r.flags)))
	default:
		attrs = append(attrs, ir.Named("fastmath", arith.FastMath.Attr(r.flags)))
	}
	for _, pair := range realCounterparts {
		if r.llvm && pair[0] == def {
			def = pair[1]
		}
	}
	return r.b.Create(def, ir.State{Operands: operands, Attrs: attrs}).Result(0)
}

func (r reals) add(x, y *ir.Value) *ir.Value { return r.do(arith.AddF, x, y) }
func (r reals) sub(x, y *ir.Value) *ir.Value { return r.do(arith.SubF, x, y) }
func (r reals) mul(x, y *ir.Value) *ir.Value { return r.do(arith.MulF, x, y) }
func (r reals) div(x, y *ir.Value) *ir.Value { return r.do(arith.DivF, x, y) }
func (r reals) abs(x *ir.Value) *ir.Value    { return r.do(math.AbsF, x) }
func (r reals) and(x, y *ir.Value) *ir.Value { return r.do(arith.AndI, x, y) }
func (r reals) or(x, y *ir.Value) *ir.Value  { return r.do(arith.OrI, x, y) }
func (r reals) choose(condition, x, y *ir.Value) *ir.Value {
	return r.do(arith.Select, condition, x, y)
}

func (r reals) chooseParts(condition *ir.Value, x, y parts) parts {
	return parts{r.choose(condition, x.re, y.re), r.choose(condition, x.im, y.im)}
}

// is inserts a comparison, given the keyword of its predicate.
func (r reals) is(x *ir.Value, predicate string, y *ir.Value) *ir.Value {
	if r.llvm {
		return llvm.NewCmp(r.b, llvm.FCmp, predicate, x, y)
	}
	return r.with(arith.CmpF, []*ir.Value{x, y}, ir.Named("predicate", llvm.Case(arith.FloatPredicate, predicate)))
}

func (r reals) isNaN(x *ir.Value) *ir.Value { return r.is(x, "uno", x) }

func (r reals) number(x float64) *ir.Value {
	if r.llvm {
		return llvm.NewConstant(r.b, r.t, ir.NewFloat(r.t, x))
	}
	return arith.NewConstant(r.b, ir.NewFloat(r.t, x))
}
