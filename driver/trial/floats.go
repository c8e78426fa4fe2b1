package trial

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// floatFlavours returns the inputs that chance would seldom make: ties, on which the ways to round
// differ, and one NaN or infinity among ordinary numbers, where several would hide each other.
func (m *maker) floatFlavours() (flavours []flavour) {
	const size = 5
	if !slices.ContainsFunc(m.params, func(t ir.Type) bool { return narrowestFloatIn(m.semantics, t) > 0 }) {
		return nil
	}
	add := func(choose chooser) {
		flavours = append(flavours, flavour{size: size, sizes: true, scalars: choose, elements: choose})
	}
	add(floatsInTurn(0.5, -1.5, 2.5, -0.5, 1.5, -2.5))
	add(floatsInTurn(-2.5, 1.5, -0.5, 2.5, -1.5, 0.5))
	add(floatsInTurn(1.5, 0.5))
	if !m.takesOnlyScalars() {
		add(loneFloat(math.NaN(), 0))
		add(loneFloat(math.NaN(), 1))
		add(loneFloat(math.Inf(1), 1))
	}
	if slices.ContainsFunc(m.params, func(t ir.Type) bool { return ir.Is[*ir.ComplexType](ir.ElemOf(t)) }) {
		pastPi := flavour{size: size, sizes: true, shift: math.Pi + 1} // where an angle wraps
		flavours = append(flavours, pastPi)
	}
	return flavours
}

// floatsInTurn chooses each float from a list that repeats.
func floatsInTurn(list ...float64) chooser {
	return nthFloat(func(n int) (float64, bool) { return list[n%len(list)], true })
}

// loneFloat chooses only the float at one position of an input.
func loneFloat(x float64, position int) chooser {
	return nthFloat(func(n int) (float64, bool) { return x, n == position })
}

// nthFloat chooses floats by how many have come before, and leaves other numbers to chance.
func nthFloat(choose func(n int) (x float64, ok bool)) chooser {
	count := 0
	return func(t ir.Type) (bits num.Int, ok bool) {
		float, isFloat := t.(*ir.FloatType)
		if !isFloat {
			return bits, false
		}
		x, ok := choose(count)
		count++
		return num.NewFloat(float.Format, x).Bits(), ok
	}
}
