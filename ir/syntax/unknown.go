package syntax

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/suggest"
)

const genericForm = "generic form (--mlir-print-op-generic)"

// failUnknownOp explains the name at pos, which no registered op has.
func (p *Parser) failUnknownOp(name string, pos int) {
	prefix, _, dotted := strings.Cut(name, ".")
	if dotted && p.options.Dialects.Dialect(prefix) == nil && slices.Contains(strings.Fields(absentDialects), prefix) {
		p.FailAt(pos, "irscope does not have MLIR's %s dialect; its ops pass through in %s", prefix, genericForm)
	}
	var known []string
	for _, dialect := range p.options.Dialects {
		for _, def := range dialect.Defs() {
			if def.Name == dialect.Name+"."+name {
				p.failWithName(name, pos, def.Name, "'%s' needs its dialect here: write '%s'")
			}
			known = append(known, def.Name)
		}
	}
	if nearest := suggest.Nearest(name, known); nearest != "" {
		p.failWithName(name, pos, nearest, "unknown op '%s'; did you mean '%s'?")
	}
	if dotted && p.options.Dialects.Dialect(prefix) == nil {
		p.FailAt(pos, "the dialect '%s' is not registered, so '%s' can be read only in %s", prefix, name, genericForm)
	}
	p.FailAt(pos, "unknown op '%s'", name)
}

func (p *Parser) failWithName(name string, pos int, replacement, format string) {
	err := p.errorAt(pos, format, name, replacement)
	err.Fix = &ir.Fix{Title: "Change to " + replacement, Start: pos, End: pos + len(name), Text: replacement}
	panic(bailout{err})
}
