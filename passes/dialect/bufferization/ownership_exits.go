package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/shapes"
)

// A block ends with a dealloc of all that it holds. That retains the buffers that are still needed: those that the
// terminator passes on, and those that later blocks use. Its results are their new flags:
//
//	cf.br ^next(%a)      becomes      %owned = bufferization.dealloc (%a, %b) if (%true, %true) retain (%a)
//	                                  cf.br ^next(%a, %owned)
//
// What is still needed depends on the way that control takes. So a choice of two ways has a dealloc for each, under its
// condition, and any other branch gets a block on each edge.

// branch ends a block with an op that has successors.
func (s *blockState) branch(op *ir.Op) {
	switch condition := conditionOf(op); {
	case isJump(op):
		s.setFlags(s.jump(op))
	case condition != nil:
		s.choose(op, condition)
	default:
		s.splitEdges(op)
	}
}

// isJump reports whether op always passes all its operands to one block.
func isJump(op *ir.Op) bool {
	return ir.Implements[ir.Branch](op.Def) && op.NumSuccessors() == 1 && control.FirstPassed(op, 0) == 0
}

// conditionOf returns the i1 by which op goes to its first successor and not its second, or nil if it is no such branch.
func conditionOf(op *ir.Op) *ir.Value {
	branch, isBranch := ir.As[ir.Branch](op)
	if !isBranch || op.NumSuccessors() != 2 || control.FirstPassed(op, 0) != 1 || op.Operand(0).Type() != ir.I1 {
		return nil
	}
	takenIf := func(value bool) int {
		constants := make([]ir.Attr, op.NumOperands())
		constants[0] = ir.NewBool(value)
		return branch.Taken(constants)
	}
	if takenIf(true) != 0 || takenIf(false) != 1 {
		return nil
	}
	return op.Operand(0)
}

// jump frees what the one successor of op does not need, and returns the rest with their flags.
func (s *blockState) jump(op *ir.Op) (retained, flags []*ir.Value) { return s.freeOnEdge(op, 0, nil) }

// freeOnEdge frees what a successor does not need, and passes a flag with each buffer that goes to it.
func (s *blockState) freeOnEdge(op *ir.Op, successor int, guard guard) (retained, flags []*ir.Value) {
	branch, _ := ir.As[ir.Branch](op)
	passed := buffersAmong(branch.Passed(successor))
	retained = slices.Concat(passed, s.liveIn(op.Successor(successor)))
	flags = s.free(retained, guard)
	withFlags := slices.Concat(branch.Passed(successor), flags[:len(passed)])
	s.Modify(op, func() { branch.SetPassed(successor, withFlags) })
	return retained, flags
}

// choose ends a block with a conditional branch. Of its two deallocs, only that of the way taken owns anything.
func (s *blockState) choose(op *ir.Op, condition *ir.Value) {
	ifTrue := func(flag *ir.Value) *ir.Value { return s.Make(arith.AndI, flag, condition) }
	ifFalse := func(flag *ir.Value) *ir.Value {
		return s.Make(arith.AndI, flag, s.Make(arith.XOrI, s.constant(true), condition))
	}
	trueBuffers, trueFlags := s.freeOnEdge(op, 0, ifTrue)
	falseBuffers, falseFlags := s.freeOnEdge(op, 1, ifFalse)
	for i, buffer := range falseBuffers {
		if both := slices.Index(trueBuffers, buffer); both >= 0 {
			falseFlags[i] = s.Make(arith.Select, condition, trueFlags[both], falseFlags[i])
		}
	}
	s.setFlags(trueBuffers, trueFlags)
	s.setFlags(falseBuffers, falseFlags)
}

// splitEdges ends a block with a branch whose conditions are not known. It keeps what any
// target needs, and frees the rest on each edge, in a new block.
func (s *blockState) splitEdges(op *ir.Op) {
	retained := buffersAmong(op.Operands())
	for _, target := range op.Successors() {
		retained = append(retained, s.liveIn(target)...)
	}
	s.setFlags(retained, s.free(retained, nil))
	s.held, s.isRegrouped = retained, true
	if len(retained) == 0 {
		return
	}
	for i, target := range op.Successors() {
		edge := s.AddBlock(op.ParentRegion(), s.argTypes[target]...)
		s.Modify(op, func() { op.SetSuccessor(i, edge) })
		s.At = ir.AtEnd(edge)
		onward := cf.NewBr(&s.Builder, target, edge.Args()...)
		s.At = ir.Before(onward)
		s.jump(onward)
	}
}

// leave ends a block that leaves its region.
func (s *blockState) leave(op *ir.Op) {
	if control.IsReturn(op) && !s.returnsFlags(op.Parent()) {
		s.returnOwned(op)
		return
	}
	flags := s.free(buffersAmong(op.Operands()), nil)
	if len(flags) > 0 {
		s.Modify(op, func() { op.SetOperands(slices.Concat(op.Operands(), flags)) })
	}
}

// returnOwned makes a function return only buffers that its caller may free.
func (s *blockState) returnOwned(ret *ir.Op) {
	for i, v := range ret.Operands() {
		if memref.Is(v) && !isManualResult(ret.Parent(), i) {
			s.SetOperand(ret, i, s.ownedOrClone(v))
		}
	}
	s.free(buffersAmong(ret.Operands()), nil)
}

// ownedOrClone returns a buffer if the block owns it, and else a clone.
func (s *blockState) ownedOrClone(buffer *ir.Value) *ir.Value {
	itself := func() []*ir.Value { return []*ir.Value{buffer} }
	clone := func() []*ir.Value { return []*ir.Value{s.MakeAs(bufferization.Clone, buffer.Type(), buffer)} }
	var owned *ir.Value
	switch flag := s.exactFlag(buffer); {
	case flag == nil:
		owned = clone()[0]
	case isTrue(flag):
		return buffer
	default:
		owned = scf.NewIf(&s.Builder, flag, []ir.Type{buffer.Type()}, itself, clone).Result(0)
	}
	s.hold(owned, s.constant(true))
	return owned
}

// exactFlag is like flag, but works out that of a choice between two buffers whose flags differ.
func (s *blockState) exactFlag(buffer *ir.Value) *ir.Value {
	flag := s.flag(buffer)
	choice, isChoice := ir.DefinedBy[arith.SelectOp](buffer)
	if flag != nil || !isChoice {
		return flag
	}
	ifTrue, ifFalse := s.flag(choice.TrueValue()), s.flag(choice.FalseValue())
	if ifTrue == nil || ifFalse == nil {
		return nil
	}
	return s.Make(arith.Select, choice.Condition(), ifTrue, ifFalse)
}

func isTrue(flag *ir.Value) bool { return ir.ConstantOf(flag) == ir.Attr(ir.NewBool(true)) }

// A guard adds a condition to a flag.
type guard func(flag *ir.Value) *ir.Value

// free inserts a dealloc of all that the block holds, but for what it retains, and returns
// whether it then owns each of those. The guard may be nil.
func (s *blockState) free(retained []*ir.Value, guard guard) (owned []*ir.Value) {
	if len(s.held)+len(retained) == 0 {
		return nil
	}
	var bases, flags []*ir.Value
	for _, buffer := range s.held {
		flag := s.flag(buffer)
		if guard != nil {
			flag = guard(flag)
		}
		flags = append(flags, flag)
		bases = append(bases, baseOf(&s.Builder, buffer))
	}
	for i, length := range s.independentGroups() {
		results := bufferization.NewDealloc(&s.Builder, bases[:length], flags[:length], retained).Results()
		bases, flags = bases[length:], flags[length:]
		if i == 0 {
			owned = slices.Clone(results)
			continue
		}
		for j, result := range results {
			owned[j] = s.Make(arith.OrI, owned[j], result)
		}
	}
	return owned
}

// baseOf returns the allocation that a buffer is a view of, which is what can be freed.
func baseOf(b *ir.Builder, buffer *ir.Value) *ir.Value {
	if t := memref.TypeOf(buffer); !ir.StridedMemRef.Admits(t) {
		scalar := ir.MemRef(nil, t.Elem, nil, t.Space)
		buffer = memref.NewReinterpretCast(b, scalar, buffer, shapes.Slice{Offsets: shapes.Repeat(0, 1)})
	}
	return memref.NewMetadata(b, buffer).Base()
}

// independentGroups divides the buffers that a block holds into runs, and returns their lengths.
//
// A dealloc compares each of its buffers with each other, which for many takes too long. It need not: what the block
// owns among the results of an op was allocated while that op ran, so it is none of the buffers that it owned before.
func (s *blockState) independentGroups() (lengths []int) {
	const few = 8
	if len(s.held) <= few || s.isRegrouped {
		return []int{len(s.held)}
	}
	for i, buffer := range s.held {
		isResult := buffer.Op() != nil && buffer.Block() == s.block
		if i == 0 || isResult && buffer.Op() != s.held[i-1].Op() {
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return lengths
}
