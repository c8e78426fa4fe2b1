package trial

// The types of users' dialects have no constants that the trial could know. It makes up a value of the type that one
// is held as, and writes that down with numbers and lists. With a fraction that is held as two integers:
//
//	!fraction               [1, 2]
//	tensor<3x!fraction>     [[1, 2], [3, 1], [-1, 4]]

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/syntax"
)

// isCustom reports whether a type, or its elements, are of a dialect that says how they are held.
func isCustom(semantics *interp.Semantics, t ir.Type) bool {
	return semantics.TypeOf(ir.ElemOf(t)).HeldAs != nil
}

// holdsCustom reports whether any part of a type's values is of such a dialect.
func holdsCustom(semantics *interp.Semantics, t ir.Type) bool {
	return semantics.FindWithin(t, func(part ir.Type) bool { return isCustom(semantics, part) }) != nil
}

// findUndescribed returns a type within t of which the interpreter knows nothing, or nil.
func findUndescribed(semantics *interp.Semantics, t ir.Type) ir.Type {
	return semantics.FindWithin(t, func(part ir.Type) bool {
		return ir.Is[*ir.DialectType](part) && semantics.TypeOf(part).HeldAs == nil
	})
}

// normalized returns the usual form of a value, or false if it is none of its type.
func normalized(semantics *interp.Semantics, t ir.Type, v interp.Value) (usual interp.Value, isValid bool) {
	described := semantics.TypeOf(t)
	if described.Normalize == nil || v.FirstPoison() != nil {
		return v, true
	}
	return described.Normalize(t.(*ir.DialectType), v)
}

// normalizedWithin does that for a value and all its parts. One that is not valid stays as it is.
func (c *caller) normalizedWithin(t ir.Type, v interp.Value) interp.Value {
	if aggregate, ok := c.Semantics.AggregateOf(t); ok && v.IsArray() {
		members := make([]interp.Value, len(v.Elems()))
		for i, member := range v.Elems() {
			members[i] = c.normalizedWithin(aggregate.Member(i), member)
		}
		v = interp.Array(v.Shape(), members)
	}
	if usual, isValid := normalized(c.Semantics, t, v); isValid {
		return usual
	}
	return v
}

// custom makes up an argument of a custom type. It returns nil if it can't.
func (g generator) custom(t ir.Type) ir.Attr {
	if scalars, _ := g.semantics.ScalarsOf(ir.ElemOf(t)); scalars == nil {
		return nil
	}
	shape := g.shapeFor(t)
	if interp.Volume(shape) > maxElements {
		return nil
	}
	return g.customRows(ir.ElemOf(t), shape)
}

func (g generator) customRows(elem ir.Type, shape []int64) ir.Attr {
	if len(shape) == 0 {
		v, found := g.validValue(elem)
		if !found {
			return nil
		}
		return listOf(g.semantics, elem, v)
	}
	rows := make([]ir.Attr, shape[0])
	for i := range rows {
		rows[i] = g.customRows(elem, shape[1:])
		if rows[i] == nil {
			return nil
		}
	}
	return ir.NewArray(rows...)
}

// validValue draws values until the type takes one.
func (g generator) validValue(t ir.Type) (v interp.Value, found bool) {
	const tries = 100
	for range tries {
		v, found = g.anyValue(t)
		if found {
			v, found = normalized(g.semantics, t, v)
		}
		if found {
			return v, true
		}
		g.elements = nil // it may choose the same again
	}
	return v, false
}

func (g generator) anyValue(t ir.Type) (v interp.Value, found bool) {
	aggregate, isAggregate := g.semantics.AggregateOf(t)
	if !isAggregate {
		g.size = max(g.size, 5) // so that the smallest shapes too get more than -1, 0 and 1
		return interp.Value{Bits: g.bits(g.semantics.HeldAs(t), -g.size/2, g.elements)}, true
	}
	members := make([]interp.Value, interp.Volume(aggregate.Shape))
	for i := range members {
		members[i], found = g.validValue(aggregate.Member(i))
		if !found {
			return v, false
		}
	}
	return interp.Array(aggregate.Shape, members), true
}

// listOf writes a value down as a number, or as a list of its members.
func listOf(semantics *interp.Semantics, t ir.Type, v interp.Value) ir.Attr {
	aggregate, isAggregate := semantics.AggregateOf(t)
	if !isAggregate {
		return ir.FromBits(semantics.HeldAs(t), v.Bits)
	}
	members := make([]ir.Attr, len(v.Elems()))
	for i, member := range v.Elems() {
		members[i] = listOf(semantics, aggregate.Member(i), member)
	}
	return ir.NewArray(members...)
}

// customValue reads what [generator.custom] has written.
func (c *caller) customValue(t ir.Type, lists ir.Attr) interp.Value {
	if ir.ShapeOf(t) == nil {
		return c.Constant(t, lists)
	}
	return c.Build(sizesOfLists(lists, declaredShape(t)), func(at []int64) interp.Value {
		elem := lists
		for _, i := range at {
			elem = elem.(*ir.ArrayAttr).Elems[i]
		}
		return c.Constant(ir.ElemOf(t), elem)
	})
}

// sizesOfLists returns the length of the first list at each depth. Below an empty list, a dynamic size is 0.
func sizesOfLists(lists ir.Attr, declared []int64) (sizes []int64) {
	for _, stated := range declared {
		list, isList := lists.(*ir.ArrayAttr)
		if !isList {
			sizes = append(sizes, max(stated, 0))
			continue
		}
		sizes = append(sizes, int64(len(list.Elems)))
		lists = nil
		if len(list.Elems) > 0 {
			lists = list.Elems[0]
		}
	}
	return sizes
}

// parseCustom reads lists as deep as a shape, of values of a type. It sets each dynamic size to the first length that it meets.
func parseCustom(p *syntax.Parser, semantics *interp.Semantics, elem ir.Type, shape []int64) ir.Attr {
	if len(shape) > 0 {
		return parseList(p, &shape[0], func(int) ir.Attr { return parseCustom(p, semantics, elem, shape[1:]) })
	}
	aggregate, isAggregate := semantics.AggregateOf(elem)
	if !isAggregate {
		return parseNumber(p, semantics.HeldAs(elem))
	}
	count := interp.Volume(aggregate.Shape)
	return parseList(p, &count, func(i int) ir.Attr { return parseCustom(p, semantics, aggregate.Member(i), nil) })
}

func parseList(p *syntax.Parser, length *int64, parseMember func(i int) ir.Attr) ir.Attr {
	pos := p.Pos()
	p.Expect("[")
	var members []ir.Attr
	for !p.Accept("]") {
		if int64(len(members)) == *length {
			p.FailAt(pos, "this list must have a length of %d", *length)
		}
		if len(members) > 0 {
			p.Expect(",")
		}
		members = append(members, parseMember(len(members)))
	}
	if int64(len(members)) < *length {
		p.FailAt(pos, "this list must have a length of %d", *length)
	}
	*length = int64(len(members))
	return ir.NewArray(members...)
}
