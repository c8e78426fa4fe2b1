package syntax

import (
	"strings"

	"github.com/irscope/irscope/ir"
)

// trailingLocation reads the loc(...) after an op or argument. It returns the
// location, or else the alias, still to be defined, that stands for it.
func (p *Parser) trailingLocation() (*ir.Location, *deferredLocation) {
	p.Expect("loc", "(")
	var location *ir.Location
	var deferred *deferredLocation
	name := p.src[p.pos:p.span(min(p.pos+1, len(p.src)), className)]
	if _, defined := p.aliases.byName[name]; p.peek() == '#' && !defined && !strings.Contains(name, ".") {
		deferred = &deferredLocation{name: name, pos: p.pos}
		p.take(p.pos + len(name))
	} else {
		location = p.location()
	}
	p.Expect(")")
	return location, deferred
}

// applyLocation gives a parsed location to an op or argument, now or at the end of the file.
func (p *Parser) applyLocation(location *ir.Location, deferred *deferredLocation, apply func(*ir.Location)) {
	if deferred != nil {
		deferred.apply = apply
		p.aliases.deferred = append(p.aliases.deferred, *deferred)
	} else {
		apply(location)
	}
}

func (p *Parser) resolveDeferredLocations() {
	for _, deferred := range p.aliases.deferred {
		deferred.apply(p.asLocation(p.alias(deferred.name, deferred.pos), deferred.pos))
	}
}

func (p *Parser) asLocation(value any, pos int) *ir.Location {
	location, ok := value.(*ir.Location)
	if !ok {
		p.FailAt(pos, "expected a location, but this is %v", value)
	}
	return location
}

func (p *Parser) location() *ir.Location {
	p.enter()
	defer func() { p.depth-- }()
	switch pos := p.pos; {
	case p.peek() == '#':
		return p.asLocation(p.Attr(), pos)
	case p.peek() == '"':
		return p.namedLocation()
	case p.Accept("unknown"):
		return ir.NewLocation(ir.Location{})
	case p.Accept("callsite"):
		p.Expect("(")
		callee := p.location()
		p.Expect("at")
		caller := p.location()
		p.Expect(")")
		return ir.NewLocation(ir.Location{Kind: ir.CallSiteLocation, Children: []*ir.Location{callee, caller}})
	case p.Accept("fused"):
		var metadata ir.Attr
		if p.Accept("<") {
			metadata = p.Attr()
			p.Expect(">")
		}
		var parts []*ir.Location
		p.List("[", "]", func() { parts = append(parts, p.location()) })
		return ir.NewFusedLocation(metadata, parts...)
	}
	p.Expected("a location")
	return nil
}

// namedLocation reads "name", "name"(child) or "file":line:col to line:col.
func (p *Parser) namedLocation() *ir.Location {
	l := ir.Location{Kind: ir.NameLocation, Name: p.StringLiteral()}
	if p.Accept("(") {
		if child := p.location(); child.Kind != ir.UnknownLocation {
			l.Children = []*ir.Location{child}
		}
		p.Expect(")")
	} else if p.Accept(":") {
		line, col := p.Int(), int64(0)
		if p.Accept(":") {
			col = p.Int()
		}
		l.Kind, l.Range = ir.FileLocation, [4]int64{line, col, line, col}
		if p.Accept("to") {
			if p.PeekNumber() {
				l.Range[2] = p.Int()
			}
			p.Expect(":")
			l.Range[3] = p.Int()
		}
	}
	return ir.NewLocation(l)
}
