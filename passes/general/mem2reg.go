package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Mem2Reg turns stack slots into values.
var Mem2Reg = &passes.Pass{
	Name: "mem2reg",
	Summary: "Replaces a stack slot that is only loaded and stored by the values themselves, " +
		"with block arguments where paths meet.",
	Options: []passes.Option{{
		Name: "region-simplify", Kind: passes.String,
		Doc: "Accepted as in mlir-opt; promotion leaves nothing to simplify.",
	}},
	Run: passes.Local(func(r *passes.Run) {
		p := promoter{Run: r, frontiers: map[*ir.Region]map[*ir.Block][]*ir.Block{}}
		// Promoting a slot that held the address of another may free that one.
		for changed := true; changed; {
			changed = false
			for _, op := range slices.Collect(r.Op.Walk()) {
				if t := slotType(op); t != nil {
					changed = r.Try("promote-slot", op, func() bool { return p.promote(op, t) }) || changed
				}
			}
		}
	}),
}

// slotType returns the type of the one value that an op allocates on the stack, or nil.
func slotType(op *ir.Op) ir.Type {
	switch {
	case op.Is(memref.Alloca) && ir.ShapeOf(op.Type()).IsStatic() && ir.ShapeOf(op.Type()).Count() == 1:
		return ir.ElemOf(op.Type())
	case op.Is(llvm.Alloca) && ir.IsConstantInt(op.Operand(0), 1):
		return op.TypeAttr("elem_type")
	}
	return nil
}

// accessed returns the value that a use of a slot loads or stores, or nil if it does something else.
func accessed(use *ir.Use) *ir.Value {
	op := use.Op
	if access, ok := ir.As[llvm.AccessOp](op); ok && (op.Is(llvm.Load) || op.Is(llvm.Store)) && !access.IsPlain() {
		return nil
	}
	switch {
	case op.Is(memref.Load) || op.Is(llvm.Load):
		return op.Result(0)
	case (op.Is(memref.Store) || op.Is(llvm.Store)) && use.Index() == 1:
		return op.Operand(0)
	}
	return nil
}

type promoter struct {
	*passes.Run
	dominance ir.Dominance
	frontiers map[*ir.Region]map[*ir.Block][]*ir.Block
}

// A slot is one promotion under way.
type slot struct {
	*promoter
	alloca   *ir.Op
	t        ir.Type
	blocks   []*ir.Block // that access it
	accesses map[*ir.Block][]*ir.Op
	onEntry  map[*ir.Block]*ir.Value
	initial  *ir.Value
}

func (p *promoter) promote(alloca *ir.Op, t ir.Type) bool {
	s := slot{promoter: p, alloca: alloca, t: t, accesses: map[*ir.Block][]*ir.Op{}, onEntry: map[*ir.Block]*ir.Value{}}
	for use := range alloca.Result(0).Uses() {
		block := use.Op.Block()
		if v := accessed(use); v == nil || v.Type() != t {
			return p.Decline("'%s' on line %d does more than load or store the whole slot", use.Op.Name(), use.Op.Loc.Line)
		}
		if block.Region() != alloca.ParentRegion() || block.Region().IsGraph() {
			return p.Decline("'%s' on line %d is in another region, or in one without order", use.Op.Name(), use.Op.Loc.Line)
		}
		if s.accesses[block] == nil {
			s.blocks = append(s.blocks, block)
		}
		s.accesses[block] = append(s.accesses[block], use.Op)
	}
	for _, ops := range s.accesses {
		slices.SortFunc(ops, ir.CompareOrder)
	}
	merges := s.mergePoints()
	if slices.ContainsFunc(merges, rewrite.HasUnknownEdge) {
		return p.Decline("paths meet after a terminator that can't pass a value")
	}
	s.rewrite(merges)
	return true
}

func isLoad(access *ir.Op) bool { return access.NumResults() > 0 }

// mergePoints returns the blocks where different stores meet and the slot is still to be read.
func (s *slot) mergePoints() (merges []*ir.Block) {
	stores := func(b *ir.Block) bool {
		return slices.ContainsFunc(s.accesses[b], func(op *ir.Op) bool { return !isLoad(op) })
	}
	live := map[*ir.Block]bool{}
	pending := slices.DeleteFunc(slices.Clone(s.blocks), func(b *ir.Block) bool { return !isLoad(s.accesses[b][0]) })
	for ; len(pending) > 0; pending = pending[1:] {
		if block := pending[0]; !live[block] && block != s.alloca.Block() {
			live[block] = true
			for edge := range block.Edges() {
				if from := edge.From.Block(); !stores(from) {
					pending = append(pending, from)
				}
			}
		}
	}
	if len(live) == 0 {
		return nil
	}
	frontier, seen := s.frontiersOf(s.alloca.ParentRegion()), map[*ir.Block]bool{}
	pending = slices.DeleteFunc(slices.Clone(s.blocks), func(b *ir.Block) bool { return !stores(b) })
	for ; len(pending) > 0; pending = pending[1:] {
		for _, merge := range frontier[pending[0]] {
			if !seen[merge] && live[merge] {
				seen[merge], merges, pending = true, append(merges, merge), append(pending, merge)
			}
		}
	}
	return merges
}

// frontiersOf returns, for each block, those where its dominance ends.
func (p *promoter) frontiersOf(region *ir.Region) map[*ir.Block][]*ir.Block {
	if known := p.frontiers[region]; known != nil {
		return known
	}
	frontier := map[*ir.Block][]*ir.Block{}
	for block := range region.Blocks() {
		node := p.dominance.Node(block)
		for edge := range block.Edges() {
			for at := p.dominance.Node(edge.From.Block()); node != nil && at != nil && at != node.Parent; at = at.Parent {
				if list := frontier[at.Block]; len(list) > 0 && list[len(list)-1] == block {
					break
				}
				frontier[at.Block] = append(frontier[at.Block], block)
			}
		}
	}
	p.frontiers[region] = frontier
	return frontier
}

func (s *slot) rewrite(merges []*ir.Block) {
	for _, block := range merges {
		s.onEntry[block] = s.AddArg(block, s.t)
	}
	for _, block := range merges {
		for edge := range block.Edges() {
			branch, _ := ir.As[ir.Branch](edge.From)
			s.SetPassed(edge, append(slices.Clone(branch.Passed(edge.Index)), s.valueAfter(edge.From.Block())))
		}
	}
	// A stored value may itself be a load, so all are looked up before any is replaced.
	var loads []*ir.Op
	loaded := map[*ir.Value]*ir.Value{}
	for _, block := range s.blocks {
		var current *ir.Value
		for _, access := range s.accesses[block] {
			if !isLoad(access) {
				current = access.Operand(0)
				continue
			}
			if current == nil {
				current = s.valueBefore(block)
			}
			loads, loaded[access.Result(0)] = append(loads, access), current
		}
	}
	for _, load := range loads {
		v := load.Result(0)
		for loaded[v] != nil {
			v = loaded[v]
		}
		loaded[load.Result(0)] = v
		s.Replace(load, v)
	}
	for _, store := range s.alloca.Result(0).Users() {
		s.Erase(store)
	}
	s.Erase(s.alloca)
}

func (s *slot) valueAfter(block *ir.Block) *ir.Value {
	for _, access := range slices.Backward(s.accesses[block]) {
		if !isLoad(access) {
			return access.Operand(0)
		}
	}
	return s.valueBefore(block)
}

func (s *slot) valueBefore(block *ir.Block) *ir.Value {
	if s.onEntry[block] != nil {
		return s.onEntry[block]
	}
	if node := s.dominance.Node(block); block != s.alloca.Block() && node != nil && node.Parent != nil {
		s.onEntry[block] = s.valueAfter(node.Parent.Block)
		return s.onEntry[block]
	}
	if s.initial == nil && s.alloca.Is(llvm.Alloca) {
		s.initial = s.MakeAs(llvm.Undef, s.t)
	} else if s.initial == nil {
		s.initial = s.MakeAs(ub.Poison, s.t)
	}
	return s.initial
}
