package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// The promises that a [GEP] may make about its arithmetic.
const (
	inBoundsBit = 1 << iota
	NoOffsetWrap
	NoAddressWrap
	InBounds = inBoundsBit | NoOffsetWrap
)

// DynamicIndex marks the indices of a [GEP] that are operands.
const DynamicIndex = -1 << 31

// GEP computes an address.
var GEP = ops.Add(&ir.OpDef{
	Name:    "llvm.getelementptr",
	Summary: "The address of an element: the first index steps over whole elements, the others into them.",
	Inputs:  []ir.Param{{Name: "base", Type: pointerLike}, {Name: "indices", Type: intLike, Arity: ir.Variadic}},
	Results: result(pointerLike),
	Attrs: []ir.AttrParam{
		{Name: "rawConstantIndices", Kind: ir.I32Array},
		{Name: ElemType, Kind: ir.TypeKind},
		{Name: "noWrapFlags", Kind: ir.I32Kind, Default: ir.NewInt(ir.I32, 0)},
	},
	Traits: ir.Pure,
	View:   ir.ViewAs[GEPOp],
})

// GEPOp is a view of a [GEP].
type GEPOp struct{ *ir.Op }

var oneDynamicIndex = ir.NewDenseArray(ir.I32, DynamicIndex)

// Advance inserts a [GEP] that steps over a number of elements. With a vector of counts it
// gives a vector of pointers.
func Advance(b *ir.Builder, base *ir.Value, elem ir.Type, count *ir.Value, flags int64) *ir.Value {
	return newGEP(b, ir.WithElem(count.Type(), base.Type()), elem, oneDynamicIndex, flags, base, count)
}

// NewGEP inserts a [GEP]. Each [DynamicIndex] among the indices stands for the next of the values.
func NewGEP(b *ir.Builder, base *ir.Value, elem ir.Type, indices []int64, values ...*ir.Value) *ir.Value {
	return newGEP(b, base.Type(), elem, ir.NewDenseArray(ir.I32, indices...), 0, append([]*ir.Value{base}, values...)...)
}

func newGEP(b *ir.Builder, t, elem ir.Type, indices ir.Attr, flags int64, operands ...*ir.Value) *ir.Value {
	return b.Create(GEP, ir.State{Operands: operands, Types: []ir.Type{t}, Attrs: []ir.NamedAttr{
		ir.Named("rawConstantIndices", indices),
		ir.Named(ElemType, ir.NewType(elem)),
		ir.Named("noWrapFlags", ir.NewInt(ir.I32, flags)),
	}}).Result(0)
}

// RawIndices returns the indices, with [DynamicIndex] for each that is an operand.
func (g GEPOp) RawIndices() []int64 { return g.Properties()[0].(*ir.DenseArrayAttr).Values }

// ViewSource returns the base pointer.
func (g GEPOp) ViewSource() *ir.Value { return g.Base() }

func (g GEPOp) Verify() error {
	t, operands := g.ElemType(), 1
	for i, index := range g.RawIndices() {
		if index == DynamicIndex {
			operands++
		}
		if i == 0 {
			continue
		}
		t = Indexed(t, index)
		if t == nil {
			return g.Errorf("can't apply its index #%d to %v; a struct needs a constant that names a field", i,
				g.ElemType())
		}
	}
	if operands != g.NumOperands() {
		return g.Errorf("needs %s for its indices, but has %d", ir.Plural(operands-1, "operand"), g.NumOperands()-1)
	}
	return nil
}

// Indexed returns the type that an index of a [GEP], other than its first, steps into, or nil.
func Indexed(t ir.Type, index int64) ir.Type {
	switch t := t.(type) {
	case *ArrayType:
		return t.Elem
	case *ir.VectorType:
		return t.Elem
	}
	return Member(t, index)
}

// Fold removes a step of zero, and writes small constant indices into the op.
func (g GEPOp) Fold(f *ir.Folding) bool {
	indices := slices.Clone(g.RawIndices())
	kept := []*ir.Value{g.Base()}
	operand := 0
	for i, index := range indices {
		if index != DynamicIndex {
			continue
		}
		operand++
		if constant, ok := smallIndex(f.Constants[operand]); ok {
			indices[i] = constant
		} else {
			kept = append(kept, g.Operand(operand))
		}
	}
	staysPut := len(indices) == 1 && indices[0] == 0
	if staysPut && g.Base().Type() == g.Type() {
		return f.ToValue(g.Base())
	}
	if len(kept) == g.NumOperands() {
		return false
	}
	return f.InPlace(func() {
		g.SetOperands(kept)
		g.Properties()[0] = ir.NewDenseArray(ir.I32, indices...)
	})
}

// smallIndex returns the value of a constant, if it is an integer that MLIR's form of the op has room for.
func smallIndex(constant ir.Attr) (int64, bool) {
	const limit = 1 << 28
	integer, ok := constant.(*ir.IntAttr)
	if !ok {
		return 0, false
	}
	return integer.Value.Int64(), integer.Int64() >= -limit && integer.Int64() < limit
}

var wrapKeywords = [...]struct {
	keyword string
	bits    int64
}{{"inbounds", InBounds}, {"nusw", NoOffsetWrap}, {"nuw", NoAddressWrap}}

func (GEPOp) Parse(p *syntax.Parser, s *syntax.State) {
	flags := int64(0)
	for more := true; more; more = p.Accept("|") {
		for _, flag := range wrapKeywords {
			if p.Accept(flag.keyword) {
				flags |= flag.bits
			}
		}
	}
	s.Set("noWrapFlags", ir.NewInt(ir.I32, flags))
	s.Input("base", p.Operand())
	indices, values := p.MixedList("[", "]")
	for i, index := range indices {
		if index == ir.Dynamic {
			indices[i] = DynamicIndex
		} else if index != int64(int32(index)) {
			s.Fail("has the constant index %d, which does not fit in 32 bits", index)
		}
	}
	s.Input("indices", values...)
	s.Set("rawConstantIndices", ir.NewDenseArray(ir.I32, indices...))
	s.AttrDict()
	p.Expect(":")
	signature := p.FunctionType()
	if len(signature.Inputs) == 0 {
		s.Fail("needs a type for its base")
	}
	s.Types("base", signature.Inputs[0])
	s.Types("indices", signature.Inputs[1:]...)
	s.Types("res", signature.Results...)
	p.Expect(",")
	s.Set(ElemType, ir.NewType(p.Type()))
}

func (g GEPOp) Print(p *syntax.Printer) {
	flags, separator := g.NoWrapFlags(), " "
	for _, flag := range wrapKeywords {
		if flags&flag.bits == flag.bits {
			p.Str(separator)
			p.Str(flag.keyword)
			flags, separator = flags&^flag.bits, "|"
		}
	}
	p.Print(" ", g.Base(), "[")
	values := g.Indices()
	for i, index := range g.RawIndices() {
		p.Comma(i)
		if index == DynamicIndex {
			p.Value(values[0])
			values = values[1:]
		} else {
			p.Int(index)
		}
	}
	p.Str("]")
	p.AttrDict(g.Op, "rawConstantIndices", ElemType, "noWrapFlags")
	p.Str(" : ")
	p.FunctionalType(g.Operands(), g.Results())
	p.Print(", ", g.ElemType())
}
