package ir

import "strings"

// A Constraint limits the types of a [Param]. The zero Constraint allows any.
// One that determines the type lets the custom form and builders leave it out.
type Constraint struct {
	Desc   string // completes "must be ...": "a ranked memref"
	Allows func(Type) bool

	Exactly Type // the only type allowed

	// From names the input, result or typed attribute that the type follows.
	// Derive maps that one's type to this one's, or to nil if it is unfit; if
	// Derive is nil they are the same.
	From   string
	Derive func(Type) Type
}

// Exactly allows one type.
func Exactly(t Type) Constraint { return Constraint{Exactly: t} }

// Such allows the types that satisfy a predicate.
func Such(desc string, allows func(Type) bool) Constraint {
	return Constraint{Desc: desc, Allows: allows}
}

// SameAs requires the type of the named input, result or attribute.
func SameAs(name string) Constraint { return Constraint{From: name} }

// ElementOf requires the element type of the named input or result.
func ElementOf(name string) Constraint { return Derived(name, ElemOf) }

// BoolsLike requires i1 in the shape of the named input or result.
func BoolsLike(name string) Constraint { return Derived(name, withBools) }

func withBools(t Type) Type { return WithElem(t, I1) }

// Derived requires a type computed from that of the named input or result.
func Derived(name string, derive func(Type) Type) Constraint {
	return Constraint{From: name, Derive: derive}
}

// Admits reports whether t satisfies the constraint, leaving aside what it follows.
func (c *Constraint) Admits(t Type) bool {
	if c.Exactly != nil {
		return t == c.Exactly
	}
	return c.Allows == nil || c.Allows(t)
}

// Follow returns the type that the constraint requires when From has type t, or nil.
func (c *Constraint) Follow(t Type) Type {
	if c.Derive == nil || t == nil {
		return t
	}
	return c.Derive(t)
}

func (c Constraint) String() string {
	switch {
	case c.Exactly != nil:
		return c.Exactly.String()
	case c.Desc != "":
		return c.Desc
	case c.From != "" && c.Derive == nil:
		return "the type of " + c.From
	case c.From != "":
		return "a type that follows from " + c.From
	}
	return "any type"
}

// OneOf allows what any of the constraints does.
func OneOf(choices ...Constraint) Constraint {
	descs := make([]string, len(choices))
	for i := range choices {
		descs[i] = choices[i].String()
	}
	return Such(strings.Join(descs, " or "), func(t Type) bool {
		for i := range choices {
			if choices[i].Admits(t) {
				return true
			}
		}
		return false
	})
}

// Of narrows a constraint on shaped types to those whose elements satisfy elem.
func (c Constraint) Of(elem Constraint) Constraint {
	return Such(c.Desc+" whose element is "+elem.String(), func(t Type) bool {
		return c.Admits(t) && elem.Admits(ElemOf(t))
	})
}

// Like allows what elem does, and vectors and tensors of it.
func Like(elem Constraint) Constraint {
	return Such(elem.String()+", or a vector or tensor of that", func(t Type) bool {
		return !Is[*MemRefType](t) && elem.Admits(ElemOf(t))
	})
}

func typeIs[T Type](t Type) bool { return Is[T](t) }

// Common constraints.
var (
	AnyType         = Constraint{}
	IndexOnly       = Exactly(Index)
	BoolOnly        = Exactly(I1)
	AnyInt          = Such("an integer", typeIs[*IntType])
	AnySignless     = Such("a signless integer", IsSignless)
	SignlessOrIndex = Such("a signless integer or index", func(t Type) bool { return t == Index || IsSignless(t) })
	AnyFloat        = Such("a float", typeIs[*FloatType])
	AnyComplex      = Such("a complex number", typeIs[*ComplexType])
	AnyFunction     = Such("a function", typeIs[*FunctionType])
	AnyShaped       = Such("a vector, tensor or memref", func(t Type) bool { return ShapeOf(t) != nil })
	AnyVector       = Such("a vector", typeIs[*VectorType])
	AnyTensor       = Such("a tensor", typeIs[*TensorType])
	AnyMemRef       = Such("a memref", typeIs[*MemRefType])
	RankedTensor    = Such("a ranked tensor", func(t Type) bool { return Is[*TensorType](t) && !ShapeOf(t).Unranked })
	RankedMemRef    = Such("a ranked memref", func(t Type) bool { return Is[*MemRefType](t) && !ShapeOf(t).Unranked })
	StridedMemRef   = Such("a strided memref", isStrided)
	BoolLike        = Like(BoolOnly)
	IntLike         = Like(SignlessOrIndex)
	FixedIntLike    = Like(AnySignless)
	FloatLike       = Like(AnyFloat)
)

func isStrided(t Type) bool {
	memref, ok := t.(*MemRefType)
	if ok && Is[*MapAttr](memref.Layout) {
		_, _, ok = memref.Strides()
	}
	return ok && !memref.Unranked
}
