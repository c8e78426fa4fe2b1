// Package builtin defines the module, and the cast that joins IR of two
// dialects in the middle of a lowering.
package builtin

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

var ops ir.OpList

// Dialect is the builtin dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name: "builtin", Summary: "The ops, types and attributes that every file can use.", Ops: &ops, Types: types, Attrs: attrs,
})

// Module holds functions and other symbols.
var Module = ops.Add(&ir.OpDef{
	Name:    "builtin.module",
	Summary: "A container of functions, globals and other modules.",
	Attrs: []ir.AttrParam{
		{Name: ir.SymName, Kind: ir.SymbolName, Optional: true},
		{Name: ir.SymVisibility, Kind: ir.StringKind, Optional: true},
	},
	Regions: []ir.RegionParam{{Name: "body", Blocks: ir.OneBlock}},
	Traits: ir.IsolatedFromAbove | ir.SymbolTable | ir.Symbol | ir.AffineScope |
		ir.NoTerminator | ir.NoRegionArguments | ir.GraphRegions,
	DefaultDialect: "builtin",
	Format:         "($sym_name^)? attr-dict-with-keyword $body",
	View:           ir.ViewAs[ModuleOp],
})

// ModuleOp is a view of a [Module].
type ModuleOp struct{ *ir.Op }

// Verify checks that each attribute belongs to some dialect.
func (m ModuleOp) Verify() error {
	for _, attr := range m.Discardable().Entries() {
		if !strings.Contains(attr.Name, ".") {
			return m.Errorf("has the attribute '%s', whose name needs a dialect's prefix", attr.Name)
		}
	}
	return nil
}

// Cast changes the types of values, and says nothing of how.
var Cast = ops.Add(&ir.OpDef{
	Name:    "builtin.unrealized_conversion_cast",
	Summary: "A placeholder for a change of type that a later pass must cancel.",
	Inputs:  []ir.Param{{Name: "inputs", Arity: ir.Variadic}},
	Results: []ir.Param{{Name: "outputs", Arity: ir.Variadic}},
	Traits:  ir.Pure,
	Format:  "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
	View:    ir.ViewAs[CastOp],
})

// CastOp is a view of a [Cast].
type CastOp struct{ *ir.Op }

// Verify checks that the cast yields something.
func (c CastOp) Verify() error {
	if c.NumResults() == 0 {
		return c.Errorf("needs at least one result")
	}
	return nil
}

// Source returns the cast whose results are exactly this one's operands, or nil.
func (c CastOp) Source() *ir.Op {
	inputs := c.Operands()
	if len(inputs) > 0 && inputs[0].IsResultOf(c.Def) && slices.Equal(inputs, inputs[0].Op().Results()) {
		return inputs[0].Op()
	}
	return nil
}

// Fold removes a cast that changes nothing, or that undoes the one before it.
func (c CastOp) Fold(f *ir.Folding) bool {
	for _, op := range [...]*ir.Op{c.Op, c.Source()} {
		if op == nil || !ir.SameTypes(op.Operands(), c.Results()) {
			continue
		}
		if isCycle := op.Operand(0).Op() == c.Op; !isCycle { // a graph region may have one
			return f.ToValues(op.Operands())
		}
	}
	return false
}
