package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/flow"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/passes"
)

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
	if len(op.Regions()) > 0 || !c.folding.Guess(op, guesses) {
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
	type key struct {
		entry *ir.Block
		value ir.Attr
		t     ir.Type
	}
	made := map[key]*ir.Value{}
	replace := func(owner *ir.Op, v *ir.Value) {
		if constantOf(v) == nil || v.Unused() {
			return
		}
		k := key{constantsBlock(v.Block()), constantOf(v), v.Type()}
		if ir.ConstantOf(v) != nil {
			if made[k] == nil && v.Block() == k.entry {
				made[k] = v // what is visited later comes after it
			}
			return
		}
		r.Try("replace-by-constant", owner, func() bool {
			r.At = ir.AtStart(k.entry)
			if made[k] == nil || v.Op() == nil && v.Block() == k.entry {
				made[k] = materialize(r, owner, k.value, k.t)
			}
			if made[k] == nil {
				return r.Decline("it is always %v, but no op makes that constant", k.value)
			}
			r.ReplaceUses(v, made[k])
			return true
		})
	}
	varies := func(v *ir.Value) bool { return constantOf(v) == nil }
	var visit func(parent *ir.Op)
	visit = func(parent *ir.Op) {
		for _, region := range parent.Regions() {
			for block := range region.Blocks() {
				for op := range block.Ops() {
					visit(op)
					for _, result := range op.Results() {
						replace(op, result)
					}
					if op.NumResults() > 0 && !slices.ContainsFunc(op.Results(), varies) {
						r.EraseIfDead(op)
					}
				}
				for _, arg := range block.Args() {
					replace(parent, arg)
				}
			}
		}
	}
	visit(r.Op)
	for op := range r.Op.Walk() {
		if op.Has(ir.ConstantLike) {
			r.EraseIfDead(op)
		}
	}
}

// constantsBlock returns the block whose start is the place for constants that a block uses.
func constantsBlock(block *ir.Block) *ir.Block {
	for parent := block.Parent(); parent.Def.Traits&(ir.IsolatedFromAbove|ir.Unregistered) == 0; parent = block.Parent() {
		block = parent.Block()
	}
	return block.Region().Entry()
}

func materialize(r *passes.Run, near *ir.Op, value ir.Attr, t ir.Type) *ir.Value {
	if v := r.Materialize(near, value, t); v != nil {
		return v
	}
	for _, dialect := range append(ir.Registry{arith.Dialect}, r.Manager.Registry.Dialects...) {
		if dialect.Constant == nil {
			continue
		}
		if op := dialect.Constant(&r.Builder, value, t); op != nil {
			return op.Result(0)
		}
	}
	return nil
}
