// Package cf defines unstructured control flow: branches between blocks.
package cf

import "github.com/irscope/irscope/ir"

var ops ir.OpList

// Dialect is the cf dialect.
var Dialect = ir.NewDialect(ir.Dialect{Name: "cf", Summary: "Branches between blocks.", Ops: &ops})

// Assert stops the program if a condition is false.
var Assert = ops.Add(&ir.OpDef{
	Name:    "cf.assert",
	Summary: "Stops the program with a message if the condition is false.",
	Inputs:  []ir.Param{{Name: "condition", Type: ir.BoolOnly}},
	Attrs:   []ir.AttrParam{{Name: "msg", Kind: ir.StringKind}},
	Format:  "$condition `,` $msg attr-dict",
	View:    ir.ViewAs[AssertOp],
})

// AssertOp is a view of an [Assert].
type AssertOp struct{ *ir.Op }

// Effects counts stopping the program as a write, so that the op keeps its place.
func (AssertOp) Effects() []ir.Effect { return []ir.Effect{{Kind: ir.Write}} }

// Br jumps to a block.
var Br = ops.Add(&ir.OpDef{
	Name:       "cf.br",
	Summary:    "Jumps to a block, with values for its arguments.",
	Inputs:     []ir.Param{{Name: "passed", Arity: ir.Variadic}},
	Successors: []ir.Param{{Name: "dest"}},
	Traits:     ir.Pure | ir.Terminator,
	Format:     "$dest (`(` $passed^ `:` type($passed) `)`)? attr-dict",
	View:       ir.ViewAs[BrOp],
})

// BrOp is a view of a [Br], or of any op that passes all its operands to its one successor.
type BrOp struct{ *ir.Op }

// NewBr inserts a jump.
func NewBr(b *ir.Builder, dest *ir.Block, passed ...*ir.Value) *ir.Op {
	return b.Create(Br, ir.State{Operands: passed, Successors: []*ir.Block{dest}})
}

func (br BrOp) Passed(int) []*ir.Value              { return br.Operands() }
func (br BrOp) SetPassed(_ int, values []*ir.Value) { br.SetOperands(values) }
func (br BrOp) Taken([]ir.Attr) int                 { return 0 }

// CondBr jumps to one of two blocks.
var CondBr = ops.Add(&ir.OpDef{
	Name:    "cf.cond_br",
	Summary: "Jumps to the first block if the condition is true, and else to the second.",
	Inputs: []ir.Param{
		{Name: "condition", Type: ir.BoolOnly},
		{Name: "ifTrue", Arity: ir.Variadic},
		{Name: "ifFalse", Arity: ir.Variadic},
	},
	Attrs:      []ir.AttrParam{{Name: "branch_weights", Kind: ir.I32Array, Optional: true}},
	Successors: []ir.Param{{Name: "trueDest"}, {Name: "falseDest"}},
	Traits:     ir.Pure | ir.Terminator,
	Format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` $trueDest (`(` $ifTrue^ `:` type($ifTrue) `)`)? `,`" +
		"$falseDest (`(` $ifFalse^ `:` type($ifFalse) `)`)? attr-dict",
	View: ir.ViewAs[CondBrOp],
})

// CondBrOp is a view of a [CondBr], or of any op with the same three inputs.
type CondBrOp struct{ *ir.Op }

// NewCondBr inserts a two-way branch.
func NewCondBr(b *ir.Builder, condition *ir.Value, then *ir.Block, ifTrue []*ir.Value, otherwise *ir.Block,
	ifFalse []*ir.Value) *ir.Op {
	return b.Create(CondBr, ir.State{
		Groups:     [][]*ir.Value{{condition}, ifTrue, ifFalse},
		Successors: []*ir.Block{then, otherwise},
	})
}

func (br CondBrOp) Passed(successor int) []*ir.Value { return br.InputGroup(1 + successor) }

func (br CondBrOp) SetPassed(successor int, values []*ir.Value) {
	br.SetInputs(br.Def.Inputs[1+successor].Name, values...)
}

func (br CondBrOp) Taken(constants []ir.Attr) int {
	if condition, ok := constants[0].(*ir.IntAttr); ok {
		return 1 - int(condition.Int64())
	}
	return -1
}

func (br CondBrOp) Verify() error {
	weights := br.BranchWeights()
	areUsable := len(weights) == 2 && (weights[0] != 0 || weights[1] != 0)
	if len(weights) > 0 && !areUsable {
		return br.Errorf("needs a weight for each of its two successors, and not both zero, but has %v", weights)
	}
	return nil
}
