package syntax

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

func (p *Printer) assemble(out io.Writer, useAliases bool) error {
	a := assembler{
		Writer: p.Writer, useAliases: useAliases, spans: p.options.Spans, byAttr: map[ir.Attr]*aliasEntry{},
		distinct: map[*ir.DistinctAttr]int64{}, listed: map[*ir.Resource]bool{},
	}
	a.Refer = a.refer
	size, edges := 0, 0
	for _, part := range p.parts {
		size, edges = size+part.likelySize(), edges+len(part.edges)
		for _, m := range part.mentions {
			a.visit(m.attr, m.deferrable)
		}
	}
	a.numberAliases()
	a.defineAliases(false)
	if text, ok := out.(*strings.Builder); ok {
		text.Grow(len(a.Buf) + size)
	}
	if a.spans != nil {
		a.spans.Ops = slices.Grow(a.spans.Ops, edges/2)
	}
	for _, part := range p.parts {
		text := a.filled(part)
		if _, err := out.Write(text); err != nil {
			return err
		}
		a.Buf, a.written = a.Buf[:0], a.written+len(text)
	}
	a.defineAliases(true)
	if useAliases {
		a.defineResources()
	}
	_, err := out.Write(a.Buf)
	return err
}

// likelySize guesses the length of a part once its gaps are filled.
func (p part) likelySize() int { return len(p.text) + len("#map1234")*len(p.gaps) }

// filled returns what is in the buffer and then a part, with its gaps filled.
func (a *assembler) filled(part part) []byte {
	if len(part.gaps) == 0 && len(a.Buf) == 0 {
		a.placeEdges(part.edges, math.MaxInt, 0)
		return part.text
	}
	a.Buf = slices.Grow(a.Buf, part.likelySize())
	copied, edges := 0, part.edges
	for _, g := range part.gaps {
		edges = a.placeEdges(edges, g.pos, len(a.Buf)-copied)
		a.Buf, copied = append(a.Buf, part.text[copied:g.pos]...), g.pos
		a.fill(g)
	}
	a.placeEdges(edges, math.MaxInt, len(a.Buf)-copied)
	a.Buf = append(a.Buf, part.text[copied:]...)
	return a.Buf
}

// placeEdges makes spans of the edges before a position, given how far their text has moved. It returns the rest.
func (a *assembler) placeEdges(edges []edge, before, shift int) []edge {
	for ; len(edges) > 0 && edges[0].pos < before; edges = edges[1:] {
		offset := a.written + shift + edges[0].pos
		if op := edges[0].op; op != nil {
			a.open = append(a.open, len(a.spans.Ops))
			a.spans.Ops = append(a.spans.Ops, OpSpan{Op: op, Start: offset})
		} else {
			innermost := len(a.open) - 1
			a.spans.Ops[a.open[innermost]].End = offset
			a.open = a.open[:innermost]
		}
	}
	return edges
}
