package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// A vectorized loop checks on every trip for lanes past the end, though only its last trip can have any. Each check
// gives a bound on the loop's variable below which it passes. The loop is split at the least of those:
//
//	for %i = 0 to %n step 8 {                  for %i = 0 to %n - 7 step 8 { transfer_read A[%i] {in_bounds} }
//	  transfer_read A[%i]               =>     for %i = (the trip after that) to %n step 8 { transfer_read A[%i] }
//	}
//
// The split itself is always right. A check goes only once the bounds of the loops around it prove that it passes.

// A laneLimit is one reason for a check on a vector's last lanes: a transfer
// that may pass the end of its buffer along a dimension, or a mask that may be partial.
type laneLimit struct {
	op  *ir.Op
	dim int // of the vector
}

// isMask tells a mask from a transfer.
func (l laneLimit) isMask() bool { return l.op.Is(vector.CreateMask) }

// limitsIn returns the lane limits within a loop.
func limitsIn(loop affine.ForOp) (limits []laneLimit) {
	for op := range loop.Region(0).Walk() {
		for _, dim := range limitedDims(op) {
			limits = append(limits, laneLimit{op, dim})
		}
	}
	return limits
}

// limitedDims returns the dimensions along which an op checks the lanes of a vector of fixed size.
func limitedDims(op *ir.Op) (dims []int) {
	if op.Is(vector.CreateMask) {
		t := vector.TypeOf(op.Result(0))
		if t.Scalable != nil {
			return nil
		}
		return shapes.Iota(0, t.Rank())
	}
	transfer, isTransfer := ir.As[vector.TransferOp](op)
	if !isTransfer || transfer.VectorType().Scalable != nil || !ir.Is[*ir.MemRefType](transfer.Memref().Type()) {
		return nil
	}
	for dim, inBounds := range transfer.InBounds() {
		if !inBounds {
			dims = append(dims, dim)
		}
	}
	return dims
}

// place returns the buffer and its dimension that a transfer's limit is about.
func (l laneLimit) place() (buffer *ir.Value, axis int) {
	transfer := vector.AsTransfer(l.op)
	return transfer.Memref(), transfer.Map().DimPositions()[l.dim]
}

// slack returns an expression that is not negative if all lanes are within the
// limit. For a transfer it leaves out the size of the buffer, which is to be added.
func (l laneLimit) slack() affine.ValueMap {
	if l.isMask() {
		bound := vector.CreateMaskOp{Op: l.op}.Bounds()[l.dim]
		count := affine.Identity(bound)
		if bound.IsResultOf(affine.Min) {
			count = affine.ApplyOp{Op: bound.Op()}.ValueMap()
		}
		lanes := shapes.Of(l.op.Result(0))[l.dim]
		return count.Plus(-lanes)
	}
	transfer := vector.AsTransfer(l.op)
	_, axis := l.place()
	start, lanes := transfer.Indices()[axis], transfer.VectorType().Shape[l.dim]
	return affine.Identity(start).With(expr.Dim(0).Neg().Plus(-lanes))
}

// holds reports whether all lanes are certain to be within the limit.
func (l laneLimit) holds() bool {
	x := dependence.At(l.op)
	if l.isMask() {
		return x.ProvesAtLeast(l.slack(), 0)
	}
	buffer, axis := l.place()
	if axis < 0 {
		return true // all lanes are one element
	}
	room := x.Results(l.slack())[0].Add(x.Size(buffer, axis))
	return x.ProvesLessEq(intset.Const(0), room)
}

// bound returns an upper bound on a loop's induction variable below which the limit holds, if there is one.
func (l laneLimit) bound(b *ir.Builder, loop affine.ForOp) (affine.ValueMap, bool) {
	bound := affine.Combine(l.slack(), affine.Identity(loop.Induction()), func(slack, v *expr.Expr) *expr.Expr {
		return slack.Add(v).Plus(1)
	}).Simplified()
	// The variable cancels out if the slack shrinks by 1 as it grows by 1. Otherwise this is no bound for its loop.
	isUnfit := func(v *ir.Value) bool { return loop.Encloses(v) || !affine.IsDim(v) }
	if slices.ContainsFunc(bound.Operands, isUnfit) {
		return bound, false
	}
	if l.isMask() {
		return bound, true
	}
	buffer, axis := l.place()
	size := affine.Constant(shapes.Of(buffer)[axis])
	if shapes.Of(buffer)[axis] == ir.Dynamic {
		if !affine.IsTopLevel(buffer) {
			return bound, false
		}
		size = affine.Identity(b.Folded(b.Make(memref.Dim, buffer, arith.Index(b, int64(axis)))))
	}
	return affine.Combine(bound, size, (*expr.Expr).Add).Simplified(), true
}

// dropChecks removes the bounds checks and masks within a loop that are
// certain to pass. It returns the limits that remain, and whether any went.
func dropChecks(rw *rewrite.Rewriter, loop affine.ForOp) (remaining []laneLimit, changed bool) {
	for _, l := range limitsIn(loop) {
		if !l.holds() {
			remaining = append(remaining, l)
			continue
		}
		if transfer, ok := ir.As[vector.TransferOp](l.op); ok {
			flags := transfer.InBounds()
			flags[l.dim] = true
			changed = rw.Modify(l.op, func() { transfer.SetInBounds(flags) })
			continue
		}
		// A mask goes as a whole, once it is known to be full along each of its dimensions.
		isLastDim := l.dim == shapes.Rank(l.op.Result(0))-1
		isPartialElsewhere := len(remaining) > 0 && remaining[len(remaining)-1].op == l.op
		if isLastDim && !isPartialElsewhere {
			changed = dropMask(rw, l.op)
		}
	}
	return remaining, changed
}

// dropMask removes a mask that has all its lanes set.
func dropMask(rw *rewrite.Rewriter, mask *ir.Op) bool {
	for _, user := range mask.Result(0).Users() {
		if transfer, ok := ir.As[vector.TransferOp](user); ok && transfer.Mask() == mask.Result(0) {
			rw.Modify(user, transfer.DropMask)
		}
		choice, isSelect := ir.As[arith.SelectOp](user)
		isErased := user.Block() == nil // an op is listed once for each of its uses
		if isSelect && !isErased && choice.Condition() == mask.Result(0) {
			rw.Replace(user, choice.TrueValue())
		}
	}
	if mask.Unused() {
		return rw.Erase(mask)
	}
	rw.At = ir.Before(mask)
	return rw.Replace(mask, arith.Number(&rw.Builder, mask.Type(), 1))
}

// splitTail frees the trips of a loop whose vectors are whole from bounds checks
// and masks. The other trips go to a second loop, which it returns if it makes one.
func splitTail(rw *rewrite.Rewriter, loop affine.ForOp) (tail affine.ForOp, changed bool) {
	limits, changed := dropChecks(rw, loop)
	if !Leaps(loop) || HasSeveralLowerBounds(loop) {
		return tail, changed
	}
	rw.At = ir.Before(loop.Op)
	bounds := []affine.ValueMap{loop.Upper()}
	for _, l := range limits {
		if bound, ok := l.bound(&rw.Builder, loop); ok && !slices.ContainsFunc(bounds, bound.Equal) {
			bounds = append(bounds, bound)
		}
	}
	if len(bounds) == 1 {
		return tail, changed
	}
	stop := affine.Concat(bounds...).Simplified()
	stop = Tightest(dependence.At(loop.Op), stop, affine.Least)
	if len(stop.Results()) > 1 && len(stop.Dims()) > 0 {
		return tail, changed // the least of those is no affine bound for the second loop to start from
	}
	tail = Split(rw, loop, stop, firstTripFrom(&rw.Builder, loop, stop))
	dropChecks(rw, loop)
	return tail, true
}

// firstTripFrom returns a lower bound at the first value of a loop's induction variable that is not below stop.
func firstTripFrom(b *ir.Builder, loop affine.ForOp, stop affine.ValueMap) affine.ValueMap {
	if len(stop.Results()) > 1 {
		stop = affine.Identity(stop.Emit(b, affine.Min))
	}
	first := affine.Combine(stop, loop.Lower(), func(stop, lower *expr.Expr) *expr.Expr {
		tripsBefore := stop.Sub(lower).CeilDiv(expr.Const(loop.Step()))
		return lower.Add(tripsBefore.Times(loop.Step()))
	})
	bounds := affine.Concat(first, loop.Lower()).Simplified()
	if values, ok := bounds.Map.Consts(); ok {
		return affine.Constant(slices.Max(values))
	}
	return bounds
}
