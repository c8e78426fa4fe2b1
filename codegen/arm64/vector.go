package arm64

import (
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// NEON's registers have 128 bits, and a mask is a vector whose lanes are all ones or all zeros.

// vector selects a lanewise op.
func (s selector) vector(v *mir.Value) {
	dst, x := s.Dst(v), v.Args[0]
	switch v.Op {
	case mir.Cmp, mir.FCmp:
		s.Copy(dst, s.compareLanes(v.Cond(), x, v.Args[1]))
	case mir.Select:
		yes, no := s.Reg(v.Args[1]), s.Reg(v.Args[2])
		s.Move(dst, x)
		s.Emit("bsl.v", 16, dst, yes, no)
	case mir.Shl, mir.LShr, mir.AShr:
		s.shiftLanes(v, dst)
	case mir.Trunc, mir.ZExt, mir.SExt, mir.AnyExt:
		s.Copy(dst, s.resizeLanes(v, x))
	default:
		s.direct(s.table.For(v), 16, v)
	}
}

// resizeLanes halves or doubles the lanes of x until they are those of v.
func (s selector) resizeLanes(v, x *mir.Value) mach.Reg {
	r := s.Reg(x)
	for width := x.Type.Bits(); width != v.Type.Bits(); {
		name, next := "uxtl", 2*width
		switch v.Op {
		case mir.Trunc:
			name, next = "xtn", width/2
		case mir.SExt:
			name = "sxtl"
		}
		r = s.Step(name+form(v.Type.WithElem(mir.Int(width))), v.Type, 0, r)
		width = next
	}
	return r
}

func (s selector) shiftLanes(v *mir.Value, dst mach.Reg) {
	t, x := v.Type, s.Reg(v.Args[0])
	if count, uniform := v.Args[1].Int(); uniform && count > 0 && count < int64(t.Bits()) {
		s.Emit(shiftsByImmediate[v.Op]+form(t), 16, dst, x).With(count)
		return
	}
	counts := s.Reg(v.Args[1])
	if v.Op != mir.Shl {
		counts = s.Step("neg"+form(t), t, 0, counts)
	}
	s.Emit(shiftsByRegister[v.Op]+form(t), 16, dst, x, counts)
}

var (
	shiftsByImmediate = [...]string{mir.Shl: "shl", mir.LShr: "ushr", mir.AShr: "sshr"}
	// These shift to the left, or to the right if the count is negative.
	shiftsByRegister = [...]string{mir.Shl: "ushl", mir.LShr: "ushl", mir.AShr: "sshl"}
)

// compareLanes builds any condition from "equal", "greater" and "greater or equal".
func (s selector) compareLanes(c mir.Cond, x, y *mir.Value) mach.Reg {
	t, outcomes := x.Type, c&mir.Ordered
	switch {
	case c&mir.Unordered != 0:
		return s.Step("mvn.v", t, 0, s.compareLanes(c.Not(mir.FCmp), x, y))
	case outcomes&mir.NotEqual == mir.Less:
		return s.compareLanes(c.Swap(), y, x)
	case outcomes&mir.NotEqual == mir.NotEqual && t.IsFloat():
		return s.Step("orr.v", t, 0, s.compareLanes(mir.Less, x, y), s.compareLanes(c&^mir.Less, x, y))
	case outcomes == mir.NotEqual:
		return s.Step("mvn.v", t, 0, s.compareLanes(mir.Equal, x, y))
	}
	names := [...]string{mir.Equal: "cmeq", mir.Greater: "cmgt", mir.GreaterEqual: "cmge"}
	if c&mir.Unsigned != 0 {
		names[mir.Greater], names[mir.GreaterEqual] = "cmhi", "cmhs"
	}
	if t.IsFloat() {
		return s.Step("f"+names[outcomes]+form(t), t, 0, s.Reg(x), s.Reg(y))
	}
	return s.Step(names[outcomes]+form(t), t, 0, s.Reg(x), s.Reg(y))
}

// rearrange selects the ops that move bits between lanes and registers.
func (s selector) rearrange(v *mir.Value) {
	dst, t, x := s.Dst(v), v.Type, v.Args[0]
	lane := mach.Letter(t.AsInt())
	switch inVector := mach.ClassOf(t) == mach.Vector; {
	case v.Op == mir.Bitcast && inVector:
		s.Emit("fmov.in"+mach.Letter(max(x.Type, mir.I32)), 8, dst, s.Reg(x))
	case v.Op == mir.Bitcast:
		s.Emit("fmov.out"+mach.Letter(max(t, mir.I32)), 8, dst, s.Reg(x))
	case v.Op == mir.Splat:
		s.splat(dst, t, x)
	case v.Op == mir.Build:
		s.splat(dst, t, x)
		for i, arg := range v.Args {
			if arg != x && arg.Op != mir.Undef {
				s.insert(dst, arg, int64(i))
			}
		}
	case v.Op == mir.Insert:
		s.Move(dst, x)
		s.insert(dst, v.Args[1], v.Imm)
	case v.Op == mir.Extract && !inVector:
		s.Emit("umov.v"+lane, 16, dst, s.Reg(x)).With(v.Imm)
	case v.Op == mir.Extract || v.Op == mir.Subvector:
		s.Emit("dup.v"+mach.Letter(mir.Int(t.TotalBits())), 16, dst, s.Reg(x)).With(v.Imm / int64(t.Lanes()))
	case v.Op == mir.Concat:
		s.Emit("zip1.v"+mach.Letter(mir.Int(x.Type.TotalBits())), 16, dst, s.Reg(x), s.Reg(v.Args[1]))
	default:
		s.Copy(dst, s.permute(mach.PermutationOf(v)))
	}
}

func (s selector) splat(dst mach.Reg, t mir.Type, x *mir.Value) {
	switch lane := mach.Letter(t.AsInt()); {
	case s.CanFoldLoad(x) && mach.SplitOffset(x.Args[0]).Offset == 0:
		a := mach.Address{Base: s.Reg(x.Args[0])}
		s.Emit("ld1r."+lane, 16, dst).At(a)
	case t.IsFloat():
		s.Emit("dup.v"+lane, 16, dst, s.Reg(x))
	default:
		s.Emit("dup.g"+lane, 16, dst, s.Reg(x))
	}
}

func (s selector) insert(vector mach.Reg, x *mir.Value, lane int64) {
	key := "ins.g"
	if x.Type.IsFloat() {
		key = "ins.v"
	}
	s.Emit(key+mach.Letter(x.Type.AsInt()), 16, vector, s.Reg(x)).With(lane)
}

// permute tries the instructions that do a permutation in one step, and falls back on a table.
func (s selector) permute(p mach.Permutation) mach.Reg {
	t, n, x := p.Type.AsInt(), len(p.From), s.Reg(p.X)
	y := x
	if p.Y != nil {
		y = s.Reg(p.Y)
	}
	for k := range n {
		if p.Matches(func(int) int { return k }) {
			return s.Step("dup"+form(t), t, int64(k), x)
		}
		if p.Matches(func(i int) int { return i + k }) {
			return s.Step("ext", t, int64(k*t.Elem().Bytes()), x, y)
		}
	}
	// For four lanes, zip1 is [0, 4, 1, 5], uzp1 is [0, 2, 4, 6], and trn1 is [0, 4, 2, 6]. Each has a twin for the other lanes.
	for half, suffix := range [...]string{"1", "2"} {
		switch {
		case p.Matches(func(i int) int { return i%2*n + half*n/2 + i/2 }):
			return s.Step("zip"+suffix+form(t), t, 0, x, y)
		case p.Matches(func(i int) int { return 2*i + half }):
			return s.Step("uzp"+suffix+form(t), t, 0, x, y)
		case p.Matches(func(i int) int { return i%2*n + i&^1 + half }):
			return s.Step("trn"+suffix+form(t), t, 0, x, y)
		}
	}
	return s.PermuteBytes(p, "tbl", "orr.v")
}
