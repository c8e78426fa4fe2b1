package arith

import (
	"strconv"

	"github.com/irscope/irscope/ir"
)

// Constant is a number, or a vector or tensor of them.
var Constant = ops.Add(&ir.OpDef{
	Name:    "arith.constant",
	Summary: "A number, or a vector or tensor of numbers, known at compile time.",
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("value")}},
	Attrs:   []ir.AttrParam{{Name: "value", Kind: ir.TypedKind}},
	Traits:  ir.Pure | ir.ConstantLike,
	Format:  "attr-dict $value",
	View:    ir.ViewAs[ConstantOp],
})

// ConstantOp is a view of a [Constant].
type ConstantOp struct{ *ir.Op }

// NewConstant inserts a constant with the type of its value.
func NewConstant(b *ir.Builder, value ir.Attr) *ir.Value {
	s := ir.State{Types: []ir.Type{value.(ir.TypedAttr).Type()}, Attrs: []ir.NamedAttr{ir.Named("value", value)}}
	return b.Create(Constant, s).Result(0)
}

// Index inserts a constant index.
func Index(b *ir.Builder, n int64) *ir.Value { return NewConstant(b, ir.NewIndex(n)) }

// Number inserts n as a constant of an integer, index or float type, or of a vector or tensor of one.
func Number(b *ir.Builder, t ir.Type, n int64) *ir.Value { return NewConstant(b, ir.Number(t, n)) }

// ValueOf returns m as a value, inserting a constant if it is one.
func ValueOf(b *ir.Builder, m ir.Mixed) *ir.Value {
	if m.Value != nil {
		return m.Value
	}
	return NewConstant(b, m.Attr)
}

// ValuesOf applies [ValueOf] to a list.
func ValuesOf(b *ir.Builder, list []ir.Mixed) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, m := range list {
		values[i] = ValueOf(b, m)
	}
	return values
}

func isConstantValue(value ir.Attr) bool {
	switch value := value.(type) {
	case *ir.IntAttr:
		return ir.SignlessOrIndex.Admits(value.Type())
	case *ir.FloatAttr, *ir.DenseAttr, *ir.SparseAttr, *ir.ResourceAttr:
		return true
	}
	return false
}

func (c ConstantOp) Verify() error {
	value := c.Properties()[0]
	if !isConstantValue(value) {
		return c.Errorf("must hold a signless integer, a float or a shaped constant, not %v", value)
	}
	dense, isDense := value.(*ir.DenseAttr)
	if isDense && !ir.ShapeOf(c.Type()).IsStatic() {
		return c.Errorf("must have a static shape, but is %v", c.Type())
	}
	isSplat := isDense && dense.IsSplat()
	if vector, ok := c.Type().(*ir.VectorType); ok && vector.Scalable != nil && !isSplat {
		return c.Errorf("of a scalable vector must be a splat, since its length is not known")
	}
	return nil
}

func (c ConstantOp) ResultName(int) string {
	integer, ok := c.Properties()[0].(*ir.IntAttr)
	switch {
	case !ok:
		return "cst"
	case c.Type() == ir.I1:
		return strconv.FormatBool(integer.Value.IsOne())
	}
	name := integer.Value.AppendDecimal(append(make([]byte, 0, 32), 'c'), true)
	if c.Type() != ir.Index {
		name = strconv.AppendInt(append(name, "_i"...), int64(integer.Value.Width()), 10)
	}
	return string(name)
}

// Bool inserts the constant true or false.
func Bool(b *ir.Builder, value bool) *ir.Value { return NewConstant(b, ir.NewBool(value)) }

// WithNumber inserts a binary op whose second operand is a constant.
func WithNumber(b *ir.Builder, def *ir.OpDef, x *ir.Value, n int64) *ir.Value {
	return b.Make(def, x, Number(b, x.Type(), n))
}
