package syntax

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// constantType returns the type of a shaped constant: the known one, or that after a colon.
func (p *Parser) constantType(known ir.Type) ir.Type {
	if known == nil {
		p.Expect(":")
	}
	pos, t := p.pos, known
	if t == nil {
		t = p.Type()
	}
	if shaped := ir.ShapeOf(t); shaped == nil || !shaped.IsStatic() {
		p.FailAt(pos, "this constant needs a vector, tensor or memref type of static shape, not %v", t)
	}
	return t
}

// typeFirst reads keyword<body> : type. The type says how to read the body, so
// it skips ahead to that, and then comes back to call body.
func (p *Parser) typeFirst(keyword string, known ir.Type, body func(t ir.Type)) {
	p.Expect(keyword, "<")
	start, end := p.pos, p.pos
	for ; p.at(end) != '>'; end++ {
		if end >= len(p.src) {
			p.Fail("this %s<...> is never closed", keyword)
		}
		switch p.src[end] {
		case '"':
			end = p.stringEnd(end) - 1
		case '/':
			end = max(end, p.skipSpace(end)-1)
		}
	}
	p.take(end + 1)
	t := p.constantType(known)
	resume, lastEnd := p.pos, p.lastEnd
	p.pos, p.lastEnd = start, start
	body(t)
	p.Expect(">")
	p.pos, p.lastEnd = resume, lastEnd
}

// A literal is the elements of a constant, as they are written.
type literal struct {
	pos     int
	elem    ir.Type
	shape   []int64
	data    []byte
	strings []string
	isHex   bool
}

func (p *Parser) literal(elem ir.Type) *literal {
	l := &literal{pos: p.pos, elem: elem}
	l.isHex = p.peek() == '"' && ir.ElemBytes(elem) > 0
	if l.isHex {
		l.data = p.hexString()
	} else {
		l.shape = p.nestedElements(l)
	}
	return l
}

func (p *Parser) hexString() []byte {
	pos := p.pos
	digits, prefixed := strings.CutPrefix(p.StringLiteral(), "0x")
	data, err := hex.DecodeString(digits)
	if !prefixed || err != nil {
		p.FailAt(pos, "expected a string of hexadecimal bytes that starts with 0x")
	}
	return data
}

// nestedElements reads an element or nested lists of them, and returns their shape.
func (p *Parser) nestedElements(l *literal) []int64 {
	if p.peek() != '[' {
		p.element(l)
		return nil
	}
	p.enter()
	var inner []int64
	count := int64(0)
	p.List("[", "]", func() {
		pos, shape := p.Pos(), p.nestedElements(l)
		count++
		if count > 1 && !slices.Equal(shape, inner) {
			p.FailAt(pos, "this item has the shape %v, but those before it have %v", shape, inner)
		}
		inner = shape
	})
	p.depth--
	return append([]int64{count}, inner...)
}

func (p *Parser) element(l *literal) {
	pair, isComplex := l.elem.(*ir.ComplexType)
	switch {
	case isComplex:
		p.Expect("(")
		l.data = ir.AppendElem(l.data, p.scalarBits(pair.Elem))
		p.Expect(",")
		l.data = ir.AppendElem(l.data, p.scalarBits(pair.Elem))
		p.Expect(")")
	case ir.IsScalar(l.elem):
		l.data = ir.AppendElem(l.data, p.scalarBits(l.elem))
	default:
		l.strings = append(l.strings, p.StringLiteral())
	}
}

// constant checks a literal against a type and returns it as an attribute.
func (p *Parser) constant(l *literal, t ir.Type) *ir.DenseAttr {
	shaped := ir.ShapeOf(t)
	switch {
	case l.isHex:
		return ir.NewDenseData(t, p.unpacked(l, shaped.Count()))
	case l.shape != nil && !slices.Equal(l.shape, shaped.Shape):
		p.FailAt(l.pos, "these elements have the shape %v, but the type is %v", l.shape, t)
	case l.strings != nil:
		return ir.NewDenseStrings(t, l.strings)
	}
	return ir.NewDenseData(t, l.data)
}

// unpacked checks the size of a hexadecimal literal, and gives each i1 a byte.
func (p *Parser) unpacked(l *literal, count int64) []byte {
	have, size := int64(len(l.data)), int64(ir.ElemBytes(l.elem))
	switch isBool := ir.Width(l.elem) == 1; {
	case isBool && have == 1 && (l.data[0] == 0 || l.data[0] == 0xFF): // a splat
		return []byte{l.data[0] & 1}
	case isBool && have == (count+7)/8:
		data := make([]byte, count)
		for i := range data {
			data[i] = l.data[i/8] >> (i % 8) & 1
		}
		return data
	case !isBool && have == size: // a splat
	case isBool || have%size != 0 || have/size != count:
		p.FailAt(l.pos, "%d bytes are not %d elements of type %v", have, count, l.elem)
	}
	return l.data
}

func (p *Parser) denseAttr(known ir.Type) (dense *ir.DenseAttr) {
	p.typeFirst("dense", known, func(t ir.Type) {
		switch {
		case !p.Peek(">"):
			dense = p.constant(p.literal(ir.ElemOf(t)), t)
		case ir.ShapeOf(t).Count() > 0:
			p.Fail("there are no elements here, but the type is %v", t)
		default:
			dense = ir.NewDenseData(t, nil)
		}
	})
	return dense
}

func (p *Parser) sparseAttr(known ir.Type) (sparse *ir.SparseAttr) {
	p.typeFirst("sparse", known, func(t ir.Type) {
		shaped := ir.ShapeOf(t)
		rank := int64(shaped.Rank())
		indices, values := &literal{shape: []int64{0, rank}}, &literal{shape: []int64{0}}
		if !p.Peek(">") {
			indices = p.literal(ir.I64)
			p.Expect(",")
			values = p.literal(shaped.Elem)
		}
		shape := indices.shape
		if shape == nil {
			shape = []int64{1, rank}
		}
		areTuples := len(shape) == 2 && shape[1] == rank
		areBare := len(shape) == 1 && rank == 1
		if !areTuples && !areBare {
			p.FailAt(indices.pos, "indices of shape %v can't index %v", shape, t)
		}
		indicesType, valuesType := ir.Tensor(shape, ir.I64), ir.Tensor(shape[:1], shaped.Elem)
		sparse = ir.NewSparse(t, p.constant(indices, indicesType), p.constant(values, valuesType))
		for i, index := range ir.IntsOf(sparse.Indices) {
			if index < 0 || index >= shaped.Shape[i%int(rank)] {
				p.FailAt(indices.pos, "index #%d lies outside %v", i/int(rank), t)
			}
		}
	})
	return sparse
}
