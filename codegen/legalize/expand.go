// Package legalize rewrites mir until it has only the types and operations
// that a target has.
//
// Expand restates each missing operation in simpler ones, on vectors of any
// length. FitRegisters then maps the types to the target's registers. After
// both, integers are of 8, 16, 32 or 64 bits, floats of 32 or 64, and a vector
// has a power of two of lanes and fits one register. An integer narrower than
// its register has unspecified high bits, except that an i1 is 0 or 1.
package legalize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/vmath"
)

// A Target says what an instruction set can do.
type Target struct {
	VectorBits int
	// MaskRegisters says that vectors of i1 have registers of their own.
	// Otherwise a true lane is all ones, in an ordinary vector.
	MaskRegisters bool
	// ByteShuffleBits is the widest shuffle of lanes narrower than 32 bits.
	ByteShuffleBits int
	// Supports reports whether the target can select an arithmetic op, a
	// conversion between integers and floats, or a masked access, whatever its
	// number of lanes. It is asked only about lanes of a register's types.
	Supports func(v *mir.Value) bool
}

// Expand replaces the operations that the target lacks. Each rule takes one step, and what it builds is expanded in turn:
//
//	v2: i24 = abs v1        promoted:  trunc (abs (sext v1 to i32))
//	                        restated:  smax x, -x    and then    select x > -x, x, -x
//
// So that this ends, a rule builds only ops that are simpler than its own, or on types that are nearer to a register's.
func Expand(f *mir.Func, t *Target) {
	f.Rewrite(func(b *mir.Builder, v *mir.Value) *mir.Value { return expander{b, t}.expand(v) })
	f.Sweep()
}

// An expander's methods return the replacement of a value, or nil to keep it.
// What they build is expanded in turn.
type expander struct {
	*mir.Builder
	target *Target
}

func (e expander) expand(v *mir.Value) *mir.Value {
	switch op := v.Op; {
	case op.Lanewise():
		return e.lanewise(v)
	case op == mir.Bitcast:
		return e.bitcast(v)
	case op.MovesLanes():
		return e.rearrangement(v)
	case op == mir.Load || op == mir.Store:
		return e.access(v)
	case op.HasMask():
		return e.masked(v)
	}
	return nil
}

// isDense reports whether the lanes of t fill a power of two of bytes.
func isDense(t mir.Type) bool { return t.Bits() >= 8 && t.Bits()&(t.Bits()-1) == 0 }

// isStandard reports whether the lanes of t are of a width that registers have.
func isStandard(t mir.Type) bool { return isDense(t) && t.Bits() <= 64 }

func isWide(t mir.Type) bool { return t.Bits() > 64 }
func isHalf(t mir.Type) bool { return t.IsFloat() && t.Bits() == 16 }

// container returns the dense integer type that holds the lanes of t.
func container(t mir.Type) mir.Type { return t.WithElem(mir.Int(max(8, mir.CeilPow2(t.Bits())))) }

// lanewise deals with the type first, and only then asks whether the target has the op.
func (e expander) lanewise(v *mir.Value) *mir.Value {
	op, t := v.Op, v.Type
	from := v.Args[len(v.Args)-1].Type
	isNarrowScalar := from.Bits() < 32 && !from.IsVector()
	switch {
	case isWide(t) || isWide(from):
		return e.wide(v)
	case op == mir.Select:
		return e.selection(v)
	case op.IsBitwise():
		return nil // unspecified high bits do no harm
	case op.IsResize():
		return e.resize(v, v.Args[0])
	case isHalf(t) || isHalf(from):
		return e.half(v)
	case op.IsConversion():
		return e.conversion(v, v.Args[0])
	case !isStandard(from), isNarrowScalar:
		return e.promote(v)
	case op.IsDivision() && v.Speculatable():
		return e.divideByConstant(v)
	case op == mir.Math:
		return vmath.Expand(e.Builder, v)
	case e.target.Supports(v):
		return nil
	case from.IsFloat():
		return e.float(v)
	}
	return e.integer(v)
}

// scalarize computes v one lane at a time.
func (e expander) scalarize(v *mir.Value) *mir.Value {
	args := slices.Clone(v.Args)
	return e.Vector(v.Type, func(lane int) *mir.Value {
		for i, arg := range v.Args {
			args[i] = e.Extract(arg, lane)
		}
		return e.Like(v, v.Type.Elem(), args...)
	})
}

func (e expander) selection(v *mir.Value) *mir.Value {
	cond, x, y := v.Args[0], v.Args[1], v.Args[2]
	switch {
	case cond.Type.Lanes() != v.Type.Lanes():
		return e.Select(e.Splat(v.Type.WithElem(mir.I1), cond), x, y)
	case v.Type.Elem() == mir.I1:
		return e.Op(mir.Or, e.Op(mir.And, cond, x), e.Op(mir.And, e.Not(cond), y))
	case cond.Op == mir.FCmp && cond.Args[0] == x && cond.Args[1] == y:
		return e.extreme(v, cond.Cond())
	}
	return nil
}

// extreme makes one op of a Select between the two floats that it compares, if the target has that.
func (e expander) extreme(v *mir.Value, c mir.Cond) *mir.Value {
	extreme := mir.Value{Type: v.Type, Args: v.Args[1:]}
	switch c {
	case mir.Less:
		extreme.Op = mir.FLesser
	case mir.Greater:
		extreme.Op = mir.FGreater
	default:
		return nil
	}
	if !e.target.Supports(&extreme) {
		return nil
	}
	return e.Like(&extreme, v.Type, extreme.Args...)
}

// rearrangement expands the ops that move lanes, for lanes that no vector register has.
func (e expander) rearrangement(v *mir.Value) *mir.Value {
	if isWide(v.Type) {
		return e.rearrangeWide(v)
	}
	if v.Type.Elem() != mir.I1 {
		return nil
	}
	// Truth values move as integers that are all ones or all zeros.
	lane := e.target.maskLane(max(v.Type.Lanes(), v.Args[0].Type.Lanes()))
	args := slices.Clone(v.Args)
	for i, arg := range args {
		if arg.Op == mir.Undef {
			args[i] = e.Undef(arg.Type.WithElem(lane))
		} else if arg.Type.Elem() == mir.I1 {
			args[i] = e.Resize(mir.SExt, lane, arg)
		}
	}
	return e.CompareImm(mir.Less, e.Like(v, v.Type.WithElem(lane), args...), 0)
}

// maskLane returns the integer that best stands for each of some truth values.
func (t *Target) maskLane(lanes int) mir.Type {
	return mir.Int(min(max(t.VectorBits/mir.CeilPow2(lanes), 8), 32))
}
