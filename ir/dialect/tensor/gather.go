package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

var coordinates = ir.Param{Name: "indices", Type: ir.RankedTensor.Of(ir.SignlessOrIndex)}

// Gather reads slices at many places.
var Gather = ops.Add(&ir.OpDef{
	Name:    "tensor.gather",
	Summary: "The elements or slices of a tensor at each of the coordinates that another tensor lists.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.RankedTensor}, coordinates},
	Results: rankedResult,
	Attrs:   []ir.AttrParam{{Name: "gather_dims", Kind: ir.I64Array}, ir.Flag("unique")},
	Traits:  ir.NoMemoryEffect,
	Format: "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:` " +
		"functional-type(operands, results)",
	View: ir.ViewAs[GatherOp],
})

// GatherOp is a view of a [Gather].
type GatherOp struct{ *ir.Op }

func (GatherOp) ResultName(int) string     { return "gather" }
func (g GatherOp) Fold(f *ir.Folding) bool { return FoldSplat(f, g.Op) }
func (g GatherOp) Verify() error {
	return verifyGathered(g.Op, "gather_dims", g.Source(), g.Result(0))
}

// Scatter replaces slices at many places.
var Scatter = ops.Add(&ir.OpDef{
	Name:    "tensor.scatter",
	Summary: "A tensor like another, but for the elements or slices at the coordinates that a third lists.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.RankedTensor}, {Name: "dest", Type: ir.RankedTensor}, coordinates},
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("dest")}},
	Attrs:   []ir.AttrParam{{Name: "scatter_dims", Kind: ir.I64Array}, ir.Flag("unique")},
	Traits:  ir.NoMemoryEffect,
	Format: "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? " +
		"attr-dict `:` functional-type(operands, results)",
	View: ir.ViewAs[ScatterOp],
})

// ScatterOp is a view of a [Scatter].
type ScatterOp struct{ *ir.Op }

func (ScatterOp) ResultName(int) string { return "scatter" }

func (s ScatterOp) Verify() error {
	if !s.Unique() {
		return s.Errorf("needs 'unique', the promise that no coordinate comes twice")
	}
	return verifyGathered(s.Op, "scatter_dims", s.Dest(), s.Source())
}

// verifyGathered checks that parts is what the op's coordinates pick from whole.
func verifyGathered(op *ir.Op, attr string, whole, parts *ir.Value) error {
	dims, indices := op.IntsAttr(attr), shapes.Of(op.Input("indices"))
	if len(dims) == 0 || !slices.IsSorted(dims) || !shapes.AreDistinctDims(dims, shapes.Rank(whole)) {
		return op.Errorf("needs '%s' to list dimensions of %v in increasing order, but has %v", attr, whole.Type(), dims)
	}
	if len(indices) == 0 || indices[len(indices)-1] != int64(len(dims)) {
		return op.Errorf("needs indices whose last size is %d, the length of '%s'", len(dims), attr)
	}
	// Each coordinate picks a slice. The dimensions that it fixes have the size 1 there, or are left out.
	full := slices.Clone(indices[:len(indices)-1])
	reduced := slices.Clone(full)
	for dim, size := range shapes.Of(whole) {
		if slices.Contains(dims, int64(dim)) {
			full = append(full, 1)
		} else {
			full, reduced = append(full, size), append(reduced, size)
		}
	}
	if t := TypeOf(parts); t != WithShape(whole, full) && t != WithShape(whole, reduced) {
		return op.Errorf("moves a %v or a %v, but has %v", WithShape(whole, full), WithShape(whole, reduced), t)
	}
	return nil
}
