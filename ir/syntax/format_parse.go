package syntax

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// This file reads an op by its compiled format. It never backtracks: an optional part is read if the next token can begin it.

func (p *Parser) elements(s *State, elements []*element) {
	for _, e := range elements {
		p.formatElement(s, e)
	}
}

func (p *Parser) formatElement(s *State, e *element) {
	switch e.kind {
	case literalElement:
		p.Expect(e.text)
	case inputElement:
		g := &s.groups[e.index]
		if arity := s.Def.Inputs[e.index].Arity; arity == ir.Variadic {
			g.operands = p.appendOperands(g.operands)
		} else if arity == ir.One || p.PeekOperand() {
			g.operands = append(g.operands, p.Operand())
		}
	case attrElement:
		if param := &s.Def.Attrs[e.index]; e.silent {
			s.Set(param.Name, ir.Unit)
		} else if !param.Optional || p.starts(s, e) {
			s.Set(param.Name, p.AttrOfKind(&param.Kind))
		}
	case regionElement:
		p.regions(s, e.index)
	case successorElement:
		p.successors(s, s.Def.Successors[e.index].Arity)
	case typeElement:
		p.groupTypes(s, e.index)
	case functionalTypeElement:
		signature := p.FunctionType()
		s.giveTypes(e.children[0].index, signature.Inputs)
		s.giveTypes(e.children[1].index, signature.Results)
	case attrDictElement:
		if e.text == "" {
			s.AttrDict()
		} else {
			s.AttrDictWithKeyword()
		}
	case optionalElement:
		if p.starts(s, e) {
			p.elements(s, e.children)
		} else {
			p.elements(s, e.otherwise)
		}
	case clausesElement:
		p.clauses(s, slices.Clone(e.children))
	case customElement:
		e.directive.Parse(p, s, e.args)
	}
}

func (p *Parser) successors(s *State, arity ir.Arity) {
	if arity != ir.One && p.peek() != '^' {
		return
	}
	s.Successors = append(s.Successors, p.Successor())
	for arity == ir.Variadic && p.Accept(",") {
		s.Successors = append(s.Successors, p.Successor())
	}
}

func (p *Parser) regions(s *State, index int) {
	for len(s.Regions) < index {
		s.Regions = append(s.Regions, nil)
	}
	switch {
	case !s.Def.Regions[index].Variadic:
		s.Region()
	case p.Peek("{"):
		p.Commas(func() { s.Region() })
	}
}

func (p *Parser) clauses(s *State, unread []*element) {
	for {
		i := slices.IndexFunc(unread, func(clause *element) bool { return p.starts(s, clause) })
		if i < 0 {
			return
		}
		p.elements(s, unread[i].children)
		unread = slices.Delete(unread, i, i+1)
	}
}

// starts reports whether the next token begins an element.
func (p *Parser) starts(s *State, e *element) bool {
	switch e.kind {
	case optionalElement:
		first := slices.IndexFunc(e.children, func(e *element) bool { return e.kind != spaceElement })
		return p.starts(s, e.children[first])
	case literalElement:
		return p.Peek(e.text)
	case inputElement:
		// An op may end in optional operands, so the next op's results are not its own.
		return p.PeekOperand() && !p.atResultNames()
	case regionElement:
		return p.Peek("{")
	case successorElement:
		return p.peek() == '^'
	case attrElement:
		return p.startsAttr(&s.Def.Attrs[e.index].Kind)
	case customElement:
		return p.Peek("[") || p.Peek("(")
	}
	return p.lookahead(func() bool { return p.OptionalType() != nil })
}

// atResultNames reports whether the value that is next starts another op. One that follows a single space never does.
func (p *Parser) atResultNames() bool {
	if p.pos == p.lastEnd+1 && p.src[p.lastEnd] == ' ' {
		return false
	}
	return p.lookahead(func() bool {
		p.Operand()
		return p.Peek("=")
	})
}

// lookahead returns what read does, and consumes nothing.
func (p *Parser) lookahead(read func() bool) bool {
	pos, lastEnd := p.pos, p.lastEnd
	result := read()
	p.pos, p.lastEnd = pos, lastEnd
	return result
}

func (p *Parser) startsAttr(kind *ir.AttrKind) bool {
	switch {
	case kind.SymbolName:
		return p.peek() == '@'
	case kind.Enum != nil:
		_, isCase := kind.Enum.Lookup(p.PeekKeyword())
		isLongForm := p.peek() == '<' || p.peek() == '#'
		return isCase || isLongForm && kind.Enum.Storage == nil
	case kind.ArrayOf != nil:
		return p.peek() == '['
	case kind.Type != nil:
		return p.PeekNumber() || p.Peek("true") || p.Peek("false")
	case p.peek() == '"':
		// A string that starts a line and that a parenthesis touches is the name of the next op.
		isOp := p.at(p.stringEnd(p.pos)) == '(' && strings.Contains(p.src[p.lastEnd:p.pos], "\n")
		return kind.Admits(ir.NewString("")) && !isOp
	case p.peek() == '(':
		return kind.Allows != nil && kind.Admits(ir.NewType(ir.Function(nil, nil)))
	case p.peek() == '{' && kind.Desc != ir.DictKind.Desc:
		return false
	}
	return p.lookahead(func() bool {
		a := p.OptionalAttr(nil)
		return a != nil && kind.Admits(a)
	})
}

func (p *Parser) groupTypes(s *State, index int) {
	if index >= 0 && groupParam(s.Def, index).Arity == ir.One {
		s.groups[index].addTypes(p.Type())
		return
	}
	types := make([]ir.Type, 0, 4)
	if first := p.OptionalType(); first != nil {
		types = append(types, first)
		for (index < 0 || groupParam(s.Def, index).Arity == ir.Variadic) && p.Accept(",") {
			types = append(types, p.Type())
		}
	}
	s.giveTypes(index, types)
}

// giveTypes gives types to one group, or shares them among all inputs or results.
func (s *State) giveTypes(index int, types []ir.Type) {
	inputs, results := s.groups[:len(s.Def.Inputs)], s.groups[len(s.Def.Inputs):]
	switch index {
	case allOperands:
		for i := range inputs {
			count := min(len(inputs[i].operands), len(types))
			inputs[i].addTypes(types[:count]...)
			types = types[count:]
		}
		if len(types) > 0 {
			s.Fail("has %s too many for its operands", ir.Plural(len(types), "type"))
		}
	case allResults:
		// Only their order matters, so the first group takes them all.
		if len(results) == 0 && len(types) > 0 {
			s.Fail("has no results, but is given types for them")
		}
		for i := range results {
			results[i].addTypes(types...)
			types = nil
		}
	default:
		s.groups[index].addTypes(types...)
	}
}
