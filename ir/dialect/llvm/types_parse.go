package llvm

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// Within a type of this dialect, another needs no prefix: !llvm.array<4 x ptr>. No format states that, so the
// types that have parameters are Go structs, and this file reads them.

// A nesting is how deep a type or a hint stands within others that have no prefix. Those never
// pass through the core parser, which therefore can't count them.
type nesting int

const outermost nesting = 0

func (depth nesting) deeper(p *syntax.Parser) nesting {
	if depth >= syntax.MaxNesting {
		p.Fail("this is nested more than %d deep", syntax.MaxNesting)
	}
	return depth + 1
}

// bare reads a type within another.
func (depth nesting) bare(p *syntax.Parser) ir.Type {
	var read func(nesting, *syntax.Parser) ir.Type
	switch p.PeekKeyword() {
	case "void":
		p.Keyword()
		return Void
	case "token":
		p.Keyword()
		return Token
	case "ptr":
		read = nesting.pointer
	case "array":
		read = nesting.array
	case "struct":
		read = nesting.structure
	case "func":
		read = nesting.function
	default:
		return p.Type()
	}
	inner := depth.deeper(p)
	p.Keyword()
	return read(inner, p)
}

// member reads the type of a field, element or argument.
func (depth nesting) member(p *syntax.Parser) ir.Type {
	pos := p.Pos()
	t := depth.bare(p)
	if t == Void || ir.Is[*FuncType](t) {
		p.FailAt(pos, "no value has the type %v", t)
	}
	return t
}

func (nesting) pointer(p *syntax.Parser) ir.Type {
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

func (depth nesting) array(p *syntax.Parser) ir.Type {
	p.Expect("<")
	pos := p.Pos()
	shape := p.Shape(nil)
	if len(shape) != 1 || shape[0] < 0 {
		p.FailAt(pos, "an array has one length, which is a number")
	}
	elem := depth.member(p)
	p.Expect(">")
	return Array(shape[0], elem)
}

func (depth nesting) structure(p *syntax.Parser) ir.Type {
	p.Expect("<")
	var t StructType
	isNamed := !p.Peek("(") && !p.Peek("packed")
	if isNamed {
		t.Name = p.StringLiteral()
		if depth > outermost && p.Accept(">") {
			return NewStruct(StructType{Name: t.Name, Outer: true})
		}
		p.Expect(",")
	}
	t.Opaque = t.Name != "" && p.Accept("opaque")
	if !t.Opaque {
		t.Packed = p.Accept("packed")
		p.List("(", ")", func() { t.Fields = append(t.Fields, depth.member(p)) })
	}
	p.Expect(">")
	return NewStruct(t)
}

func (depth nesting) function(p *syntax.Parser) ir.Type {
	p.Expect("<")
	returned := depth.bare(p)
	var inputs []ir.Type
	variadic := false
	p.List("(", ")", func() {
		if variadic {
			p.Fail("'...' must be the last argument")
		}
		variadic = p.Accept("...")
		if !variadic {
			inputs = append(inputs, depth.member(p))
		}
	})
	p.Expect(">")
	return Function(returned, inputs, variadic)
}
