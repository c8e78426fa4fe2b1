package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
)

// Every structured op forwards values: its own operands and those of its terminators become the arguments of its
// regions and its results, which this file calls its inputs. Three patterns on that graph serve all the ops:
//
//	%r:2 = scf.for ... iter_args(%x = %a, %y = %b) {        %r = scf.for ... iter_args(%y = %b) {
//	  scf.yield %x, f(%x, %y)                          =>     scf.yield f(%a, %y)
//	}                                                       }
//
// Here %x and %r#0 can only be %a. The first two patterns only redirect uses, and the third then removes
// the inputs that are left unused.

var forwardsValues = rewrite.OneOf(scf.For, scf.If, scf.While, scf.ExecuteRegion, scf.IndexSwitch)

// flowPatterns simplify the results and region arguments that values are forwarded to: an op's inputs, for short.
var flowPatterns = []*rewrite.Pattern{
	{
		Name: "forwarded-one-value", RootIf: forwardsValues, Apply: forwardedOneValue,
		Doc: "Use the one value from outside that a result or region argument can be.",
	},
	{
		Name: "forwarded-twice", RootIf: forwardsValues, Apply: forwardedTwice,
		Doc: "Of two results or region arguments that always receive the same, use the first.",
	},
	{
		Name: "forwarded-unused", RootIf: forwardsValues, Apply: forwardedUnused,
		Doc: "Remove unused results and region arguments, with what is forwarded to them.",
	},
}

// A forwarding lists an op's inputs, and the operands that each may receive.
type forwarding struct {
	inputs  []*ir.Value
	sources map[*ir.Value][]*ir.Use
}

func forwardingOf(op *ir.Op) (f forwarding) {
	if op.NumResults() == 0 && op.Def != scf.While {
		return f
	}
	f.sources = map[*ir.Value][]*ir.Use{}
	branch, _ := ir.As[ir.RegionBranch](op)
	add := func(from *ir.Op) {
		flows := branch.Flows(from, nil)
		if op.Def == scf.For { // a known number of trips must not hide what is tied together
			flows = ir.CountedFlows(op, from, scf.ForControls, 0, false)
		}
		for _, flow := range flows {
			for i, input := range flow.Inputs {
				if f.sources[input] == nil {
					f.inputs = append(f.inputs, input)
				}
				f.sources[input] = append(f.sources[input], from.Use(flow.First+i))
			}
		}
	}
	add(op)
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if last := block.Last(); last.Def == scf.Yield || last.Def == scf.Condition {
				add(last)
			}
		}
	}
	return f
}

func (f forwarding) isInput(v *ir.Value) bool { return f.sources[v] != nil }

// receiveAlike reports whether two inputs get the same value from each place.
func (f forwarding) receiveAlike(x, y *ir.Value) bool {
	return slices.EqualFunc(f.sources[x], f.sources[y], func(a, b *ir.Use) bool { return a.Value() == b.Value() })
}

// origins returns, for each input, the one value other than an input that reaches it, or nil if several do.
func (f forwarding) origins() map[*ir.Value]*ir.Value {
	origins := map[*ir.Value]*ir.Value{}
	receivers := map[*ir.Value][]*ir.Value{}
	// An input changes at most twice, from no origin to one and then to several, so this ends.
	var reach func(input, origin *ir.Value)
	reach = func(input, origin *ir.Value) {
		if earlier, reached := origins[input]; reached {
			if earlier == origin || earlier == nil {
				return
			}
			origin = nil
		}
		origins[input] = origin
		for _, next := range receivers[input] {
			reach(next, origin)
		}
	}
	for _, input := range f.inputs {
		for _, use := range f.sources[input] {
			receivers[use.Value()] = append(receivers[use.Value()], input)
		}
	}
	for _, input := range f.inputs {
		for _, use := range f.sources[input] {
			if !f.isInput(use.Value()) {
				reach(input, use.Value())
			}
		}
	}
	return origins
}

func forwardedOneValue(rw *rewrite.Rewriter, op *ir.Op) bool {
	f := forwardingOf(op)
	origins := f.origins()
	changed := false
	for _, input := range f.inputs {
		origin := origins[input]
		comesFromOutside := origin != nil && !op.Encloses(origin)
		if comesFromOutside && !input.Unused() {
			rw.ReplaceUses(input, origin)
			changed = true
		}
	}
	return changed || rw.Decline("each result and argument may receive several values, or one from within")
}

func forwardedTwice(rw *rewrite.Rewriter, op *ir.Op) bool {
	// Only inputs that are alike in this need be compared in full.
	type likeness struct {
		block       *ir.Block
		first, last *ir.Value
	}
	f := forwardingOf(op)
	candidates := map[likeness][]*ir.Value{}
	changed := false
	for _, input := range f.inputs {
		sources := f.sources[input]
		key := likeness{input.Block(), sources[0].Value(), sources[len(sources)-1].Value()}
		twin := slices.IndexFunc(candidates[key], func(other *ir.Value) bool { return f.receiveAlike(input, other) })
		if twin < 0 {
			candidates[key] = append(candidates[key], input)
		} else if !input.Unused() {
			rw.ReplaceUses(input, candidates[key][twin])
			changed = true
		}
	}
	return changed || rw.Decline("no two results or arguments receive the same values")
}

// unneededOperands returns the operands that reach only unused inputs, and the terminators that have some.
func (f forwarding) unneededOperands(op *ir.Op) (unneeded map[*ir.Use]bool, terminators []*ir.Op) {
	// One operand may reach two inputs, as a yield's reaches both the next trip and the result. Those can only go together.
	needed := map[*ir.Use]bool{}
	for _, input := range f.inputs {
		if input.Unused() {
			continue
		}
		for _, use := range f.sources[input] {
			needed[use] = true
		}
	}
	unneeded = map[*ir.Use]bool{}
	for _, input := range f.inputs {
		if slices.ContainsFunc(f.sources[input], func(use *ir.Use) bool { return needed[use] }) {
			continue
		}
		for _, use := range f.sources[input] {
			unneeded[use] = true
			if use.Op != op && !slices.Contains(terminators, use.Op) {
				terminators = append(terminators, use.Op)
			}
		}
	}
	return unneeded, terminators
}

func forwardedUnused(rw *rewrite.Rewriter, op *ir.Op) bool {
	f := forwardingOf(op)
	unneeded, terminators := f.unneededOperands(op)
	if len(unneeded) == 0 {
		return rw.Decline("each result is used, or tied to an argument that is")
	}
	remaining := func(user *ir.Op) (operands []*ir.Value) {
		for i, v := range user.Operands() {
			if !unneeded[user.Use(i)] {
				operands = append(operands, v)
			}
		}
		return operands
	}
	isDropped := func(input *ir.Value) bool { return f.isInput(input) && unneeded[f.sources[input][0]] }
	kept := slices.DeleteFunc(slices.Clone(op.Results()), isDropped)
	remade := rw.RemakeWithRegions(op, remaining(op), ir.TypesOf(kept))
	for _, region := range remade.Regions() {
		if !region.Empty() {
			rw.EraseArgs(region.Entry(), isDropped)
		}
	}
	for _, terminator := range terminators {
		rw.SetOperands(terminator, remaining(terminator))
	}
	results := make([]*ir.Value, op.NumResults())
	for i, result := range kept {
		results[result.Index()] = remade.Result(i)
	}
	return rw.Replace(op, results...)
}
