package visual

import (
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
)

// names gives values names that last from step to step, so that a line changes
// only when its op does. A value keeps its name, which is at first the user's. A
// new value takes the name of the one that it replaced or was copied from, and
// failing that a name that its function has never used.
type names struct {
	of nameTable
	// replaced leads from a value to the one whose place it took in this step.
	replaced map[*ir.Value]*ir.Value
	// copies holds the name for a copy of a value, which has the same place and kind of op.
	// It is made from source when first needed.
	copies map[copyKey]string
	source []sourceName
	// arguments are the source's block arguments, which are named before they have an op around them.
	arguments []*ir.Value
	// counters holds each function's next number, by its symbol.
	counters map[string]*int
}

type copyKey struct {
	place
	def   *ir.OpDef
	index int // counts down from -1 for the arguments of an op's body
}

type sourceName struct {
	key  copyKey
	name string
}

// A nameTable holds the names of values. Most are the first result of their op, and need no map.
type nameTable struct {
	firsts opTable[string]
	others map[*ir.Value]string
}

func newNameTable(others int) nameTable {
	return nameTable{opTable[string]{}, make(map[*ir.Value]string, others)}
}

func (t nameTable) get(v *ir.Value) string {
	if v.Op() != nil && v.Index() == 0 {
		return t.firsts.get(v.Op().ID())
	}
	return t.others[v]
}

func (t nameTable) set(v *ir.Value, name string) {
	if v.Op() != nil && v.Index() == 0 {
		*t.firsts.at(v.Op().ID()) = name
	} else {
		t.others[v] = name
	}
}

func newNames() *names {
	return &names{of: newNameTable(0), replaced: map[*ir.Value]*ir.Value{}, counters: map[string]*int{}}
}

func (n *names) name(v *ir.Value) string { return n.of.get(v) }

// given notes the name that the source gives a value.
func (n *names) given(v *ir.Value, name string, _ int) {
	n.of.set(v, name)
	if !isTelling(name) {
		return
	}
	n.source = doubling(n.source, sourceName{keyOf(v), name})
	if v.Op() == nil {
		n.arguments = append(n.arguments, v)
	}
}

// sourceEnds notes the user's names for the arguments of ops, such as the variables of loops.
func (n *names) sourceEnds() {
	for _, v := range n.arguments {
		if key, ok := keyInOwner(v); ok {
			n.source = doubling(n.source, sourceName{key, n.name(v)})
		}
	}
	n.arguments = nil
}

// replace notes that values take the place of old ones.
func (n *names) replace(old, with []*ir.Value) {
	for i, value := range with {
		if value != nil && i < len(old) && n.name(value) == "" && n.replaced[value] == nil {
			n.replaced[value] = old[i]
		}
	}
}

// update names the values that are new in module, and forgets those that are gone.
func (n *names) update(module *ir.Op) {
	previous := n.of
	n.of = newNameTable(len(previous.others))
	n.updateScope(module, previous)
	clear(n.replaced)
}

// A scope is the values of one isolated op, while they are being named.
type scope struct {
	*names
	previous nameTable
	holders  map[string]*ir.Value // the latest holder of each name in use
	open     map[*ir.Region]bool  // the regions that the walk is in
	unnamed  []*ir.Value
	suffixes map[string]int
	counter  *int
}

func (n *names) updateScope(isolated *ir.Op, previous nameTable) {
	symbol := isolated.SymbolName()
	if n.counters[symbol] == nil {
		n.counters[symbol] = new(int)
	}
	s := &scope{
		names: n, previous: previous, counter: n.counters[symbol],
		holders: map[string]*ir.Value{}, open: map[*ir.Region]bool{}, suffixes: map[string]int{},
	}
	s.keepIn(isolated)
	// Heirs choose first, or a copy might take the name that is theirs.
	for _, v := range s.unnamed {
		s.claim(v, s.inherited(v))
	}
	for _, v := range s.unnamed {
		if s.name(v) == "" {
			s.invent(v)
		}
	}
}

// keepIn lets the values in op's regions keep their names, in the order of the text.
func (s *scope) keepIn(op *ir.Op) {
	for _, region := range op.Regions() {
		s.open[region] = true
		for block := range region.Blocks() {
			s.keep(block.Args())
			for nested := range block.Ops() {
				if nested.Has(ir.IsolatedFromAbove) {
					s.updateScope(nested, s.previous)
				} else {
					s.keepIn(nested)
				}
				s.keep(nested.Results())
			}
		}
		delete(s.open, region)
	}
}

// keep renames only a value that has moved within sight of its namesake.
func (s *scope) keep(values []*ir.Value) {
	for _, v := range values {
		name := s.previous.get(v)
		if holder := s.holders[name]; name == "" || holder != nil && s.open[holder.Region()] && !follows(v, holder) {
			s.unnamed = append(s.unnamed, v)
		} else {
			s.give(v, name)
		}
	}
}

// follows reports whether v is the next result after other. Such results may share a name, as %x:2.
func follows(v, other *ir.Value) bool {
	return v.Op() != nil && v.Op() == other.Op() && v.Index() == other.Index()+1
}

func (s *scope) claim(v *ir.Value, name string) bool {
	if holder := s.holders[name]; name == "" || holder != nil && !follows(v, holder) {
		return false
	}
	s.give(v, name)
	return true
}

func (s *scope) give(v *ir.Value, name string) {
	s.of.set(v, name)
	s.holders[name] = v
}

// inherited returns the name of the nearest value whose place v took that had one.
func (s *scope) inherited(v *ir.Value) string {
	for range len(s.replaced) { // a rollback can leave a cycle
		if v = s.replaced[v]; v == nil {
			break
		}
		if name := s.previous.get(v); name != "" {
			return name
		}
	}
	return ""
}

func (s *scope) invent(v *ir.Value) {
	stem := s.stemFor(v)
	if stem == "" && v.Op() != nil && v.Index() > 0 && s.claim(v, s.name(v.Op().Result(v.Index()-1))) {
		return
	}
	for name := stem; !s.claim(v, name); {
		if stem == "" {
			name = strconv.Itoa(*s.counter)
			*s.counter++
		} else {
			s.suffixes[stem]++
			name = stem + "_" + strconv.Itoa(s.suffixes[stem])
		}
	}
}

// stemFor returns a telling name for v, or "" if it is to have a number.
func (s *scope) stemFor(v *ir.Value) string {
	if name := s.previous.get(v); isTelling(name) {
		return name
	}
	// A folded constant has the place of another value.
	if v.Op() == nil || !v.Op().Has(ir.ConstantLike) {
		if name := s.nameOfOriginal(v); name != "" {
			return name
		}
	}
	if name := suggestedName(v); isTelling(name) {
		return name
	}
	return ""
}

// isTelling reports whether a name is more than a number.
func isTelling(name string) bool { return name != "" && (name[0] < '0' || name[0] > '9') }

// nameOfOriginal returns the user's name for the value that v is a copy of, or "".
func (n *names) nameOfOriginal(v *ir.Value) string {
	if n.copies == nil {
		n.copies = make(map[copyKey]string, len(n.source))
		for _, original := range n.source {
			n.copies[original.key] = original.name
		}
		n.source = nil
	}
	if key, ok := keyInOwner(v); ok && n.copies[keyOf(v)] == "" {
		return n.copies[key]
	}
	return n.copies[keyOf(v)]
}

func keyOf(v *ir.Value) copyKey {
	key := copyKey{place: place{v.Loc().Line, v.Loc().Col}, index: v.Index()}
	if v.Op() != nil {
		key.def = v.Op().Def
	}
	return key
}

// keyInOwner places an argument of an op's body at that op, as one that is built anew does not keep its own place.
func keyInOwner(v *ir.Value) (key copyKey, ok bool) {
	if v.Op() != nil {
		return key, false
	}
	owner := v.Block().Parent()
	if owner == nil || owner.Body() != v.Block() {
		return key, false
	}
	return copyKey{place{owner.Loc.Line, owner.Loc.Col}, owner.Def, -1 - v.Index()}, true
}

func suggestedName(v *ir.Value) string {
	if namer, ok := ir.As[ir.ResultNamer](v.Op()); ok {
		return plainName(namer.ResultName(v.Index()))
	}
	if v.Op() != nil || !v.Block().IsEntry() {
		return ""
	}
	owner := v.Block().Parent()
	if namer, ok := ir.As[ir.ArgNamer](owner); ok && namer.ArgName(v) != "" {
		return plainName(namer.ArgName(v))
	}
	if v.Type() != ir.Index || !ir.Implements[ir.LoopLike](owner.Def) {
		return "arg" + strconv.Itoa(v.Index())
	}
	const inductions = "ijklmn"
	depth := v.Index()
	for outer := owner.Parent(); outer != nil && ir.Implements[ir.LoopLike](outer.Def); outer = outer.Parent() {
		depth++
	}
	return string(inductions[depth%len(inductions)])
}

// plainName returns name if it needs no escaping, and else "".
func plainName(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r > 'z' || !isNameByte(byte(r)) && r != '-' }) {
		return ""
	}
	return name
}
