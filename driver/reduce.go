package driver

import (
	"context"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/rewrite"
)

// A shrink makes one op smaller, or removes it, and reports whether it could.
type shrink func(rw *rewrite.Rewriter, op *ir.Op) bool

// Reduce returns as small a valid module as it finds that is still
// interesting. interesting gets a copy, which it may change. When ctx ends,
// the best so far is returned.
func Reduce(ctx context.Context, module *ir.Op, interesting func(*ir.Op) bool) *ir.Op {
	for {
		start := module
		for _, move := range []shrink{eraseOp, unwrapOp, bypassOp, dropAttributes} {
			module = reduceBy(ctx, module, move, interesting)
		}
		if module == start {
			return module
		}
	}
}

// reduceBy makes a move on many ops at once, and then on ever fewer, as delta debugging does.
func reduceBy(ctx context.Context, module *ir.Op, move shrink, interesting func(*ir.Op) bool) *ir.Op {
	for span := max(1, len(opsOf(module))/2); span > 0; span /= 2 {
		for end := len(opsOf(module)); end > 0 && ctx.Err() == nil; end -= span {
			smaller := shrunk(module, move, end-span, end)
			if smaller != nil && interesting(ir.NewBuilder().Clone(smaller, nil)) {
				module = smaller
			}
		}
	}
	return module
}

func opsOf(module *ir.Op) []*ir.Op { return slices.Collect(module.Region(0).Walk()) }

// shrunk returns a copy of a module with a move made on some of its ops, or nil if that gives nothing new and valid.
func shrunk(module *ir.Op, move shrink, start, end int) *ir.Op {
	rw := rewrite.New()
	copied := rw.Clone(module, nil)
	ops, changed := opsOf(copied), false
	for _, op := range slices.Backward(ops[min(max(start, 0), len(ops)):min(end, len(ops))]) {
		if op.Block() != nil && !op.Has(ir.Terminator) {
			rw.At, rw.Loc = ir.Before(op), op.Loc
			changed = move(rw, op) || changed
		}
	}
	if !changed || ir.Verify(copied) != nil {
		return nil
	}
	return copied
}

func eraseOp(rw *rewrite.Rewriter, op *ir.Op) bool { return op.Unused() && rw.Erase(op) }

// unwrapOp replaces a loop or conditional by one run of its first region.
func unwrapOp(rw *rewrite.Rewriter, op *ir.Op) bool {
	hasPlainBody := ir.Implements[ir.RegionBranch](op.Def) && op.Region(0).HasOneBlock()
	if !hasPlainBody || !ir.SameTypes(op.Body().Last().Operands(), op.Results()) {
		return false
	}
	args := standIns(rw, op, op.Body().Args())
	return !slices.Contains(args, nil) && rw.ReplaceWithBlock(op, op.Body(), args...)
}

// bypassOp replaces an op's results by its operands, or by constants.
func bypassOp(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.NumResults() == 0 || op.Has(ir.ConstantLike) {
		return false
	}
	with := standIns(rw, op, op.Results())
	return !slices.Contains(with, nil) && rw.Replace(op, with...)
}

func standIns(rw *rewrite.Rewriter, op *ir.Op, values []*ir.Value) []*ir.Value {
	with := make([]*ir.Value, len(values))
	for i, v := range values {
		t, shaped := v.Type(), ir.ShapeOf(v.Type())
		if at := slices.IndexFunc(op.Operands(), func(operand *ir.Value) bool { return operand.Type() == t }); at >= 0 {
			with[i] = op.Operand(at)
		} else if ir.IsScalar(ir.ElemOf(t)) && (shaped == nil || shaped.IsStatic() && !ir.Is[*ir.MemRefType](t)) {
			with[i] = arith.Number(&rw.Builder, t, 1)
		}
	}
	return with
}

func dropAttributes(rw *rewrite.Rewriter, op *ir.Op) bool {
	return op.Discardable() != nil && rw.Modify(op, func() { op.SetDiscardable(nil) })
}
