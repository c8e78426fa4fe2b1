package arm64

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// Describe explains a line from its text alone. Of the rows with its mnemonic, it prefers the one that has the lanes that it shows.
func (t *isa) Describe(line string) string {
	name, operands, _ := strings.Cut(strings.TrimSpace(line), " ")
	if strings.HasPrefix(name, "b.") {
		return t.table.Must("b.cond").Describe(mir.Void)
	}
	for _, row := range t.table.Rows {
		if row.Name != name {
			continue
		}
		for _, operand := range slices.Backward(row.Operands) {
			if lanes, text := lanesOf(row, operand); lanes != mir.Void && strings.Contains(operands, text) {
				return row.Describe(lanes)
			}
		}
	}
	if row := t.table.Named(name); row != nil {
		return row.Describe(mir.Void)
	}
	return ""
}

// lanesOf returns the type of a float or vector operand, and the text by which it shows that, as in ".4s". It is Void for any other.
func lanesOf(row *mach.Opcode, operand string) (lanes mir.Type, text string) {
	if !isRegister(operand) || !strings.Contains("vlTf", operand[1:]) {
		return mir.Void, ""
	}
	laneBytes := row.Elem.Bytes()
	letter, count := sizeLetters[log2(laneBytes)], 16/laneBytes
	switch operand[1] {
	case 'f':
		return row.Elem, fmt.Sprintf(" %c", letter)
	case 'l':
		count /= 2
	}
	return row.Elem.WithLanes(count), fmt.Sprintf(".%d%c", count, letter)
}
