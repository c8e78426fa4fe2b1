package interp

import "slices"

// A revision lets a loop change a few elements of a tensor on each trip without copying it. The new tensor takes
// over the elements of the old one, which keeps only how to undo the change, in case it is read again.
type revision struct {
	newer *more // that took the elements, or nil while this array holds them
	undo  []overwritten
	older *revision // that notes what is overwritten, while this array is being changed
	debt  int       // elements overwritten since the last copy
}

type overwritten struct {
	position int64
	elem     Value
}

// Revise returns a tensor as change leaves it, which may only call [Machine.Set]. A memref changes in place.
func (m *Machine) Revise(v Value, change func(Value)) Value {
	if !v.IsArray() {
		change(v)
		return v
	}
	old := v.more.revision
	// Copying now and then bounds the history that an old tensor keeps alive.
	if old == nil || old.newer != nil || old.debt > len(v.more.elems) {
		revised := m.Writable(v)
		change(revised)
		revised.more.revision = &revision{}
		return revised
	}
	revised := Array(v.Shape(), v.more.elems)
	own := &revision{older: old}
	revised.more.revision = own
	old.newer = revised.more
	v.more.elems = nil
	change(revised)
	own.older = nil
	own.debt = old.debt + len(old.undo) + 1
	return revised
}

// settle gives an array elements that no later revision changes.
func (a *more) settle() {
	var history []*revision
	latest := a
	for ; latest.revision != nil && latest.revision.newer != nil; latest = latest.revision.newer {
		history = append(history, latest.revision)
	}
	a.revision = nil
	if latest != a {
		a.elems = slices.Clone(latest.elems)
	}
	for _, r := range slices.Backward(history) {
		for _, o := range slices.Backward(r.undo) {
			a.elems[o.position] = o.elem
		}
	}
}
