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
	for _, index := range op.Inputs("indices") {
		e := r.raise(index)
		if e == nil {
			return rw.DeclineAt(index, "this index is not affine")
		}
		results = append(results, e)
	}
	at := affine.Over(r.dims, r.symbols, results...).Canonical()
	if op.Def == memref.Load {
		return rw.Replace(op, affine.NewLoad(&rw.Builder, op.Operand(0), at))
	}
	return rw.ReplaceWith(op, affine.NewStore(&rw.Builder, op.Operand(0), op.Operand(1), at))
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
	if (v.IsResultOf(arith.AddI) || v.IsResultOf(arith.SubI) || v.IsResultOf(arith.MulI)) && r.ops < maxRaisedOps {
		switch lhs, rhs := r.raise(v.Op().Operand(0)), r.raise(v.Op().Operand(1)); {
		case lhs == nil || rhs == nil:
		case v.IsResultOf(arith.AddI):
			return lhs.Add(rhs)
		case v.IsResultOf(arith.SubI):
			return lhs.Sub(rhs)
		case lhs.IsConst() || rhs.IsConst():
			return lhs.Mul(rhs)
		}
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

// RaiseLoop replaces an scf.for with affine bounds and a constant step by an affine.for, or declines.
func RaiseLoop(rw *rewrite.Rewriter, loop scf.ForOp) bool {
	step, _ := ir.ConstantInt(loop.Step())
	if step <= 0 || loop.IsUnsigned() || loop.Induction().Type() != ir.Index {
		return rw.Decline("it does not count with signed indices by a constant step")
	}
	var bounds [2]affine.ValueMap
	for i, extremum := range [...]*ir.OpDef{affine.Max, affine.Min} {
		r, bound := raiser{scope: affine.Scope(loop.Op)}, loop.Operand(i)
		if e := r.raise(bound); e != nil {
			bounds[i] = affine.Over(r.dims, r.symbols, e).Canonical()
		} else if bound.IsResultOf(extremum) && !slices.ContainsFunc(bound.Op().Operands(), func(v *ir.Value) bool {
			return !affine.IsDimIn(v, r.scope)
		}) {
			bounds[i] = affine.ApplyOp{Op: bound.Op()}.ValueMap().Canonical()
		} else {
			return rw.DeclineAt(bound, "this bound is not affine")
		}
	}
	raised := affine.NewFor(&rw.Builder, bounds[0], bounds[1], step, loop.Inits(), nil)
	rw.Erase(raised.Body().Last())
	rw.InlineBlock(loop.Body(), ir.AtEnd(raised.Body()), raised.Body().Args()...)
	yield := raised.Body().Last()
	rw.Within(ir.Before(yield), func() { rw.ReplaceWith(yield, rw.Do(affine.Yield, yield.Operands()...)) })
	return rw.ReplaceWith(loop.Op, raised.Op)
}
