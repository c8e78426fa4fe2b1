package dependence

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// The region of some accesses is what they touch in one run of a block. The loops within that block are projected
// away, which leaves bounds in terms of the frame, the values that are fixed during the run:
//
//	for %i { for %j = 0 to 4 { A[8 * %i + %j] } }      in one trip of %i: from 8 * %i up to 8 * %i + 4
//
// A region may be larger than what is touched, never smaller. [Covers] answers the opposite: what is sure to be written.

// A Frame lists the values that bounds are written in.
type Frame struct{ Dims, Symbols []*ir.Value }

// FrameOf returns the induction variables around an op, and the other values
// available at it on which the places or the loops of some accesses depend.
func FrameOf(first *ir.Op, accesses ...*Access) (f Frame) {
	for op := first.Parent(); op != nil && !op.Has(ir.AffineScope); op = op.Parent() {
		f.Dims = slices.Concat(InductionsOf(op), f.Dims)
	}
	f.Dims = slices.DeleteFunc(f.Dims, isNotAffine)
	seen := map[*ir.Value]bool{}
	for _, a := range accesses {
		f.include(a.At, first, seen)
		for op := a.Op.Parent(); op != nil && !op.Has(ir.AffineScope); op = op.Parent() {
			inductions := slices.DeleteFunc(slices.Clone(InductionsOf(op)), isNotAffine)
			f.include(affine.Identity(inductions...), first, seen)
		}
	}
	return f
}

func isNotAffine(induction *ir.Value) bool { return !affine.IsInduction(induction) }

// isAvailable reports whether v is defined before op in a block around it, or in another block of a region around it.
func isAvailable(v *ir.Value, op *ir.Op) bool {
	user := v.Region().Ancestor(op)
	if user == nil {
		return false
	}
	isInSameBlock := v.Op() != nil && user.Block() == v.Block()
	return !isInSameBlock || v.Op().IsBefore(user)
}

// Over returns the map of results over the frame.
func (f Frame) Over(results ...*expr.Expr) affine.ValueMap {
	return affine.Over(f.Dims, f.Symbols, results...)
}

// Difference returns a - b, if that is a constant.
func (f Frame) Difference(a, b *expr.Expr) (int64, bool) {
	difference := expr.Simplify(a.Sub(b), len(f.Dims), len(f.Symbols))
	return difference.Value, difference.IsConst()
}

// An Interval bounds an integer: it is at least every lower expression, below every upper one, and in the range.
type Interval struct {
	Lower, Upper []*expr.Expr
	Range        expr.Range
}

// Interval returns the bounds of a form in terms of a frame.
func (x *Instance) Interval(form intset.Form, f Frame) (in Interval) {
	vars := func(values []*ir.Value) (list []int) {
		for _, v := range values {
			list = append(list, x.Var(v))
		}
		return list
	}
	dims, symbols := vars(f.Dims), vars(f.Symbols)
	system := x.Clone()
	in.Range, _ = system.Bounds(form)
	r := in.Range
	constantsSayAll := r.Min == r.Max || len(dims)+len(symbols) == 0
	if r.HasMin && r.HasMax && constantsSayAll {
		in.Lower, in.Upper = []*expr.Expr{expr.Const(r.Min)}, []*expr.Expr{expr.Const(r.Max + 1)}
		return in
	}
	v := system.AddVar()
	system.Equal(intset.Var(v), form)
	lower, upper := system.SymbolicBounds(v, dims, symbols)
	in.Lower, in.Upper = lower.Results, upper.Results
	if len(in.Lower) == 1 && len(in.Upper) == 1 && in.Lower[0].Kind == expr.KindDim {
		return in
	}
	// Projection can miss that ranges force an equality, as when two nests split one index alike.
	for i, dim := range dims {
		if system.ProvesLessEq(form, intset.Var(dim)) && system.ProvesLessEq(intset.Var(dim), form) {
			in.Lower, in.Upper = []*expr.Expr{expr.Dim(i)}, []*expr.Expr{expr.Dim(i).Plus(1)}
			break
		}
	}
	return in
}

// Hull returns an interval that holds two others.
func (f Frame) Hull(a, b Interval) Interval {
	r := expr.Range{
		Min: min(a.Range.Min, b.Range.Min), HasMin: a.Range.HasMin && b.Range.HasMin,
		Max: max(a.Range.Max, b.Range.Max), HasMax: a.Range.HasMax && b.Range.HasMax,
	}
	// loosest takes, of each pair that differs by a constant, the greater if sign is 1 and the lesser if it is -1.
	loosest := func(these, those []*expr.Expr, sign int64, fallback int64, hasFallback bool) (bounds []*expr.Expr) {
		for _, x := range these {
			for _, y := range those {
				difference, isConstant := f.Difference(x, y)
				if !isConstant {
					continue
				}
				if difference*sign >= 0 {
					bounds = append(bounds, x)
				} else {
					bounds = append(bounds, y)
				}
			}
		}
		if bounds == nil && hasFallback {
			return []*expr.Expr{expr.Const(fallback)}
		}
		return bounds
	}
	return Interval{
		Lower: loosest(a.Lower, b.Lower, -1, r.Min, r.HasMin),
		Upper: loosest(a.Upper, b.Upper, 1, r.Max+1, r.HasMax),
		Range: r,
	}
}

// Window returns the start and the length of the shortest stretch of constant length that holds an interval.
func (f Frame) Window(in Interval) (start *expr.Expr, length int64, ok bool) {
	for _, lower := range in.Lower {
		for _, upper := range in.Upper {
			d, isConstant := f.Difference(upper, lower)
			isShortest := !ok || d < length
			if isConstant && isShortest {
				start, length, ok = lower, max(d, 0), true
			}
		}
	}
	r := in.Range
	span := r.Max - r.Min // negative if it overflows
	isBounded := r.HasMin && r.HasMax && span >= 0
	if isBounded && (!ok || span+1 < length) {
		return expr.Const(r.Min), span + 1, true
	}
	return start, length, ok
}

// A Region is a box around the elements of a buffer that some accesses touch.
type Region struct {
	Frame
	Intervals []Interval // by dimension
}

// RegionOf returns the elements that accesses to one buffer touch in one run of
// a block that holds them, in terms of values that are available at its op first.
// They must be placed. It is clipped to the buffer, since an estimate may reach outside where no access does.
func RegionOf(first *ir.Op, accesses ...*Access) (r Region) {
	accesses = distinctPlaces(accesses)
	for _, a := range accesses {
		r.include(a.At, first, map[*ir.Value]bool{})
	}
	for i, a := range accesses {
		x := At(a.Op)
		element := x.Element(a)
		x.Clip(element, a.MemRef)
		for dim, subscript := range element {
			if in := x.Interval(subscript, r.Frame); i == 0 {
				r.Intervals = append(r.Intervals, in)
			} else {
				r.Intervals[dim] = r.Hull(r.Intervals[dim], in)
			}
		}
	}
	return r
}

// distinctPlaces drops each access whose block and subscripts are those of one of the few before it.
func distinctPlaces(accesses []*Access) (kept []*Access) {
	const few = 8
	for _, a := range accesses {
		isSamePlace := func(b *Access) bool {
			return a.Op.Block() == b.Op.Block() && a.At.Equal(b.At) && slices.Equal(a.Extent, b.Extent)
		}
		recent := kept[max(len(kept)-few, 0):]
		if !slices.ContainsFunc(recent, isSamePlace) {
			kept = append(kept, a)
		}
	}
	return kept
}

// include adds the inputs of a map that are available at an op, and then those of the bounds of its loops.
func (f *Frame) include(m affine.ValueMap, at *ir.Op, seen map[*ir.Value]bool) {
	if m.Map == nil {
		return
	}
	m = m.Composed()
	for i, v := range m.Operands {
		list := &f.Dims
		if i >= m.Map.Dims {
			list = &f.Symbols
		}
		if isAvailable(v, at) && !slices.Contains(*list, v) {
			*list = append(*list, v)
		}
	}
	for _, v := range m.Dims() {
		if counter, ok := CounterOf(v); ok && !seen[v] {
			seen[v] = true
			f.include(counter.Lower, at, seen)
			f.include(counter.Upper, at, seen)
		}
	}
}

// Clip requires an element to lie within the dimensions of a buffer that its type gives.
func (x *Instance) Clip(element []intset.Form, buffer *ir.Value) {
	for dim, size := range shapes.Of(buffer) {
		x.LessEq(intset.Const(0), element[dim])
		if size != ir.Dynamic {
			x.Less(element[dim], intset.Const(size))
		}
	}
}

// Tighten makes the expressions of each interval as strict as its range, which
// they need not be after a projection. x holds what is known of the frame.
func (r Region) Tighten(x *Instance) {
	// with adds a constant limit to lower bounds, if sign is 1, or to upper ones, unless one of them implies it.
	with := func(bounds []*expr.Expr, limit, sign int64) []*expr.Expr {
		bounds = slices.DeleteFunc(slices.Clone(bounds), (*expr.Expr).IsConst)
		impliesLimit := func(e *expr.Expr) bool { return x.ProvesAtLeast(r.Over(e.Plus(-limit).Times(sign)), 0) }
		if slices.ContainsFunc(bounds, impliesLimit) {
			return bounds
		}
		return append(bounds, expr.Const(limit))
	}
	for i := range r.Intervals {
		in := &r.Intervals[i]
		if in.Range.HasMin {
			in.Lower = with(in.Lower, in.Range.Min, 1)
		}
		if in.Range.HasMax {
			in.Upper = with(in.Upper, in.Range.Max+1, -1)
		}
	}
}

// Box returns the corner and the shape of the smallest box of constant shape that holds the region.
func (r Region) Box() (corner []*expr.Expr, shape []int64, ok bool) {
	for _, in := range r.Intervals {
		start, length, ok := r.Window(in)
		if !ok {
			return nil, nil, false
		}
		corner = append(corner, start)
		shape = append(shape, length)
	}
	return corner, shape, true
}

// Writes reports whether a store is certain to write an element, in one run of
// an op around it. x holds what is known of the element, and of all else outside that op.
func (x *Instance) Writes(store *Access, within *ir.Op, element []intset.Form) bool {
	isAffineStore := store.Op.Is(affine.Store) || store.Op.Is(affine.VectorStore)
	if !isAffineStore || !store.IsPlaced() {
		return false
	}
	maps := []affine.ValueMap{store.At}
	for op := store.Op; op != within; op = op.Parent() {
		loop, ok := ir.As[affine.ForOp](op.Parent())
		if !ok {
			return false
		}
		// An instance can't say which values such a loop skips.
		stepsFromMaximum := loop.Step() > 1 && len(loop.Lower().Results()) > 1
		if stepsFromMaximum {
			return false
		}
		maps = append(maps, loop.Lower(), loop.Upper())
	}
	// Only induction variables may be chosen to fit, so all other values enter the system first.
	base := x.Copy()
	for _, v := range affine.Concat(maps...).Composed().Operands {
		if !within.Encloses(v) {
			base.Value(v)
		} else if !affine.IsInduction(v) {
			return false
		}
	}
	before := base.Clone()
	writer := base.Inner(within)
	writer.Reach(store.Op)
	for i, subscript := range writer.Element(store) {
		writer.Equal(subscript, element[i])
	}
	return writer.Extends(before)
}

// Covers reports whether, in each run of a block, a store writes all that another access to its buffer touches.
func Covers(store, other *Access, block *ir.Block) bool {
	if store.MemRef != other.MemRef || !other.IsPlaced() {
		return false
	}
	shared := NewInstance()
	x := shared.Inner(block.Ancestor(other.Op))
	x.Reach(other.Op)
	return shared.Writes(store, block.Ancestor(store.Op), x.Element(other))
}
