package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
	"github.com/irscope/irscope/ir/scalar"
)

func interpretation() interp.Support {
	return interp.Support{IsInexact: roundsInAnyOrder, Ops: ir.Table[interp.Compiler]{
		vector.Broadcast:       interp.Giving(runBroadcast),
		vector.FromElements:    interp.Giving(shared.FromElements),
		vector.ToElements:      interp.Doing(func(x interp.Exec) { x.Give(x.Arg(0).Elems()...) }),
		vector.Step:            interp.Once(shared.Step),
		vector.VScale:          interp.Giving(shared.VScale),
		vector.FMA:             interp.Elementwise(scalar.FMA),
		vector.Extract:         compileExtract,
		vector.Insert:          compileInsert,
		vector.ShapeCast:       interp.Giving(func(x interp.Exec) interp.Value { return shared.Reshaped(x, x.ResultShape()) }),
		vector.Bitcast:         interp.Giving(shared.Bitcast),
		vector.Shuffle:         compileShuffle,
		vector.Interleave:      interp.Giving(shared.Interleave),
		vector.Deinterleave:    interp.Doing(func(x interp.Exec) { x.Give(shared.Deinterleave(x.Arg(0), x.ResultShape())) }),
		vector.Transpose:       interp.Giving(runTranspose),
		vector.ExtractSlice:    interp.Giving(runExtractSlice),
		vector.InsertSlice:     interp.Giving(runInsertSlice),
		vector.ScalableExtract: interp.Giving(runScalableExtract),
		vector.ScalableInsert:  interp.Giving(runScalableInsert),
		vector.Print:           interp.Doing(runPrint),

		vector.ConstantMask: interp.Once(runConstantMask),
		vector.CreateMask:   interp.Giving(runCreateMask),
		vector.Mask:         interp.Doing(runMask),

		vector.Reduction:      interp.Giving(runReduction),
		vector.MultiReduction: interp.Giving(runMultiReduction),
		vector.Contract:       interp.Giving(runContract),
		vector.OuterProduct:   interp.Giving(runOuterProduct),
		vector.Scan:           interp.Doing(runScan),

		vector.Load:          interp.Compiler(compileLoad).Assuming(accessIsAligned).Assuming(lanesHaveDimensions),
		vector.Store:         interp.Compiler(compileStore).Assuming(accessIsAligned).Assuming(lanesHaveDimensions),
		vector.MaskedLoad:    maskedAccess(consecutiveLanes).Assuming(accessIsAligned).Assuming(lanesHaveDimensions),
		vector.MaskedStore:   maskedAccess(consecutiveLanes).Assuming(accessIsAligned).Assuming(lanesHaveDimensions),
		vector.ExpandLoad:    maskedAccess(compactLanes).Assuming(lanesHaveDimensions),
		vector.CompressStore: maskedAccess(compactLanes).Assuming(lanesHaveDimensions),
		vector.Gather:        maskedAccess(scatteredLanes),
		vector.Scatter:       maskedAccess(scatteredLanes).Requiring(lanesAreDistinct),
		vector.TransferRead:  ofEqualWidths(compileTransferRead),
		vector.TransferWrite: ofEqualWidths(compileTransferWrite),
		vector.TypeCast:      interp.Giving(runTypeCast),
	}}
}

func runBroadcast(x interp.Exec) interp.Value {
	source := x.Arg(0)
	if !source.IsArray() {
		return x.Splat(x.ResultShape(), source)
	}
	return shared.Rearranged(x, source, func(at, from []int64) {
		added := len(at) - len(from)
		for d, size := range source.Shape() {
			from[d] = at[added+d] % size // 0 in a dimension that is stretched
		}
	})
}

func compileExtract(_ *interp.Machine, n *interp.Node) interp.Action {
	return shared.Extract(n, vector.ExtractOp{Op: n.Op}.Source(), vector.Position(n.Op))
}

func compileInsert(_ *interp.Machine, n *interp.Node) interp.Action {
	op := vector.InsertOp{Op: n.Op}
	return shared.Insert(n, op.Value(), op.Dest(), vector.Position(n.Op))
}

func compileShuffle(_ *interp.Machine, n *interp.Node) interp.Action {
	return shared.Shuffle(n, vector.ShuffleOp{Op: n.Op}.Mask())
}

func runTranspose(x interp.Exec) interp.Value {
	permutation := vector.TransposeOp{Op: x.Op}.Permutation()
	return shared.Rearranged(x, x.Arg(0), func(at, from []int64) {
		for d, inSource := range permutation {
			from[inSource] = at[d]
		}
	})
}

func runExtractSlice(x interp.Exec) interp.Value {
	offsets := vector.ExtractSliceOp{Op: x.Op}.Offsets()
	return shared.Rearranged(x, x.Arg(0), func(at, from []int64) {
		for d, offset := range offsets {
			from[d] = offset + at[d]
		}
	})
}

func runInsertSlice(x interp.Exec) interp.Value {
	op := vector.InsertSliceOp{Op: x.Op}
	return shared.Overlay(x, x.Get(op.Value()), x.Get(op.Dest()), op.Offsets())
}

func runScalableExtract(x interp.Exec) interp.Value {
	return shared.Subvector(x, x.Arg(0), vector.ScalableRunOp{Op: x.Op}.Pos())
}

func runScalableInsert(x interp.Exec) interp.Value {
	part, dest := x.Arg(0), x.Arg(1)
	return shared.Overlay(x, part, dest, []int64{vector.ScalableRunOp{Op: x.Op}.Pos()})
}

func runConstantMask(x interp.Exec) interp.Value {
	return shared.MaskBelow(x, vector.ConstantMaskOp{Op: x.Op}.MaskDimSizes())
}

func runCreateMask(x interp.Exec) interp.Value {
	bounds := x.Ints(x.Args())
	x.AssumeModest(bounds...)
	return shared.MaskBelow(x, bounds)
}

// runMask runs the op in a vector.mask, which finds out by itself which of its lanes are on: see [enclosingMask].
func runMask(x interp.Exec) {
	op := vector.MaskOp{Op: x.Op}
	x.YieldFrom(0)
	if op.Passthru() == nil {
		return
	}
	mask, computed, passthru := x.Get(op.Mask()), x.Given(0), x.Get(op.Passthru())
	x.Give(x.Build(x.ResultShape(), func(at []int64) interp.Value {
		if x.IsTrue(x.Element(mask, at)) {
			return x.Element(computed, at)
		}
		return x.Element(passthru, at)
	}))
}

// A laneMask says which lanes are on. In the zero one, all are.
type laneMask struct{ lanes interp.Value }

// enclosingMask returns the mask of the vector.mask around an op, if there is one.
func enclosingMask(f *interp.Frame, op *ir.Op) laneMask {
	if parent := op.Parent(); parent.Is(vector.Mask) {
		return laneMask{f.Get(vector.MaskOp{Op: parent}.Mask())}
	}
	return laneMask{}
}

func (mask laneMask) isOn(m *interp.Machine, lane []int64) bool {
	return !mask.lanes.IsArray() || m.IsTrue(m.Element(mask.lanes, lane))
}

func runPrint(x interp.Exec) {
	op := vector.PrintOp{Op: x.Op}
	if op.PrintsString() {
		x.Print([]byte(op.StringLiteral()))
		return
	}
	var text []byte
	if source := op.Source(); source != nil {
		text = appendPrinted(x.Machine, text, ir.ElemOf(source.Type()), x.Get(source))
	}
	punctuation := [...]string{vector.Newline: "\n", vector.Comma: ", ", vector.Open: "( ", vector.Close: " )"}
	x.Print(append(text, punctuation[op.Punctuation()]...))
}

func appendPrinted(m *interp.Machine, text []byte, t ir.Type, v interp.Value) []byte {
	switch {
	case !v.IsArray():
		return m.AppendNumber(text, t, v)
	case len(v.Shape()) == 0:
		return appendRows(m, text, t, []int64{1}, v.Elems())
	}
	return appendRows(m, text, t, v.Shape(), v.Elems())
}

func appendRows(m *interp.Machine, text []byte, t ir.Type, shape []int64, elems []interp.Value) []byte {
	if len(shape) == 0 {
		return m.AppendNumber(text, t, elems[0])
	}
	text = append(text, "( "...)
	rowLength := int64(len(elems)) / shape[0]
	for i := range shape[0] {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = appendRows(m, text, t, shape[1:], elems[i*rowLength:(i+1)*rowLength])
	}
	return append(text, " )"...)
}
