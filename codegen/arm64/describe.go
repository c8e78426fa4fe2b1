package arm64

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen/mir"
)

func (t *isa) Describe(line string) string {
	name, operands, _ := strings.Cut(strings.TrimSpace(line), " ")
	if strings.HasPrefix(name, "b.") {
		return t.table.Must("b.cond").Describe(mir.Void)
	}
	// Of the rows with this mnemonic, prefer the one whose vectors have the lanes that the line shows.
	for _, row := range t.table.Rows {
		for _, operand := range slices.Backward(row.Operands) {
			if row.Name != name || !isRegister(operand) || !strings.Contains("vlTf", operand[1:]) {
				continue
			}
			size, lane := 16, row.Elem.Bytes()
			if operand[1] == 'l' {
				size = 8
			}
			if operand[1] == 'f' && strings.Contains(operands, " "+sizeLetters[log2(lane):][:1]) {
				return row.Describe(row.Elem)
			}
			if operand[1] != 'f' && strings.Contains(operands, fmt.Sprintf(".%d%c", size/lane, sizeLetters[log2(lane)])) {
				return row.Describe(row.Elem.WithLanes(size / lane))
			}
		}
	}
	if row := t.table.Named(name); row != nil {
		return row.Describe(mir.Void)
	}
	return ""
}
