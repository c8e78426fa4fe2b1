package interp

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

func vectorOps() compilers {
	return compilers{
		vector.Broadcast:    giving(broadcast),
		vector.FromElements: giving(fromElements),
		vector.ToElements:   plainly(func(x exec) { x.give(x.arg(0).Array.Elems...) }),
		vector.Step:         giving(step),
		vector.VScale:       giving(vscale),
		vector.FMA:          elementwise(scalar.FMA),
		vector.Extract:      giving(func(x exec) Value { return x.extract(x.arg(0), x.mixed(vector.Position(x.Op))) }),
		vector.Insert:       giving(func(x exec) Value { return x.insert(x.arg(0), x.arg(1), x.mixed(vector.Position(x.Op))) }),
		vector.ShapeCast:    giving(func(x exec) Value { return x.reshaped(x.resultShape()) }),
		vector.Bitcast:      giving(bitcast),
		vector.Shuffle:      giving(shuffle),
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
		vector.InsertSlice:     giving(func(x exec) Value { return x.overlay(x.arg(0), x.arg(1), x.IntsAttr("offsets")) }),
		vector.ScalableInsert:  giving(func(x exec) Value { return x.overlay(x.arg(0), x.arg(1), []int64{x.IntAttr("pos")}) }),
		vector.ConstantMask:    giving(func(x exec) Value { return x.maskBelow(x.IntsAttr("mask_dim_sizes")) }),
		vector.CreateMask:      giving(func(x exec) Value { return x.maskBelow(x.integers(x.args())) }),
		vector.Mask:            plainly(masked),
		vector.Print:           plainly(printOp),
	}
}

// remapping compiles an op whose every element is one of its first operand's.
func remapping(source func(x exec, at, from []int64)) compiler {
	return giving(func(x exec) Value {
		from := make([]int64, len(x.arg(0).Shape()))
		return x.Build(x.resultShape(), func(at []int64) Value {
			source(x, at, from)
			return x.At(x.arg(0), from)
		})
	})
}

var subvector = remapping(func(x exec, at, from []int64) { from[0] = at[0] + x.IntAttr("pos") })

func vscale(x exec) Value { return x.Constant(x.Type(), ir.NewIndex(1)) }

func step(x exec) Value {
	return x.Build(x.resultShape(), func(at []int64) Value { return Value{Bits: num.NewInt(ir.Width(ir.ElemOf(x.Type())), at[0])} })
}

func broadcast(x exec) Value {
	source := x.arg(0)
	if source.Array == nil {
		return x.splat(x.resultShape(), source)
	}
	from := make([]int64, len(source.Shape()))
	return x.Build(x.resultShape(), func(at []int64) Value {
		for d, size := range source.Shape() {
			from[d] = at[len(at)-len(from)+d] % size
		}
		return x.At(source, from)
	})
}

const outOfRange = "has a position that is out of range"

func (x exec) extract(source Value, at []int64) Value {
	shape := source.Shape()
	if !inBounds(at, shape) {
		return x.poison(x.Type(), outOfRange)
	}
	rest := source.Array.Elems[offsetOf(at, shape):]
	if !ir.Is[*ir.VectorType](x.Type()) {
		return rest[0]
	}
	return Value{Array: &Array{x.resultShape(), rest[:x.count(x.resultShape())]}}
}

func (x exec) insert(part, dest Value, at []int64) Value {
	if !inBounds(at, dest.Shape()) {
		return x.poison(x.Type(), outOfRange)
	}
	changed := x.writable(dest)
	if rest := changed.Array.Elems[offsetOf(at, dest.Shape()):]; part.Array == nil {
		rest[0] = part
	} else {
		copy(rest, part.Array.Elems)
	}
	return changed
}

func (x exec) overlay(part, dest Value, offsets []int64) Value {
	changed := x.writable(dest)
	for at := range x.points(part.Shape()) {
		x.set(changed, shifted(offsets, 1, at), x.At(part, at))
	}
	return changed
}

func shuffle(x exec) Value {
	both, mask := slices.Concat(x.arg(0).Array.Elems, x.arg(1).Array.Elems), x.IntsAttr("mask")
	row := x.count(x.resultShape()[1:])
	return x.Build(x.resultShape(), func(at []int64) Value {
		if mask[at[0]] < 0 {
			return x.poison(ir.ElemOf(x.Type()), "leaves this lane undefined")
		}
		return both[mask[at[0]]*row+offsetOf(at[1:], x.resultShape()[1:])]
	})
}

func interleave(x exec) Value {
	var elems []Value
	for i, even := range x.arg(0).Array.Elems {
		elems = append(elems, even, x.arg(1).Array.Elems[i])
	}
	return Value{Array: &Array{x.resultShape(), elems}}
}

func (x exec) deinterleave(shape []int64) []Value {
	halves := []Value{{Array: &Array{Shape: shape}}, {Array: &Array{Shape: shape}}}
	for i, elem := range x.arg(0).Array.Elems {
		halves[i%2].Array.Elems = append(halves[i%2].Array.Elems, elem)
	}
	return halves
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
			cause = cmp.Or(cause, leaves[0].Poison)
		}
		v := Value{Bits: num.IntFromBig(width, pending), Poison: cause}
		pending.Rsh(pending, uint(width))
		count -= width
		return v
	})
}

func (x exec) maskBelow(bounds []int64) Value {
	return x.Build(x.resultShape(), func(at []int64) Value { return boolean(inBounds(at, bounds) && (len(at) > 0 || bounds[0] > 0)) })
}

// masked runs the op in a vector.mask, which asks the frame which of its lanes are on.
func masked(x exec) {
	x.mask = x.arg(0)
	x.yieldFrom(x.regions[0])
	x.mask = Value{}
	if x.Input("passthru") != nil {
		x.give(x.Build(x.resultShape(), func(at []int64) Value {
			if x.isTrue(x.At(x.arg(0), at)) {
				return x.At(x.values[x.out[0]], at)
			}
			return x.At(x.arg(1), at)
		}))
	}
}

// enabled reports whether a lane is on in a mask, or there is none.
func (m *Machine) enabled(mask Value, at []int64) bool {
	return mask.Array == nil || m.isTrue(m.At(mask, at))
}
