package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// Pad puts a border around a tensor.
var Pad = ops.Add(&ir.OpDef{
	Name:    "tensor.pad",
	Summary: "A tensor with more elements before and after it in each dimension, which the region yields.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.RankedTensor}, shapes.Indices("low"), shapes.Indices("high")},
	Results: rankedResult,
	Attrs: []ir.AttrParam{
		{Name: "static_low", Kind: ir.I64Array},
		{Name: "static_high", Kind: ir.I64Array},
		ir.Flag("nofold"),
	},
	Regions:    []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Traits:     ir.RecursivelyPure | ir.ChecksSizes,
	Terminator: Yield,
	Format: "$source (`nofold` $nofold^)? `low` `` custom<MixedList>($low, $static_low) " +
		"`high` `` custom<MixedList>($high, $static_high) $body attr-dict `:` type($source) `to` type($result)",
	View: ir.ViewAs[PadOp],
})

// PadOp is a view of a [Pad].
type PadOp struct{ *ir.Op }

// NewPad inserts a padding whose region is still empty. If t is nil it is inferred.
func NewPad(b *ir.Builder, t ir.Type, source *ir.Value, low, high []ir.Mixed, nofold bool) PadOp {
	staticLow, dynamicLow := ir.SplitMixed(low)
	staticHigh, dynamicHigh := ir.SplitMixed(high)
	if t == nil {
		t = WithShape(source, PaddedShape(shapes.Of(source), staticLow, staticHigh))
	}
	return PadOp{b.Create(Pad, ir.State{
		Groups: [][]*ir.Value{{source}, dynamicLow, dynamicHigh},
		Types:  []ir.Type{t},
		Attrs: []ir.NamedAttr{
			ir.Named("static_low", ir.NewDenseArray(ir.I64, staticLow...)),
			ir.Named("static_high", ir.NewDenseArray(ir.I64, staticHigh...)),
			ir.Named("nofold", ir.UnitIf(nofold)),
		},
	})}
}

// PaddedShape returns the sizes of a shape with its border.
func PaddedShape(shape, low, high []int64) []int64 {
	padded := make([]int64, len(shape))
	for dim, size := range shape {
		padded[dim] = ir.AddSizes(size, ir.AddSizes(low[dim], high[dim]))
	}
	return padded
}

// Low returns the number of elements that come before the source in each dimension.
func (p PadOp) Low() []ir.Mixed { return ir.JoinMixed(p.StaticLow(), p.Inputs("low")) }

// High returns the number of elements that come after the source in each dimension.
func (p PadOp) High() []ir.Mixed { return ir.JoinMixed(p.StaticHigh(), p.Inputs("high")) }

// Filler returns the value of every new element, or nil if that may depend on
// its indices. A constant may stand within the region.
func (p PadOp) Filler() *ir.Value {
	if v := p.Body().Last().Operand(0); ir.ConstantOf(v) != nil || !p.Encloses(v) {
		return v
	}
	return nil
}

// FillerOutside is like [PadOp.Filler], but inserts a copy of a constant that stands within the region.
func (p PadOp) FillerOutside(b *ir.Builder) *ir.Value {
	v := p.Filler()
	if v != nil && p.Encloses(v) {
		return b.Clone(v.Op(), nil).Result(0)
	}
	return v
}

func (PadOp) ResultName(int) string  { return "padded" }
func (p PadOp) VerifyRegions() error { return verifyElementRegion(p.Op) }

// Speculatable holds if the widths of the border are constants, and none is negative.
func (p PadOp) Speculatable() bool {
	mayBeNegative := func(n int64) bool { return n < 0 } // as ir.Dynamic is
	return !p.hasWidth(mayBeNegative)
}

func (p PadOp) hasWidth(such func(n int64) bool) bool {
	return slices.ContainsFunc(p.StaticLow(), such) || slices.ContainsFunc(p.StaticHigh(), such)
}

func (p PadOp) Verify() error {
	source := TypeOf(p.Source())
	for _, side := range [...]string{"low", "high"} {
		static := p.IntsAttr("static_" + side)
		if len(static) != source.Rank() {
			return p.Errorf("needs a %s padding for each of the %d dimensions of %v, but has %d", side, source.Rank(),
				source, len(static))
		}
		if err := shapes.VerifyMixed(p.Op, side+" paddings", static, p.Inputs(side)); err != nil {
			return err
		}
	}
	want := PaddedShape(source.Shape, p.StaticLow(), p.StaticHigh())
	if !shapes.Refines(shapes.Of(p.Result(0)), want) || ir.ElemOf(p.Type()) != source.Elem {
		return p.Errorf("pads its source to the sizes %s, but has the result %v", shapes.Text(want), p.Type())
	}
	return nil
}

// Fold drops a padding whose result has the static type of its source, so that it adds nothing.
func (p PadOp) Fold(f *ir.Folding) bool {
	// A negative width could take from one end what the other gains.
	shifts := p.hasWidth(func(n int64) bool { return n < 0 && n != ir.Dynamic })
	if !ir.ShapeOf(p.Type()).IsStatic() || p.Nofold() || shifts {
		return false
	}
	return f.ToValue(p.Source())
}

func (p PadOp) ReifySizes(b *ir.Builder, _ int) []ir.Mixed {
	low, high := p.Low(), p.High()
	return reifyEach(p.Result(0), func(dim int) ir.Mixed {
		sum := expr.Dim(0).Add(expr.Dim(1)).Add(expr.Dim(2))
		return affine.Compute(b, sum, SizeOf(b, p.Source(), dim), low[dim], high[dim])
	})
}
