package syntax

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/irscope/irscope/ir"
)

// A value's Slot holds its name: one of these kinds in the low bits, and above
// them a number, or an index into the namer's names. Results in a row with
// equal slots are a group, %0:2.
const (
	unnamedSlot = iota
	numberedSlot
	argumentSlot
	namedSlot
	slotKindBits = 2
)

// A namer gives values the names that MLIR would. Each region goes on counting
// from where the one around it ended.
type namer struct {
	options *PrintOptions
	counters
	names []string
	taken map[string]bool // in the regions that are open
}

type counters struct{ value, argument, conflict int32 }

func (n *namer) unique() bool { return n.options.Generic || n.options.UniqueIDs }

func (n *namer) clone() namer {
	return namer{n.options, n.counters, slices.Clone(n.names), maps.Clone(n.taken)}
}

// nameNested names all that is in the op's regions.
func (n *namer) nameNested(op *ir.Op) {
	// Where numbers are unique, MLIR hands them out to the last region first.
	for _, region := range slices.Backward(op.Regions()) {
		outer, first := n.counters, len(n.names)
		n.nameRegion(region)
		own := n.names[first:]
		for block := region.Last(); block != nil; block = block.Prev() {
			for nested := block.Last(); nested != nil; nested = nested.Prev() {
				if len(nested.Regions()) > 0 {
					n.nameNested(nested)
				}
			}
		}
		for _, name := range own {
			delete(n.taken, name)
		}
		if !n.unique() {
			n.counters = outer
		}
	}
}

// nameRegion names the blocks and values that stand directly in a region.
func (n *namer) nameRegion(region *ir.Region) {
	argNamer, _ := ir.As[ir.ArgNamer](region.Parent())
	number := int32(0)
	for block := range region.Blocks() {
		block.Slot = number
		number++
		for _, arg := range block.Args() {
			suggestion := ""
			if argNamer != nil && block.IsEntry() && !n.options.Generic {
				suggestion = argNamer.ArgName(arg)
			}
			n.nameArgument(arg, suggestion, block.IsEntry())
		}
		for op := block.First(); op != nil; op = op.Next() {
			n.nameResults(op)
		}
	}
}

func (n *namer) nameArgument(arg *ir.Value, suggestion string, inEntry bool) {
	if n.options.Name != nil {
		arg.Slot = n.add(n.options.Name(arg))
		return
	}
	if name := n.orLocationName(arg, suggestion); name != "" {
		arg.Slot = n.claim(name)
	} else if inEntry {
		arg.Slot = n.argument<<slotKindBits | argumentSlot
	} else {
		arg.Slot = n.nextNumber()
	}
	if inEntry && suggestion == "" {
		n.argument++
	}
}

func (n *namer) nameResults(op *ir.Op) {
	results := op.Results()
	if len(results) == 0 {
		return
	}
	var resultNamer ir.ResultNamer
	wantsSuggestions := !n.options.Generic && n.options.Name == nil
	if wantsSuggestions && (!n.options.Unverified || isPrintable(op)) {
		resultNamer, _ = ir.As[ir.ResultNamer](op)
	}
	var slot int32
	for i, result := range results {
		name := ""
		if resultNamer != nil {
			name = resultNamer.ResultName(i)
		}
		if name != "" || i == 0 {
			name = n.orLocationName(result, name)
		}
		switch {
		case n.options.Name != nil:
			name = n.options.Name(result)
			if i == 0 || name != n.names[len(n.names)-1] {
				slot = n.add(name)
			}
		case name != "":
			slot = n.claim(name)
		case i == 0:
			slot = n.nextNumber()
		}
		result.Slot = slot
	}
}

func (n *namer) orLocationName(v *ir.Value, name string) string {
	if n.options.NameLocAsPrefix {
		if location := v.Loc().Attr; location != nil && location.Kind == ir.NameLocation {
			return location.Name
		}
	}
	return name
}

func (n *namer) nextNumber() int32 {
	n.value++
	return (n.value-1)<<slotKindBits | numberedSlot
}

func (n *namer) add(name string) int32 {
	n.names = append(n.names, name)
	return int32(len(n.names)-1)<<slotKindBits | namedSlot
}

// claim returns the slot of a suggested name, with a suffix if it is taken.
func (n *namer) claim(suggestion string) int32 {
	suggestion = sanitized(suggestion)
	name := suggestion
	for ; n.taken[name] || n.isArgumentName(name); n.conflict++ {
		name = suggestion + "_" + strconv.Itoa(int(n.conflict))
	}
	if n.taken == nil {
		n.taken = map[string]bool{}
	}
	n.taken[name] = true
	return n.add(name)
}

func (n *namer) isArgumentName(name string) bool {
	return len(name) > 3 && name[:3] == "arg" && numberOf(name[3:]) >= 0
}

func sanitized(name string) string {
	valid := classes[name[0]]&classDigit == 0
	for _, c := range []byte(name) {
		valid = valid && classes[c]&className != 0
	}
	if valid {
		return name
	}
	var clean []byte
	if classes[name[0]]&classDigit != 0 {
		clean = append(clean, '_')
	}
	for _, c := range []byte(name) {
		switch {
		case classes[c]&className != 0:
			clean = append(clean, c)
		case c == ' ':
			clean = append(clean, '_')
		default:
			clean = fmt.Appendf(clean, "%X", c)
		}
	}
	return string(clean)
}

func (p *Printer) slotName(slot int32) {
	switch kind, n := slot&(1<<slotKindBits-1), slot>>slotKindBits; {
	case kind == numberedSlot:
		p.Buf = append(p.Buf, '%')
		p.Int(int64(n))
	case kind == argumentSlot:
		p.Str("%arg")
		p.Int(int64(n))
	case kind == namedSlot && uint(n) < uint(len(p.namer.names)):
		p.Buf = append(p.Buf, '%')
		p.Str(p.namer.names[n])
	default:
		p.Str("<<UNKNOWN SSA VALUE>>")
	}
}

// Value writes the name of a value.
func (p *Printer) Value(v *ir.Value) {
	p.slotName(v.Slot)
	if op := v.Op(); op != nil && op.NumResults() > 1 {
		results, i := op.Results(), v.Index()
		first := 0
		if results[0].Slot != v.Slot {
			for first = i; results[first-1].Slot == v.Slot; {
				first--
			}
		}
		groupGoesOn := i+1 < len(results) && results[i+1].Slot == v.Slot
		if first < i || groupGoesOn {
			p.Str("#")
			p.Int(int64(i - first))
		}
	}
}

func (p *Printer) resultNames(results []*ir.Value) {
	for first, end := 0, 0; first < len(results); first = end {
		for end < len(results) && results[end].Slot == results[first].Slot {
			end++
		}
		p.Comma(first)
		p.slotName(results[first].Slot)
		if end-first > 1 {
			p.Str(":")
			p.Int(int64(end - first))
		}
	}
	p.Str(" = ")
}
