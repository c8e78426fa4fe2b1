package vector

import (
	"slices"

	"github.com/irscope/irscope/ir/dialect/memref"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// The canonical patterns of masks, and of the ops that move vectors to and from buffers and tensors.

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
	masked := vector.MaskOp{Op: op}
	if on, known := vector.Uniform(masked.Mask()); known && on {
		return rw.ReplaceWithBlock(op, op.Body())
	}
	if masked.Inner() != nil {
		return rw.Decline("its mask is not known to be all true, and it holds an op")
	}
	if masked.Passthru() == nil || vector.MaskFor(op.Type()) != vector.TypeOf(masked.Mask()) {
		return rw.Decline("it has no passthru value in the shape of its mask")
	}
	yielded := op.Body().Last().Operand(0)
	return rw.Replace(op, rw.Make(arith.Select, masked.Mask(), yielded, masked.Passthru()))
}

// replaceAccess replaces an access by one of another kind at the same place, with a mask if that kind has one.
func replaceAccess(rw *rewrite.Rewriter, a vector.AccessOp, def *ir.OpDef) bool {
	alignment := ir.Named(memref.Alignment.Name, a.Attr(memref.Alignment.Name))
	s := ir.State{Types: ir.TypesOf(a.Results()), Attrs: []ir.NamedAttr{alignment}}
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
		return rw.Replace(op, a.Passthru())
	case !on && a.OnTensor():
		return rw.Replace(op, a.Memref())
	case !on:
		return rw.Erase(op)
	case op.Is(vector.Gather), op.Is(vector.Scatter),
		!vector.HasUnitStride(a.Memref().Type()),
		shapes.Rank(a.Vector()) > shapes.Rank(a.Memref()):
		return rw.Decline("no op without a mask reaches the same elements")
	case a.Writes():
		return replaceAccess(rw, a, vector.Store)
	}
	return replaceAccess(rw, a, vector.Load)
}

func contiguousGatherScatter(rw *rewrite.Rewriter, op *ir.Op) bool {
	a := vector.AccessOp{Op: op}
	switch {
	case vector.IsMasked(op):
		return rw.Decline("it stands in a vector.mask")
	case a.OnTensor() || !vector.HasUnitStride(a.Memref().Type()):
		return rw.Decline("its base is not a buffer whose elements are adjacent")
	case shapes.Rank(a.Offsets()) != 1:
		return rw.Decline("it does not move one row")
	case !countsUp(a.Offsets()):
		return rw.DeclineAt(a.Offsets(), "its offsets are not known to be 0, 1, 2...")
	case a.Writes():
		return replaceAccess(rw, a, vector.MaskedStore)
	}
	return replaceAccess(rw, a, vector.MaskedLoad)
}

// countsUp reports whether a row of integers is known to be 0, 1, 2...
func countsUp(v *ir.Value) bool {
	elements := vector.Elements(ir.ConstantOf(v))
	for i, element := range elements {
		if element.(*ir.IntAttr).Value.Int64() != int64(i) {
			return false
		}
	}
	return elements != nil || v.IsResultOf(vector.Step)
}

func readAfterWrite(rw *rewrite.Rewriter, op *ir.Op) bool {
	read := vector.AsTransfer(op)
	write, ok := vector.Transferring(read.Memref(), vector.TransferWrite)
	switch {
	case !ok:
		return rw.Decline("it does not read what a write gave")
	case !read.IsWhole() || !write.IsWhole():
		return rw.Decline("it, or the write, is masked or may be out of bounds")
	case read.VectorType().Elem != write.VectorType().Elem:
		return rw.Decline("it reads elements of another type than the write wrote")
	case len(read.Map().Results) == 0:
		return rw.Decline("its map has no results")
	}
	isSameBox := slices.Equal(read.Indices(), write.Indices()) && slices.Equal(read.Extents(), write.Extents())
	runAlongSameDims := slices.Equal(expr.UnusedDims(read.Map()), expr.UnusedDims(write.Map()))
	if !isSameBox || !runAlongSameDims {
		return rw.Decline("it does not cover the same elements as the write")
	}
	writtenToRead := read.Map().CompressDims().Compose(write.Map().CompressDims().Inverse())
	permutation, ok := writtenToRead.PermutationToMinorIdentity()
	if !ok || len(permutation) != read.VectorType().Rank() {
		return rw.Decline("no transpose of a broadcast puts the elements in its order")
	}
	dims := shapes.Select(vector.DimsOf(op.Type()), shapes.Invert(permutation))
	order := make([]int64, len(permutation))
	for i, dim := range permutation {
		order[i] = int64(dim)
	}
	repeated := rw.MakeAs(vector.Broadcast, vector.Of(dims, read.VectorType().Elem), write.Vector())
	return rw.Replace(op, vector.NewTranspose(&rw.Builder, repeated, order...))
}

func writeAfterWrite(rw *rewrite.Rewriter, op *ir.Op) bool {
	write := vector.AsTransfer(op)
	if vector.IsMasked(op) {
		return rw.Decline("it stands in a vector.mask")
	}
	for later := write; ; {
		earlier, ok := vector.Transferring(later.Memref(), vector.TransferWrite)
		if !ok || earlier.Op == op {
			break
		}
		if earlier.SamePlace(write) && earlier.Mask() == write.Mask() {
			return rw.Modify(later.Op, func() { later.SetBase(earlier.Memref()) })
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
	if !ok || write.Mask() != nil {
		return rw.Decline("it does not insert a slice of what an unmasked write gave")
	}
	if write.Result(0).SoleUse() == nil || extract.Result(0).SoleUse() == nil {
		return rw.Decline("the write or the slice has other uses")
	}
	insert, _ := tensor.AsInsertion(op)
	from, to := shapes.SliceOf(extract), insert.Slice()
	switch {
	case !from.IsLeading() || !shapes.AllAre(to.Strides, 1):
		return rw.Decline("a slice is not contiguous, or the first does not start at the origin")
	case !slices.EqualFunc(from.Sizes, to.Sizes, shapes.Same):
		return rw.Decline("the slices differ in size")
	case shapes.Rank(insert.Source()) != len(write.Map().Results):
		return rw.Decline("the slices drop dimensions")
	case !shapes.AllAre(shapes.Mix(write.Indices()), 0),
		!slices.Equal(expr.Permute(write.Map(), shapes.Of(write.Memref())), write.VectorType().Shape):
		return rw.Decline("the write does not cover its whole tensor")
	}
	parts := write.Parts()
	parts.Base = rw.Create(tensor.ExtractSlice, to.State(insert.Source().Type(), insert.Dest())).Result(0)
	parts.InBounds = nil // the slice may be smaller than the vector
	written := parts.Write(&rw.Builder, write.Vector()).Result(0)
	return rw.Modify(op, func() { op.SetOperand(0, written) })
}
