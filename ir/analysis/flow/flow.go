// Package flow solves sparse forward dataflow problems: it finds what holds of
// each value, and which blocks can run, by following branches, regions and calls.
//
// It is optimistic. A value has no fact until control reaches its definition,
// and a branch on a constant leads only one way. So it finds what one visit to each op would not:
//
//	%r = scf.for ... iter_args(%x = %c1) {     %x is 1 on entry,
//	  %y = arith.muli %x, %x                   so %y is 1,
//	  scf.yield %y                             so %x stays 1, and %r is 1
//	}
//
// An op waits in a worklist whenever its block is reached or the fact of an operand grows. Facts only grow, and one
// that keeps growing is given up on, so the list runs dry.
package flow

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// A Domain is a lattice of facts about values.
type Domain[Fact comparable] interface {
	// Unknown returns the fact that holds of any value like v.
	Unknown(v *ir.Value) Fact
	Join(a, b Fact, of *ir.Value) Fact
	// Transfer returns a fact for each result of an op that is not control flow, or nil if it knows none.
	Transfer(op *ir.Op, operands []Fact) []Fact
	// Argument returns the fact of a region's argument that no operand flows to, such as a loop's counter.
	Argument(arg *ir.Value, factOf func(*ir.Value) Fact) Fact
	// Constant returns the one value that a fact allows, or nil.
	Constant(fact Fact, of *ir.Value) ir.Attr
}

// A Solution holds the facts about everything within one op.
type Solution[Fact comparable] struct {
	domain Domain[Fact]
	facts  map[*ir.Value]state[Fact]
	live   map[*ir.Block]bool
	calls  *ir.CallGraph

	pending []*ir.Op
	queued  map[*ir.Op]bool
	// returned holds, for each function, the returns that have been reached.
	returned map[*ir.Op][]*ir.Op
}

type state[Fact any] struct {
	fact    Fact
	changes int
}

// maxChanges is how often a fact may grow before it is given up on, so that loops settle.
const maxChanges = 8

// Solve analyses what is within root.
func Solve[Fact comparable](root *ir.Op, domain Domain[Fact]) *Solution[Fact] {
	s := &Solution[Fact]{
		domain: domain, facts: map[*ir.Value]state[Fact]{}, live: map[*ir.Block]bool{},
		calls: ir.NewCallGraph(root), queued: map[*ir.Op]bool{}, returned: map[*ir.Op][]*ir.Op{},
	}
	if !root.Has(ir.IsolatedFromAbove) {
		for _, region := range root.Regions() {
			s.giveUp(region.Captures())
		}
	}
	s.enterBlindly(root)
	for ; len(s.pending) > 0; s.pending = s.pending[1:] {
		op := s.pending[0]
		delete(s.queued, op)
		if s.live[op.Block()] {
			s.visit(op)
		}
	}
	return s
}

// Of returns what holds of a value. reached is false if control never gets to it.
func (s *Solution[Fact]) Of(v *ir.Value) (fact Fact, reached bool) {
	known, reached := s.facts[v]
	return known.fact, reached
}

// Constant returns the constant that a value always is, or nil.
func (s *Solution[Fact]) Constant(v *ir.Value) ir.Attr {
	if fact, reached := s.Of(v); reached {
		return s.domain.Constant(fact, v)
	}
	return nil
}

func (s *Solution[Fact]) enqueue(op *ir.Op) {
	if !s.queued[op] {
		s.queued[op] = true
		s.pending = append(s.pending, op)
	}
}

func (s *Solution[Fact]) join(v *ir.Value, fact Fact) {
	old, known := s.facts[v]
	if known {
		fact = s.domain.Join(old.fact, fact, v)
		if fact == old.fact {
			return
		}
		if old.changes >= maxChanges {
			fact = s.domain.Unknown(v)
		}
	}
	s.facts[v] = state[Fact]{fact, old.changes + 1}
	for use := range v.Uses() {
		if s.live[use.Op.Block()] {
			s.enqueue(use.Op)
		}
	}
}

func (s *Solution[Fact]) giveUp(values []*ir.Value) {
	for _, v := range values {
		s.join(v, s.domain.Unknown(v))
	}
}

func (s *Solution[Fact]) pass(from, to []*ir.Value) {
	for i, v := range to {
		s.join(v, s.facts[from[i]].fact)
	}
}

func (s *Solution[Fact]) reach(block *ir.Block) {
	if block != nil && !s.live[block] {
		s.live[block] = true
		for op := range block.Ops() {
			s.enqueue(op)
		}
	}
}

// enterBlindly assumes that each region of an op may run with any arguments.
func (s *Solution[Fact]) enterBlindly(op *ir.Op) {
	for _, region := range op.Regions() {
		s.giveUp(region.Args())
		s.reach(region.Entry())
	}
}

func (s *Solution[Fact]) visit(op *ir.Op) {
	operands, constants := make([]Fact, op.NumOperands()), make([]ir.Attr, op.NumOperands())
	for i, v := range op.Operands() {
		known, reached := s.facts[v]
		if !reached {
			if !isUsedBeforeDefinition(v, op) {
				return // the op is visited again once v has a fact
			}
			s.giveUp([]*ir.Value{v}) // it may be part of a cycle, which would never get a fact
			known = s.facts[v]
		}
		operands[i], constants[i] = known.fact, s.domain.Constant(known.fact, v)
	}
	if op.NumSuccessors() > 0 {
		s.branch(op, constants)
		return
	}
	if ir.Implements[ir.RegionBranch](op.Def) {
		s.enterRegions(op, constants)
		return
	}
	if mayTerminate := op.Next() == nil && op.Def.Traits&(ir.Terminator|ir.Unregistered) != 0; mayTerminate {
		if understood := s.leave(op, constants); understood {
			return
		}
	}
	switch callee := s.calls.Callee(op); {
	case callee != nil:
		s.call(op, callee)
	case s.calls.IsClosed(op): // its body is reached by its calls
	default:
		s.enterBlindly(op)
		s.transfer(op, operands)
	}
}

// isUsedBeforeDefinition reports whether v is a result of user or of a later op of its block, as a graph region allows.
func isUsedBeforeDefinition(v *ir.Value, user *ir.Op) bool {
	isSiblingResult := v.Op() != nil && v.Block() == user.Block()
	return isSiblingResult && user.ParentRegion().IsGraph() && !v.Op().IsBefore(user)
}

func (s *Solution[Fact]) transfer(op *ir.Op, operands []Fact) {
	if op.NumResults() == 0 {
		return
	}
	facts := s.domain.Transfer(op, operands)
	if facts == nil {
		s.giveUp(op.Results())
	}
	for i, fact := range facts {
		s.join(op.Result(i), fact)
	}
}

func (s *Solution[Fact]) branch(op *ir.Op, constants []ir.Attr) {
	branch, known := ir.As[ir.Branch](op)
	taken := -1
	s.giveUp(op.Results())
	if known {
		taken = branch.Taken(constants)
	}
	for i, successor := range op.Successors() {
		if taken >= 0 && i != taken {
			continue
		}
		s.reach(successor)
		if known {
			s.pass(branch.Passed(i), successor.Args())
		} else {
			s.giveUp(successor.Args())
		}
	}
}

func (s *Solution[Fact]) follow(branch ir.RegionBranch, from *ir.Op, constants []ir.Attr) {
	for _, flow := range branch.Flows(from, constants) {
		if flow.To != nil {
			s.reach(flow.To.Entry())
		}
		s.pass(from.Operands()[min(flow.First, from.NumOperands()):], flow.Inputs)
	}
}

func (s *Solution[Fact]) enterRegions(op *ir.Op, constants []ir.Attr) {
	branch, _ := ir.As[ir.RegionBranch](op)
	fed := map[*ir.Value]bool{}
	for _, from := range ir.FlowSources(op) {
		if from.Has(ir.Unregistered) { // it may go anywhere
			s.enterBlindly(op)
			s.giveUp(op.Results())
			return
		}
		for _, flow := range branch.Flows(from, nil) {
			for _, v := range flow.Inputs {
				fed[v] = true
			}
		}
	}
	factOf := func(v *ir.Value) Fact { return s.facts[v].fact }
	for _, region := range op.Regions() {
		for _, arg := range region.Args() {
			if !fed[arg] {
				s.join(arg, s.domain.Argument(arg, factOf))
			}
		}
	}
	s.giveUp(slices.DeleteFunc(slices.Clone(op.Results()), func(v *ir.Value) bool { return fed[v] }))
	s.follow(branch, op, constants)
}

// leave follows a terminator out of its region, and reports whether it was one that it knows.
func (s *Solution[Fact]) leave(op *ir.Op, constants []ir.Attr) bool {
	parent := op.Parent()
	if branch, ok := ir.As[ir.RegionBranch](parent); ok && op.Has(ir.Terminator) {
		s.enterBlindly(op)
		s.follow(branch, op, constants)
		return true
	}
	if !ir.Implements[ir.Callable](parent.Def) {
		return false
	}
	if !slices.Contains(s.returned[parent], op) {
		s.returned[parent] = append(s.returned[parent], op)
	}
	for _, call := range s.calls.Calls(parent) {
		s.giveBack(op, call)
	}
	return !op.Has(ir.Unregistered)
}

func (s *Solution[Fact]) giveBack(exit, call *ir.Op) {
	if exit.Has(ir.ReturnLike) {
		s.pass(exit.Operands(), call.Results())
	} else {
		s.giveUp(call.Results())
	}
}

func (s *Solution[Fact]) call(op, callee *ir.Op) {
	site, _ := ir.As[ir.Call](op)
	s.reach(callee.Body())
	s.pass(site.Arguments(), callee.Body().Args())
	for _, exit := range s.returned[callee] {
		s.giveBack(exit, op)
	}
}
