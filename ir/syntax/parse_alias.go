package syntax

import (
	"maps"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/suggest"
)

// aliases holds the file's #name = ... and !name = ... definitions.
type aliases struct {
	byName map[string]alias // with the sigil
	// expanded is how much longer the text read so far would be without aliases.
	// Aliases of aliases can double it on each line.
	expanded int
	deferred []deferredLocation
}

type alias struct {
	value     any // an ir.Attr or ir.Type
	size, pos int
}

// A deferredLocation is a loc(#name) whose alias comes later in the file.
type deferredLocation struct {
	name  string
	pos   int
	apply func(*ir.Location)
}

func (p *Parser) aliasDefinition() {
	start, sigil := p.Pos(), p.peek()
	name := p.src[start : start+1+len(p.sigilName(sigil, "an alias"))]
	if _, defined := p.aliases.byName[name]; defined {
		p.FailAt(start, "redefinition of alias %s", name)
	}
	if strings.Contains(name, ".") {
		p.FailAt(start, "an alias can't have a '.' in its name: such names belong to dialects")
	}
	p.Expect("=")
	var value any
	before := p.aliases.expanded
	if sigil == '!' {
		value = p.Type()
	} else {
		value = p.Attr()
	}
	if p.aliases.byName == nil {
		p.aliases.byName = map[string]alias{}
	}
	written, expansions := p.lastEnd-start, p.aliases.expanded-before
	p.aliases.byName[name] = alias{value: value, size: written + expansions, pos: start}
	if layout := p.options.Layout; layout != nil {
		line := int(p.Loc(start).Line)
		layout.Aliases = append(layout.Aliases, AliasDefinition{value, line, line + strings.Count(p.src[start:p.lastEnd], "\n")})
	}
}

func (p *Parser) alias(name string, pos int) any {
	found, ok := p.aliases.byName[name]
	// A body that is read in parallel sees all the file's aliases, but only a location may be defined after its use.
	isTooLate := ok && found.pos > pos && !ir.Is[*ir.Location](found.value)
	if !ok || isTooLate {
		p.FailAt(pos, "undefined alias %s%s", name, suggest.Hint(name, slices.Sorted(maps.Keys(p.aliases.byName))))
	}
	p.aliases.expanded += found.size
	if p.aliases.expanded > MaxSourceBytes {
		p.FailAt(pos, "with its aliases written out, the input is larger than the limit of %d MiB", MaxSourceBytes>>20)
	}
	return found.value
}

// extended reads what starts with '#' or '!': an alias, or the type or
// attribute of a dialect. known parses what follows a registered dialect's
// mnemonic; opaque wraps the text of any other.
func (p *Parser) extended(known func(d *ir.Dialect, mnemonic string) any, opaque func(dialect, data string) any) any {
	start := p.pos
	name := p.sigilName(p.peek(), "a name")
	hasBody := p.peek() == '<' && p.pos == p.lastEnd
	dialectName, mnemonic, dotted := strings.Cut(name, ".")
	if !dotted && !hasBody {
		return p.alias(p.src[start:p.lastEnd], start)
	}
	if dialect := p.options.Dialects.Dialect(dialectName); knowsItsSyntax(dialect) {
		if !dotted {
			p.Expect("<")
			mnemonic = p.PeekKeyword()
			p.take(p.pos + len(mnemonic))
		}
		value := known(dialect, mnemonic)
		if value == nil {
			p.FailAt(start, "the %s dialect has no %c%s.%s", dialectName, p.src[start], dialectName, mnemonic)
		}
		if !dotted {
			p.Expect(">")
		}
		return value
	}
	p.requireUnregistered(start, dialectName)
	if hasBody {
		body := p.Balanced()
		mnemonic += body
		if !dotted {
			mnemonic = body[1 : len(body)-1]
		}
	}
	return opaque(dialectName, mnemonic)
}

// knowsItsSyntax reports whether a dialect, which may be nil, has the last word on its types and attributes.
func knowsItsSyntax(d *ir.Dialect) bool {
	if d == nil {
		return false
	}
	definesSome := d.Types != nil || d.Attrs != nil || d.Enums != nil
	return definesSome || d.Syntax != nil || !d.AllowsUnknownOps
}

func (p *Parser) requireUnregistered(pos int, dialect string) {
	if !p.options.AllowUnregistered {
		p.FailAt(pos, "the dialect '%s' is not registered; --allow-unregistered-dialect passes it through untouched",
			dialect)
	}
}
