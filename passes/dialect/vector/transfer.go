package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// A transfer may permute, broadcast, mask and check its bounds; a load or store may only mask. These patterns take the
// first two out, into ops of their own, and turn what is then plain into a load or store. The checks go in mask.go and scf.go.
//
//	transfer_read %A {(i, j) -> (j, i)}    =>    transpose(transfer_read %A {(i, j) -> (i, j)})
//	transfer_read %A {(i, j) -> (0, j)}    =>    broadcast(transfer_read %A {(i, j) -> (j)})

var (
	reads     = []*ir.OpDef{vector.TransferRead}
	writes    = []*ir.OpDef{vector.TransferWrite}
	transfers = slices.Concat(reads, writes)
)

// transferPattern is a pattern for transfers that stand in no vector.mask, and whose base holds their scalars.
func transferPattern(name string, roots []*ir.OpDef, doc string,
	apply func(b builder, t vector.TransferOp) bool) *rewrite.Pattern {
	return patternFor(name, roots, doc, func(b builder, op *ir.Op) bool {
		t := vector.AsTransfer(op)
		switch {
		case vector.IsMasked(op):
			return b.Decline("it stands in a vector.mask, which --lower-vector-mask removes")
		case ir.ElemOf(t.Memref().Type()) != t.VectorType().Elem:
			return b.DeclineAt(t.Memref(), "its base does not hold the vector's scalars")
		}
		return apply(b, t)
	})
}

// LowerPermutationMaps moves the transposing and broadcasting out of transfers, into ops of their own.
var LowerPermutationMaps = slices.Concat(rearrangeOutsideTransfers, Patterns{
	transferPattern("complete-write-dims", writes,
		"Add a unit dimension for each inner one that the write skips.", completeWriteDims),
})

// rearrangeOutsideTransfers leaves alone a write that skips dimensions, which needs no unit dimensions to be unrolled.
var rearrangeOutsideTransfers = Patterns{
	transferPattern("transpose-after-read", reads, "Read in the base's order, and then transpose.",
		transposeAfterRead),
	transferPattern("transpose-before-write", writes, "Transpose, and then write in the base's order.",
		transposeBeforeWrite),
	transferPattern("broadcast-after-read", reads,
		"Read without the leading broadcast dimensions, and then broadcast.", broadcastAfterRead),
}

// toMinorOrder returns where each of a transfer's dimensions must move for them to be in
// the base's order. If none must, it declines.
func (b builder) toMinorOrder(t vector.TransferOp) ([]int64, bool) {
	permutation, ok := t.Map().PermutationToMinorIdentity()
	if !ok || slices.IsSorted(permutation) {
		return nil, b.Decline("its map is not a permutation of the trailing dimensions, or moves none")
	}
	return shapes.Select(shapes.Iota(0, int64(len(permutation))), permutation), true
}

// reordered returns a transfer whose dimension i is t's order[i].
func reordered(t vector.TransferOp, order []int64) vector.Transfer {
	parts := t.Parts()
	parts.Map = permutedMap(parts.Map, order)
	parts.InBounds = shapes.Select(parts.InBounds, order)
	return parts
}

func transposeAfterRead(b builder, t vector.TransferOp) bool {
	permutation, ok := b.toMinorOrder(t)
	if !ok {
		return false
	}
	order := shapes.Invert(permutation)
	inBaseOrder := vector.Of(shapes.Select(vector.DimsOf(t.Type()), order), t.VectorType().Elem)
	read := reordered(t, order).Read(&b.Builder, inBaseOrder, t.Padding())
	return b.Replace(t.Op, b.transpose(read, permutation...))
}

func transposeBeforeWrite(b builder, t vector.TransferOp) bool {
	permutation, ok := b.toMinorOrder(t)
	if !ok {
		return false
	}
	order := shapes.Invert(permutation)
	return b.ReplaceWith(t.Op, reordered(t, order).Write(&b.Builder, b.transpose(t.Vector(), order...)))
}

func broadcastAfterRead(b builder, t vector.TransferOp) bool {
	parts := t.Parts()
	rank := t.VectorType().Rank()
	leading := 0
	for leading < rank && parts.Map.Results[leading].IsConst() {
		leading++
	}
	parts.Map = parts.Map.Slice(leading, rank)
	parts.InBounds = parts.InBounds[leading:]
	if leading == 0 || !parts.Map.IsMinorIdentityWithBroadcasts() {
		return b.Decline("its map is not some broadcasts followed by the trailing dimensions")
	}
	read := parts.Read(&b.Builder, t.VectorType().Dims(leading, rank), t.Padding())
	return b.Replace(t.Op, b.broadcast(t.Type(), read))
}

func completeWriteDims(b builder, t vector.TransferOp) bool {
	parts := t.Parts()
	var skipped []*expr.Expr
	inside := false // of the first dimension that the write runs along
	for dim := range parts.Map.Dims {
		if parts.Map.UsesDim(dim) {
			inside = true
		} else if inside {
			skipped = append(skipped, expr.Dim(dim))
		}
	}
	if skipped == nil {
		return b.Decline("it skips no inner dimension")
	}
	extended := func(v *ir.Value) *ir.Value {
		dims := append(slices.Repeat([]vector.Dim{vector.Unit}, len(skipped)), vector.DimsOf(v.Type())...)
		return b.broadcast(vector.Of(dims, ir.ElemOf(v.Type())), v)
	}
	value := extended(t.Vector())
	parts.Map = parts.Map.WithResults(slices.Concat(skipped, parts.Map.Results)...)
	parts.InBounds = append(slices.Repeat([]bool{true}, len(skipped)), parts.InBounds...)
	if parts.Mask != nil {
		// A mask's dimensions are in the base's order, and the old ones now follow the new.
		added := parts.Map.DimPositions()[:len(skipped)]
		old := slices.Sorted(slices.Values(t.Map().DimPositions()))
		dims := slices.Concat(added, old)
		order := shapes.Iota(0, int64(len(dims)))
		slices.SortFunc(order, func(x, y int64) int { return dims[x] - dims[y] })
		parts.Mask = b.transpose(extended(parts.Mask), order...)
	}
	return b.ReplaceWith(t.Op, parts.Write(&b.Builder, value))
}

// LowerTransfers turns transfers that are in bounds, and have at most maxRank dimensions,
// into loads and stores.
func LowerTransfers(maxRank int) Patterns {
	return Patterns{patternFor("transfer-to-load-store", transfers,
		"A contiguous transfer that is in bounds is a load or store, masked if it is.",
		func(b builder, op *ir.Op) bool {
			t := vector.AsTransfer(op)
			if !b.isPlain(t, maxRank) {
				return false
			}
			return b.loadOrStore(t)
		})}
}

func (b builder) isPlain(t vector.TransferOp, maxRank int) bool {
	lanes := t.VectorType()
	switch elem := ir.ElemOf(t.Memref().Type()); {
	case lanes.Rank() > maxRank, t.Mask() != nil && lanes.Rank() != 1:
		return b.Decline("%v has too many dimensions; --convert-vector-to-scf peels them off", lanes)
	case vector.IsMasked(t.Op):
		return b.Decline("it stands in a vector.mask")
	case t.OnTensor():
		return b.Decline("it works on a tensor")
	case !t.Map().IsMinorIdentityWithBroadcasts(), !vector.HasUnitStride(t.Memref().Type()) && lanes.Rank() > 0:
		return b.Decline("its elements are not adjacent in memory; --convert-vector-to-scf moves them one by one")
	case elem != lanes.Elem && elem != ir.Type(lanes):
		return b.DeclineAt(t.Memref(), "its base holds neither the vector nor its scalars")
	case t.MayOverrun():
		return b.Decline("it may be out of bounds")
	}
	return true
}

func (b builder) loadOrStore(t vector.TransferOp) bool {
	place := append([]*ir.Value{t.Memref()}, t.Indices()...)
	switch {
	case t.Writes() && t.Mask() != nil:
		return b.ReplaceWith(t.Op, b.Do(vector.MaskedStore, append(place, t.Mask(), t.Vector())...))
	case t.Writes():
		return b.ReplaceWith(t.Op, b.Do(vector.Store, slices.Insert(place, 0, t.Vector())...))
	}
	dims := vector.DimsOf(t.Type())
	for _, dim := range t.Map().BroadcastResults() {
		dims[dim] = vector.Unit
	}
	stored := vector.Of(dims, t.VectorType().Elem)
	var loaded *ir.Value
	if t.Mask() == nil {
		loaded = b.MakeAs(vector.Load, stored, place...)
	} else {
		passthru := b.broadcast(stored, t.Padding())
		loaded = b.MakeAs(vector.MaskedLoad, stored, append(place, t.Mask(), passthru)...)
	}
	return b.Replace(t.Op, b.Folded(b.broadcast(t.Type(), loaded)))
}

// LowerScalarTransfers turns transfers of one element into scalar loads and stores.
var LowerScalarTransfers = Patterns{transferPattern("transfer-to-scalar", transfers,
	"A transfer along no dimension is a scalar load or store.", transferToScalar)}

func transferToScalar(b builder, t vector.TransferOp) bool {
	if t.OnTensor() {
		return b.Decline("it works on a tensor")
	}
	if len(t.Map().BroadcastResults()) != t.VectorType().Rank() {
		return b.Decline("it runs along some dimension")
	}
	if t.Writes() {
		b.guarded(b.extract(t.Mask(), 0), nil, func() *ir.Value {
			memref.NewStore(&b.Builder, b.extract(t.Vector()), t.Memref(), t.Indices()...)
			return nil
		})
		return b.Erase(t.Op)
	}
	element := b.guarded(b.extract(t.Mask(), 0), t.Padding(), func() *ir.Value {
		return memref.NewLoad(&b.Builder, t.Memref(), t.Indices()...)
	})
	return b.Replace(t.Op, b.broadcast(t.Type(), element))
}

// LowerAccesses takes loads, stores and scatters of several dimensions apart.
var LowerAccesses = Patterns{patternFor("unroll-access",
	[]*ir.OpDef{vector.Load, vector.Store, vector.MaskedLoad, vector.MaskedStore, vector.Scatter},
	"Load or store one row at a time.", unrollAccess)}

func unrollAccess(b builder, op *ir.Op) bool {
	a := vector.AccessOp{Op: op}
	t := a.VectorType()
	if a.OnTensor() || ir.ElemOf(a.Memref().Type()) != t.Elem {
		return b.Decline("its base is not a buffer of scalars")
	}
	rowsFollowIndex := !op.Is(vector.Scatter) // whose rows have offsets of their own
	if rowsFollowIndex && t.Rank() > len(a.Indices()) {
		return b.Decline("its base has fewer dimensions than its vector")
	}
	if !b.hasRows(t) {
		return false
	}
	rowIndex := a.EndOfIndices() - t.Rank()
	access := func(row int64, types ...ir.Type) *ir.Op {
		operands := b.rowsOf(op.Operands(), row)
		if rowsFollowIndex {
			operands[rowIndex] = b.Make(arith.AddI, operands[rowIndex], b.index(row))
		}
		return b.Create(op.Def, ir.State{Operands: operands, Types: types})
	}
	if !a.Writes() {
		return b.Replace(op, b.byRows(b.poison(t), func(row int64) *ir.Value { return access(row, rowOf(t)).Result(0) }))
	}
	for row := range t.Shape[0] {
		access(row)
	}
	return b.Erase(op)
}
