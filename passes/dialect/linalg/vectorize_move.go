package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"
)

// vectorizeMovement vectorizes an op that only moves elements.
func vectorizeMovement(b *ir.Builder, op *ir.Op, sizes []vector.Dim) ([]*ir.Value, error) {
	if op.NumOperands() == 0 || !shapes.IsRanked(op.Operand(0).Type()) || !ir.IsScalar(ir.ElemOf(op.Operand(0).Type())) {
		return nil, errors.New("it does not work on a ranked array of numbers")
	}
	m := mover{b, len(sizes) > 0}
	switch op.Def {
	case tensor.Pad:
		return m.pad(tensor.PadOp{Op: op}, sizes)
	case tensor.InsertSlice:
		return m.insert(tensor.Insertion{Op: op}, sizes)
	case linalg.Pack, linalg.Unpack:
		return m.relayout(linalg.Relayout{Op: op}, sizes)
	case memref.Copy:
		sizes, err := cover(sizes, shapes.Of(op.Operand(0)))
		if err == nil {
			m.write(m.read(op.Operand(0), sizes, nil), op.Operand(1))
		}
		return nil, err
	}
	return nil, fmt.Errorf("'%s' is not an op that can be vectorized", op.Name())
}

// A mover reads and writes whole arrays. Where a vector is larger, it uses a mask, or else the transfer's
// own bounds checks.
type mover struct {
	*ir.Builder
	masks bool
}

// access inserts a transfer of a vector of the size of like.
func (m mover) access(t vector.Transfer, like *ir.Value, sizes []vector.Dim, build func(vector.Transfer) *ir.Op) *ir.Op {
	for dim, size := range shapes.Of(like) {
		t.InBounds = append(t.InBounds, sizes[dim] == vector.Dim{Size: size})
	}
	var mask *ir.Value
	if m.masks && slices.Contains(t.InBounds, false) {
		mask = m.MakeAs(vector.CreateMask, vector.Of(sizes, ir.I1),
			arith.ValuesOf(m.Builder, tensor.SizesOf(m.Builder, like))...)
		t.InBounds = slices.Repeat([]bool{true}, len(sizes))
	}
	return vector.Masked(m.Builder, mask, func() *ir.Op { return build(t) })
}

func (m mover) read(source *ir.Value, sizes []vector.Dim, padding *ir.Value) *ir.Value {
	elem := ir.ElemOf(source.Type())
	if padding == nil {
		padding = m.MakeAs(ub.Poison, elem)
	}
	return m.access(vector.Transfer{Base: source, Indices: origin(m.Builder, source)}, source, sizes,
		func(t vector.Transfer) *ir.Op {
			return t.Read(m.Builder, vector.Of(sizes, elem), padding).Op()
		}).Result(0)
}

func (m mover) write(value, dest *ir.Value) []*ir.Value {
	t := vector.Transfer{Base: dest, Indices: origin(m.Builder, dest)}
	return m.access(t, dest, vector.DimsOf(value.Type()),
		func(t vector.Transfer) *ir.Op { return t.Write(m.Builder, value) }).Results()
}

func (m mover) pad(pad tensor.PadOp, sizes []vector.Dim) ([]*ir.Value, error) {
	if pad.Filler() == nil || !shapes.AllAre(pad.Low(), 0) {
		return nil, errors.New("it must pad only at the end, and with one value")
	}
	sizes, err := cover(sizes, shapes.Of(pad.Result(0)))
	if err != nil {
		return nil, err
	}
	m.masks = true
	padded := m.read(pad.Operand(0), sizes, pad.FillerOutside(m.Builder))
	return m.write(padded, tensorpasses.EmptyForPad(m.Builder, pad)), nil
}

func (m mover) insert(insertion tensor.Insertion, sizes []vector.Dim) ([]*ir.Value, error) {
	source, slice := insertion.Source(), insertion.Slice()
	shape, filler, rank := slices.Clone(shapes.Of(source)), fillerOf(m.Builder, insertion.Dest()), len(slice.Sizes)
	// Beyond a source of dynamic size, the vector may write what the destination already holds.
	kept := shapes.Without(shapes.Iota(0, rank), insertion.DroppedDims())
	for i, dim := range kept {
		if offset, known := slice.Offsets[dim].Int(); shape[i] == ir.Dynamic && known && filler != nil && !m.masks {
			shape[i] = ir.AddSizes(shapes.Of(insertion.Dest())[dim], -offset)
		}
	}
	sizes, err := cover(sizes, shape)
	if err != nil || !shapes.AllAre(slice.Strides, 1) {
		return nil, errors.Join(err, errors.New("its slice must be contiguous, and covered by the vector"))
	}
	if filler == nil {
		filler = arith.Number(m.Builder, ir.ElemOf(source.Type()), 0)
	}
	value := m.read(source, sizes, filler)
	t := vector.Transfer{
		Base: insertion.Dest(), Indices: arith.ValuesOf(m.Builder, slice.Offsets),
		Map: expr.ProjectionMap(rank, kept),
	}
	if !m.masks {
		t.InBounds = slices.Repeat([]bool{true}, len(sizes))
		return t.Write(m.Builder, value).Results(), nil
	}
	return m.access(t, source, sizes, func(t vector.Transfer) *ir.Op { return t.Write(m.Builder, value) }).Results(), nil
}

// fillerOf returns the value of every element of a tensor, if one op shows that, and otherwise nil.
func fillerOf(b *ir.Builder, v *ir.Value) *ir.Value {
	if v.IsResultOf(linalg.Fill) {
		return v.Op().Operand(0)
	}
	write := vector.AsTransfer(v.Op())
	if !v.IsResultOf(vector.TransferWrite) || write.Mask() != nil || write.MayOverrun() ||
		write.VectorType().Count() != shapes.Product(shapes.Of(v)) {
		return nil
	}
	if source := write.Vector().Op(); source.Is(vector.Broadcast) && !isVector(source.Operand(0)) {
		return source.Operand(0)
	}
	if dense, ok := ir.ConstantOf(write.Vector()).(*ir.DenseAttr); ok && dense.IsSplat() {
		return arith.NewConstant(b, dense.At(0))
	}
	return nil
}

func (m mover) relayout(op linalg.Relayout, sizes []vector.Dim) ([]*ir.Value, error) {
	_, packed := op.Sides()
	tiling := op.Tiling()
	if m.masks && op.Is(linalg.Pack) && len(sizes) < shapes.Rank(packed) {
		sizes = slices.Concat(sizes, fixed(shapes.StaticOf(tiling.Tiles)))
	}
	sizes, err := cover(sizes, shapes.Of(packed))
	if err != nil || slices.Contains(shapes.StaticOf(tiling.Tiles), ir.Dynamic) {
		return nil, errors.Join(err, errors.New("its tiles must be static, and the vector must cover its packed side"))
	}
	order, groups := stripMining(op)
	elem := ir.ElemOf(op.Type())
	strips := vector.Of(shapes.Select(sizes, order), elem)
	plain := ir.Vector(groups.Collapse(strips.Shape), elem)
	if op.Is(linalg.Pack) {
		split := m.MakeAs(vector.ShapeCast, strips, m.read(op.Source(), vector.DimsOf(plain), op.Padding()))
		return m.write(vector.NewTranspose(m.Builder, split, shapes.Invert(order)...), op.Dest()), nil
	}
	joined := m.MakeAs(vector.ShapeCast, plain, vector.NewTranspose(m.Builder, m.read(op.Source(), sizes, nil), order...))
	return m.write(joined, op.Dest()), nil
}

// VectorizePatterns vectorize the structured ops and copies that have static shapes.
func VectorizePatterns(how Vectorization) []*rewrite.Pattern {
	return []*rewrite.Pattern{
		{
			Name: "vectorize",
			Doc:  "Read each operand as a vector, compute on all lanes at once, and write the results.",
			RootIf: func(def *ir.OpDef) bool {
				return linalg.IsStructured(def) || def == memref.Copy || def == tensor.InsertSlice || def == linalg.Pack ||
					def == linalg.Unpack
			},
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
				err := Vectorize(rw, op, how)
				return err == nil || rw.Decline("%v", err)
			},
		},
	}
}

// PadPatterns leave padding to the bounds checks of vector transfers.
var PadPatterns = []*rewrite.Pattern{
	{
		Name: "read-of-pad", Root: tensor.Pad, Benefit: 1, Apply: readOfPad,
		Doc: "Read from the source of a padding, with its value for what lies beyond.",
	},
	{
		Name: "insert-of-pad", Root: tensor.Pad, Benefit: 1, Apply: insertOfPad,
		Doc: "Read a padded tensor as a vector, and write that where it is inserted.",
	},
}

func padsEnd(rw *rewrite.Rewriter, pad tensor.PadOp) bool {
	return pad.Filler() != nil && shapes.AllAre(pad.Low(), 0) ||
		rw.Decline("it does not pad only at the end, with one value")
}

func readOfPad(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	pad := tensor.PadOp{Op: op}
	for _, user := range op.Result(0).Users() {
		if read := vector.AsTransfer(user); user.Is(vector.TransferRead) && !read.MayOverrun() && read.Mask() == nil &&
			!vector.IsMasked(user) && padsEnd(rw, pad) && runsAlongPadding(read, pad) {
			t := read.Parts()
			t.Base, t.InBounds, rw.At = op.Operand(0), nil, ir.Before(user)
			changed = rw.Replace(user, t.Read(&rw.Builder, user.Type(), pad.FillerOutside(&rw.Builder)))
		}
	}
	return changed || rw.Decline("no vector.transfer_read stays within its result")
}

// runsAlongPadding reports whether a read runs along each dimension that is padded. It checks the bounds of no other.
func runsAlongPadding(read vector.TransferOp, pad tensor.PadOp) bool {
	for dim, width := range pad.High() {
		if !width.IsInt(0) && !read.Map().UsesDim(dim) {
			return false
		}
	}
	return true
}

func insertOfPad(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	pad, b := tensor.PadOp{Op: op}, &rw.Builder
	for _, user := range op.Result(0).Users() {
		insertion, t := tensor.Insertion{Op: user}, tensor.TypeOf(op.Result(0))
		if !user.Is(tensor.InsertSlice) || insertion.Dest() == op.Result(0) || !t.IsStatic() || !ir.IsScalar(t.Elem) ||
			!padsEnd(rw, pad) {
			continue
		}
		if slice := insertion.Slice(); shapes.AllAre(slice.Strides, 1) &&
			!slices.Contains(insertion.DroppedDims()[len(slice.Sizes)-t.Rank():], true) {
			rw.At = ir.Before(user)
			value := mover{Builder: b}.read(op.Operand(0), fixed(t.Shape), pad.FillerOutside(b))
			write := vector.Transfer{Base: insertion.Dest(), Indices: arith.ValuesOf(b, slice.Offsets),
				InBounds: slices.Repeat([]bool{true}, t.Rank())}
			changed = rw.ReplaceWith(user, write.Write(b, value))
		}
	}
	return changed || rw.Decline("its result, of static shape, is not inserted as the last dimensions of a contiguous slice")
}
