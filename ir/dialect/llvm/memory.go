package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// ElemType names the type that an [Alloca] reserves or a [GEP] steps over.
const ElemType = "elem_type"

// Alloca reserves memory on the stack.
var Alloca = ops.Add(&ir.OpDef{
	Name:    "llvm.alloca",
	Summary: "Reserves room on the stack for a number of elements, until the function returns.",
	Inputs:  []ir.Param{{Name: "count", Type: ir.AnySignless}},
	Results: []ir.Param{{Name: "res", Type: anyPointer, Effect: ir.Allocate}},
	Attrs:   []ir.AttrParam{{Name: ElemType, Kind: ir.TypeKind}, optional(Alignment, ir.I64Kind), ir.Flag("inalloca")},
	Format:  "(`inalloca` $inalloca^)? $count `x` $elem_type attr-dict `:` functional-type($count, $res)",
	View:    ir.ViewAs[AllocaOp],
})

// AllocaOp is a view of an [Alloca].
type AllocaOp struct{ *ir.Op }

// NewAlloca inserts an [Alloca] that gives a pointer of type t. An alignment of 0 is the natural one.
func NewAlloca(b *ir.Builder, t, elem ir.Type, count *ir.Value, alignment int64) *ir.Value {
	attrs := []ir.NamedAttr{ir.Named(ElemType, ir.NewType(elem)), Aligned(alignment)}
	return b.Create(Alloca, ir.State{Operands: []*ir.Value{count}, Types: []ir.Type{t}, Attrs: attrs}).Result(0)
}

// Aligned returns the alignment attribute of a load, store or allocation. It is absent for 0.
func Aligned(bytes int64) ir.NamedAttr {
	if bytes == 0 {
		return ir.Named(Alignment, nil)
	}
	return ir.Named(Alignment, ir.NewInt(ir.I64, bytes))
}

// accessAttrs returns the properties of an op that reads or writes memory.
func accessAttrs(own ...ir.AttrParam) []ir.AttrParam {
	return slices.Concat(own, []ir.AttrParam{optional(Alignment, ir.I64Kind), ir.Flag("volatile_"), optional("syncscope", ir.StringKind)})
}

const (
	volatile  = "(`volatile` $volatile_^)?"
	syncScope = "(`syncscope` `(` $syncscope^ `)`)?"
	atomic    = "(`atomic`" + syncScope + "$ordering^)?"
)

// Load reads from memory.
var Load = ops.Add(&ir.OpDef{
	Name:    "llvm.load",
	Summary: "Reads the value at an address.",
	Inputs:  []ir.Param{{Name: "addr", Type: anyPointer}},
	Results: anyResult,
	Attrs:   accessAttrs(defaulted("ordering", Ordering), ir.Flag("nontemporal"), ir.Flag("invariant")),
	Format:  volatile + "$addr" + atomic + "(`invariant` $invariant^)? attr-dict `:` type($addr) `->` type($res)",
	View:    ir.ViewAs[AccessOp],
})

// Store writes to memory.
var Store = ops.Add(&ir.OpDef{
	Name:    "llvm.store",
	Summary: "Writes a value at an address.",
	Inputs:  []ir.Param{{Name: "value", Type: anyValue}, {Name: "addr", Type: anyPointer}},
	Attrs:   accessAttrs(defaulted("ordering", Ordering), ir.Flag("nontemporal")),
	Format:  volatile + "$value `,` $addr" + atomic + "attr-dict `:` type($value) `,` type($addr)",
	View:    ir.ViewAs[AccessOp],
})

// AccessOp is a view of a [Load] or [Store].
type AccessOp struct{ *ir.Op }

// Address returns the pointer that is read or written.
func (a AccessOp) Address() *ir.Value { return a.Operand(a.NumOperands() - 1) }

// Stored returns the value that a [Store] writes.
func (a AccessOp) Stored() *ir.Value { return a.Operand(0) }

// IsInvariant reports whether the access is a load of memory that never changes.
func (a AccessOp) IsInvariant() bool { return a.HasAttr("invariant") }

// IsPlain reports whether the access is neither volatile nor atomic.
func (a AccessOp) IsPlain() bool { return !a.Volatile() && a.Ordering() == NotAtomic }

func (a AccessOp) Effects() []ir.Effect {
	switch {
	case !a.IsPlain():
		return []ir.Effect{{Kind: ir.Read}, {Kind: ir.Write}}
	case a.Def == Load:
		return []ir.Effect{{Kind: ir.Read, On: a.Address()}}
	}
	return []ir.Effect{{Kind: ir.Write, On: a.Address()}}
}

// AtomicRMW changes a value in memory in one step.
var AtomicRMW = ops.Add(&ir.OpDef{
	Name:    "llvm.atomicrmw",
	Summary: "Combines a value into memory in one step, and returns what was there.",
	Inputs:  []ir.Param{{Name: "ptr", Type: anyPointer}, {Name: "val", Type: primitive}},
	Results: result(ir.SameAs("val")),
	Attrs:   accessAttrs(ir.AttrParam{Name: "bin_op", Kind: AtomicKind.Kind()}, ordering("ordering")),
	Format:  volatile + "$bin_op $ptr `,` $val" + syncScope + "$ordering attr-dict `:` type($ptr) `,` type($val)",
	View:    ir.ViewAs[AtomicRMWOp],
})

// AtomicRMWOp is a view of an [AtomicRMW].
type AtomicRMWOp struct{ *ir.Op }

func ordering(name string) ir.AttrParam { return ir.AttrParam{Name: name, Kind: Ordering.Kind()} }

// CmpXchg replaces a value in memory if it is the expected one.
var CmpXchg = ops.Add(&ir.OpDef{
	Name:    "llvm.cmpxchg",
	Summary: "Stores a value if memory holds the expected one; returns what was there, and whether it did.",
	Inputs: []ir.Param{{Name: "ptr", Type: anyPointer}, {Name: "cmp", Type: ir.SameAs("val")},
		{Name: "val", Type: primitive}},
	Results: result(ir.Derived("val", WithFlag)),
	Attrs:   accessAttrs(ordering("success_ordering"), ordering("failure_ordering"), ir.Flag("weak")),
	Format: "(`weak` $weak^)?" + volatile + "$ptr `,` $cmp `,` $val" + syncScope +
		"$success_ordering $failure_ordering attr-dict `:` type($ptr) `,` type($val)",
	View: ir.ViewAs[CmpXchgOp],
})

// CmpXchgOp is a view of a [CmpXchg].
type CmpXchgOp struct{ *ir.Op }

// WithFlag returns the struct of a value of type t and a boolean for each of its lanes.
func WithFlag(t ir.Type) ir.Type { return Struct(t, ir.WithElem(t, ir.I1)) }

// Fence orders memory accesses between threads.
var Fence = ops.Add(&ir.OpDef{
	Name:    "llvm.fence",
	Summary: "Keeps other threads from seeing accesses move across it.",
	Attrs:   []ir.AttrParam{ordering("ordering"), optional("syncscope", ir.StringKind)},
	Format:  syncScope + "$ordering attr-dict",
	View:    ir.ViewAs[FenceOp],
})

// FenceOp is a view of a [Fence].
type FenceOp struct{ *ir.Op }
