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
	state := ir.State{Operands: operandsOfDMA(places, counts)}
	for i, place := range places {
		state.Attrs = append(state.Attrs, ir.Named(placeMaps(def)[i], ir.NewMap(place.At.Map)))
	}
	return DMAOp{b.Create(def, state)}
}

func operandsOfDMA(places []Place, counts []*ir.Value) (operands []*ir.Value) {
	for _, place := range places {
		operands = append(operands, place.MemRef)
		operands = append(operands, place.At.Operands...)
	}
	return append(operands, counts...)
}

// Parts returns the op's places, of which the tag is last, and the counts that follow them.
func (d DMAOp) Parts() (places []Place, counts []*ir.Value) {
	rest := d.Operands()
	for _, name := range placeMaps(d.Def) {
		m := d.MapAttr(name)
		end := 1 + m.Inputs()
		places = append(places, Place{MemRef: rest[0], At: ValueMap{m, rest[1:end]}})
		rest = rest[end:]
	}
	return places, rest
}

// Source returns the first element that a [DMAStart] reads.
func (d DMAOp) Source() Place {
	places, _ := d.Parts()
	return places[0]
}

// Destination returns the first element that a [DMAStart] writes.
func (d DMAOp) Destination() Place {
	places, _ := d.Parts()
	return places[1]
}

// Tag returns the element that stands for the transfer.
func (d DMAOp) Tag() Place {
	places, _ := d.Parts()
	return places[len(places)-1]
}

// SetPlace changes one of the op's places.
func (d DMAOp) SetPlace(i int, place Place) {
	places, counts := d.Parts()
	places[i] = place
	d.SetOperands(operandsOfDMA(places, counts))
	d.SetAttr(placeMaps(d.Def)[i], ir.NewMap(place.At.Map))
}

// Effects counts waiting as a write to the tag, so that it is never dropped as a mere read.
func (d DMAOp) Effects() []ir.Effect {
	tagging := ir.Effect{Kind: ir.Read | ir.Write, On: d.Tag().MemRef}
	if d.Def == DMAWait {
		return []ir.Effect{tagging}
	}
	return []ir.Effect{tagging, {Kind: ir.Read, On: d.Source().MemRef}, {Kind: ir.Write, On: d.Destination().MemRef}}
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
	hasStrides := counts == 3 && d.Def == DMAStart
	if counts != 1 && !hasStrides {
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
	if slices.ContainsFunc(sizes, isNotIndex) {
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
