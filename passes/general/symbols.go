package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// SymbolDCE erases the symbols that nothing can reach.
var SymbolDCE = &passes.Pass{
	Name:    "symbol-dce",
	Summary: "Erases private functions and globals that nothing refers to.",
	On:      passes.Module,
	Run: func(r *passes.Run) error {
		eraseDeadSymbols(r, func(*ir.Op) bool { return true })
		return nil
	},
}

// eraseDeadSymbols erases those candidates that no public symbol, nor any other op, leads to.
func eraseDeadSymbols(r *passes.Run, isCandidate func(*ir.Op) bool) {
	var symbols ir.Symbols
	var candidates, pending []*ir.Op
	live := map[*ir.Op]bool{}
	keep := func(op *ir.Op) {
		for ; op != nil && !live[op]; op = op.Enclosing(ir.SymbolTable) {
			live[op] = true
			pending = append(pending, op)
		}
	}
	var survey func(table *ir.Op, hidden bool)
	survey = func(table *ir.Op, hidden bool) {
		for op := range table.Region(0).Ops() {
			visible := op.IsPublic() || op.StringAttr(ir.SymVisibility) == "nested" && !hidden
			isOnlyNamed := op.SymbolName() != "" && op.Unused() // so only a reference can need it
			if isOnlyNamed && !visible && isCandidate(op) {
				candidates = append(candidates, op)
			} else {
				keep(op)
			}
			if op.Has(ir.SymbolTable) {
				survey(op, hidden || !op.IsPublic())
			}
		}
	}
	live[r.Op] = true
	survey(r.Op, r.Op.Parent() == nil || !r.Op.IsPublic())
	for ; len(pending) > 0; pending = pending[1:] {
		for user := range pending[0].Walk() {
			for _, ref := range ir.SymbolRefs(user) {
				keep(symbols.Resolve(user, ref))
			}
			if user == pending[0] && user.Has(ir.SymbolTable) {
				break // its symbols live or die by themselves
			}
		}
	}
	for _, op := range candidates {
		if !live[op] && op.Block() != nil {
			r.Try("erase-dead-symbol", op, func() bool { return r.Erase(op) })
		}
	}
}

// SymbolPrivatize hides a module's symbols.
var SymbolPrivatize = &passes.Pass{
	Name:    "symbol-privatize",
	Summary: "Makes each symbol of the module private.",
	On:      passes.Module,
	Options: []passes.Option{{Name: "exclude", Kind: passes.StringList, Doc: "The symbols that keep their visibility."}},
	Run: func(r *passes.Run) error {
		excluded, private := r.Strings("exclude"), ir.NewString("private")
		for op := range r.Op.Body().Ops() {
			isExposed := op.SymbolName() != "" && op.Attr(ir.SymVisibility) != private
			if isExposed && !slices.Contains(excluded, op.SymbolName()) {
				r.Try("privatize", op, func() bool { return r.SetAttr(op, ir.SymVisibility, private) })
			}
		}
		return nil
	},
}

// DuplicateFunctionElimination merges functions that differ only in name.
var DuplicateFunctionElimination = &passes.Pass{
	Name:    "duplicate-function-elimination",
	Summary: "Keeps the first of each set of identical functions, and makes callers use it. It erases the others, public ones too.",
	On:      passes.Module,
	Run:     eliminateDuplicateFunctions,
}

func eliminateDuplicateFunctions(r *passes.Run) error {
	byHash := map[uint64][]*ir.Op{}
	unnamed := func(function *ir.Op) *ir.DictAttr { return ir.NewDict(function.Attrs()...).With(ir.SymName, nil) }
	renamed := map[string]ir.Attr{}
	var duplicates []*ir.Op
	for op := range r.Op.Body().Ops() {
		if !ir.HasFinalBody(op) {
			continue
		}
		hash := uint64(0)
		for nested := range op.Region(0).Walk() {
			hash = hash*31 + ir.ShellHash(nested)
		}
		twin := slices.IndexFunc(byHash[hash], func(other *ir.Op) bool {
			return other.Def == op.Def && unnamed(other) == unnamed(op) && ir.EquivalentRegions(other.Region(0), op.Region(0))
		})
		if twin < 0 || op.SymbolName() == "main" { // a program is run by that name
			byHash[hash] = append(byHash[hash], op)
			continue
		}
		renamed[op.SymbolName()] = ir.NewSymbolRef(byHash[hash][twin].SymbolName())
		duplicates = append(duplicates, op)
	}
	if len(duplicates) == 0 {
		return nil
	}
	r.Try("merge-functions", r.Op, func() bool {
		for _, op := range duplicates {
			r.Erase(op)
		}
		for op := range r.Op.Region(0).Walk() {
			if op.Enclosing(ir.SymbolTable) != r.Op || len(ir.SymbolRefs(op)) == 0 {
				continue
			}
			for _, attr := range op.Attrs() {
				if updated := withRenamedSymbols(attr.Value, renamed); updated != attr.Value {
					r.SetAttr(op, attr.Name, updated)
				}
			}
		}
		return true
	})
	return nil
}

func withRenamedSymbols(a ir.Attr, renamed map[string]ir.Attr) ir.Attr {
	switch a := a.(type) {
	case *ir.SymbolRefAttr:
		if to := renamed[a.Name()]; to != nil && len(a.Path) == 1 {
			return to
		}
	case *ir.ArrayAttr:
		elems := slices.Clone(a.Elems)
		for i, elem := range elems {
			elems[i] = withRenamedSymbols(elem, renamed)
		}
		return ir.NewArray(elems...)
	case *ir.DictAttr:
		entries := slices.Clone(a.Entries())
		for i, entry := range entries {
			entries[i].Value = withRenamedSymbols(entry.Value, renamed)
		}
		return ir.NewDict(entries...)
	}
	return a
}
