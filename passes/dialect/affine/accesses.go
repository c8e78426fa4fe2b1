package affine

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// Small tools for lists of accesses, and for their subscripts.

// affineAccesses returns the affine loads and stores at or within op.
func affineAccesses(op *ir.Op) []*dependence.Access {
	return slices.DeleteFunc(dependence.Accesses(op), func(a *dependence.Access) bool { return !isAffine(a) })
}

func isUnplaced(a *dependence.Access) bool { return !a.IsPlaced() }

func isAffine(a *dependence.Access) bool { return ir.Implements[affine.AccessOp](a.Op.Def) }

// byBuffer groups accesses by the buffer that they name, in order of first use.
func byBuffer(accesses []*dependence.Access) (groups [][]*dependence.Access) {
	positions := map[*ir.Value]int{}
	for _, a := range accesses {
		i, seen := positions[a.MemRef]
		if !seen {
			i = len(groups)
			positions[a.MemRef] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], a)
	}
	return groups
}

func writes(a *dependence.Access) bool { return a.Writes }

func reads(a *dependence.Access) bool { return a.Reads }

func isAffineLoad(a *dependence.Access) bool { return a.Reads && isAffine(a) }

func only(accesses []*dependence.Access, wanted func(*dependence.Access) bool) []*dependence.Access {
	return slices.DeleteFunc(slices.Clone(accesses), func(a *dependence.Access) bool { return !wanted(a) })
}

func opsOfAccesses(accesses []*dependence.Access) []*ir.Op {
	ops := make([]*ir.Op, len(accesses))
	for i, a := range accesses {
		ops[i] = a.Op
	}
	return ops
}

// redirect makes an access use a copy of the part of its buffer that starts at a corner.
func redirect(rw *rewrite.Rewriter, access affine.AccessOp, part *ir.Value, corner affine.ValueMap) {
	at := access.Subscripts()
	isShifted := slices.ContainsFunc(corner.Results(), func(e *expr.Expr) bool { return !e.Is(0) })
	if isShifted {
		rw.At = ir.Before(access.Op)
		at = affine.Identity(indicesOf(&rw.Builder, at)...)
	}
	fromCorner := pairwise(corner, at, func(start, subscript *expr.Expr) *expr.Expr { return subscript.Sub(start) })
	rw.Modify(access.Op, func() {
		access.SetSubscripts(fromCorner)
		access.SetMemRef(part)
	})
}

// pairwise returns the simplified map of f of the results at each position of two others.
func pairwise(a, b affine.ValueMap, f func(a, b *expr.Expr) *expr.Expr) affine.ValueMap {
	both, count := affine.Concat(a, b), len(a.Results())
	results := make([]*expr.Expr, count)
	for i := range results {
		results[i] = f(both.Results()[i], both.Results()[count+i])
	}
	return both.With(results...).Simplified()
}

// indicesOf returns subscripts as values, and inserts an affine.apply for each unless they are just the operands.
func indicesOf(b *ir.Builder, at affine.ValueMap) (indices []*ir.Value) {
	if at.Map.IsIdentity() && at.Map.Symbols == 0 {
		return at.Operands
	}
	for _, e := range at.Results() {
		indices = append(indices, at.With(e).Emit(b, affine.Apply))
	}
	return indices
}

// describe names an op in a remark: "the affine.store on line 7".
func describe(op *ir.Op) fmt.Stringer { return &dependence.Access{Op: op} }
