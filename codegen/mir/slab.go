package mir

import "sync"

// A slab has room for some values and their arguments.
type slab struct {
	values [32]Value
	args   [64]*Value
	older  *slab
}

// freeSlabs are those of finished functions. Fresh memory costs a compilation more than most of its passes do.
var freeSlabs = sync.Pool{New: func() any { return new(slab) }}

// room is where a function's next values go.
type room struct {
	numValues int32
	values    []Value
	args      []*Value
}

func (r room) holds(args int) bool { return len(r.values) > 0 && len(r.args) >= args }

// newValue copies a template and its arguments into the function's slabs.
func (f *Func) newValue(template *Value, args []*Value) *Value {
	if !f.holds(len(args)) {
		s := freeSlabs.Get().(*slab)
		s.older, f.slabs = f.slabs, s
		f.values, f.args = s.values[:], s.args[:]
		if len(args) > len(f.args) {
			f.args = make([]*Value, len(args)+len(f.args))
		}
	}
	v := &f.values[0]
	*v = *template
	v.ID, v.Args = f.numValues, f.args[:len(args):len(args)]
	copy(v.Args, args)
	f.values, f.args = f.values[1:], f.args[len(args):]
	f.numValues++
	return v
}

// Release gives up the function's values, which nothing may use afterwards. Its blocks and loops stay.
func (f *Func) Release() {
	for _, b := range f.Blocks {
		b.Values = nil
	}
	for s := f.slabs; s != nil; {
		older := s.older
		freeSlabs.Put(s)
		s = older
	}
	*f = Func{Sym: f.Sym, Blocks: f.Blocks, Loops: f.Loops}
}
