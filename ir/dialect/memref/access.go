package memref

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

var accessAttrs = []ir.AttrParam{
	{Name: "nontemporal", Kind: ir.BoolKind, Default: ir.NewBool(false), Optional: true},
	alignment,
}

// An Access is an op on the one element of a buffer that its indices name.
type Access interface {
	Memref() *ir.Value
	Indices() []*ir.Value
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
	if locality := h.IntAttr("localityHint"); locality < 0 || locality > 3 {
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
	p.Print(", ", [...]string{"read", "write"}[op.IntAttr("isWrite")], ", locality<", op.IntAttr("localityHint"), ">, ",
		[...]string{"instr", "data"}[op.IntAttr("isDataCache")])
	p.AttrDict(op, append(elide, "isWrite", "localityHint", "isDataCache")...)
	p.Str(" : ")
}

var atomicBuffer = ir.Param{
	Name:   "memref",
	Type:   ir.RankedMemRef.Of(ir.OneOf(ir.AnySignless, ir.AnyFloat)),
	Effect: ir.Read | ir.Write,
}

// AtomicRMW updates an element atomically.
var AtomicRMW = ops.Add(&ir.OpDef{
	Name:    "memref.atomic_rmw",
	Summary: "Combines an element with a value in one indivisible step, and gives what the element was.",
	Inputs:  []ir.Param{{Name: "value", Type: ir.ElementOf("memref")}, atomicBuffer, shapes.Indices("indices")},
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("value")}},
	Attrs:   []ir.AttrParam{{Name: "kind", Kind: arith.AtomicKind.Kind()}},
	Format: "$kind $value `,` $memref `[` $indices `]` attr-dict `:` " +
		"`(` type($value) `,` type($memref) `)` `->` type($result)",
	View: ir.ViewAs[AtomicRMWOp],
})

// AtomicRMWOp is a view of an [AtomicRMW].
type AtomicRMWOp struct{ *ir.Op }

func (a AtomicRMWOp) Memref() *ir.Value       { return a.Operand(1) }
func (a AtomicRMWOp) Indices() []*ir.Value    { return a.Operands()[2:] }
func (a AtomicRMWOp) Fold(f *ir.Folding) bool { return FoldCastsFrom(f, a.Op, 1) }

func (a AtomicRMWOp) Verify() error {
	kind := arith.AtomicKind.Keywords(a.IntAttr("kind"))
	if forFloats := kind[len(kind)-1] == 'f'; kind != "assign" && forFloats != ir.Is[*ir.FloatType](a.Type()) {
		return a.Errorf("can't do '%s' on %v", kind, a.Type())
	}
	return shapes.VerifyIndices(a.Op, a.Memref(), a.Indices())
}

// GenericAtomicRMW updates an element atomically, with any computation.
var GenericAtomicRMW = ops.Add(&ir.OpDef{
	Name:       "memref.generic_atomic_rmw",
	Summary:    "Replaces an element by what the region makes of it, in one indivisible step.",
	Inputs:     []ir.Param{atomicBuffer, shapes.Indices("indices")},
	Results:    []ir.Param{{Name: "result", Type: ir.ElementOf("memref")}},
	Regions:    []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Terminator: AtomicYield,
	View:       ir.ViewAs[GenericAtomicRMWOp],
})

// GenericAtomicRMWOp is a view of a [GenericAtomicRMW].
type GenericAtomicRMWOp struct{ *ir.Op }

func (g GenericAtomicRMWOp) Memref() *ir.Value    { return g.Operand(0) }
func (g GenericAtomicRMWOp) Indices() []*ir.Value { return g.Operands()[1:] }

func (g GenericAtomicRMWOp) Verify() error {
	if !ir.SameTypes(g.Body().Args(), g.Results()) {
		return g.Errorf("needs a region with one argument, of type %v", g.Type())
	}
	return shapes.VerifyIndices(g.Op, g.Memref(), g.Indices())
}

func (g GenericAtomicRMWOp) VerifyRegions() error {
	for op := range g.Body().Ops() {
		if !ir.IsEffectFree(op) {
			return op.Errorf("has an effect, but the region of '%s' may run many times", g.Name())
		}
	}
	if yield := g.Body().Last(); !ir.SameTypes(yield.Operands(), g.Results()) {
		return yield.Errorf("must give a value of type %v", g.Type())
	}
	return nil
}

func (GenericAtomicRMWOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Input("memref", p.Operand())
	s.Input("indices", p.OperandList("[", "]")...)
	p.Expect(":")
	s.Types("memref", p.Type())
	s.Region()
	s.AttrDict()
}

func (g GenericAtomicRMWOp) Print(p *syntax.Printer) {
	p.Print(" ", g.Memref(), "[", g.Indices(), "] : ", g.Memref().Type(), " ")
	p.Region(g.Region(0), syntax.EntryArguments|syntax.Terminators)
	p.AttrDict(g.Op)
}

// AtomicYield ends a [GenericAtomicRMW].
var AtomicYield = ops.Add(&ir.OpDef{
	Name:    "memref.atomic_yield",
	Summary: "Gives the new value of the element in a memref.generic_atomic_rmw.",
	Inputs:  []ir.Param{{Name: "value"}},
	Traits:  ir.Pure | ir.Terminator,
	Parents: []string{"memref.generic_atomic_rmw"},
	Format:  "$value attr-dict `:` type($value)",
})
