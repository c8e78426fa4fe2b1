// Package ub defines poison and unreachable code.
package ub

import (
	"github.com/irscope/irscope/ir"
)

var ops ir.OpList

// Dialect is the ub dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:     "ub",
	Summary:  "Undefined behaviour, made explicit.",
	Ops:      &ops,
	Attrs:    []*ir.AttrDef{poisonAttr},
	Constant: Materialize,
})

var poisonAttr = &ir.AttrDef{Name: "ub.poison", Summary: "The constant that a poison value is."}

// PoisonAttr is the constant that a poison value folds to.
var PoisonAttr ir.Attr = poisonAttr.Get()

// Poison is a value that must not be observed.
var Poison = ops.Add(&ir.OpDef{
	Name:    "ub.poison",
	Summary: "A value that spoils whatever is computed from it.",
	Results: []ir.Param{{Name: "result"}},
	Attrs:   []ir.AttrParam{{Name: "value", Default: PoisonAttr}},
	Traits:  ir.Pure | ir.ConstantLike,
	Format:  "attr-dict (`<` $value^ `>`)? `:` type($result)",
})

// Unreachable ends a block that control never reaches.
var Unreachable = ops.Add(&ir.OpDef{
	Name:    "ub.unreachable",
	Summary: "Ends a block that control never reaches.",
	Traits:  ir.Terminator,
	Format:  "attr-dict",
})

// Materialize inserts a poison value if the constant is [PoisonAttr], and otherwise returns nil.
func Materialize(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Op {
	if value != PoisonAttr {
		return nil
	}
	return b.MakeAs(Poison, t).Op()
}
