// Package bufferization defines the ops at the border between tensors and buffers.
package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
)

var ops ir.OpList

// Dialect is the bufferization dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:       "bufferization",
	Summary:    "The border between tensors and buffers, and the freeing of buffers.",
	Ops:        &ops,
	Constant:   arith.Materialize,
	VerifyAttr: verifyAttr,
})

// The attributes with which a program steers its bufferization.
const (
	// Writable, on an argument of a function, says whether its buffer may be overwritten.
	Writable = "bufferization.writable"
	// Access, on an argument of an external function, is "none", "read", "write" or "read-write".
	Access = "bufferization.access"
	// BufferLayout, on an argument of a function, is the layout of its buffer.
	BufferLayout = "bufferization.buffer_layout"
	// ManualDeallocation marks an allocation that the program frees itself, and the op that does.
	// On a result of a function, it says that the caller does not get to own the buffer.
	ManualDeallocation = "bufferization.manual_deallocation"
)

func verifyAttr(op *ir.Op, attr ir.NamedAttr) error {
	switch attr.Name {
	case Writable:
		if !ir.BoolKind.Admits(attr.Value) {
			return op.Errorf("needs '%s' to be true or false", attr.Name)
		}
		if symbol, ok := ir.As[ir.Declaration](op); ok && symbol.IsDeclaration() {
			return op.Errorf("has no body, so '%s' would mean nothing", attr.Name)
		}
	case Access:
		if text, ok := attr.Value.(*ir.StringAttr); !ok ||
			!slices.Contains([]string{"none", "read", "write", "read-write"}, text.Value) {
			return op.Errorf(`needs '%s' to be "none", "read", "write" or "read-write"`, attr.Name)
		}
	case BufferLayout:
		if !ir.Is[*ir.MapAttr](attr.Value) && !ir.Is[*ir.StridedAttr](attr.Value) {
			return op.Errorf("needs '%s' to be an affine map or strides", attr.Name)
		}
	case ManualDeallocation:
		effects, _ := op.AppendOwnEffects(nil)
		manages := slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.Kind&(ir.Allocate|ir.Free) != 0 })
		if !manages && !op.Is(DeallocTensor) && !ir.Implements[ir.Callable](op.Def) {
			return op.Errorf("has '%s', but neither allocates nor frees", attr.Name)
		}
	default:
		return op.Errorf("has the attribute '%s', which the bufferization dialect does not know", attr.Name)
	}
	return nil
}

// Clone copies a buffer into a new one.
var Clone = ops.Add(&ir.OpDef{
	Name:    "bufferization.clone",
	Summary: "A new buffer with the contents of another. Neither may be written afterwards, so they may be one.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.AnyMemRef, Effect: ir.Read}},
	Results: []ir.Param{{Name: "result", Type: ir.AnyMemRef, Effect: ir.Allocate | ir.Write}},
	Format:  "$source attr-dict `:` type($source) `to` type($result)",
	View:    ir.ViewAs[CloneOp],
})

// CloneOp is a view of a [Clone].
type CloneOp struct{ *ir.Op }

func (c CloneOp) Fold(f *ir.Folding) bool { return memref.FoldCasts(f, c.Op) }

// Dealloc frees the buffers that are owned and not retained.
var Dealloc = ops.Add(&ir.OpDef{
	Name: "bufferization.dealloc",
	Summary: "Frees each buffer whose condition is true, unless a retained buffer aliases it; " +
		"then the duty to free it passes to that one, as a result says.",
	Inputs: []ir.Param{
		{Name: "memrefs", Type: ir.AnyMemRef, Arity: ir.Variadic},
		{Name: "conditions", Type: ir.BoolOnly, Arity: ir.Variadic},
		{Name: "retained", Type: ir.AnyMemRef, Arity: ir.Variadic},
	},
	Results: []ir.Param{{Name: "ownerships", Type: ir.BoolOnly, Arity: ir.Variadic}},
	Format: "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? " +
		"(`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
	View: ir.ViewAs[DeallocOp],
})

// DeallocOp is a view of a [Dealloc].
type DeallocOp struct{ *ir.Op }

// NewDealloc inserts an op that frees each of memrefs under its condition.
func NewDealloc(b *ir.Builder, memrefs, conditions, retained []*ir.Value) DeallocOp {
	return DeallocOp{b.Create(Dealloc, ir.State{Groups: [][]*ir.Value{memrefs, conditions, retained}})}
}

// Memrefs returns the buffers that may be freed.
func (d DeallocOp) Memrefs() []*ir.Value { return d.InputGroup(0) }

// Conditions returns whether each of them is owned.
func (d DeallocOp) Conditions() []*ir.Value { return d.InputGroup(1) }

// Retained returns the buffers that are still needed.
func (d DeallocOp) Retained() []*ir.Value { return d.InputGroup(2) }

// SetFreed changes the buffers that may be freed, and their conditions.
func (d DeallocOp) SetFreed(memrefs, conditions []*ir.Value) {
	d.SetInputs("memrefs", memrefs...)
	d.SetInputs("conditions", conditions...)
}

func (d DeallocOp) InferResults() ([]ir.Type, error) {
	return slices.Repeat([]ir.Type{ir.I1}, len(d.Retained())), nil
}

func (d DeallocOp) Verify() error {
	if len(d.Memrefs()) != len(d.Conditions()) {
		return d.Errorf("has %s, but %s", ir.Plural(len(d.Memrefs()), "buffer"),
			ir.Plural(len(d.Conditions()), "condition"))
	}
	return nil
}

// ToTensor reads a buffer as a tensor.
var ToTensor = ops.Add(&ir.OpDef{
	Name:    "bufferization.to_tensor",
	Summary: "The contents of a buffer, as a tensor. With 'restrict', no other tensor comes from that buffer.",
	Inputs:  []ir.Param{{Name: "buffer", Type: ir.AnyMemRef, Effect: ir.Read}},
	Results: []ir.Param{{Name: "result", Type: ir.AnyTensor}},
	Attrs:   []ir.AttrParam{ir.Flag("restrict"), ir.Flag("writable")},
	Traits:  ir.SameShape | ir.SameElementType,
	Format:  "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
	View:    ir.ViewAs[ToTensorOp],
})

// ToTensorOp is a view of a [ToTensor].
type ToTensorOp struct{ *ir.Op }

func (t ToTensorOp) Verify() error { return verifySameShape(t.Op) }

// Fold needs the two ops to be neighbours, since any op between them might write to the buffer.
func (t ToTensorOp) Fold(f *ir.Folding) bool {
	before, ok := ir.DefinedBy[ToBufferOp](t.Buffer())
	return ok && before.Next() == t.Op && f.ToValue(before.Tensor())
}

func verifySameShape(op *ir.Op) error {
	from, to := op.Operand(0), op.Result(0)
	if !slices.Equal(shapes.Of(from), shapes.Of(to)) || shapes.IsRanked(from.Type()) != shapes.IsRanked(to.Type()) {
		return op.Errorf("needs a tensor and a buffer of one shape, but has %v and %v", from.Type(), to.Type())
	}
	return nil
}

// ToBuffer gives the buffer of a tensor.
var ToBuffer = ops.Add(&ir.OpDef{
	Name:    "bufferization.to_buffer",
	Summary: "The buffer that will hold a tensor. With 'read_only', it is never written.",
	Inputs:  []ir.Param{{Name: "tensor", Type: ir.AnyTensor}},
	Results: []ir.Param{{Name: "buffer", Type: ir.AnyMemRef}},
	Attrs:   []ir.AttrParam{ir.Flag("read_only")},
	Traits:  ir.Pure | ir.SameShape | ir.SameElementType,
	Format:  "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
	View:    ir.ViewAs[ToBufferOp],
})

// ToBufferOp is a view of a [ToBuffer].
type ToBufferOp struct{ *ir.Op }

func (t ToBufferOp) Verify() error { return verifySameShape(t.Op) }

func (t ToBufferOp) Fold(f *ir.Folding) bool {
	before, ok := ir.DefinedBy[ToTensorOp](t.Tensor())
	return ok && !before.IsOutdatedFor(t.Result(0)) && f.ToValue(before.Buffer())
}
