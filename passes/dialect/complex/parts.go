package complex

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/passes"
	arithpasses "github.com/irscope/irscope/passes/dialect/arith"
	"github.com/irscope/irscope/passes/lower"
)

// An op of complex comes down to arithmetic on the real and imaginary parts. Each formula is written once, against
// [reals], and serves both --convert-complex-to-standard and --convert-complex-to-llvm.

// reals builds real arithmetic, from ops of arith and math or from their twins in the llvm dialect.
type reals struct {
	b        *ir.Builder
	t        ir.Type // of each part
	flags    int64   // fastmath, as arith numbers them
	textbook bool    // whether a quotient may overflow on its way, and ignore infinities
	asLLVM   bool
}

// parts are those of a complex number.
type parts struct{ re, im *ir.Value }

var rangeOption = passes.Option{
	Name: "complex-range", Kind: passes.String, Default: "improved", Choices: []string{"improved", "basic", "none"},
	Doc: "improved avoids overflow and handles infinities; the others use the textbook formulas.",
}

func realsFor(b *ir.Builder, op *ir.Op, complexRange string) reals {
	return reals{b: b, t: complex.PartType(op.Operand(0).Type()), flags: arith.FastMathOf(op), textbook: complexRange != "improved"}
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

// do inserts an op of arith or math, or its twin.
func (r reals) do(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	var flags ir.NamedAttr
	if arith.TakesFastMath(def) {
		flags = r.flagsAttr()
	}
	if r.asLLVM {
		def = arithpasses.TwinOf(def)
	}
	return r.b.Create(def, ir.State{Operands: operands, Attrs: []ir.NamedAttr{flags}}).Result(0)
}

func (r reals) flagsAttr() ir.NamedAttr {
	if r.asLLVM {
		return ir.Named(llvm.FastMathFlags, lower.FastMath(r.flags))
	}
	return arith.WithFastMath(r.flags)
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
	if r.asLLVM {
		return llvm.NewCmp(r.b, llvm.FCmp, predicate, x, y)
	}
	attrs := []ir.NamedAttr{ir.Named(arith.PredicateAttr, llvm.Case(arith.FloatPredicate, predicate)), r.flagsAttr()}
	return r.b.Create(arith.CmpF, ir.State{Operands: []*ir.Value{x, y}, Attrs: attrs}).Result(0)
}

func (r reals) isNaN(x *ir.Value) *ir.Value { return r.is(x, "uno", x) }

func (r reals) number(x float64) *ir.Value {
	if r.asLLVM {
		return llvm.NewConstant(r.b, r.t, ir.NewFloat(r.t, x))
	}
	return arith.NewConstant(r.b, ir.NewFloat(r.t, x))
}
