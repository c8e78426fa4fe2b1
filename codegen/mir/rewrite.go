package mir

import "slices"

// Values have no lists of their users. A value that is replaced only points to its replacement, and each user
// follows that pointer when its own turn comes. Blocks are visited in an order in which definitions
// come first, so one walk is enough for all but the phis, which get a second.

// Rewrite rebuilds the function, simplifying and numbering its values. If
// lower is not nil it sees each value, the ones it builds itself included, and
// returns a replacement or nil. Analyze must be up to date.
func (f *Func) Rewrite(lower func(b *Builder, v *Value) *Value) {
	f.rebuild(lower, func(b *Builder, v *Value) *Value { return b.place(v) })
}

// Translate is like Rewrite, but visit sees only the values that were there before.
func (f *Func) Translate(visit func(b *Builder, v *Value) *Value) {
	f.rebuild(nil, func(b *Builder, v *Value) *Value {
		if w := visit(b, v); w != nil {
			return w
		}
		return b.place(v)
	})
}

func (f *Func) rebuild(lower, visit func(*Builder, *Value) *Value) {
	b := f.NewBuilder(nil)
	b.lower, b.dominance = lower, true
	blocks := f.Blocks
	var old []*Value
	for _, block := range blocks {
		old = append(old[:0], block.Values...)
		block.Values = block.Values[:0]
		b.Block = block
		for _, v := range old {
			if v.forward != nil {
				continue
			}
			v.resolveArgs()
			b.Origin, b.Flags = v.Origin, v.Flags&(Volatile|Variadic)
			if w := visit(b, v); w != v {
				v.forward = w
			}
		}
	}
	for _, block := range f.Blocks {
		for _, phi := range block.Phis() {
			phi.resolveArgs()
		}
	}
	if len(f.Blocks) > len(blocks) {
		f.Analyze()
	}
}

// Sweep completes pending replacements, and removes the values that nothing needs.
func (f *Func) Sweep() {
	live := make([]bool, f.numValues)
	work := f.scratch[:0]
	for v := range f.Values {
		if v.forward == nil && v.MustStay() {
			live[v.ID] = true
			work = append(work, v)
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		v.resolveArgs()
		for _, arg := range v.Args {
			if !live[arg.ID] {
				live[arg.ID] = true
				work = append(work, arg)
			}
		}
	}
	f.scratch = work
	for _, b := range f.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool { return !live[v.ID] })
	}
}
