package interp

import (
	"math"
	"strconv"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp/printout"
	"github.com/irscope/irscope/ir/num"
)

// Print adds to the program's output.
func (m *Machine) Print(text []byte) {
	m.Spend(int64(len(text)))
	if _, err := m.options.Stdout.Write(text); err != nil {
		m.Stop(ErrLimit, "can't print: %v", err)
	}
}

// AppendNumber appends a number of a type as programs print it.
func (m *Machine) AppendNumber(text []byte, t ir.Type, v Value) []byte {
	bits := m.Observe(v, "prints")
	float, isFloat := t.(*ir.FloatType)
	if !isFloat {
		signed := t != ir.Index && t != ir.I1 && !ir.IsUnsigned(t)
		return bits.AppendDecimal(text, signed)
	}
	switch x := num.FloatFromBits(float.Format, bits).Float64(); {
	case !m.options.Comparable:
		return printout.AppendFloat(text, x)
	case math.IsNaN(x):
		return append(text, "nan"...)
	default:
		return strconv.AppendFloat(text, x, 'e', -1, 64)
	}
}
