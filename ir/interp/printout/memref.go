package printout

import (
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// A Memref is the descriptor of a buffer. Its offset and strides count elements.
type Memref struct {
	Base           uint64 // the address to show
	Offset         int64
	Sizes, Strides []int64
}

// A MemrefPrinter is one of the printMemref functions.
type MemrefPrinter struct {
	Rank        int // of its argument, or -1 if that is unranked
	ElementSize int // in bytes
	element     string
	shapeOnly   bool
}

// LookupMemrefPrinter returns the printer with a name such as printMemrefF32,
// printMemref1dI32 or printMemrefShapeF64.
func LookupMemrefPrinter(function string) (MemrefPrinter, bool) {
	p := MemrefPrinter{Rank: -1}
	rest, ok := strings.CutPrefix(function, "printMemref")
	rest, p.shapeOnly = strings.CutPrefix(rest, "Shape")
	if len(rest) > 2 && rest[1] == 'd' && '0' <= rest[0] && rest[0] <= '9' {
		p.Rank, rest = int(rest[0]-'0'), rest[2:]
	}
	p.element, p.ElementSize = rest, ElementSize(rest)
	return p, ok && p.ElementSize > 0
}

// ElementSize returns the bytes in the element type that ends the name of a
// utility function, such as F32 or Ind, or 0 if there is no such type.
func ElementSize(suffix string) int {
	switch suffix {
	case "I8":
		return 1
	case "I16", "F16", "BF16":
		return 2
	case "I32", "F32":
		return 4
	case "I64", "Ind", "F64", "C32":
		return 8
	case "C64":
		return 16
	}
	return 0
}

// Print writes a buffer. load returns the little-endian bytes of the element
// at a position, which counts from the base and so includes the offset.
func (p MemrefPrinter) Print(w io.Writer, m Memref, load func(position int64) ([]byte, error)) error {
	out := &memrefWriter{MemrefPrinter: p, Memref: m, w: w, load: load}
	if p.Rank < 0 {
		out.text("Unranked ")
	}
	out.text(fmt.Sprintf("Memref base@ = %#x rank = %d offset = %d sizes = [%s] strides = [%s]",
		m.Base, len(m.Sizes), m.Offset, commaList(m.Sizes), commaList(m.Strides)))
	switch {
	case p.shapeOnly:
	case len(m.Sizes) == 0:
		out.text(" data = \n[")
		out.slice(0, m.Offset)
		out.text("]")
	default:
		out.text(" data = \n")
		out.slice(0, m.Offset)
	}
	out.text("\n")
	out.flush()
	return out.err
}

func commaList(values []int64) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = strconv.FormatInt(v, 10)
	}
	return strings.Join(texts, ", ")
}

type memrefWriter struct {
	MemrefPrinter
	Memref
	w    io.Writer
	load func(int64) ([]byte, error)
	buf  []byte
	err  error
}

func (m *memrefWriter) text(s string) { m.buf = append(m.buf, s...) }

func (m *memrefWriter) flush() {
	if m.err == nil {
		_, m.err = m.w.Write(m.buf)
	}
	m.buf = m.buf[:0]
}

// slice writes the part of the buffer that starts at a position and spans the
// dimensions from dim on.
func (m *memrefWriter) slice(dim int, position int64) {
	const chunk = 4096
	if len(m.buf) > chunk {
		m.flush()
	}
	if dim == len(m.Sizes) {
		if m.err == nil {
			m.scalar(position)
		}
		return
	}
	m.text("[")
	for i := int64(0); i < m.Sizes[dim] && m.err == nil; i++ {
		if i > 0 {
			m.text(", ")
			if dim < len(m.Sizes)-1 {
				m.text("\n")
			}
			m.text(strings.Repeat(" ", dim+1))
		}
		m.slice(dim+1, position+i*m.Strides[dim])
	}
	m.text("]")
}

func (m *memrefWriter) scalar(position int64) {
	data, err := m.load(position)
	m.err = err
	if err == nil {
		m.buf = appendElement(m.buf, m.element, data[:m.ElementSize])
	}
}

func appendElement(dst []byte, element string, data []byte) []byte {
	var word [8]byte
	copy(word[:], data)
	bits := binary.LittleEndian.Uint64(word[:])
	switch element {
	case "I8":
		return append(dst, data[0]) // C++ streams take it for a character
	case "I16", "I32", "I64":
		unused := 64 - 8*len(data)
		return strconv.AppendInt(dst, int64(bits)<<unused>>unused, 10)
	case "Ind":
		return strconv.AppendUint(dst, bits, 10)
	case "C32", "C64":
		part, half := "F"+element[1:], len(data)/2
		dst = appendElement(append(dst, '('), part, data[:half])
		return append(appendElement(append(dst, ','), part, data[half:]), ')')
	}
	dst, _ = AppendScalar(dst, "print"+element, bits)
	return dst
}
