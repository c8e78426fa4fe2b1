package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
)

func reallocExpansion(frees bool) []*rewrite.Pattern {
	return []*rewrite.Pattern{
		{
			Name: "expand-realloc", Root: memref.Realloc,
			Doc:   "Copy into a new buffer if the old one is too small, and else view that.",
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool { return expandRealloc(rw, op, frees) },
		},
	}
}

func expandRealloc(rw *rewrite.Rewriter, op *ir.Op, frees bool) bool {
	b, old := &rw.Builder, op.Operand(0)
	var size []*ir.Value
	if !memref.TypeOf(old).IsStatic() {
		size = append(size, b.Make(memref.Dim, old, arith.Index(b, 0)))
	}
	had, wanted := ir.JoinMixed(shapes.Of(old), size), ir.JoinMixed(shapes.Of(op.Result(0)), op.Operands()[1:])
	grows := arith.Compare(b, scalar.ULT, arith.ValueOf(b, had[0]), arith.ValueOf(b, wanted[0]))
	return rw.ReplaceWith(op, scf.NewIf(b, grows, []ir.Type{op.Type()}, func() []*ir.Value {
		larger := memref.NewAlloc(b, memref.Alloc, op.Type(), op.Operands()[1:]...)
		rw.SetAttr(larger.Op(), "alignment", op.Attr("alignment"))
		part := shapes.Leading(had)
		if part.OutOfBounds(shapes.Of(larger)) >= 0 {
			// This branch is never taken, but a constant size would make it invalid.
			part.Sizes = []ir.Mixed{{Value: arith.ValueOf(b, had[0])}}
		}
		b.Do(memref.Copy, old, memref.NewSubview(b, larger, part, nil))
		if frees {
			b.Do(memref.Dealloc, old)
		}
		return []*ir.Value{larger}
	}, func() []*ir.Value {
		return []*ir.Value{memref.NewReinterpretCast(b, op.Type(), old, shapes.Leading(wanted))}
	}).Op)
}

// Expansions turn ops into simpler ones of the same dialect.
var Expansions = []*rewrite.Pattern{
	{
		Name: "expand-reshape", Root: memref.Reshape, Apply: expandReshape,
		Doc: "Load the sizes, and reinterpret the buffer with them.",
	},
	{
		Name: "expand-atomic-product", Root: memref.AtomicRMW, Apply: expandAtomicProduct,
		Doc: "Multiply within a memref.generic_atomic_rmw.",
	},
}

func expandReshape(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, t := &rw.Builder, memref.TypeOf(op.Result(0))
	if t.Unranked {
		return rw.Decline("its rank is not known")
	}
	view := layout{Offsets: shapes.Repeat(0, 1), Sizes: make([]ir.Mixed, t.Rank()), Strides: make([]ir.Mixed, t.Rank())}
	for dim, stride := range slices.Backward(ir.RowMajorStrides(t.Shape)) {
		size := t.Shape[dim]
		view.Sizes[dim], view.Strides[dim] = ir.Static(size), ir.Static(stride)
		if stride == ir.Dynamic {
			view.Strides[dim] = ir.Mixed{Value: b.Make(arith.MulI, arith.ValueOf(b, view.Strides[dim+1]),
				arith.ValueOf(b, view.Sizes[dim+1]))}
		}
		if size == ir.Dynamic {
			loaded := memref.NewLoad(b, op.Operand(1), arith.Index(b, int64(dim)))
			if loaded.Type() != ir.Index {
				loaded = b.MakeAs(arith.IndexCast, ir.Index, loaded)
			}
			view.Sizes[dim] = ir.Mixed{Value: loaded}
		}
	}
	return rw.Replace(op, memref.NewReinterpretCast(b, t, op.Operand(0), view))
}

func multiplies(update *ir.Op) bool {
	combiner := arith.Combiner(update.IntAttr("kind"))
	return combiner == arith.MulI || combiner == arith.MulF
}

func expandAtomicProduct(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !multiplies(op) {
		return rw.Decline("there is an instruction for it")
	}
	generic := rw.Create(memref.GenericAtomicRMW, ir.State{Operands: op.Operands()[1:], Types: []ir.Type{op.Type()}})
	body := rw.AddBlock(generic.Region(0), op.Type())
	rw.At = ir.AtEnd(body)
	rw.Do(memref.AtomicYield, rw.Make(arith.Combiner(op.IntAttr("kind")), body.Arg(0), op.Operand(0)))
	return rw.ReplaceWith(op, generic)
}
