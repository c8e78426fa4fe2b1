package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

var iteratorTypes = &ir.Enum{Name: "vector.iterator_type", Cases: []string{"parallel", "reduction"}}

// Contract generalizes the dot and matrix products.
var Contract = ops.Add(&ir.OpDef{
	Name:    "vector.contract",
	Summary: "Multiplies two vectors and combines the products into an accumulator, as its indexing maps say.",
	Inputs: []ir.Param{{Name: "lhs", Type: withDims}, {Name: "rhs", Type: withDims},
		{Name: "acc", Type: ir.SameAs("result")}},
	Results: result(ir.AnyType),
	Attrs: []ir.AttrParam{
		{Name: "indexing_maps", Kind: ir.MapList},
		{Name: "iterator_types", Kind: ir.ListOf(iteratorTypes.Kind())},
		defaultKind,
	},
	Traits: ir.Pure,
	View:   ir.ViewAs[ContractOp],
})

// ContractOp is a view of a [Contract].
type ContractOp struct{ *ir.Op }

// NewContract inserts a [Contract], given a map for each operand and which of their dimensions are reduced.
func NewContract(b *ir.Builder, kind Kind, lhs, rhs, acc *ir.Value, maps []*expr.Map, reduced []bool) *ir.Value {
	iterators := make([]ir.Attr, len(reduced))
	for i := range reduced {
		iterators[i] = iteratorTypes.Attr(0)
		if reduced[i] {
			iterators[i] = iteratorTypes.Attr(1)
		}
	}
	return create(b, Contract, acc.Type(), []*ir.Value{lhs, rhs, acc}, kind.attr(),
		ir.Named("indexing_maps", ir.NewArray(ir.NewMap(maps[0]), ir.NewMap(maps[1]), ir.NewMap(maps[2]))),
		ir.Named("iterator_types", ir.NewArray(iterators...)))
}

// Maps returns a new list of the maps from the loops to each operand.
func (c ContractOp) Maps() (maps []*expr.Map) {
	for _, m := range c.IndexingMaps() {
		maps = append(maps, m.(*ir.MapAttr).Map)
	}
	return maps
}

// Reduced marks the loops whose products are combined.
func (c ContractOp) Reduced() (reduced []bool) {
	for _, iterator := range c.IteratorTypes() {
		reduced = append(reduced, iterator.(*ir.EnumAttr).Value != 0)
	}
	return reduced
}

// Loops returns the extent of each loop.
func (c ContractOp) Loops() []Dim {
	loops := make([]Dim, len(c.IteratorTypes()))
	for operand, m := range c.Maps()[:2] {
		for i, dim := range DimsOf(c.Operand(operand).Type()) {
			loops[m.Results[i].Position()] = dim
		}
	}
	return loops
}

func (c ContractOp) MaskType() *ir.VectorType { return Of(c.Loops(), ir.I1) }

func (c ContractOp) Verify() error {
	maps, reduced := c.Maps(), c.Reduced()
	lhs, rhs := TypeOf(c.Lhs()).Elem, TypeOf(c.Rhs()).Elem
	hasSign := ir.Is[*ir.IntType](lhs) && !ir.IsSignless(lhs)
	if lhs != rhs || hasSign {
		return c.Errorf("needs factors of one element type, which has no sign, but has %v and %v", lhs, rhs)
	}
	if len(maps) != 3 {
		return c.Errorf("needs an indexing map for each of its 3 operands, but has %d", len(maps))
	}
	for i, m := range maps {
		takesLoops := m.Symbols == 0 && m.Dims == len(reduced)
		picksOneForEachDim := len(m.Results) == shapes.Rank(c.Operand(i)) && m.IsProjectedPermutation()
		if !takesLoops || !picksOneForEachDim {
			return c.Errorf("indexing map #%d must pick one of the %d loops for each dimension of %v", i, len(reduced),
				c.Operand(i).Type())
		}
	}
	if err := c.verifyLoops(maps, reduced); err != nil {
		return err
	}
	return verifyKind(c.Op, c.Type())
}

func (c ContractOp) verifyLoops(maps []*expr.Map, reduced []bool) error {
	loops := c.Loops()
	contracts := false
	for loop := range loops {
		inLhs, inRhs := maps[0].UsesDim(loop), maps[1].UsesDim(loop)
		if !inLhs && !inRhs {
			return c.Errorf("has the loop d%d, which indexes neither factor", loop)
		}
		inBoth := inLhs && inRhs
		isContracted := inBoth && reduced[loop]
		mayBeLeftOut := !inBoth && loops[loop] == Unit // one step of one factor sums nothing
		inResult := maps[accOperand].UsesDim(loop)
		if inResult == isContracted && !mayBeLeftOut {
			return c.Errorf("must index its result by each loop but those that reduce both factors; d%d breaks that", loop)
		}
		contracts = contracts || isContracted
	}
	if !contracts {
		return c.Errorf("needs a reduction loop that indexes both factors")
	}
	for i, m := range maps {
		t := c.Operand(i).Type()
		if want := OrScalar(expr.Permute(m, loops), ir.ElemOf(t)); t != want {
			return c.Errorf("operand '%s' is %v, but its map and the other operands make it %v", c.Def.Inputs[i].Name,
				t, want)
		}
	}
	return nil
}

func (ContractOp) Parse(p *syntax.Parser, s *syntax.State) {
	traits := p.AttrOfKind(&ir.DictKind).(*ir.DictAttr)
	// The custom form may give the iterator types as strings.
	if written, ok := traits.Get("iterator_types").(*ir.ArrayAttr); ok {
		iterators := slices.Clone(written.Elems)
		for i, iterator := range iterators {
			if name, ok := iterator.(*ir.StringAttr); ok && slices.Contains(iteratorTypes.Cases, name.Value) {
				iterators[i] = iteratorTypes.Attr(int64(slices.Index(iteratorTypes.Cases, name.Value)))
			}
		}
		traits = traits.With("iterator_types", ir.NewArray(iterators...))
	}
	s.Attrs = append(s.Attrs, traits.Entries()...)
	operands := p.Operands()
	if len(operands) != 3 {
		s.Fail("takes 3 operands, but has %d; to mask it, put it in a vector.mask", len(operands))
	}
	for i, operand := range operands {
		s.Input(s.Def.Inputs[i].Name, operand)
	}
	s.AttrDict()
	p.Expect(":")
	s.Types("lhs", p.Type())
	p.Expect(",")
	s.Types("rhs", p.Type())
	if p.Accept(",") {
		p.Type() // the accumulator's, which is the result's
	}
	p.Expect("into")
	s.Types("result", p.Type())
}

func (c ContractOp) Print(p *syntax.Printer) {
	var iterators []ir.Attr
	for _, iterator := range c.IteratorTypes() {
		iterators = append(iterators, ir.NewString(iteratorTypes.Keywords(iterator.(*ir.EnumAttr).Value)))
	}
	traits := ir.NewDict(c.AppendProperties(nil)...).With("iterator_types", ir.NewArray(iterators...))
	p.OptionalDict(traits.Entries())
	p.Print(" ", c.Operands())
	p.OptionalDict(c.Discardable().Entries())
	p.Print(" : ", c.Lhs().Type(), ", ", c.Rhs().Type(), " into ", c.Type())
}

// OuterProduct multiplies each element of one vector by each of another, or by a scalar.
var OuterProduct = ops.Add(&ir.OpDef{
	Name:    "vector.outerproduct",
	Summary: "Each element of one vector times each of another, or times a scalar, combined into an optional accumulator.",
	Inputs: []ir.Param{{Name: "lhs", Type: oneDim}, {Name: "rhs"},
		{Name: "acc", Type: ir.SameAs("result"), Arity: ir.Optional}},
	Results: result(withDims),
	Attrs:   []ir.AttrParam{defaultKind},
	Traits:  ir.Pure | ir.SameElementType,
	Format:  "$lhs `,` $rhs (`,` $acc^)? `` custom<Attrs>(attr-dict) `:` type($lhs) `,` type($rhs)",
	View:    ir.ViewAs[OuterProductOp],
})

// OuterProductOp is a view of an [OuterProduct].
type OuterProductOp struct{ *ir.Op }

// NewOuterProduct inserts an [OuterProduct]. acc may be nil.
func NewOuterProduct(b *ir.Builder, kind Kind, lhs, rhs, acc *ir.Value) *ir.Value {
	operands := append([]*ir.Value{lhs, rhs}, ir.Maybe(acc)...)
	return b.Create(OuterProduct, ir.State{Operands: operands, Attrs: []ir.NamedAttr{kind.attr()}}).Result(0)
}

func (o OuterProductOp) MaskType() *ir.VectorType { return MaskFor(o.Type()) }
func (o OuterProductOp) Verify() error            { return verifyKind(o.Op, o.Type()) }

func (o OuterProductOp) InferResults() ([]ir.Type, error) {
	lhs, rhs := TypeOf(o.Lhs()), o.Rhs().Type()
	dims := append(DimsOf(lhs), DimsOf(rhs)...)
	if rhs != lhs.Elem && len(dims) != 2 {
		return nil, o.Errorf("needs a scalar or a 1-D vector as its second factor, but has %v", rhs)
	}
	if len(dims) == 2 && dims[0].Scalable && !dims[1].Scalable {
		return nil, o.Errorf("can have a scalable first factor only if the second is scalable too")
	}
	return []ir.Type{Of(dims, lhs.Elem)}, nil
}

// Directive writes the kind, even the default one, exactly when there is an accumulator.
func (OuterProductOp) Directive(string) *syntax.Directive {
	return &syntax.Directive{
		Parse: func(_ *syntax.Parser, s *syntax.State, _ []string) { s.AttrDict() },
		Print: func(p *syntax.Printer, op *ir.Op, _ []string) {
			if op.Input("acc") != nil {
				p.OptionalDict(op.Attrs())
			}
		},
	}
}

// accOperand is the position of the accumulator among the operands of a [Contract] or an [OuterProduct].
const accOperand = 2

func (ContractOp) AccumulatesInto(operand int) bool     { return operand == accOperand }
func (OuterProductOp) AccumulatesInto(operand int) bool { return operand == accOperand }
