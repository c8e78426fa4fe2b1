package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	vectorpasses "github.com/irscope/irscope/passes/dialect/vector"
)

// This file vectorizes by patterns: all that has a static shape, wherever it stands. A padding then needs no op at all,
// since a transfer gives a value of its choice for what lies out of bounds:
//
//	%p = tensor.pad %t high[%n] { %v } : tensor<4xf32>
//	%r = vector.transfer_read %p[0] {in_bounds = [true]}    =>    %r = vector.transfer_read %t[0], %v

// A Sweep vectorizes all that has a static shape, and tidies the result.
type Sweep struct {
	Vectorization
	// KeepMaps leaves transposing and broadcasting to transfers, and KeepSums makes no contractions.
	KeepMaps, KeepSums bool
	// Padding also vectorizes tensor.pad.
	Padding bool
}

// Patterns returns those that do the sweep.
func (s Sweep) Patterns() []*rewrite.Pattern {
	patterns := slices.Concat(VectorizePatterns(s.Vectorization), s.cleanups())
	if s.Padding {
		patterns = append(append(patterns, PadPatterns...), DecomposePad)
	}
	return patterns
}

func (s Sweep) cleanups() []*rewrite.Pattern {
	patterns := slices.Concat(vectorpasses.SinkRearrangements, vectorpasses.LowerSteps, vectorpasses.SlicesIntoTransfers,
		[]*rewrite.Pattern{vectorpasses.ReadAfterWrite, vectorpasses.WriteAfterWrite, vectorpasses.WriteIntoSlice})
	if !s.KeepMaps {
		patterns = append(patterns, vectorpasses.LowerPermutationMaps...)
	}
	if !s.KeepSums {
		patterns = append(patterns, vectorpasses.ReductionsToContracts...)
	}
	return patterns
}

// VectorizePatterns vectorize the structured ops and copies that have static shapes.
func VectorizePatterns(how Vectorization) []*rewrite.Pattern {
	onlyMoves := rewrite.OneOf(memref.Copy, tensor.InsertSlice, linalg.Pack, linalg.Unpack)
	return []*rewrite.Pattern{
		{
			Name:   "vectorize",
			Doc:    "Read each operand as a vector, compute on all lanes at once, and write the results.",
			RootIf: func(def *ir.OpDef) bool { return linalg.IsStructured(def) || onlyMoves(def) },
			Apply:  func(rw *rewrite.Rewriter, op *ir.Op) bool { return succeeded(rw, Vectorize(rw, op, how)) },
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

// padsEnd declines unless a transfer's bounds checks can stand for a padding.
func padsEnd(rw *rewrite.Rewriter, pad tensor.PadOp) bool {
	if pad.Filler() == nil || !shapes.AllAre(pad.Low(), 0) {
		return rw.Decline("it does not pad only at the end, with one value")
	}
	return true
}

func readOfPad(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	pad, b := tensor.PadOp{Op: op}, &rw.Builder
	for _, user := range op.Result(0).Users() {
		if !user.Is(vector.TransferRead) {
			continue
		}
		read := vector.AsTransfer(user)
		usesOwnPadding := read.MayOverrun() || read.Mask() != nil || vector.IsMasked(user)
		if usesOwnPadding || !padsEnd(rw, pad) || !runsAlongPadding(read, pad) {
			continue
		}
		direct := read.Parts()
		direct.Base, direct.InBounds = pad.Source(), nil
		rw.At = ir.Before(user)
		changed = rw.Replace(user, direct.Read(b, user.Type(), pad.FillerOutside(b)))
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
	t := tensor.TypeOf(op.Result(0))
	fitsVector := t.IsStatic() && ir.IsScalar(t.Elem)
	for _, user := range op.Result(0).Users() {
		insertion := tensor.Insertion{Op: user}
		isInserted := user.Is(tensor.InsertSlice) && insertion.Dest() != op.Result(0)
		if !isInserted || !fitsVector || !padsEnd(rw, pad) {
			continue
		}
		slice := insertion.Slice()
		dropsLastDims := slices.Contains(insertion.DroppedDims()[len(slice.Sizes)-t.Rank():], true)
		if !shapes.AllAre(slice.Strides, 1) || dropsLastDims {
			continue
		}
		rw.At = ir.Before(user)
		value := mover{Builder: b}.read(pad.Source(), fixed(t.Shape), pad.FillerOutside(b))
		write := vector.Transfer{Base: insertion.Dest(), Indices: arith.ValuesOf(b, slice.Offsets), InBounds: allInBounds(t.Rank())}
		changed = rw.ReplaceWith(user, write.Write(b, value))
	}
	return changed || rw.Decline("its result, of static shape, is not inserted as the last dimensions of a contiguous slice")
}
