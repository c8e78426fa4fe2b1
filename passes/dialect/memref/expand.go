package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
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

// expandRealloc spells out a memref.realloc:
//
//	if size(%old) < %wanted { %new = alloc(%wanted); copy %old to the start of %new; dealloc %old } else { a view of %old }
func expandRealloc(rw *rewrite.Rewriter, op *ir.Op, frees bool) bool {
	realloc, b := memref.ReallocOp{Op: op}, &rw.Builder
	old := realloc.Source()
	had := ir.Static(shapes.Of(old)[0])
	if !memref.TypeOf(old).IsStatic() {
		had = ir.Mixed{Value: tensor.NewDim(b, old, 0)}
	}
	wanted := ir.JoinMixed(shapes.Of(op.Result(0)), ir.Maybe(realloc.Size()))
	grow := func() []*ir.Value {
		larger := memref.NewAlloc(b, memref.Alloc, op.Type(), ir.Maybe(realloc.Size())...)
		rw.SetAttr(larger.Op(), memref.Alignment.Name, op.Attr(memref.Alignment.Name))
		start := shapes.Leading([]ir.Mixed{had})
		if start.OutOfBounds(shapes.Of(larger)) >= 0 {
			// This branch is never taken, but a constant size would make it invalid.
			start.Sizes[0] = ir.Mixed{Value: arith.ValueOf(b, had)}
		}
		b.Do(memref.Copy, old, memref.NewSubview(b, larger, start, nil))
		if frees {
			b.Do(memref.Dealloc, old)
		}
		return []*ir.Value{larger}
	}
	shrink := func() []*ir.Value {
		return []*ir.Value{memref.NewReinterpretCast(b, op.Type(), old, shapes.Leading(wanted))}
	}
	isTooSmall := arith.Compare(b, scalar.ULT, arith.ValueOf(b, had), arith.ValueOf(b, wanted[0]))
	return rw.ReplaceWith(op, scf.NewIf(b, isTooSmall, []ir.Type{op.Type()}, grow, shrink).Op)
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
	reshape, t := memref.ReshapeOp{Op: op}, memref.TypeOf(op.Result(0))
	if t.Unranked {
		return rw.Decline("its rank is not known")
	}
	b := &rw.Builder
	sizes, strides := make([]ir.Mixed, t.Rank()), make([]ir.Mixed, t.Rank())
	for dim, stride := range slices.Backward(ir.RowMajorStrides(t.Shape)) {
		sizes[dim], strides[dim] = ir.Static(t.Shape[dim]), ir.Static(stride)
		if stride == ir.Dynamic {
			strides[dim] = ir.Mixed{Value: b.Make(arith.MulI, arith.ValueOf(b, strides[dim+1]), arith.ValueOf(b, sizes[dim+1]))}
		}
		if t.Shape[dim] == ir.Dynamic {
			loaded := memref.NewLoad(b, reshape.Shape(), arith.Index(b, int64(dim)))
			sizes[dim] = ir.Mixed{Value: asIndex(b, loaded)}
		}
	}
	view := layout{Offsets: shapes.Repeat(0, 1), Sizes: sizes, Strides: strides}
	return rw.Replace(op, memref.NewReinterpretCast(b, t, reshape.Source(), view))
}

func multiplies(update *ir.Op) bool {
	combiner := arith.Combiner(memref.AtomicRMWOp{Op: update}.Kind())
	return combiner == arith.MulI || combiner == arith.MulF
}

func expandAtomicProduct(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !multiplies(op) {
		return rw.Decline("there is an instruction for it")
	}
	update := memref.AtomicRMWOp{Op: op}
	place := append([]*ir.Value{update.Memref()}, update.Indices()...)
	generic := rw.Create(memref.GenericAtomicRMW, ir.State{Operands: place, Types: []ir.Type{op.Type()}})
	body := rw.AddBlock(generic.Region(0), op.Type())
	rw.At = ir.AtEnd(body)
	rw.Do(memref.AtomicYield, rw.Make(arith.Combiner(update.Kind()), body.Arg(0), update.Value()))
	return rw.ReplaceWith(op, generic)
}
