package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
)

// A read must see the contents that its tensor was given. Those come from its definitions: the nearest values, back
// through views and control flow, whose ops wrote them.
//
//	%e = tensor.empty()                       has no definition, so nothing can spoil a read of it
//	%f = linalg.fill ins(%x) outs(%e)         is its own definition
//	%s = tensor.extract_slice %f[...]         has the definition %f
//	%c = arith.select %p, %s, %argument       has the definitions %f and %argument

// A source is a use that has some value as an alias.
type source struct {
	use *ir.Use
	Alias
}

// sources returns the uses whose buffer v may have.
func (a *Analysis) sources(v *ir.Value) (sources []source) {
	consider := func(op *ir.Op) {
		for _, use := range tensorUses(op) {
			for _, alias := range a.aliases(use) {
				if alias.Value == v {
					sources = append(sources, source{use, alias})
				}
			}
		}
	}
	if control.IsPassed(v) {
		for edge := range v.Block().Edges() {
			consider(edge.From)
		}
		return sources
	}
	consider(control.Owner(v))
	if v.Op() != nil {
		for _, end := range control.Terminators(v.Op()) {
			consider(end)
		}
	}
	return sources
}

// trace follows v back through the sources that follow accepts, or all if it
// is nil. It returns the values at which stop holds, and those that lead no further.
func (a *Analysis) trace(v *ir.Value, stop func(*ir.Value) bool, follow func(source) bool) (stops, ends []*ir.Value) {
	seen, pending := map[*ir.Value]bool{v: true}, []*ir.Value{v}
	for len(pending) > 0 {
		v, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if stop(v) {
			stops = append(stops, v)
			continue
		}
		var sources []source
		if a.model(control.Owner(v)) != nil {
			sources = a.sources(v)
		}
		isEnd := len(sources) == 0
		for _, s := range sources {
			switch next := s.use.Value(); {
			case follow != nil && !follow(s):
				isEnd = true
			case !seen[next]:
				seen[next] = true
				pending = append(pending, next)
			}
		}
		if isEnd {
			ends = append(ends, v)
		}
	}
	return stops, ends
}

// definitionsOf returns the values that may have given v its contents: none if those are undefined.
func (a *Analysis) definitionsOf(v *ir.Value) []*ir.Value {
	found, known := a.definitions[v]
	if !known {
		found, _ = a.trace(v, a.isDefinition, nil)
		a.definitions[v] = found
	}
	return found
}

// isDefinition reports whether v gets new contents where it is defined, and is not merely a view.
func (a *Analysis) isDefinition(v *ir.Value) bool {
	op := v.Op()
	if op == nil || a.model(op) == nil {
		return true
	}
	if undefined := a.model(op).Undefined; undefined != nil {
		return !undefined(op)
	}
	sources := a.sources(v)
	return len(sources) == 0 || slices.ContainsFunc(sources, func(s source) bool { return a.mayFill(op, s) })
}

// mayFill reports whether op may give its result other contents than a source had before op ran.
func (a *Analysis) mayFill(op *ir.Op, s source) bool {
	calleeMayFill := ir.Implements[ir.Call](op.Def) && !s.Certain
	if a.writes(s.use) || calleeMayFill {
		return true
	}
	return len(op.Regions()) > 0 && slices.ContainsFunc(a.definitionsOf(s.use.Value()), op.Encloses)
}

// keepsElements reports whether an alias has each element of its source at the same indices.
func (a *Analysis) keepsElements(s source) bool {
	if !s.Whole {
		return false
	}
	model := a.model(s.use.Op)
	return s.use.Value().Type() == s.Value.Type() || model != nil && model.KeepsIndices
}

// UsesBehind returns the uses of wanted tensors from which that of a given use would get its buffer, with each element
// at the same indices, if all between them worked in place. The given use may be one of them.
func (a *Analysis) UsesBehind(use *ir.Use, wanted func(*ir.Value) bool) []*ir.Use {
	uses := []*ir.Use{use}
	a.trace(use.Value(), wanted, func(s source) bool {
		keepsElements := a.keepsElements(s)
		if keepsElements {
			uses = append(uses, s.use)
		}
		return keepsElements
	})
	return slices.DeleteFunc(uses, func(use *ir.Use) bool { return !wanted(use.Value()) })
}
