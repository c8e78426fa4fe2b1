package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// NeedlessVectorMasks remove each vector.mask that masks nothing.
var NeedlessVectorMasks = []*rewrite.Pattern{
	{
		Name: "needless-vector-mask", Root: vector.Mask, Apply: needlessVectorMask,
		Doc: "A mask that is all true, or is around nothing, can go.",
	},
}

// VectorMaskPatterns remove the masks that are known, and merge transposes. Vector lowering applies them too.
var VectorMaskPatterns = []*rewrite.Pattern{
	{
		Name: "constant-mask-bounds", Root: vector.CreateMask, Apply: constantMaskBounds,
		Doc: "A mask with constant bounds is a constant_mask.",
	},
	{
		Name: "slice-of-constant-mask", Root: vector.ExtractSlice, Apply: sliceOfConstantMask,
		Doc: "A slice of a constant mask is a smaller one.",
	},
	NeedlessVectorMasks[0],
	{
		Name: "uniformly-masked-access", Apply: uniformlyMaskedAccess,
		Doc: "An access with no lane on does nothing, and one with all on needs no mask.",
		RootIf: rewrite.OneOf(vector.MaskedLoad, vector.MaskedStore, vector.ExpandLoad, vector.CompressStore,
			vector.Gather, vector.Scatter),
	},
	{
		Name: "merge-vector-transposes", Root: vector.Transpose, Apply: mergeVectorTransposes,
		Doc: "Transpose once, by both permutations.",
	},
}

var vectorMemoryPatterns = []*rewrite.Pattern{
	{
		Name: "contiguous-gather-scatter", RootIf: rewrite.OneOf(vector.Gather, vector.Scatter),
		Apply: contiguousGatherScatter,
		Doc:   "With the offsets 0, 1, 2... it is a masked load or store.",
	},
	ReadAfterWrite,
	WriteAfterWrite,
	WriteIntoSlice,
}

// The canonical patterns that other passes borrow.
var (
	ReadAfterWrite = &rewrite.Pattern{
		Name: "read-after-write", Root: vector.TransferRead, Apply: readAfterWrite,
		Doc: "Broadcast and transpose the vector that was just written.",
	}
	WriteAfterWrite = &rewrite.Pattern{
		Name: "write-after-write", Root: vector.TransferWrite, Apply: writeAfterWrite,
		Doc: "Skip an earlier write to a tensor that this one covers.",
	}
	WriteIntoSlice = &rewrite.Pattern{
		Name: "write-into-slice", Root: tensor.InsertSlice, Apply: writeIntoSlice,
		Doc: "Write a vector straight into a slice of the destination, not into a tensor that is copied there.",
	}
)

// vscaleMultiple returns n if v is n * vscale.
func vscaleMultiple(v *ir.Value) (int64, bool) {
	if v.IsResultOf(arith.MulI) {
		for i, factor := range v.Op().Operands() {
			if factor.IsResultOf(vector.VScale) {
				return ir.ConstantInt(v.Op().Operand(1 - i))
			}
		}
	}
	return 1, v.IsResultOf(vector.VScale)
}

func constantMaskBounds(rw *rewrite.Rewriter, op *ir.Op) bool {
	var bounds []int64
	for i, dim := range vector.MaskDims(op.Type()) {
		bound, known := ir.ConstantInt(op.Operand(i))
		if multiple, scales := vscaleMultiple(op.Operand(i)); scales {
			bound, known = multiple, multiple >= dim.Size
		} else if dim.Scalable {
			known = known && bound < 0
		}
		if !known {
			return rw.DeclineAt(op.Operand(i), "this bound is not a constant part of its dimension")
		}
		bounds = append(bounds, min(max(bound, 0), dim.Size))
	}
	return rw.Replace(op, vector.NewConstantMask(&rw.Builder, op.Type(), bounds))
}

func needlessVectorMask(rw *rewrite.Rewriter, op *ir.Op) bool {
	if value, known := vector.Uniform(op.Operand(0)); value && known {
		return rw.ReplaceWithBlock(op, op.Body())
	}
	passthru := op.Input("passthru")
	if (vector.MaskOp{Op: op}).Inner() != nil || passthru == nil ||
		vector.MaskFor(op.Type()) != vector.TypeOf(op.Operand(0)) {
		return rw.Decline("its mask is not known to be all true, and it holds an op")
	}
	return rw.Replace(op, rw.Make(arith.Select, op.Operand(0), op.Body().Last().Operand(0), passthru))
}

// replaceAccess replaces an access by one of another kind at the same place, with a mask if that kind has one.
func replaceAccess(rw *rewrite.Rewriter, a vector.AccessOp, def *ir.OpDef) bool {
	s := ir.State{Types: ir.TypesOf(a.Results()), Attrs: []ir.NamedAttr{ir.Named("alignment", a.Attr("alignment"))}}
	for _, input := range def.Inputs {
		s.Groups = append(s.Groups, a.Inputs(input.Name))
	}
	return rw.ReplaceWith(a.Op, rw.Create(def, s))
}

func uniformlyMaskedAccess(rw *rewrite.Rewriter, op *ir.Op) bool {
	a := vector.AccessOp{Op: op}
	switch on, known := vector.Uniform(a.Mask()); {
	case !known || vector.IsMasked(op):
		return rw.DeclineAt(a.Mask(), "its mask is not known to be all true or all false")
	case !on && !a.Writes():
		return rw.Replace(op, op.Input("passthru"))
	case !on && a.OnTensor():
		return rw.Replace(op, a.Memref())
	case !on:
		return rw.Erase(op)
	case op.Is(vector.Gather) || op.Is(vector.Scatter) || !vector.HasUnitStride(a.Memref().Type()) ||
		shapes.Rank(a.Vector()) > shapes.Rank(a.Memref()):
		return rw.Decline("no op without a mask reaches the same elements")
	case a.Writes():
		return replaceAccess(rw, a, vector.Store)
	}
	return replaceAccess(rw, a, vector.Load)
}

func contiguousGatherScatter(rw *rewrite.Rewriter, op *ir.Op) bool {
	a, offsets := vector.AccessOp{Op: op}, op.Input("offsets")
	if a.OnTensor() || vector.IsMasked(op) || !vector.HasUnitStride(a.Memref().Type()) || shapes.Rank(offsets) != 1 {
		return rw.Decline("it does not move one row of a buffer whose elements are adjacent")
	}
	constant := vector.Elements(ir.ConstantOf(offsets))
	counts := offsets.IsResultOf(vector.Step) || constant != nil
	for i, offset := range constant {
		counts = counts && offset.(*ir.IntAttr).Value.Int64() == int64(i)
	}
	switch {
	case !counts:
		return rw.DeclineAt(offsets, "its offsets are not known to be 0, 1, 2...")
	case a.Writes():
		return replaceAccess(rw, a, vector.MaskedStore)
	}
	return replaceAccess(rw, a, vector.MaskedLoad)
}

func readAfterWrite(rw *rewrite.Rewriter, op *ir.Op) bool {
	read := vector.AsTransfer(op)
	write, ok := vector.Transferring(read.Memref(), vector.TransferWrite)
	if !ok || !read.IsWhole() || !write.IsWhole() || read.VectorType().Elem != write.VectorType().Elem {
		return rw.Decline("it does not read what a write gave, with both unmasked and in bounds")
	}
	if !slices.Equal(read.Indices(), write.Indices()) || !slices.Equal(read.Extents(), write.Extents()) ||
		!slices.Equal(expr.UnusedDims(read.Map()), expr.UnusedDims(write.Map())) || len(read.Map().Results) == 0 {
		return rw.Decline("it does not cover the same elements as the write")
	}
	permutation, ok := read.Map().CompressDims().Compose(write.Map().CompressDims().Inverse()).PermutationToMinorIdentity()
	if !ok || len(permutation) != read.VectorType().Rank() {
		return rw.Decline("no transpose of a broadcast puts the elements in its order")
	}
	dims := shapes.Select(vector.DimsOf(op.Type()), shapes.Invert(permutation))
	order := make([]int64, len(permutation))
	for i, dim := range permutation {
		order[i] = int64(dim)
	}
	return rw.Replace(op, vector.NewTranspose(&rw.Builder,
		rw.MakeAs(vector.Broadcast, vector.Of(dims, read.VectorType().Elem), write.Vector()), order...))
}

func writeAfterWrite(rw *rewrite.Rewriter, op *ir.Op) bool {
	write := vector.AsTransfer(op)
	for later := write; !vector.IsMasked(op); {
		earlier, ok := vector.Transferring(later.Memref(), vector.TransferWrite)
		if !ok || earlier.Op == op {
			break
		}
		if earlier.SamePlace(write) && earlier.Mask() == write.Mask() {
			return rw.Modify(later.Op, func() { later.SetOperand(1, earlier.Memref()) })
		}
		later = earlier
		if !earlier.Avoids(write) || earlier.Result(0).SoleUse() == nil {
			break
		}
	}
	return rw.Decline("no earlier write to its tensor is to the same place, with only writes elsewhere between")
}

func writeIntoSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	extract := madeBy(rw, op, tensor.ExtractSlice)
	if extract == nil {
		return false
	}
	write, ok := vector.Transferring(extract.Operand(0), vector.TransferWrite)
	if !ok || write.Mask() != nil || write.Result(0).SoleUse() == nil || extract.Result(0).SoleUse() == nil {
		return rw.Decline("the slice is not the only use of an unmasked write")
	}
	from, to, rank := shapes.SliceOf(extract), shapes.SliceOf(op), shapes.Rank(op.Operand(0))
	if !from.IsLeading() || !shapes.AllAre(to.Strides, 1) || !slices.EqualFunc(from.Sizes, to.Sizes, shapes.Same) ||
		rank != len(write.Map().Results) {
		return rw.Decline("the slices are not contiguous and of the same sizes, or they drop dimensions")
	}
	if !shapes.AllAre(shapes.Mix(write.Indices()), 0) ||
		!slices.Equal(expr.Permute(write.Map(), shapes.Of(write.Memref())), write.VectorType().Shape) {
		return rw.Decline("the write does not cover its whole tensor")
	}
	parts := write.Parts()
	parts.Base, parts.InBounds = rw.Create(tensor.ExtractSlice,
		to.State(op.Operand(0).Type(), op.Operand(1))).Result(0), nil
	written := parts.Write(&rw.Builder, write.Vector()).Result(0)
	return rw.Modify(op, func() { op.SetOperand(0, written) })
}
