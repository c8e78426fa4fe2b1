package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/analysis/liveness"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Who must free a buffer may depend on the path that the program took. So each buffer in a block has a flag, an i1 that
// says whether the block owns it. The flag travels with the buffer through branches and out of regions, and a block ends
// by freeing what it owns and does not pass on (ownership_exits.go):
//
//	%m = scf.if %c -> memref<2xf32> {          %m, %owned = scf.if %c -> (memref<2xf32>, i1) {
//	  %new = memref.alloc()                      %new = memref.alloc()
//	  scf.yield %new                             scf.yield %new, %true
//	} else { scf.yield %argument }             } else { scf.yield %argument, %false }
//	return                                     bufferization.dealloc (%m) if (%owned)
//	                                           return
//
// At any time, an allocation has one owner. A region owns nothing from outside it. A function owns none of its arguments,
// and its caller owns all that it returns. Buffers that the program takes charge of (custody.go) are never owned.
//
// Ops take part through their effects, [ir.Branch], [ir.RegionBranch], [ir.Call] and [ir.Callable].

var dynamicOwnership = passes.Option{
	Name: "private-function-dynamic-ownership", Kind: passes.Bool, Default: "false",
	Doc: "Let private functions return whether the caller owns each buffer, in place of a copy that it always owns.",
}

var insertDeallocations = &passes.Pass{
	Name: "ownership-based-buffer-deallocation",
	Summary: "Ends each block with a bufferization.dealloc of the buffers that it owns, and passes ownership on " +
		"with the others.",
	Options: []passes.Option{dynamicOwnership},
	Run:     runOwnership,
}

func runOwnership(r *passes.Run) error {
	var functions []*ir.Op
	visited := map[*ir.Op]bool{}
	for op := range r.Op.Walk() {
		if !isFunction(op) || !hasBody(op) {
			continue
		}
		if err := checkOwnable(op); err != nil {
			return err
		}
		functions, visited[op] = append(functions, op), true
	}
	program := newCustody(r.Op, &r.Symbols, trusted)
	flagged := map[*ir.Op]bool{}
	for _, function := range functions {
		flagged[function] = r.Bool(dynamicOwnership.Name) && mayChangeType(function, program, visited)
	}
	for _, function := range functions {
		r.Try("free-buffers", function, func() bool {
			o := owners{Run: r, program: program, flagged: flagged, flags: map[holding]*ir.Value{}, renamed: &ir.Mapping{}}
			o.visitRegion(function.Region(0))
			o.updateSignature(function)
			return true
		})
	}
	return nil
}

// checkOwnable refuses a function in which it is not clear who must free each buffer.
func checkOwnable(function *ir.Op) error {
	for op := range function.Walk() {
		_, hasKnownEffects := op.AppendOwnEffects(nil)
		givesBuffers := len(buffersAmong(op.Results())) > 0
		isManualFree := isManual(op) && onlyFrees(op)
		switch {
		case op.Is(bufferization.Dealloc), freesOperand(op) && !isManualFree:
			return op.Errorf("already frees a buffer; remove it, or run --%s first", markManual.Name)
		case givesBuffers && !hasKnownEffects && !ir.Implements[ir.Call](op.Def):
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

// owners is the work on one function.
type owners struct {
	*passes.Run
	program *custody
	flagged map[*ir.Op]bool // the functions that return flags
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

// returnsFlags reports whether a function, which may be nil, tells its callers which of its results they own.
func (o owners) returnsFlags(function *ir.Op) bool { return o.flagged[function] }

// mayChangeType reports whether the pass sees all calls of a function, and so can give it more results.
func mayChangeType(function *ir.Op, program *custody, visited map[*ir.Op]bool) bool {
	isUnseen := func(call *ir.Op) bool { return !visited[call.Enclosing(ir.IsolatedFromAbove)] }
	return !function.IsPublic() && !program.isAddressed[function] && !slices.ContainsFunc(program.calls[function], isUnseen)
}

func (o owners) updateSignature(function *ir.Op) {
	returns := control.Returns(function)
	if len(returns) == 0 || !o.returnsFlags(function) {
		return
	}
	signature := ir.Function(functionType(function).Inputs, ir.TypesOf(returns[0].Operands()))
	o.SetAttr(function, ir.FunctionTypeAttr, ir.NewType(signature))
	if dicts := function.ArrayAttr(ir.ResultAttrs); dicts != nil {
		ofFlags := slices.Repeat([]ir.Attr{ir.NewDict()}, len(signature.Results)-len(dicts))
		o.SetAttr(function, ir.ResultAttrs, ir.NewArray(slices.Concat(dicts, ofFlags)...))
	}
}

// visitRegion takes the blocks in reverse post-order, so that the flag of each buffer is known before its uses.
func (o owners) visitRegion(region *ir.Region) {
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
				o.visitRegion(inner)
			}
			o.At, o.Loc = ir.Before(op), op.Loc
			s.visit(op)
		}
	}
}

// hold notes a buffer that the block must free if a flag is true.
func (s *blockState) hold(buffer, flag *ir.Value) {
	s.flags[holding{buffer, s.block}] = flag
	s.held = append(s.held, buffer)
}

// flag returns whether the block owns a buffer, or nil if no one value says. It never owns one from outside its region.
func (s *blockState) flag(buffer *ir.Value) *ir.Value {
	if buffer.Region() != s.block.Region() {
		return s.constant(false)
	}
	return s.flags[holding{buffer, s.block}]
}

func (s *blockState) setFlags(buffers, flags []*ir.Value) {
	for i, buffer := range buffers {
		s.flags[holding{buffer, s.block}] = flags[i]
	}
}

// liveIn returns the buffers from other blocks that a block, or one after it, uses.
func (s *blockState) liveIn(block *ir.Block) []*ir.Value {
	return buffersAmong(s.renamed.GetAll(s.live.In[block]))
}

// enter takes over the buffers that earlier blocks have kept for this one, and adds a flag for each among its arguments.
func (s *blockState) enter() {
	s.At = ir.AtStart(s.block)
	for _, buffer := range s.liveIn(s.block) {
		if buffer.Region() == s.block.Region() && buffer.Block() != s.block {
			s.hold(buffer, s.flags[holding{buffer, buffer.Block()}])
		}
	}
	getsFlags := !s.block.IsEntry() || ir.Implements[ir.RegionBranch](s.block.Parent().Def)
	for _, arg := range buffersAmong(s.block.Args()) {
		if getsFlags {
			s.hold(arg, s.AddArg(s.block, ir.I1))
		} else {
			s.hold(arg, s.constant(false))
		}
	}
}

func (s *blockState) visit(op *ir.Op) {
	structured, isStructured := ir.As[ir.RegionBranch](op)
	switch {
	case op.NumSuccessors() > 0:
		s.branch(op)
	case op.Has(ir.Terminator):
		s.leave(op)
	case isStructured:
		entering := buffersAmong(structured.Flows(op, nil)[0].Inputs)
		s.addFlags(op, len(entering))
	case s.returnsFlags(s.program.namedCallee(op)):
		s.addFlags(op, 0)
	default:
		for _, result := range buffersAmong(op.Results()) {
			s.define(result)
		}
	}
}

// define works out whether the block owns the result of an op without regions.
func (s *blockState) define(buffer *ir.Value) {
	op := buffer.Op()
	switch {
	case s.program.isBorrowed(buffer):
		// It may be any of the buffers that the block holds, so it has no flag of its own.
	case ir.Implements[ir.Call](op.Def), isNewOnHeap(buffer) && !isManual(op):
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
		flag := s.flag(buffer)
		if common == nil || flag == nil || ir.MixedOf(flag) != ir.MixedOf(common) {
			return nil
		}
	}
	return common
}

// addFlags gives an op a flag after its results for each buffer among them. It
// also tells its regions that they don't own the buffers that they start with.
func (s *blockState) addFlags(op *ir.Op, entering int) {
	leaving := len(buffersAmong(op.Results()))
	if entering+leaving == 0 {
		return
	}
	flagTypes := slices.Repeat([]ir.Type{ir.I1}, leaving)
	remade := s.Remake(op, op.Operands(), append(ir.TypesOf(op.Results()), flagTypes...))
	if entering > 0 {
		s.At = ir.Before(remade)
		notOwned := slices.Repeat([]*ir.Value{s.constant(false)}, entering)
		inits := op.Def.Inputs[len(op.Def.Inputs)-1].Name // a loop's last operands start what it carries
		s.Modify(remade, func() { remade.SetInputs(inits, slices.Concat(remade.Inputs(inits), notOwned)...) })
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
