package transform

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

var scalableSizes = ir.AttrParam{Name: "scalable_sizes", Kind: ir.BoolArray, Default: ir.NewDenseArray(ir.I1),
	Optional: true}

func packed(name string) ir.Param {
	return ir.Param{Name: name, Type: AnyHandle, Arity: ir.Optional, Effect: ir.Read}
}

// The ops that tile and fuse.
var (
	TileFor = define("structured.tile_using_for",
		"Computes each target tile by tile, in an scf.for for each size but 0.", Consumes, sized(&ir.OpDef{
			View:    viewSized[TileForOp],
			Results: Handles("tiled_linalg_op", "loops..."),
			Attrs:   []ir.AttrParam{array("interchange"), scalableSizes},
			Format: "$target `tile_sizes` custom<Scalable>($sizes, $static_sizes, $scalable_sizes) " +
				"(`interchange` `=` $interchange^)?" + signature,
		}, "sizes"))
	TileForall = define("structured.tile_using_forall",
		"Computes each target in parallel tiles, of a given size or number.", Consumes, withPacked(sized(&ir.OpDef{
			View:    viewSized[TileForallOp],
			Results: Handles("tiled_op", "forall_op"),
			Attrs:   []ir.AttrParam{optional("mapping", ir.ArrayKind)},
			Format: "$target " +
				"oilist(`num_threads` custom<Packed>($packed_num_threads, $num_threads, $static_num_threads) | " +
				"`tile_sizes` custom<Packed>($packed_tile_sizes, $tile_sizes, $static_tile_sizes)) " +
				"(`(` `mapping` `=` $mapping^ `)`)?" + signature,
		}, "num_threads", "tile_sizes")))
	TileReduction = define("structured.tile_reduction_using_for",
		"Reduces tile by tile into partial results, and then merges those.", Consumes, &ir.OpDef{
			View:    ViewAs[TileReductionOp],
			Results: Handles("fill_op...", "split_op", "combining_op", "for_op"),
			Attrs:   []ir.AttrParam{list("reduction_dims"), list("tile_sizes")},
			Format:  "$target (`reduction_dims` `=` $reduction_dims^)? `by` `tile_sizes` `=` $tile_sizes" + signature,
		})
	Fuse = define("structured.fuse", "Tiles each target, and computes the tiles of its operands within the loops too.",
		Consumes, sized(&ir.OpDef{
			View:    viewSized[FuseOp],
			Results: Handles("transformed", "loops..."),
			Attrs:   []ir.AttrParam{ir.Flag("apply_cleanup"), ir.Flag("use_forall")},
			Format: "$target oilist(`tile_sizes`" + sizes("tile_sizes") + "| `interchange`" +
				sizes("tile_interchange") + ")" + signature,
		}, "tile_sizes", "tile_interchange"))
	FuseInto = define("structured.fuse_into_containing_op",
		"Computes within a loop the part of each target that a trip uses.", Consumes, &ir.OpDef{
			View:    ViewAs[FuseIntoOp],
			Inputs:  []ir.Param{Edits("containing_op")},
			Results: Handles("fused_op", "new_containing_op"),
			Format:  "$target `into` $containing_op" + signature,
		})
)

func withPacked(def *ir.OpDef) *ir.OpDef {
	def.Inputs = append(def.Inputs, packed("packed_num_threads"), packed("packed_tile_sizes"))
	return def
}

// oneToOne adds an op that replaces each target by one op.
func oneToOne(name, summary string) *ir.OpDef { return oneToOneWith(name, summary, nil) }

func oneToOneWith(name, summary string, view func(*ir.Op) any, options ...ir.AttrParam) *ir.OpDef {
	return define("structured."+name, summary, Consumes, &ir.OpDef{Results: Handles("transformed"), Attrs: options, View: view})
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
		Consumes, &ir.OpDef{
			View:    ViewAs[InterchangeOp],
			Results: Handles("transformed"),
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
		Consumes, sized(&ir.OpDef{
			View:    viewSized[PadOp],
			Results: Handles("padded", "pad", "copy"),
			Attrs: []ir.AttrParam{
				preset("padding_values", ir.ArrayKind, ir.NewArray()), list("padding_dimensions"), list("nofold_flags"),
				preset("transpose_paddings", ir.ListOf(ir.I64List), ir.NewArray()),
				preset("copy_back_op", ir.StringKind, ir.NewString("bufferization.materialize_in_destination")),
			},
			Format: "$target oilist(`pad_to_multiple_of`" + sizes("pad_to_multiple_of") + ")" + signature,
		}, "pad_to_multiple_of"))
	HoistPad = define("structured.hoist_pad", "Pads all the tiles of some loops ahead of them, into one packed tensor.",
		Consumes, &ir.OpDef{
			View:    ViewAs[HoistPadOp],
			Results: Handles("transformed"),
			Attrs:   []ir.AttrParam{{Name: "num_loops", Kind: ir.I64Kind}, array("transpose")},
			Format:  "$target `by` $num_loops `loops` (`,` `transpose` `by` $transpose^)?" + signature,
		})
	Pack = define("structured.pack",
		"Lays the operands of each target out in tiles, with a new inner loop for each size but 0.", Consumes,
		sized(&ir.OpDef{
			View:    viewSized[PackOp],
			Results: Handles("packed_op"),
			Format:  "$target `packed_sizes` `=`" + sizes("packed_sizes") + signature,
		}, "packed_sizes"))
	LowerPack = define("structured.lower_pack", "Rewrites each linalg.pack as a pad, an expansion and a transposition.",
		Consumes, &ir.OpDef{
			View:    ViewAs[LowerPackOp],
			Results: Handles("pad_op", "expand_shape_op", "transpose_op"),
			Attrs:   []ir.AttrParam{Boolean("lowerPadLikeWithInsertSlice", true)},
		})
	LowerUnpack = define("structured.lower_unpack",
		"Rewrites each linalg.unpack as a transposition, a collapse and a slice.", Consumes, &ir.OpDef{
			View:    ViewAs[LowerUnpackOp],
			Results: Handles("empty_op", "transpose_op", "collapse_shape_op", "extract_slice_op"),
			Attrs:   []ir.AttrParam{Boolean("lowerUnpadLikeWithExtractSlice", true)},
		})
	Promote = oneToOneWith("promote", "Copies the subviews that each target works on into small buffers of their own.",
		ViewAs[PromoteOp],
		list("operands_to_promote"), preset("use_full_tile_buffers", ir.ListOf(ir.BoolKind), ir.NewArray()),
		ir.Flag("use_full_tiles_by_default"), ir.Flag("use_original_subview_size"), ir.Flag("use_alloca"),
		optional("memory_space", ir.AnyAttr), optional("alignment", ir.I64Kind))
)

// The ops that make vectors.
var (
	Vectorize = define("structured.vectorize",
		"Rewrites each target on vectors, which are masked if they are larger than it.", Consumes, sized(&ir.OpDef{
			View: viewSized[VectorizeOp],
			Attrs: []ir.AttrParam{ir.Flag("vectorize_nd_extract"), ir.Flag("assume_dynamic_dims_match_vec_sizes"),
				scalableSizes},
			Format: "$target " +
				"oilist(`vector_sizes` custom<Scalable>($vector_sizes, $static_vector_sizes, $scalable_sizes))" +
				targetType + " (`,` type($vector_sizes)^)?",
		}, "vector_sizes"))
	VectorizeChildren = oneToOneWith("vectorize_children_and_apply_patterns",
		"Vectorizes all that has a static shape within each target, and finds contractions.", ViewAs[VectorizeChildrenOp],
		ir.Flag("vectorize_padding"), ir.Flag("vectorize_nd_extract"), ir.Flag("flatten_1d_depthwise_conv"),
		ir.Flag("disable_multi_reduction_to_contract_patterns"),
		ir.Flag("disable_transfer_permutation_map_lowering_patterns"))
	HoistTransfers = oneToOneWith("hoist_redundant_vector_transfers",
		"Keeps in registers the vectors that a loop reads and writes on every trip.", nil,
		ir.Flag("verify_non_zero_trip"))
)

// The views of these ops.
type (
	TileForOp    struct{ SizedOp }
	TileForallOp struct{ SizedOp }
	FuseOp       struct{ SizedOp }
	PadOp        struct{ SizedOp }
	PackOp       struct{ SizedOp }
	VectorizeOp  struct{ SizedOp }

	TileReductionOp     struct{ StepOp }
	FuseIntoOp          struct{ StepOp }
	InterchangeOp       struct{ StepOp }
	HoistPadOp          struct{ StepOp }
	LowerPackOp         struct{ StepOp }
	LowerUnpackOp       struct{ StepOp }
	PromoteOp           struct{ StepOp }
	VectorizeChildrenOp struct{ StepOp }
)

// Sizes returns the size of a tile in each loop.
func (t TileForOp) Sizes() SizeList { return t.list("sizes") }

// NumThreads returns the number of tiles in each loop.
func (t TileForallOp) NumThreads() SizeList { return t.list("num_threads") }

// TileSizes returns the size of a tile in each loop.
func (t TileForallOp) TileSizes() SizeList { return t.list("tile_sizes") }

// TileSizes returns the size of a tile in each loop.
func (f FuseOp) TileSizes() SizeList { return f.list("tile_sizes") }

// TileInterchange returns the order in which the loops over tiles nest.
func (f FuseOp) TileInterchange() SizeList { return f.list("tile_interchange") }

// PadToMultipleOf returns what the size of each padded loop is rounded up to a multiple of.
func (p PadOp) PadToMultipleOf() SizeList { return p.list("pad_to_multiple_of") }

// PackedSizes returns the size of a tile in each loop.
func (p PackOp) PackedSizes() SizeList { return p.list("packed_sizes") }

// VectorSizes returns the size of the vectors in each loop.
func (v VectorizeOp) VectorSizes() SizeList { return v.list("vector_sizes") }

func (t TileForOp) Verify() error {
	if err := t.SizedOp.Verify(); err != nil {
		return err
	}
	return t.verifyLoopResults(t.Sizes())
}

func (f FuseOp) Verify() error {
	if err := f.SizedOp.Verify(); err != nil || f.UseForall() {
		return err
	}
	return f.verifyLoopResults(f.TileSizes())
}

func (t TileForallOp) Verify() error {
	if err := t.SizedOp.Verify(); err != nil {
		return err
	}
	counts, sizes := t.NumThreads(), t.TileSizes()
	isPacked := counts.Packed != nil || sizes.Packed != nil
	hasOneList := (len(counts.Static) > 0) != (len(sizes.Static) > 0)
	if !isPacked && !hasOneList {
		return t.Errorf("needs either 'num_threads' or 'tile_sizes'")
	}
	return nil
}

// Mapping returns what the threads are mapped to, or nil.
func (t TileForallOp) Mapping() ir.Attr { return t.Attr("mapping") }

// Alignment returns that of the buffers, or nil.
func (p PromoteOp) Alignment() ir.Attr { return p.Attr("alignment") }

// UsesFullTile reports whether an operand becomes its whole buffer, and not just the part that is copied into.
func (p PromoteOp) UsesFullTile(operand int) bool {
	if listed := p.IntsAttr("use_full_tile_buffers"); operand < len(listed) {
		return listed[operand] != 0
	}
	return p.UseFullTilesByDefault()
}
