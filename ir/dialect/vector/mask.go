package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// ConstantMask is true in a box of constant size at the origin.
var ConstantMask = ops.Add(&ir.OpDef{
	Name:    "vector.constant_mask",
	Summary: "A mask that is true below a constant bound in each dimension.",
	Results: result(anyMask),
	Attrs:   []ir.AttrParam{{Name: "mask_dim_sizes", Kind: ir.I64Array}},
	Traits:  ir.Pure,
	Format:  "$mask_dim_sizes attr-dict `:` type($result)",
	View:    ir.ViewAs[ConstantMaskOp],
})

// ConstantMaskOp is a view of a [ConstantMask].
type ConstantMaskOp struct{ *ir.Op }

// NewConstantMask inserts a [ConstantMask]. If any bound is 0, all become so.
func NewConstantMask(b *ir.Builder, t ir.Type, bounds []int64) *ir.Value {
	if slices.Contains(bounds, 0) {
		bounds = make([]int64, len(bounds))
	}
	return create(b, ConstantMask, t, nil, i64Array("mask_dim_sizes", bounds))
}

// Bounds returns how many leading elements are true in each dimension.
func (m ConstantMaskOp) Bounds() []int64 { return m.IntsAttr("mask_dim_sizes") }

// MaskDims returns the dimensions that a mask op has bounds for: a mask of rank 0 has one.
func MaskDims(t ir.Type) []Dim {
	if dims := DimsOf(t); len(dims) > 0 {
		return dims
	}
	return []Dim{Unit}
}

func verifyBoundCount(op *ir.Op, count int) error {
	if want := len(MaskDims(op.Type())); count != want {
		return op.Errorf("needs %s for %v, but has %d", ir.Plural(want, "bound"), op.Type(), count)
	}
	return nil
}

func (m ConstantMaskOp) Verify() error {
	bounds := m.Bounds()
	if err := verifyBoundCount(m.Op, len(bounds)); err != nil {
		return err
	}
	for i, dim := range MaskDims(m.Type()) {
		switch bound := bounds[i]; {
		case bound < 0 || bound > dim.Size:
			return m.Errorf("has the bound %d in dimension %d, which is outside %v", bound, i, m.Type())
		case dim.Scalable && bound != 0 && bound != dim.Size:
			return m.Errorf("must be true in all or none of the scalable dimension %d", i)
		case (bound == 0) != (bounds[0] == 0):
			return m.Errorf("has a bound of 0, so all its bounds must be 0")
		}
	}
	return nil
}

// CreateMask is true in a box at the origin.
var CreateMask = ops.Add(&ir.OpDef{
	Name:    "vector.create_mask",
	Summary: "A mask that is true below a bound in each dimension.",
	Inputs:  []ir.Param{shapes.Indices("bounds")},
	Results: result(anyMask),
	Traits:  ir.Pure,
	Format:  "$bounds attr-dict `:` type($result)",
	View:    ir.ViewAs[CreateMaskOp],
})

// CreateMaskOp is a view of a [CreateMask].
type CreateMaskOp struct{ *ir.Op }

func (m CreateMaskOp) Verify() error { return verifyBoundCount(m.Op, m.NumOperands()) }

// Uniform reports whether a mask is known to be all true or all false, and which.
func Uniform(mask *ir.Value) (value, known bool) {
	if scalar, ok := ir.ScalarOf(ir.ConstantOf(mask)).(*ir.IntAttr); ok {
		return !scalar.Value.IsZero(), true
	}
	if constant, ok := ir.DefinedBy[ConstantMaskOp](mask); ok {
		bounds := constant.Bounds()
		whole := slices.EqualFunc(bounds, MaskDims(mask.Type()), func(bound int64, dim Dim) bool {
			return bound == dim.Size
		})
		return whole, whole || bounds[0] == 0
	}
	if created, ok := ir.DefinedBy[CreateMaskOp](mask); ok {
		for _, bound := range created.Bounds() {
			if n, isConstant := ir.ConstantInt(bound); isConstant && n <= 0 {
				return false, true
			}
		}
	}
	return false, false
}

// A Maskable op may stand in a [Mask], which switches off some of its lanes.
type Maskable interface{ MaskType() *ir.VectorType }

// Yield ends the region of a [Mask].
var Yield = ops.Add(&ir.OpDef{
	Name:    "vector.yield",
	Summary: "Gives the results of a vector.mask.",
	Inputs:  []ir.Param{{Name: "operands", Arity: ir.Variadic}},
	Traits:  ir.Pure | ir.Terminator | ir.ReturnLike,
	Format:  "attr-dict ($operands^ `:` type($operands))?",
})

// Mask runs one op on the lanes that a mask enables.
var Mask = ops.Add(&ir.OpDef{
	Name:    "vector.mask",
	Summary: "Runs the op in its region only on the lanes that a mask enables.",
	Inputs:  []ir.Param{{Name: "mask", Type: laneMask}, {Name: "passthru", Arity: ir.Optional}},
	Results: []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Regions: []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Traits:  ir.RecursiveEffects | ir.NoRegionArguments | ir.AltersBody,
	View:    ir.ViewAs[MaskOp],
})

// MaskOp is a view of a [Mask].
type MaskOp struct{ *ir.Op }

// Masked inserts a [Mask] around the op that build inserts, and returns it. If
// mask is nil it returns that op itself.
func Masked(b *ir.Builder, mask *ir.Value, build func() *ir.Op) *ir.Op {
	if mask == nil {
		return build()
	}
	region := &ir.Region{}
	region.Insert(ir.NewBlock(b.Loc), nil)
	var results []*ir.Value
	b.Within(ir.AtEnd(region.Entry()), func() {
		results = build().Results()
		b.Do(Yield, results...)
	})
	return b.Create(Mask, ir.State{Operands: []*ir.Value{mask}, Types: ir.TypesOf(results),
		Regions: []*ir.Region{region}})
}

// Masking returns the mask of the [Mask] that op stands in, and that op. If
// there is none it returns nil and op itself: either way, what a rewrite must replace.
func Masking(op *ir.Op) (mask *ir.Value, root *ir.Op) {
	if parent := op.Parent(); parent.Is(Mask) {
		return parent.Operand(0), parent
	}
	return nil, op
}

// IsMasked reports whether op stands in a [Mask].
func IsMasked(op *ir.Op) bool { return op.Parent().Is(Mask) }

// Inner returns the op that is masked, or nil if the region only yields.
func (m MaskOp) Inner() *ir.Op { return m.Body().Last().Prev() }

func (m MaskOp) VerifyRegions() error {
	yield := m.Body().Last()
	if !yield.Is(Yield) || !ir.SameTypes(yield.Operands(), m.Results()) {
		return m.Errorf("must end its region by yielding values of its result types, %v", ir.TypesOf(m.Results()))
	}
	inner := m.Inner()
	if passthru := m.Passthru(); passthru != nil {
		fitsResult := m.NumResults() == 1 && passthru.Type() == m.Type()
		mayHaveOne := inner == nil || inner.Is(TransferRead) || inner.Is(Gather)
		if !fitsResult || !mayHaveOne {
			return m.Errorf("can have a passthru value only for a read or gather that gives a vector of that type")
		}
	}
	if inner == nil {
		return nil
	}
	maskable, ok := ir.As[Maskable](inner)
	switch {
	case inner.Prev() != nil:
		return m.Errorf("can mask only one op")
	case !ok:
		return m.Errorf("can't mask '%s'", inner.Name())
	case !slices.Equal(yield.Operands(), inner.Results()):
		return m.Errorf("must yield exactly the results of the op that it masks")
	case m.Mask().Type() != ir.Type(maskable.MaskType()):
		return m.Errorf("has a mask of type %v, but '%s' needs %v", m.Mask().Type(), inner.Name(),
			maskable.MaskType())
	}
	return nil
}

func (MaskOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Input("mask", p.Operand())
	if p.Accept(",") {
		s.Input("passthru", p.Operand())
	}
	region := s.Region()
	if region.Empty() {
		region.Insert(&ir.Block{}, nil)
	}
	if last := region.Last().Last(); !last.Is(Yield) {
		var results []*ir.Value
		if last != nil {
			results = last.Results()
		}
		p.Builder.Loc = s.Loc
		region.Last().Insert(p.Builder.Detached(Yield, ir.State{Operands: results}), nil)
	}
	s.AttrDict()
	p.Expect(":")
	s.Types("mask", p.Type())
	results := p.OptionalArrowTypes()
	s.Types("results", results...)
	if len(s.Operands("passthru")) > 0 {
		s.Types("passthru", results[:min(1, len(results))]...)
	}
}

func (m MaskOp) Print(p *syntax.Printer) {
	p.Print(" ", m.Operands(), " { ")
	p.Inline(m.Body().First())
	p.Str(" }")
	p.AttrDict(m.Op)
	p.Print(" : ", m.Mask().Type())
	p.OptionalArrowTypes(m.Results())
}
