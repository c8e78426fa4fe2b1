package mach

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/irscope/irscope/codegen/mir"
)

// An Opcode is one form of an instruction: a row of a target's table.
type Opcode struct {
	Key      string // tells it from the other forms
	Name     string // the mnemonic
	Alias    string // a second mnemonic, if the target has a use for one
	Role     Role
	Operands []string
	Encoding []string
	Elem     mir.Type // of the lanes that it reads, if that is fixed
	Summary  string
	Row      int // in Table.Rows; negative for a pseudo-instruction
}

// A Table lists the instructions of a target. It drives selection, assembly
// text, encoding and the explanations that users see.
type Table struct {
	Rows  []*Opcode
	byKey map[string]*Opcode
	byOp  map[meaning]*Opcode
}

type meaning struct {
	op       mir.Op
	from, to mir.Type
	vector   bool
}

// The columns of a table.
const (
	keyColumn = iota
	operandsColumn
	encodingColumn
	typesColumn
	opColumn
	summaryColumn
)

// ParseTable reads the rows that pass a test. A line has six columns:
//
//	key[/alias] ; operands ; encoding ; lane types ; mir op ; summary
//
// The key is the mnemonic, then a dot and a word if it has several forms. The
// first operand starts with = if it is written, and + if it is also read.
//
// A line stands for one row for each of its lane types. In the key, ? becomes
// the type's letter and # its width; elsewhere, a|b|c offers one choice for
// each type. The mir op, if any, is the one that the row computes on
// vectors, or on scalars if it starts with a dot; >type names another result type.
func ParseTable(text string, keep func(*Opcode) bool) *Table {
	t := &Table{byKey: map[string]*Opcode{}, byOp: map[meaning]*Opcode{}}
	for line := range strings.Lines(text) {
		columns := strings.Split(line, ";")
		if len(columns) == 1 || line[0] == '#' {
			continue
		}
		for i := range columns {
			columns[i] = strings.TrimSpace(columns[i])
		}
		for variant, elem := range strings.Split(columns[typesColumn], " ") {
			if row := parseRow(columns, variant, parseType(elem)); keep(row) {
				t.add(row, columns[opColumn])
			}
		}
	}
	return t
}

func parseType(name string) mir.Type {
	for _, t := range [...]mir.Type{mir.I8, mir.I16, mir.I32, mir.I64, mir.F16, mir.F32, mir.F64} {
		if t.String() == name {
			return t
		}
	}
	return mir.Void
}

// Letter returns the letter that stands for a lane type in keys.
func Letter(t mir.Type) string {
	letters := "bwdq"
	if t.IsFloat() {
		letters = " hsd"
	}
	log, _ := mir.Log2(uint64(max(t.Bits()/8, 1)))
	return letters[log : log+1]
}

func parseRow(columns []string, variant int, elem mir.Type) *Opcode {
	row := &Opcode{Elem: elem, Encoding: choose(columns[encodingColumn], variant), Summary: columns[summaryColumn]}
	names := strings.ReplaceAll(strings.ReplaceAll(columns[keyColumn], "?", Letter(elem)), "#", strconv.Itoa(elem.Bits()))
	row.Key, row.Alias, _ = strings.Cut(names, "/")
	row.Name, _, _ = strings.Cut(row.Key, ".")
	if strings.HasPrefix(columns[operandsColumn], "=") {
		row.Role = Writes
	} else if strings.HasPrefix(columns[operandsColumn], "+") {
		row.Role = Updates
	}
	row.Operands = choose(strings.TrimLeft(columns[operandsColumn], "=+"), variant)
	return row
}

// choose splits a column into fields, and takes one of the choices in each.
func choose(column string, variant int) []string {
	fields := strings.Fields(column)
	for i, field := range fields {
		if strings.Contains(field, "|") {
			fields[i] = strings.Split(field, "|")[variant]
		}
	}
	return fields
}

func (t *Table) add(row *Opcode, implements string) {
	row.Row = len(t.Rows)
	t.Rows = append(t.Rows, row)
	t.byKey[row.Key] = row
	name, scalar := strings.CutPrefix(implements, ".")
	name, to, converts := strings.Cut(name, ">")
	if op, ok := mir.LookupOp(name); ok {
		m := meaning{op, row.Elem, row.Elem, !scalar}
		if converts {
			m.to = parseType(to)
		}
		t.byOp[m] = row
	}
}

// Lookup returns the row with a key, or nil.
func (t *Table) Lookup(key string) *Opcode { return t.byKey[key] }

// Must returns the row with a key that the target's own code names.
func (t *Table) Must(key string) *Opcode {
	row := t.byKey[key]
	if row == nil {
		panic(fmt.Sprintf("mach: no instruction %q", key))
	}
	return row
}

// For returns the row that computes v, or nil.
func (t *Table) For(v *mir.Value) *Opcode {
	return t.Find(v.Op, v.Args[len(v.Args)-1].Type, v.Type)
}

// Find returns the row that computes an op from one type to another, or nil.
func (t *Table) Find(op mir.Op, from, to mir.Type) *Opcode {
	return t.byOp[meaning{op, from.Elem(), to.Elem(), from.IsVector()}]
}

// Named returns the first row with a mnemonic, or nil.
func (t *Table) Named(name string) *Opcode {
	for _, row := range t.Rows {
		if row.Name == name || row.Alias == name {
			return row
		}
	}
	return nil
}

// Describe returns the summary of a row as a sentence, with the lanes that it works on.
func (op *Opcode) Describe(lanes mir.Type) string {
	switch {
	case lanes.IsVector():
		return fmt.Sprintf("%s, on %d lanes of %v at once.", op.Summary, lanes.Lanes(), lanes.Elem())
	case lanes != mir.Void:
		return fmt.Sprintf("%s, on one %v.", op.Summary, lanes)
	}
	return op.Summary + "."
}
