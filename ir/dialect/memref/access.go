package memref

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

// The attributes of an access, of a scalar or a vector.
var (
	Nontemporal = ir.AttrParam{Name: "nontemporal", Kind: ir.BoolKind, Default: ir.NewBool(false), Optional: true}
	Alignment   = ir.AttrParam{Name: "alignment", Kind: powerOfTwo(ir.I64), Optional: true}

	accessAttrs = []ir.AttrParam{Nontemporal, Alignment}
)

// An Access is an op on the one element of a buffer that its indices name.
type Access interface {
	Memref() *ir.Value
	Indices() []*ir.Value
}

// The names of the inputs of an [Access]. The accesses of the affine dialect have them too.
const (
	BufferInput  = "memref"
	IndicesInput = "indices"
)

// SetPlace makes an [Access] name another element.
func SetPlace(access *ir.Op, buffer *ir.Value, indices ...*ir.Value) {
	access.SetInputs(BufferInput, buffer)
	access.SetInputs(IndicesInput, indices...)
}

// Load reads an element.
var Load = ops.Add(&ir.OpDef{
	Name:    "memref.load",
	Summary: "Reads one element of a buffer.",
	Inputs:  []ir.Param{{Name: "memref", Type: ir.RankedMemRef, Effect: ir.Read}, shapes.Indices("indices")},
	Results: []ir.Param{{Name: "result", Type: ir.ElementOf("memref")}},
	Attrs:   accessAttrs,
	Format:  "$memref `[` $indices `]` attr-dict `:` type($memref)",
	View:    ir.ViewAs[LoadOp],
})

// LoadOp is a view of a [Load].
type LoadOp struct{ *ir.Op }

// NewLoad inserts a read of one element.
func NewLoad(b *ir.Builder, buffer *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.Create(Load, ir.State{Groups: [][]*ir.Value{{buffer}, indices}}).Result(0)
}

func (l LoadOp) Memref() *ir.Value       { return l.Operand(0) }
func (l LoadOp) Indices() []*ir.Value    { return l.Operands()[1:] }
func (l LoadOp) Verify() error           { return shapes.VerifyIndices(l.Op, l.Memref(), l.Indices()) }
func (l LoadOp) Fold(f *ir.Folding) bool { return FoldCasts(f, l.Op) }

// Store writes an element.
var Store = ops.Add(&ir.OpDef{
	Name:    "memref.store",
	Summary: "Writes one element of a buffer.",
	Inputs: []ir.Param{
		{Name: "value", Type: ir.ElementOf("memref")},
		{Name: "memref", Type: ir.RankedMemRef, Effect: ir.Write},
		shapes.Indices("indices"),
	},
	Attrs:  accessAttrs,
	Format: "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
	View:   ir.ViewAs[StoreOp],
})

// StoreOp is a view of a [Store].
type StoreOp struct{ *ir.Op }

// NewStore inserts a write of one element.
func NewStore(b *ir.Builder, value, buffer *ir.Value, indices ...*ir.Value) *ir.Op {
	return b.Create(Store, ir.State{Groups: [][]*ir.Value{{value}, {buffer}, indices}})
}

// Value returns what is written.
func (s StoreOp) Value() *ir.Value { return s.Operand(0) }

func (s StoreOp) Memref() *ir.Value       { return s.Operand(1) }
func (s StoreOp) Indices() []*ir.Value    { return s.Operands()[2:] }
func (s StoreOp) Verify() error           { return shapes.VerifyIndices(s.Op, s.Memref(), s.Indices()) }
func (s StoreOp) Fold(f *ir.Folding) bool { return FoldCastsFrom(f, s.Op, 1) }

// Copy copies a buffer.
var Copy = ops.Add(&ir.OpDef{
	Name:    "memref.copy",
	Summary: "Copies each element of one buffer into another of the same shape.",
	Inputs: []ir.Param{
		{Name: "source", Type: ir.AnyMemRef, Effect: ir.Read},
		{Name: "target", Type: ir.AnyMemRef, Effect: ir.Write},
	},
	Traits: ir.SameShape | ir.SameElementType,
	Format: "$source `,` $target attr-dict `:` type($source) `to` type($target)",
	View:   ir.ViewAs[CopyOp],
})

// CopyOp is a view of a [Copy].
type CopyOp struct{ *ir.Op }

func (c CopyOp) Fold(f *ir.Folding) bool { return FoldErasingCasts(f, c.Op) }

// Prefetch hints at a coming access.
var Prefetch = ops.Add(&ir.OpDef{
	Name:    "memref.prefetch",
	Summary: "Asks for an element to be brought into the cache.",
	Inputs:  []ir.Param{{Name: "memref", Type: ir.RankedMemRef, Effect: ir.Write}, shapes.Indices("indices")},
	Attrs: []ir.AttrParam{
		{Name: "isWrite", Kind: ir.BoolKind},
		{Name: "localityHint", Kind: ir.I32Kind},
		{Name: "isDataCache", Kind: ir.BoolKind},
	},
	View: ir.ViewAs[PrefetchOp],
})

// PrefetchOp is a view of a [Prefetch].
type PrefetchOp struct{ *ir.Op }

func (h PrefetchOp) Memref() *ir.Value       { return h.Operand(0) }
func (h PrefetchOp) Indices() []*ir.Value    { return h.Operands()[1:] }
func (h PrefetchOp) Fold(f *ir.Folding) bool { return FoldCasts(f, h.Op) }

func (h PrefetchOp) Verify() error {
	if locality := h.LocalityHint(); locality < 0 || locality > 3 {
		return h.Errorf("needs a locality from 0 to 3, but has %d", locality)
	}
	return shapes.VerifyIndices(h.Op, h.Memref(), h.Indices())
}

func (PrefetchOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Input("memref", p.Operand())
	s.Input("indices", p.OperandList("[", "]")...)
	ParsePrefetchHints(p, s)
	s.Types("memref", p.Type())
}

func (h PrefetchOp) Print(p *syntax.Printer) {
	p.Print(" ", h.Memref(), "[", h.Indices(), "]")
	PrintPrefetchHints(p, h.Op)
	p.Type(h.Memref().Type())
}

// ParsePrefetchHints reads what stands between the indices and the type of a prefetch.
func ParsePrefetchHints(p *syntax.Parser, s *syntax.State) {
	either := func(no, yes string) ir.Attr {
		p.Expect(",")
		if word := p.PeekKeyword(); word != no && word != yes {
			p.Expected("'" + no + "' or '" + yes + "'")
		}
		return ir.NewBool(p.Keyword() == yes)
	}
	s.Set("isWrite", either("read", "write"))
	p.Expect(",", "locality", "<")
	s.Set("localityHint", p.AttrOfType(ir.I32))
	p.Expect(">")
	s.Set("isDataCache", either("instr", "data"))
	s.AttrDict()
	p.Expect(":")
}

// PrintPrefetchHints writes what [ParsePrefetchHints] reads, but for the attributes named in elide.
func PrintPrefetchHints(p *syntax.Printer, op *ir.Op, elide ...string) {
	hints := PrefetchOp{op}
	access, cache := "read", "instr"
	if hints.IsWrite() {
		access = "write"
	}
	if hints.IsDataCache() {
		cache = "data"
	}
	p.Print(", ", access, ", locality<", hints.LocalityHint(), ">, ", cache)
	p.AttrDict(op, append(elide, "isWrite", "localityHint", "isDataCache")...)
	p.Str(" : ")
}
