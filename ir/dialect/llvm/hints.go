package llvm

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// LLVM has many attributes that only advise its optimizer or a debugger, such as #llvm.loop_annotation<...>. Nothing
// here looks inside them, so they have no definitions. They are kept as text, with the aliases in them written out.

// A hintParser reads those attributes.
type hintParser struct{ depth nesting }

func (h hintParser) ParseAttr(p *syntax.Parser, mnemonic string) ir.Attr {
	switch {
	case p.Peek("<"):
		return ir.NewOpaque("llvm", mnemonic+h.list(p, "<", ">"), ir.None)
	case mnemonic == "di_null_type", mnemonic == "di_expression":
		return ir.NewOpaque("llvm", mnemonic, ir.None)
	}
	return nil
}

// list reads items of the form value or key = value between brackets, and returns their text.
func (h hintParser) list(p *syntax.Parser, open, end string) string {
	var items []string
	p.List(open, end, func() {
		item := h.value(p)
		if p.Accept("=") {
			item += " = " + h.value(p)
		}
		items = append(items, item)
	})
	return open + strings.Join(items, ", ") + end
}

func (h hintParser) value(p *syntax.Parser) string {
	for _, brackets := range [...]string{"<>", "[]", "{}"} {
		if p.Peek(brackets[:1]) {
			return hintParser{h.depth.deeper(p)}.list(p, brackets[:1], brackets[1:])
		}
	}
	word := p.PeekKeyword()
	startsAttr := word == "" || slices.Contains([]string{"distinct", "loc", "dense", "array"}, word)
	if startsAttr {
		var w ir.Writer
		w.Terse(p.Attr())
		return string(w.Buf)
	}
	p.Keyword()
	if p.Peek("(") {
		return word + hintParser{h.depth.deeper(p)}.list(p, "(", ")")
	}
	return word
}
