package affine

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// Prefetch asks for an element to be cached.
var Prefetch = ops.Add(&ir.OpDef{
	Name:    "affine.prefetch",
	Summary: "Hints that the element at affine subscripts will be needed soon.",
	Inputs:  []ir.Param{{Name: "memref", Type: ir.RankedMemRef}, shapes.Indices("indices")},
	Attrs: []ir.AttrParam{
		subscripts,
		{Name: "isWrite", Kind: ir.BoolKind},
		{Name: "localityHint", Kind: ir.AttrKind{Desc: "an i32 from 0 to 3", Type: ir.I32, Allows: isLocality}},
		{Name: "isDataCache", Kind: ir.BoolKind},
	},
	View: ir.ViewAs[PrefetchOp],
})

func isLocality(a ir.Attr) bool { return uint64(a.(*ir.IntAttr).Int64()) <= 3 }

// PrefetchOp is a view of a [Prefetch].
type PrefetchOp struct{ *ir.Op }

func (f PrefetchOp) Verify() error { return AccessOp(f).Verify() }

func (PrefetchOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Input("memref", p.Operand())
	parseSubscripts(p, s, "indices", MapName)
	memref.ParsePrefetchHints(p, s)
	s.Types("memref", p.Type())
}

func (f PrefetchOp) Print(p *syntax.Printer) {
	p.Print(" ", f.Memref())
	printSubscripts(p, AccessOp(f).Subscripts())
	memref.PrintPrefetchHints(p, f.Op, MapName)
	p.Type(f.Memref().Type())
}
