package legalize

import (
	"math/bits"

	"github.com/irscope/irscope/codegen/mir"
)

// In a register each lane of an odd width has padding, but in memory and under a bitcast the lanes lie bit to bit.
// So those go through one integer that has the lanes side by side:
//
//	store i4x2 [a, b]          store i8 (a & 15) | b << 4
//
// A masked access that the target lacks is done lane by lane. It must never touch the memory of a lane that is off.

// bitcast goes lane by lane where a type has padding in its register.
func (e expander) bitcast(v *mir.Value) *mir.Value {
	t, x := v.Type, v.Args[0]
	if t.Lanes() == x.Type.Lanes() || isDense(t) && isDense(x.Type) {
		return nil
	}
	return e.unpack(t, e.pack(x))
}

// pack returns the lanes of x side by side in one integer.
func (e expander) pack(x *mir.Value) *mir.Value {
	t := mir.Int(x.Type.TotalBits())
	if hasLaneBits(x.Type) {
		bits := e.laneBits(x.Type)
		chosen := e.Select(x, bits, e.Const(bits.Type, 0))
		return e.Resize(mir.Trunc, t, e.Reduce(mir.Or, chosen))
	}
	packed := e.Const(t, 0)
	for i := range x.Type.Lanes() {
		lane := e.Resize(mir.ZExt, t, e.Bitcast(x.Type.Elem().AsInt(), e.Extract(x, i)))
		packed = e.Op(mir.Or, packed, e.OpImm(mir.Shl, lane, int64(i*x.Type.Bits())))
	}
	return packed
}

func hasLaneBits(t mir.Type) bool { return t.IsMask() && t.Lanes() <= 64 }

// laneBits returns, for a mask, the vector that has bit i set in lane i.
func (e expander) laneBits(mask mir.Type) *mir.Value {
	lane := max(container(mir.Int(mask.Lanes())), e.target.maskLane(mask.Lanes()))
	return e.ConstVector(mask.WithElem(lane), func(i int) int64 { return 1 << i })
}

// unpack is the inverse of pack.
func (e expander) unpack(t mir.Type, packed *mir.Value) *mir.Value {
	if hasLaneBits(t) {
		bits := e.laneBits(t)
		repeated := e.Splat(bits.Type, e.Resize(mir.AnyExt, bits.Type, packed))
		return e.Compare(mir.Equal, e.Op(mir.And, repeated, bits), bits)
	}
	return e.Vector(t, func(i int) *mir.Value {
		shifted := e.OpImm(mir.LShr, packed, int64(i*t.Bits()))
		return e.Bitcast(t.Elem(), e.Resize(mir.Trunc, t.AsInt(), shifted))
	})
}

// access moves a type of odd width in pieces that are a power of two of bytes.
// The lanes of such a vector are packed in memory.
func (e expander) access(v *mir.Value) (result *mir.Value) {
	t := v.AccessType()
	if isDense(t) {
		return nil
	}
	whole := mir.Int(8 * t.Bytes())
	bits := e.Const(whole, 0)
	if v.Op == mir.Store {
		bits = e.Resize(mir.ZExt, whole, e.pack(v.Args[1]))
	}
	for done := 0; done < t.Bytes(); {
		piece := mir.Int(8 * min(8, mir.FloorPow2(t.Bytes()-done)))
		address := e.OpImm(mir.Add, v.Args[0], int64(done))
		shift := int64(8 * done)
		if v.Op == mir.Store {
			result = e.Store(address, e.Resize(mir.Trunc, piece, e.OpImm(mir.LShr, bits, shift)))
		} else {
			loaded := e.Resize(mir.ZExt, whole, e.Load(piece, address))
			bits = e.Op(mir.Or, bits, e.OpImm(mir.Shl, loaded, shift))
		}
		done += piece.Bytes()
	}
	if v.Op == mir.Load {
		return e.unpack(t, bits)
	}
	return result
}

// masked expands an access that takes a mask. One whose mask is a constant run of
// first lanes, as at the end of a row, can be a plain access of a shorter vector.
func (e expander) masked(v *mir.Value) *mir.Value {
	t := v.AccessType()
	address, mask, data := v.Args[0], v.Args[1], v.Args[2]
	supported := t.IsVector() && isStandard(t) && e.target.Supports(v)
	n := leadingLanes(mask)
	isShort := bits.OnesCount(uint(n)) <= maxPieces
	switch {
	case n == 0 || !isStandard(t):
	case v.Op == mir.MaskedStore && (isShort || !e.target.MaskRegisters):
		return e.Store(address, e.Slice(data, 0, n))
	case v.Op == mir.MaskedLoad && (isShort || !supported):
		loaded := e.Load(t.WithLanes(n), address)
		return e.Select(mask, e.Slice(loaded, 0, t.Lanes()), data)
	}
	switch {
	case supported:
		return nil
	case v.Op.Accesses() && !isDense(t):
		return e.accessPackedLanes(v)
	}
	return e.accessByLanes(v)
}

// maxPieces is how many plain accesses, each of a power of two of lanes, beat one under a mask.
const maxPieces = 2

// leadingLanes returns how many lanes a constant mask turns on, if those are its first, and else 0.
func leadingLanes(mask *mir.Value) (n int) {
	if !mask.IsConstant() {
		return 0
	}
	for i := range mask.Type.Lanes() {
		if mask.Lane(i) != 0 {
			if i > n {
				return 0
			}
			n++
		}
	}
	return n
}

// accessPackedLanes does a masked load or store of lanes that lie bit to bit. Like accessByLanes, it
// touches only the bytes of the lanes that are on. A store keeps the other bits of those bytes.
func (e expander) accessPackedLanes(v *mir.Value) (result *mir.Value) {
	t, mask, data := v.AccessType(), v.Args[1], v.Args[2]
	scratch := e.Emit(mir.Slot, mir.I64, int64(t.Elem().Bytes()+1))
	lanes := make([]*mir.Value, t.Lanes())
	for i := range lanes {
		start := int64(i * t.Bits())
		shift := start % 8
		bytes := mir.Int(mir.AlignUp(int(shift)+t.Bits(), 8))
		address := e.Select(e.Extract(mask, i), e.OpImm(mir.Add, v.Args[0], start/8), scratch)
		if v.Op == mir.MaskedLoad {
			lanes[i] = e.Resize(mir.Trunc, t, e.OpImm(mir.LShr, e.Load(bytes, address), shift))
			continue
		}
		inPlace := func(lane *mir.Value) *mir.Value { return e.OpImm(mir.Shl, e.Resize(mir.ZExt, bytes, lane), shift) }
		stored := inPlace(e.Extract(data, i))
		if bytes != t.Elem() {
			old := e.Load(bytes, address)
			others := e.Not(inPlace(e.Const(t.Elem(), -1)))
			stored = e.Op(mir.Or, stored, e.Op(mir.And, old, others))
		}
		result = e.Store(address, stored)
	}
	if v.Op == mir.MaskedStore {
		return result
	}
	return e.Select(mask, e.Emit(mir.Build, t, 0, lanes...), data)
}

// accessByLanes does a masked access one lane at a time. It needs no branches:
// a lane that is off goes to a scratch slot.
func (e expander) accessByLanes(v *mir.Value) (result *mir.Value) {
	t, mask, data := v.AccessType(), v.Args[1], v.Args[2]
	bytes := t.Elem().Bytes()
	size := int64(mir.AlignUp(bytes, min(mir.CeilPow2(bytes), 16))) // as in an array
	scratch := e.Emit(mir.Slot, mir.I64, size)
	next := v.Args[0]
	lanes := make([]*mir.Value, t.Lanes())
	for i := range lanes {
		on, address := e.Extract(mask, i), next
		switch v.Op {
		case mir.Gather, mir.Scatter:
			index := e.Resize(mir.SExt, mir.I64, e.Extract(v.Args[3], i))
			address = e.Op(mir.Add, next, e.OpImm(mir.Mul, index, v.Imm))
		case mir.ExpandLoad, mir.Compress:
			next = e.Op(mir.Add, next, e.OpImm(mir.Mul, e.Resize(mir.ZExt, mir.I64, on), size))
		default:
			next = e.OpImm(mir.Add, next, size)
		}
		address = e.Select(on, address, scratch)
		if v.Type == mir.Void {
			result = e.Store(address, e.Extract(data, i))
		} else {
			lanes[i] = e.Load(t.Elem(), address)
		}
	}
	if v.Type == mir.Void {
		return result
	}
	return e.Select(mask, e.Emit(mir.Build, t, 0, lanes...), data)
}
