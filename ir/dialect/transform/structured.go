package transform

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

var scalableSizes = ir.AttrParam{Name: "scalable_sizes", Kind: ir.BoolArray, Default: ir.NewDenseArray(ir.I1),
	Optional: true}

func packed(name string) ir.Param {
	return ir.Param{Name: name, Type: anyHandle, Arity: ir.Optional, Effect: ir.Read}
}

// The ops that tile and fuse.
var (
	TileFor = define("structured.tile_using_for",
		"Computes each target tile by tile, in an scf.for for each size but 0.", consumes, sized(&ir.OpDef{
			Results: handles("tiled_linalg_op", "loops..."),
			Attrs:   []ir.AttrParam{array("interchange"), scalableSizes},
			Format: "$target `tile_sizes` custom<Scalable>($sizes, $static_sizes, $scalable_sizes) " +
				"(`interchange` `=` $interchange^)?" + signature,
		}, "sizes"))
	TileForall = define("structured.tile_using_forall",
		"Computes each target in parallel tiles, of a given size or number.", consumes, withPacked(sized(&ir.OpDef{
			Results: handles("tiled_op", "forall_op"),
			Attrs:   []ir.AttrParam{optional("mapping", ir.ArrayKind)},
			Format: "$target " +
				"oilist(`num_threads` custom<Packed>($packed_num_threads, $num_threads, $static_num_threads) | " +
				"`tile_sizes` custom<Packed>($packed_tile_sizes, $tile_sizes, $static_tile_sizes)) " +
				"(`(` `mapping` `=` $mapping^ `)`)?" + signature,
		}, "num_threads", "tile_sizes")))
	TileReduction = define("structured.tile_reduction_using_for",
		"Reduces tile by tile into partial results, and then merges those.", consumes, &ir.OpDef{
			Results: handles("fill_op...", "split_op", "combining_op", "for_op"),
			Attrs:   []ir.AttrParam{list("reduction_dims"), list("tile_sizes")},
			Format:  "$target (`reduction_dims` `=` $reduction_dims^)? `by` `tile_sizes` `=` $tile_sizes" + signature,
		})
	Fuse = define("structured.fuse", "Tiles each target, and computes the tiles of its operands within the loops too.",
		consumes, sized(&ir.OpDef{
			Results: handles("transformed", "loops..."),
			Attrs:   []ir.AttrParam{ir.Flag("apply_cleanup"), ir.Flag("use_forall")},
			Format: "$target oilist(`tile_sizes`" + sizes("tile_sizes") + "| `interchange`" +
				sizes("tile_interchange") + ")" + signature,
		}, "tile_sizes", "tile_interchange"))
	FuseInto = define("structured.fuse_into_containing_op",
		"Computes within a loop the part of each target that a trip uses.", consumes, &ir.OpDef{
			Inputs:  []ir.Param{edits("containing_op")},
			Results: handles("fused_op", "new_containing_op"),
			Format:  "$target `into` $containing_op" + signature,
		})
)

func withPacked(def *ir.OpDef) *ir.OpDef {
	def.Inputs = append(def.Inputs, packed("packed_num_threads"), packed("packed_tile_sizes"))
	return def
}

// oneToOne adds an op that replaces each target by one op.
func oneToOne(name, summary string, attrs ...ir.AttrParam) *ir.OpDef {
	return define("structured."+name, summary, consumes, &ir.OpDef{Results: handles("transformed"), Attrs: attrs})
}

// The ops that change the form of structured ops.
var (
	Generalize = oneToOne("generalize", "Rewrites each target as a linalg.generic.")
	Specialize = oneToOne("specialize", "Rewrites each target as a named op.")
	Decompose  = oneToOne("decompose",
		"Rewrites each 2-D convolution or pooling of one row, or one column, as a 1-D one.")
	DecomposeComposite = oneToOne("decompose_interface", "Rewrites each softmax as the loop nests that it stands for.")
	ToLoops            = oneToOne("convert_to_loops", "Spells each target out as scf.for loops.")
	Interchange        = define("structured.interchange", "Puts the loops of each linalg.generic in another order.",
		consumes, &ir.OpDef{
			Results: handles("transformed"),
			Attrs: []ir.AttrParam{{Name: "iterator_interchange", Default: ir.NewDenseArray(ir.I64), Optional: true,
				Kind: ir.AttrKind{
					Desc: "a permutation", ArrayOf: ir.I64, Allows: func(a ir.Attr) bool {
						return shapes.AreDistinctDims(ir.IntsOf(a), len(ir.IntsOf(a)))
					},
				}}},
			Format: "$target (`iterator_interchange` `=` $iterator_interchange^)?" + signature,
		})
)

// The ops that change where the operands of structured ops are kept.
var (
	Pad = define("structured.pad", "Pads the operands of each target to static sizes, and cuts its results back.",
		consumes, sized(&ir.OpDef{
			Results: handles("padded", "pad", "copy"),
			Attrs: []ir.AttrParam{
				preset("padding_values", ir.ArrayKind, ir.NewArray()), list("padding_dimensions"), list("nofold_flags"),
				preset("transpose_paddings", ir.ListOf(ir.I64List), ir.NewArray()),
				preset("copy_back_op", ir.StringKind, ir.NewString("bufferization.materialize_in_destination")),
			},
			Format: "$target oilist(`pad_to_multiple_of`" + sizes("pad_to_multiple_of") + ")" + signature,
		}, "pad_to_multiple_of"))
	HoistPad = define("structured.hoist_pad", "Pads all the tiles of some loops ahead of them, into one packed tensor.",
		consumes, &ir.OpDef{
			Results: handles("transformed"),
			Attrs:   []ir.AttrParam{{Name: "num_loops", Kind: ir.I64Kind}, array("transpose")},
			Format:  "$target `by` $num_loops `loops` (`,` `transpose` `by` $transpose^)?" + signature,
		})
	Pack = define("structured.pack",
		"Lays the operands of each target out in tiles, with a new inner loop for each size but 0.", consumes,
		sized(&ir.OpDef{
			Results: handles("packed_op"),
			Format:  "$target `packed_sizes` `=`" + sizes("packed_sizes") + signature,
		}, "packed_sizes"))
	LowerPack = define("structured.lower_pack", "Rewrites each linalg.pack as a pad, an expansion and a transposition.",
		consumes, &ir.OpDef{
			Results: handles("pad_op", "expand_shape_op", "transpose_op"),
			Attrs:   []ir.AttrParam{boolean("lowerPadLikeWithInsertSlice", true)},
		})
	LowerUnpack = define("structured.lower_unpack",
		"Rewrites each linalg.unpack as a transposition, a collapse and a slice.", consumes, &ir.OpDef{
			Results: handles("empty_op", "transpose_op", "collapse_shape_op", "extract_slice_op"),
			Attrs:   []ir.AttrParam{boolean("lowerUnpadLikeWithExtractSlice", true)},
		})
	Promote = oneToOne("promote", "Copies the subviews that each target works on into small buffers of their own.",
		list("operands_to_promote"), preset("use_full_tile_buffers", ir.ListOf(ir.BoolKind), ir.NewArray()),
		ir.Flag("use_full_tiles_by_default"), ir.Flag("use_original_subview_size"), ir.Flag("use_alloca"),
		optional("memory_space", ir.AnyAttr), optional("alignment", ir.I64Kind))
)

// The ops that make vectors.
var (
	Vectorize = define("structured.vectorize",
		"Rewrites each target on vectors, which are masked if they are larger than it.", consumes, sized(&ir.OpDef{
			Attrs: []ir.AttrParam{ir.Flag("vectorize_nd_extract"), ir.Flag("assume_dynamic_dims_match_vec_sizes"),
				scalableSizes},
			Format: "$target " +
				"oilist(`vector_sizes` custom<Scalable>($vector_sizes, $static_vector_sizes, $scalable_sizes))" +
				targetType + " (`,` type($vector_sizes)^)?",
		}, "vector_sizes"))
	VectorizeChildren = oneToOne("vectorize_children_and_apply_patterns",
		"Vectorizes all that has a static shape within each target, and finds contractions.",
		ir.Flag("vectorize_padding"), ir.Flag("vectorize_nd_extract"), ir.Flag("flatten_1d_depthwise_conv"),
		ir.Flag("disable_multi_reduction_to_contract_patterns"),
		ir.Flag("disable_transfer_permutation_map_lowering_patterns"))
	HoistTransfers = oneToOne("hoist_redundant_vector_transfers",
		"Keeps in registers the vectors that a loop reads and writes on every trip.",
		ir.Flag("verify_non_zero_trip"))
)
