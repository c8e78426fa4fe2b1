package affine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// An incoming transfer fills a buffer in a faster memory space within one trip of a loop.
type incoming struct {
	start       affine.DMAOp
	buffer, tag *ir.Value
}

// PipelineTransfers overlaps a loop's incoming transfers with its work. Each
// gets two buffers in turn, and starts one trip before the trip that waits for it.
func PipelineTransfers(rw *rewrite.Rewriter, a *dependence.Analysis, loop affine.ForOp) error {
	var transfers []incoming
	var why error
	for op := range loop.Body().Ops() {
		if op.Def != affine.DMAStart {
			continue
		}
		places, _ := affine.DMAOp{Op: op}.Parts()
		t := incoming{affine.DMAOp{Op: op}, places[1].MemRef, places[2].MemRef}
		if spaceNumber(t.buffer) <= spaceNumber(places[0].MemRef) {
			continue
		}
		if err := t.check(a, loop); err != nil {
			why = err
		} else {
			transfers = append(transfers, t)
		}
	}
	if transfers == nil {
		return why
	}
	trips, known := loop.TripCount()
	if !known || trips == 0 || loop.NumResults() > 0 {
		return errors.New("it must make a constant number of trips, and carry no values")
	}
	for _, t := range transfers {
		doubleBuffer(rw, loop, t.buffer)
	}
	for _, t := range transfers {
		doubleBuffer(rw, loop, t.tag)
	}
	skew(rw, loop, trips, transfers)
	return nil
}

func spaceNumber(buffer *ir.Value) int64 {
	n, _ := ir.Mixed{Attr: memref.TypeOf(buffer).Space}.Int()
	return n
}

// check returns why starting the transfer a trip early, into another buffer, may change what the loop computes.
func (t incoming) check(a *dependence.Analysis, loop affine.ForOp) error {
	places, counts := t.start.Parts()
	describe := &dependence.Access{Op: t.start.Op}
	if !isComputable(t.start.Op) {
		return fmt.Errorf("the operands of %v depend on work of its own trip", describe)
	}
	for _, buffer := range [...]*ir.Value{t.buffer, t.tag} {
		if !buffer.IsResultOf(memref.Alloc) || loop.Encloses(buffer) || memref.TypeOf(buffer).Layout != nil ||
			slices.ContainsFunc(buffer.Users(), func(user *ir.Op) bool { return !t.mayFollow(user, loop) }) {
			return fmt.Errorf("the buffer or the tag of %v is not an allocation that only the rest of its trip uses", describe)
		}
	}
	// What a trip leaves in the buffer must not matter to the next, which will use the other one.
	fillsIt := ir.IsConstantInt(counts[0], memref.TypeOf(t.buffer).Count())
	source := dependence.Accesses(t.start.Op)[1]
	for _, other := range dependence.Accesses(loop.Op) {
		if other.Op != t.start.Op && a.MayConflict(source, other) {
			return fmt.Errorf("%v may change what %v reads", other, describe)
		}
		varies := other.Op != t.start.Op || slices.ContainsFunc(slices.Concat(places[1].At.Operands, counts), loop.Encloses)
		if other.MemRef == t.buffer && other.Writes && varies && !fillsIt {
			return fmt.Errorf("%v may leave something in its buffer for the next trip", other)
		}
	}
	return nil
}

// mayFollow reports whether a user of the buffer or the tag can be made to follow it from one half to the other.
func (t incoming) mayFollow(user *ir.Op, loop affine.ForOp) bool {
	within := loop.Body().Ancestor(user)
	if within == nil {
		return user.Def == memref.Dealloc
	}
	isAffine := ir.Implements[affine.AccessOp](user.Def) || ir.Implements[affine.DMAOp](user.Def)
	return isAffine && !within.IsBefore(t.start.Op)
}

// isComputable reports whether the ops of its block that op needs are all affine.apply.
func isComputable(op *ir.Op) bool {
	for definition := range definitionsFor(op) {
		if definition.Def != affine.Apply || !isComputable(definition) {
			return false
		}
	}
	return true
}

// doubleBuffer replaces an allocation by one with two halves, which the trips of a loop use in turn.
func doubleBuffer(rw *rewrite.Rewriter, loop affine.ForOp, buffer *ir.Value) {
	b, t := &rw.Builder, memref.TypeOf(buffer)
	rw.At = ir.Before(loop.Op)
	both := memref.NewAlloc(b, memref.Alloc, ir.MemRef(append([]int64{2}, t.Shape...), t.Elem, nil, t.Space),
		buffer.Op().Operands()...)
	rw.At = ir.AtStart(loop.Body())
	trip := expr.Dim(0).FloorDiv(expr.Const(loop.Step()))
	half := affine.Identity(affine.NewApply(b, expr.NewMap(1, 0, trip.Mod(expr.Const(2))), loop.Induction()))
	for _, user := range buffer.Users() {
		if user.Def == memref.Dealloc {
			rw.Erase(user)
			continue
		}
		rw.Modify(user, func() {
			if access, ok := ir.As[affine.AccessOp](user); ok {
				access.SetSubscripts(affine.Concat(half, access.Subscripts()).Simplified())
				access.SetOperand(access.MemRefIndex(), both)
				return
			}
			places, _ := affine.DMAOp{Op: user}.Parts()
			for i, place := range places {
				if place.MemRef == buffer {
					affine.DMAOp{Op: user}.SetPlace(i,
						affine.Place{MemRef: both, At: affine.Concat(half, place.At).Simplified()})
				}
			}
		})
	}
	rw.Erase(buffer.Op())
	rw.At = ir.After(loop.Op)
	b.Do(memref.Dealloc, both)
}

// skew replaces a loop by the first trip's starts, a loop whose trips make
// their own starts and the work of the trip before, and the last trip's work.
func skew(rw *rewrite.Rewriter, loop affine.ForOp, trips int64, transfers []incoming) {
	b, step := &rw.Builder, loop.Step()
	lower, _ := loop.Lower().Const()
	starts := func(induction *ir.Value) {
		for _, t := range transfers {
			var m ir.Mapping
			m.Set(loop.Induction(), induction)
			copyWithOperands(rw, t.start.Op, &m)
		}
	}
	work := func(next *ir.Value) {
		var m ir.Mapping
		m.Set(loop.Induction(), affine.NewApply(b, expr.NewMap(1, 0, expr.Dim(0).Plus(-step)), next))
		for op := range loop.Body().Ops() {
			if op.Def != affine.Yield &&
				!slices.ContainsFunc(transfers, func(t incoming) bool { return t.start.Op == op }) {
				rw.Clone(op, &m)
			}
		}
	}
	rw.At = ir.Before(loop.Op)
	starts(arith.Index(b, lower))
	end := lower + trips*step
	affine.NewFor(b, affine.Constant(lower+step), affine.Constant(end), step, nil,
		func(induction *ir.Value, _ []*ir.Value) []*ir.Value {
			starts(induction)
			work(induction)
			return nil
		})
	work(arith.Index(b, end))
	rw.Erase(loop.Op)
}
