package visual

import "github.com/irscope/irscope/ir"

// names gives values names that last from step to step, so that a line changes
// only when its op does. A value keeps its name, which is at first the user's. A
// new value takes the name of the one that it replaced or was copied from, and
// failing that a name that its function has never used.
type names struct {
	of valueTable[string]
	// replaced leads from a value to the one whose place it took in this step.
	replaced     valueTable[*ir.Value]
	replacements int
	// copies holds the name for a copy of a value, which has the same place and kind of op.
	// It is made from source when first needed.
	copies map[copyKey]string
	source []sourceName
	// arguments are the source's block arguments, which are named before they have an op around them.
	arguments []*ir.Value
	// counters holds each function's next number, by its symbol.
	counters map[string]*int
	// spare is the last scope that was finished, kept for its memory.
	spare *scope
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

func newNames() *names {
	return &names{of: newValueTable[string](0), replaced: newValueTable[*ir.Value](0), counters: map[string]*int{}}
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
		if value == nil || i >= len(old) {
			continue
		}
		if n.name(value) == "" && n.replaced.get(value) == nil {
			n.replaced.set(value, old[i])
			n.replacements++
		}
	}
}

// update names the values that are new in module, and forgets those that are gone.
func (n *names) update(module *ir.Op) {
	previous := n.of
	n.of = newValueTable[string](len(previous.others))
	n.updateScope(module, previous)
	n.replaced, n.replacements = newValueTable[*ir.Value](0), 0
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
