package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/shapes"
)

// What constants and the ops before it tell about a transfer, and the folds that follow from that.

// Transferring returns the transfer of the given kind that defines v, unless it stands in a [Mask].
func Transferring(v *ir.Value, def *ir.OpDef) (TransferOp, bool) {
	return AsTransfer(v.Op()), v.IsResultOf(def) && !IsMasked(v.Op())
}

// IsWhole reports whether a transfer is sure to move every element of its vector.
func (t TransferOp) IsWhole() bool { return t.Mask() == nil && !IsMasked(t.Op) && !t.MayOverrun() }

// SamePlace reports whether two transfers cover the same elements of their bases, in the
// same order, masks aside.
func (t TransferOp) SamePlace(other TransferOp) bool {
	return t.VectorType() == other.VectorType() && t.Map() == other.Map() && slices.Equal(t.Indices(), other.Indices())
}

// Extents returns how many elements the transfer covers in each dimension of its base.
func (t TransferOp) Extents() []Dim {
	extents, lanes := slices.Repeat([]Dim{Unit}, t.Map().Dims), DimsOf(t.VectorType())
	for i, e := range t.Map().Results {
		if !e.IsConst() {
			extents[e.Position()] = lanes[i]
		}
	}
	return extents
}

// Avoids reports whether constant indices show that two transfers on one base have no element in common.
func (t TransferOp) Avoids(other TransferOp) bool {
	own, others := t.Extents(), other.Extents()
	endsBefore := func(start int64, extent Dim, next int64) bool {
		return !extent.Scalable && start+extent.Size <= next
	}
	for dim, index := range t.Indices() {
		x, xKnown := ir.ConstantInt(index)
		y, yKnown := ir.ConstantInt(other.Indices()[dim])
		if xKnown && yKnown && (endsBefore(x, own[dim], y) || endsBefore(y, others[dim], x)) {
			return true
		}
	}
	return false
}

func (t TransferOp) Fold(f *ir.Folding) bool {
	if known := t.knownResult(); known != nil && known.Type() == t.Type() {
		return f.ToValue(known)
	}
	if flags := t.Parts().ProvedInBounds(t.VectorType()); !slices.Equal(flags, t.InBounds()) {
		return f.InPlace(func() { t.SetInBounds(flags) })
	}
	if mask := t.Mask(); mask != nil {
		if on, known := Uniform(mask); known && on {
			return f.InPlace(func() { t.SetMask(nil) })
		}
	}
	switch {
	case t.OnTensor() && t.Writes(): // its result has the type of its base
		return false
	case t.OnTensor():
		return tensor.FoldCasts(f, t.Op)
	case CastsToUnitStride(t.Memref()):
		return false
	}
	return memref.FoldCasts(f, t.Op)
}

// knownResult returns an existing value that a transfer on a tensor gives again, or nil.
func (t TransferOp) knownResult() *ir.Value {
	switch {
	case !t.OnTensor() || IsMasked(t.Op) || t.Mask() != nil:
		return nil
	case t.Writes():
		return t.tensorRewritten()
	}
	return t.vectorWritten()
}

// vectorWritten returns the vector that was last written where a read is, or nil.
func (t TransferOp) vectorWritten() *ir.Value {
	write, ok := Transferring(t.Memref(), TransferWrite)
	for steps := 0; ok && steps < maxChain; steps++ {
		if write.IsWhole() && write.SamePlace(t) {
			return write.Vector()
		}
		if write.VectorType() != t.VectorType() || !write.Avoids(t) {
			break
		}
		write, ok = Transferring(write.Memref(), TransferWrite)
	}
	return nil
}

// tensorRewritten returns the tensor that a write gives again, because it puts
// back what was read from there or copies the whole of it. Otherwise it returns nil.
func (t TransferOp) tensorRewritten() *ir.Value {
	read, ok := Transferring(t.Vector(), TransferRead)
	if !ok || read.Mask() != nil {
		return nil
	}
	if read.VectorType() != t.VectorType() || read.Map() != t.Map() {
		return nil
	}
	putsBack := read.Memref() == t.Memref() && read.SamePlace(t)
	if putsBack || read.coversBase() && t.coversBase() {
		return read.Memref()
	}
	return nil
}

// coversBase reports whether a transfer moves every element of its base.
func (t TransferOp) coversBase() bool {
	if !t.IsWhole() || !shapes.AllAre(shapes.Mix(t.Indices()), 0) {
		return false
	}
	spans := func(extent Dim, size int64) bool { return extent == Dim{Size: size} }
	return slices.EqualFunc(t.Extents(), shapes.Of(t.Memref()), spans)
}

// ProvedInBounds returns InBounds with the dimensions added that constants show
// to be so. One that is broadcast is in bounds if all others are.
func (t Transfer) ProvedInBounds(lanes *ir.VectorType) []bool {
	flags := slices.Clone(t.InBounds)
	shape := shapes.Of(t.Base)
	all := true
	for i, e := range t.Map.Results {
		if !e.IsConst() {
			index, known := ir.ConstantInt(t.Indices[e.Position()])
			size := shape[e.Position()]
			allKnown := known && size != ir.Dynamic && !lanes.IsScalableDim(i)
			if allKnown && index <= size-lanes.Shape[i] {
				flags[i] = true
			}
			all = all && flags[i]
		}
	}
	for _, i := range t.Map.BroadcastResults() {
		flags[i] = flags[i] || all
	}
	return flags
}

// IsSafe reports whether constants show that a transfer touches nothing outside its base. It
// checks only the ends of the dimensions that it runs along and that are not marked as in bounds.
func (t TransferOp) IsSafe() bool {
	extents, inBounds := t.Extents(), t.InBounds()
	for dim, size := range shapes.Of(t.Memref()) {
		start, known := ir.ConstantInt(t.Indices()[dim])
		along := t.Map().ResultOfDim(dim)
		isChecked := along >= 0 && !inBounds[along]
		fits := size != ir.Dynamic && !extents[dim].Scalable && start <= size-extents[dim].Size
		if !known || start < 0 || !isChecked && !fits {
			return false
		}
	}
	return true
}
