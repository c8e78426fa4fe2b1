package amd64

import (
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// x86 has many shuffles, each for one pattern of lanes, and most work within each 128 bits of a register by
// itself. A permutation is matched against them from the cheapest on. The last resort reads its indices from a constant.
//
//	[0, 4, 1, 5]          vunpcklps
//	[2, 0, 7, 7]          vshufps, with its choices in an immediate

// rearrange selects the ops that move bits between lanes and registers.
func (s selector) rearrange(v *mir.Value) {
	dst, t, x := s.Dst(v), v.Type, v.Args[0]
	switch v.Op {
	case mir.Bitcast:
		key := "vmov" + mach.Letter(mir.Int(max(t.TotalBits(), 32)))
		if mach.ClassOf(t) == mach.Integer {
			key += ".store"
		}
		s.Emit(key, 16, dst, s.Reg(x))
	case mir.Splat:
		s.splat(dst, t, x)
	case mir.Build:
		s.Copy(dst, s.build(v))
	case mir.Insert:
		s.Copy(dst, s.insert(t, s.Reg(x), v.Args[1], v.Imm))
	case mir.Extract, mir.Subvector:
		s.extract(dst, t, x, v.Imm)
	case mir.Concat:
		s.concat(dst, t, s.Reg(x), s.Reg(v.Args[1]))
	default:
		s.Copy(dst, s.permute(mach.PermutationOf(v)))
	}
}

func (s selector) broadcastRow(t mir.Type) *mach.Opcode {
	if t.IsFloat() && (t.Bits() == 32 || t.Bytes() > 16) { // vbroadcastsd has no 128-bit form
		return s.row("vbroadcasts" + mach.Letter(t))
	}
	return s.row("vpbroadcast" + mach.Letter(t.AsInt()))
}

func (s selector) splat(dst mach.Reg, t mir.Type, x *mir.Value) {
	switch row, size := s.broadcastRow(t), vectorSize(t); {
	case t.IsFloat() || s.CanFoldLoad(x):
		s.emit(row, size, s.source(x), dst)
	case s.avx512:
		s.Emit(row.Key+".reg", size, dst, s.Reg(x))
	default:
		s.EmitOp(row, size, dst, s.firstLane(t, x))
	}
}

// firstLane returns a vector register that has x in its first lane.
func (s selector) firstLane(t mir.Type, x *mir.Value) mach.Reg {
	if t.IsFloat() {
		return s.Reg(x)
	}
	return s.Step("vmov"+mach.Letter(max(x.Type, mir.I32)), mir.F64, 0, s.Reg(x))
}

func (s selector) build(v *mir.Value) mach.Reg {
	vector := s.firstLane(v.Type, v.Args[0])
	for lane, x := range v.Args {
		if lane > 0 && x.Op != mir.Undef {
			vector = s.insert(v.Type, vector, x, int64(lane))
		}
	}
	return vector
}

// insert replaces a lane of a vector of at most 128 bits.
func (s selector) insert(t mir.Type, vector mach.Reg, x *mir.Value, lane int64) mach.Reg {
	dst := s.Temp(t)
	switch {
	case !t.IsFloat():
		s.emit(s.row("vpinsr"+mach.Letter(t)), 16, s.source(x), dst, vector).With(lane)
	case t.Bits() == 32:
		s.emit(s.row("vinsertps"), 16, s.source(x), dst, vector).With(lane << 4)
	case lane == 1:
		s.Emit("vunpcklpd", 16, dst, vector, s.Reg(x))
	default:
		s.Emit("vshufps", 16, dst, s.Reg(x), vector).With(0b11_10_01_00)
	}
	return dst
}

func (s selector) extract(dst mach.Reg, t mir.Type, x *mir.Value, lane int64) {
	source, offset := s.Reg(x), lane*int64(t.Elem().Bytes())
	switch {
	case t.IsMask():
		s.Emit("kshiftrq", 8, dst, source).With(lane)
	case mach.ClassOf(t) == mach.Integer && lane == 0:
		s.Emit("vmov"+mach.Letter(max(t, mir.I32))+".store", 16, dst, source)
	case mach.ClassOf(t) == mach.Integer:
		s.Emit("vpextr"+mach.Letter(t), 16, dst, source).With(lane)
	case t.Bytes() < 16:
		s.Emit("vpsrldq", 16, dst, source).With(offset)
	case t.Bytes() == 16:
		s.Emit("vextractf32x4", vectorSize(x.Type), dst, source).With(offset / 16)
	default:
		s.Emit("vextractf64x4", 64, dst, source).With(1)
	}
}

func (s selector) concat(dst mach.Reg, t mir.Type, low, high mach.Reg) {
	switch half := int64(t.Lanes() / 2); {
	case t.IsMask() && half >= 8:
		keys := [...]string{8: "kunpckbw", 16: "kunpckwd", 32: "kunpckdq"}
		s.Emit(keys[half], 8, dst, high, low)
	case t.IsMask():
		low = s.Step("kshiftrq", t, 64-half, s.Step("kshiftlq", t, 64-half, low))
		s.Emit("korq", 8, dst, low, s.Step("kshiftlq", t, half, high))
	case t.Bytes() == 64:
		s.Emit("vinsertf64x4", 64, dst, low, high).With(1)
	case t.Bytes() == 32:
		s.Emit("vinsertf32x4", 32, dst, low, high).With(1)
	default:
		s.Emit(unpackKeys[0][log2(t.Bytes()/2)], 16, dst, low, high)
	}
}

// unpackKeys has the instructions that interleave low and high halves, by the logarithm of a lane's size.
var unpackKeys = [2][4]string{
	{"vpunpcklbw", "vpunpcklwd", "vunpcklps", "vunpcklpd"},
	{"vpunpckhbw", "vpunpckhwd", "vunpckhps", "vunpckhpd"},
}

// permute tries the instructions that do a permutation in one step, and falls
// back on a vector of indices.
func (s selector) permute(p mach.Permutation) mach.Reg {
	t, n, x := p.Type, len(p.From), s.Reg(p.X)
	y, group := x, 128/t.Bits()
	if p.Y != nil {
		y = s.Reg(p.Y)
	}
	switch {
	case p.Matches(func(i int) int { return i }):
		return x
	case p.Matches(func(int) int { return 0 }):
		return s.Step(s.broadcastRow(t).Key, t, 0, x)
	}
	for half, keys := range unpackKeys {
		interleaved := func(i int) int {
			source, start := i%2, i-i%group+half*group/2 // of this half of lane i's group
			return source*n + start + i%group/2
		}
		if p.Matches(interleaved) {
			return s.Step(keys[log2(t.Elem().Bytes())], t, 0, x, y)
		}
	}
	if t.Bits() < 32 {
		return s.PermuteBytes(p, "vpshufb", "vpord")
	}
	first := p.From[0]
	isWindow := first > 0 && first < n && p.Matches(func(i int) int { return first + i })
	if s.avx512 && isWindow {
		return s.Step("valign"+mach.Letter(t.AsInt()), t, int64(first), y, x)
	}
	if n == 4 && t.Bits() == 64 && p.Y == nil {
		imm, _ := selectors(p, 2, func(i, lane int) (int, int) { return i, lane })
		return s.Step("vpermpd.imm", t, imm, x)
	}
	return s.permuteWords(p.Narrow(mir.F32), x, y)
}

// selectors packs the immediate of a shuffle that has fields of some bits.
// choice returns the field that decides lane i, and the value that makes it
// take a lane. It reports false if no immediate does the whole permutation.
func selectors(p mach.Permutation, bits int, choice func(i, lane int) (field, value int)) (imm int64, ok bool) {
	chosen := map[int]int{}
	for i, lane := range p.From {
		if lane < 0 {
			continue
		}
		field, value := choice(i, lane)
		if value < 0 || value >= 1<<bits {
			return 0, false
		}
		if old, seen := chosen[field]; seen && old != value {
			return 0, false
		}
		chosen[field] = value
		imm |= int64(value) << (field * bits)
	}
	return imm, true
}

// permuteWords does a permutation of 32-bit lanes.
func (s selector) permuteWords(p mach.Permutation, x, y mach.Reg) mach.Reg {
	t, n := p.Type, len(p.From)
	second := 0 // the number of the first lane of y
	if p.Y != nil {
		second = n
	}
	// In each group of four, vshufps takes two lanes from that group of x, and then two from that of y.
	withinGroups := func(i, lane int) (field, value int) {
		field = i % 4
		start := i - field
		if field >= 2 {
			start += second
		}
		return field, lane - start
	}
	if imm, ok := selectors(p, 2, withinGroups); ok {
		return s.Step("vshufps", t, imm, x, y)
	}
	switch {
	case p.Y == nil:
		return s.Step("vpermps", t, 0, s.Reg(s.Indices(p)), x)
	case s.avx512:
		dst, indices := s.Temp(t), s.Reg(s.Indices(p))
		s.Copy(dst, x)
		s.Emit("vpermt2ps", vectorSize(t), dst, indices, y)
		return dst
	}
	halves := func(i, lane int) (int, int) {
		if lane%4 != i%4 {
			return 0, -1 // it moves within its half
		}
		return i / 4, lane / 4
	}
	if imm, ok := selectors(p, 4, halves); ok && n == 8 {
		return s.Step("vperm2f128", t, imm, x, y)
	}
	imm, _ := selectors(p, 1, func(i, lane int) (int, int) { return i, lane / n })
	return s.Step("vblendps", t, imm, s.permute(p.Only(0)), s.permute(p.Only(1)))
}
