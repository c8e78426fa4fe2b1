package tiling

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// This file fuses: where a loop takes a slice of a result, it computes just that slice there, as a tile of the producer.
// The whole result then need never exist. Only ops without effects are fused, since they may run more often and later.
//
//	%e = linalg.exp ins(%a) outs(%b)            scf.for %i ... {
//	scf.for %i ... {                              %part = linalg.exp ins(%a[%i][4]) outs(%b[%i][4])
//	  %part = tensor.extract_slice %e[%i][4]
//
// A loop may also start from a result, as a tiled matmul starts from a fill. The producer can then run on the slice of
// the carried tensor, but only if the loop visits each part once: else it would wipe what an earlier trip has left.

// TileAndFuse tiles an op, and then computes within the loops the tiles that it
// needs of each op that can be tiled, and that those need in turn.
func TileAndFuse(r *passes.Run, op *ir.Op, options Options) (Tiled, error) {
	tiled, err := Tile(r, op, options)
	if err != nil || len(tiled.Loops) == 0 {
		return tiled, err
	}
	for pending := slices.Clone(tiled.Op.Operands()); len(pending) > 0; pending = pending[1:] {
		extraction, isSlice := ir.DefinedBy[tensor.ExtractSliceOp](pending[0])
		if !isSlice || extraction.Block() == nil {
			continue
		}
		source, init := originOf(extraction.Source(), tiled.Loops)
		// A producer that can't be fused stays where it is, so the reason does not matter.
		var fused *ir.Op
		switch {
		case source.Op() == nil:
		case init != nil:
			fused, _ = computeCarried(r, extraction, init)
		default:
			fused, _ = computeSlice(r, extraction, source, nil)
		}
		if fused != nil {
			pending = append(pending, fused.Operands()...)
			r.EraseIfDead(source.Op())
		}
	}
	return tiled, nil
}

// originOf follows a tensor out through the loops that carry it. init is its use by the outermost of them, or nil.
func originOf(v *ir.Value, loops []*ir.Op) (origin *ir.Value, init *ir.Use) {
	for initOf(v) != nil && slices.Contains(loops, v.Block().Parent()) {
		init = initOf(v)
		v = init.Value()
	}
	return v, init
}

// FuseInto computes an op within a loop wherever the loop uses it, and returns the new ops.
// Where only a slice is used, it computes only that.
func FuseInto(r *passes.Run, producer, loop *ir.Op) (fused []*ir.Op, err error) {
	if !ir.IsEffectFree(producer) {
		return nil, errors.New("it has effects")
	}
	for _, result := range producer.Results() {
		for _, use := range slices.Collect(result.Uses()) {
			if !loop.Contains(use.Op) || use.Op.Block() == nil {
				continue
			}
			var made *ir.Op
			switch extraction, isSlice := ir.As[tensor.ExtractSliceOp](use.Op); {
			case use.Op == loop:
				made, err = fuseThroughInit(r, use)
			case isSlice && IsTileable(r, producer):
				made, err = computeSlice(r, extraction, result, carriedDestination(r, result, loop))
			default:
				made = copyTo(r, use)
			}
			if err != nil {
				return fused, err
			}
			fused = append(fused, made)
		}
	}
	if len(fused) == 0 {
		return nil, errors.New("the loop does not use it")
	}
	return fused, nil
}

// computeSlice replaces a slice of a result by the tile of its op that computes just that, and returns
// the op for the tile. If into is not nil, the tile is computed in it, in place of the op's own destination.
func computeSlice(r *passes.Run, extraction tensor.ExtractSliceOp, result, into *ir.Value) (*ir.Op, error) {
	b, slice, op := &r.Builder, extraction.Slice(), result.Op()
	if !shapes.AllAre(slice.Strides, 1) {
		return nil, errors.New("the slice that is used is not contiguous")
	}
	if !ir.IsEffectFree(op) {
		return nil, errors.New("it has effects")
	}
	r.At = ir.Before(extraction.Op)
	if into != nil {
		op = r.Clone(op, nil)
		r.SetOperand(op, tensor.DestinationOf(result).Index(), into)
		defer r.Erase(op)
	}
	producer, err := asTileable(r, op)
	if err != nil {
		return nil, err
	}
	tile, err := producer.Cover(b, result.Index(), slice)
	if err != nil {
		return nil, err
	}
	tiled, parts := producer.Compute(b, tile, producer.Destinations(b))
	part := parts[result.Index()]
	if dropped := extraction.DroppedDims(); slices.Contains(dropped, true) {
		part = tensor.NewExtractSlice(b, fitted(b, part, slice), shapes.Leading(slice.Sizes), dropped)
	}
	r.Replace(extraction.Op, tensor.CastTo(b, extraction.Type(), part))
	return tiled, nil
}

// copyTo gives a use a copy of the op that it uses.
func copyTo(r *passes.Run, use *ir.Use) (clone *ir.Op) {
	at := use.Op
	if at.Is(tensor.ParallelInsertSlice) {
		at = at.Parent() // which may hold nothing but insertions
	}
	r.Within(ir.Before(at), func() { clone = r.Clone(use.Value().Op(), nil) })
	r.SetOperand(use.Op, use.Index(), clone.Result(use.Value().Index()))
	return clone
}

// initOf returns the operand of a loop that starts a tensor among its block's arguments, or nil.
// The inits are the last operands, and what they start are the last arguments.
func initOf(arg *ir.Value) *ir.Use {
	loop := arg.Block().Parent()
	isOfLoop := arg.Op() == nil && (loop.Is(scf.For) || loop.Is(scf.Forall))
	if !isOfLoop || !tensor.Is(arg) {
		return nil
	}
	fromEnd := len(arg.Block().Args()) - arg.Index()
	return loop.Use(loop.NumOperands() - fromEnd)
}

// carriedFrom is the inverse of [initOf].
func carriedFrom(init *ir.Use) *ir.Value {
	args := init.Op.Body().Args()
	fromEnd := init.Op.NumOperands() - init.Index()
	if fromEnd > len(args) || initOf(args[len(args)-fromEnd]) == nil {
		return nil
	}
	return args[len(args)-fromEnd]
}

// carriedDestination returns the argument by which a loop carries the tensor that
// a result overwrites, or nil. Computing the result there saves a buffer.
func carriedDestination(r *passes.Run, result *ir.Value, loop *ir.Op) *ir.Value {
	grid, isGrid := ir.As[scf.ForallOp](loop)
	producer, _ := asTileable(r, result.Op())
	overwriter, mayOverwrite := producer.(Overwriter)
	if !isGrid || !mayOverwrite || !overwriter.Overwrites(result.Index()) {
		return nil
	}
	destination := tensor.DestinationOf(result)
	if destination == nil {
		return nil
	}
	if i := slices.Index(grid.Outputs(), destination.Value()); i >= 0 {
		return grid.Shared()[i]
	}
	return nil
}

// fuseThroughInit follows a result that a loop starts from into the nest, to the first slice that is taken of it.
func fuseThroughInit(r *passes.Run, init *ir.Use) (*ir.Op, error) {
	for carried := carriedFrom(init); carried != nil; {
		for _, user := range carried.Users() {
			if extraction, isSlice := ir.As[tensor.ExtractSliceOp](user); isSlice {
				return computeCarried(r, extraction, init)
			}
		}
		inner := carried.SoleUse()
		if inner == nil || !inner.Op.Is(scf.For) {
			break
		}
		carried = carriedFrom(inner)
	}
	return nil, errors.New("the loop starts from it, but takes no slice of it")
}

// computeCarried is [computeSlice] for a slice of a tensor that loops carry, and that starts as a
// result. The loops then start from the destination of that result.
func computeCarried(r *passes.Run, extraction tensor.ExtractSliceOp, init *ir.Use) (*ir.Op, error) {
	result := init.Value()
	destination := tensor.DestinationOf(result)
	if destination == nil || !isVisitedOnce(extraction) {
		return nil, errors.New("the loops may visit a part of the tensor that they carry several times, or not at all")
	}
	tiled, err := computeSlice(r, extraction, result, extraction.Source())
	if err == nil {
		r.SetOperand(init.Op, init.Index(), destination.Value())
	}
	return tiled, err
}

// isVisitedOnce reports whether a slice is the only one that is read of a carried
// tensor, and moves with each loop that carries it. A loop over the tiles of a reduction does not move it.
func isVisitedOnce(extraction tensor.ExtractSliceOp) bool {
	carried := extraction.Source()
	for use := range carried.Uses() {
		insertion, inserts := tensor.AsInsertion(use.Op)
		onlyWrites := inserts && insertion.Source() != carried
		if use.Op != extraction.Op && !use.Op.Is(tensor.Dim) && !onlyWrites {
			return false
		}
	}
	for ; initOf(carried) != nil; carried = initOf(carried).Value() {
		loop, _ := ir.As[ir.LoopLike](carried.Block().Parent())
		for _, induction := range loop.Loop().Inductions {
			if !dependsOn(extraction.Offsets(), induction) {
				return false
			}
		}
	}
	return true
}

// dependsOn reports whether one of some values is computed from an induction variable.
func dependsOn(values []*ir.Value, induction *ir.Value) bool {
	seen := map[*ir.Value]bool{}
	for pending := slices.Clone(values); len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		isComputedInLoop := v.Op() != nil && induction.Region().Encloses(v)
		if !seen[v] && isComputedInLoop {
			pending = append(pending, v.Op().Operands()...)
		}
		seen[v] = true
	}
	return seen[induction]
}
