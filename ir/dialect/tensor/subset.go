package tensor

import "github.com/irscope/irscope/ir"

// The boxes that the ops on slices touch, for the pass that hoists them out of loops.

func (e ExtractSliceOp) Subset() (ir.Subset, bool) {
	slice := e.Slice()
	return ir.Subset{Whole: e.Use(0), Offsets: slice.Offsets, Sizes: slice.Sizes, Strides: slice.Strides}, true
}

func (i InsertSliceOp) Subset() (ir.Subset, bool) {
	slice := i.Slice()
	return ir.Subset{Inserted: i.Use(0), Whole: i.Use(1), Offsets: slice.Offsets, Sizes: slice.Sizes, Strides: slice.Strides}, true
}
