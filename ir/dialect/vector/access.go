package vector

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
)

var (
	bufferOrTensor = ir.OneOf(ir.RankedMemRef, ir.RankedTensor)
	fixedMask      = such("a mask of fixed size", func(t *ir.VectorType) bool {
		return t.Elem == ir.I1 && t.Scalable == nil
	})
	newTensor = []ir.Param{{Name: "result", Type: ir.SameAs("base"), Arity: ir.Optional}}
)

// place returns the inputs that name a place in a buffer or tensor, followed by others.
func place(base ir.Constraint, others ...ir.Param) []ir.Param {
	return append([]ir.Param{{Name: "base", Type: base}, shapes.Indices("indices")}, others...)
}

const placeFormat = "$base `[` $indices `]`"

// Load reads consecutive elements.
var Load = ops.Add(&ir.OpDef{
	Name:    "vector.load",
	Summary: "Reads a vector from a buffer, starting at the indices.",
	Inputs:  place(ir.RankedMemRef),
	Results: result(ir.AnyVector),
	Attrs:   []ir.AttrParam{memref.Nontemporal, memref.Alignment},
	Format:  placeFormat + "attr-dict `:` type($base) `,` type($result)",
	View:    ir.ViewAs[AccessOp],
})

// Store writes consecutive elements.
var Store = ops.Add(&ir.OpDef{
	Name:    "vector.store",
	Summary: "Writes a vector to a buffer, starting at the indices.",
	Inputs:  append([]ir.Param{{Name: "value", Type: ir.AnyVector}}, place(ir.RankedMemRef)...),
	Attrs:   []ir.AttrParam{memref.Nontemporal, memref.Alignment},
	Format:  "$value `,`" + placeFormat + "attr-dict `:` type($base) `,` type($value)",
	View:    ir.ViewAs[AccessOp],
})

// The accesses under a mask. A read gives its passthru value in the lanes that are off.
var (
	MaskedLoad = maskedRead("vector.maskedload", "Reads the enabled lanes from consecutive elements.",
		place(ir.RankedMemRef, maskOf(laneMask)), "", "")
	ExpandLoad = maskedRead("vector.expandload", "Spreads consecutive elements over the enabled lanes.",
		place(ir.RankedMemRef, maskOf(fixedMask)), "", "")
	Gather = maskedRead("vector.gather", "Reads each enabled lane at an offset of its own from the indices.",
		place(bufferOrTensor, offsets, maskOf(laneMask)), "`[` $offsets `]`", "type($offsets) `,`")

	MaskedStore = maskedWrite("vector.maskedstore", "Writes the enabled lanes to consecutive elements.",
		place(ir.RankedMemRef, maskOf(laneMask)), "", "", nil)
	CompressStore = maskedWrite("vector.compressstore", "Writes the enabled lanes one after another.",
		place(ir.RankedMemRef, maskOf(fixedMask)), "", "", nil)
	Scatter = maskedWrite("vector.scatter", "Writes each enabled lane at an offset of its own from the indices.",
		place(bufferOrTensor, offsets, maskOf(laneMask)), "`[` $offsets `]`", "type($offsets) `,`", newTensor)

	offsets = ir.Param{Name: "offsets", Type: withDims.Of(ir.Such("an integer or index", ir.IsIntOrIndex))}
)

func maskOf(t ir.Constraint) ir.Param { return ir.Param{Name: "mask", Type: t} }

func maskedFormat(offsets, offsetsType, last string) string {
	return placeFormat + offsets + "`,` $mask `,` $" + last + " attr-dict `:` type($base) `,`" +
		offsetsType + "type($mask) `,` type($" + last + ")"
}

func maskedRead(name, summary string, inputs []ir.Param, offsets, offsetsType string) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary,
		Inputs:  append(inputs, ir.Param{Name: "passthru", Type: ir.SameAs("result")}),
		Results: result(withDims),
		Attrs:   []ir.AttrParam{memref.Alignment},
		Format:  maskedFormat(offsets, offsetsType, "passthru") + "`into` type($result)",
		View:    viewAccess,
	})
}

func maskedWrite(name, summary string, inputs []ir.Param, offsets, offsetsType string, results []ir.Param) *ir.OpDef {
	format := maskedFormat(offsets, offsetsType, "value")
	if results != nil {
		format += "(`->` type($result)^)?"
	}
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Inputs: append(inputs, ir.Param{Name: "value", Type: withDims}), Results: results,
		Attrs: []ir.AttrParam{memref.Alignment}, Format: format, View: ir.ViewAs[AccessOp],
	})
}

// AccessOp is a view of any op that moves a vector to or from a place in a buffer or tensor.
type AccessOp struct{ *ir.Op }

// GatherOp is a view of a [Gather].
type GatherOp struct{ AccessOp }

func viewAccess(op *ir.Op) any {
	if op != nil && op.Def.InputIndex("offsets") >= 0 {
		return GatherOp{AccessOp{op}}
	}
	return AccessOp{op}
}

func (g GatherOp) MaskType() *ir.VectorType { return MaskFor(g.Type()) }

// Memref returns the buffer or tensor.
func (a AccessOp) Memref() *ir.Value { return a.Input("base") }

// Indices returns where the access starts.
func (a AccessOp) Indices() []*ir.Value { return a.Inputs("indices") }

// Writes reports whether the vector goes to the buffer or tensor.
func (a AccessOp) Writes() bool { return a.Def.InputIndex("value") >= 0 }

// Vector returns what is read or written.
func (a AccessOp) Vector() *ir.Value {
	if a.Writes() {
		return a.Input("value")
	}
	return a.Result(0)
}

// VectorType returns the type of what is read or written.
func (a AccessOp) VectorType() *ir.VectorType { return TypeOf(a.Vector()) }

// Mask returns the op's own mask, or nil.
func (a AccessOp) Mask() *ir.Value {
	if a.Def.InputIndex("mask") < 0 {
		return nil
	}
	return a.Input("mask")
}

// SetMask changes the mask of an op that may have one. A transfer's may be nil.
func (a AccessOp) SetMask(mask *ir.Value) { a.SetInputs("mask", ir.Maybe(mask)...) }

// SetBase changes the buffer or tensor.
func (a AccessOp) SetBase(base *ir.Value) { a.SetInputs("base", base) }

// Passthru returns what a read under a mask gives in the lanes that are off.
func (a AccessOp) Passthru() *ir.Value { return a.Input("passthru") }

// Offsets returns how far from the indices each lane of a [Gather] or [Scatter] lies.
func (a AccessOp) Offsets() *ir.Value { return a.Input("offsets") }

// EndOfIndices returns the position of the first operand after the indices.
func (a AccessOp) EndOfIndices() int {
	_, end := a.InputRange(a.Def.InputIndex("indices"))
	return end
}

// Alignment returns the alignment that the op states, or 0.
func (a AccessOp) Alignment() int64 { return a.IntAttr("alignment") }

// Nontemporal reports whether the op hints that its memory is not needed again soon.
func (a AccessOp) Nontemporal() bool { return a.IntAttr("nontemporal") != 0 }

// OnTensor reports whether the op works on a tensor, and so has no effect.
func (a AccessOp) OnTensor() bool { return ir.Is[*ir.TensorType](a.Memref().Type()) }

func (a AccessOp) Effects() []ir.Effect {
	switch {
	case a.OnTensor():
		return nil
	case a.Writes():
		return []ir.Effect{{Kind: ir.Write, On: a.Memref()}}
	}
	return []ir.Effect{{Kind: ir.Read, On: a.Memref()}}
}

func (a AccessOp) Fold(f *ir.Folding) bool {
	isConsecutive := a.Def == Load || a.Def == Store || a.Def == MaskedLoad || a.Def == MaskedStore
	if !isConsecutive || CastsToUnitStride(a.Memref()) {
		return false
	}
	return memref.FoldCasts(f, a.Op)
}

// CastsToUnitStride reports whether only a memref.cast says that a buffer's rows are contiguous. A vector access needs it.
func CastsToUnitStride(v *ir.Value) bool {
	return v.IsResultOf(memref.Cast) && HasUnitStride(v.Type()) && !HasUnitStride(v.Op().Operand(0).Type())
}

// verifyPlace checks the indices, and that a write gives a result exactly if it is to a tensor.
func (a AccessOp) verifyPlace() error {
	if a.Writes() && a.OnTensor() != (a.NumResults() == 1) {
		return a.Errorf("must have a result if it writes to a tensor, and only then")
	}
	return shapes.VerifyIndices(a.Op, a.Memref(), a.Indices())
}

func (a AccessOp) Verify() error {
	base, t := ir.ShapeOf(a.Memref().Type()), a.VectorType()
	plain := a.Mask() == nil
	holdsScalars := base.Elem == t.Elem
	holdsVectors := plain && base.Elem == ir.Type(t)
	if !holdsScalars && !holdsVectors {
		return a.Errorf("moves %v, which does not fit the elements of %v", t, a.Memref().Type())
	}
	if plain && holdsScalars && t.Rank() > base.Rank() {
		return a.Errorf("moves %v, which has more dimensions than %v", t, a.Memref().Type())
	}
	movesSeveral := t.Count() > 1 || t.Scalable != nil
	if plain && movesSeveral && !HasUnitStride(a.Memref().Type()) {
		return a.Errorf("needs a buffer whose last dimension has the stride 1, but has %v", a.Memref().Type())
	}
	for i, input := range a.Def.Inputs {
		if input.Name == "mask" || input.Name == "offsets" {
			if lanes := a.InputGroup(i)[0]; !slices.Equal(shapes.Of(lanes), t.Shape) {
				return a.Errorf("operand '%s' is %v, but must have the shape of %v", input.Name, lanes.Type(), t)
			}
		}
	}
	return a.verifyPlace()
}

// HasUnitStride reports whether the elements along a type's last dimension are adjacent.
// Those of a tensor count as so.
func HasUnitStride(t ir.Type) bool {
	buffer, ok := t.(*ir.MemRefType)
	if !ok || buffer.Layout == nil {
		return true
	}
	strides, _, ok := buffer.Strides()
	return ok && (len(strides) == 0 || strides[len(strides)-1] == 1)
}

// TypeCast views a buffer of scalars as one of vectors.
var TypeCast = ops.Add(&ir.OpDef{
	Name:    "vector.type_cast",
	Summary: "Views a buffer's trailing dimensions as part of its element, a vector, or the other way round.",
	Inputs:  source(shapes.Static(ir.AnyMemRef)),
	Results: result(ir.AnyMemRef),
	Traits:  ir.Pure,
	Format:  castFormat,
	View:    ir.ViewAs[TypeCastOp],
})

// TypeCastOp is a view of a [TypeCast].
type TypeCastOp struct{ *ir.Op }

func (c TypeCastOp) ViewSource() *ir.Value { return c.Operand(0) }

// CheckRows returns why the scalars do not lie at the same places in both types, or nil.
func (c TypeCastOp) CheckRows() error {
	from, to := memref.TypeOf(c.Operand(0)), memref.TypeOf(c.Result(0))
	fromLanes, toLanes := DimsOf(from.Elem), DimsOf(to.Elem)
	if (len(fromLanes) == 0) == (len(toLanes) == 0) {
		return nil
	}
	lanes := slices.Concat(fromLanes, toLanes) // of whichever holds vectors
	row := lanes[len(lanes)-1].Size
	hasOneRow := from.Count()*Of(fromLanes, ir.I1).Count() == row
	isPowerOfTwo := row&(row-1) == 0
	if hasOneRow || isPowerOfTwo {
		return nil
	}
	return fmt.Errorf("can't view rows of %d scalars as vectors, which are padded to a power of two in memory", row)
}

func (c TypeCastOp) Verify() error {
	from, to := memref.TypeOf(c.Operand(0)), memref.TypeOf(c.Result(0))
	strides, offset, isStrided := from.Strides()
	isRowMajor := isStrided && offset == 0 && slices.Equal(strides, ir.RowMajorStrides(from.Shape))
	if !isRowMajor || to.Layout != nil {
		return c.Errorf("needs buffers with the default layout")
	}
	scalars := func(t *ir.MemRefType) ir.Type {
		return ir.MemRef(slices.Concat(t.Shape, Of(DimsOf(t.Elem), ir.I1).Shape), ir.ElemOf(t.Elem), nil, t.Space)
	}
	if scalars(from) != scalars(to) {
		return c.Errorf("can't view %v as %v: their scalars, shapes or memory spaces differ", from, to)
	}
	return nil
}
