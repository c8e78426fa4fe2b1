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

// A trip that waits for its own transfer leaves the processor idle. With two buffers, the next trip's data can arrive
// while this trip works:
//
//	for %i = 0 to 4 {                  start(0, B[0])
//	  start(%i, B)                     for %i = 1 to 4 {
//	  wait; work(%i, B)         =>       start(%i, B[%i mod 2])
//	}                                    wait; work(%i - 1, B[(%i - 1) mod 2])
//	                                   }
//	                                   wait; work(3, B[1])
//
// So a start moves ahead of the work of the trip before. That work must not give it operands or change what it reads,
// and no trip may need what the one before left in the buffer.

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
		start := affine.DMAOp{Op: op}
		t := incoming{start: start, buffer: start.Destination().MemRef, tag: start.Tag().MemRef}
		goesToFasterMemory := spaceNumber(t.buffer) > spaceNumber(start.Source().MemRef)
		if !goesToFasterMemory {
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
	if !known || trips == 0 || CarriesValues(loop) {
		return errors.New("it must make a constant number of trips, and carry no values")
	}
	for _, t := range transfers {
		doubleBuffer(rw, loop, t.buffer)
	}
	for _, t := range transfers {
		doubleBuffer(rw, loop, t.tag)
	}
	startEarly(rw, loop, trips, transfers)
	return nil
}

func spaceNumber(buffer *ir.Value) int64 {
	n, _ := ir.Mixed{Attr: memref.TypeOf(buffer).Space}.Int()
	return n
}

// check returns why starting the transfer a trip early, into another buffer, may change what the loop computes.
func (t incoming) check(a *dependence.Analysis, loop affine.ForOp) error {
	start := t.start.Op
	if !isComputable(start) {
		return fmt.Errorf("the operands of %v depend on work of its own trip", describe(start))
	}
	if !t.canDouble(t.buffer, loop) || !t.canDouble(t.tag, loop) {
		return fmt.Errorf("the buffer or the tag of %v is not an allocation that only the rest of its trip uses", describe(start))
	}
	_, counts := t.start.Parts()
	fillsBuffer := ir.IsConstantInt(counts[0], memref.TypeOf(t.buffer).Count())
	fillsSamePart := !slices.ContainsFunc(slices.Concat(t.start.Destination().At.Operands, counts), loop.Encloses)
	onlyReads := func(access *dependence.Access) bool { return !access.Writes }
	source := only(dependence.Accesses(start), onlyReads)[0]
	for _, other := range dependence.Accesses(loop.Op) {
		if other.Op != start && a.MayConflict(source, other) {
			return fmt.Errorf("%v may change what %v reads", other, describe(start))
		}
		// What a trip leaves in the buffer must not matter to the next, which will use the other half.
		isOverwritten := fillsBuffer || other.Op == start && fillsSamePart
		if other.MemRef == t.buffer && other.Writes && !isOverwritten {
			return fmt.Errorf("%v may leave something in its buffer for the next trip", other)
		}
	}
	return nil
}

// canDouble reports whether the buffer or the tag can be replaced by one with two halves.
func (t incoming) canDouble(buffer *ir.Value, loop affine.ForOp) bool {
	isPlainAllocation := buffer.IsResultOf(memref.Alloc) && memref.TypeOf(buffer).Layout == nil
	if !isPlainAllocation || loop.Encloses(buffer) {
		return false
	}
	return !slices.ContainsFunc(buffer.Users(), func(user *ir.Op) bool { return !t.mayFollow(user, loop) })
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
	doubled := ir.MemRef(append([]int64{2}, t.Shape...), t.Elem, nil, t.Space)
	both := memref.NewAlloc(b, memref.Alloc, doubled, memref.AllocOp{Op: buffer.Op()}.Sizes()...)
	rw.At = ir.AtStart(loop.Body())
	trip := expr.Dim(0).FloorDiv(expr.Const(loop.Step()))
	half := affine.Identity(affine.NewApply(b, expr.NewMap(1, 0, trip.Mod(expr.Const(2))), loop.Induction()))
	for _, user := range buffer.Users() {
		if user.Def == memref.Dealloc {
			rw.Erase(user)
			continue
		}
		rw.Modify(user, func() { useHalf(user, buffer, both, half) })
	}
	rw.Erase(buffer.Op())
	rw.At = ir.After(loop.Op)
	b.Do(memref.Dealloc, both)
}

// useHalf makes an access or a transfer use one half of a double buffer, in place of a single one.
func useHalf(user *ir.Op, single, double *ir.Value, half affine.ValueMap) {
	if access, ok := ir.As[affine.AccessOp](user); ok {
		access.SetSubscripts(affine.Concat(half, access.Subscripts()).Simplified())
		access.SetMemRef(double)
		return
	}
	dma := affine.DMAOp{Op: user}
	places, _ := dma.Parts()
	for i, place := range places {
		if place.MemRef == single {
			dma.SetPlace(i, affine.Place{MemRef: double, At: affine.Concat(half, place.At).Simplified()})
		}
	}
}

// startEarly replaces a loop by the first trip's starts, a loop whose trips make
// their own starts and the work of the trip before, and the last trip's work.
func startEarly(rw *rewrite.Rewriter, loop affine.ForOp, trips int64, transfers []incoming) {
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
			isStart := slices.ContainsFunc(transfers, func(t incoming) bool { return t.start.Op == op })
			if !isStart && op.Def != affine.Yield {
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
