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
	of map[*ir.Value]string
	// replaced leads from a value to the one whose place it took in this step.
	replaced map[*ir.Value]*ir.Value
	// copies holds the name for a copy of a value, which has the same place and kind of op.
	copies map[copyKey]string
	// counters holds each function's next number, by its symbol.
	counters map[string]*int
}

type copyKey struct {
	line, column uint32
	def          *ir.OpDef
	index        int
}

func newNames() *names {
	return &names{
		of: map[*ir.Value]string{}, replaced: map[*ir.Value]*ir.Value{},
		copies: map[copyKey]string{}, counters: map[string]*int{},
	}
}

func (n *names) name(v *ir.Value) string { return n.of[v] }

// replace notes that values take the place of old ones.
func (n *names) replace(old, with []*ir.Value) {
	for i, value := range with {
		if value != nil && i < len(old) && n.of[value] == "" && n.replaced[value] == nil {
			n.replaced[value] = old[i]
		}
	}
}

// update names the values that are new in module, and forgets those that are gone.
func (n *names) update(module *ir.Op) {
	previous := n.of
	n.of = make(map[*ir.Value]string, len(previous))
	n.updateScope(module, previous)
	clear(n.replaced)
}

// A scope is the values of one isolated op, while they are being named.
type scope struct {
	*names
	previous map[*ir.Value]string
	holders  map[string]*ir.Value // the latest holder of each name in use
	open     map[*ir.Region]bool  // the regions that the walk is in
	unnamed  []*ir.Value
	suffixes map[string]int
	counter  *int
}

func (n *names) updateScope(isolated *ir.Op, previous map[*ir.Value]string) {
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
		if s.of[v] == "" {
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
		name := s.previous[v]
		if holder := s.holders[name]; name == "" || holder != nil && s.open[holder.Region()] && !follows(v, holder) {
			s.unnamed = append(s.unnamed, v)
		} else {
			s.of[v], s.holders[name] = name, v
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
	s.of[v], s.holders[name] = name, v
	return true
}

func (s *scope) inherited(v *ir.Value) string {
	for range len(s.replaced) { // a rollback can leave a cycle
		if v = s.replaced[v]; v == nil || s.previous[v] != "" {
			break
		}
	}
	return s.previous[v]
}

func (s *scope) invent(v *ir.Value) {
	stem := s.stemFor(v)
	if stem == "" && v.Op() != nil && v.Index() > 0 && s.claim(v, s.of[v.Op().Result(v.Index()-1)]) {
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
	candidates := [...]string{s.previous[v], s.copies[keyOf(v)], suggestedName(v)}
	if v.Op() != nil && v.Op().Has(ir.ConstantLike) {
		candidates[1] = "" // a folded constant has the place of another value
	}
	for _, name := range candidates {
		if name != "" && (name[0] < '0' || name[0] > '9') {
			return name
		}
	}
	return ""
}

// rememberSource notes the user's names, for the copies of their values.
func (n *names) rememberSource() {
	for v, name := range n.of {
		if v.Loc().Line > 0 {
			n.copies[keyOf(v)] = name
		}
	}
}

func keyOf(v *ir.Value) copyKey {
	key := copyKey{line: v.Loc().Line, column: v.Loc().Col, index: v.Index()}
	if v.Op() != nil {
		key.def = v.Op().Def
	}
	return key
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
