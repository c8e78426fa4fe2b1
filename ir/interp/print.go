package interp

import (
	gomath "math"
	"strconv"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/interp/printout"
	"github.com/irscope/irscope/ir/num"
)

func (m *Machine) write(text []byte) {
	m.spend(int64(len(text)))
	if _, err := m.options.Stdout.Write(text); err != nil {
		m.stop(ErrLimit, "can't print: %v", err)
	}
}

func printOp(x exec) {
	var text []byte
	if x.HasAttr("stringLiteral") {
		x.write([]byte(x.StringAttr("stringLiteral")))
		return
	}
	if len(x.in) > 0 {
		t, v := ir.ElemOf(x.Operand(0).Type()), x.arg(0)
		if !v.isArray() {
			text = x.appendNumber(text, t, v)
		} else if shape := v.Shape(); len(shape) == 0 {
			text = x.appendRows(text, t, []int64{1}, v.Elems())
		} else {
			text = x.appendRows(text, t, shape, v.Elems())
		}
	}
	punctuation := [...]string{vector.Newline: "\n", vector.Comma: ", ", vector.Open: "( ", vector.Close: " )"}
	x.write(append(text, punctuation[vector.PrintOp{Op: x.Op}.Punctuation()]...))
}

func (m *Machine) appendRows(text []byte, t ir.Type, shape []int64, elems []Value) []byte {
	if len(shape) == 0 {
		return m.appendNumber(text, t, elems[0])
	}
	text = append(text, "( "...)
	for i, row := int64(0), int64(len(elems))/shape[0]; i < shape[0]; i++ {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = m.appendRows(text, t, shape[1:], elems[i*row:][:row])
	}
	return append(text, " )"...)
}

func (m *Machine) appendNumber(text []byte, t ir.Type, v Value) []byte {
	bits := m.observe(v, "prints")
	float, isFloat := t.(*ir.FloatType)
	if !isFloat {
		return bits.AppendDecimal(text, t != ir.Index && t != ir.I1 && !ir.IsUnsigned(t))
	}
	x := num.FloatFromBits(float.Format, bits).Float64()
	if !m.options.Comparable {
		return printout.AppendFloat(text, x)
	}
	if gomath.IsNaN(x) {
		return append(text, "nan"...)
	}
	return strconv.AppendFloat(text, x, 'e', -1, 64)
}
