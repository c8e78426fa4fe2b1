package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// Type reads a type.
func (p *Parser) Type() ir.Type {
	t := p.OptionalType()
	if t == nil {
		p.Expected("a type")
	}
	return t
}

// TypeOf reads a type that must satisfy a constraint.
func (p *Parser) TypeOf(c ir.Constraint) ir.Type {
	pos, t := p.Pos(), p.Type()
	if !c.Admits(t) {
		p.FailAt(pos, "expected %v, but this is %v", c, t)
	}
	return t
}

// OptionalType reads a type if one is next, and otherwise returns nil.
func (p *Parser) OptionalType() ir.Type {
	word := p.PeekKeyword()
	if t := p.scalarType(word); t != nil {
		p.take(p.pos + len(word))
		return t
	}
	p.enter()
	t := p.compoundType(word)
	p.depth--
	return t
}

func (p *Parser) scalarType(word string) ir.Type {
	switch word {
	case "":
		return nil
	case "index":
		return ir.Index
	case "f32":
		return ir.F32
	case "f64":
		return ir.F64
	case "none":
		return ir.None
	}
	for sign, prefix := range [...]string{ir.Signless: "i", ir.Signed: "si", ir.Unsigned: "ui"} {
		digits, ok := strings.CutPrefix(word, prefix)
		if ok && digits != "" && p.span(p.pos+len(prefix), classDigit) == p.pos+len(word) {
			width, err := strconv.Atoi(digits)
			if err != nil || width > ir.MaxIntWidth {
				p.Fail("an integer type has at most %d bits", ir.MaxIntWidth)
			}
			return ir.IntWithSign(width, ir.Signedness(sign))
		}
	}
	if strings.IndexByte("fbt", word[0]) >= 0 {
		for _, format := range num.Formats {
			if format.Name == word {
				return ir.Float(format)
			}
		}
	}
	return nil
}

func (p *Parser) compoundType(word string) (t ir.Type) {
	switch {
	case p.peek() == '(':
		return p.FunctionType()
	case p.peek() == '!':
		return p.dialectType()
	case word == "tuple":
		p.Expect(word)
		return ir.Tuple(p.TypeList("<", ">")...)
	case !slices.Contains([]string{"memref", "vector", "tensor", "complex"}, word):
		return nil
	}
	p.Expect(word, "<")
	switch word {
	case "memref":
		t = p.memRefType()
	case "vector":
		t = p.vectorType()
	case "tensor":
		t = p.tensorType()
	default:
		t = ir.Complex(p.elementType(word, func(t ir.Type) bool { return t != ir.Index && ir.IsScalar(t) }))
	}
	p.Expect(">")
	return t
}

func (p *Parser) dialectType() ir.Type {
	start := p.Pos()
	known := func(d *ir.Dialect, mnemonic string) any {
		if def := p.options.Dialects.Type(d.Name, mnemonic); def != nil {
			return p.definedType(def, start)
		}
		if parser, ok := d.Syntax.(TypeParser); ok {
			return parser.ParseType(p, mnemonic)
		}
		return nil
	}
	return p.extended(known, func(dialect, data string) any { return ir.Opaque(dialect, data) }).(ir.Type)
}

// Types reads one type or more, with commas between them.
func (p *Parser) Types() (types []ir.Type) {
	p.Commas(func() { types = append(types, p.Type()) })
	return types
}

// TypeList reads any number of types between two delimiters.
func (p *Parser) TypeList(open, closing string) (types []ir.Type) {
	p.List(open, closing, func() { types = append(types, p.Type()) })
	return types
}

// ResultTypes reads what follows an arrow: one type, or a list in parentheses.
func (p *Parser) ResultTypes() []ir.Type {
	if p.peek() == '(' {
		return p.TypeList("(", ")")
	}
	return []ir.Type{p.Type()}
}

// OptionalArrowTypes reads "-> types" if it is next.
func (p *Parser) OptionalArrowTypes() []ir.Type {
	if !p.Accept("->") {
		return nil
	}
	return p.ResultTypes()
}

// FunctionType reads (inputs) -> results.
func (p *Parser) FunctionType() *ir.FunctionType {
	inputs := p.TypeList("(", ")")
	p.Expect("->")
	return ir.Function(inputs, p.ResultTypes())
}

// dimension reads a decimal size, which may run into the x after it.
func (p *Parser) dimension() int64 {
	pos := p.pos
	if !p.startsWith(classDigit) {
		p.Expected("a size")
	}
	size, err := strconv.ParseInt(p.take(p.span(pos, classDigit)), 10, 64)
	if err != nil {
		p.FailAt(pos, "this size does not fit in 64 bits")
	}
	return size
}

// Cross reads the x that follows a dimension.
func (p *Parser) Cross() {
	if p.peek() != 'x' {
		p.Expected("'x' after the size")
	}
	p.take(p.pos + 1)
}

// Shape appends the dimensions of "4x?x", each with its x.
func (p *Parser) Shape(shape []int64) []int64 {
	for {
		switch {
		case p.Accept("?"):
			shape = append(shape, ir.Dynamic)
		case p.startsWith(classDigit):
			shape = append(shape, p.dimension())
		default:
			return shape
		}
		p.Cross()
	}
}

func (p *Parser) unranked() bool {
	if !p.Accept("*") {
		return false
	}
	p.Cross()
	return true
}

func (p *Parser) elementType(container string, allowed func(ir.Type) bool) ir.Type {
	pos, t := p.Pos(), p.Type()
	if !allowed(t) {
		p.FailAt(pos, "%v can't be the element type of a %s", t, container)
	}
	return t
}

// isDialectType reports whether t is not builtin. Such types may be the elements of anything.
func isDialectType(t ir.Type) bool {
	switch t.(type) {
	case *ir.IntType, *ir.FloatType, *ir.ComplexType, *ir.TupleType, *ir.FunctionType:
		return false
	}
	return t != ir.Index && t != ir.None && ir.ShapeOf(t) == nil
}

func isTensorElement(t ir.Type) bool {
	return ir.IsScalar(t) || ir.Is[*ir.ComplexType](t) || ir.Is[*ir.VectorType](t) || isDialectType(t)
}

func (p *Parser) vectorType() ir.Type {
	shape, scalable := make([]int64, 0, 8), make([]bool, 0, 8)
	for p.startsWith(classDigit) || p.peek() == '[' {
		pos, bracketed := p.Pos(), p.Accept("[")
		size := p.dimension()
		if size == 0 {
			p.FailAt(pos, "a vector's dimensions must be positive")
		}
		if bracketed {
			p.Expect("]")
		}
		p.Cross()
		shape, scalable = append(shape, size), append(scalable, bracketed)
	}
	elem := p.elementType("vector", func(t ir.Type) bool { return ir.IsScalar(t) || isDialectType(t) })
	return ir.ScalableVector(shape, scalable, elem)
}

func (p *Parser) tensorType() ir.Type {
	if p.unranked() {
		return ir.UnrankedTensor(p.elementType("tensor", isTensorElement))
	}
	shape, elem := p.Shape(make([]int64, 0, 8)), p.elementType("tensor", isTensorElement)
	if p.Accept(",") {
		return ir.EncodedTensor(shape, elem, p.Attr())
	}
	return ir.Tensor(shape, elem)
}

func (p *Parser) memRefType() ir.Type {
	var shape []int64
	unranked := p.unranked()
	if !unranked {
		shape = p.Shape(make([]int64, 0, 8))
	}
	elem := p.elementType("memref", func(t ir.Type) bool { return isTensorElement(t) || ir.Is[*ir.MemRefType](t) })
	var layout, space ir.Attr
	for p.Accept(",") {
		pos, attr := p.Pos(), p.Attr()
		switch rank, isLayout := layoutRank(attr); {
		case space != nil:
			p.FailAt(pos, "the memory space must come last in a memref type")
		case !isLayout && !isMemorySpace(attr):
			p.FailAt(pos, "%v is neither a layout nor a memory space", attr)
		case !isLayout:
			space = attr
		case unranked:
			p.FailAt(pos, "an unranked memref can't have a layout")
		case rank != len(shape):
			p.FailAt(pos, "this layout is for rank %d, but the memref has rank %d", rank, len(shape))
		default:
			layout = attr
		}
	}
	if unranked {
		return ir.UnrankedMemRef(elem, space)
	}
	return ir.MemRef(shape, elem, layout, space)
}

func layoutRank(a ir.Attr) (rank int, isLayout bool) {
	switch a := a.(type) {
	case *ir.StridedAttr:
		return len(a.Strides), true
	case *ir.MapAttr:
		return a.Dims, true
	}
	return 0, false
}

func isMemorySpace(a ir.Attr) bool {
	switch a.(type) {
	case *ir.TypeAttr, *ir.FloatAttr, *ir.ArrayAttr, *ir.DenseAttr, *ir.SetAttr:
		return false
	}
	return true
}
