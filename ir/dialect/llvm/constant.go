package llvm

import "github.com/irscope/irscope/ir"

var (
	zeroDef   = &ir.AttrDef{Name: "llvm.zero", Summary: "The constant of any type that has no bit set."}
	undefDef  = &ir.AttrDef{Name: "llvm.undef", Summary: "The constant of any type whose bits may be anything."}
	poisonDef = &ir.AttrDef{Name: "llvm.poison", Summary: "The constant of any type that spoils whatever is computed from it."}
)

// The constants that stand for a value of any type.
var (
	ZeroAttr   ir.Attr = zeroDef.Get()
	UndefAttr  ir.Attr = undefDef.Get()
	PoisonAttr ir.Attr = poisonDef.Get()
)

// IsTypeless reports whether an attribute is one of those three.
func IsTypeless(a ir.Attr) bool { return a == ZeroAttr || a == UndefAttr || a == PoisonAttr }

// The ops that make those constants.
var (
	Zero   = typelessConstant("llvm.mlir.zero", "A value with no bit set, such as the null pointer.", ZeroAttr)
	Undef  = typelessConstant("llvm.mlir.undef", "A value whose bits may be anything.", UndefAttr)
	Poison = typelessConstant("llvm.mlir.poison", "A value that spoils whatever is computed from it.", PoisonAttr)
)

func typelessConstant(name, summary string, value ir.Attr) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary,
		Results: anyResult,
		Attrs:   []ir.AttrParam{{Name: "value", Default: value, Optional: true}},
		Traits:  ir.Pure | ir.ConstantLike,
		Format:  "attr-dict `:` type($res)",
	})
}

// Constant makes a number, vector, array or struct. The type of an integer
// attribute may differ from the result's, which is the one that counts.
var Constant = ops.Add(&ir.OpDef{
	Name:    "llvm.mlir.constant",
	Summary: "A constant number, vector, array or struct.",
	Results: anyResult,
	Attrs:   []ir.AttrParam{{Name: "value"}},
	Traits:  ir.Pure | ir.ConstantLike,
	Format:  "`(` $value `)` attr-dict `:` type($res)",
	View:    ir.ViewAs[ConstantOp],
})

// ConstantOp is a view of a [Constant].
type ConstantOp struct{ *ir.Op }

// Value returns the attribute that describes the constant.
func (c ConstantOp) Value() ir.Attr { return c.Properties()[0] }

// NewConstant inserts a constant of type t.
func NewConstant(b *ir.Builder, t ir.Type, value ir.Attr) *ir.Value {
	return b.Create(Constant, ir.State{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{ir.Named("value", value)}}).Result(0)
}

// NewNumber inserts n as a constant of a scalar or vector type.
func NewNumber(b *ir.Builder, t ir.Type, n int64) *ir.Value {
	return NewConstant(b, t, ir.Number(t, n))
}

func (c ConstantOp) Verify() error {
	if value := c.Value(); !fits(value, c.Type()) {
		return c.Errorf("can't make a value of type %v from %v", c.Type(), value)
	}
	return nil
}

// fits reports whether an attribute describes a value of type t.
func fits(value ir.Attr, t ir.Type) bool {
	switch value := value.(type) {
	case *ir.IntAttr:
		return ir.Is[*ir.IntType](t)
	case *ir.FloatAttr:
		takesItsBits := ir.Is[*ir.IntType](t) && ir.Width(t) == ir.Width(value.Type())
		return t == value.Type() || takesItsBits
	case *ir.StringAttr:
		return t == ir.Type(Array(int64(len(value.Value)), ir.I8))
	case *ir.ArrayAttr:
		for i, elem := range value.Elems {
			member := Member(t, int64(i))
			if member == nil {
				return false
			}
			if !IsTypeless(elem) && !fits(elem, member) {
				return false
			}
		}
		hasMoreMembers := Member(t, int64(len(value.Elems))) != nil
		return aggregate.Admits(t) && !hasMoreMembers
	case ir.TypedAttr:
		shape := ir.ShapeOf(value.Type())
		return shape != nil && shape.Count() == leafCount(t)
	}
	return false
}

// leafCount returns the number of elements in nested arrays and vectors.
func leafCount(t ir.Type) int64 {
	switch t := t.(type) {
	case *ArrayType:
		return t.Len * leafCount(t.Elem)
	case *ir.VectorType:
		return t.Count()
	}
	return 1
}

func materialize(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Op {
	for _, def := range [...]*ir.OpDef{Zero, Undef, Poison} {
		if value == def.Attrs[0].Default {
			return b.MakeAs(def, t).Op()
		}
	}
	if !IsType(t) || !fits(value, t) {
		return nil
	}
	return NewConstant(b, t, value).Op()
}
