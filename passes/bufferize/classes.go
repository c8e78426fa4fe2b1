package bufferize

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
)

// The analysis knows two things about the buffers of two tensors. If they are in one class, they may overlap; that is
// what makes a copy necessary. If they are equal, they are certainly the very same; that is what lets a loop keep its
// buffer, and a caller know that a result is its own argument.

// A class is a set of tensors that may share a buffer. No write in it conflicts with a read in it.
type class struct {
	values        []*ir.Value
	reads, writes useList
	racing        *ir.Use   // one of the writes that several threads make, if any
	readOnly      *ir.Value // one of the values whose buffer must not be written, if any
}

// class returns the class of v, in which it is alone at first.
func (a *Analysis) class(v *ir.Value) *class {
	if known := a.classes[v]; known != nil {
		return known
	}
	c := &class{values: []*ir.Value{v}}
	if a.isReadOnly(v) {
		c.readOnly = v
	}
	for use := range v.Uses() {
		if a.needsContents(use) {
			c.reads.add(use, a.lifetime(use))
		}
	}
	a.classes[v] = c
	return c
}

// classOfWrite returns a class that has one write, and no tensor.
func (a *Analysis) classOfWrite(write *ir.Use) *class {
	c := &class{}
	c.writes.add(write, a.spans[write.Op])
	if a.isRace(write) {
		c.racing = write
	}
	return c
}

// isReadOnly reports whether the buffer of v must not be written. That of an op which stays on tensors is not ours.
func (a *Analysis) isReadOnly(v *ir.Value) bool {
	model := a.model(control.Owner(v))
	return model == nil || model.ReadOnly != nil && model.ReadOnly(a, v)
}

// addClasses appends the classes of some aliases to a list, each once.
func (a *Analysis) addClasses(classes []*class, aliases []Alias) []*class {
	for _, alias := range aliases {
		if c := a.class(alias.Value); !slices.Contains(classes, c) {
			classes = append(classes, c)
		}
	}
	return classes
}

// merge makes one class of several. The largest takes in the others, so that no tensor moves often.
func (a *Analysis) merge(classes []*class) {
	largest := slices.MaxFunc(classes, func(x, y *class) int { return len(x.values) - len(y.values) })
	for _, c := range classes {
		if c == largest {
			continue
		}
		for _, v := range c.values {
			a.classes[v] = largest
		}
		largest.values = append(largest.values, c.values...)
		largest.reads.addAll(&c.reads)
		largest.writes.addAll(&c.writes)
		largest.racing = cmp.Or(largest.racing, c.racing)
		// A result says more than an argument: not even a caller may write to it.
		if largest.readOnly == nil || largest.readOnly.Op() == nil {
			largest.readOnly = cmp.Or(c.readOnly, largest.readOnly)
		}
	}
}

// same reports whether two tensors are known to have the very same buffer.
func (a *Analysis) same(x, y *ir.Value) bool { return a.representative(x) == a.representative(y) }

func (a *Analysis) representative(v *ir.Value) *ir.Value {
	for a.equals[v] != nil {
		v = a.equals[v]
	}
	return v
}

// findEquals notes each result of op that certainly has the whole buffer of another tensor.
func (a *Analysis) findEquals(op *ir.Op) {
	for _, result := range tensorsAmong(op.Results()) {
		if equal := a.equalSource(result); equal != nil {
			a.equals[result] = a.representative(equal)
		}
	}
}

// equalSource returns a tensor whose whole buffer v is sure to have, or nil. That is so if one source is
// certain, or if all are the same anyway, as when both branches of a conditional update one tensor.
func (a *Analysis) equalSource(v *ir.Value) *ir.Value {
	sources := a.sources(v)
	if len(sources) == 0 {
		return nil
	}
	first, allAgree := sources[0].use.Value(), true
	for _, s := range sources {
		sharesAll := s.Whole && a.inPlace[s.use]
		if sharesAll && s.Certain {
			return s.use.Value()
		}
		allAgree = allAgree && sharesAll && a.same(s.use.Value(), first)
	}
	if !allAgree {
		return nil
	}
	return first
}
