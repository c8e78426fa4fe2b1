package memref

import (
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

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
	kind := arith.AtomicKind.Keywords(a.Kind())
	isForFloats := strings.HasSuffix(kind, "f")
	fitsElements := kind == "assign" || isForFloats == ir.Is[*ir.FloatType](a.Type())
	if !fitsElements {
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
