package amd64

import (
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// nearestEven is the immediate with which vcvtps2ph rounds as the rest of the program does.
const nearestEven = 0

var fourFloats = mir.F32.WithLanes(4)

func (s selector) convert(v, x *mir.Value) {
	dst, t, op := s.Dst(v), v.Type, v.Op
	if op == mir.AnyExt {
		op = mir.ZExt
	}
	switch row := s.table.Find(op, x.Type, t); {
	case x.Type.IsMask():
		s.Emit("vpmovm2"+mach.Letter(t), vectorSize(t), dst, s.Reg(x))
	case !t.IsVector():
		s.convertScalar(row, dst, v, x)
	case row == nil:
		s.truncateLanes(dst, t, x)
	default:
		s.unary(row, dst, t, x)
	}
}

func (s selector) convertScalar(row *mach.Opcode, dst mach.Reg, v, x *mir.Value) {
	switch {
	case v.Op == mir.ZExt:
		s.emit(s.row(loadKey(x.Type)), 4, s.source(x), dst)
	case v.Op == mir.SExt && x.Type == mir.I32:
		s.emit(s.row("movsxd"), 8, s.source(x), dst)
	case v.Op == mir.SExt:
		s.emit(s.row("movsx."+mach.Letter(x.Type)), mach.IntegerSize(v.Type), s.source(x), dst)
	case v.Op == mir.SIToF:
		// Merging into zero keeps it from waiting for an older value of the register.
		s.emit(row, mach.IntegerSize(x.Type), s.source(x), dst, s.Reg(s.Constants.Const(v.Type, 0)))
	case v.Op == mir.FToSI:
		s.emit(row, 16, s.source(x), dst)
	case x.Type == mir.I16: // an f16, which lives in a general register
		s.Emit("vcvtph2ps", 16, dst, s.Step("vmovd", fourFloats, 0, s.Reg(x)))
	case v.Type == mir.I16:
		s.Emit("vmovd.store", 16, dst, s.Step("vcvtps2ph", fourFloats, nearestEven, s.Reg(x)))
	default:
		s.unary(row, dst, v.Type, x)
	}
}

// truncateLanes does for AVX2 what vpmov does for AVX-512: it gathers the low
// bytes of the lanes within each half, and then merges the halves.
func (s selector) truncateLanes(dst mach.Reg, t mir.Type, x *mir.Value) {
	size, kept, stride := int(vectorSize(x.Type)), t.Elem().Bytes(), x.Type.Elem().Bytes()
	indices := s.Constants.ConstVector(mir.I8.WithLanes(size), func(i int) int64 {
		lane, byteOfLane := i%16/kept, i%kept
		source := lane*stride + byteOfLane
		if isInThisHalf := source/16 == i/16; isInThisHalf {
			return int64(source % 16)
		}
		return -1
	})
	packed := s.Step("vpshufb", x.Type, 0, s.Reg(x), s.Reg(indices))
	if size == 16 {
		s.Copy(dst, packed)
		return
	}
	high := s.Temp(t)
	s.Emit("vextractf32x4", 32, high, packed).With(1)
	s.Emit("vpord", 16, dst, packed, high)
}
