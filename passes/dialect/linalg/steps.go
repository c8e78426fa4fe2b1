package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	schedule "github.com/irscope/irscope/passes/transform"
)

// steps are those of schedules that work on structured ops, and on others that can be tiled.
func steps() ir.Table[schedule.Step] {
	return ir.Table[schedule.Step]{
		transform.TileFor:       schedule.Rewriting(tileForStep),
		transform.TileForall:    schedule.Rewriting(tileForallStep),
		transform.TileReduction: onNest(tileReductionStep),
		transform.Fuse:          schedule.Rewriting(tileAndFuseStep),
		transform.FuseInto:      fuseIntoStep,

		transform.Generalize:         onNest(generalizeStep),
		transform.Specialize:         onNest(specializeStep),
		transform.Interchange:        onNest(interchangeStep),
		transform.Decompose:          onNest(dropWindowStep),
		transform.DecomposeComposite: schedule.Only(linalg.Softmax, decomposeSoftmaxStep),
		transform.ToLoops:            onNest(toLoopsStep),

		transform.Pad:         onNest(padStep),
		transform.HoistPad:    schedule.Only(tensor.Pad, hoistPadStep),
		transform.Pack:        onNest(packStep),
		transform.LowerPack:   schedule.Only(linalg.Pack, lowerPackStep),
		transform.LowerUnpack: schedule.Only(linalg.Unpack, lowerUnpackStep),
		transform.Promote:     onNest(promoteStep),

		transform.Vectorize:         schedule.Rewriting(vectorizeStep),
		transform.VectorizeChildren: schedule.Inside(vectorizeChildrenStep),
	}
}

// patternGroups are the patterns that a schedule can name.
func patternGroups() []schedule.PatternGroup {
	return []schedule.PatternGroup{
		{
			Name:    "linalg.tiling_canonicalization",
			Summary: "Tidies the index arithmetic, slices and casts that tiling leaves.",
			Choose:  schedule.Canonical,
		},
		{
			Name:     "linalg.erase_unnecessary_inputs",
			Summary:  "Drops the unused and repeated operands of generic ops.",
			Patterns: OperandCleanups,
		},
		{
			Name:     "linalg.fold_unit_extent_dims_via_reshapes",
			Summary:  "Drops dimensions of size 1, with reshapes.",
			Patterns: slices.Concat(ByReshapes.Patterns(), ByReshapes.Cleanups()),
		},
		{
			Name:     "linalg.fold_unit_extent_dims_via_slices",
			Summary:  "Drops dimensions of size 1, with slices.",
			Patterns: slices.Concat(BySlices.Patterns(), BySlices.Cleanups()),
		},
		{
			Name:     "linalg.decompose_pad",
			Summary:  "Rewrites paddings as fills and insertions.",
			Patterns: []*rewrite.Pattern{DecomposePad},
		},
		{Name: "linalg.pad_vectorization", Summary: "Merges paddings into the vector transfers that use them.", Patterns: PadPatterns},
	}
}

// onNest is like [schedule.Rewriting], for targets that must be structured ops.
func onNest[V any](act func(in *schedule.Interpreter, step V, target linalg.Structured) (schedule.Made, error)) schedule.Step {
	return schedule.Rewriting(func(in *schedule.Interpreter, step V, target *ir.Op) (schedule.Made, error) {
		s, ok := linalg.AsStructured(target)
		if !ok {
			return nil, errors.New("it is not a structured op of linalg")
		}
		return act(in, step, s)
	})
}

func generalizeStep(in *schedule.Interpreter, _ *ir.Op, s linalg.Structured) (schedule.Made, error) {
	return schedule.Apart(Generalize(in.Rewriter, s).Op), nil
}

func specializeStep(in *schedule.Interpreter, _ *ir.Op, s linalg.Structured) (schedule.Made, error) {
	if !s.Is(linalg.Generic) {
		return schedule.Apart(s.Op), nil
	}
	named := Specialize(in.Rewriter, s)
	if named == nil {
		return nil, errors.New("no named op does the same")
	}
	return schedule.Apart(named), nil
}

func interchangeStep(in *schedule.Interpreter, step transform.InterchangeOp, s linalg.Structured) (schedule.Made, error) {
	return schedule.Apart(s.Op), Interchange(in.Rewriter, s, step.IteratorInterchange())
}

func dropWindowStep(in *schedule.Interpreter, _ *ir.Op, s linalg.Structured) (schedule.Made, error) {
	smaller, err := DropWindow(in.Rewriter, s)
	return schedule.Apart(smaller), err
}

func decomposeSoftmaxStep(in *schedule.Interpreter, _, softmax *ir.Op) (schedule.Made, error) {
	last, err := DecomposeSoftmax(in.Rewriter, softmax)
	return schedule.Apart(last), err
}

func toLoopsStep(in *schedule.Interpreter, _ *ir.Op, s linalg.Structured) (schedule.Made, error) {
	loops, ok := SpellOut(in.Rewriter, s, ForLoops)
	if !ok {
		return nil, errors.New("it works on tensors, which must be bufferized first")
	}
	return schedule.Made{loops}, nil
}

func padStep(in *schedule.Interpreter, step transform.PadOp, s linalg.Structured) (schedule.Made, error) {
	how := Padding{Values: step.PaddingValues(), Loops: step.PaddingDimensions(), Keep: step.NofoldFlags()}
	switch name := step.CopyBackOp(); name {
	case linalg.Copy.Name:
		how.CopyBack = linalg.Copy
	case bufferization.Materialize.Name:
		how.CopyBack = bufferization.Materialize
	case "none":
	default:
		return nil, fmt.Errorf("'%s' is not an op to copy back with", name)
	}
	for _, order := range step.TransposePaddings() {
		if !slices.IsSorted(ir.IntsOf(order)) {
			return nil, errors.New("its paddings can't be transposed here; transform.structured.hoist_pad does that")
		}
	}
	multiples, err := in.Numbers(step.Op, step.PadToMultipleOf(), s.Op)
	if err != nil {
		return nil, err
	}
	how.Multiples = multiples
	padded, err := Pad(in.Rewriter, s, how)
	return schedule.Made{{padded.Op}, padded.Pads, padded.Copies}, err
}

func hoistPadStep(in *schedule.Interpreter, step transform.HoistPadOp, pad *ir.Op) (schedule.Made, error) {
	hoisted, err := HoistPad(in.Rewriter, tensor.PadOp{Op: pad}, int(step.NumLoops()), step.Transpose())
	return schedule.Apart(hoisted), err
}

func packStep(in *schedule.Interpreter, step transform.PackOp, s linalg.Structured) (schedule.Made, error) {
	sizes, err := in.Sizes(step.Op, step.PackedSizes(), s.Op)
	if err != nil {
		return nil, err
	}
	packed, err := Pack(in.Rewriter, s, sizes)
	return schedule.Apart(packed), err
}

func lowerPackStep(in *schedule.Interpreter, step transform.LowerPackOp, pack *ir.Op) (schedule.Made, error) {
	made, err := LowerPack(in.Rewriter, linalg.Relayout{Op: pack}, step.LowerPadLikeWithInsertSlice())
	return schedule.Apart(made...), err
}

func lowerUnpackStep(in *schedule.Interpreter, step transform.LowerUnpackOp, unpack *ir.Op) (schedule.Made, error) {
	made := LowerUnpack(in.Rewriter, linalg.Relayout{Op: unpack}, step.LowerUnpadLikeWithExtractSlice())
	return schedule.Apart(made...), nil
}

func promoteStep(in *schedule.Interpreter, step transform.PromoteOp, s linalg.Structured) (schedule.Made, error) {
	return schedule.Apart(s.Op), Promote(in.Rewriter, s, Promotion{
		Operands:  step.OperandsToPromote(),
		Full:      step.UsesFullTile,
		ExactSize: step.UseOriginalSubviewSize(),
		OnStack:   step.UseAlloca(),
		Space:     step.MemorySpace(),
		Alignment: step.Alignment(),
	})
}

func vectorizeStep(in *schedule.Interpreter, step transform.VectorizeOp, target *ir.Op) (schedule.Made, error) {
	sizes, err := in.Numbers(step.Op, step.VectorSizes(), target)
	if err != nil {
		return nil, err
	}
	how := Vectorization{Exact: step.AssumeDynamicDimsMatchVecSizes()}
	for i, size := range sizes {
		how.Sizes = append(how.Sizes, vector.Dim{Size: size, Scalable: isSet(step.ScalableSizes(), i)})
	}
	return nil, Vectorize(in.Rewriter, target, how)
}

// isSet reads a list of flags, which may stop short.
func isSet(flags []int64, i int) bool { return i < len(flags) && flags[i] != 0 }

func vectorizeChildrenStep(in *schedule.Interpreter, step transform.VectorizeChildrenOp, target *ir.Op) error {
	if !target.Has(ir.IsolatedFromAbove) {
		return errors.New("it is not isolated from above, as a function is")
	}
	sweep := Sweep{
		Vectorization: Vectorization{FlattenDepthwise: step.Flatten1dDepthwiseConv()},
		KeepMaps:      step.DisableTransferPermutationMapLoweringPatterns(),
		KeepSums:      step.DisableMultiReductionToContractPatterns(),
		Padding:       step.VectorizePadding(),
	}
	return rewrite.Greedy(in.Rewriter, target, rewrite.NewSet(sweep.Patterns()), rewrite.GreedyOptions{})
}
