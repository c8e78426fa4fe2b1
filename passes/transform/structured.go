package transform

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	linalgpasses "github.com/irscope/irscope/passes/dialect/linalg"
	vectorpasses "github.com/irscope/irscope/passes/dialect/vector"
)

func addStructuredSteps(t *ir.Table[step]) {
	t.Set(transform.TileFor, rewriting(tileFor))
	t.Set(transform.TileForall, rewriting(tileForall))
	t.Set(transform.TileReduction, onNest(tileReduction))
	t.Set(transform.Fuse, rewriting(tileAndFuse))
	t.Set(transform.FuseInto, fuseInto)

	t.Set(transform.Generalize, onNest(func(in *interpreter, _ *ir.Op, s linalg.Structured) ([][]*ir.Op, error) {
		return apart(linalgpasses.Generalize(in.Rewriter, s).Op), nil
	}))
	t.Set(transform.Specialize, onNest(specialize))
	t.Set(transform.Interchange, onNest(func(in *interpreter, op *ir.Op, s linalg.Structured) ([][]*ir.Op, error) {
		return apart(s.Op), linalgpasses.Interchange(in.Rewriter, s, op.IntsAttr("iterator_interchange"))
	}))
	t.Set(transform.Decompose, onNest(func(in *interpreter, _ *ir.Op, s linalg.Structured) ([][]*ir.Op, error) {
		return single(linalgpasses.DropWindow(in.Rewriter, s))
	}))
	t.Set(transform.DecomposeComposite, only(linalg.Softmax, func(in *interpreter, _, target *ir.Op) ([][]*ir.Op, error) {
		return single(linalgpasses.DecomposeSoftmax(in.Rewriter, target))
	}))
	t.Set(transform.ToLoops, onNest(toLoops))

	t.Set(transform.Pad, onNest(pad))
	t.Set(transform.HoistPad, only(tensor.Pad, func(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
		return single(linalgpasses.HoistPad(in.Rewriter, tensor.PadOp{Op: target}, int(op.IntAttr("num_loops")),
			op.IntsAttr("transpose")))
	}))
	t.Set(transform.Pack, onNest(pack))
	t.Set(transform.LowerPack, only(linalg.Pack, func(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
		made, err := linalgpasses.LowerPack(in.Rewriter, linalg.Relayout{Op: target},
			op.IntAttr("lowerPadLikeWithInsertSlice") != 0)
		return apart(made...), err
	}))
	t.Set(transform.LowerUnpack, only(linalg.Unpack, func(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
		return apart(linalgpasses.LowerUnpack(in.Rewriter, linalg.Relayout{Op: target},
			op.IntAttr("lowerUnpadLikeWithExtractSlice") != 0)...), nil
	}))
	t.Set(transform.Promote, onNest(promote))

	t.Set(transform.Vectorize, rewriting(vectorize))
	t.Set(transform.VectorizeChildren, each(vectorizeChildren))
	t.Set(transform.HoistTransfers, each(func(in *interpreter, _, target *ir.Op) ([][]*ir.Op, error) {
		vectorpasses.HoistTransfers(in.Run, target, true)
		return apart(target), nil
	}))
}

func single(op *ir.Op, err error) ([][]*ir.Op, error) { return apart(op), err }

// onNest is like [rewriting], for targets that must be structured ops.
func onNest(act func(in *interpreter, op *ir.Op, target linalg.Structured) ([][]*ir.Op, error)) step {
	return rewriting(func(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
		if s, ok := linalg.AsStructured(target); ok {
			return act(in, op, s)
		}
		return nil, errors.New("it is not a structured op of linalg")
	})
}

// only is like [rewriting], for targets that must be of one kind.
func only(def *ir.OpDef, act action) step {
	return rewriting(func(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
		if !target.Is(def) {
			return nil, fmt.Errorf("it is not a '%s'", def.Name)
		}
		return act(in, op, target)
	})
}

// sizes returns a list of sizes of a step. A parameter in it gives a number, and a handle the result of a payload op.
func (in *interpreter) sizes(op *ir.Op, name string, target *ir.Op) (list []ir.Mixed, err error) {
	if op.Def.InputIndex("packed_"+name) >= 0 && op.Input("packed_"+name) != nil {
		return sizesIn(in.get(op.Input("packed_"+name)), target)
	}
	handles := op.Inputs(name)
	for _, n := range op.IntsAttr("static_" + name) {
		if n != ir.Dynamic {
			list = append(list, ir.Static(n))
			continue
		}
		given, err := sizesIn(in.get(handles[0]), target)
		if targets := in.handles[op.Operand(0)].ops; len(given) == len(targets) && slices.Contains(targets, target) {
			given = given[slices.Index(targets, target):][:1]
		}
		if err != nil || len(given) != 1 {
			return nil, errors.Join(err,
				fmt.Errorf("each handle among the %s must stand for one size, or one for each target", name))
		}
		list, handles = append(list, given[0]), handles[1:]
	}
	return list, nil
}

func sizesIn(p payload, target *ir.Op) (list []ir.Mixed, err error) {
	for _, param := range p.params {
		n, ok := param.(*ir.IntAttr)
		if !ok {
			return nil, fmt.Errorf("the size %v is not an integer", param)
		}
		list = append(list, ir.Static(n.Int64()))
	}
	for _, op := range p.ops {
		if !ir.HaveTypes(op.Results(), []ir.Type{ir.Index}) || !new(ir.Dominance).Available(op.Result(0), target) {
			return nil, fmt.Errorf("'%s' does not give one index ahead of the target", op.Name())
		}
		list = append(list, ir.Mixed{Value: op.Result(0)})
	}
	return list, nil
}

// numbers is like [interpreter.sizes], for a list of constants.
func (in *interpreter) numbers(op *ir.Op, name string, target *ir.Op) ([]int64, error) {
	list, err := in.sizes(op, name, target)
	shapes.FoldConstants(list, 0)
	if err == nil && slices.Contains(shapes.StaticOf(list), ir.Dynamic) {
		err = fmt.Errorf("the %s must be constants", name)
	}
	return shapes.StaticOf(list), err
}

func loopsOf(tiled linalgpasses.Tiled, err error) ([][]*ir.Op, error) {
	return apart(append([]*ir.Op{tiled.Op}, tiled.Loops...)...), err
}

func tileFor(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	sizes, err := in.sizes(op, "sizes", target)
	if err != nil {
		return nil, err
	}
	for i, scalable := range op.IntsAttr("scalable_sizes") {
		if scalable != 0 && i < len(sizes) {
			sizes[i] = ir.Mixed{Value: in.Make(arith.MulI, arith.ValueOf(&in.Builder, sizes[i]), in.Make(vector.VScale))}
		}
	}
	return loopsOf(linalgpasses.Tile(in.Rewriter, target,
		linalgpasses.Tiling{Sizes: sizes, Order: op.IntsAttr("interchange")}))
}

func tileForall(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	counts, err := in.sizes(op, "num_threads", target)
	sizes, err2 := in.sizes(op, "tile_sizes", target)
	err = errors.Join(err, err2)
	if err != nil {
		return nil, err
	}
	tiling := linalgpasses.Tiling{Sizes: append(counts, sizes...), Parallel: true, ByCount: len(counts) > 0,
		Mapping: op.Attr("mapping")}
	tiled, err := linalgpasses.Tile(in.Rewriter, target, tiling)
	return [][]*ir.Op{{tiled.Op}, tiled.Loops}, err
}

func tileReduction(in *interpreter, op *ir.Op, s linalg.Structured) ([][]*ir.Op, error) {
	split, err := linalgpasses.TileReduction(in.Rewriter, s, shapes.Statics(op.IntsAttr("tile_sizes")),
		op.IntsAttr("reduction_dims"))
	if err != nil {
		return nil, err
	}
	return apart(slices.Concat(split.Fills, []*ir.Op{split.Op}, split.Merges, split.Loops[:1])...), nil
}

func tileAndFuse(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	sizes, err := in.sizes(op, "tile_sizes", target)
	order, err2 := in.numbers(op, "tile_interchange", target)
	err = errors.Join(err, err2)
	if err != nil {
		return nil, err
	}
	if op.HasAttr("apply_cleanup") {
		in.Remark(op, "fuses through no slice or reshape that apply_cleanup would first fold away")
	}
	return loopsOf(linalgpasses.TileAndFuse(in.Rewriter, target,
		linalgpasses.Tiling{Sizes: sizes, Order: order, Parallel: op.HasAttr("use_forall")}))
}

// fuseInto takes first the producers that the loop uses, since fusing one may bring uses of another into it.
func fuseInto(in *interpreter, op *ir.Op) ([]payload, error) {
	loops, producers := in.get(op.Operand(1)).ops, in.targets(op)
	if len(loops) != 1 {
		return nil, refusal{op.Errorf("needs one op to fuse into, but has %d", len(loops))}
	}
	var fused []*ir.Op
	for len(producers) > 0 {
		isUsed := func(v *ir.Value) bool { return slices.ContainsFunc(v.Users(), loops[0].Contains) }
		i := max(0, slices.IndexFunc(producers, func(producer *ir.Op) bool {
			return slices.ContainsFunc(producer.Results(), isUsed)
		}))
		made, err := in.rewrite(op, producers[i], func(in *interpreter, _, producer *ir.Op) ([][]*ir.Op, error) {
			tiles, err := linalgpasses.FuseInto(in.Rewriter, producer, loops[0])
			return [][]*ir.Op{tiles}, err
		})
		if err != nil {
			return nil, refuse(op, producers[i], err)
		}
		done := producers[i]
		fused = append(fused, made[0]...)
		producers = slices.DeleteFunc(producers, func(other *ir.Op) bool { return other == done })
	}
	return []payload{{ops: fused}, {ops: loops}}, nil
}

func specialize(in *interpreter, _ *ir.Op, s linalg.Structured) ([][]*ir.Op, error) {
	if !s.Is(linalg.Generic) {
		return apart(s.Op), nil
	}
	if named := linalgpasses.Specialize(in.Rewriter, s); named != nil {
		return apart(named), nil
	}
	return nil, errors.New("no named op does the same")
}

func toLoops(in *interpreter, _ *ir.Op, s linalg.Structured) ([][]*ir.Op, error) {
	if loops, ok := linalgpasses.SpellOut(in.Rewriter, s, linalgpasses.ForLoops); ok {
		return [][]*ir.Op{loops}, nil
	}
	return nil, errors.New("it works on tensors, which must be bufferized first")
}

func pad(in *interpreter, op *ir.Op, s linalg.Structured) ([][]*ir.Op, error) {
	multiples, err := in.numbers(op, "pad_to_multiple_of", s.Op)
	how := linalgpasses.Padding{
		Values: op.ArrayAttr("padding_values"), Loops: op.IntsAttr("padding_dimensions"),
		Multiples: multiples, Keep: op.IntsAttr("nofold_flags"),
	}
	for _, order := range op.ArrayAttr("transpose_paddings") {
		if !slices.IsSorted(ir.IntsOf(order)) {
			err = errors.New("its paddings can't be transposed here; transform.structured.hoist_pad does that")
		}
	}
	switch name := op.StringAttr("copy_back_op"); name {
	case linalg.Copy.Name, bufferization.Materialize.Name:
		how.CopyBack = in.Manager.Registry.Dialects.Op(name)
	case "none":
	default:
		err = fmt.Errorf("'%s' is not an op to copy back with", name)
	}
	if err != nil {
		return nil, err
	}
	padded, err := linalgpasses.Pad(in.Rewriter, s, how)
	return [][]*ir.Op{{padded.Op}, padded.Pads, padded.Copies}, err
}

func pack(in *interpreter, op *ir.Op, s linalg.Structured) ([][]*ir.Op, error) {
	sizes, err := in.sizes(op, "packed_sizes", s.Op)
	if err != nil {
		return nil, err
	}
	return single(linalgpasses.Pack(in.Rewriter, s, sizes))
}

func promote(in *interpreter, op *ir.Op, s linalg.Structured) ([][]*ir.Op, error) {
	full := op.IntsAttr("use_full_tile_buffers")
	return apart(s.Op), linalgpasses.Promote(in.Rewriter, s, linalgpasses.Promotion{
		Operands: op.IntsAttr("operands_to_promote"),
		Full: func(i int) bool {
			return i < len(full) && full[i] != 0 || i >= len(full) && op.HasAttr("use_full_tiles_by_default")
		},
		ExactSize: op.HasAttr("use_original_subview_size"),
		OnStack:   op.HasAttr("use_alloca"),
		Space:     op.Attr("memory_space"),
		Alignment: op.Attr("alignment"),
	})
}

func vectorize(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	sizes, err := in.numbers(op, "vector_sizes", target)
	if err != nil {
		return nil, err
	}
	how := linalgpasses.Vectorization{Exact: op.HasAttr("assume_dynamic_dims_match_vec_sizes")}
	scalable := op.IntsAttr("scalable_sizes")
	for i, size := range sizes {
		how.Sizes = append(how.Sizes, vector.Dim{Size: size, Scalable: i < len(scalable) && scalable[i] != 0})
	}
	return nil, linalgpasses.Vectorize(in.Rewriter, target, how)
}

func vectorizeChildren(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	if !target.Has(ir.IsolatedFromAbove) {
		return nil, errors.New("it is not isolated from above, as a function is")
	}
	patterns := linalgpasses.Sweep{
		Vectorization: linalgpasses.Vectorization{FlattenDepthwise: op.HasAttr("flatten_1d_depthwise_conv")},
		KeepMaps:      op.HasAttr("disable_transfer_permutation_map_lowering_patterns"),
		KeepSums:      op.HasAttr("disable_multi_reduction_to_contract_patterns"),
		Padding:       op.HasAttr("vectorize_padding"),
	}.Patterns()
	return apart(target), rewrite.Greedy(in.Rewriter, target, rewrite.NewSet(patterns), rewrite.GreedyOptions{})
}
