package linalg

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// Promotion says how to copy the subviews that a structured op works on into buffers of their own.
type Promotion struct {
	// Operands lists those to promote; all if it is empty.
	Operands []int64
	// Full reports whether the op is to work on the whole buffer of an operand, in which zeros pad a partial tile.
	Full func(operand int) bool
	// ExactSize allocates for the tile at hand, not for the largest one.
	ExactSize, OnStack bool
	Space, Alignment   ir.Attr
}

// Promote makes a structured op work on contiguous copies of its subviews.
func Promote(rw *rewrite.Rewriter, s linalg.Structured, how Promotion) error {
	var chosen []int
	for i, v := range s.Operands() {
		if v.IsResultOf(memref.Subview) && ir.IsScalar(ir.ElemOf(v.Type())) &&
			(len(how.Operands) == 0 || slices.Contains(how.Operands, int64(i))) {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) == 0 {
		return errors.New("none of the operands to promote is a memref.subview of numbers; tile the op first")
	}
	if how.padsUnevenly(s, chosen) {
		return errors.New("a partial tile would be padded in some operands of a loop and not in others; use full tiles for all or none")
	}
	b, views := &rw.Builder, slices.Clone(s.Operands())
	wholes, parts := make([]*ir.Value, len(views)), make([]*ir.Value, len(views))
	for _, i := range chosen {
		wholes[i], parts[i] = how.allocate(b, views[i])
		rw.SetOperand(s.Op, i, parts[i])
		if how.Full != nil && how.Full(i) {
			linalg.NewFill(b, arith.Number(b, ir.ElemOf(views[i].Type()), 0), wholes[i])
			rw.SetOperand(s.Op, i, wholes[i])
		}
	}
	for _, i := range chosen {
		linalg.NewCopy(b, views[i], parts[i])
	}
	rw.At = ir.After(s.Op)
	for _, i := range chosen {
		if i >= len(s.Ins()) {
			linalg.NewCopy(b, parts[i], views[i])
		}
	}
	for _, i := range chosen {
		if !how.OnStack {
			b.Do(memref.Dealloc, wholes[i].Op().Operand(0))
		}
	}
	return nil
}

// padsUnevenly reports whether the operands could disagree about the range of a loop, and so be accessed out of bounds.
func (how Promotion) padsUnevenly(s linalg.Structured, chosen []int) bool {
	padded, exact := map[int]bool{}, map[int]bool{}
	for i, m := range s.Maps() {
		isFull := slices.Contains(chosen, i) && how.Full != nil && how.Full(i) && !how.ExactSize
		for dim, loop := range m.DimPositions() {
			if loop < 0 || shapes.Of(s.Operand(i))[dim] != ir.Dynamic {
				continue
			}
			_, isBounded := boundOf(s.Operand(i), dim)
			if isFull && isBounded {
				padded[loop] = true
			} else {
				exact[loop] = true
			}
			if padded[loop] && exact[loop] {
				return true
			}
		}
	}
	return false
}

// allocate inserts a buffer for the largest tile that a view may be, and the part of it for this one.
func (how Promotion) allocate(b *ir.Builder, view *ir.Value) (whole, part *ir.Value) {
	t, sizes := memref.TypeOf(view), tensor.SizesOf(b, view)
	var bounds []*ir.Value
	count := arith.Index(b, 1)
	for dim, size := range sizes {
		if most, known := boundOf(view, dim); known && !how.ExactSize {
			size = ir.Static(most)
		}
		bounds = append(bounds, arith.ValueOf(b, size))
		count = b.Folded(b.Make(arith.MulI, count, bounds[dim]))
		if count.IsResultOf(arith.MulI) {
			count = b.Folded(count) // now that its constant is last
		}
	}
	length := b.Folded(b.Make(arith.MulI, count, arith.Index(b, memref.NumberBytes(t.Elem))))
	static, dynamic := ir.SplitMixed([]ir.Mixed{ir.MixedOf(length)})
	def := memref.Alloc
	if how.OnStack {
		def = memref.Alloca
	}
	bytes := b.Create(def, ir.State{
		Groups: [][]*ir.Value{dynamic, nil},
		Types:  []ir.Type{ir.MemRef(static, ir.I8, nil, how.Space)},
		Attrs:  []ir.NamedAttr{ir.Named("alignment", how.Alignment)},
	}).Result(0)
	shape := slices.Repeat([]int64{ir.Dynamic}, t.Rank())
	whole = b.MakeAs(memref.View, ir.MemRef(shape, t.Elem, nil, how.Space),
		append([]*ir.Value{bytes, arith.Index(b, 0)}, bounds...)...)
	return whole, memref.NewSubview(b, whole, shapes.Leading(shapes.Values(arith.ValuesOf(b, sizes))), nil)
}
