// Package armneon defines the arm_neon dialect, whose ops each stand for one
// NEON instruction. They need no lowering: the back end takes them as they are.
package armneon

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

var ops ir.OpList

// Dialect is the arm_neon dialect.
var Dialect = ir.NewDialect(ir.Dialect{Name: "arm_neon", Summary: "Single instructions of Arm's NEON.", Ops: &ops})

// integers allows the vectors that have some total and lane widths.
func integers(desc string, totals, widths []int) ir.Constraint {
	return ir.Such(desc, func(t ir.Type) bool {
		v, ok := t.(*ir.VectorType)
		if !ok || v.Rank() != 1 || v.Scalable != nil || !ir.IsSignless(v.Elem) {
			return false
		}
		width := ir.Width(v.Elem)
		return slices.Contains(widths, width) && slices.Contains(totals, int(v.Count())*width)
	})
}

// SMull multiplies into wider lanes.
var SMull = ops.Add(&ir.OpDef{
	Name:    "arm_neon.intr.smull",
	Summary: "The signed product of each pair of lanes, in a lane twice as wide.",
	Inputs: []ir.Param{
		{Name: "a", Type: integers("a 64-bit vector of i8, i16 or i32", []int{64}, []int{8, 16, 32})},
		{Name: "b", Type: ir.SameAs("a")},
	},
	Results: []ir.Param{{Name: "res", Type: ir.Derived("a", func(t ir.Type) ir.Type {
		return ir.WithElem(t, ir.Int(2*ir.Width(ir.ElemOf(t))))
	})}},
	Traits: ir.Pure,
	Format: "$a `,` $b attr-dict `:` type($a) `to` type($res)",
})

// The ops that add products of bytes to 32-bit sums. They need extensions of Armv8.2 and Armv8.6.
var (
	SDot   = accumulation("sdot", "Adds the signed dot product of each four bytes to their lane.", 64, 128)
	SMMLA  = accumulation("smmla", "Adds the product of two signed 2x8 matrices to a 2x2 one.", 128)
	UMMLA  = accumulation("ummla", "Adds the product of two unsigned 2x8 matrices to a 2x2 one.", 128)
	USMMLA = accumulation("usmmla", "Adds the product of an unsigned and a signed 2x8 matrix to a 2x2 one.", 128)
)

func accumulation(name, summary string, totals ...int) *ir.OpDef {
	sums := integers("a vector of i32 that fills its register", totals, []int{32})
	bytes := ir.Derived("res", func(t ir.Type) ir.Type {
		if !sums.Admits(t) {
			return t // the result's own constraint reports this
		}
		return ir.Vector([]int64{4 * ir.ShapeOf(t).Count()}, ir.I8)
	})
	types := "type($b)"
	if name == "sdot" {
		types += " `,` type($c)"
	}
	return ops.Add(&ir.OpDef{
		Name: "arm_neon.intr." + name, Summary: summary,
		Inputs:  []ir.Param{{Name: "a", Type: ir.SameAs("res")}, {Name: "b", Type: bytes}, {Name: "c", Type: bytes}},
		Results: []ir.Param{{Name: "res", Type: sums}},
		Traits:  ir.Pure,
		Format:  "$a `,` $b `,` $c attr-dict `:` " + types + " `to` type($res)",
	})
}
