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

// Promotion copies the tile that an op works on into a small buffer of its own. The rows of a subview lie far apart and
// compete for the cache; those of the copy are adjacent. Each operand is copied in, and each output is copied back:
//
//	linalg.matmul ins(%tile, %b) outs(%c)        %bytes = memref.alloc()
//	                                             %copy = memref.view %bytes
//	                                             linalg.copy ins(%tile) outs(%copy)
//	                                             linalg.matmul ins(%copy, %b) outs(%c)
//	                                             memref.dealloc %bytes
//
// The buffer has room for the largest tile, so that its size is the same on every trip. The op works on the part that
// the tile at hand fills, or else on the whole buffer, with zeros beyond that part.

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
	chosen := how.choose(s)
	if err := how.check(s, chosen); err != nil {
		return err
	}
	b := &rw.Builder
	views := slices.Clone(s.Operands())
	rooms := make([]room, len(views))
	for _, i := range chosen {
		rooms[i] = how.allocate(b, views[i])
		operand := rooms[i].part
		if how.isFull(i) {
			operand = rooms[i].whole
			linalg.NewFill(b, arith.Number(b, ir.ElemOf(operand.Type()), 0), operand)
		}
		if s.NeedsEqualShapes() {
			t := memref.TypeOf(operand)
			operand = memref.CastTo(b, ir.MemRef(shapes.Of(views[i]), t.Elem, t.Layout, t.Space), operand)
		}
		rw.SetOperand(s.Op, i, operand)
	}
	for _, i := range chosen {
		linalg.NewCopy(b, views[i], rooms[i].part)
	}
	rw.At = ir.After(s.Op)
	for _, i := range chosen {
		if isOutput := i >= len(s.Ins()); isOutput {
			linalg.NewCopy(b, rooms[i].part, views[i])
		}
	}
	if !how.OnStack {
		for _, i := range chosen {
			b.Do(memref.Dealloc, rooms[i].bytes)
		}
	}
	return nil
}

func (how Promotion) isFull(operand int) bool { return how.Full != nil && how.Full(operand) }

// choose returns the positions of the operands that are asked for, and can be promoted.
func (how Promotion) choose(s linalg.Structured) (chosen []int) {
	for i, v := range s.Operands() {
		isWanted := len(how.Operands) == 0 || slices.Contains(how.Operands, int64(i))
		isTile := v.IsResultOf(memref.Subview) && ir.IsScalar(ir.ElemOf(v.Type()))
		if isWanted && isTile {
			chosen = append(chosen, i)
		}
	}
	return chosen
}

func (how Promotion) check(s linalg.Structured, chosen []int) error {
	if len(chosen) == 0 {
		return errors.New("none of the operands to promote is a memref.subview of numbers; tile the op first")
	}
	if how.Alignment != nil && !memref.Alignment.Kind.Admits(how.Alignment) {
		return errors.New("the alignment must be a power of two")
	}
	padded, exact := how.paddedLoops(s, chosen)
	// The operands would disagree about the range of such a loop, and so be accessed out of bounds.
	if slices.ContainsFunc(padded, func(loop int) bool { return slices.Contains(exact, loop) }) {
		return errors.New("a partial tile would be padded in some operands of a loop and not in others; use full tiles for all or none")
	}
	if len(padded) == 0 {
		return nil
	}
	if err := checkPure(s); err != nil {
		return err
	}
	isReduction := func(loop int) bool { return s.Iterators()[loop] == linalg.Reduction }
	if slices.ContainsFunc(padded, isReduction) && !keepsZero(s) {
		return errZerosCount
	}
	return nil
}

// paddedLoops sorts the loops of dynamic length by whether an operand has room for their most trips, or for just those at hand.
func (how Promotion) paddedLoops(s linalg.Structured, chosen []int) (padded, exact []int) {
	for i, m := range s.Maps() {
		usesLargest := slices.Contains(chosen, i) && how.isFull(i) && !how.ExactSize
		for dim, loop := range m.DimPositions() {
			if loop < 0 || shapes.Of(s.Operand(i))[dim] != ir.Dynamic {
				continue
			}
			_, isBounded := boundOf(s.Operand(i), dim)
			if usesLargest && isBounded {
				padded = append(padded, loop)
			} else {
				exact = append(exact, loop)
			}
		}
	}
	return padded, exact
}

// A room is where an operand is copied to.
type room struct {
	bytes *ir.Value // the allocation
	whole *ir.Value // the same as elements, in the shape of the largest tile
	part  *ir.Value // what the tile at hand fills of that
}

// allocate inserts a buffer for the largest tile that a view may be.
func (how Promotion) allocate(b *ir.Builder, view *ir.Value) room {
	elem := ir.ElemOf(view.Type())
	sizes := tensor.SizesOf(b, view)
	var bounds []*ir.Value
	count := arith.Index(b, 1)
	for dim, size := range sizes {
		if most, known := boundOf(view, dim); known && !how.ExactSize {
			size = ir.Static(most)
		}
		bounds = append(bounds, arith.ValueOf(b, size))
		count = b.Folded(b.Make(arith.MulI, count, bounds[dim]))
		if count.IsResultOf(arith.MulI) {
			count = b.Folded(count) // the first fold may only have moved the constant last
		}
	}
	length := b.Folded(b.Make(arith.MulI, count, arith.Index(b, memref.NumberBytes(elem))))
	bytes := how.allocateBytes(b, length)
	t := ir.MemRef(slices.Repeat([]int64{ir.Dynamic}, len(sizes)), elem, nil, how.Space)
	whole := b.MakeAs(memref.View, t, append([]*ir.Value{bytes, arith.Index(b, 0)}, bounds...)...)
	filled := shapes.Leading(shapes.Values(arith.ValuesOf(b, sizes)))
	return room{bytes, whole, memref.NewSubview(b, whole, filled, nil)}
}

func (how Promotion) allocateBytes(b *ir.Builder, length *ir.Value) *ir.Value {
	def := memref.Alloc
	if how.OnStack {
		def = memref.Alloca
	}
	static, dynamic := ir.SplitMixed([]ir.Mixed{ir.MixedOf(length)})
	return b.Create(def, ir.State{
		Groups: [][]*ir.Value{dynamic, nil},
		Types:  []ir.Type{ir.MemRef(static, ir.I8, nil, how.Space)},
		Attrs:  []ir.NamedAttr{ir.Named(memref.Alignment.Name, how.Alignment)},
	}).Result(0)
}
