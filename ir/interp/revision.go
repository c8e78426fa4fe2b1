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

// revise returns a tensor as change leaves it, which may only call [Machine.set]. A memref changes in place.
func (m *Machine) revise(v Value, change func(Value)) Value {
	if !v.isArray() {
		change(v)
		return v
	}
	old := v.more.revision
	// Copying now and then bounds the history that an old tensor keeps alive.
	if old == nil || old.newer != nil || old.debt > len(v.more.elems) {
		revised := m.writable(v)
		change(revised)
		revised.more.revision = &revision{}
		return revised
	}
	revised := array(v.Shape(), v.more.elems)
	own := &revision{older: old}
	revised.more.revision, old.newer, v.more.elems = own, revised.more, nil
	change(revised)
	own.older, own.debt = nil, old.debt+len(old.undo)+1
	return revised
}

// settle gives an array elements that no later revision changes.
func (a *more) settle() {
	var history []*revision
	latest := a
	for ; latest.revision != nil && latest.revision.newer != nil; latest = latest.revision.newer {
		history = append(history, latest.revision)
	}
	if a.revision = nil; latest != a {
		a.elems = slices.Clone(latest.elems)
	}
	for _, r := range slices.Backward(history) {
		for _, o := range slices.Backward(r.undo) {
			a.elems[o.position] = o.elem
		}
	}
}
