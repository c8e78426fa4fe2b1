package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/flow"
	"github.com/irscope/irscope/passes"
)

// Sparse conditional constant propagation is optimistic: a block is unreachable, and a value has no fact, until the
// solver of package flow finds otherwise. So it sees what folding alone can't, such as a value that goes round a loop:
//
//	%r = scf.for ... iter_args(%x = %c1) {
//	  %y = arith.muli %x, %x                    =>   %r, %x and %y are all 1
//	  scf.yield %y
//	}
//
// The ops' own folds say what they give for constant operands. They only guess: nothing changes until all is solved.

// SCCP propagates constants through branches, regions and calls.
var SCCP = &passes.Pass{
	Name:    "sccp",
	Summary: "Finds the values that are constant on every path that can run, and replaces them.",
	Run: func(r *passes.Run) error {
		ReplaceConstants(r, flow.Solve(r.Op, &constants{}).Constant)
		return nil
	},
}

// A constant is the fact that a value is always the same. The zero constant says that it varies.
type constant struct{ value ir.Attr }

type constants struct{ folding ir.Folding }

func (*constants) Unknown(*ir.Value) constant                            { return constant{} }
func (*constants) Argument(*ir.Value, func(*ir.Value) constant) constant { return constant{} }
func (*constants) Constant(c constant, _ *ir.Value) ir.Attr              { return c.value }

func (*constants) Join(a, b constant, _ *ir.Value) constant {
	if a == b {
		return a
	}
	return constant{}
}

func (c *constants) Transfer(op *ir.Op, operands []constant) []constant {
	guesses := make([]ir.Attr, len(operands))
	for i, operand := range operands {
		guesses[i] = operand.value
	}
	if len(op.Regions()) > 0 {
		return nil
	}
	folds := c.folding.Guess(op, guesses)
	if !folds {
		return nil
	}
	results := make([]constant, op.NumResults())
	for i, folded := range c.folding.Results {
		if at := slices.Index(op.Operands(), folded.Value); at >= 0 {
			results[i] = operands[at]
		} else if folded.Value != nil {
			results[i].value = ir.ConstantOf(folded.Value)
		} else {
			results[i].value = folded.Attr
		}
	}
	return results
}

// ReplaceConstants replaces each value within r.Op for which an analysis has
// found a constant, and erases the ops that this leaves dead.
func ReplaceConstants(r *passes.Run, constantOf func(*ir.Value) ir.Attr) {
	c := constantReplacer{Run: r, constantOf: constantOf, made: map[constantKey]*ir.Value{}}
	c.visit(r.Op)
	for op := range r.Op.Walk() {
		if op.Has(ir.ConstantLike) {
			r.EraseIfDead(op)
		}
	}
}

type constantReplacer struct {
	*passes.Run
	constantOf func(*ir.Value) ir.Attr
	made       map[constantKey]*ir.Value
}

// A constantKey names a constant that the values of one function share.
type constantKey struct {
	entry *ir.Block
	value ir.Attr
	t     ir.Type
}

func (c *constantReplacer) visit(parent *ir.Op) {
	varies := func(v *ir.Value) bool { return c.constantOf(v) == nil }
	for _, region := range parent.Regions() {
		for block := range region.Blocks() {
			for op := range block.Ops() {
				c.visit(op)
				for _, result := range op.Results() {
					c.replace(op, result)
				}
				if op.NumResults() > 0 && !slices.ContainsFunc(op.Results(), varies) {
					c.EraseIfDead(op)
				}
			}
			for _, arg := range block.Args() {
				c.replace(parent, arg)
			}
		}
	}
}

// replace replaces one value, a result or a block argument of owner, if it is constant.
func (c *constantReplacer) replace(owner *ir.Op, v *ir.Value) {
	value := c.constantOf(v)
	if value == nil || v.Unused() {
		return
	}
	key := constantKey{constantsBlock(v.Block()), value, v.Type()}
	isInEntry := v.Block() == key.entry
	if ir.ConstantOf(v) != nil {
		if c.made[key] == nil && isInEntry {
			c.made[key] = v // what is visited later comes after it
		}
		return
	}
	c.Try("replace-by-constant", owner, func() bool {
		c.At = ir.AtStart(key.entry)
		// The entry's arguments are visited last, but may be used before the constants that were found in it.
		isEntryArg := v.Op() == nil && isInEntry
		if c.made[key] == nil || isEntryArg {
			c.made[key] = materialize(c.Run, owner, value, key.t)
		}
		if c.made[key] == nil {
			return c.Decline("it is always %v, but no op makes that constant", value)
		}
		c.ReplaceUses(v, c.made[key])
		return true
	})
}

// constantsBlock returns the block whose start is the place for constants that a block uses.
func constantsBlock(block *ir.Block) *ir.Block {
	for parent := block.Parent(); parent.Def.Traits&(ir.IsolatedFromAbove|ir.Unregistered) == 0; parent = block.Parent() {
		block = parent.Block()
	}
	return block.Region().Entry()
}

// materialize makes a constant in the dialect of the op near it, or else in the first that can. It may return nil.
func materialize(r *passes.Run, near *ir.Op, value ir.Attr, t ir.Type) *ir.Value {
	if v := r.Materialize(near, value, t); v != nil {
		return v
	}
	for _, dialect := range r.Manager.Registry.Dialects {
		if dialect.Constant == nil {
			continue
		}
		if op := dialect.Constant(&r.Builder, value, t); op != nil {
			return op.Result(0)
		}
	}
	return nil
}
