package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// This pass simplifies each map and set that is an attribute of any op, and then applies the patterns for maps. Of a set:
//
//	(2i - 5 >= 0, i - 1 >= 0)     =>     (i - 3 >= 0)       over the integers, i >= 2.5 is i >= 3, which implies the other
//	(i - 4 >= 0, 2 - i >= 0)      =>     (1 == 0)           no point is left

var simplifyPatterns = rewrite.NewSet(mapPatterns)

func runSimplification(r *passes.Run) error {
	var ops []*ir.Op
	for op := range r.Op.Walk() {
		for _, attr := range op.Attrs() {
			if simple := simplifyAttr(attr.Value); simple != attr.Value {
				r.Try("simplify-attribute", op, func() bool { return r.SetAttr(op, attr.Name, simple) })
			}
		}
		if op.Def == affine.For || op.Def == affine.If || op.Def == affine.Apply {
			ops = append(ops, op)
		}
	}
	// Each loop has its turn before those in it, and no other: it stays even if they leave it empty.
	for len(ops) > 0 {
		end := 1 + slices.IndexFunc(ops, func(op *ir.Op) bool { return op.Def == affine.For })
		if end == 0 {
			end = len(ops)
		}
		batch := slices.DeleteFunc(ops[:end], func(op *ir.Op) bool { return op.Block() == nil })
		options := rewrite.GreedyOptions{Strictness: rewrite.ExistingAndNewOps}
		if _, err := rewrite.GreedyOn(r.Rewriter, batch, simplifyPatterns, options); err != nil {
			return err
		}
		ops = ops[end:]
	}
	return nil
}

func simplifyAttr(a ir.Attr) ir.Attr {
	switch a := a.(type) {
	case *ir.MapAttr:
		return ir.NewMap(a.Simplify())
	case *ir.SetAttr:
		return ir.NewSet(simplifySet(a.Set))
	}
	return a
}

// simplifySet writes a set without points as the empty one, and drops the inequalities that are plainly implied.
func simplifySet(set *expr.Set) *expr.Set {
	system := intset.New(set.Inputs())
	system.Intersect(set, shapes.Iota(0, set.Dims), shapes.Iota(set.Dims, set.Inputs()))
	if system.IsEmpty() == intset.Yes {
		return expr.EmptySet(set.Dims, set.Symbols)
	}
	var equalities, inequalities []*expr.Expr
	flattener := expr.Flattener{Dims: set.Dims, Symbols: set.Symbols}
	for i, e := range set.AsMap().Simplify().Results {
		if set.IsEquality[i] {
			equalities = append(equalities, e)
		} else if !e.IsConst() {
			inequalities = addInequality(inequalities, tightened(&flattener, e), set)
		}
	}
	if len(equalities)+len(inequalities) == 0 {
		return expr.UniverseSet(set.Dims, set.Symbols)
	}
	isEquality := append(slices.Repeat([]bool{true}, len(equalities)), make([]bool, len(inequalities))...)
	return expr.NewSet(set.Dims, set.Symbols, append(equalities, inequalities...), isEquality)
}

// tightened divides the inequality e >= 0 by the common divisor of its coefficients.
func tightened(flattener *expr.Flattener, e *expr.Expr) *expr.Expr {
	form, ok := flattener.Flatten(e)
	divisor := int64(0)
	for _, c := range form.Coeffs {
		divisor = num.GCD(divisor, c)
	}
	if !ok || divisor <= 1 {
		return e
	}
	reduced := expr.Linear{Const: num.FloorDiv(form.Const, divisor)}
	for _, c := range form.Coeffs {
		reduced.Coeffs = append(reduced.Coeffs, c/divisor)
	}
	return flattener.Expr(reduced)
}

// addInequality appends e >= 0 to a list, or keeps the stricter of it and one that differs by a constant.
func addInequality(list []*expr.Expr, e *expr.Expr, set *expr.Set) []*expr.Expr {
	for i, other := range list {
		if gap := expr.Simplify(e.Sub(other), set.Dims, set.Symbols); gap.IsConst() {
			if gap.Value >= 0 {
				return list
			}
			return append(slices.Delete(list, i, i+1), e)
		}
	}
	return append(list, e)
}
