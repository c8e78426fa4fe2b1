package llvm

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// parser reads the dialect's types and attributes. Those that nest without a
// prefix never pass through the core parser, so it counts their depth itself.
type parser struct{ depth int }

func (d parser) nested(p *syntax.Parser) parser {
	if d.depth >= syntax.MaxNesting {
		p.Fail("this is nested more than %d deep", syntax.MaxNesting)
	}
	return parser{d.depth + 1}
}

func (d parser) ParseType(p *syntax.Parser, mnemonic string) ir.Type {
	switch mnemonic {
	case "void":
		return Void
	case "token":
		return Token
	case "ptr":
		return d.pointer(p)
	case "array":
		return d.array(p)
	case "struct":
		return d.structure(p)
	case "func":
		return d.function(p)
	}
	return nil
}

// bare reads a type within another, where those of this dialect need no prefix.
func (d parser) bare(p *syntax.Parser) ir.Type {
	if slices.Contains([]string{"void", "token", "ptr", "array", "struct", "func"}, p.PeekKeyword()) {
		return d.nested(p).ParseType(p, p.Keyword())
	}
	return p.Type()
}

// member reads the type of a field, element or argument.
func (d parser) member(p *syntax.Parser) ir.Type {
	pos, t := p.Pos(), d.bare(p)
	if t == Void || ir.Is[*FuncType](t) {
		p.FailAt(pos, "no value has the type %v", t)
	}
	return t
}

func (parser) pointer(p *syntax.Parser) ir.Type {
	if !p.Accept("<") {
		return Ptr
	}
	if !p.PeekNumber() {
		p.Fail("a pointer no longer names the type that it points to; write !llvm.ptr")
	}
	space := p.Int()
	p.Expect(">")
	return Pointer(space)
}

func (d parser) array(p *syntax.Parser) ir.Type {
	p.Expect("<")
	pos, shape := p.Pos(), p.Shape(nil)
	if len(shape) != 1 || shape[0] < 0 {
		p.FailAt(pos, "an array has one length, which is a number")
	}
	elem := d.member(p)
	p.Expect(">")
	return Array(shape[0], elem)
}

func (d parser) structure(p *syntax.Parser) ir.Type {
	p.Expect("<")
	var t StructType
	if !p.Peek("(") && !p.Peek("packed") {
		if t.Name = p.StringLiteral(); d.depth > 0 && p.Accept(">") {
			return NewStruct(StructType{Name: t.Name, Outer: true})
		}
		p.Expect(",")
	}
	if t.Opaque = t.Name != "" && p.Accept("opaque"); !t.Opaque {
		t.Packed = p.Accept("packed")
		p.List("(", ")", func() { t.Fields = append(t.Fields, d.member(p)) })
	}
	p.Expect(">")
	return NewStruct(t)
}

func (d parser) function(p *syntax.Parser) ir.Type {
	p.Expect("<")
	returned := d.bare(p)
	var inputs []ir.Type
	variadic := false
	p.List("(", ")", func() {
		if variadic {
			p.Fail("'...' must be the last argument")
		}
		if variadic = p.Accept("..."); !variadic {
			inputs = append(inputs, d.member(p))
		}
	})
	p.Expect(">")
	return Function(returned, inputs, variadic)
}

func (d parser) ParseAttr(p *syntax.Parser, mnemonic string) ir.Attr {
	switch mnemonic {
	case "zero":
		return ZeroAttr
	case "undef":
		return UndefAttr
	case "poison":
		return PoisonAttr
	case "overflow":
		p.Expect("<")
		flags := p.EnumValue(Overflow)
		p.Expect(">")
		return &overflowAttrs[flags]
	case "di_null_type", "di_expression":
		if !p.Peek("<") {
			return ir.NewOpaque("llvm", mnemonic, ir.None)
		}
	}
	if !p.Peek("<") {
		return nil
	}
	return ir.NewOpaque("llvm", mnemonic+d.hint(p, "<", ">"), ir.None)
}

// hint reads the <key = value, ...> of an attribute that only advises LLVM's
// optimizer, such as a loop annotation, and returns its text without aliases.
func (d parser) hint(p *syntax.Parser, open, end string) string {
	var items []string
	p.List(open, end, func() {
		item := d.hintValue(p)
		if p.Accept("=") {
			item += " = " + d.hintValue(p)
		}
		items = append(items, item)
	})
	return open + strings.Join(items, ", ") + end
}

func (d parser) hintValue(p *syntax.Parser) string {
	for _, brackets := range [...]string{"<>", "[]", "{}"} {
		if p.Peek(brackets[:1]) {
			return d.nested(p).hint(p, brackets[:1], brackets[1:])
		}
	}
	if word := p.PeekKeyword(); word != "" && !slices.Contains([]string{"distinct", "loc", "dense", "array"}, word) {
		p.Keyword()
		if p.Peek("(") {
			return word + d.nested(p).hint(p, "(", ")")
		}
		return word
	}
	var w ir.Writer
	w.Terse(p.Attr())
	return string(w.Buf)
}
