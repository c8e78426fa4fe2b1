package general

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A slot that is only loaded and stored is a variable, and this is the classic way to put variables in SSA form.
// A load gives what the last store before it stored. Where paths with different stores meet, a block argument stands
// for that: those blocks are the iterated dominance frontier of the stores, less those where the slot is dead.
//
//	^a: store %x, %slot; br ^c          ^a: br ^c(%x)
//	^b: store %y, %slot; br ^c    =>    ^b: br ^c(%y)
//	^c: %v = load %slot                 ^c(%v):
//
// Any other block starts with the value that its immediate dominator ends with. Promotion adds no block and no edge,
// so dominance is worked out once for all slots.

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
				if memory, ok := slotOf(op); ok {
					changed = r.Try("promote-slot", op, func() bool { return p.promote(op, memory) }) || changed
				}
			}
		}
	}),
}

// slotOf returns the room for one value that an op allocates on the stack.
func slotOf(op *ir.Op) (ir.Slot, bool) {
	if allocation, ok := ir.As[ir.StackAllocation](op); ok {
		return allocation.Slot()
	}
	return ir.Slot{}, false
}

// An access is a load or a store of a whole slot.
type access struct {
	*ir.Op
	moved *ir.Value // what is loaded or stored
}

// accessOf returns the access that a use of a slot is, unless it does something else.
func accessOf(use *ir.Use) (access, bool) {
	view, ok := ir.As[ir.LoadOrStore](use.Op)
	if !ok {
		return access{}, false
	}
	memory, moved, isPlain := view.PlainAccess()
	return access{use.Op, moved}, isPlain && memory == use
}

func (a access) isStore() bool { return a.NumResults() == 0 }

type promoter struct {
	*passes.Run
	dominance ir.Dominance
	frontiers map[*ir.Region]map[*ir.Block][]*ir.Block
}

// A slot is one promotion under way.
type slot struct {
	*promoter
	ir.Slot
	alloca   *ir.Op
	blocks   []*ir.Block            // that access it
	accesses map[*ir.Block][]access // in order
	onEntry  map[*ir.Block]*ir.Value
	initial  *ir.Value // made when a load first needs it
}

func (p *promoter) promote(alloca *ir.Op, memory ir.Slot) bool {
	s := slot{promoter: p, Slot: memory, alloca: alloca, accesses: map[*ir.Block][]access{}, onEntry: map[*ir.Block]*ir.Value{}}
	s.Unwritten = cmp.Or(s.Unwritten, supportOf(p.Run).poison())
	if s.Unwritten == nil {
		return p.Decline("no dialect has an op for what it holds before the first store")
	}
	for use := range alloca.Result(0).Uses() {
		a, ok := accessOf(use)
		if !ok || a.moved.Type() != s.Type {
			return p.Decline("'%s' on line %d does more than load or store the whole slot", use.Op.Name(), use.Op.Loc.Line)
		}
		block := a.Block()
		if block.Region() != alloca.ParentRegion() || block.Region().IsGraph() {
			return p.Decline("'%s' on line %d is in another region, or in one without order", a.Name(), a.Loc.Line)
		}
		if s.accesses[block] == nil {
			s.blocks = append(s.blocks, block)
		}
		s.accesses[block] = append(s.accesses[block], a)
	}
	for _, accesses := range s.accesses {
		slices.SortFunc(accesses, func(a, b access) int { return ir.CompareOrder(a.Op, b.Op) })
	}
	merges := s.mergePoints()
	if slices.ContainsFunc(merges, func(merge *ir.Block) bool { return !rewrite.CanBePassed(merge, s.Type) }) {
		return p.Decline("paths meet after a terminator that can't pass a %v", s.Type)
	}
	s.addArguments(merges)
	s.replaceLoads()
	for _, store := range alloca.Result(0).Users() {
		s.Erase(store)
	}
	return s.Erase(alloca)
}

func (s *slot) isStoredIn(block *ir.Block) bool {
	return slices.ContainsFunc(s.accesses[block], access.isStore)
}

// liveBlocks returns the blocks from whose start some path reads the slot before it writes it.
func (s *slot) liveBlocks() map[*ir.Block]bool {
	live := map[*ir.Block]bool{}
	storesFirst := func(block *ir.Block) bool { return s.accesses[block][0].isStore() }
	for pending := slices.DeleteFunc(slices.Clone(s.blocks), storesFirst); len(pending) > 0; pending = pending[1:] {
		block := pending[0]
		if live[block] || block == s.alloca.Block() {
			continue
		}
		live[block] = true
		for edge := range block.Edges() {
			if from := edge.From.Block(); !s.isStoredIn(from) {
				pending = append(pending, from)
			}
		}
	}
	return live
}

// mergePoints returns the blocks where different stores meet and the slot is still to be read.
func (s *slot) mergePoints() (merges []*ir.Block) {
	live := s.liveBlocks()
	if len(live) == 0 {
		return nil
	}
	frontier := s.frontiersOf(s.alloca.ParentRegion())
	seen := map[*ir.Block]bool{}
	onlyLoads := func(block *ir.Block) bool { return !s.isStoredIn(block) }
	for pending := slices.DeleteFunc(slices.Clone(s.blocks), onlyLoads); len(pending) > 0; pending = pending[1:] {
		for _, merge := range frontier[pending[0]] {
			if live[merge] && !seen[merge] {
				seen[merge] = true
				merges = append(merges, merge)
				pending = append(pending, merge) // its argument is a new value of the slot, as a store is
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
		if node == nil {
			continue // unreachable
		}
		for edge := range block.Edges() {
			// What dominates a predecessor, but not the block, has the block on its frontier.
			for at := p.dominance.Node(edge.From.Block()); at != nil && at != node.Parent; at = at.Parent {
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

// addArguments gives each merge point an argument, and makes each branch to it pass the slot's value.
func (s *slot) addArguments(merges []*ir.Block) {
	for _, block := range merges {
		s.onEntry[block] = s.AddArg(block, s.Type)
	}
	for _, block := range merges {
		for edge := range block.Edges() {
			branch, _ := ir.As[ir.Branch](edge.From)
			passed := slices.Clone(branch.Passed(edge.Index))
			s.SetPassed(edge, append(passed, s.valueAfter(edge.From.Block())))
		}
	}
}

func (s *slot) replaceLoads() {
	// A stored value may itself be a load, so all are looked up before any is replaced.
	var loads []access
	source := map[*ir.Value]*ir.Value{}
	for _, block := range s.blocks {
		var current *ir.Value
		for _, a := range s.accesses[block] {
			if a.isStore() {
				current = a.moved
				continue
			}
			if current == nil {
				current = s.valueBefore(block)
			}
			loads = append(loads, a)
			source[a.moved] = current
		}
	}
	for _, load := range loads {
		v := load.moved
		for source[v] != nil {
			v = source[v]
		}
		source[load.moved] = v // so that a long chain is followed once
		s.Replace(load.Op, v)
	}
}

func (s *slot) valueAfter(block *ir.Block) *ir.Value {
	for _, a := range slices.Backward(s.accesses[block]) {
		if a.isStore() {
			return a.moved
		}
	}
	return s.valueBefore(block)
}

func (s *slot) valueBefore(block *ir.Block) *ir.Value {
	if s.onEntry[block] != nil {
		return s.onEntry[block]
	}
	node := s.dominance.Node(block)
	hasDominator := node != nil && node.Parent != nil
	if hasDominator && block != s.alloca.Block() {
		s.onEntry[block] = s.valueAfter(node.Parent.Block)
		return s.onEntry[block]
	}
	if s.initial == nil {
		s.initial = s.MakeAs(s.Unwritten, s.Type)
	}
	return s.initial
}
