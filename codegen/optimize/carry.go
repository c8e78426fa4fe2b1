package optimize

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// CarryStores keeps in a register what one pass of a loop stores and the next
// one loads, as in a[i] = a[i-1] + x. Such a loop runs at the speed of that
// chain, and a trip through memory is the slowest link.
//
//	loop:                              first = load a[i0-1]
//	  old = load a[i-1]              loop:
//	  store a[i], old + x              old = phi first, new
//	                                   new = old + x;  store a[i], new
//
// The store stays. It must be the only op of the loop that may write to the object.
func CarryStores(f *mir.Func) {
	const maxOps = 100
	if len(f.Loops) == 0 {
		return
	}
	facts := newFacts(f)
	defer facts.release()
	b := f.NewBuilder(nil)
	changed := false
	for _, l := range f.Loops {
		c, _, ok := countedLoop(l)
		if !ok || c.step.Op != mir.Const || c.phi.Type != mir.I64 {
			continue
		}
		ops := memoryOps(l)
		for i, load := range ops[:min(len(ops), maxOps)] {
			if load.Op != mir.Load || !isPlain(load) {
				continue
			}
			store := soleWriter(facts.aliases, load, ops)
			storesLater := store != nil && slices.Contains(ops[i:], store)
			if !storesLater || store.AccessType() != load.Type {
				continue
			}
			address := facts.known.of(load.Args[0])
			base, stride, linear := address.linearIn(l, c.phi)
			if !linear {
				continue
			}
			nextAddress := address.plus(c.step.Imm, stride)
			if !slices.Equal(nextAddress, facts.known.of(store.Args[0])) {
				continue
			}
			b.At(l.Preheader).Origin = load.Origin
			firstAddress := b.Op(mir.Add, base.emit(b), b.Op(mir.Mul, c.first, stride.emit(b)))
			first := b.Load(load.Type, firstAddress)
			phi := f.NewPhi(l.Header, load.Type, load.Origin, first, first)
			phi.Args[l.Header.PredIndex(l.Header)] = store.Args[1]
			load.ReplaceWith(phi)
			changed = true
		}
	}
	if changed {
		f.Sweep()
	}
}

// soleWriter returns the one op that may write to the object that load reads, if it is a plain store.
func soleWriter(a aliases, load *mir.Value, ops []*mir.Value) (store *mir.Value) {
	for _, v := range ops {
		if !v.Op.Writes() {
			continue
		}
		isElsewhere := v.Op.Accesses() && a.distinct(load.Args[0], v.Args[0])
		if isElsewhere {
			continue
		}
		if store != nil || !isPlain(v) {
			return nil
		}
		store = v
	}
	return store
}
