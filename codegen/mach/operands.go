package mach

import (
	"encoding/binary"
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// These are the shapes that both targets look for in the arguments of a value, to fold them into one instruction.

// An AddressShape is an address as Base + Index*Scale + Offset.
type AddressShape struct {
	Base, Index   *mir.Value // Index may be nil
	Scale, Offset int64
}

// SplitOffset separates a constant that is added to an address.
func SplitOffset(address *mir.Value) AddressShape {
	reach := mir.Int(30) // leaves room for an offset in the frame
	if base, offset := address.SplitOffset(); reach.Wrap(offset) == offset {
		return AddressShape{Base: base, Offset: offset}
	}
	return AddressShape{Base: address}
}

// SplitIndex separates an index from the base, if that is a sum of this loop.
// The index is scaled if the target allows the factor.
func (s *Selector) SplitIndex(a AddressShape, allows func(scale int64) bool) AddressShape {
	sum := a.Base
	if sum.Op != mir.Add || sum.Block.Loop != s.block.Loop || sum.Args[1].Op == mir.Const {
		return a
	}
	a.Base, a.Index, a.Scale = sum.Args[0], sum.Args[1], 1
	for i, term := range sum.Args {
		isScaled := term.Op == mir.Mul || term.Op == mir.Shl
		if !isScaled || term.Args[1].Op != mir.Const {
			continue
		}
		scale := term.Args[1].Imm
		if term.Op == mir.Shl {
			scale = 1 << uint64(scale)
		}
		if allows(scale) {
			a.Base, a.Index, a.Scale = sum.Args[1-i], term.Args[0], scale
		}
	}
	return a
}

// Address asks for the registers of an address.
func (s *Selector) Address(shape AddressShape) Address {
	var a Address
	if shape.Base.Op == mir.Slot {
		a = s.SlotAddress(shape.Base)
	} else {
		a.Base = s.Reg(shape.Base)
	}
	if shape.Index != nil {
		a.Index, a.Scale = s.Reg(shape.Index), uint8(shape.Scale)
	}
	a.Disp += int32(shape.Offset)
	return a
}

// ConstantBytes returns size bytes of a constant, with its lanes repeated if need be.
func ConstantBytes(v *mir.Value, size int) []byte {
	data := make([]byte, 0, size+8)
	if v.Type.IsMask() {
		var bits uint64
		for i := range v.Type.Lanes() {
			bits |= uint64(v.Lane(i)&1) << i
		}
		return binary.LittleEndian.AppendUint64(data, bits)
	}
	for i := 0; len(data) < size; i++ {
		end := len(data) + v.Type.Elem().Bytes()
		data = binary.LittleEndian.AppendUint64(data, uint64(v.Lane(i%v.Type.Lanes())))[:end]
	}
	return data
}

// A Permutation is a shuffle as the lanes of whole registers: lane i of the
// result is lane From[i] of X and Y side by side, or any if that is negative.
type Permutation struct {
	X, Y *mir.Value // Y is nil if it is not used
	Type mir.Type   // of the whole register
	From []int
}

// PermutationOf describes a Shuffle.
func PermutationOf(v *mir.Value) Permutation {
	used := v.Type.Lanes()
	n := int(SizeOf(v.Type)) / v.Type.Elem().Bytes()
	p := Permutation{X: v.Args[0], Type: v.Type.WithLanes(n), From: slices.Repeat([]int{-1}, n)}
	for i, lane := range v.ShuffleLanes() {
		p.From[i] = lane
		if lane >= used {
			p.From[i] = n + lane - used
			p.Y = v.Args[1]
		}
	}
	return p
}

// Matches reports whether each lane comes from where want says. If there is no
// second source, the first stands for it.
func (p Permutation) Matches(want func(i int) int) bool {
	if p.Y == nil {
		return mir.MatchLanes(p.From, func(i int) int { return want(i) % len(p.From) })
	}
	return mir.MatchLanes(p.From, want)
}

// Narrow returns the same permutation in narrower lanes.
func (p Permutation) Narrow(lane mir.Type) Permutation {
	ratio := p.Type.Bits() / lane.Bits()
	from := make([]int, len(p.From)*ratio)
	for i := range from {
		from[i] = max(p.From[i/ratio]*ratio+i%ratio, -1)
	}
	return Permutation{p.X, p.Y, lane.WithLanes(len(from)), from}
}

// Only returns the lanes that come from one of the sources, 0 or 1.
func (p Permutation) Only(source int) Permutation {
	only := Permutation{X: [...]*mir.Value{p.X, p.Y}[source], Type: p.Type, From: slices.Clone(p.From)}
	for i, lane := range p.From {
		only.From[i] = lane % len(p.From)
		if lane/len(p.From) != source {
			only.From[i] = -1
		}
	}
	return only
}

// Indices returns the lane numbers of a permutation as a constant.
func (s *Selector) Indices(p Permutation) *mir.Value {
	return s.Constants.ConstVector(p.Type.AsInt(), func(i int) int64 { return int64(p.From[i]) })
}

// PermuteBytes does any permutation of 128 bits, given the keys of an instruction
// that picks bytes and gives zero for a negative index, and of one that merges bits.
func (s *Selector) PermuteBytes(p Permutation, pickKey, orKey string) Reg {
	p = p.Narrow(mir.I8)
	pick := func(p Permutation) Reg { return s.Step(pickKey, p.Type, 0, s.Reg(p.X), s.Reg(s.Indices(p))) }
	if p.Y == nil {
		return pick(p)
	}
	return s.Step(orKey, p.Type, 0, pick(p.Only(0)), pick(p.Only(1)))
}

// Factors returns the factors of an FMA, and whether their product is to be negated.
func Factors(fma *mir.Value) (x, y *mir.Value, negated bool) {
	x, y = fma.Args[0], fma.Args[1]
	switch {
	case x.Op == mir.FNeg:
		return x.Args[0], y, true
	case y.Op == mir.FNeg:
		return x, y.Args[0], true
	}
	return x, y, false
}

// ConditionCode returns a target's code for an integer comparison, given three of them. Flipping the low bit negates one.
func ConditionCode(c mir.Cond, equal, less, lessEqual int64) int64 {
	return [...]int64{
		mir.Equal: equal, mir.Less: less, mir.LessEqual: lessEqual,
		mir.NotEqual: equal ^ 1, mir.GreaterEqual: less ^ 1, mir.Greater: lessEqual ^ 1,
	}[c&mir.Ordered]
}
