package interp

import (
	"cmp"
	"math/big"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

func vectorOps() compilers {
	return compilers{
		vector.Broadcast:    giving(broadcast),
		vector.FromElements: giving(fromElements),
		vector.ToElements:   plainly(func(x exec) { x.give(x.arg(0).Elems()...) }),
		vector.Step:         once(step),
		vector.VScale:       giving(vscale),
		vector.FMA:          elementwise(scalar.FMA),
		vector.Extract:      extraction(vector.Position),
		vector.Insert:       insertion(vector.Position, 0, 1),
		vector.ShapeCast:    giving(func(x exec) Value { return x.reshaped(x.resultShape()) }),
		vector.Bitcast:      giving(bitcast),
		vector.Shuffle:      shuffle,
		vector.Interleave:   giving(interleave),
		vector.Deinterleave: plainly(func(x exec) { x.give(x.deinterleave(x.resultShape())...) }),
		vector.Transpose: remapping(func(x exec, at, from []int64) {
			for d, source := range x.IntsAttr("permutation") {
				from[source] = at[d]
			}
		}),
		vector.ExtractSlice: remapping(func(x exec, at, from []int64) {
			copy(from, at)
			for d, offset := range x.IntsAttr("offsets") {
				from[d] += offset
			}
		}),
		vector.ScalableExtract: subvector,
		vector.InsertSlice: giving(func(x exec) Value {
			return x.overlay(x.arg(0), x.arg(1), x.IntsAttr("offsets"))
		}),
		vector.ScalableInsert: giving(func(x exec) Value {
			return x.overlay(x.arg(0), x.arg(1), []int64{x.IntAttr("pos")})
		}),
		vector.ConstantMask: once(func(x exec) Value { return x.maskBelow(x.IntsAttr("mask_dim_sizes")) }),
		vector.CreateMask:   giving(func(x exec) Value { return x.maskBelow(x.integers(x.args())) }),
		vector.Mask:         plainly(masked),
		vector.Print:        plainly(printOp),
	}
}

// remapping compiles an op whose every element is one of its first operand's.
func remapping(source func(x exec, at, from []int64)) compiler {
	return giving(func(x exec) Value {
		from := make([]int64, len(x.arg(0).Shape()))
		return x.build(x.resultShape(), func(at []int64) Value {
			source(x, at, from)
			return x.element(x.arg(0), from)
		})
	})
}

var subvector = remapping(func(x exec, at, from []int64) { from[0] = at[0] + x.IntAttr("pos") })

func vscale(x exec) Value { return x.Constant(x.Type(), ir.NewIndex(1)) }

func step(x exec) Value {
	width := ir.Width(ir.ElemOf(x.Type()))
	return x.build(x.resultShape(), func(at []int64) Value { return Value{Bits: num.NewInt(width, at[0])} })
}

func broadcast(x exec) Value {
	source := x.arg(0)
	if !source.isArray() {
		return x.splat(x.resultShape(), source)
	}
	from := make([]int64, len(source.Shape()))
	return x.build(x.resultShape(), func(at []int64) Value {
		for d, size := range source.Shape() {
			from[d] = at[len(at)-len(from)+d] % size
		}
		return x.element(source, from)
	})
}

const outOfRange = "has a position that is out of range"

// extraction compiles an op that takes a part of its first operand.
func extraction(position func(*ir.Op) []ir.Mixed) compiler {
	return func(_ *Machine, n *node) func(*frame) {
		at := n.mixedList(position(n.Op))
		return func(f *frame) { f.values[n.out[0]] = exec{f, n}.extract(f.values[n.in[0]], at.read(f)) }
	}
}

// insertion compiles an op that puts the operand numbered part into the one numbered dest.
func insertion(position func(*ir.Op) []ir.Mixed, part, dest int) compiler {
	return func(_ *Machine, n *node) func(*frame) {
		subscripts, inPlace := n.mixedList(position(n.Op)), n.continuesChain(dest)
		return func(f *frame) {
			at, changed := subscripts.read(f), f.values[n.in[dest]]
			if !inBounds(at, changed.Shape()) {
				f.values[n.out[0]] = f.poison(n.Type(), outOfRange)
				return
			}
			if !inPlace {
				changed = f.writable(changed)
			}
			rest := changed.Elems()[vector.Linearize(at, changed.Shape()):]
			if inserted := f.values[n.in[part]]; inserted.isArray() {
				copy(rest, inserted.Elems())
			} else {
				rest[0] = inserted
			}
			f.values[n.out[0]] = changed
		}
	}
}

func (x exec) extract(source Value, at []int64) Value {
	shape := source.Shape()
	if !inBounds(at, shape) {
		return x.poison(x.Type(), outOfRange)
	}
	rest := source.Elems()[vector.Linearize(at, shape):]
	if !ir.Is[*ir.VectorType](x.Type()) {
		return rest[0]
	}
	return array(x.resultShape(), rest[:x.count(x.resultShape())])
}

func (x exec) overlay(part, dest Value, offsets []int64) Value {
	changed := x.writable(dest)
	for at := range x.points(part.Shape()) {
		x.set(changed, shifted(offsets, 1, at), x.element(part, at))
	}
	return changed
}

func shuffle(m *Machine, n *node) func(*frame) {
	mask, shape := n.IntsAttr("mask"), ir.ShapeOf(n.Type()).Shape
	row, why := product(shape[1:]), &Cause{n.Op, "leaves this lane undefined"}
	undefined := tainted(num.NewInt(widthOf(ir.ElemOf(n.Type())), 0), why)
	return func(f *frame) {
		first, second := f.values[n.in[0]].Elems(), f.values[n.in[1]].Elems()
		elems := make([]Value, 0, m.count(shape))
		for _, chosen := range mask {
			for i := chosen * row; i < (chosen+1)*row; i++ {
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
		f.values[n.out[0]] = array(shape, elems)
	}
}

func interleave(x exec) Value {
	var elems []Value
	for i, even := range x.arg(0).Elems() {
		elems = append(elems, even, x.arg(1).Elems()[i])
	}
	return array(x.resultShape(), elems)
}

func (x exec) deinterleave(shape []int64) []Value {
	var halves [2][]Value
	for i, elem := range x.arg(0).Elems() {
		halves[i%2] = append(halves[i%2], elem)
	}
	return []Value{array(shape, halves[0]), array(shape, halves[1])}
}

// bitcast regroups bits, the first element's lowest. A result is poison if any of its bits are.
func bitcast(x exec) Value {
	leaves := x.Leaves(nil, x.Operand(0).Type(), x.arg(0))
	pending, count := new(big.Int), 0
	var cause *Cause
	return x.assemble(x.Type(), func(t ir.Type) Value {
		width := widthOf(t)
		if count == 0 {
			cause = nil
		}
		for ; count < width; count, leaves = count+leaves[0].Bits.Width(), leaves[1:] {
			pending.Or(pending, new(big.Int).Lsh(leaves[0].Bits.Big(false), uint(count)))
			cause = cmp.Or(cause, leaves[0].Poison())
		}
		v := tainted(num.IntFromBig(width, pending), cause)
		pending.Rsh(pending, uint(width))
		count -= width
		return v
	})
}

func (x exec) maskBelow(bounds []int64) Value {
	return x.build(x.resultShape(), func(at []int64) Value {
		if len(at) == 0 { // a mask of rank 0 has one bound
			return boolean(bounds[0] > 0)
		}
		return boolean(inBounds(at, bounds))
	})
}

// masked runs the op in a vector.mask, which asks the frame which of its lanes are on.
func masked(x exec) {
	x.mask = x.arg(0)
	x.yieldFrom(x.regions[0])
	x.mask = Value{}
	if x.Input("passthru") != nil {
		x.give(x.build(x.resultShape(), func(at []int64) Value {
			if x.isTrue(x.element(x.arg(0), at)) {
				return x.element(x.values[x.out[0]], at)
			}
			return x.element(x.arg(1), at)
		}))
	}
}

// enabled reports whether a lane is on in a mask, or there is none.
func (m *Machine) enabled(mask Value, at []int64) bool {
	return !mask.isArray() || m.isTrue(m.element(mask, at))
}
