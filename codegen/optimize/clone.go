package optimize

import "github.com/irscope/irscope/codegen/mir"

// A cloner copies instructions, with their arguments replaced by their copies.
type cloner struct {
	*mir.Builder
	copies  map[*mir.Value]*mir.Value
	foreign bool // the originals are of another function, which has its own constants
}

func newCloner(b *mir.Builder) *cloner {
	return &cloner{Builder: b, copies: map[*mir.Value]*mir.Value{}}
}

// of returns the copy of v, or v itself if it lies outside the copied code.
func (c *cloner) of(v *mir.Value) *mir.Value {
	v = v.Resolve()
	if copied, ok := c.copies[v]; ok {
		return copied
	}
	if c.foreign {
		return c.clone(v)
	}
	return v
}

func (c *cloner) all(values []*mir.Value) []*mir.Value {
	copies := make([]*mir.Value, len(values))
	for i, v := range values {
		copies[i] = c.of(v)
	}
	return copies
}

func (c *cloner) clone(v *mir.Value) *mir.Value {
	copied := c.Like(v, v.Type, c.all(v.Args)...)
	c.copies[v] = copied
	return copied
}

// body returns the values of a block between its phis and its terminator.
func body(b *mir.Block) []*mir.Value { return b.Values[len(b.Phis()) : len(b.Values)-1] }

// cloneFrom copies the body of a block, with its phis taking the given values.
func (c *cloner) cloneFrom(b *mir.Block, inputs []*mir.Value) {
	for i, phi := range b.Phis() {
		c.copies[phi] = inputs[i]
	}
	for _, v := range body(b) {
		c.clone(v)
	}
}

// inputsFrom returns what the phis of a block take from one predecessor.
func inputsFrom(pred, b *mir.Block) []*mir.Value {
	inputs := make([]*mir.Value, len(b.Phis()))
	for i, phi := range b.Phis() {
		inputs[i] = phi.Args[b.PredIndex(pred)].Resolve()
	}
	return inputs
}
