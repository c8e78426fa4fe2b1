package syntax

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// A large file is first skimmed: the body of each function is guessed to end
// at the first brace that is indented as the function is. The bodies are then
// read in parallel. If a guess was wrong, or anything else is amiss, the file
// is read again in order, so errors never depend on any of this.

const minParallelSource = 256 << 10

// firstBodyScope keeps the ids of ops in bodies apart from those that passes give out.
const firstBodyScope = 1 << 31

type body struct {
	scanner scanner // at its opening brace
	end     int
	args    []Argument
	dialect string
	region  *ir.Region
	names   []naming
}

// A naming is a call of [ParseOptions.Named] that waits until the whole file has been read.
type naming struct {
	value *ir.Value
	name  string
	pos   int
}

// postponeNames has the parser keep names in a list, if anyone wants to hear them.
func (p *Parser) postponeNames(list *[]naming) {
	if p.options.Named != nil {
		p.options.Named = func(v *ir.Value, name string, pos int) { *list = append(*list, naming{v, name, pos}) }
	}
}

// announce makes the calls that waited.
func announce(names []naming, options ParseOptions) {
	for _, n := range names {
		options.Named(n.value, n.name, n.pos)
	}
}

// parseInParallel returns the module, or nil if the file must be read in order.
func parseInParallel(source string, options ParseOptions) (module *ir.Op) {
	if len(source) < minParallelSource || options.Layout != nil {
		return nil
	}
	var bodies []body
	var outerNames []naming
	options.Recover = false
	skimmer := newParser(source, options)
	skimmer.bodies = &bodies
	skimmer.postponeNames(&outerNames)
	skimmer.attempt(func() { module = skimmer.file() })
	if skimmer.errors != nil {
		return nil
	}
	workers := make([]*Parser, ir.Workers(len(bodies)))
	for i := range workers {
		workers[i] = newParser(source, options)
		workers[i].aliases.byName = skimmer.aliases.byName
	}
	ir.Parallel(len(workers), len(bodies), func(worker, i int) {
		if p := workers[worker]; p.errors == nil {
			p.Builder.Arena.EnterScope(firstBodyScope + uint32(i))
			p.attempt(func() { p.readBody(&bodies[i]) })
		}
	})
	// Distinct attributes and resources are identities that the workers would have to share.
	failed := func(p *Parser) bool { return p.errors != nil || p.distinct != nil || p.resources != nil }
	if slices.ContainsFunc(workers, failed) {
		return nil
	}
	announce(outerNames, options)
	for _, b := range bodies {
		announce(b.names, options)
	}
	return module
}

// postponeBody skips the region that is next, if it is to be read later.
func (p *Parser) postponeBody(s *State, args []Argument) bool {
	if p.bodies == nil || len(p.names.bindings) > 0 || s.Loc.Col > MaxNesting {
		return false
	}
	lineStart := s.Pos + 1 - int(s.Loc.Col)
	closing := "\n" + p.src[lineStart:s.Pos] + "}"
	length := strings.Index(p.src[p.pos:], closing)
	braceEndsLine := p.at(p.pos+1) == '\n' || p.at(p.pos+1) == '\r'
	if length < 0 || !braceEndsLine {
		p.bodies = nil // the file is not laid out in the usual way
		return false
	}
	end, region := p.pos+length+len(closing), &ir.Region{}
	*p.bodies = append(*p.bodies, body{scanner: p.scanner, end: end, args: args, dialect: p.defaultDialect, region: region})
	s.Regions = append(s.Regions, region)
	p.take(end)
	return true
}

func (p *Parser) readBody(b *body) {
	p.scanner, p.defaultDialect = b.scanner, b.dialect
	p.postponeNames(&b.names)
	region := p.Region(b.args...)
	if p.lastEnd != b.end || region.Empty() || len(p.names.forward) > 0 {
		p.Fail("this body can't be read by itself")
	}
	p.resolveDeferredLocations()
	p.aliases.deferred = nil
	for block := range region.Blocks() {
		b.region.Insert(block, nil)
	}
}
