package memref

import (
	"math/bits"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/ir/syntax"
)

func powerOfTwo(t ir.Type) ir.AttrKind {
	return ir.AttrKind{Desc: "a power of two", Type: t, Allows: func(a ir.Attr) bool {
		n := a.(*ir.IntAttr).Int64()
		return n > 0 && bits.OnesCount64(uint64(n)) == 1
	}}
}

// The ops that allocate.
var (
	Alloc  = allocation("memref.alloc", "A new buffer on the heap, with undefined contents.")
	Alloca = allocation("memref.alloca", "A new buffer on the stack, which lasts until the function or scope ends.")
)

func allocation(name, summary string) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name:    name,
		Summary: summary,
		Inputs:  []ir.Param{shapes.Indices("sizes"), shapes.Indices("symbols")},
		Results: []ir.Param{{Name: "memref", Type: ir.RankedMemRef, Effect: ir.Allocate}},
		Attrs:   []ir.AttrParam{Alignment},
		Format:  "`(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)",
		View:    ir.ViewAs[AllocOp],
	})
}

// AllocOp is a view of an [Alloc] or an [Alloca].
type AllocOp struct{ *ir.Op }

// NewAlloc inserts an [Alloc] or [Alloca] with a size for each ? of t.
func NewAlloc(b *ir.Builder, def *ir.OpDef, t ir.Type, sizes ...*ir.Value) *ir.Value {
	return b.Create(def, ir.State{Groups: [][]*ir.Value{sizes, nil}, Types: []ir.Type{t}}).Result(0)
}

func (a AllocOp) ResultName(int) string { return a.Name()[len("memref."):] }

func (a AllocOp) ResultSizes() []ir.Mixed {
	return ir.JoinMixed(shapes.Of(a.Result(0)), a.Sizes())
}

func (a AllocOp) Verify() error {
	if a.Is(Alloca) && a.Enclosing(ir.AllocationScope) == nil {
		return a.Errorf("must stand in a function or another op that frees stack buffers")
	}
	symbols := 0
	if t := TypeOf(a.Result(0)); t.Layout != nil {
		symbols = t.LayoutMap().Symbols
	}
	if got := len(a.Symbols()); got != symbols {
		return a.Errorf("needs %s for its layout, but has %d", ir.Plural(symbols, "symbol"), got)
	}
	return shapes.VerifyDynamicSizes(a.Op, a.Type(), a.Sizes())
}

// Realloc resizes a buffer.
var Realloc = ops.Add(&ir.OpDef{
	Name:    "memref.realloc",
	Summary: "Frees a heap buffer, and gives one of another size that starts with the same elements.",
	Inputs: []ir.Param{
		{Name: "source", Type: shapes.OfRankOne(ir.AnyMemRef), Effect: ir.Read | ir.Free},
		{Name: "size", Type: ir.IndexOnly, Arity: ir.Optional},
	},
	Results: []ir.Param{{Name: "result", Type: shapes.OfRankOne(ir.AnyMemRef), Effect: ir.Allocate}},
	Attrs:   []ir.AttrParam{Alignment},
	Format:  "$source (`(` $size^ `)`)? attr-dict `:` type($source) `to` type($result)",
	View:    ir.ViewAs[ReallocOp],
})

// ReallocOp is a view of a [Realloc].
type ReallocOp struct{ *ir.Op }

func (r ReallocOp) Verify() error {
	if err := verifyPlainPair(r.Op); err != nil {
		return err
	}
	if from, to := ir.ElemOf(r.Source().Type()), ir.ElemOf(r.Type()); from != to {
		return r.Errorf("can't change the element type from %v to %v", from, to)
	}
	return shapes.VerifyDynamicSizes(r.Op, r.Type(), ir.Maybe(r.Size()))
}

// verifyPlainPair checks that the first operand and the result have no layout and share a memory space.
func verifyPlainPair(op *ir.Op) error {
	source, result := TypeOf(op.Operand(0)), TypeOf(op.Result(0))
	if !HasIdentityLayout(source) || !HasIdentityLayout(result) {
		return op.Errorf("needs buffers without a layout, but has %v and %v", source, result)
	}
	return verifySameSpace(op)
}

func verifySameSpace(op *ir.Op) error {
	if source, result := TypeOf(op.Operand(0)), TypeOf(op.Result(0)); source.Space != result.Space {
		return op.Errorf("can't change the memory space between %v and %v", source, result)
	}
	return nil
}

// Dealloc frees a buffer.
var Dealloc = ops.Add(&ir.OpDef{
	Name:    "memref.dealloc",
	Summary: "Frees a buffer that memref.alloc made.",
	Inputs:  []ir.Param{{Name: "memref", Type: ir.AnyMemRef, Effect: ir.Free}},
	Format:  "$memref attr-dict `:` type($memref)",
	View:    ir.ViewAs[DeallocOp],
})

// DeallocOp is a view of a [Dealloc].
type DeallocOp struct{ *ir.Op }

func (d DeallocOp) Fold(f *ir.Folding) bool { return FoldCasts(f, d.Op) }

// AllocaScope limits the life of stack buffers.
var AllocaScope = ops.Add(&ir.OpDef{
	Name:       "memref.alloca_scope",
	Summary:    "Runs its region once, and then frees the stack buffers that were made in it.",
	Results:    []ir.Param{{Name: "results", Arity: ir.Variadic}},
	Regions:    []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Traits:     ir.AllocationScope | ir.RecursiveEffects | ir.NoRegionArguments,
	Terminator: AllocaScopeReturn,
	View:       ir.ViewAs[AllocaScopeOp],
})

// FreesStack reports whether the stack buffers made within an op are given back as it ends. A loop is an
// allocation scope too, but the buffers of its trips pile up once it is lowered to branches.
func FreesStack(op *ir.Op) bool {
	return op.Has(ir.AllocationScope) && !ir.Implements[ir.LoopLike](op.Def)
}

// StackOwner returns the nearest op around op for which [FreesStack] holds, or nil.
func StackOwner(op *ir.Op) *ir.Op {
	owner := op.Enclosing(ir.AllocationScope)
	for owner != nil && !FreesStack(owner) {
		owner = owner.Enclosing(ir.AllocationScope)
	}
	return owner
}

// AllocaScopeOp is a view of an [AllocaScope].
type AllocaScopeOp struct{ *ir.Op }

func (a AllocaScopeOp) Flows(from *ir.Op, _ []ir.Attr) []ir.Flow {
	if from == a.Op {
		return []ir.Flow{{To: a.Region(0)}}
	}
	return []ir.Flow{{Inputs: a.Results()}}
}

func (AllocaScopeOp) Parse(p *syntax.Parser, s *syntax.State) {
	s.Types("results", p.OptionalArrowTypes()...)
	s.Region()
	s.AttrDict()
}

func (a AllocaScopeOp) Print(p *syntax.Printer) {
	p.Str(" ")
	if a.NumResults() > 0 {
		p.Print(" -> (", ir.TypesOf(a.Results()), ")")
	}
	p.Str(" ")
	p.Region(a.Region(0), syntax.UnlessImplied(a.Region(0)))
	p.AttrDict(a.Op)
}

// AllocaScopeReturn ends an [AllocaScope].
var AllocaScopeReturn = ops.Add(&ir.OpDef{
	Name:    "memref.alloca_scope.return",
	Summary: "Leaves a memref.alloca_scope, with its results.",
	Inputs:  []ir.Param{{Name: "values", Arity: ir.Variadic}},
	Traits:  ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents: []string{"memref.alloca_scope"},
	Format:  "attr-dict ($values^ `:` type($values))?",
})
