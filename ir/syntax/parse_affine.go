package syntax

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
)

// Affine expressions are read by recursive descent:
//
//	sum     = product (("+" | "-") product)*
//	product = term (("*" | "floordiv" | "ceildiv" | "mod") term)*
//	term    = number | "-" term | "(" sum ")" | leaf

// An affineParser reads affine expressions, whose leaves are either declared
// names or SSA values.
type affineParser struct {
	*Parser
	declared      map[string]*expr.Expr // nil if the leaves are values
	dims, symbols []Operand
}

func (p *Parser) affineAttr(keyword string) (a ir.Attr) {
	p.Expect(keyword, "<")
	if keyword == "affine_map" {
		a = ir.NewMap(p.AffineMap())
	} else {
		ap, dims, symbols := p.affineInputs()
		p.Expect(":")
		a = ir.NewSet(ap.constraints(dims, symbols))
	}
	p.Expect(">")
	return a
}

// AffineMap reads a map without its keyword: (i, j)[n] -> (j, i + n).
func (p *Parser) AffineMap() *expr.Map {
	ap, dims, symbols := p.affineInputs()
	p.Expect("->")
	return expr.NewMap(dims, symbols, ap.list("(", ")")...)
}

func (p *Parser) affineInputs() (ap affineParser, dims, symbols int) {
	ap = affineParser{Parser: p, declared: map[string]*expr.Expr{}}
	dims = ap.declare("(", ")", expr.Dim)
	if p.Peek("[") {
		symbols = ap.declare("[", "]", expr.Symbol)
	}
	return ap, dims, symbols
}

// AffineMapOfValues reads expressions of SSA values between two delimiters, as
// in [%i + 1, symbol(%n)]. It returns their map, and its dimensions and then symbols.
func (p *Parser) AffineMapOfValues(open, closing string) (*expr.Map, []Operand) {
	ap := affineParser{Parser: p}
	results := ap.list(open, closing)
	return expr.NewMap(len(ap.dims), len(ap.symbols), results...), append(ap.dims, ap.symbols...)
}

// AffineExprOfValues reads one expression of SSA values.
func (p *Parser) AffineExprOfValues() (e *expr.Expr, dims, symbols []Operand) {
	ap := affineParser{Parser: p}
	e = ap.sum()
	return e, ap.dims, ap.symbols
}

func (p *affineParser) declare(open, closing string, leaf func(int) *expr.Expr) (count int) {
	p.List(open, closing, func() {
		pos, name := p.Pos(), p.Keyword()
		if p.declared[name] != nil {
			p.FailAt(pos, "'%s' is declared twice", name)
		}
		p.declared[name] = leaf(count)
		count++
	})
	return count
}

func (p *affineParser) list(open, closing string) (results []*expr.Expr) {
	p.List(open, closing, func() { results = append(results, p.sum()) })
	return results
}

func (p *affineParser) constraints(dims, symbols int) *expr.Set {
	var constraints []*expr.Expr
	var isEquality []bool
	p.List("(", ")", func() {
		lhs, relation := p.sum(), p.peek()
		if strings.IndexByte("><=", relation) < 0 {
			p.Expected("'>=', '<=' or '=='")
		}
		p.Expect(string(relation), "=")
		rhs := p.sum()
		if relation == '<' {
			lhs, rhs = rhs, lhs
		}
		constraints = append(constraints, lhs.Sub(rhs))
		isEquality = append(isEquality, relation == '=')
	})
	if constraints == nil {
		constraints, isEquality = []*expr.Expr{expr.Const(0)}, []bool{true}
	}
	return expr.NewSet(dims, symbols, constraints, isEquality)
}

func (p *affineParser) sum() *expr.Expr {
	e := p.product()
	for {
		switch {
		case p.Accept("+"):
			e = e.Add(p.product())
		case p.Accept("-"):
			e = e.Sub(p.product())
		default:
			return e
		}
		p.checkDepth(e)
	}
}

func (p *affineParser) checkDepth(e *expr.Expr) {
	if e.Depth() > MaxNesting {
		p.Fail("this affine expression is deeper than the limit of %d levels", MaxNesting)
	}
}

func (p *affineParser) product() *expr.Expr {
	e := p.term()
	for {
		pos := p.pos
		var apply func(a, b *expr.Expr) *expr.Expr
		switch {
		case p.Accept("*"):
			apply = (*expr.Expr).Mul
		case p.Accept("floordiv"):
			apply = (*expr.Expr).FloorDiv
		case p.Accept("ceildiv"):
			apply = (*expr.Expr).CeilDiv
		case p.Accept("mod"):
			apply = (*expr.Expr).Mod
		default:
			return e
		}
		rhs := p.term()
		isScaling := p.src[pos] == '*' && e.IsSymbolic()
		if !rhs.IsSymbolic() && !isScaling {
			p.FailAt(pos, "this is not affine: a divisor, and one side of a product, must have no dimensions in it")
		}
		e = apply(e, rhs)
		p.checkDepth(e)
	}
}

func (p *affineParser) term() (e *expr.Expr) {
	p.enter()
	switch {
	case p.startsWith(classDigit), p.peek() == '-' && classes[p.at(p.pos+1)]&classDigit != 0:
		e = expr.Const(p.Int())
	case p.Accept("-"):
		e = p.term().Neg()
	case p.Accept("("):
		e = p.sum()
		p.Expect(")")
	case p.declared != nil:
		e = p.declared[p.PeekKeyword()]
		if e == nil {
			p.Expected("a number, or a dimension or symbol of this map")
		}
		p.Keyword()
	case p.Accept("symbol"):
		p.Expect("(")
		e = p.value(&p.symbols, expr.Symbol)
		p.Expect(")")
	default:
		e = p.value(&p.dims, expr.Dim)
	}
	p.depth--
	return e
}

// value reads an SSA value. One that was seen before keeps its role and position.
func (p *affineParser) value(list *[]Operand, leaf func(int) *expr.Expr) *expr.Expr {
	operand := p.Operand()
	same := func(other Operand) bool { return other.Name == operand.Name && other.Number == operand.Number }
	if i := slices.IndexFunc(p.dims, same); i >= 0 {
		return expr.Dim(i)
	}
	if i := slices.IndexFunc(p.symbols, same); i >= 0 {
		return expr.Symbol(i)
	}
	*list = append(*list, operand)
	return leaf(len(*list) - 1)
}
