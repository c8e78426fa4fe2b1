package trial

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
)

// constants are the numbers that a program mentions. Its behaviour changes at those, if anywhere:
// only 100 tells x < 100 from x <= 100.
type constants struct {
	ints   []num.Int
	floats []num.Float
}

const (
	maxConstants = 48 // of each kind
	neighbours   = 3  // the number below, the constant, and the number above
)

// constantsIn gathers the constants of some functions and globals.
func constantsIn(symbols []*ir.Op) *constants {
	c := &constants{}
	for _, symbol := range symbols {
		for op := range symbol.Walk() {
			if op.Has(ir.ConstantLike) {
				c.addAttr(ir.ConstantOf(op.Result(0)))
				continue
			}
			for _, attr := range op.Properties() {
				if !ir.Is[*ir.IntAttr](attr) { // which would be a predicate, a flag or the like
					c.addAttr(attr)
				}
			}
		}
	}
	if few := slices.Clone(c.ints); len(few) <= 6 { // x + 5 < 100 turns at 95
		for i, a := range few {
			for _, b := range few[:i] {
				c.addInt(a.Int64() + b.Int64())
				c.addInt(a.Int64() - b.Int64())
				c.addInt(b.Int64() - a.Int64())
			}
		}
	}
	return c
}

func (c *constants) addAttr(attr ir.Attr) {
	switch attr := attr.(type) {
	case *ir.IntAttr:
		c.ints = withNew(c.ints, attr.Value.Resize(max(attr.Value.Width(), ir.IndexWidth), true))
	case *ir.FloatAttr:
		c.floats = withNew(c.floats, attr.Value)
	case *ir.DenseAttr:
		for i := 0; i < min(attr.Len(), 16) && ir.IsScalar(ir.ElemOf(attr.Type())); i++ {
			c.addAttr(attr.At(i))
		}
	case *ir.DenseArrayAttr:
		for _, n := range attr.Values {
			if n != ir.Dynamic {
				c.addInt(n)
			}
		}
	case *ir.MapAttr:
		c.addExprs(attr.Results...)
	case *ir.SetAttr:
		c.addExprs(attr.Constraints...)
	}
}

func (c *constants) addExprs(exprs ...*expr.Expr) {
	for _, e := range exprs {
		if e.Kind == expr.KindConst { // a constraint has it on either side
			c.addInt(e.Value)
			c.addInt(-e.Value)
		} else if e.LHS != nil {
			c.addExprs(e.LHS, e.RHS)
		}
	}
}

func (c *constants) addInt(n int64) { c.ints = withNew(c.ints, num.NewInt(ir.IndexWidth, n)) }

func withNew[T comparable](list []T, item T) []T {
	if len(list) == maxConstants || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// count returns how many candidates there are, of the kind that has more.
func (c *constants) count() int { return neighbours * max(len(c.ints), len(c.floats)) }

// candidate returns a constant or a neighbour of one, as a number of some type. Any k will do.
func (c *constants) candidate(t ir.Type, k int) (bits num.Int, ok bool) {
	which, step := k/neighbours, num.NewInt(ir.Width(t), int64(k%neighbours-1))
	float, isFloat := t.(*ir.FloatType)
	switch {
	case isFloat && len(c.floats) > 0:
		x, _ := c.floats[which%len(c.floats)].Convert(float.Format)
		if x.IsZero() || !x.IsFinite() { // the bits beside these are no neighbours
			return x.Bits(), true
		}
		return x.Bits().Add(step), true
	case !isFloat && len(c.ints) > 0:
		return c.ints[which%len(c.ints)].Resize(ir.Width(t), true).Add(step), true
	}
	return bits, false
}

// flavoursNear returns ways to put the constants into the arguments of a function.
func (m *maker) flavoursNear(c *constants) (flavours []flavour) {
	const mixtures, usualSize, largestSize = 48, 5, 300
	if c.count() == 0 {
		return nil
	}
	next := 0
	inTurn := func(t ir.Type) (num.Int, bool) {
		next++
		return c.candidate(t, next)
	}
	atRandom := func(t ir.Type) (num.Int, bool) {
		bits, ok := c.candidate(t, m.random.IntN(c.count()))
		return bits, ok && m.random.IntN(4) > 0
	}
	hasScalars, hasExtents := slices.ContainsFunc(m.params, ir.IsScalar), m.extents() != nil
	if !m.takesOnlyScalars() {
		flavours = append(flavours,
			flavour{size: int64(min(c.count(), 24)), sizes: true, elements: inTurn}, flavour{size: usualSize, elements: inTurn})
	}
	for k := range c.count() {
		only := func(t ir.Type) (num.Int, bool) { return c.candidate(t, k) }
		if hasScalars {
			flavours = append(flavours, flavour{size: usualSize, scalars: only})
		}
		if m.takesOnlyScalars() {
			continue
		}
		flavours = append(flavours, flavour{size: 2, sizes: true, elements: only})
		if size, ok := only(ir.Index); ok && hasExtents && size.Uint64() <= largestSize {
			flavours = append(flavours, flavour{size: size.Int64(), sizes: true})
		}
	}
	for i := 0; i < mixtures && hasScalars && len(m.params) > 1; i++ {
		flavours = append(flavours, flavour{size: usualSize, scalars: atRandom, elements: atRandom})
	}
	return flavours
}
