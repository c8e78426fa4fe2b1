package mach

import (
	"slices"
	"sort"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
)

// Alignment is that of functions and hot loops, in bytes.
const Alignment = 32

// Code is the machine code of a function.
type Code struct {
	Sym         *mir.Symbol
	Bytes       []byte
	Relocations []Relocation
	// Placed says that the blocks have their offsets from an earlier pass.
	Placed bool
	// OutOfRange says that a jump cannot reach its target.
	OutOfRange bool
	marks      []mark
}

// A Relocation is a place that depends on the address of a symbol.
type Relocation struct {
	Offset int
	Kind   uint32 // as ELF numbers it
	Sym    *mir.Symbol
	Addend int64
}

type mark struct {
	offset int
	origin *ir.Op
}

// Relocate notes that the bytes about to be appended refer to a symbol.
func (c *Code) Relocate(kind uint32, sym *mir.Symbol, addend int64) {
	c.Relocations = append(c.Relocations, Relocation{len(c.Bytes), kind, sym, addend})
}

// OriginAt returns the op that the instruction at an offset came from.
func (c *Code) OriginAt(offset int) *ir.Op {
	i := sort.Search(len(c.marks), func(i int) bool { return c.marks[i].offset > offset })
	return c.marks[max(i-1, 0)].origin
}

// Assemble encodes a function after Layout. A jump takes its short form until
// it proves too far, so encoding repeats until no block moves.
func Assemble(f *Func) *Code {
	c := &Code{Sym: f.Sym}
	align := func() { f.ISA.Pad(c, mir.AlignUp(len(c.Bytes), Alignment)-len(c.Bytes)) }
	for moved := true; moved; {
		moved = !c.Placed
		c.Bytes, c.Relocations, c.marks = c.Bytes[:0], c.Relocations[:0], c.marks[:0]
		for _, b := range f.Blocks {
			if b.Aligned {
				align()
			}
			moved = moved || b.Offset != len(c.Bytes)
			b.Offset = len(c.Bytes)
			c.Bytes = slices.Grow(c.Bytes, 4*len(b.Instrs))
			for i := range b.Instrs {
				c.marks = append(c.marks, mark{len(c.Bytes), b.Instrs[i].Origin})
				f.ISA.Encode(c, &b.Instrs[i])
			}
		}
		c.Placed = true
	}
	align()
	return c
}
