package visual

import (
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
)

// A function's values are named in three rounds. Those that had a name keep it, unless a namesake is in sight. Then each new
// value that took another's place claims that one's name. The rest get a telling name, with a suffix if it is taken, or else
// the function's next number. So a name stays with a value, or with what it was lowered to:
//
//	%sum = arith.addi %a, %b      →      %sum = llvm.add %a, %b

// A scope is the values of one isolated op, while they are being named.
type scope struct {
	*names
	previous valueTable[string]
	holders  map[string]*ir.Value // the latest holder of each name in use
	open     map[*ir.Region]bool  // the regions that the walk is in
	unnamed  []*ir.Value
	suffixes map[string]int
	counter  *int
}

func (n *names) updateScope(isolated *ir.Op, previous valueTable[string]) {
	symbol := isolated.SymbolName()
	if n.counters[symbol] == nil {
		n.counters[symbol] = new(int)
	}
	s := n.emptyScope()
	s.previous, s.counter = previous, n.counters[symbol]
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
	if len(s.holders) <= maxSpareNames {
		n.spare = s
	}
}

// maxSpareNames keeps a large scope from being reused, as it would take long to empty for each small one.
const maxSpareNames = 1000

func (n *names) emptyScope() *scope {
	s := n.spare
	if s == nil {
		return &scope{names: n, holders: map[string]*ir.Value{}, open: map[*ir.Region]bool{}, suffixes: map[string]int{}}
	}
	n.spare, s.unnamed = nil, s.unnamed[:0]
	clear(s.holders)
	clear(s.suffixes)
	return s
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
		holder := s.holders[name]
		clashes := holder != nil && s.open[holder.Region()] && !follows(v, holder)
		if name == "" || clashes {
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
	for range s.replacements { // a rollback can leave a cycle
		v = s.replaced.get(v)
		if v == nil {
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
	isLaterResult := v.Op() != nil && v.Index() > 0
	if stem == "" && isLaterResult {
		previous := v.Op().Result(v.Index() - 1)
		if joinsGroup := s.claim(v, s.name(previous)); joinsGroup {
			return
		}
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
