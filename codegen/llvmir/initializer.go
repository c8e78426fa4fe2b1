package llvmir

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// In LLVM IR a global starts as one constant expression, where MLIR has a region of ops. Each op
// becomes a part of that expression, and a chain of insertions becomes one aggregate:
//
//	%0 = llvm.mlir.zero : !llvm.struct<(ptr, i32)>
//	%1 = llvm.mlir.addressof @g : !llvm.ptr              { ptr @g, i32 zeroinitializer }
//	%2 = llvm.insertvalue %1, %0[0] : ...

// A tree is a constant under construction: its text, with some members replaced.
type tree struct {
	text     string
	replaced map[int64]*tree
}

// with returns the tree with one member replaced. If isSpent, nothing needs c any more, so it is changed in place.
func (c *tree) with(position []int64, member *tree, isSpent bool) *tree {
	if len(position) == 0 {
		return member
	}
	changed := c
	if !isSpent || c.replaced == nil {
		changed = &tree{c.text, map[int64]*tree{}}
		maps.Copy(changed.replaced, c.replaced)
	}
	changed.replaced[position[0]] = c.member(position[0]).with(position[1:], member, false)
	return changed
}

func (c *tree) member(i int64) *tree { return cmp.Or(c.replaced[i], &tree{text: c.text}) }

func (t *translator) treeText(typ ir.Type, c *tree) string {
	if c.replaced == nil {
		return c.text
	}
	if !slices.Contains([]string{"zeroinitializer", "undef", "poison"}, c.text) {
		t.fail("inserts into a constant that has a value already, which has no translation")
	}
	if array, ok := typ.(*llvm.ArrayType); ok && !t.canRepeat(array.Len) {
		return ""
	}
	return t.aggregate(typ, func(i int, member ir.Type) string { return t.treeText(member, c.member(int64(i))) })
}

// initializer returns the constant expression that the body of a global computes.
func (t *translator) initializer(body *ir.Block) string {
	trees := map[*ir.Value]*tree{}
	for t.op = range body.Ops() {
		text, ok := t.literal()
		switch t.op.Def {
		case llvm.Return:
			return t.treeText(t.op.Operand(0).Type(), trees[t.op.Operand(0)])
		case llvm.InsertValue:
			insert := llvm.InsertValueOp{Op: t.op}
			container := insert.Container()
			isSpent := container.IsResultOf(llvm.InsertValue) && container.SoleUse() != nil
			trees[t.op.Result(0)] = trees[container].with(insert.Position(), trees[insert.Value()], isSpent)
			continue
		case llvm.GEP, llvm.PtrToInt, llvm.IntToPtr, llvm.Bitcast, llvm.Trunc, llvm.AddrSpaceCast:
			text, ok = fmt.Sprintf("%s (%s)", t.mnemonic(), t.operands()), true
		}
		if !ok {
			t.fail("is not a constant in LLVM IR, so a global can't start with it")
			break
		}
		t.values[t.op.Result(0)] = text
		trees[t.op.Result(0)] = &tree{text: text}
	}
	return ""
}
