package syntax

import (
	"io"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// The printer goes over the IR once. Two things depend on the whole file, and are settled afterwards from notes: the aliases
// (print_alias.go), and so the final offsets of ops (print_assemble.go). Everything else about a function depends on that
// function alone, so the ops of the outermost block are named and printed in parallel, each run of them into a part.

// PrintOptions configure [Print]. The zero value prints as mlir-opt does by default.
type PrintOptions struct {
	Generic bool
	// LocalScope writes no aliases, and numbers values within the nearest isolated op.
	LocalScope bool
	DebugInfo  bool
	// PrettyDebugInfo writes the locations of ops for people, in a form that does not parse.
	PrettyDebugInfo bool
	// NameLocAsPrefix names values after their loc("name").
	NameLocAsPrefix bool
	// UniqueIDs never reuses a number in another region.
	UniqueIDs   bool
	SkipRegions bool
	// ElideAbove and HexAbove are as in [ir.Writer].
	ElideAbove, HexAbove *int64

	// Unverified IR is checked op by op; one that is invalid prints in generic form.
	Unverified bool
	// Sequential keeps all work on the calling goroutine.
	Sequential bool
	// Name, if set, names every value, without the %. Results in a row that
	// have one name form a group. Unless Sequential is set, several goroutines may call it.
	Name func(*ir.Value) string
	// Label is like Name, for blocks and without the ^.
	Label func(*ir.Block) string
	// Spans, if set, receives the place of every op.
	Spans *Spans
}

// Spans are places in printed text, as byte offsets, in the order in which they start.
type Spans struct{ Ops []OpSpan }

// An OpSpan covers an op, from its results to the end of its regions and types.
type OpSpan struct {
	Op         *ir.Op
	Start, End int
}

// A Printer writes ops. Its exported methods are for the custom forms of dialects.
type Printer struct {
	ir.Writer
	options *PrintOptions
	namer   namer

	indent         int
	defaultDialect string
	attrs          []ir.NamedAttr // scratch

	notes // on Buf
	// parts holds the finished text that precedes Buf.
	parts []part
	// topLevel is the block whose ops have their regions named as they are printed.
	topLevel *ir.Block
}

// A part is a run of text, with notes on what can be settled only once the whole file is known.
type part struct {
	text []byte
	notes
}

type notes struct {
	gaps     []gap // for aliases, which are numbered at the end
	mentions []mention
	edges    []edge // only if spans are wanted
}

// An edge is where an op starts or, if op is nil, where the innermost open one ends.
type edge struct {
	pos int
	op  *ir.Op
}

// Print writes an op and a newline. It uses each value's and block's Slot, so
// two goroutines must not print the same IR at once.
func Print(out io.Writer, op *ir.Op, options PrintOptions) error {
	p := newPrinter(&options)
	p.nameAround(op)
	if op.Parent() != nil {
		p.defaultDialect = ""
	}
	p.op(op)
	p.Str("\n")
	p.endPart()
	return p.assemble(out, !options.LocalScope && op.Parent() == nil)
}

// String returns what [Print] writes.
func String(op *ir.Op, options PrintOptions) string {
	var text strings.Builder
	_ = Print(&text, op, options) // a Builder does not fail
	return text.String()
}

func newPrinter(options *PrintOptions) *Printer {
	p := &Printer{options: options, defaultDialect: "builtin", namer: namer{options: options}}
	p.ElideAbove, p.HexAbove, p.Refer = options.ElideAbove, options.HexAbove, p.leaveGap
	return p
}

// nameAround names the values that op can mention.
func (p *Printer) nameAround(op *ir.Op) {
	scope := op
	for scope.Parent() != nil && !(p.options.LocalScope && scope.Has(ir.IsolatedFromAbove)) {
		scope = scope.Parent()
	}
	p.namer.nameResults(scope)
	regions := op.Regions()
	isOneBlock := len(regions) == 1 && regions[0].HasOneBlock()
	if scope == op && isOneBlock && !p.namer.unique() {
		p.topLevel = op.Body()
		p.namer.nameRegion(regions[0])
		return
	}
	p.namer.nameNested(scope)
}

func (p *Printer) endPart() {
	p.parts = append(p.parts, part{p.Buf, p.notes})
	p.Buf, p.notes = nil, notes{}
}

// partSize is when a part is ended, so that a huge buffer is never copied to grow.
const partSize = 1 << 18

func (p *Printer) endPartIfLarge() {
	if len(p.Buf) > partSize {
		p.endPart()
		p.Buf = make([]byte, 0, partSize+partSize/8)
	}
}

// topLevelOps prints the ops of the outermost block, in parallel if there are many.
func (p *Printer) topLevelOps(ops []*ir.Op) {
	workers := ir.Workers(len(ops) / 8)
	if workers == 1 || p.options.Sequential {
		p.nameAndPrint(ops)
		return
	}
	p.endPart()
	chunks := slices.Collect(slices.Chunk(ops, len(ops)/(4*workers)+1))
	parts := make([][]part, len(chunks))
	ir.Parallel(workers, len(chunks), func(_, i int) {
		child := newPrinter(p.options)
		child.indent, child.defaultDialect, child.namer = p.indent, p.defaultDialect, p.namer.clone()
		child.nameAndPrint(chunks[i])
		child.endPart()
		parts[i] = child.parts
	})
	p.parts = append(p.parts, slices.Concat(parts...)...)
}

func (p *Printer) nameAndPrint(ops []*ir.Op) {
	for _, op := range ops {
		kept := len(p.namer.names)
		p.namer.nameNested(op)
		p.line(op)
		p.namer.names = p.namer.names[:kept]
	}
}
