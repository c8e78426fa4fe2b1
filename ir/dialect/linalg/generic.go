package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/syntax"
)

// Generic is the structured op that spells everything out.
var Generic = structured(&ir.OpDef{
	Name:    "linalg.generic",
	Summary: "A loop nest, given by the kind of each loop, a map from the loops to each operand's indices, and a body.",
	Attrs: []ir.AttrParam{
		{Name: "doc", Kind: ir.StringKind, Optional: true},
		{Name: mapsAttr, Kind: ir.MapList},
		{Name: "iterator_types", Kind: ir.ListOf(IteratorType.Kind())},
		{Name: "library_call", Kind: ir.StringKind, Optional: true},
	},
	View: func(op *ir.Op) any { return GenericOp{Structured{op}} },
})

// GenericOp is a view of a [Generic].
type GenericOp struct{ Structured }

// NewGeneric inserts a loop nest. If body is nil, the region is left without a block.
func NewGeneric(b *ir.Builder, ins, outs []*ir.Value, maps []*expr.Map, iterators []Iterator, body Body) Structured {
	return create(b, Generic, ins, outs, ir.Named(mapsAttr, MapsAttr(maps)),
		ir.Named("iterator_types", IteratorsAttr(iterators))).withBody(b, body)
}

// IteratorsAttr returns the attribute that lists iterators.
func IteratorsAttr(iterators []Iterator) ir.Attr {
	attrs := make([]ir.Attr, len(iterators))
	for i, iterator := range iterators {
		attrs[i] = IteratorType.Attr(int64(iterator))
	}
	return ir.NewArray(attrs...)
}

// SetNest gives the op other indexing maps and iterators.
func (g GenericOp) SetNest(maps []*expr.Map, iterators []Iterator) {
	g.SetAttr("iterator_types", IteratorsAttr(iterators))
	g.SetAttr(mapsAttr, MapsAttr(maps))
}

func (g GenericOp) maps() []*expr.Map { return statedMaps(g.Op) }

func (g GenericOp) iterators() []Iterator {
	attrs := g.IteratorTypes()
	iterators := make([]Iterator, len(attrs))
	for i, a := range attrs {
		iterators[i] = Iterator(a.(*ir.EnumAttr).Value)
	}
	return iterators
}

func (g GenericOp) Fold(f *ir.Folding) bool { return memref.FoldCasts(f, g.Op) }

func (g GenericOp) ArgName(arg *ir.Value) string { return g.argName(arg, "out") }

func (s Structured) argName(arg *ir.Value, output string) string {
	if arg.Index() < len(s.Ins()) {
		return "in"
	}
	return output
}

func (GenericOp) Parse(p *syntax.Parser, s *syntax.State) {
	pos := p.Pos()
	traits, ok := p.Attr().(*ir.DictAttr)
	if !ok || !ir.Is[*ir.ArrayAttr](traits.Get("iterator_types")) {
		p.FailAt(pos, "expected a dictionary with 'indexing_maps' and 'iterator_types'")
	}
	kinds := slices.Clone(traits.Get("iterator_types").(*ir.ArrayAttr).Elems)
	for i, kind := range kinds {
		name, _ := kind.(*ir.StringAttr)
		if name != nil && slices.Contains(IteratorType.Cases, name.Value) {
			kinds[i] = IteratorType.Attr(int64(slices.Index(IteratorType.Cases, name.Value)))
		} else if _, ok := IteratorType.Value(kind); !ok {
			p.FailAt(p.Pos(), `an iterator type is "parallel" or "reduction", not %v`, kind)
		}
	}
	s.Attrs = append(s.Attrs, traits.With("iterator_types", ir.NewArray(kinds...)).Entries()...)
	parseOperands(p, s)
	if p.Accept("attrs") {
		p.Expect("=")
		s.AttrDict()
	}
	s.Region()
	s.Types("results", p.OptionalArrowTypes()...)
}

func (g GenericOp) Print(p *syntax.Printer) {
	var kinds []ir.Attr
	for _, iterator := range g.iterators() {
		kinds = append(kinds, ir.NewString(IteratorType.Cases[iterator]))
	}
	properties := ir.NewDict(g.AppendProperties(nil)...).With(ir.SegmentSizes, nil)
	p.Print(" ", properties.With("iterator_types", ir.NewArray(kinds...)))
	g.printOperands(p)
	if others := g.ForeignAttrs().Entries(); len(others) > 0 {
		p.Str(" attrs = ")
		p.OptionalDict(others)
	}
	p.Str(" ")
	p.Region(g.Region(0), syntax.EntryArguments|syntax.Terminators)
	p.OptionalArrowTypes(g.Results())
}

// parseOperands reads {attributes} ins(...) outs(...), each of which may be missing.
func parseOperands(p *syntax.Parser, s *syntax.State) {
	if p.Accept("<") {
		s.AttrDict()
		p.Expect(">")
	}
	s.AttrDict()
	for _, group := range [...]string{"ins", "outs"} {
		if p.Accept(group) {
			p.Expect("(")
			s.Input(group, p.Operands()...)
			p.Expect(":")
			s.Types(group, p.Types()...)
			p.Expect(")")
		}
	}
}

func (s Structured) printOperands(p *syntax.Printer) {
	for i, keyword := range [...]string{" ins(", " outs("} {
		if group := s.InputGroup(i); len(group) > 0 {
			p.Print(keyword, group, " : ")
			p.TypesOf(group)
			p.Str(")")
		}
	}
}

// parsedElements returns the element type of each operand that has been read.
func parsedElements(s *syntax.State) []ir.Type {
	types := slices.Concat(s.TypesOf("ins"), s.TypesOf("outs"))
	for i, t := range types {
		types[i] = elementType(t)
	}
	return types
}

// implyBody gives an op that is being parsed the region that its form leaves out.
func implyBody(p *syntax.Parser, s *syntax.State, body Body) {
	region := &ir.Region{}
	p.Builder.Loc = s.Loc
	body.build(&p.Builder, region, parsedElements(s))
	s.Regions = append(s.Regions, region)
}
