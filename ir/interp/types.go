package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// An Aggregate describes a type whose values are arrays: either of one kind of element, or of fields.
type Aggregate struct {
	Shape  []int64
	Elem   ir.Type // nil if it has fields
	Fields []ir.Type
	Packed bool // no padding lies between the fields
}

// Record returns the aggregate that has some fields.
func Record(fields []ir.Type, packed bool) Aggregate {
	return Aggregate{Shape: []int64{int64(len(fields))}, Fields: fields, Packed: packed}
}

// Member returns the type of element or field i.
func (a Aggregate) Member(i int) ir.Type {
	if a.Elem != nil {
		return a.Elem
	}
	return a.Fields[i]
}

// AggregateOf describes a type that is held as an array of a known size.
func (s *Semantics) AggregateOf(t ir.Type) (Aggregate, bool) {
	switch t := s.HeldAs(t).(type) {
	case *ir.IntType, *ir.FloatType:
		return Aggregate{}, false
	case *ir.VectorType:
		return Aggregate{Shape: t.Shape, Elem: t.Elem}, true
	case *ir.TensorType:
		return Aggregate{Shape: t.Shape, Elem: t.Elem}, t.IsStatic()
	case *ir.ComplexType:
		return Aggregate{Shape: []int64{2}, Elem: t.Elem}, true
	case *ir.TupleType:
		return Record(t.Elems, false), true
	default:
		return s.aggregateOfDialect(t)
	}
}

func (s *Semantics) aggregateOfDialect(t ir.Type) (Aggregate, bool) {
	for i := range s.supports {
		describe := s.supports[i].Aggregate
		if describe == nil {
			continue
		}
		if aggregate, ok := describe(t); ok {
			return aggregate, true
		}
	}
	return Aggregate{}, false
}

// TypeOf returns what a dialect says of one of its types, which is the zero Type for any other.
func (s *Semantics) TypeOf(t ir.Type) Type {
	if custom, ok := t.(*ir.DialectType); ok {
		return s.tables.Types[custom.Def]
	}
	return Type{}
}

// HeldAs returns the type whose values stand for those of t. For most that is t itself.
func (s *Semantics) HeldAs(t ir.Type) ir.Type {
	heldAs := s.TypeOf(t).HeldAs
	if heldAs == nil {
		return t
	}
	return s.HeldAs(heldAs(t.(*ir.DialectType)))
}

// FindWithin returns the first type that passes a test, among t and the types that its values are made of, or nil.
func (s *Semantics) FindWithin(t ir.Type, test func(ir.Type) bool) ir.Type {
	if test(t) {
		return t
	}
	for _, part := range s.partsOf(t) {
		if found := s.FindWithin(part, test); found != nil {
			return found
		}
	}
	return nil
}

func (s *Semantics) partsOf(t ir.Type) []ir.Type {
	if heldAs := s.TypeOf(t).HeldAs; heldAs != nil {
		return []ir.Type{heldAs(t.(*ir.DialectType))}
	}
	if shaped := ir.ShapeOf(t); shaped != nil {
		return []ir.Type{shaped.Elem}
	}
	aggregate, _ := s.AggregateOf(t)
	if aggregate.Elem != nil {
		return []ir.Type{aggregate.Elem}
	}
	return aggregate.Fields
}

// FindUnkept returns a type within t whose values may have other bits once they are lowered, or nil.
func (s *Semantics) FindUnkept(t ir.Type) ir.Type {
	return s.FindWithin(t, func(part ir.Type) bool {
		described := s.TypeOf(part)
		return described.HeldAs != nil && !described.KeptWhenLowered
	})
}

// ScalarsOf returns how many scalars a value of a type has, and their types, as a list that repeats.
// The list is nil if the value holds anything else, such as a pointer, or is too large to describe.
func (s *Semantics) ScalarsOf(t ir.Type) (types []ir.Type, count int64) {
	if held := s.HeldAs(t); ir.IsScalar(held) {
		return []ir.Type{held}, 1
	}
	aggregate, ok := s.AggregateOf(t)
	switch {
	case !ok || ir.Is[*ir.TensorType](t):
		return nil, 0
	case aggregate.Elem == nil:
		return s.scalarsOfFields(aggregate.Fields)
	}
	types, each := s.ScalarsOf(aggregate.Elem)
	return types, ir.MulSizes(Volume(aggregate.Shape), each)
}

func (s *Semantics) scalarsOfFields(fields []ir.Type) (types []ir.Type, count int64) {
	const most = 1 << 20
	for _, field := range fields {
		pattern, n := s.ScalarsOf(field)
		if pattern == nil || n > most-count {
			return nil, 0
		}
		types = append(types, slices.Repeat(pattern, int(n)/len(pattern))...)
		count += n
	}
	return types, count
}

// WidthOf returns the number of bits in a scalar. Anything else, such as a pointer, counts as a word.
func WidthOf(t ir.Type) int {
	if ir.IsScalar(t) {
		return ir.Width(t)
	}
	return ir.IndexWidth
}

// isTensorOrMemref tells those types from vectors, which have a shape too.
func isTensorOrMemref(t ir.Type) bool { return ir.Is[*ir.TensorType](t) || ir.Is[*ir.MemRefType](t) }
