package syntax

import (
	"strings"

	"github.com/irscope/irscope/ir"
)

// Attr reads an attribute.
func (p *Parser) Attr() ir.Attr { return p.AttrOfType(nil) }

// AttrOfType reads an attribute whose type is not written because it is known
// to be t. If t is nil it is like [Parser.Attr].
func (p *Parser) AttrOfType(t ir.Type) ir.Attr {
	a := p.OptionalAttr(t)
	if a == nil {
		p.Expected("an attribute")
	}
	return a
}

// OptionalAttr is like [Parser.AttrOfType], but returns nil if no attribute is next.
func (p *Parser) OptionalAttr(t ir.Type) ir.Attr {
	p.enter()
	a := p.attr(t)
	p.depth--
	return a
}

func (p *Parser) attr(t ir.Type) ir.Attr {
	switch p.peek() {
	case '"':
		return ir.NewTypedString(p.StringLiteral(), p.trailingType(t, ir.None))
	case '[':
		var elems []ir.Attr
		p.List("[", "]", func() { elems = append(elems, p.Attr()) })
		return ir.NewArray(elems...)
	case '{':
		return ir.NewDict(p.Dict()...)
	case '@':
		return p.SymbolRef()
	case '#':
		return p.dialectAttr(t)
	}
	if p.PeekNumber() {
		return p.numberAttr(t)
	}
	if a := p.keywordAttr(t); a != nil {
		return a
	}
	if t := p.OptionalType(); t != nil {
		return ir.NewType(t)
	}
	return nil
}

func (p *Parser) keywordAttr(t ir.Type) ir.Attr {
	switch word := p.PeekKeyword(); word {
	case "true", "false":
		return ir.NewBool(p.Keyword() == "true")
	case "unit":
		p.Keyword()
		return ir.Unit
	case "affine_map", "affine_set":
		return p.affineAttr(word)
	case "dense":
		return p.denseAttr(t)
	case "sparse":
		return p.sparseAttr(t)
	case "dense_resource":
		p.Expect(word, "<")
		resource := p.resource(p.Name())
		p.Expect(">")
		return ir.NewResource(p.constantType(t), resource)
	case "array":
		return p.denseArrayAttr()
	case "strided":
		return p.stridedAttr()
	case "distinct":
		return p.distinctAttr()
	case "loc":
		p.Expect(word, "(")
		location := p.location()
		p.Expect(")")
		return location
	}
	return nil
}

// trailingType returns the type that is known, or else the one that follows a colon, or else the default.
func (p *Parser) trailingType(known, fallback ir.Type) ir.Type {
	switch {
	case known != nil:
		return known
	case p.Accept(":"):
		return p.Type()
	}
	return fallback
}

// SymbolRef reads @a or @a::@b.
func (p *Parser) SymbolRef() *ir.SymbolRefAttr {
	path := append(make([]string, 0, 2), p.SymbolName())
	for p.Accept("::") {
		path = append(path, p.SymbolName())
	}
	return ir.NewSymbolRef(path...)
}

// Dict reads {name = value, flag}.
func (p *Parser) Dict() (entries []ir.NamedAttr) {
	seen := map[string]bool{}
	p.List("{", "}", func() {
		if p.peek() != '"' && !p.startsWith(classLetter) {
			p.Expected("the name of an attribute")
		}
		pos, entry := p.Pos(), ir.Named(p.Name(), ir.Unit)
		if entry.Name == "" {
			p.FailAt(pos, "the name of an attribute can't be empty")
		}
		if seen[entry.Name] {
			p.FailAt(pos, "this dictionary already has '%s'", entry.Name)
		}
		seen[entry.Name] = true
		if p.Accept("=") {
			entry.Value = p.Attr()
		}
		entries = append(entries, entry)
	})
	return entries
}

// OptionalDict reads a dictionary if one is next.
func (p *Parser) OptionalDict() []ir.NamedAttr {
	if p.peek() != '{' || p.Peek("{-#") {
		return nil
	}
	return p.Dict()
}

func (p *Parser) dialectAttr(t ir.Type) ir.Attr {
	start := p.Pos()
	known := func(d *ir.Dialect, mnemonic string) any {
		if def := p.options.Dialects.Attr(d.Name, mnemonic); def != nil {
			return p.definedAttr(def, start)
		}
		for _, enum := range d.Enums {
			if enum.Name[len(d.Name)+1:] == mnemonic {
				return p.enumBody(enum)
			}
		}
		if parser, ok := d.Syntax.(AttrParser); ok {
			return parser.ParseAttr(p, mnemonic)
		}
		return nil
	}
	opaque := func(dialect, data string) any { return ir.NewOpaque(dialect, data, p.trailingType(t, ir.None)) }
	return p.extended(known, opaque).(ir.Attr)
}

// enumBody reads an enum's keywords, in angle brackets or not.
func (p *Parser) enumBody(enum *ir.Enum) ir.Attr {
	bracketed := p.Accept("<")
	value := p.EnumValue(enum)
	if bracketed {
		p.Expect(">")
	}
	return enum.Attr(value)
}

// EnumValue reads an enum's keyword, or a set of flags.
func (p *Parser) EnumValue(enum *ir.Enum) (value int64) {
	for {
		pos, keyword := p.Pos(), p.Name()
		flag, ok := enum.Lookup(keyword)
		if !ok {
			p.FailAt(pos, "expected %v, but found '%s'", enum.Kind(), keyword)
		}
		value |= flag
		if enum.Separator == "" || !p.Accept(strings.TrimSpace(enum.Separator)) {
			return value
		}
	}
}

// AttrOfKind reads an attribute in the short form that its kind allows.
func (p *Parser) AttrOfKind(kind *ir.AttrKind) ir.Attr {
	pos := p.pos
	var a ir.Attr
	switch {
	case kind.SymbolName:
		return ir.NewString(p.SymbolName())
	case kind.Enum != nil && p.peek() != '#':
		return p.enumBody(kind.Enum)
	case kind.ArrayOf != nil && p.peek() == '[':
		var values []int64
		p.List("[", "]", func() { values = append(values, p.scalarBits(kind.ArrayOf).Int64()) })
		a = ir.NewDenseArray(kind.ArrayOf, values...)
	case p.peek() == '"':
		a = ir.NewString(p.StringLiteral())
	default:
		a = p.AttrOfType(kind.Type)
	}
	if !kind.Admits(a) {
		p.FailAt(pos, "expected %v, but this is %v", kind, a)
	}
	return a
}

func (p *Parser) denseArrayAttr() ir.Attr {
	p.Expect("array", "<")
	pos, elem := p.Pos(), p.Type()
	if !isArrayElement(elem) {
		p.FailAt(pos, "an array holds i1, or integers or floats of whole bytes up to 64 bits, not %v", elem)
	}
	var values []int64
	if p.Accept(":") {
		p.Commas(func() { values = append(values, p.scalarBits(elem).Int64()) })
	}
	p.Expect(">")
	return ir.NewDenseArray(elem, values...)
}

func isArrayElement(t ir.Type) bool {
	width := ir.Width(t)
	isWholeBytes := width%8 == 0 && 8 <= width && width <= 64
	return t != ir.Index && (width == 1 || isWholeBytes)
}

func (p *Parser) stridedAttr() ir.Attr {
	p.Expect("strided", "<")
	strides, offset := make([]int64, 0, 8), int64(0)
	p.List("[", "]", func() { strides = append(strides, p.Size()) })
	if p.Accept(",") {
		p.Expect("offset", ":")
		offset = p.Size()
	}
	p.Expect(">")
	return ir.NewStrided(strides, offset)
}

func (p *Parser) distinctAttr() ir.Attr {
	p.Expect("distinct", "[")
	pos, id := p.Pos(), p.Int()
	p.Expect("]", "<")
	value := ir.Unit
	if !p.Peek(">") {
		value = p.Attr()
	}
	p.Expect(">")
	if p.distinct == nil {
		p.distinct = map[int64]*ir.DistinctAttr{}
	}
	if p.distinct[id] == nil {
		p.distinct[id] = &ir.DistinctAttr{Value: value}
	}
	if earlier := p.distinct[id].Value; earlier != value {
		p.FailAt(pos, "distinct[%d] already holds %v", id, earlier)
	}
	return p.distinct[id]
}
