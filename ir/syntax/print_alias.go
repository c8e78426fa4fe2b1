package syntax

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/irscope/irscope/ir"
)

// An alias is defined at the top of the file, but its number depends on all the text. So the printer leaves a gap where
// the attribute goes, and the assembler fills it in at the end:
//
//	affine.apply ▯(%i)      →      #map = affine_map<(d0) -> (d0 + 1)>
//	                               affine.apply #map(%i)
//
// Aliases are ordered as MLIR's are: by how deeply other aliases nest in them, then by name, then by first mention.

// A gap is a place in the text for an attribute that depends on the whole file.
type gap struct {
	pos      int
	attr     ir.Attr
	trailing bool // the location of an op
}

// A mention of an attribute decides its turn when aliases are numbered.
type mention struct {
	attr       ir.Attr
	deferrable bool // its alias may stand at the end of the file
}

// aliasName returns the stem of the attribute's alias, or "".
func aliasName(a ir.Attr) string {
	switch a := a.(type) {
	case *ir.IntAttr:
		return ""
	case *ir.MapAttr:
		return "map"
	case *ir.SetAttr:
		return "set"
	case *ir.Location:
		return "loc"
	case *ir.DistinctAttr:
		if a.Value != ir.Unit {
			return "distinct"
		}
	case Aliased:
		return a.AliasName()
	}
	return ""
}

func (p *Printer) leaveGap(a ir.Attr) bool {
	if ir.Is[*ir.ResourceAttr](a) {
		p.mentions = append(p.mentions, mention{attr: a})
		return false
	}
	if aliasName(a) == "" && !ir.Is[*ir.DistinctAttr](a) {
		return false
	}
	p.gaps = append(p.gaps, gap{pos: len(p.Buf), attr: a})
	p.mentions = append(p.mentions, mention{attr: a})
	return true
}

// unmentioned writes text whose attributes get their turn elsewhere.
func (p *Printer) unmentioned(write func()) {
	mentions := len(p.mentions)
	write()
	p.mentions = p.mentions[:mentions]
}

// mentionOnly gives attributes their turn, and keeps no text.
func (p *Printer) mentionOnly(write func()) {
	text, gaps := len(p.Buf), len(p.gaps)
	write()
	p.Buf, p.gaps = p.Buf[:text], p.gaps[:gaps]
}

type aliasEntry struct {
	attr       ir.Attr
	name       string
	depth      int // one more than that of the deepest alias in it, which must precede it
	deferrable bool
}

// An assembler fills the gaps, and puts the aliases and resources around the text.
type assembler struct {
	ir.Writer
	useAliases bool
	aliases    []*aliasEntry
	byAttr     map[ir.Attr]*aliasEntry
	distinct   map[*ir.DistinctAttr]int64
	resources  []*ir.Resource
	listed     map[*ir.Resource]bool

	written int // the bytes that precede Buf
	spans   *Spans
	open    []int // the spans whose ops have not ended
}

// visit records an attribute and those in it, and returns the depth of its alias.
func (a *assembler) visit(attr ir.Attr, deferrable bool) int {
	entry := a.byAttr[attr]
	if entry != nil && (deferrable || !entry.deferrable) {
		return entry.depth
	}
	if constant, ok := attr.(*ir.ResourceAttr); ok {
		if resource := constant.Resource; resource.Blob != "" && !a.listed[resource] {
			a.listed[resource] = true
			a.resources = append(a.resources, resource)
		}
		return 0
	}
	if entry == nil {
		entry = &aliasEntry{attr: attr, name: aliasName(attr)}
		a.byAttr[attr] = entry
		if entry.name != "" && a.useAliases {
			a.aliases = append(a.aliases, entry)
		}
	}
	entry.deferrable = deferrable
	deepest := 0
	attr.Write(&ir.Writer{Refer: func(child ir.Attr) bool {
		deepest = max(deepest, a.visit(child, deferrable))
		return true
	}})
	if deepest > 0 || entry.name != "" {
		entry.depth = deepest + 1
	}
	return entry.depth
}

func (a *assembler) numberAliases() {
	slices.SortStableFunc(a.aliases, func(x, y *aliasEntry) int {
		return cmp.Or(x.depth-y.depth, cmp.Compare(x.name, y.name))
	})
	counts := map[string]int{}
	for _, entry := range a.aliases {
		stem := entry.name
		entry.name = "#" + stem
		if counts[stem] > 0 {
			entry.name += strconv.Itoa(counts[stem])
		}
		counts[stem]++
	}
}

func (a *assembler) refer(attr ir.Attr) bool {
	if entry := a.byAttr[attr]; a.useAliases && entry != nil && entry.name != "" {
		a.Str(entry.name)
		return true
	}
	return a.numberDistinct(attr)
}

func (a *assembler) numberDistinct(attr ir.Attr) bool {
	distinct, ok := attr.(*ir.DistinctAttr)
	if !ok {
		return false
	}
	if _, numbered := a.distinct[distinct]; !numbered {
		a.distinct[distinct] = int64(len(a.distinct))
	}
	a.Str("distinct[")
	a.Int(a.distinct[distinct])
	a.Str("]")
	distinct.WriteBody(&a.Writer)
	return true
}

func (a *assembler) defineAliases(deferrable bool) {
	for _, entry := range a.aliases {
		if entry.deferrable == deferrable {
			a.Str(entry.name + " = ")
			if !a.numberDistinct(entry.attr) {
				entry.attr.Write(&a.Writer)
			}
			a.Str("\n")
		}
	}
}

func (a *assembler) fill(g gap) {
	if g.trailing && a.useAliases {
		a.Str("loc(" + a.byAttr[g.attr].name + ")")
		return
	}
	a.Attr(g.attr)
}

func (a *assembler) defineResources() {
	if len(a.resources) == 0 {
		return
	}
	a.Str("\n{-#\n  dialect_resources: {\n    builtin: {")
	for i, resource := range a.resources {
		if i > 0 {
			a.Str(",")
		}
		a.Str("\n      ")
		a.Name(resource.Name)
		a.Str(": ")
		a.Hex(resource.Blob)
	}
	a.Str("\n    }\n  }\n#-}\n")
}
