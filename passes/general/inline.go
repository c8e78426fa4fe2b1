package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// The inliner works from the leaves of the call graph up, so a callee is already inlined into and simplified when it
// is copied. Functions that call each other in a cycle are finished together, and calls among them stay.
//
// A callee of one block is copied to the place of the call. For any other, the caller's block is split there, and
// each return becomes a jump to the second half:
//
//	%r = call @f(%x)              cf.cond_br %x, ^a, ^b       the body of @f
//	use(%r)               =>    ^a: cf.br ^rest(%one)         was: return %one
//	                            ^b: cf.br ^rest(%two)
//	                            ^rest(%r): use(%r)
//
// An op may be valid in a function and not at the call, so the copy is verified, and undone if it fails.

// Inline replaces calls by the bodies of their callees.
var Inline = &passes.Pass{
	Name:    "inline",
	Summary: "Replaces calls by the body of the callee, callees first, and erases the private functions left unused.",
	On:      passes.Module,
	Options: []passes.Option{
		{
			Name: "default-pipeline", Kind: passes.String, Default: "canonicalize",
			Doc: "The passes that simplify each function before it is inlined.",
		},
		{
			Name: "inlining-threshold", Kind: passes.Int, Default: "-1",
			Doc: "The largest callee to inline, as a percentage of its caller's ops; -1 is any.",
		},
		{
			Name: "max-iterations", Kind: passes.Int, Default: "4",
			Doc: "How often to inline into a function, as simplifying it may reveal more callees.",
		},
	},
	Run: inline,
}

// maxCopiedOps keeps a tree of calls from growing without bound. A callee with one call only moves.
const maxCopiedOps = 20_000

type inliner struct {
	*passes.Run
	support  supports
	calls    *ir.CallGraph
	simplify passes.Pipeline
	// Tarjan's algorithm: when each function was entered, the earliest that it reaches, and those still open.
	entered, reaches map[*ir.Op]int
	open             []*ir.Op
	done             map[*ir.Op]bool
	size             map[*ir.Op]int
}

func inline(r *passes.Run) (err error) {
	in := &inliner{
		Run: r, support: supportOf(r), calls: ir.NewCallGraph(r.Op),
		entered: map[*ir.Op]int{}, reaches: map[*ir.Op]int{}, done: map[*ir.Op]bool{}, size: map[*ir.Op]int{},
	}
	in.simplify, err = r.Manager.Registry.ParsePipeline(r.Text("default-pipeline"))
	if err != nil {
		return err
	}
	functions := slices.DeleteFunc(slices.Collect(r.Op.Walk()), func(op *ir.Op) bool { return !isDefinedFunction(op) })
	for _, function := range functions {
		if err := in.visit(function); err != nil {
			return err
		}
	}
	eraseDeadSymbols(r, isDefinedFunction)
	return nil
}

func isDefinedFunction(op *ir.Op) bool {
	return ir.Implements[ir.Callable](op.Def) && !op.Region(0).Empty()
}

// visit inlines into a function's callees, and then into it and those that it is mutually recursive with.
func (in *inliner) visit(function *ir.Op) error {
	if in.entered[function] > 0 {
		return nil
	}
	in.entered[function] = len(in.entered) + 1
	in.reaches[function] = in.entered[function]
	first := len(in.open)
	in.open = append(in.open, function)
	for op := range function.Walk() {
		if callee := in.calls.Callee(op); callee != nil {
			if err := in.visit(callee); err != nil {
				return err
			}
			if !in.done[callee] {
				in.reaches[function] = min(in.reaches[function], in.reaches[callee])
			}
		}
	}
	if in.reaches[function] < in.entered[function] {
		return nil
	}
	cycle := in.open[first:]
	in.open = in.open[:first]
	for _, member := range cycle {
		if err := in.inlineInto(member); err != nil {
			return err
		}
	}
	for _, member := range cycle {
		in.done[member] = true
		in.size[member] = countOps(member)
	}
	return nil
}

func countOps(root *ir.Op) (count int) {
	for range root.Region(0).Walk() {
		count++
	}
	return count
}

func (in *inliner) inlineInto(function *ir.Op) error {
	copied := map[*ir.Op]bool{} // calls that came with a body: they were looked at there
	for round := int64(0); ; round++ {
		if err := in.NestedOn(function, in.simplify); err != nil || round == in.Int("max-iterations") {
			return err
		}
		changed := false
		callerSize := countOps(function)
		ops := slices.Collect(function.Walk())
		if !in.hasRoomToInline(ops, callerSize, copied) {
			return in.TooManyOps()
		}
		// From the end, so that splitting a block moves each op once.
		for _, op := range slices.Backward(ops) {
			if call, ok := ir.As[ir.Call](op); ok && call.Callee() != nil && !copied[op] {
				copied[op] = true
				inline := func() bool { return in.inlineCall(op, call, callerSize, copied) }
				changed = in.Try("inline-call", op, inline) || changed
			}
		}
		if !changed {
			return nil
		}
	}
}

// hasRoomToInline foresees whether the calls among ops keep to the limit on new ops, which takes long to reach by copying.
func (in *inliner) hasRoomToInline(ops []*ir.Op, callerSize int, copied map[*ir.Op]bool) bool {
	if in.Control != nil {
		return true // it may hold back any call
	}
	fits := func(counts func(op, callee *ir.Op) bool) bool {
		copies := 0
		for _, op := range ops {
			call, isCall := ir.As[ir.Call](op)
			if !isCall || call.Callee() == nil || copied[op] {
				continue
			}
			callee := in.Symbols.Resolve(op, call.Callee())
			if in.size[callee] > 0 && counts(op, callee) {
				copies += in.size[callee] - 1 // its return is not copied
			}
			if !in.HasRoomFor(copies) {
				return false
			}
		}
		return true
	}
	// Looking for obstacles takes time, and is needless if even all the callees fit.
	all := func(_, _ *ir.Op) bool { return true }
	unhindered := func(op, callee *ir.Op) bool { return in.obstacle(op, callee, callerSize) == "" }
	return fits(all) || fits(unhindered)
}

// noInline marks a call or a function, of any dialect, that is to stay as it is.
const noInline = "no_inline"

// obstacle says why a call can't be inlined, or returns "".
func (in *inliner) obstacle(op, callee *ir.Op, callerSize int) string {
	switch {
	case callee == nil || callee.Region(0).Empty():
		return "the callee has no body here"
	case !ir.HasFinalBody(callee):
		return "the linker may replace the callee"
	case !in.done[callee]:
		return "the callee leads back to this function"
	case op.HasAttr(noInline) || callee.HasAttr(noInline):
		return "it is marked no_inline"
	case callee.Parent() != op.Enclosing(ir.SymbolTable):
		return "the callee's symbols belong to another module"
	case !in.support.passesPlainly(op, callee):
		return "the callee's arguments are not passed plainly"
	case in.isTooLarge(callee, callerSize):
		return "the callee is too large"
	case !isStraight(callee) && !ir.Implements[ir.Callable](op.Parent().Def):
		return "the callee has several blocks, and the region of the call may have only one"
	case !isStraight(callee) && in.support.jumpFor(callee) == nil:
		return "the callee has several blocks, and no dialect has a jump to join them"
	}
	runsOnce := op.Block().IsEntry() && op.Parent().Has(ir.IsolatedFromAbove)
	for nested := range callee.Walk() {
		if nested.Has(ir.Unregistered) {
			return "the callee has an op of an unknown dialect"
		}
		if !runsOnce && allocatesOnStack(nested) {
			return "the callee allocates on the stack, which would pile up if the call is in a loop"
		}
	}
	return ""
}

func (in *inliner) isTooLarge(callee *ir.Op, callerSize int) bool {
	percentage := int(in.Int("inlining-threshold"))
	if percentage >= 0 && 100*in.size[callee] > percentage*callerSize {
		return true
	}
	return in.size[callee] > maxCopiedOps && len(in.calls.Calls(callee)) > 1
}

func allocatesOnStack(op *ir.Op) bool {
	allocation, ok := ir.As[ir.StackAllocation](op)
	return ok && allocation.IsOnStack()
}

func isStraight(function *ir.Op) bool {
	return function.Region(0).HasOneBlock() && function.Body().Last().Has(ir.ReturnLike)
}

func (in *inliner) inlineCall(op *ir.Op, call ir.Call, callerSize int, copied map[*ir.Op]bool) bool {
	callee := in.Symbols.Resolve(op, call.Callee())
	if why := in.obstacle(op, callee, callerSize); why != "" {
		return in.Remark(op, "is not inlined: %s", why)
	}
	var made []*ir.Op
	return in.Atomically(func() bool {
		stop := in.Listen(ir.ListenerFunc(func(event ir.Event) {
			if event.Kind == ir.OpInserted {
				made = slices.AppendSeq(made, event.Op.Walk())
			}
		}))
		in.splice(op, call.Arguments(), callee)
		stop()
		for _, copy := range made {
			// An affine symbol of the callee may be no symbol where the call stood.
			if copy.Block() != nil && ir.VerifyOp(copy) != nil {
				return in.Remark(op, "is not inlined: the callee's '%s' would not be valid here", copy.Name())
			}
			copied[copy] = true
			copy.Loc = copy.Loc.CalledFrom(op.Loc)
		}
		return true
	})
}

// splice puts a copy of the callee's body in place of a call.
func (in *inliner) splice(op *ir.Op, args []*ir.Value, callee *ir.Op) {
	if isStraight(callee) {
		in.Replace(op, in.CloneBody(callee.Body(), args, nil)...)
		return
	}
	jump := in.support.jumpFor(callee)
	head := op.Block()
	rest := in.SplitBlock(ir.After(op))
	for _, result := range op.Results() {
		in.AddArg(rest, result.Type())
	}
	var m ir.Mapping
	m.SetAll(callee.Body().Args(), args)
	in.CloneRegion(callee.Region(0), head.Region(), rest, &m)
	for block := head.Next(); block != rest; block = block.Next() {
		if exit := block.Last(); exit.Has(ir.ReturnLike) {
			in.At = ir.Before(exit)
			in.ReplaceWith(exit, in.Create(jump, ir.State{Operands: exit.Operands(), Successors: []*ir.Block{rest}}))
		}
	}
	in.Replace(op, rest.Args()...)
	in.InlineBlock(head.Next(), ir.AtEnd(head))
}
