package legalize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// FitRegisters gives each value a type that one of the target's registers
// holds. It follows Expand, and takes three steps, each only if the function needs it:
//
//	retype          i24 becomes i32, f16 becomes i16, and i128 becomes i64x2
//	widenMasks      i1x8 becomes i32x8 if it compares such lanes, where the target has no mask registers
//	splitVectors    f32x12 becomes two of f32x8, for registers of 256 bits
func FitRegisters(f *mir.Func, t *Target) {
	if mentions(f, func(t mir.Type) bool { return storage(t) != t }) {
		retype(f)
	}
	if !mentions(f, mir.Type.IsVector) {
		return
	}
	if !t.MaskRegisters && mentions(f, mir.Type.IsMask) {
		widenMasks(f, t)
	}
	splitVectors(f, t)
}

// mentions reports whether the type of some value or argument passes a test.
func mentions(f *mir.Func, test func(mir.Type) bool) bool {
	return f.Any(func(v *mir.Value) bool {
		return test(v.Type) || slices.ContainsFunc(v.Args, func(arg *mir.Value) bool { return test(arg.Type) })
	})
}

// storage returns the type that holds the bits of t.
func storage(t mir.Type) mir.Type {
	switch {
	case isWide(t):
		return wordType(t)
	case t.Bits() <= 1, t.IsFloat() && !isHalf(t):
		return t
	}
	return container(t)
}

// retype gives values their storage types. Expand has left only ops that do
// not mind the padding, and conversions that now fold away.
func retype(f *mir.Func) {
	b := f.NewBuilder(nil)
	for v := range f.Values {
		v.Type = storage(v.Type)
		for i, arg := range v.Args {
			if t := storage(arg.Type); arg.IsConstant() && t != arg.Type {
				words := t.Lanes() / arg.Type.Lanes()
				v.Args[i] = b.ConstVector(t, func(i int) int64 { return mir.Word(arg.Lane(i/words), i%words) })
			}
		}
	}
	f.Rewrite(nil)
	f.Sweep()
}

// widenMasks gives each mask the lane width of the comparison that makes it,
// and resizes it for the users that need another.
func widenMasks(f *mir.Func, t *Target) {
	var phis []*mir.Value
	f.Translate(func(b *mir.Builder, v *mir.Value) *mir.Value {
		as := func(lane mir.Type, mask *mir.Value) *mir.Value { return b.Resize(mir.SExt, lane.AsInt(), mask) }
		switch {
		case v.Op == mir.SExt:
			return as(v.Type, v.Args[0])
		case v.Op == mir.Select && v.Type.IsVector():
			v.Args[0] = as(v.Type, v.Args[0])
		case v.Op.HasMask():
			v.Args[1] = as(v.AccessType(), v.Args[1])
		case !v.Type.IsMask():
		case v.Op == mir.Phi:
			v.Type = v.Type.WithElem(t.maskLane(v.Type.Lanes()))
			phis = append(phis, v)
		case v.Op == mir.Cmp || v.Op == mir.FCmp:
			v.Type = v.Args[0].Type.AsInt()
		default: // And, Or or Xor, whose first argument is not a constant
			v.Type = v.Args[0].Type
			v.Args[1] = as(v.Type, v.Args[1])
		}
		return nil
	})
	b := f.NewBuilder(nil)
	for _, phi := range phis {
		for i, arg := range phi.Args {
			b.At(phi.Block.Preds[i]).Origin = phi.Origin
			phi.Args[i] = b.Resize(mir.SExt, phi.Type, arg.Resolve())
		}
	}
	f.Sweep()
}
