package syntax

import (
	"strings"

	"github.com/irscope/irscope/ir"
)

// statement reads an op into a block. When recovering, it notes an error and
// skips the op, judging its extent by indentation.
func (p *Parser) statement(block *ir.Block) {
	if !p.options.Recover {
		p.op(block)
		return
	}
	start, depth, openOps, dialect := p.pos, p.depth, p.openOps, p.defaultDialect
	outer := outerRegion{len(p.names.bindings), p.names.blocks}
	if p.attempt(func() { p.op(block) }) {
		return
	}
	if p.depth == depth { // else the names of blocks are those of a nested region
		outer.blocks = p.names.blocks
	}
	p.depth, p.openOps, p.defaultDialect = depth, openOps, dialect
	p.names.restore(outer)
	end := p.statementEnd(start)
	if len(p.errors) >= maxErrors || end == len(p.src) {
		panic(bailout{})
	}
	p.bindFailed(start)
	p.take(end)
}

// bindFailed binds the names of the results of an op that had an error, so
// that their uses raise no more.
func (p *Parser) bindFailed(start int) {
	for p.pos = start; p.peek() == '%'; p.Accept(",") {
		name := p.take(p.span(p.pos+1, className))[1:]
		if name != "" && p.names.lookup(name) == nil {
			p.names.push(binding{name: name, pos: start})
		}
		if p.Accept(":") {
			p.take(p.span(p.pos, classDigit))
		}
	}
	p.pos = start
}

// statementEnd returns the start of the first later line that is not part of the op at start.
func (p *Parser) statementEnd(start int) int {
	column := func(pos int) int { return pos - strings.LastIndexByte(p.src[:pos], '\n') }
	indent, open := column(start), 0
	for pos := start; pos < len(p.src); {
		line := p.src[pos:p.lineEnd(pos)]
		closesOuterRegion := column(pos) < indent && line[0] == '}'
		startsNextOp := column(pos) <= indent && open <= 0
		if pos > start && (closesOuterRegion || startsNextOp) {
			return pos
		}
		code, _, _ := strings.Cut(line, "//")
		open += strings.Count(code, "{") - strings.Count(code, "}")
		pos = p.skipSpace(pos + len(line))
	}
	return len(p.src)
}
