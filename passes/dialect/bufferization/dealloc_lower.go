package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
)

var lowerDealloc = &rewrite.Pattern{
	Name:  "lower-dealloc",
	Doc:   "Compare addresses, and free each owned buffer that is neither retained nor freed before.",
	Root:  bufferization.Dealloc,
	Apply: lowerDeallocOp,
}

// The passes that leave only memref ops.
var (
	lowerDeallocations = passes.Walking(&passes.Pass{
		Name:     "bufferization-lower-deallocations",
		Summary:  "Lowers each bufferization.dealloc to memref.dealloc ops under the conditions that it implies.",
		Patterns: rewrite.NewSet([]*rewrite.Pattern{lowerDealloc}),
	})
	toMemRef = passes.Walking(&passes.Pass{
		Name:    "convert-bufferization-to-memref",
		Summary: "Lowers bufferization.clone and bufferization.dealloc to the memref dialect.",
		Patterns: rewrite.NewSet([]*rewrite.Pattern{
			lowerDealloc,
			{
				Name: "lower-clone", Root: bufferization.Clone, Apply: lowerClone,
				Doc: "Allocate a buffer, and copy into it.",
			},
		}),
		Lowering: &passes.Lowering{Level: passes.TensorLevel, Removes: []string{"bufferization.clone", "bufferization.dealloc"},
			Produces: []string{"memref", "scf", "arith"}},
	})
)

func lowerDeallocOp(rw *rewrite.Rewriter, op *ir.Op) bool {
	d, b := bufferization.DeallocOp{Op: op}, &rw.Builder
	memrefs, conditions := d.Memrefs(), d.Conditions()
	var addresses []*ir.Value
	if len(memrefs) > 1 || len(memrefs) == 1 && op.NumResults() > 0 {
		for _, v := range slices.Concat(memrefs, d.Retained()) {
			addresses = append(addresses, b.Make(memref.ExtractAlignedPointer, v))
		}
	}
	combine := func(def *ir.OpDef, x, y *ir.Value) *ir.Value {
		if x == nil {
			return y
		}
		return b.Make(def, x, y)
	}
	not := func(v *ir.Value) *ir.Value { return b.Make(arith.XOrI, v, arith.NewConstant(b, ir.NewBool(true))) }
	flags := make([]*ir.Value, op.NumResults())
	for i, buffer := range memrefs {
		var isLast *ir.Value
		for j := range flags {
			differs := arith.Compare(b, scalar.NE, addresses[i], addresses[len(memrefs)+j])
			isLast, flags[j] = combine(arith.AndI, isLast, differs), combine(arith.OrI, flags[j],
				b.Make(arith.AndI, not(differs), conditions[i]))
		}
		for j := range i {
			differs := arith.Compare(b, scalar.NE, addresses[i], addresses[j])
			isLast = combine(arith.AndI, isLast, b.Make(arith.OrI, differs, not(conditions[j])))
		}
		scf.NewIf(b, combine(arith.AndI, isLast, conditions[i]), nil,
			func() []*ir.Value { return b.Do(memref.Dealloc, buffer).Results() }, nil)
	}
	for j := range flags {
		if flags[j] == nil {
			flags[j] = arith.NewConstant(b, ir.NewBool(false))
		}
	}
	return rw.Replace(op, flags...)
}

func lowerClone(rw *rewrite.Rewriter, op *ir.Op) bool {
	source, t := op.Operand(0), memref.TypeOf(op.Result(0))
	var buffer *ir.Value
	switch {
	case t.Unranked:
		buffer = allocateUnranked(&rw.Builder, t, source)
	case !memref.CanCast(contiguous(t), t):
		return rw.Decline("a new buffer can't have the layout of %v", t)
	default:
		sizes := tensor.QueryDynamicSizes(&rw.Builder, source, t.Shape)
		buffer = memref.CastTo(&rw.Builder, t, memref.NewAlloc(&rw.Builder, memref.Alloc, contiguous(t), sizes...))
	}
	rw.Do(memref.Copy, source, buffer)
	return rw.Replace(op, buffer)
}

// allocateUnranked allocates as many elements as like has, and gives them its shape.
func allocateUnranked(b *ir.Builder, t *ir.MemRefType, like *ir.Value) *ir.Value {
	zero, unit, rank := arith.Index(b, 0), arith.Index(b, 1), b.Make(memref.Rank, like)
	shape := memref.NewAlloc(b, memref.Alloca, ir.MemRef([]int64{ir.Dynamic}, ir.Index, nil, nil), rank)
	count := scf.NewFor(b, zero, rank, unit, one(unit), func(dim *ir.Value, product []*ir.Value) []*ir.Value {
		size := b.Make(memref.Dim, like, dim)
		memref.NewStore(b, size, shape, dim)
		return one(b.Make(arith.MulI, product[0], size))
	}).Result(0)
	return b.MakeAs(memref.Reshape, t,
		memref.NewAlloc(b, memref.Alloc, ir.MemRef([]int64{ir.Dynamic}, t.Elem, nil, t.Space), count), shape)
}
