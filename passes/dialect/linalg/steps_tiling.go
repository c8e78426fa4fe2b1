package linalg

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes/tiling"
	schedule "github.com/irscope/irscope/passes/transform"
)

// This file has the steps that tile and fuse. But for the tiling of reductions, they take any op that package tiling knows.

func tileForStep(in *schedule.Interpreter, step transform.TileForOp, target *ir.Op) (schedule.Made, error) {
	sizes, err := in.Sizes(step.Op, step.Sizes(), target)
	if err != nil {
		return nil, err
	}
	for i, size := range sizes {
		if isSet(step.ScalableSizes(), i) {
			sizes[i] = ir.Mixed{Value: in.Make(arith.MulI, arith.ValueOf(&in.Builder, size), in.Make(vector.VScale))}
		}
	}
	tiled, err := tiling.Tile(in.Run, target, tiling.Options{Sizes: sizes, Order: step.Interchange()})
	return opAndEachLoop(tiled), err
}

func opAndEachLoop(tiled tiling.Tiled) schedule.Made {
	return append(schedule.Apart(tiled.Op), schedule.Apart(tiled.Loops...)...)
}

func tileForallStep(in *schedule.Interpreter, step transform.TileForallOp, target *ir.Op) (schedule.Made, error) {
	counts, countsErr := in.Sizes(step.Op, step.NumThreads(), target)
	sizes, sizesErr := in.Sizes(step.Op, step.TileSizes(), target)
	if err := errors.Join(countsErr, sizesErr); err != nil {
		return nil, err
	}
	options := tiling.Options{Sizes: append(counts, sizes...), Parallel: true, ByCount: len(counts) > 0, Mapping: step.Mapping()}
	tiled, err := tiling.Tile(in.Run, target, options)
	return schedule.Made{{tiled.Op}, tiled.Loops}, err
}

func tileReductionStep(in *schedule.Interpreter, step transform.TileReductionOp, s linalg.Structured) (schedule.Made, error) {
	split, err := TileReduction(in.Rewriter, s, shapes.Statics(step.TileSizes()), step.ReductionDims())
	if err != nil {
		return nil, err
	}
	return schedule.Apart(slices.Concat(split.Fills, []*ir.Op{split.Op}, split.Merges, split.Loops[:1])...), nil
}

func tileAndFuseStep(in *schedule.Interpreter, step transform.FuseOp, target *ir.Op) (schedule.Made, error) {
	sizes, sizesErr := in.Sizes(step.Op, step.TileSizes(), target)
	order, orderErr := in.Numbers(step.Op, step.TileInterchange(), target)
	if err := errors.Join(sizesErr, orderErr); err != nil {
		return nil, err
	}
	if step.ApplyCleanup() {
		return nil, errors.New("irscope can't fold slices and reshapes while it fuses, as apply_cleanup asks; canonicalize first")
	}
	tiled, err := tiling.TileAndFuse(in.Run, target, tiling.Options{Sizes: sizes, Order: order, Parallel: step.UseForall()})
	return opAndEachLoop(tiled), err
}

func fuseIntoStep(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	step, _ := ir.As[transform.FuseIntoOp](op)
	loops := in.Get(step.ContainingOp()).Ops
	if len(loops) != 1 {
		return nil, schedule.Refusal(op.Errorf("needs one op to fuse into, but has %d", len(loops)))
	}
	var fused []*ir.Op
	for producers := in.Targets(op); len(producers) > 0; {
		producer := nextToFuse(producers, loops[0])
		made, err := in.Rewrite(op, producer, func() (schedule.Made, error) {
			tiles, err := tiling.FuseInto(in.Run, producer, loops[0])
			return schedule.Made{tiles}, err
		})
		if err != nil {
			return nil, schedule.Refuse(op, producer, err)
		}
		fused = append(fused, made[0]...)
		producers = slices.DeleteFunc(producers, func(other *ir.Op) bool { return other == producer })
	}
	return []schedule.Payload{{Ops: fused}, {Ops: loops}}, nil
}

// nextToFuse prefers a producer that the loop uses, since fusing that may bring uses of the others into the loop.
func nextToFuse(producers []*ir.Op, loop *ir.Op) *ir.Op {
	isUsed := func(v *ir.Value) bool { return slices.ContainsFunc(v.Users(), loop.Contains) }
	for _, producer := range producers {
		if slices.ContainsFunc(producer.Results(), isUsed) {
			return producer
		}
	}
	return producers[0]
}
