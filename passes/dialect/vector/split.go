package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
)

// Only the last tiles of a loop overhang their buffer, but a checked transfer pays on all. Splitting chooses, by one
// test, a place where the whole vector is in bounds, and transfers from there without checks:
//
//	%base, %at = if %i + 4 <= size(%A) { %A, %i } else { fill %tile from %A[%i], with padding; %tile, 0 }
//	%v = transfer_read %base[%at] {in_bounds = [true]}
//
// A write goes to the chosen place first, and a partial tile is then moved on to the buffer.

// SplitTransfers tests once whether a whole tile is in bounds, so that the
// transfer needs no checks. A partial tile goes through a buffer on the stack,
// by a copy if copies is set, and else by a transfer that has the checks.
func SplitTransfers(copies bool) Patterns {
	return Patterns{transferPattern("split-full-and-partial", transfers,
		"Transfer in place if the tile is whole, and else through a buffer.",
		func(b builder, t vector.TransferOp) bool {
			if !b.canSplit(t) {
				return false
			}
			return splitter{b, t, copies}.split()
		})}
}

func (b builder) canSplit(t vector.TransferOp) bool {
	switch {
	case !t.MayOverrun():
		return b.Decline("it is in bounds")
	case t.Parent().Is(scf.If):
		return b.Decline("it stands in an scf.if, as the partial case does")
	case t.OnTensor() || !ir.StridedMemRef.Admits(t.Memref().Type()):
		return b.Decline("it is not on a strided buffer")
	case scratchScope(t.Op) == nil:
		return b.Decline("it is in no function, so there is no stack for its buffer")
	case t.Mask() != nil:
		return b.Decline("it is masked")
	case !t.Map().IsIdentity():
		return b.Decline("it does not run along all of its buffer's dimensions in order")
	case t.VectorType().Scalable != nil:
		return b.Decline("it is scalable")
	}
	return true
}

// A splitter splits one transfer.
type splitter struct {
	builder
	op     vector.TransferOp
	copies bool
}

func (s splitter) split() bool {
	lanes, parts := s.op.VectorType(), s.op.Parts()
	var tile *ir.Value
	s.Within(ir.AtStart(scratchScope(s.op.Op).Body()), func() {
		tile = memref.NewAlloc(&s.Builder, memref.Alloca, ir.MemRef(lanes.Shape, lanes.Elem, nil, nil))
		s.SetAttr(tile.Op(), memref.Alignment.Name, ir.NewInt(ir.I64, 32))
	})
	whole := s.isWhole()
	common := commonType(memref.TypeOf(parts.Base), memref.TypeOf(tile))
	place := func(buffer *ir.Value, indices []*ir.Value) []*ir.Value {
		if t := memref.TypeOf(buffer); t.Space != nil {
			buffer = s.MakeAs(memref.MemorySpaceCast, memref.WithSpace(t, nil), buffer)
		}
		return append([]*ir.Value{memref.CastTo(&s.Builder, common, buffer)}, indices...)
	}
	inPlace := func() []*ir.Value { return place(parts.Base, parts.Indices) }
	inTile := func() []*ir.Value {
		if !s.op.Writes() {
			s.movePartial(tile)
		}
		return place(tile, s.origin())
	}
	types := append([]ir.Type{common}, ir.TypesOf(parts.Indices)...)
	chosen := scf.NewIf(&s.Builder, whole, types, inPlace, inTile).Results()
	unchecked := vector.Transfer{Base: chosen[0], Indices: chosen[1:], InBounds: slices.Repeat([]bool{true}, lanes.Rank())}
	if !s.op.Writes() {
		return s.Replace(s.op.Op, unchecked.Read(&s.Builder, lanes, s.op.Padding()))
	}
	unchecked.Write(&s.Builder, s.op.Vector())
	partial := s.Make(arith.XOrI, whole, arith.Number(&s.Builder, ir.I1, 1))
	scf.NewIf(&s.Builder, partial, nil, func() []*ir.Value {
		s.movePartial(tile)
		return nil
	}, nil)
	return s.Erase(s.op.Op)
}

func (s splitter) origin() []*ir.Value {
	return slices.Repeat([]*ir.Value{s.index(0)}, len(s.op.Indices()))
}

// isWhole inserts the test of whether the transfer ends within its buffer.
func (s splitter) isWhole() (whole *ir.Value) {
	for dim, inBounds := range s.op.InBounds() {
		if inBounds {
			continue
		}
		end := affine.Compute(&s.Builder, expr.Dim(0).Plus(s.op.VectorType().Shape[dim]), ir.MixedOf(s.op.Indices()[dim]))
		size := tensor.SizeOf(&s.Builder, s.op.Memref(), dim)
		fits := arith.Compare(&s.Builder, scalar.SLE, arith.ValueOf(&s.Builder, end), arith.ValueOf(&s.Builder, size))
		if whole != nil {
			fits = s.Make(arith.AndI, whole, fits)
		}
		whole = fits
	}
	return whole
}

// commonType returns a type that both buffers can be cast to, once in the default memory space.
func commonType(buffer, tile *ir.MemRefType) *ir.MemRefType {
	if memref.CanCast(tile, buffer) && buffer.Layout == nil {
		return buffer
	}
	agreed := func(xs, ys []int64) []int64 {
		both := slices.Clone(xs)
		for i := range both {
			if xs[i] != ys[i] {
				both[i] = ir.Dynamic
			}
		}
		return both
	}
	strides, offset, _ := buffer.Strides()
	if offset != 0 { // which the tile's is
		offset = ir.Dynamic
	}
	layout := ir.NewStrided(agreed(strides, ir.RowMajorStrides(tile.Shape)), offset)
	return ir.MemRef(agreed(buffer.Shape, tile.Shape), buffer.Elem, layout, nil)
}

// movePartial moves what is in bounds between the transfer's buffer and the tile, in the transfer's direction.
func (s splitter) movePartial(tile *ir.Value) {
	lanes, parts := s.op.VectorType(), s.op.Parts()
	if s.copies {
		s.copyPartial(tile)
		return
	}
	// A vector's rows are padded to a power of two in memory, so only those that need no
	// padding lie as the tile's do.
	rowBits := lanes.Shape[lanes.Rank()-1] * int64(ir.Width(lanes.Elem))
	isPowerOfTwo := rowBits&(rowBits-1) == 0
	asVector := isPowerOfTwo && ir.Width(lanes.Elem) >= 8
	whole := vector.Transfer{Base: tile, Indices: s.origin(), InBounds: slices.Repeat([]bool{true}, lanes.Rank())}
	view := func() slot { return slot{buffer: s.MakeAs(vector.TypeCast, ir.MemRef(nil, lanes, nil, nil), tile)} }
	switch {
	case s.op.Writes() && asVector:
		parts.Write(&s.Builder, s.load(view()))
	case s.op.Writes():
		parts.Write(&s.Builder, whole.Read(&s.Builder, lanes, s.poison(lanes.Elem)))
	case asVector:
		s.store(parts.Read(&s.Builder, lanes, s.op.Padding()), view())
	default:
		whole.Write(&s.Builder, parts.Read(&s.Builder, lanes, s.op.Padding()))
	}
}

func (s splitter) copyPartial(tile *ir.Value) {
	b := &s.Builder
	starts := shapes.Mix(s.op.Indices())
	sizes := tensor.SizesOf(b, s.op.Memref())
	for dim, lanes := range s.op.VectorType().Shape {
		roomOrLanes := expr.NewMap(2, 0, expr.Dim(0).Sub(expr.Dim(1)), expr.Const(lanes))
		room := affine.FoldedMin(b, roomOrLanes, sizes[dim], starts[dim])
		sizes[dim] = ir.Mixed{Value: s.Make(arith.MaxSI, arith.ValueOf(b, room), s.index(0))}
		// A start beyond the buffer is valid for the transfer, but as a constant it would not be for a view.
		starts[dim] = ir.Mixed{Value: s.op.Indices()[dim]}
	}
	inBuffer := memref.NewSubview(b, s.op.Memref(), shapes.Contiguous(starts, sizes), nil)
	inTile := memref.NewSubview(b, tile, shapes.Leading(sizes), nil)
	if s.op.Writes() {
		s.Do(memref.Copy, inTile, inBuffer)
		return
	}
	linalg.NewFill(b, s.op.Padding(), tile)
	s.Do(memref.Copy, inBuffer, inTile)
}
