// Package test defines ops that mean nothing, for trying out analyses and drivers.
// Any other name with its prefix is an op about which nothing is known.
package test

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

var ops ir.OpList

// Dialect is the test dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name: "test", Summary: "Ops for trying out analyses and drivers.", Ops: &ops, AllowsUnknownOps: true,
	Constant: arith.Materialize,
})

var (
	i32       = ir.Exactly(ir.I32)
	i32Input  = []ir.Param{{Name: "input", Type: i32}}
	i32Result = []ir.Param{{Name: "result", Type: i32}}
	anyValues = []ir.Param{{Name: "values", Arity: ir.Variadic}}
	anyResult = []ir.Param{{Name: "results", Arity: ir.Variadic}}
	oneRegion = []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}}
)

// The ops that differ in whether they may be speculated.
var (
	AlwaysSpeculatable = ops.Add(&ir.OpDef{
		Name: "test.always_speculatable_op", Summary: "Can always run early.", Results: i32Result, Traits: ir.Pure,
	})
	NeverSpeculatable = ops.Add(&ir.OpDef{
		Name: "test.never_speculatable_op", Summary: "Can never run early.", Results: i32Result, Traits: ir.NoMemoryEffect,
	})
	ConditionallySpeculatable = ops.Add(&ir.OpDef{
		Name: "test.conditionally_speculatable_op", Summary: "Can run early if its operand is a constant.",
		Inputs: i32Input, Results: i32Result, Traits: ir.NoMemoryEffect, View: ir.ViewAs[conditionalOp],
	})
	RecursivelySpeculatable = ops.Add(&ir.OpDef{
		Name: "test.recursively_speculatable_op", Summary: "Can run early if all that is in it can.",
		Results: i32Result, Regions: oneRegion, Traits: ir.RecursivelyPure,
	})
)

type conditionalOp struct{ *ir.Op }

func (c conditionalOp) Speculatable() bool { return ir.ConstantOf(c.Operand(0)) != nil }

// The ops with regions, and their terminators.
var (
	GraphLoop = ops.Add(&ir.OpDef{
		Name: "test.graph_loop", Summary: "A loop whose body is a graph region.",
		Inputs: anyValues, Results: anyResult, Regions: oneRegion, Traits: ir.GraphRegions | ir.RecursivelyPure,
		Format: "$values $body attr-dict `:` functional-type(operands, results)", View: ir.ViewAs[loopOp],
	})
	Graph = ops.Add(&ir.OpDef{
		Name: "test.single_no_terminator_op", Summary: "A graph region that needs no terminator.",
		Regions: oneRegion, Traits: ir.GraphRegions | ir.NoTerminator, Format: "attr-dict `:` $body",
	})
	RegionYield = ops.Add(&ir.OpDef{
		Name: "test.region_yield", Summary: "Ends a region with one value.",
		Inputs: []ir.Param{{Name: "value"}}, Traits: ir.Pure | ir.Terminator, Format: "$value `:` type($value) attr-dict",
	})
)

type loopOp struct{ *ir.Op }

func (l loopOp) Loop() ir.Loop { return ir.Loop{Regions: l.Regions()} }

var integer = ir.AttrSuch("an integer", func(a ir.Attr) bool { return ir.Is[*ir.IntAttr](a) })

// WithBounds is an integer of which only the range is known.
var WithBounds = ops.Add(&ir.OpDef{
	Name:    "test.with_bounds",
	Summary: "Some integer within the given bounds.",
	Results: []ir.Param{{Name: "result", Type: ir.IntLike}},
	Attrs: []ir.AttrParam{
		{Name: "umin", Kind: integer},
		{Name: "umax", Kind: integer},
		{Name: "smin", Kind: integer},
		{Name: "smax", Kind: integer},
	},
	Traits: ir.NoMemoryEffect,
	Format: "attr-dict `:` type($result)",
	View:   ir.ViewAs[boundsOp],
})

type boundsOp struct{ *ir.Op }

func (b boundsOp) ResultRange() scalar.Range {
	bound := func(name string, signed bool) num.Int {
		return b.Attr(name).(*ir.IntAttr).Value.Resize(ir.Width(ir.ElemOf(b.Type())), signed)
	}
	return scalar.Range{
		UMin: bound("umin", false), UMax: bound("umax", false), SMin: bound("smin", true), SMax: bound("smax", true),
	}
}

// NumberAttr names the attribute of a [Counter] and of an [InPlaceFold].
const NumberAttr = "attr"

// The ops that patterns and folds change in place.
var (
	Counter = ops.Add(&ir.OpDef{
		Name: "test.any_attr_of_i32_str", Summary: "Holds a number that counts how often a pattern has seen it.",
		Attrs: []ir.AttrParam{{Name: NumberAttr}},
	})
	Commutative = ops.Add(&ir.OpDef{
		Name: "test.op_commutative2", Summary: "Takes its operands in either order.",
		Inputs: []ir.Param{{Name: "lhs", Type: i32}, {Name: "rhs", Type: i32}}, Results: i32Result, Traits: ir.Commutative,
	})
	InPlaceFold = ops.Add(&ir.OpDef{
		Name: "test.op_in_place_fold", Summary: "Folds by copying its constant operand into an attribute.",
		Inputs: i32Input, Results: i32Result, Attrs: []ir.AttrParam{{Name: NumberAttr, Kind: ir.I32Kind, Optional: true}},
		View: ir.ViewAs[inPlaceFoldOp],
	})
)

type inPlaceFoldOp struct{ *ir.Op }

func (op inPlaceFoldOp) Fold(f *ir.Folding) bool {
	if !ir.Is[*ir.IntAttr](f.Constants[0]) || op.HasAttr(NumberAttr) {
		return false
	}
	return f.InPlace(func() { op.SetAttr(NumberAttr, f.Constants[0]) })
}
