package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// DMAStart starts a copy between buffers.
var DMAStart = ops.Add(&ir.OpDef{
	Name:    "affine.dma_start",
	Summary: "Starts copying elements from one buffer to another; an element of a third buffer tags the transfer.",
	Inputs:  []ir.Param{{Name: "operands", Arity: ir.Variadic}},
	View:    ir.ViewAs[DMAOp],
})

// DMAWait waits for a copy.
var DMAWait = ops.Add(&ir.OpDef{
	Name:    "affine.dma_wait",
	Summary: "Waits until the transfer with the given tag is complete.",
	Inputs:  []ir.Param{{Name: "operands", Arity: ir.Variadic}},
	View:    ir.ViewAs[DMAOp],
})

// DMAOp is a view of a [DMAStart] or a [DMAWait]. Its operands are each place's
// buffer and subscripts, then the number of elements, and perhaps a stride and
// the number of elements per stride.
type DMAOp struct{ *ir.Op }

// A Place is an element of a buffer.
type Place struct {
	MemRef *ir.Value
	At     ValueMap
}

// placeMaps names the attribute that holds the subscripts of each place.
func placeMaps(def *ir.OpDef) []string {
	if def == DMAWait {
		return []string{"tag_map"}
	}
	return []string{"src_map", "dst_map", "tag_map"}
}

// NewDMA inserts a [DMAStart] with a source, a destination and a tag, or a [DMAWait] with a tag.
func NewDMA(b *ir.Builder, def *ir.OpDef, places []Place, counts ...*ir.Value) DMAOp {
	var state ir.State
	for i, place := range places {
		state.Operands = append(append(state.Operands, place.MemRef), place.At.Operands...)
		state.Attrs = append(state.Attrs, ir.Named(placeMaps(def)[i], ir.NewMap(place.At.Map)))
	}
	state.Operands = append(state.Operands, counts...)
	return DMAOp{b.Create(def, state)}
}

// Parts returns the op's places, of which the tag is last, and the counts that follow them.
func (d DMAOp) Parts() (places []Place, counts []*ir.Value) {
	rest := d.Operands()
	for _, name := range placeMaps(d.Def) {
		m := d.MapAttr(name)
		places, rest = append(places, Place{rest[0], ValueMap{m, rest[1 : 1+m.Inputs()]}}), rest[1+m.Inputs():]
	}
	return places, rest
}

// SetPlace changes one of the op's places.
func (d DMAOp) SetPlace(i int, place Place) {
	places, counts := d.Parts()
	places[i] = place
	var operands []*ir.Value
	for _, place := range places {
		operands = append(append(operands, place.MemRef), place.At.Operands...)
	}
	d.SetOperands(append(operands, counts...))
	d.SetAttr(placeMaps(d.Def)[i], ir.NewMap(place.At.Map))
}

// Effects counts waiting as a write to the tag, so that it is never dropped as a mere read.
func (d DMAOp) Effects() []ir.Effect {
	places, _ := d.Parts()
	effects := []ir.Effect{{Kind: ir.Read | ir.Write, On: places[len(places)-1].MemRef}}
	if d.Def == DMAStart {
		effects = append(effects, ir.Effect{Kind: ir.Read, On: places[0].MemRef},
			ir.Effect{Kind: ir.Write, On: places[1].MemRef})
	}
	return effects
}

func (d DMAOp) Verify() error {
	counts := d.NumOperands()
	for _, name := range placeMaps(d.Def) {
		m := d.MapAttr(name)
		if m == nil {
			return d.Errorf("needs an affine map as its attribute '%s'", name)
		}
		counts -= 1 + m.Inputs()
	}
	if counts != 1 && (counts != 3 || d.Def == DMAWait) {
		return d.Errorf("needs its buffers and their subscripts, then a number of elements; " +
			"only a start may add two strides")
	}
	places, sizes := d.Parts()
	for _, place := range places {
		if !ir.RankedMemRef.Admits(place.MemRef.Type()) {
			return d.Errorf("works on ranked memrefs, but is given %v", place.MemRef.Type())
		}
		if err := verifyInputs(d.Op, place.At); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(sizes, func(v *ir.Value) bool { return v.Type() != ir.Index }) {
		return d.Errorf("needs counts of type index, but has %v", ir.TypesOf(sizes))
	}
	return nil
}

func (DMAOp) Parse(p *syntax.Parser, s *syntax.State) {
	var subscripts []int
	for _, name := range placeMaps(s.Def) {
		s.Input("operands", p.Operand())
		subscripts = append(subscripts, parseSubscripts(p, s, "operands", name))
		p.Expect(",")
	}
	counts := p.Operands()
	s.Input("operands", counts...)
	p.Accept(",")
	p.Expect(":")
	types := p.Types()
	if len(types) != len(subscripts) {
		s.Fail("has %s, but %s", ir.Plural(len(subscripts), "buffer"), ir.Plural(len(types), "type"))
	}
	for i, t := range types {
		s.Types("operands", t)
		s.Types("operands", indexTypes(subscripts[i])...)
	}
	s.Types("operands", indexTypes(len(counts))...)
}

func indexTypes(n int) []ir.Type { return slices.Repeat([]ir.Type{ir.Index}, n) }

func (d DMAOp) Print(p *syntax.Printer) {
	places, counts := d.Parts()
	var types []ir.Type
	for _, place := range places {
		p.Print(" ", place.MemRef)
		printSubscripts(p, place.At)
		p.Str(",")
		types = append(types, place.MemRef.Type())
	}
	p.Print(" ", counts, " : ", types)
}
