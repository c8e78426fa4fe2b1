package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// Raising is the reverse of lowering. It reads the arithmetic that computes an index as an affine expression, down to
// values that may be dimensions or symbols:
//
//	%row = arith.muli %i, 8
//	%at = arith.addi %row, %n        =>       affine.load %A[%i * 8 + symbol(%n)]
//	memref.load %A[%at]

// RaisePatterns turn plain loads and stores into affine ones.
var RaisePatterns = rewrite.NewSet([]*rewrite.Pattern{
	{
		Name: "raise-access", RootIf: rewrite.OneOf(memref.Load, memref.Store), Apply: raiseAccess,
		Doc: "Write the sums and products that compute a load's or store's indices as affine subscripts.",
	},
})

func raiseAccess(rw *rewrite.Rewriter, op *ir.Op) bool {
	r := raiser{scope: affine.Scope(op)}
	var results []*expr.Expr
	access, _ := ir.As[memref.Access](op)
	for _, index := range access.Indices() {
		e := r.raise(index)
		if e == nil {
			return rw.DeclineAt(index, "this index is not affine")
		}
		results = append(results, e)
	}
	at := affine.Over(r.dims, r.symbols, results...).Canonical()
	if op.Def == memref.Load {
		return rw.Replace(op, affine.NewLoad(&rw.Builder, access.Memref(), at))
	}
	return rw.ReplaceWith(op, affine.NewStore(&rw.Builder, memref.StoreOp{Op: op}.Value(), access.Memref(), at))
}

// maxRaisedOps bounds the ops that become the subscripts of one access.
const maxRaisedOps = 64

type raiser struct {
	scope         *ir.Region
	dims, symbols []*ir.Value
	ops           int
}

// raise returns an index as an affine expression, or nil.
func (r *raiser) raise(v *ir.Value) *expr.Expr {
	if n, ok := ir.ConstantInt(v); ok {
		return expr.Const(n)
	}
	r.ops++
	if e := r.raiseArithmetic(v.Op()); e != nil {
		return e
	}
	switch {
	case affine.IsSymbolIn(v, r.scope):
		r.symbols = append(r.symbols, v)
		return expr.Symbol(len(r.symbols) - 1)
	case affine.IsDimIn(v, r.scope):
		r.dims = append(r.dims, v)
		return expr.Dim(len(r.dims) - 1)
	}
	return nil
}

// raiseArithmetic returns a sum, a difference or a product with a constant as an affine expression, or nil.
func (r *raiser) raiseArithmetic(op *ir.Op) *expr.Expr {
	isArithmetic := op.Is(arith.AddI) || op.Is(arith.SubI) || op.Is(arith.MulI)
	if !isArithmetic || r.ops >= maxRaisedOps {
		return nil
	}
	lhs, rhs := r.raise(op.Operand(0)), r.raise(op.Operand(1))
	switch {
	case lhs == nil || rhs == nil:
		return nil
	case op.Is(arith.AddI):
		return lhs.Add(rhs)
	case op.Is(arith.SubI):
		return lhs.Sub(rhs)
	case lhs.IsConst() || rhs.IsConst():
		return lhs.Mul(rhs)
	}
	return nil
}

// raiseBound returns a bound of a loop as a map, or declines. The bound may be the result of one kind of extremum.
func raiseBound(rw *rewrite.Rewriter, loop scf.ForOp, bound *ir.Value, extremum *ir.OpDef) (affine.ValueMap, bool) {
	r := raiser{scope: affine.Scope(loop.Op)}
	if e := r.raise(bound); e != nil {
		return affine.Over(r.dims, r.symbols, e).Canonical(), true
	}
	isNoDimension := func(v *ir.Value) bool { return !affine.IsDimIn(v, r.scope) }
	if bound.IsResultOf(extremum) && !slices.ContainsFunc(bound.Op().Operands(), isNoDimension) {
		return affine.ApplyOp{Op: bound.Op()}.ValueMap().Canonical(), true
	}
	return affine.ValueMap{}, rw.DeclineAt(bound, "this bound is not affine")
}

// RaiseLoop replaces an scf.for with affine bounds and a constant step by an affine.for, or declines.
func RaiseLoop(rw *rewrite.Rewriter, loop scf.ForOp) bool {
	step, _ := ir.ConstantInt(loop.Step())
	if step <= 0 || loop.IsUnsigned() || loop.Induction().Type() != ir.Index {
		return rw.Decline("it does not count with signed indices by a constant step")
	}
	lower, ok := raiseBound(rw, loop, loop.Lower(), affine.Max)
	if !ok {
		return false
	}
	upper, ok := raiseBound(rw, loop, loop.Upper(), affine.Min)
	if !ok {
		return false
	}
	raised := affine.NewFor(&rw.Builder, lower, upper, step, loop.Inits(), nil)
	rw.Erase(raised.Body().Last())
	rw.InlineBlock(loop.Body(), ir.AtEnd(raised.Body()), raised.Body().Args()...)
	yield := raised.Body().Last()
	rw.Within(ir.Before(yield), func() { rw.ReplaceWith(yield, rw.Do(affine.Yield, yield.Operands()...)) })
	return rw.ReplaceWith(loop.Op, raised.Op)
}
