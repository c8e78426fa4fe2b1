package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	aliasing "github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/analysis/liveness"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

var dynamicOwnership = passes.Option{
	Name: "private-function-dynamic-ownership", Kind: passes.Bool, Default: "false",
	Doc: "Let private functions return whether the caller owns each buffer, in place of a copy that it always owns.",
}

// insertDeallocations frees every buffer once.
//
// Each buffer in a block has an i1 that says whether the block owns it, and so
// must free it. That flag travels with the buffer through branches and regions.
// A block ends by freeing what it owns and does not pass on. A function owns
// none of its arguments, and its caller owns all that it returns.
// Buffers that the program takes charge of (manual.go) are never owned.
var insertDeallocations = &passes.Pass{
	Name: "ownership-based-buffer-deallocation",
	Summary: "Ends each block with a bufferization.dealloc of the buffers that it owns, and passes ownership on " +
		"with the others.",
	Options: []passes.Option{dynamicOwnership},
	Run: func(r *passes.Run) error {
		functions := slices.DeleteFunc(ir.Collect(r.Op, fn.Func), func(op *ir.Op) bool { return op.Region(0).Empty() })
		for _, function := range functions {
			if err := checkOwnable(function); err != nil {
				return err
			}
		}
		program := newCustody(r.Op, &r.Symbols)
		for _, function := range functions {
			r.Try("free-buffers", function, func() bool {
				o := owners{Run: r, program: program, flags: map[holding]*ir.Value{}, renamed: &ir.Mapping{}}
				o.region(function.Region(0))
				o.updateSignature(fn.FuncOp{Op: function})
				return true
			})
		}
		return nil
	},
}

func checkOwnable(function *ir.Op) error {
	for op := range function.Walk() {
		_, knownEffects := op.AppendOwnEffects(nil)
		switch givesBuffers := slices.ContainsFunc(op.Results(), memref.Is); {
		case op.Is(bufferization.Dealloc), op.Is(memref.Realloc), op.Is(memref.Dealloc) && !isManual(op):
			return op.Errorf("already frees a buffer; remove it, or run --%s first", markManual.Name)
		case givesBuffers && !knownEffects && !ir.Implements[ir.Call](op.Def):
			return op.Errorf("has unknown effects, so it is not known who must free the buffer that it gives")
		case givesBuffers && len(op.Regions()) > 0 && !ir.Implements[ir.RegionBranch](op.Def):
			return op.Errorf("gives buffers, but does not say how they flow out of its regions")
		}
	}
	return nil
}

// A holding is a buffer as one block sees it.
type holding struct {
	buffer *ir.Value
	block  *ir.Block
}

type owners struct {
	*passes.Run
	program *custody
	// flags says whether a block owns a buffer. It has no entry where that depends on which of several it is.
	flags map[holding]*ir.Value
	// renamed maps the results that liveness knows to those of the ops that have replaced theirs.
	renamed *ir.Mapping
}

// A blockState is the work on one block.
type blockState struct {
	owners
	block *ir.Block
	live  liveness.Info
	// argTypes are those of the region's blocks before they got flags.
	argTypes map[*ir.Block][]ir.Type
	held     []*ir.Value // the buffers that the block may have to free
	// isRegrouped says that a dealloc has given their flags, so that several may own one allocation.
	isRegrouped bool
}

func (o owners) constant(value bool) *ir.Value {
	return arith.NewConstant(&o.Builder, ir.NewBool(value))
}

// returnsFlags reports whether a function tells its callers which of its results they own.
func (o owners) returnsFlags(function *ir.Op) bool {
	mayChangeType := function.Is(fn.Func) && !function.IsPublic() && !function.Region(0).Empty() && !o.program.isAddressed[function]
	return o.Bool(dynamicOwnership.Name) && mayChangeType
}

func (o owners) updateSignature(function fn.FuncOp) {
	if returns := control.Returns(function.Op); len(returns) > 0 && o.returnsFlags(function.Op) {
		o.SetAttr(function.Op, ir.FunctionTypeAttr,
			ir.NewType(ir.Function(function.FunctionType().Inputs, ir.TypesOf(returns[0].Operands()))))
	}
}

func (o owners) region(region *ir.Region) {
	rewrite.EraseUnreachableBlocks(o.Rewriter, region)
	live, argTypes := liveness.Of(region), map[*ir.Block][]ir.Type{}
	for block := range region.Blocks() {
		argTypes[block] = ir.TypesOf(block.Args())
	}
	for _, block := range slices.Backward(region.PostOrder()) {
		s := blockState{owners: o, block: block, live: live, argTypes: argTypes}
		s.enter()
		for op := range block.Ops() {
			for _, inner := range op.Regions() {
				o.region(inner)
			}
			o.At, o.Loc = ir.Before(op), op.Loc
			s.visit(op)
		}
	}
}

func (s *blockState) hold(buffer, flag *ir.Value) {
	s.flags[holding{buffer, s.block}], s.held = flag, append(s.held, buffer)
}

// flag returns whether the block owns a buffer, or nil if no one value says. It never owns one from outside its region.
func (s *blockState) flag(buffer *ir.Value) *ir.Value {
	if buffer.Region() != s.block.Region() {
		return s.constant(false)
	}
	return s.flags[holding{buffer, s.block}]
}

func (s *blockState) liveIn(block *ir.Block) []*ir.Value {
	return buffersAmong(s.renamed.GetAll(s.live.In[block]))
}

func (s *blockState) enter() {
	s.At = ir.AtStart(s.block)
	for _, buffer := range s.liveIn(s.block) {
		if buffer.Region() == s.block.Region() && buffer.Block() != s.block {
			s.hold(buffer, s.flags[holding{buffer, buffer.Block()}])
		}
	}
	for _, arg := range buffersAmong(s.block.Args()) {
		if s.block.IsEntry() && !ir.Implements[ir.RegionBranch](s.block.Parent().Def) {
			s.hold(arg, s.constant(false))
		} else {
			s.hold(arg, s.AddArg(s.block, ir.I1))
		}
	}
}

func (s *blockState) visit(op *ir.Op) {
	structured, isStructured := ir.As[ir.RegionBranch](op)
	switch {
	case op.Is(cf.Br):
		s.branch(op, s.setFlags)
	case op.Is(cf.CondBr):
		s.condBranch(cf.CondBrOp{Op: op})
	case op.NumSuccessors() > 0:
		s.otherBranch(op)
	case op.Has(ir.Terminator):
		s.leave(op)
	case isStructured:
		s.withFlags(op, len(buffersAmong(structured.Flows(op, nil)[0].Inputs)))
	case op.Is(fn.Call) && s.returnsFlags(s.program.callees[op][0]):
		s.withFlags(op, 0)
	default:
		for _, result := range buffersAmong(op.Results()) {
			s.define(result)
		}
	}
}

// define works out whether the block owns the result of an op without regions.
func (s *blockState) define(buffer *ir.Value) {
	op := buffer.Op()
	isNew := ir.Implements[ir.Call](op.Def) || aliasing.IsFresh(buffer) && !op.Is(memref.Alloca) && !isManual(op)
	switch {
	case s.program.isBorrowed(buffer):
	case isNew:
		s.hold(buffer, s.constant(!s.program.taken[buffer]))
	default:
		s.flags[holding{buffer, s.block}] = s.commonFlag(buffersAmong(op.Operands()))
	}
}

// commonFlag returns the ownership of a buffer that is one of the given ones, or a view of it.
func (s *blockState) commonFlag(buffers []*ir.Value) *ir.Value {
	if len(buffers) == 0 {
		return s.constant(false)
	}
	common := s.flag(buffers[0])
	for _, buffer := range buffers[1:] {
		if flag := s.flag(buffer); common == nil || flag == nil || ir.MixedOf(flag) != ir.MixedOf(common) {
			return nil
		}
	}
	return common
}

// withFlags gives an op a flag after its results for each buffer among them,
// and tells its regions that they don't own the buffers that they start with.
func (s *blockState) withFlags(op *ir.Op, entering int) {
	count := len(buffersAmong(op.Results()))
	if count+entering == 0 {
		return
	}
	remade := s.Remake(op, op.Operands(), append(ir.TypesOf(op.Results()), slices.Repeat([]ir.Type{ir.I1}, count)...))
	if entering > 0 {
		s.At = ir.Before(remade)
		inits, flags := op.Def.Inputs[len(op.Def.Inputs)-1].Name, slices.Repeat(one(s.constant(false)), entering)
		s.Modify(remade, func() { remade.SetInputs(inits, slices.Concat(remade.Inputs(inits), flags)...) })
	}
	for i, region := range op.Regions() {
		s.MoveRegion(region, remade.Region(i), nil)
	}
	results, flags := remade.Results()[:op.NumResults()], remade.Results()[op.NumResults():]
	for i, buffer := range buffersAmong(results) {
		s.hold(buffer, flags[i])
	}
	s.renamed.SetAll(op.Results(), results)
	s.Replace(op, results...)
}

// free inserts a dealloc of all that the block holds, but for what it retains, and returns
// whether it then owns each of those. guard, if not nil, adds a condition to each flag.
func (s *blockState) free(retained []*ir.Value, guard func(flag *ir.Value) *ir.Value) []*ir.Value {
	if len(s.held)+len(retained) == 0 {
		return nil
	}
	var bases, flags []*ir.Value
	for _, buffer := range s.held {
		flag := s.flag(buffer)
		if guard != nil {
			flag = guard(flag)
		}
		if !ir.StridedMemRef.Admits(buffer.Type()) {
			t := ir.MemRef(nil, memref.TypeOf(buffer).Elem, nil, memref.TypeOf(buffer).Space)
			buffer = memref.NewReinterpretCast(&s.Builder, t, buffer, shapes.Slice{Offsets: shapes.Repeat(0, 1)})
		}
		bases, flags = append(bases, memref.NewMetadata(&s.Builder, buffer).Base()), append(flags, flag)
	}
	var owned []*ir.Value
	for _, group := range s.independentGroups() {
		results := bufferization.NewDealloc(&s.Builder, bases[:group], flags[:group], retained).Results()
		bases, flags = bases[group:], flags[group:]
		if owned == nil {
			owned = slices.Clone(results)
			continue
		}
		for i, result := range results {
			owned[i] = s.Make(arith.OrI, owned[i], result)
		}
	}
	return owned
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
		isNew := buffer.Op() != nil && buffer.Block() == s.block
		if i == 0 || isNew && buffer.Op() != s.held[i-1].Op() {
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return lengths
}

func (s *blockState) setFlags(buffers, flags []*ir.Value) {
	for i, buffer := range buffers {
		s.flags[holding{buffer, s.block}] = flags[i]
	}
}

// branch frees what the target of a cf.br does not need, and passes a flag with each buffer.
// It shows the new flags of all that it retains to record.
func (s *blockState) branch(op *ir.Op, record func(buffers, flags []*ir.Value)) {
	passed := buffersAmong(op.Operands())
	retained := slices.Concat(passed, s.liveIn(op.Successor(0)))
	flags := s.free(retained, nil)
	record(retained, flags)
	s.Modify(op, func() { op.SetOperands(slices.Concat(op.Operands(), flags[:len(passed)])) })
}

// otherBranch ends a block with a branch whose conditions are not known. It keeps what any
// target needs, and frees the rest on each edge, in a new block.
func (s *blockState) otherBranch(op *ir.Op) {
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
		s.At = ir.Before(cf.NewBr(&s.Builder, target, edge.Args()...))
		s.branch(edge.Last(), func(_, _ []*ir.Value) {})
	}
}

func (s *blockState) condBranch(branch cf.CondBrOp) {
	condition := branch.Operand(0)
	guards := [2]func(*ir.Value) *ir.Value{
		func(flag *ir.Value) *ir.Value { return s.Make(arith.AndI, flag, condition) },
		func(flag *ir.Value) *ir.Value {
			return s.Make(arith.AndI, flag, s.Make(arith.XOrI, s.constant(true), condition))
		},
	}
	var retained, flags [2][]*ir.Value
	for side, guard := range guards {
		passed := buffersAmong(branch.Passed(side))
		retained[side] = slices.Concat(passed, s.liveIn(branch.Successor(side)))
		flags[side] = slices.Clone(s.free(retained[side], guard))
		withFlags := slices.Concat(branch.Passed(side), flags[side][:len(passed)])
		s.Modify(branch.Op, func() { branch.SetPassed(side, withFlags) })
	}
	for i, buffer := range retained[1] {
		if j := slices.Index(retained[0], buffer); j >= 0 {
			flags[1][i] = s.Make(arith.Select, condition, flags[0][j], flags[1][i])
		}
	}
	s.setFlags(retained[0], flags[0])
	s.setFlags(retained[1], flags[1])
}

// leave ends a block that leaves its region.
func (s *blockState) leave(op *ir.Op) {
	if op.Is(fn.Return) && !s.returnsFlags(op.Parent()) {
		for i, v := range op.Operands() {
			if memref.Is(v) && !isManualResult(op.Parent(), i) {
				s.SetOperand(op, i, s.owned(v))
			}
		}
		s.free(buffersAmong(op.Operands()), nil)
	} else if flags := s.free(buffersAmong(op.Operands()), nil); len(flags) > 0 {
		s.Modify(op, func() { op.SetOperands(slices.Concat(op.Operands(), flags)) })
	}
}

// owned returns a buffer if the block owns it, and else a clone.
func (s *blockState) owned(buffer *ir.Value) *ir.Value {
	clone := func() []*ir.Value { return one(s.MakeAs(bufferization.Clone, buffer.Type(), buffer)) }
	flag := s.flag(buffer)
	if choice := buffer.Op(); flag == nil && choice.Is(arith.Select) && s.flag(choice.Operand(1)) != nil &&
		s.flag(choice.Operand(2)) != nil {
		flag = s.Make(arith.Select, choice.Operand(0), s.flag(choice.Operand(1)), s.flag(choice.Operand(2)))
	}
	switch {
	case flag == nil:
		buffer = clone()[0]
	case ir.ConstantOf(flag) == ir.Attr(ir.NewBool(true)):
		return buffer
	default:
		same := one(buffer)
		buffer = scf.NewIf(&s.Builder, flag, ir.TypesOf(same), func() []*ir.Value { return same }, clone).Result(0)
	}
	s.hold(buffer, s.constant(true))
	return buffer
}
