package legalize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// laneGroupBits is the part of a register within which targets move single lanes.
const laneGroupBits = 128

// A splitter cuts vectors into parts that each fit a register. The parts of a
// value have one type, which its producer chooses, and the last may have lanes
// to spare. A user asks for the pieces that suit it. With registers of 256 bits:
//
//	v2: f32x8 = load v1          v2: f32x8 = load v1
//	v3: f64x8 = fext v2          v4: f64x4 = fext (subvector v2, 0)
//	                             v5: f64x4 = fext (subvector v2, 4)
//
// A value that is split stays in its block only as the key of its parts, until nothing uses it.
type splitter struct {
	*mir.Builder
	target *Target
	parts  map[*mir.Value][]*mir.Value
}

func splitVectors(f *mir.Func, t *Target) {
	s := &splitter{target: t, parts: map[*mir.Value][]*mir.Value{}}
	var phis []*mir.Value
	f.Translate(func(b *mir.Builder, v *mir.Value) *mir.Value {
		s.Builder = b
		if v.Op == mir.Phi && v.Type.IsVector() {
			phis = append(phis, v)
			s.parts[v] = s.each(v.Type, s.natural(v.Type), func(t mir.Type, _ int) *mir.Value {
				return f.NewPhi(b.Block, t, v.Origin)
			})
			return v
		}
		takesVectors := slices.ContainsFunc(v.Args, func(arg *mir.Value) bool { return arg.Type.IsVector() })
		if !takesVectors && !v.Type.IsVector() {
			return nil
		}
		parts := s.split(v)
		isWhole := len(parts) == 1 && parts[0].Type == v.Type
		if isWhole || v.Type == mir.Void {
			return parts[0]
		}
		s.parts[v] = parts
		return v
	})
	// The arguments of a phi may come later than it does, so their pieces exist only now.
	s.Builder = f.NewBuilder(nil)
	for _, phi := range phis {
		for i, arg := range phi.Args {
			s.At(phi.Block.Preds[i]).Origin = phi.Origin
			for j, piece := range s.pieces(arg.Resolve()) {
				s.parts[phi][j].Args = append(s.parts[phi][j].Args, piece)
			}
		}
	}
	f.Sweep()
}

// natural returns how many lanes of t go in one register.
func (s *splitter) natural(t mir.Type) int {
	return min(mir.CeilPow2(t.Lanes()), s.target.VectorBits/max(t.Bits(), 8))
}

// each makes the parts of n lanes that cover t.
func (s *splitter) each(t mir.Type, n int, part func(t mir.Type, first int) *mir.Value) (parts []*mir.Value) {
	for first := 0; first < t.Lanes(); first += n {
		parts = append(parts, part(t.WithLanes(n), first))
	}
	return parts
}

// pieces returns x in whole registers.
func (s *splitter) pieces(x *mir.Value) []*mir.Value {
	return s.each(x.Type, s.natural(x.Type), func(t mir.Type, first int) *mir.Value {
		return s.piece(x, first, t.Lanes())
	})
}

// piece returns n lanes of x from the first on, which is a multiple of n.
func (s *splitter) piece(x *mir.Value, first, n int) *mir.Value {
	t, parts := x.Type.WithLanes(n), s.parts[x]
	switch {
	case first >= x.Type.Lanes():
		return s.Undef(t)
	case x.IsConstant():
		return s.Vector(t, func(i int) *mir.Value { return s.Extract(x, min(first+i, x.Type.Lanes()-1)) })
	case parts == nil:
		parts = []*mir.Value{x}
	}
	size := parts[0].Type.Lanes()
	if n > size {
		return s.Emit(mir.Concat, t, 0, s.piece(x, first, n/2), s.piece(x, first+n/2, n/2))
	}
	return s.subvector(parts[first/size], first%size, n)
}

// subvector takes lanes out of one register, by way of their lane group.
func (s *splitter) subvector(x *mir.Value, first, n int) *mir.Value {
	if group := laneGroupBits / x.Type.Bits(); n < group && group < x.Type.Lanes() {
		x = s.subvector(x, first-first%group, group)
		first %= group
	}
	return s.Emit(mir.Subvector, x.Type.WithLanes(n), int64(first), x)
}

func (s *splitter) split(v *mir.Value) []*mir.Value {
	t := v.Type
	switch v.Op {
	case mir.Call, mir.Return:
		var args []*mir.Value
		for _, arg := range v.Args {
			if arg.Type.IsVector() {
				args = append(args, s.pieces(arg)...)
			} else {
				args = append(args, arg)
			}
		}
		return []*mir.Value{s.Like(v, t, args...)}
	case mir.Param, mir.Result, mir.Splat:
		return s.each(t, s.natural(t), func(t mir.Type, _ int) *mir.Value { return s.Like(v, t, v.Args...) })
	case mir.Extract:
		return []*mir.Value{s.piece(v.Args[0], int(v.Imm), 1)}
	case mir.Build, mir.Insert, mir.Load:
		return s.each(t, s.natural(t), func(t mir.Type, first int) *mir.Value { return s.assemble(v, t, first) })
	case mir.Store:
		return s.each(v.Args[1].Type, s.natural(v.Args[1].Type), func(t mir.Type, first int) *mir.Value {
			return s.store(v, first, t.Lanes())
		})
	case mir.Shuffle:
		n := s.natural(t)
		if t.Bits() < 32 {
			n = min(n, s.target.ByteShuffleBits/t.Bits())
		}
		return s.each(t, n, func(t mir.Type, first int) *mir.Value { return s.shuffle(v, t, first) })
	case mir.Bitcast:
		x := v.Args[0]
		return s.each(t, s.natural(t), func(t mir.Type, first int) *mir.Value {
			firstBit, laneBits := first*t.Bits(), x.Type.Bits()
			return s.Bitcast(t, s.piece(x, firstBit/laneBits, t.TotalBits()/laneBits))
		})
	case mir.Native:
		args := make([]*mir.Value, len(v.Args))
		for i, arg := range v.Args {
			args[i] = s.piece(arg, 0, arg.Type.Lanes())
		}
		return []*mir.Value{s.Like(v, t, args...)}
	}
	return s.laneByLane(v)
}

// laneByLane splits a lanewise op or a masked access by its widest operand.
func (s *splitter) laneByLane(v *mir.Value) []*mir.Value {
	whole, masked := v.Type, !v.Op.Lanewise()
	if masked {
		whole = v.AccessType()
	}
	n := s.natural(whole)
	for _, arg := range v.Args {
		if arg.Type.IsVector() {
			n = min(n, s.natural(arg.Type))
		}
	}
	if masked {
		n = max(n, laneGroupBits/whole.Bits())
	}
	args := slices.Clone(v.Args)
	return s.each(whole, n, func(t mir.Type, first int) *mir.Value {
		for i, arg := range v.Args {
			if arg.Type.IsVector() {
				args[i] = s.piece(arg, first, n)
			}
		}
		if v.Op.Accesses() {
			args[0] = s.laneAddress(v, first)
		}
		if present := whole.Lanes() - first; masked && present < n {
			keep := s.ConstVector(args[1].Type, func(i int) int64 { return mir.Truth(i < present) })
			args[1] = s.Op(mir.And, args[1], keep)
		}
		if v.Type == mir.Void {
			t = mir.Void
		}
		return s.Like(v, t, args...)
	})
}

func (s *splitter) laneAddress(access *mir.Value, lane int) *mir.Value {
	return s.OpImm(mir.Add, access.Args[0], int64(lane*access.AccessType().Elem().Bytes()))
}

// assemble makes the lanes of a Build, Insert or Load that t covers from the
// first on, in halves until one instruction can.
func (s *splitter) assemble(v *mir.Value, t mir.Type, first int) *mir.Value {
	n, present := t.Lanes(), v.Type.Lanes()-first
	small := t.TotalBits() <= laneGroupBits
	switch lane := int(v.Imm) - first; {
	case present <= 0:
		return s.Undef(t)
	case v.Op == mir.Load && present >= n:
		return s.Like(v, t, s.laneAddress(v, first))
	case v.Op == mir.Load && present == 1:
		return s.Splat(t, s.assemble(v, t.Elem(), first))
	case v.Op == mir.Build && small:
		return s.Vector(t, func(i int) *mir.Value {
			if i >= present {
				return s.Undef(t.Elem())
			}
			return v.Args[first+i]
		})
	case v.Op == mir.Insert && (lane < 0 || lane >= n):
		return s.piece(v.Args[0], first, n)
	case v.Op == mir.Insert && small:
		return s.Emit(mir.Insert, t, int64(lane), s.piece(v.Args[0], first, n), v.Args[1])
	}
	half := t.WithLanes(n / 2)
	return s.Emit(mir.Concat, t, 0, s.assemble(v, half, first), s.assemble(v, half, first+n/2))
}

// store writes up to n lanes from the first on, and no byte past the vector's end.
func (s *splitter) store(v *mir.Value, first, n int) (last *mir.Value) {
	for end := min(first+n, v.Args[1].Type.Lanes()); first < end; first += n {
		n = mir.FloorPow2(end - first)
		last = s.Like(v, mir.Void, s.laneAddress(v, first), s.piece(v.Args[1], first, n))
	}
	return last
}

// shuffle makes one part of a Shuffle, merging in one source piece at a time.
func (s *splitter) shuffle(v *mir.Value, t mir.Type, first int) *mir.Value {
	n, sourceLanes := t.Lanes(), v.Args[0].Type.Lanes()
	var sources []*mir.Value
	from := slices.Repeat([]int{-1}, n) // lane numbers into the sources, side by side
	for i := range min(n, v.Type.Lanes()-first) {
		number := int(v.Args[2].Lane(first + i))
		if number < 0 {
			continue
		}
		arg, lane := v.Args[number/sourceLanes], number%sourceLanes
		source := s.piece(arg, lane-lane%n, n)
		if !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
		from[i] = slices.Index(sources, source)*n + lane%n
	}
	for len(sources) < 2 {
		sources = append(sources, s.Undef(t))
	}
	merged := sources[0]
	for k := 1; k < len(sources); k++ {
		merged = s.Shuffle(merged, sources[k], n, func(i int) int {
			switch {
			case from[i] < 0 || from[i]/n > k:
				return -1
			case from[i]/n == k:
				return n + from[i]%n
			case k == 1: // the first source is still as it was
				return from[i]
			}
			return i
		})
	}
	return merged
}
