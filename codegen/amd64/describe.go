package amd64

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// The explorer explains a line of assembly from its text alone: the mnemonic finds a row of the table, and the
// names of the registers tell how many lanes it works on.

func (t *isa) Describe(line string) string {
	name, operands, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "lock "), " ")
	row := t.rowNamed(name)
	if row == nil {
		return ""
	}
	if stores := strings.Contains(strings.Split(operands, ",")[0], "["); stores {
		for _, form := range []string{".store", ".q"} {
			if store := t.table.Lookup(row.Key + form); store != nil {
				row = store
			}
		}
	}
	size := 16
	for log := 5; log < len(memoryNames); log++ {
		if strings.Contains(operands, memoryNames[log][:3]) {
			size = 1 << log
		}
	}
	for _, operand := range slices.Backward(row.Operands) {
		isVector := strings.Contains("xhfey", operand[1:])
		if isVector && row.Elem != mir.Void && row.Alias != name {
			size, _ = operandBytes(operand[1], &mach.Instr{Op: row, Size: uint8(size)})
			return row.Describe(row.Elem.WithLanes(size / row.Elem.Bytes()))
		}
	}
	if row.Elem.IsFloat() && row.Operands[0] != "rx" {
		return row.Describe(row.Elem)
	}
	return row.Describe(mir.Void)
}

// rowNamed finds a row by a mnemonic that may end in a condition or a size.
func (t *isa) rowNamed(name string) *mach.Opcode {
	for cut := range min(3, len(name)) {
		stem, suffix := name[:len(name)-cut], name[len(name)-cut:]
		row := t.table.Named(stem)
		if row == nil {
			continue
		}
		isSize, isCondition := strings.Contains("bwlq", suffix), slices.Contains(conditionNames[:], suffix)
		if isSize || isCondition == t.encodings[row.Row].conditional {
			return row
		}
	}
	return nil
}
