package ir

import "sync"

// An OpList collects the definitions of a dialect as they are declared:
//
//	var ops ir.OpList
//	var Dim = ops.Add(&ir.OpDef{...})
type OpList struct {
	defs    []*OpDef
	dialect *Dialect

	deferred  []func()
	completed sync.Once
}

// Add completes a definition and returns it.
func (l *OpList) Add(def *OpDef) *OpDef {
	def.list = l
	def.variableInputs, def.variableResults = def.link(def.Inputs), def.link(def.Results)
	if def.variableInputs > 1 && def.Traits&EqualGroups == 0 {
		def.segmented = true
		def.Attrs = append(def.Attrs[:len(def.Attrs):len(def.Attrs)], AttrParam{Name: SegmentSizes, Kind: I32Array})
	}
	for _, region := range def.Regions {
		if !region.Variadic {
			def.fixedRegions++
		}
	}
	l.defs = append(l.defs, def)
	return def
}

// Lazily postpones define, which adds definitions to the list, until the dialect is first named or the returned
// function is called. That gives what define returned. So a table of ops, however long, does not slow a program's start.
func Lazily[T any](l *OpList, define func() T) func() T {
	var defined T
	l.deferred = append(l.deferred, func() { defined = define() })
	return func() T {
		l.all()
		return defined
	}
}

// all returns the list's definitions, the postponed ones too.
func (l *OpList) all() []*OpDef {
	l.completed.Do(func() {
		for _, define := range l.deferred {
			define()
		}
	})
	return l.defs
}
