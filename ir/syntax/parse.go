package syntax

import (
	"errors"
	"strings"

	"github.com/irscope/irscope/ir"
)

// The limits on input.
const (
	MaxSourceBytes = 1 << 30 // also with every alias written out
	MaxNesting     = 2000    // of regions, types and attributes together
	maxErrors      = 20
)

// ParseOptions configure [Parse].
type ParseOptions struct {
	Dialects ir.Registry
	// Filename and FirstLine, which counts from 1, place the source in a file.
	Filename  string
	FirstLine int
	// AllowUnregistered admits ops, types and attributes of other dialects.
	AllowUnregistered bool
	// Recover goes on after an error, to report as many as it can.
	Recover bool
	// Named, if set, hears the name that the source gives each value, and where: once, and on the caller's goroutine.
	Named func(v *ir.Value, name string, pos int)
	// Layout, if set, receives what the source says of its blocks and regions beyond the IR.
	Layout *Layout
}

// A Layout holds what a formatter needs of a source, in the order of the text.
type Layout struct {
	Labels  []Label
	Ends    []RegionEnd
	Aliases []AliasDefinition
}

// An AliasDefinition is the lines at which a source names an [ir.Attr] or an [ir.Type].
type AliasDefinition struct {
	Value          any
	Line, LastLine int
}

// A Label is the name that a source gives a block, without the ^.
type Label struct {
	Block *ir.Block
	Name  string
	Line  int
}

// A RegionEnd is the line of the brace that closes a region.
type RegionEnd struct {
	Region *ir.Region
	Line   int
}

// A Parser reads one source. Its exported methods are for the custom forms of
// dialects; each stops the parse with an error if the text does not fit.
type Parser struct {
	scanner
	// Builder creates ops, such as the bodies that custom forms imply.
	Builder ir.Builder

	options ParseOptions
	names   names
	aliases aliases
	errors  []error

	defaultDialect string
	defs           map[spelling]*ir.OpDef
	states         []*State // one for each level of nesting, reused
	openOps        int
	bodies         *[]body // if set, function bodies are left here to be read later
	resources      map[string]*ir.Resource
	distinct       map[int64]*ir.DistinctAttr
}

// Parse reads a file and returns it as one module, which it does not verify.
func Parse(source string, options ParseOptions) (module *ir.Op, err error) {
	if whole := parseInParallel(source, options); whole != nil {
		return whole, nil
	}
	p := newParser(source, options)
	p.attempt(func() { module = p.file() })
	if len(p.errors) > 0 {
		p.explainLegacy()
		return nil, errors.Join(p.errors...)
	}
	return module, nil
}

// ParseWith reads a fragment, such as one type, with the given method of [Parser].
func ParseWith[T any](source string, options ParseOptions, parse func(*Parser) T) (result T, err error) {
	p := newParser(source, options)
	p.attempt(func() {
		result = parse(p)
		if p.pos < len(p.src) {
			p.Expected("the end")
		}
	})
	return result, errors.Join(p.errors...)
}

func newParser(source string, options ParseOptions) *Parser {
	p := &Parser{options: options, defaultDialect: "builtin", defs: map[spelling]*ir.OpDef{}}
	p.scanner = scanner{src: source, line: max(1, options.FirstLine)}
	p.sourceFile = ir.NewLocation(ir.Location{Kind: ir.SourceText, Name: options.Filename})
	if strings.HasPrefix(source, byteOrderMark) {
		p.lineStart, p.lineCursor = len(byteOrderMark), len(byteOrderMark)
	}
	p.pos = p.skipSpace(0)
	p.Builder.Arena = &ir.Arena{}
	return p
}

const byteOrderMark = "\uFEFF"

// attempt runs parse, records the error if it stops, and reports whether it finished.
func (p *Parser) attempt(parse func()) (ok bool) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case bailout:
			if cause.Diagnostic != nil {
				p.errors = append(p.errors, cause.Diagnostic)
			}
		default:
			panic(cause)
		}
	}()
	parse()
	return true
}

// Check stops parsing if err is not nil.
func (p *Parser) Check(err error) {
	if err != nil {
		panic(bailout{ir.Diagnostics(err)[0]})
	}
}

func (p *Parser) file() *ir.Op {
	p.failIfNotText()
	body := &ir.Region{}
	top := &ir.Block{}
	body.Insert(top, nil)
	outer := p.names.enterRegion()
	for p.pos < len(p.src) {
		switch {
		case p.peek() == '#' || p.peek() == '!':
			p.aliasDefinition()
		case p.Peek("{-#"):
			p.fileMetadata()
		default:
			p.statement(top)
		}
	}
	p.leaveRegion(outer)
	p.checkForwardUses()
	p.resolveDeferredLocations()

	moduleDef := p.options.Dialects.Op("builtin.module")
	if only := top.First(); only == top.Last() && only.Is(moduleDef) {
		only.Detach()
		return only
	}
	p.Builder.Loc = ir.Loc{Attr: p.sourceFile}
	return p.Builder.Detached(moduleDef, ir.State{Regions: []*ir.Region{body}})
}

// fileMetadata reads {-# ... #-}, which holds the blobs of dense resources.
func (p *Parser) fileMetadata() {
	p.List("{-#", "#-}", func() {
		pos, section := p.Pos(), p.Keyword()
		p.Expect(":")
		if section != "dialect_resources" && section != "external_resources" {
			p.FailAt(pos, "unknown section '%s'; expected dialect_resources or external_resources", section)
		}
		p.List("{", "}", func() {
			if !p.startsWith(classLetter) {
				p.Fail("expected the name of what owns the resources")
			}
			pos, owner := p.Pos(), p.Keyword()
			p.Expect(":")
			p.List("{", "}", func() { p.resourceEntry(section == "dialect_resources") })
			if section == "dialect_resources" && owner != "builtin" {
				p.FailAt(pos, "only the builtin dialect has resources, not '%s'", owner)
			}
		})
	})
}

func (p *Parser) resourceEntry(isBlob bool) {
	name := p.Name()
	p.Expect(":")
	if !isBlob {
		p.Name()
		return
	}
	pos, blob := p.Pos(), p.hexString()
	if len(blob) < 4 {
		p.FailAt(pos, "a blob starts with four bytes that give its alignment")
	}
	p.resource(name).Blob = string(blob)
}

func (p *Parser) resource(name string) *ir.Resource {
	if p.resources == nil {
		p.resources = map[string]*ir.Resource{}
	}
	if p.resources[name] == nil {
		p.resources[name] = &ir.Resource{Name: strings.Clone(name)}
	}
	return p.resources[name]
}
