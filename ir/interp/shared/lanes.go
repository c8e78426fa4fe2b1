package shared

import (
	"cmp"
	"math/big"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
)

// Select compiles an op that takes a condition and two values.
// Its result takes poison only from the condition and from the value that it chooses.
func Select(m *interp.Machine, n *interp.Node) interp.Action {
	choose := func(condition, ifTrue, ifFalse interp.Value) interp.Value {
		chosen := ifTrue
		if condition.Bits.IsZero() {
			chosen = ifFalse
		}
		if cause := condition.Poison(); cause != nil {
			return m.Spoiled(chosen, cause)
		}
		return chosen
	}
	return func(f *interp.Frame) {
		condition, ifTrue, ifFalse := f.Values[n.In[0]], f.Values[n.In[1]], f.Values[n.In[2]]
		if condition.IsArray() {
			f.Values[n.Out[0]] = m.Lanewise(choose, condition, ifTrue, ifFalse)
		} else {
			f.Values[n.Out[0]] = choose(condition, ifTrue, ifFalse)
		}
	}
}

// VScale returns how many times longer a scalable vector is than its type says, which here is 1.
func VScale(x interp.Exec) interp.Value { return x.Constant(x.Type(), ir.NewIndex(1)) }

// Step returns the vector 0, 1, 2 and so on.
func Step(x interp.Exec) interp.Value {
	width := ir.Width(ir.ElemOf(x.Type()))
	return x.Build(x.ResultShape(), func(at []int64) interp.Value { return interp.Int(width, at[0]) })
}

// MaskBelow returns the mask whose lanes are on below a bound in each dimension.
func MaskBelow(x interp.Exec, bounds []int64) interp.Value {
	return x.Build(x.ResultShape(), func(at []int64) interp.Value {
		if len(at) == 0 { // a mask of rank 0 has one bound
			return interp.Bool(bounds[0] > 0)
		}
		return interp.Bool(interp.InBounds(at, bounds))
	})
}

const outOfRange = "has a position that is out of range"

// Extract compiles an op that takes the lane, or the smaller vector, at a position.
func Extract(n *interp.Node, vector *ir.Value, position []ir.Mixed) interp.Action {
	from, subscripts, out := n.Register(vector), n.MixedList(position), n.Out[0]
	part, givesVector := n.Type().(*ir.VectorType)
	return func(f *interp.Frame) {
		source, at := f.Values[from], subscripts.Read(f)
		if !interp.InBounds(at, source.Shape()) {
			f.Values[out] = f.Poison(n.Type(), outOfRange)
			return
		}
		rest := source.Elems()[shapes.Linearize(at, source.Shape()):]
		if givesVector {
			f.Values[out] = interp.Array(part.Shape, rest[:f.Count(part.Shape)])
		} else {
			f.Values[out] = rest[0]
		}
	}
}

// Insert compiles an op that puts a lane, or a smaller vector, at a position.
func Insert(n *interp.Node, part, dest *ir.Value, position []ir.Mixed) interp.Action {
	from, into, out := n.Register(part), n.Register(dest), n.Out[0]
	subscripts, inPlace := n.MixedList(position), ContinuesChain(n.Op, dest)
	return func(f *interp.Frame) {
		at, changed := subscripts.Read(f), f.Values[into]
		if !interp.InBounds(at, changed.Shape()) {
			f.Values[out] = f.Poison(n.Type(), outOfRange)
			return
		}
		if !inPlace {
			changed = f.Writable(changed)
		}
		rest := changed.Elems()[shapes.Linearize(at, changed.Shape()):]
		if inserted := f.Values[from]; inserted.IsArray() {
			copy(rest, inserted.Elems())
		} else {
			rest[0] = inserted
		}
		f.Values[out] = changed
	}
}

// ContinuesChain reports whether an insertion may change its destination in place:
// the insertion before it made that copy, for this op alone.
func ContinuesChain(op *ir.Op, dest *ir.Value) bool {
	return dest.IsResultOf(op.Def) && dest.Block() == op.Block() && dest.SoleUse() != nil
}

// Rearranged returns the vector of the result's shape whose every lane is one of source's.
// locate sets from to the position of the lane that goes to at.
func Rearranged(x interp.Exec, source interp.Value, locate func(at, from []int64)) interp.Value {
	from := make([]int64, len(source.Shape()))
	return x.Build(x.ResultShape(), func(at []int64) interp.Value {
		locate(at, from)
		return x.Element(source, from)
	})
}

// Subvector returns the lanes of a vector from one on, as many as the result has.
func Subvector(x interp.Exec, source interp.Value, first int64) interp.Value {
	return Rearranged(x, source, func(at, from []int64) { from[0] = first + at[0] })
}

// Overlay returns dest with a smaller vector written into it.
func Overlay(x interp.Exec, part, dest interp.Value, offsets []int64) interp.Value {
	changed := x.Writable(dest)
	for at := range x.Points(part.Shape()) {
		x.Set(changed, Shifted(offsets, 1, at), x.Element(part, at))
	}
	return changed
}

// Shuffle compiles an op that picks rows of its two operands, which are numbered in one run. A negative number picks poison.
func Shuffle(n *interp.Node, picks []int64) interp.Action {
	result := ir.ShapeOf(n.Type())
	rowLength := interp.Volume(result.Shape[1:])
	undefined := interp.Tainted(num.NewInt(interp.WidthOf(result.Elem), 0), &interp.Cause{Op: n.Op, Why: "leaves this lane undefined"})
	return func(f *interp.Frame) {
		first, second := f.Values[n.In[0]].Elems(), f.Values[n.In[1]].Elems()
		elems := make([]interp.Value, 0, f.Count(result.Shape))
		for _, row := range picks {
			for i := row * rowLength; i < (row+1)*rowLength; i++ {
				switch {
				case i < 0:
					elems = append(elems, undefined)
				case i < int64(len(first)):
					elems = append(elems, first[i])
				default:
					elems = append(elems, second[i-int64(len(first))])
				}
			}
		}
		f.Values[n.Out[0]] = interp.Array(result.Shape, elems)
	}
}

// Interleave returns the lanes of the two operands, in turn.
func Interleave(x interp.Exec) interp.Value {
	var elems []interp.Value
	for i, even := range x.Arg(0).Elems() {
		elems = append(elems, even, x.Arg(1).Elems()[i])
	}
	return interp.Array(x.ResultShape(), elems)
}

// Deinterleave returns the even lanes of a vector and the odd ones, each in a shape.
func Deinterleave(source interp.Value, shape []int64) (even, odd interp.Value) {
	var halves [2][]interp.Value
	for i, elem := range source.Elems() {
		halves[i%2] = append(halves[i%2], elem)
	}
	return interp.Array(shape, halves[0]), interp.Array(shape, halves[1])
}

// Bitcast regroups the bits of the operand, its first element's lowest. A result is poison if any of its bits are.
func Bitcast(x interp.Exec) interp.Value {
	leaves := x.Leaves(nil, x.Operand(0).Type(), x.Arg(0))
	pending, count := new(big.Int), 0 // the bits that are read and not yet given, and their number
	var cause *interp.Cause
	return x.Assemble(x.Type(), func(t ir.Type) interp.Value {
		width := interp.WidthOf(t)
		if count == 0 {
			cause = nil
		}
		for ; count < width; leaves = leaves[1:] {
			next := leaves[0]
			pending.Or(pending, new(big.Int).Lsh(next.Bits.Big(false), uint(count)))
			count += next.Bits.Width()
			cause = cmp.Or(cause, next.Poison())
		}
		v := interp.Tainted(num.IntFromBig(width, pending), cause)
		pending.Rsh(pending, uint(width))
		count -= width
		return v
	})
}
