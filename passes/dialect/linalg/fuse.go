package linalg

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// initOf returns the operand of a loop that starts one of its block's arguments, or nil.
func initOf(arg *ir.Value) *ir.Use {
	loop := arg.Block().Parent()
	if arg.Op() != nil || !loop.Is(scf.For) && !loop.Is(scf.Forall) || !tensor.Is(arg) {
		return nil
	}
	return loop.Use(loop.NumOperands() - (len(arg.Block().Args()) - arg.Index()))
}

// computeSlice replaces a slice of a result by the tile of its op that computes just that, and returns
// the op for the tile. If into is not nil, the tile is computed in it, in place of the op's own destination.
func computeSlice(rw *rewrite.Rewriter, extraction *ir.Op, result, into *ir.Value) (tiled *ir.Op, err error) {
	b, slice, op := &rw.Builder, shapes.SliceOf(extraction), result.Op()
	if !shapes.AllAre(slice.Strides, 1) || !ir.IsEffectFree(op) {
		return nil, errors.New("the slice that is used is not contiguous, or the producer has effects")
	}
	rw.At = ir.Before(extraction)
	if into != nil {
		op = rw.Clone(op, nil)
		rw.SetOperand(op, tensor.DestinationOf(result).Index(), into)
		defer rw.Erase(op)
	}
	producer, err := asTileable(op)
	if err != nil {
		return nil, err
	}
	t, err := producer.cover(b, result.Index(), slice)
	if err != nil {
		return nil, err
	}
	tiled, parts := producer.compute(b, t, producer.destinations(b))
	part := parts[result.Index()]
	if dropped := (tensor.ExtractSliceOp{Op: extraction}).DroppedDims(); slices.Contains(dropped, true) {
		part = tensor.NewExtractSlice(b, fitted(b, part, slice), shapes.Leading(slice.Sizes), dropped)
	}
	rw.Replace(extraction, tensor.CastTo(b, extraction.Type(), part))
	return tiled, nil
}

// carriedDestination returns the argument by which a loop carries the tensor that
// a result overwrites, or nil. Computing the result there saves a buffer.
func carriedDestination(result *ir.Value, loop *ir.Op) *ir.Value {
	s, ok := linalg.AsStructured(result.Op())
	if !ok || !loop.Is(scf.Forall) {
		return nil
	}
	init := tensor.DestinationOf(result)
	i := slices.Index(scf.ForallOp{Op: loop}.Outputs(), init.Value())
	if i < 0 || s.Uses(init.Index()) {
		return nil
	}
	return scf.ForallOp{Op: loop}.Shared()[i]
}

// computeCarried is [computeSlice] for a slice of a tensor that loops carry, and that starts as a
// result. The loops then start from the destination of that result.
func computeCarried(rw *rewrite.Rewriter, extraction *ir.Op, init *ir.Use) (*ir.Op, error) {
	result, carried := init.Value(), extraction.Operand(0)
	destination := tensor.DestinationOf(result)
	if destination == nil || !isVisitedOnce(extraction) {
		return nil, errors.New("the loops may visit a part of the tensor that they carry several times, or not at all")
	}
	tiled, err := computeSlice(rw, extraction, result, carried)
	if err == nil {
		rw.SetOperand(init.Op, init.Index(), destination.Value())
	}
	return tiled, err
}

// isVisitedOnce reports whether a slice is the only one that is read of a carried
// tensor, and moves with each loop that carries it. A loop over the tiles of a reduction does not move it.
func isVisitedOnce(extraction *ir.Op) bool {
	carried := extraction.Operand(0)
	for use := range carried.Uses() {
		if _, inserts := tensor.AsInsertion(use.Op); use.Op != extraction && !use.Op.Is(tensor.Dim) &&
			(!inserts || use.Index() != 1) {
			return false
		}
	}
	for ; initOf(carried) != nil; carried = initOf(carried).Value() {
		loop, _ := ir.As[ir.LoopLike](carried.Block().Parent())
		for _, induction := range loop.Loop().Inductions {
			if !dependsOn(extraction.Inputs("offsets"), induction) {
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
		if v := pending[0]; !seen[v] && v.Op() != nil && induction.Region().Encloses(v) {
			pending = append(pending, v.Op().Operands()...)
		}
		seen[pending[0]] = true
	}
	return seen[induction]
}

// TileAndFuse tiles an op, and then computes within the loops the tiles that it
// needs of each op that can be tiled, and that those need in turn.
func TileAndFuse(rw *rewrite.Rewriter, op *ir.Op, tiling Tiling) (Tiled, error) {
	tiled, err := Tile(rw, op, tiling)
	if err != nil || len(tiled.Loops) == 0 {
		return tiled, err
	}
	for pending := slices.Clone(tiled.Op.Operands()); len(pending) > 0; pending = pending[1:] {
		extraction := pending[0].Op()
		if !extraction.Is(tensor.ExtractSlice) || extraction.Block() == nil {
			continue
		}
		var init *ir.Use
		source := extraction.Operand(0)
		for initOf(source) != nil && slices.Contains(tiled.Loops, source.Block().Parent()) {
			init = initOf(source)
			source = init.Value()
		}
		var fused *ir.Op
		switch {
		case source.Op() == nil:
		case init != nil:
			fused, _ = computeCarried(rw, extraction, init)
		default:
			fused, _ = computeSlice(rw, extraction, source, nil)
		}
		if fused != nil {
			pending = append(pending, fused.Operands()...)
			rw.EraseIfDead(source.Op())
		}
	}
	return tiled, nil
}

// FuseInto computes an op within a loop wherever the loop uses it, and returns the new ops.
// Where only a slice is used, it computes only that.
func FuseInto(rw *rewrite.Rewriter, producer, loop *ir.Op) (fused []*ir.Op, err error) {
	if !ir.IsEffectFree(producer) {
		return nil, errors.New("it has effects")
	}
	for _, result := range producer.Results() {
		for _, use := range slices.Collect(result.Uses()) {
			var made *ir.Op
			switch {
			case !loop.Contains(use.Op) || use.Op.Block() == nil:
				continue
			case use.Op == loop:
				made, err = fuseThroughInit(rw, use)
			case use.Op.Is(tensor.ExtractSlice) && IsTileable(producer):
				made, err = computeSlice(rw, use.Op, result, carriedDestination(result, loop))
			default:
				made = copyTo(rw, use)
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

func fuseThroughInit(rw *rewrite.Rewriter, init *ir.Use) (*ir.Op, error) {
	args := init.Op.Body().Args()
	position := len(args) - (init.Op.NumOperands() - init.Index())
	for position >= 0 && initOf(args[position]) != nil {
		users := args[position].Users()
		if i := slices.IndexFunc(users, func(op *ir.Op) bool { return op.Is(tensor.ExtractSlice) }); i >= 0 {
			return computeCarried(rw, users[i], init)
		}
		use := args[position].SoleUse()
		if use == nil || !use.Op.Is(scf.For) {
			break
		}
		args = use.Op.Body().Args()
		position = len(args) - (use.Op.NumOperands() - use.Index())
	}
	return nil, errors.New("the loop starts from it, but takes no slice of it")
}

// copyTo gives a use a copy of the op that it uses.
func copyTo(rw *rewrite.Rewriter, use *ir.Use) (clone *ir.Op) {
	at := use.Op
	if at.Is(tensor.ParallelInsertSlice) {
		at = at.Parent()
	}
	rw.Within(ir.Before(at), func() { clone = rw.Clone(use.Value().Op(), nil) })
	rw.SetOperand(use.Op, use.Index(), clone.Result(use.Value().Index()))
	return clone
}
