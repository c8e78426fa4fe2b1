package memref

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// DMAStart starts a transfer.
var DMAStart = ops.Add(&ir.OpDef{
	Name:    "memref.dma_start",
	Summary: "Starts to copy elements between two buffers; an element of a third buffer tags the transfer.",
	Inputs:  []ir.Param{{Name: "operands", Arity: ir.Variadic}},
	View:    ir.ViewAs[DMAStartOp],
})

// DMAStartOp is a view of a [DMAStart].
type DMAStartOp struct{ *ir.Op }

// A Transfer is the operands of a [DMAStart]. Each place is a buffer and then its indices.
type Transfer struct {
	Source, Target, Tag []*ir.Value
	Count               *ir.Value
	Stride              []*ir.Value // empty, or the stride and the elements in each
}

// Transfer takes the operands apart. It reports false if there are too few, or a buffer is not one.
func (d DMAStartOp) Transfer() (t Transfer, ok bool) {
	rest := d.Operands()
	t.Source, rest = takePlace(rest)
	t.Target, rest = takePlace(rest)
	if len(rest) == 0 {
		return t, false
	}
	t.Count = rest[0]
	t.Tag, t.Stride = takePlace(rest[1:])
	return t, t.Tag != nil
}

// takePlace splits a buffer and its indices off some operands. It returns nothing at all if they don't start so.
func takePlace(operands []*ir.Value) (place, rest []*ir.Value) {
	if len(operands) == 0 || !ir.RankedMemRef.Admits(operands[0].Type()) {
		return nil, nil
	}
	length := 1 + shapes.Rank(operands[0])
	if len(operands) < length {
		return nil, nil
	}
	return operands[:length], operands[length:]
}

func (d DMAStartOp) Fold(f *ir.Folding) bool { return FoldCasts(f, d.Op) }

func (d DMAStartOp) Verify() error {
	t, ok := d.Transfer()
	stridesFit := len(t.Stride) == 0 || len(t.Stride) == 2
	if !ok || !stridesFit {
		return d.Errorf("needs a source, a target, a count, a tag and perhaps two strides; " +
			"each buffer with all its indices")
	}
	for _, indices := range [][]*ir.Value{t.Source[1:], t.Target[1:], t.Tag[1:], {t.Count}, t.Stride} {
		for _, v := range indices {
			if v.Type() != ir.Index {
				return d.Errorf("needs indices, counts and strides of type index, but has %v", v.Type())
			}
		}
	}
	return nil
}

func (DMAStartOp) Parse(p *syntax.Parser, s *syntax.State) {
	var types []ir.Type
	var buffers []int
	indices := func(operands ...syntax.Operand) {
		for _, operand := range operands {
			s.Input("operands", operand)
			types = append(types, ir.Index)
		}
	}
	place := func() {
		buffers = append(buffers, len(types))
		indices(p.Operand())
		indices(p.OperandList("[", "]")...)
	}
	place()
	p.Expect(",")
	place()
	p.Expect(",")
	indices(p.Operand())
	p.Expect(",")
	place()
	if p.Accept(",") {
		indices(p.Operands()...)
	}
	s.AttrDict()
	for i, separator := range [...]string{":", ",", ","} {
		p.Expect(separator)
		types[buffers[i]] = p.Type()
	}
	s.Types("operands", types...)
}

func (d DMAStartOp) Print(p *syntax.Printer) {
	t, _ := d.Transfer()
	p.Print(" ", t.Source[0], "[", t.Source[1:], "], ", t.Target[0], "[", t.Target[1:], "], ", t.Count)
	p.Print(", ", t.Tag[0], "[", t.Tag[1:], "]")
	if len(t.Stride) > 0 {
		p.Print(", ", t.Stride)
	}
	p.AttrDict(d.Op)
	p.Print(" : ", t.Source[0].Type(), ", ", t.Target[0].Type(), ", ", t.Tag[0].Type())
}

// DMAWait waits for a transfer.
var DMAWait = ops.Add(&ir.OpDef{
	Name:    "memref.dma_wait",
	Summary: "Waits until the transfer with the given tag is complete.",
	Inputs: []ir.Param{{Name: "tag", Type: ir.RankedMemRef}, shapes.Indices("indices"),
		{Name: "count", Type: ir.IndexOnly}},
	Format: "$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)",
	View:   ir.ViewAs[DMAWaitOp],
})

// DMAWaitOp is a view of a [DMAWait].
type DMAWaitOp struct{ *ir.Op }

func (d DMAWaitOp) Verify() error {
	return shapes.VerifyIndices(d.Op, d.Tag(), d.Indices())
}
func (d DMAWaitOp) Fold(f *ir.Folding) bool { return FoldCasts(f, d.Op) }
