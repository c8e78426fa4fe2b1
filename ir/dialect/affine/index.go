package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// DelinearizeIndex splits an index into digits.
var DelinearizeIndex = ops.Add(&ir.OpDef{
	Name:    "affine.delinearize_index",
	Summary: "Splits a linear index into one index for each dimension of a shape.",
	Inputs:  []ir.Param{{Name: "linear", Type: ir.IndexOnly}, shapes.Indices("basis")},
	Results: []ir.Param{shapes.Indices("digits")},
	Attrs:   []ir.AttrParam{{Name: "static_basis", Kind: ir.I64Array}},
	Traits:  ir.NoMemoryEffect,
	View:    ir.ViewAs[RadixOp],
})

// LinearizeIndex joins digits into an index.
var LinearizeIndex = ops.Add(&ir.OpDef{
	Name:    "affine.linearize_index",
	Summary: "Joins one index for each dimension of a shape into a linear index.",
	Inputs:  []ir.Param{shapes.Indices("digits"), shapes.Indices("basis")},
	Results: []ir.Param{{Name: "linear", Type: ir.IndexOnly}},
	Attrs: []ir.AttrParam{
		{Name: "static_basis", Kind: ir.I64Array},
		{Name: "disjoint", Default: ir.NewBool(false), Kind: ir.AttrSuch("a flag", func(a ir.Attr) bool {
			return a == ir.Unit || ir.BoolKind.Admits(a)
		})},
	},
	Traits: ir.Pure,
	View:   ir.ViewAs[RadixOp],
})

// RadixOp is a view of a [DelinearizeIndex] or a [LinearizeIndex]. Both relate a
// number to its digits in a mixed radix, whose basis may omit the first digit's bound.
// In the basis (24, 60), the number 135 has the digits 2 and 15.
type RadixOp struct{ *ir.Op }

// NewDelinearize inserts an op that splits an index into a number of digits.
func NewDelinearize(b *ir.Builder, linear *ir.Value, basis []ir.Mixed, digits int) []*ir.Value {
	state := radixState([]*ir.Value{linear}, basis)
	state.Types = indexTypes(digits)
	return b.Create(DelinearizeIndex, state).Results()
}

// NewLinearize inserts an op that joins digits. They are disjoint if each is known to be within its bound.
func NewLinearize(b *ir.Builder, digits []*ir.Value, basis []ir.Mixed, disjoint bool) *ir.Value {
	state := radixState(digits, basis)
	state.Attrs = append(state.Attrs, ir.Named("disjoint", ir.UnitIf(disjoint)))
	return b.Create(LinearizeIndex, state).Result(0)
}

func radixState(inputs []*ir.Value, basis []ir.Mixed) ir.State {
	static, dynamic := ir.SplitMixed(basis)
	return ir.State{
		Groups: [][]*ir.Value{inputs, dynamic},
		Attrs:  []ir.NamedAttr{ir.Named("static_basis", ir.NewDenseArray(ir.I64, static...))},
	}
}

// Linear returns the index that the digits make up.
func (r RadixOp) Linear() *ir.Value {
	if r.Def == DelinearizeIndex {
		return r.Operand(0)
	}
	return r.Result(0)
}

func (r RadixOp) dynamicBasis() []*ir.Value { return r.InputGroup(1) }

// Digits returns the index of each dimension, outermost first.
func (r RadixOp) Digits() []*ir.Value {
	if r.Def == DelinearizeIndex {
		return r.Results()
	}
	return r.InputGroup(0)
}

// Basis returns the bounds of the digits as they are written.
func (r RadixOp) Basis() []ir.Mixed { return ir.JoinMixed(r.StaticBasis(), r.dynamicBasis()) }

// HasOuterBound reports whether the basis bounds the first digit too.
func (r RadixOp) HasOuterBound() bool { return len(r.StaticBasis()) == len(r.Digits()) }

// InnerBasis returns the bounds of all digits but the first, which alone decide the result.
func (r RadixOp) InnerBasis() []ir.Mixed {
	basis := r.Basis()
	return basis[len(basis)-max(len(r.Digits())-1, 0):]
}

// PaddedBasis returns a bound for each digit. The first is the zero Mixed if it is omitted.
func (r RadixOp) PaddedBasis() []ir.Mixed {
	if r.HasOuterBound() {
		return r.Basis()
	}
	return slices.Insert(r.Basis(), 0, ir.Mixed{})
}

// IsDisjoint reports whether a [LinearizeIndex] promises that each digit is within its bound.
func (r RadixOp) IsDisjoint() bool {
	return r.Attr("disjoint") == ir.Unit || r.IntAttr("disjoint") != 0
}

// Speculatable holds for a [DelinearizeIndex] that divides only by constants, which are positive.
func (r RadixOp) Speculatable() bool { return len(r.dynamicBasis()) == 0 }

func (r RadixOp) Verify() error {
	static, digits := r.StaticBasis(), len(r.Digits())
	isNotPositive := func(n int64) bool { return n <= 0 && n != ir.Dynamic }
	switch {
	case digits != len(static) && digits != len(static)+1:
		return r.Errorf("has %d indices and a basis of %d, but needs a bound for each, except perhaps the first",
			digits, len(static))
	case ir.CountDynamic(static) != len(r.dynamicBasis()):
		return r.Errorf("needs an operand for each dynamic entry of its basis")
	case r.Def == DelinearizeIndex && slices.ContainsFunc(static, isNotPositive):
		return r.Errorf("needs a basis of positive numbers")
	}
	return nil
}

func (r RadixOp) Fold(f *ir.Folding) bool {
	if r.foldBasis(f) {
		return true
	}
	digits := r.Digits()
	switch {
	case len(digits) == 1:
		return f.ToValue(r.Operand(0))
	case len(digits) == 0:
		return r.Def == LinearizeIndex && f.ToAttr(ir.NewIndex(0))
	case len(r.dynamicBasis()) > 0 || !areAllInts(f.Constants):
		return false
	}
	basis, _ := ir.SplitMixed(r.InnerBasis())
	linear := f.Constants[0].(*ir.IntAttr).Int64()
	if r.Def == LinearizeIndex {
		for i, bound := range basis {
			linear = linear*bound + f.Constants[1+i].(*ir.IntAttr).Int64()
		}
		return f.ToAttr(ir.NewIndex(linear))
	}
	results := make([]ir.Mixed, len(digits))
	for i, bound := range slices.Backward(basis) {
		results[1+i] = ir.Static(num.Mod(linear, bound))
		linear = num.FloorDiv(linear, bound)
	}
	results[0] = ir.Static(linear)
	return f.To(results...)
}

// foldBasis writes out the bounds that are positive constants.
func (r RadixOp) foldBasis(f *ir.Folding) bool {
	basis, changed := r.Basis(), false
	for i, bound := range basis {
		if n, ok := bound.Int(); ok && n > 0 && bound.Value != nil {
			basis[i], changed = ir.Static(n), true
		}
	}
	return changed && f.InPlace(func() {
		static, dynamic := ir.SplitMixed(basis)
		r.SetInputs("basis", dynamic...)
		r.SetAttr("static_basis", ir.NewDenseArray(ir.I64, static...))
	})
}

func (RadixOp) Parse(p *syntax.Parser, s *syntax.State) {
	if s.Def == DelinearizeIndex {
		s.Input("linear", p.Operand())
		p.Expect("into")
	} else {
		s.Set("disjoint", ir.UnitIf(p.Accept("disjoint")))
		s.Input("digits", p.OperandList("[", "]")...)
		p.Expect("by")
	}
	static, dynamic := p.MixedList("(", ")")
	s.Input("basis", dynamic...)
	s.Set("static_basis", ir.NewDenseArray(ir.I64, static...))
	s.AttrDict()
	p.Expect(":")
	s.Types(s.Def.Results[0].Name, p.Types()...)
}

func (r RadixOp) Print(p *syntax.Printer) {
	switch {
	case r.Def == DelinearizeIndex:
		p.Print(" ", r.Linear(), " into ")
	case r.IsDisjoint():
		p.Print(" disjoint [", r.Digits(), "] by ")
	default:
		p.Print(" [", r.Digits(), "] by ")
	}
	p.MixedList("(", ")", r.StaticBasis(), r.dynamicBasis())
	p.AttrDict(r.Op, "static_basis", "disjoint")
	p.Print(" : ", ir.TypesOf(r.Results()))
}
