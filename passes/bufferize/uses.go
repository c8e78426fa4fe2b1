package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// This file asks the models what a use does. An op without one may read and write all its tensors, and return any.

func (a *Analysis) access(use *ir.Use) ir.EffectKind {
	kind, known := a.accesses[use]
	if known {
		return kind
	}
	switch model := a.model(use.Op); {
	case model == nil:
		kind = ir.Read | ir.Write
	case model.Access == nil:
		kind = ir.Read
	default:
		kind = model.Access(a, use)
	}
	a.accesses[use] = kind
	return kind
}

func (a *Analysis) reads(use *ir.Use) bool  { return a.access(use)&ir.Read != 0 }
func (a *Analysis) writes(use *ir.Use) bool { return a.access(use)&ir.Write != 0 }

func (a *Analysis) aliases(use *ir.Use) []Alias {
	switch model := a.model(use.Op); {
	case model == nil:
		return anyResult(use.Op)
	case model.Aliases != nil:
		return model.Aliases(a, use)
	}
	return nil
}

// needsContents reports whether a use reads its tensor, itself or through a view that it makes.
func (a *Analysis) needsContents(use *ir.Use) bool {
	if a.reads(use) {
		return true
	}
	isRead := func(alias Alias) bool { return a.IsRead(alias.Value) }
	return !a.writes(use) && slices.ContainsFunc(a.aliases(use), isRead)
}

// IsRead reports whether any use of a tensor needs its contents.
func (a *Analysis) IsRead(v *ir.Value) bool {
	if isRead, known := a.readValues[v]; known {
		return isRead
	}
	a.readValues[v] = true // a cycle of branches that leads back here finds the cautious answer
	for use := range v.Uses() {
		if a.needsContents(use) {
			return true
		}
	}
	a.readValues[v] = false
	return false
}
