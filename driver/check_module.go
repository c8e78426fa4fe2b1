package driver

import (
	"cmp"
	"maps"
	"slices"

	"github.com/irscope/irscope/ir"
)

// A dumpedModule is a module as the dumps so far leave it. It knows which of its
// symbols use which, so that a change to one costs nothing for those that it can't affect.
type dumpedModule struct {
	op *ir.Op
	// These go by the name of a symbol. The ops that have none, such as a list
	// of constructors, go by "" and may take part in any run.
	ops         map[string][]*ir.Op
	uses, users map[string]nameSet
}

type nameSet map[string]bool

func newDumpedModule(module *ir.Op) *dumpedModule {
	m := &dumpedModule{module, map[string][]*ir.Op{}, map[string]nameSet{}, map[string]nameSet{}}
	for op := range module.Body().Ops() {
		m.index(op)
	}
	return m
}

func (m *dumpedModule) index(symbol *ir.Op) {
	name := symbol.SymbolName()
	m.ops[name] = append(m.ops[name], symbol)
	for op := range symbol.Walk() {
		for _, ref := range ir.SymbolRefs(op) {
			link(m.uses, name, ref.Path[0])
			link(m.users, ref.Path[0], name)
		}
	}
}

func link(edges map[string]nameSet, from, to string) {
	if edges[from] == nil {
		edges[from] = nameSet{}
	}
	edges[from][to] = true
}

// replace puts a symbol in the place of its namesake, which it returns, or else last.
func (m *dumpedModule) replace(symbol *ir.Op) (older *ir.Op) {
	name := symbol.SymbolName()
	if namesakes := m.ops[name]; name != "" && namesakes != nil {
		older = namesakes[0]
		for used := range m.uses[name] {
			delete(m.users[used], name)
		}
		delete(m.uses, name)
		delete(m.ops, name)
	}
	m.op.Body().Insert(symbol, older)
	if older != nil {
		older.Detach()
	}
	m.index(symbol)
	return older
}

// affectedBy returns the symbols whose runs may involve one, with that one.
func (m *dumpedModule) affectedBy(name string) []string {
	affected := closure(m.users, []string{name})
	if slices.Contains(affected, "") {
		return slices.Sorted(maps.Keys(m.ops))
	}
	return affected
}

// excerpt returns a module with copies of some symbols, and of all that they need to run.
func (m *dumpedModule) excerpt(names []string) *ir.Op {
	b, copies := ir.NewBuilder(), &ir.Mapping{}
	excerpt := b.Create(m.op.Def, ir.State{})
	excerpt.SetDiscardable(m.op.Discardable())
	b.At = ir.AtEnd(b.AddBlock(excerpt.Region(0)))
	for _, name := range closure(m.uses, append([]string{""}, names...)) {
		for _, op := range m.ops[name] {
			b.Clone(op, copies)
		}
	}
	return excerpt
}

// closure returns, in order, some names and all that edges lead to from them.
func closure(edges map[string]nameSet, next []string) []string {
	found := nameSet{}
	for ; len(next) > 0; next = next[1:] {
		if name := next[0]; !found[name] {
			found[name] = true
			next = slices.AppendSeq(next, maps.Keys(edges[name]))
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// dropBroken erases the symbols that are invalid, as those are that use others
// which the log has not shown. It returns the first fault.
func dropBroken(module *ir.Op) (fault error) {
	for err := ir.Verify(module); err != nil; err = ir.Verify(module) {
		fault = cmp.Or(fault, err)
		faulty := map[ir.OpID]bool{}
		for _, d := range ir.Diagnostics(err) {
			faulty[d.Op] = true
		}
		var culprits []*ir.Op
		for op := range module.Region(0).Walk() {
			if faulty[op.ID()] {
				culprits = append(culprits, module.Body().Ancestor(op))
			}
		}
		if culprits == nil { // the fault names no op
			culprits = slices.Collect(module.Body().Ops())
			culprits = culprits[:min(len(culprits), 1)]
		}
		if len(culprits) == 0 {
			break
		}
		for _, culprit := range slices.Compact(culprits) {
			culprit.Erase()
		}
	}
	return fault
}
