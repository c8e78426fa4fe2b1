package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/shapes"
)

// A precondition stops a run if an op is undefined for its operands, though the
// interpreter could compute something. The verifier tests the same of static sizes.
type precondition func(x exec)

func preconditionOf(def *ir.OpDef) precondition {
	switch def {
	case affine.DelinearizeIndex:
		return basisIsPositive
	case memref.Cast:
		return layoutIsAsClaimed
	case memref.ExpandShape, tensor.ExpandShape:
		return groupsKeepTheirSizes
	case memref.CollapseShape:
		return groupsAreContiguous
	case memref.Reshape:
		return reshapeKeepsCount
	case tensor.Pad:
		return paddingIsNotNegative
	case tensor.Concat:
		return partsFit
	case linalg.Pack, linalg.Unpack:
		return tilesFit
	case linalg.Softmax, bufferization.Materialize:
		return sizesAreEqual
	case vector.Scatter:
		return lanesAreDistinct
	case llvm.Assume:
		return assumptionHolds
	}
	return nil
}

// guarded returns what runs an op after a test, which may be nil.
func guarded(n *node, test precondition, run func(*frame)) func(*frame) {
	if test == nil {
		return run
	}
	return func(f *frame) {
		test(exec{f, n})
		run(f)
	}
}

// followed returns what runs an op and then a test, which may be nil.
func followed(n *node, run func(*frame), test precondition) func(*frame) {
	if test == nil {
		return run
	}
	return func(f *frame) {
		run(f)
		test(exec{f, n})
	}
}

// staticSizesHold returns the test that a result has the sizes that its type states, if the verifier can't know that.
func staticSizesHold(op *ir.Op) precondition {
	if op.NumResults() != 1 || op.NumOperands() == 0 || asArray(op.Type()) == nil || op.Is(builtin.Cast) {
		return nil
	}
	claimed := asArray(op.Type())
	if ir.CountDynamic(claimed.Shape) == len(claimed.Shape) {
		return nil
	}
	return func(x exec) {
		if sizes := x.values[x.out[0]].Shape(); !slices.EqualFunc(sizes, claimed.Shape, ir.CompatibleSizes) {
			x.fail("gives sizes %v, which its type %v rules out", sizes, x.Type())
		}
	}
}

// asArray returns the shape of a tensor or memref type, and nil for any other.
func asArray(t ir.Type) *ir.Shaped {
	if ir.Is[*ir.VectorType](t) {
		return nil
	}
	return ir.ShapeOf(t)
}

func basisIsPositive(x exec) {
	if basis := x.mixed(affine.RadixOp{Op: x.Op}.Basis()); slices.Min(append(basis, 1)) <= 0 {
		x.fail("has the basis %v, which is not positive", basis)
	}
}

func layoutIsAsClaimed(x exec) {
	v, claimed := x.arg(0).view(), x.Type().(*ir.MemRefType)
	if claimed.Unranked || v.remap != nil || claimed.Rank() != len(v.sizes) || slices.Contains(v.sizes, 0) {
		return
	}
	strides, offset, strided := claimed.Strides()
	if !strided {
		return
	}
	if claimed.Layout == nil {
		strides = ir.RowMajorStrides(v.sizes)
	}
	holds := ir.CompatibleSizes(offset, v.offset)
	for d, stride := range strides {
		holds = holds && (v.sizes[d] == 1 || ir.CompatibleSizes(stride, v.strides[d]))
	}
	if !holds {
		x.fail("casts the strides %v and the offset %d to %v", v.strides, v.offset, claimed)
	}
}

func groupsKeepTheirSizes(x exec) {
	source, sizes := x.arg(0).Shape(), x.mixed(shapes.OutputShape(x.Op))
	if slices.Min(append(sizes, 0)) < 0 || !slices.Equal(shapes.GroupsOf(x.Op).Collapse(sizes), source) {
		x.fail("expands sizes %v to %v", source, sizes)
	}
}

func groupsAreContiguous(x exec) {
	v := x.arg(0).view()
	if slices.Contains(v.sizes, 0) {
		return
	}
	for _, group := range shapes.GroupsOf(x.Op) {
		inner := int64(-1) // the last dimension seen that has more than one element
		for _, d := range slices.Backward(group) {
			if v.sizes[d] == 1 {
				continue
			}
			if inner >= 0 && v.strides[d] != v.strides[inner]*v.sizes[inner] {
				x.fail("collapses dimensions that are not contiguous: the sizes are %v, and the strides %v", v.sizes, v.strides)
			}
			inner = int64(d)
		}
	}
}

func reshapeKeepsCount(x exec) {
	source, sizes := x.arg(0).Shape(), x.integers(x.Contents(x.arg(1)).Elems())
	if slices.Min(append(sizes, 0)) < 0 || product(sizes) != product(source) {
		x.fail("reshapes sizes %v to %v", source, sizes)
	}
}

func paddingIsNotNegative(x exec) {
	op := tensor.PadOp{Op: x.Op}
	low, high := x.mixed(op.Low()), x.mixed(op.High())
	if slices.Min(slices.Concat(low, high, []int64{0})) < 0 {
		x.fail("pads by %v and %v, of which none may be negative", low, high)
	}
}

func partsFit(x exec) {
	axis, first := int(x.IntAttr("dim")), x.arg(0).Shape()
	for _, part := range x.args() {
		for d, size := range part.Shape() {
			if d != axis && size != first[d] {
				x.fail("joins sizes %v and %v along dimension %d", first, part.Shape(), axis)
			}
		}
	}
}

func tilesFit(x exec) {
	op := linalg.Relayout{Op: x.Op}
	plainSide, packedSide := op.Sides()
	tiling, plain, packed := op.Tiling(), x.get(plainSide).Shape(), x.get(packedSide).Shape()
	tiles, counts := x.mixed(tiling.Tiles), slices.Clone(plain)
	for i, d := range tiling.Dims {
		if tiles[i] <= 0 {
			x.fail("has the tiles %v, which are not all positive", tiles)
		}
		counts[d] = plain[d] / tiles[i]
		if plain[d]%tiles[i] == 0 {
			continue
		}
		if x.Is(linalg.Pack) && op.Padding() == nil {
			x.fail("has no padding, and its tiles %v do not divide the sizes %v", tiles, plain)
		}
		counts[d]++
	}
	var needed []int64
	for _, d := range tiling.Outer(len(plain)) {
		needed = append(needed, counts[d])
	}
	if !slices.Equal(append(needed, tiles...), packed) {
		x.fail("has the packed sizes %v, but tiles of %v make %v", packed, tiles, append(needed, tiles...))
	}
}

func sizesAreEqual(x exec) {
	if from, to := x.arg(0).Shape(), x.arg(1).Shape(); !slices.Equal(from, to) {
		x.fail("writes sizes %v to sizes %v", from, to)
	}
}

func lanesAreDistinct(x exec) {
	written := map[int64]bool{}
	for lane := range x.points(x.input("mask").Shape()) {
		if !x.enabled(x.input("mask"), lane) || !x.enabled(x.mask, lane) {
			continue
		}
		offset := x.integer(x.element(x.input("offsets"), lane))
		if written[offset] {
			x.fail("writes two lanes at the offset %d", offset)
		}
		written[offset] = true
	}
}

func assumptionHolds(x exec) {
	if !x.isTrue(x.arg(0)) {
		x.fail("assumes what is false")
	}
}
