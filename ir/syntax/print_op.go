package syntax

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// RegionStyle says which parts of a region [Printer.Region] writes.
type RegionStyle uint8

// The parts of a region that a custom form may have written elsewhere, or may imply.
const (
	EntryArguments RegionStyle = 1 << iota
	Terminators
	EmptyEntryBlock
)

// UnlessImplied returns [Terminators], unless parsing the region without its
// terminator would give the same.
func UnlessImplied(region *ir.Region) RegionStyle {
	if region.Empty() {
		return Terminators
	}
	if last := region.Entry().Last(); last != nil && last.IsImplied() {
		return 0
	}
	return Terminators
}

// Region writes { ... }.
func (p *Printer) Region(region *ir.Region, style RegionStyle) {
	if p.options.SkipRegions {
		p.Str("{...}")
		return
	}
	p.Str("{\n")
	outer := p.defaultDialect
	p.defaultDialect = region.Parent().Def.DefaultDialect
	for block := range region.Blocks() {
		isEntry := block.IsEntry()
		showsArgs := style&EntryArguments != 0 && len(block.Args()) > 0
		showsEmptiness := style&EmptyEntryBlock != 0 && block.First() == nil
		if !isEntry || showsArgs || showsEmptiness {
			p.blockLabel(block)
		}
		var end *ir.Op // the terminator, if it is left out
		mayHideTerminator := isEntry && style&Terminators == 0
		if last := block.Last(); mayHideTerminator && last != nil && last.Has(ir.Terminator) {
			end = last
		}
		p.indent += 2
		p.blockOps(block, end)
		p.indent -= 2
	}
	p.defaultDialect = outer
	p.writeIndent()
	p.Str("}")
}

func (p *Printer) blockOps(block *ir.Block, end *ir.Op) {
	if block == p.topLevel {
		p.topLevelOps(slices.DeleteFunc(slices.Collect(block.Ops()), func(op *ir.Op) bool { return op == end }))
		return
	}
	for op := block.First(); op != end; op = op.Next() {
		p.line(op)
	}
}

func (p *Printer) line(op *ir.Op) {
	p.writeIndent()
	p.op(op)
	p.Buf = append(p.Buf, '\n')
	p.endPartIfLarge()
}

func (p *Printer) writeIndent() {
	const spaces = "                                                                "
	for n := p.indent; n > 0; n -= len(spaces) {
		p.Str(spaces[:min(n, len(spaces))])
	}
}

// Newline starts a line at the op's indentation.
func (p *Printer) Newline() {
	p.Str("\n")
	p.writeIndent()
}

// Indented runs write with new lines starting one level further in.
func (p *Printer) Indented(write func()) {
	p.indent += 2
	write()
	p.indent -= 2
}

func (p *Printer) blockLabel(block *ir.Block) {
	p.writeIndent()
	p.Successor(block)
	if args := block.Args(); len(args) > 0 {
		p.Str("(")
		for i, arg := range args {
			p.Comma(i)
			p.TypedArgument(arg, nil)
		}
		p.Str(")")
	}
	p.Str(":")
	predecessors := make([]*ir.Block, 0, 4)
	for edge := range block.Edges() {
		predecessors = append(predecessors, edge.From.Block())
	}
	switch {
	case len(predecessors) == 1:
		p.Str("  // pred: ")
	case len(predecessors) > 1:
		p.Print("  // ", len(predecessors), " preds: ")
		predecessors = slices.DeleteFunc(predecessors, func(b *ir.Block) bool { return b == nil })
		slices.SortFunc(predecessors, func(a, b *ir.Block) int { return int(a.Slot - b.Slot) })
	case !block.IsEntry():
		p.Str("  // no predecessors")
	}
	for i, predecessor := range predecessors {
		p.Comma(i)
		p.Successor(predecessor)
	}
	p.Str("\n")
}

// Inline writes an op without its results, within the line of the op that holds it.
func (p *Printer) Inline(op *ir.Op) {
	switch f := formOf(op.Def); {
	case !p.usesCustomForm(op, f):
		p.genericOp(op)
	case f.custom:
		p.opName(op.Name())
		op.Def.View(op).(Custom).Print(p)
	default:
		p.opName(op.Name())
		p.elements(op, f, f.elements)
	}
}

func (p *Printer) usesCustomForm(op *ir.Op, f *form) bool {
	hasForm := f.custom || f.elements != nil
	if p.options.Generic || !hasForm {
		return false
	}
	if p.options.Unverified && !isPrintable(op) {
		return false
	}
	return !f.partial || op.Def.View(op).(PartlyCustom).HasCustomForm()
}

func (p *Printer) op(op *ir.Op) {
	p.noteEdge(op)
	var location *ir.Location
	if p.options.DebugInfo {
		location = op.Loc.Location()
		if !p.options.PrettyDebugInfo {
			p.mentions = append(p.mentions, mention{attr: location, deferrable: true})
		}
	}
	if op.NumResults() > 0 {
		p.resultNames(op.Results())
	}
	p.Inline(op)
	if location != nil && p.options.PrettyDebugInfo {
		p.Print(" ", location.Pretty())
	} else if location != nil {
		p.Str(" ")
		p.gaps = append(p.gaps, gap{pos: len(p.Buf), attr: location, trailing: true})
	}
	p.noteEdge(nil)
}

func (p *Printer) noteEdge(op *ir.Op) {
	if p.options.Spans != nil {
		p.edges = append(p.edges, edge{len(p.Buf), op})
	}
}

// isPrintable reports whether an op is sound enough for its custom form.
func isPrintable(op *ir.Op) bool {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if block.Last() == nil && !op.Has(ir.NoTerminator) {
				return false
			}
		}
	}
	return ir.VerifyOp(op) == nil
}

func (p *Printer) opName(name string) {
	if n := len(p.defaultDialect); n > 0 && strings.LastIndexByte(name, '.') == n && name[:n] == p.defaultDialect {
		name = name[n+1:]
	}
	p.Str(name)
}

func (p *Printer) genericOp(op *ir.Op) {
	p.Quoted(op.Name())
	p.Str("(")
	p.Values(op.Operands())
	p.Str(")")
	if count := op.NumSuccessors(); count > 0 {
		p.Str("[")
		for i := range count {
			p.Comma(i)
			p.Successor(op.Successor(i))
		}
		p.Str("]")
	}
	p.unmentioned(func() { p.properties(op) })
	if regions := op.Regions(); len(regions) > 0 {
		p.Str(" (")
		for i, region := range regions {
			p.Comma(i)
			p.Region(region, EntryArguments|Terminators|EmptyEntryBlock)
		}
		p.Str(")")
	}
	p.unmentioned(func() { p.OptionalDict(op.Discardable().Entries()) })
	p.Str(" : ")
	p.FunctionalType(op.Operands(), op.Results())
	// MLIR numbers the aliases in a generic op's attributes after all its others.
	if len(op.Def.Attrs) > 0 || op.Discardable() != nil {
		p.mentionOnly(func() { p.Entries(op.Attrs()) })
	}
}

func (p *Printer) properties(op *ir.Op) {
	p.attrs = op.AppendProperties(p.attrs[:0])
	if len(p.attrs) == 0 {
		return
	}
	p.Str(" <")
	if op.Has(ir.Unregistered) {
		p.Attr(p.attrs[0].Value)
	} else {
		p.Entries(p.attrs)
	}
	p.Str(">")
}
