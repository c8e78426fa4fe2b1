package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
	"github.com/irscope/irscope/ir/shapes"
)

func interpretation() interp.Support {
	return interp.Support{Ops: ir.Table[interp.Compiler]{
		tensor.Empty:         interp.Giving(runEmpty),
		tensor.Splat:         interp.Giving(runSplat),
		tensor.FromElements:  interp.Giving(shared.FromElements),
		tensor.Generate:      interp.Giving(runGenerate),
		tensor.Extract:       compileExtract,
		tensor.Insert:        interp.Giving(runInsert),
		tensor.Dim:           interp.Giving(shared.Dim),
		tensor.Rank:          interp.Giving(shared.Rank),
		tensor.Cast:          interp.Giving(shared.Cast),
		tensor.Bitcast:       interp.PassOn,
		tensor.ExpandShape:   interp.Giving(runExpandShape).Requiring(shared.GroupsKeepTheirSizes),
		tensor.CollapseShape: interp.Giving(runCollapseShape),
		tensor.Reshape:       interp.Giving(runReshape),
		tensor.ExtractSlice:  interp.Giving(runExtractSlice),
		tensor.InsertSlice:   interp.Giving(runInsertSlice),
		tensor.Pad:           interp.Giving(runPad),
		tensor.Concat:        interp.Giving(runConcat).Requiring(partsFit),
		tensor.Gather:        interp.Giving(runGather),
		tensor.Scatter:       interp.Giving(runScatter),
	}}
}

func runEmpty(x interp.Exec) interp.Value { return shared.Uninitialized(x, x.Operands()) }

func runSplat(x interp.Exec) interp.Value {
	op := tensor.SplatOp{Op: x.Op}
	return x.Splat(x.ResultSizes(op.Sizes()), x.Get(op.Value()))
}

func runGenerate(x interp.Exec) interp.Value {
	sizes := x.ResultSizes(tensor.GenerateOp{Op: x.Op}.Sizes())
	return x.Build(sizes, func(at []int64) interp.Value { return yieldedAt(x, at) })
}

// yieldedAt returns what the op's region yields for a position.
func yieldedAt(x interp.Exec, at []int64) interp.Value {
	return x.RunRegion(x.Entries[0], interp.Indices(at).Elems()...)[0]
}

func compileExtract(_ *interp.Machine, n *interp.Node) interp.Action {
	op := tensor.ExtractOp{Op: n.Op}
	return n.Access(op.Tensor(), op.Indices()).LoadInto(n.Out[0])
}

func runInsert(x interp.Exec) interp.Value {
	op := tensor.InsertOp{Op: x.Op}
	return x.Revise(x.Get(op.Dest()), func(dest interp.Value) { x.Set(dest, x.GetInts(op.Indices()), x.Get(op.Scalar())) })
}

func runExpandShape(x interp.Exec) interp.Value {
	return shared.Reshaped(x, x.GetMixed(shapes.OutputShape(x.Op)))
}

func runCollapseShape(x interp.Exec) interp.Value {
	return shared.Reshaped(x, shapes.GroupsOf(x.Op).Collapse(x.Arg(0).Shape()))
}

func runReshape(x interp.Exec) interp.Value {
	shape := x.Get(tensor.ReshapeOp{Op: x.Op}.Shape())
	return shared.Reshaped(x, x.Ints(shape.Elems()))
}

func runExtractSlice(x interp.Exec) interp.Value {
	op := tensor.ExtractSliceOp{Op: x.Op}
	source := x.Get(op.Source())
	sizes, place := shared.Placer(x.Frame, op.Slice())
	part := x.Build(sizes, func(at []int64) interp.Value { return x.Element(source, place(at)) })
	return interp.Array(shapes.Without(sizes, op.DroppedDims()), part.Elems())
}

func runInsertSlice(x interp.Exec) interp.Value {
	op := tensor.Insertion{Op: x.Op}
	return x.Revise(x.Get(op.Dest()), func(dest interp.Value) { shared.InsertSlice(x.Frame, op, dest) })
}

func runPad(x interp.Exec) interp.Value {
	op := tensor.PadOp{Op: x.Op}
	source, low, high := x.Get(op.Source()), x.GetMixed(op.Low()), x.GetMixed(op.High())
	if interp.HasNegative(low) || interp.HasNegative(high) {
		x.Fail("pads by %v and %v, of which none may be negative", low, high)
	}
	padded := shared.Shifted(shared.Shifted(source.Shape(), 1, low), 1, high)
	return x.Build(padded, func(at []int64) interp.Value {
		if inSource := shared.Shifted(at, -1, low); interp.InBounds(inSource, source.Shape()) {
			return x.Element(source, inSource)
		}
		return yieldedAt(x, at)
	})
}

func partsFit(x interp.Exec) {
	axis, first := int(tensor.ConcatOp{Op: x.Op}.Dim()), x.Arg(0).Shape()
	for _, part := range x.Args() {
		for d, size := range part.Shape() {
			if d != axis && size != first[d] {
				x.Fail("joins sizes %v and %v along dimension %d", first, part.Shape(), axis)
			}
		}
	}
}

func runConcat(x interp.Exec) interp.Value {
	axis, parts := tensor.ConcatOp{Op: x.Op}.Dim(), x.Args()
	shape := slices.Clone(parts[0].Shape())
	for _, part := range parts[1:] {
		shape[axis] += part.Shape()[axis]
	}
	return x.Build(shape, func(at []int64) interp.Value {
		inPart, i := slices.Clone(at), 0
		for inPart[axis] >= parts[i].Shape()[axis] {
			inPart[axis] -= parts[i].Shape()[axis]
			i++
		}
		return x.Element(parts[i], inPart)
	})
}

// An indexing is how a gather or a scatter names slices of a tensor: each row of coordinates fixes some dimensions.
type indexing struct {
	coordinates interp.Value
	dims        []int64
	isUnique    bool
}

// each visits, in the order of a gather's result or a scatter's source, the positions in the whole tensor.
// It returns the shape of the coordinates' rows, and that of one slice.
func (ix indexing) each(m *interp.Machine, whole []int64, visit func(at []int64)) (batch, slice []int64) {
	shape := ix.coordinates.Shape()
	batch, slice = shape[:len(shape)-1], slices.Clone(whole)
	for _, d := range ix.dims {
		slice[d] = 1
	}
	seen := map[int64]bool{}
	for row := range m.Points(batch) {
		for inSlice := range m.Points(slice) {
			at := slices.Clone(inSlice)
			for i, d := range ix.dims {
				at[d] = m.Int(m.Element(ix.coordinates, append(slices.Clone(row), int64(i))))
			}
			visit(at)
			offset := shapes.Linearize(at, whole)
			if seen[offset] && ix.isUnique {
				m.Fail("names %v twice, though it says that its coordinates are unique", at)
			}
			seen[offset] = true
		}
	}
	return batch, slice
}

func runGather(x interp.Exec) interp.Value {
	op := tensor.GatherOp{Op: x.Op}
	source, ix := x.Get(op.Source()), indexing{x.Get(op.Indices()), op.GatherDims(), op.Unique()}
	var elems []interp.Value
	batch, slice := ix.each(x.Machine, source.Shape(), func(at []int64) { elems = append(elems, x.Element(source, at)) })
	if dropsDims := len(batch)+len(slice) > len(x.ResultShape()); dropsDims {
		for _, d := range slices.Backward(ix.dims) {
			slice = slices.Delete(slice, int(d), int(d)+1)
		}
	}
	return interp.Array(slices.Concat(batch, slice), elems)
}

func runScatter(x interp.Exec) interp.Value {
	op := tensor.ScatterOp{Op: x.Op}
	elems, dest := x.Get(op.Source()).Elems(), x.Writable(x.Get(op.Dest()))
	ix := indexing{x.Get(op.Indices()), op.ScatterDims(), op.Unique()}
	ix.each(x.Machine, dest.Shape(), func(at []int64) {
		x.Set(dest, at, elems[0])
		elems = elems[1:]
	})
	return dest
}
