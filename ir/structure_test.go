package ir

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOrderFollowsInsertions(t *testing.T) {
	random, b, block := rand.New(rand.NewPCG(1, 2)), NewBuilder(), &Block{}
	var ops []*Op
	for range 5000 {
		// Inserting again and again near one place uses up the gaps.
		at := min(len(ops), []int{3, random.IntN(len(ops) + 1)}[random.IntN(2)])
		op := b.Detached(UnregisteredDef("x.op"), State{})
		block.Insert(op, append(ops, nil)[at])
		ops = slices.Insert(ops, at, op)
		if i, j := random.IntN(len(ops)), random.IntN(len(ops)); ops[i].IsBefore(ops[j]) != (i < j) {
			t.Fatalf("ops %d and %d of %d are out of order", i, j, len(ops))
		}
	}
	if !slices.IsSortedFunc(ops, CompareOrder) {
		t.Error("the block is out of order")
	}
}

// A block dominates another exactly if the entry does not reach the other without it.
func TestDominanceAgainstItsDefinition(t *testing.T) {
	random, b := rand.New(rand.NewPCG(3, 4)), NewBuilder()
	for range 300 {
		region, blocks := &Region{}, make([]*Block, 2+random.IntN(8))
		for i := range blocks {
			blocks[i] = b.AddBlock(region)
		}
		for _, block := range blocks {
			var s State
			for range random.IntN(3) {
				s.Successors = append(s.Successors, blocks[1+random.IntN(len(blocks)-1)])
			}
			block.Insert(b.Detached(UnregisteredDef("x.branch"), s), nil)
		}
		var dominance Dominance
		for _, removed := range blocks {
			reached := map[*Block]bool{}
			var visit func(*Block)
			visit = func(block *Block) {
				if block != removed && !reached[block] {
					reached[block] = true
					for successor := range block.Successors() {
						visit(successor)
					}
				}
			}
			visit(blocks[0])
			for i, block := range blocks {
				if dominance.BlockDominates(removed, block) == reached[block] {
					t.Fatalf("wrong about block %d and block %d", slices.Index(blocks, removed), i)
				}
			}
		}
	}
}

func TestCloneMendsForwardUses(t *testing.T) {
	b := NewBuilder()
	graph := b.Detached(UnregisteredDef("x.graph"), State{Regions: []*Region{{}}})
	b.At = AtEnd(b.AddBlock(graph.Region(0)))
	user := b.Do(UnregisteredDef("x.use"), Placeholder(I32))
	user.SetOperand(0, b.MakeAs(UnregisteredDef("x.define"), I32))
	b.At = Point{}
	clone := b.Clone(graph, nil)
	if body := clone.Body(); body.First().Operand(0) != body.Last().Result(0) || user.Operand(0).SoleUse() == nil {
		t.Error("the copy uses a value of the original")
	}
	if clone.Origin().Op != graph.ID() || clone.ID() == graph.ID() {
		t.Error("the copy does not have its own identity, and the original as its origin")
	}
}

func TestASplatStoresOneElement(t *testing.T) {
	huge := NewDense(Tensor([]int64{1 << 40}, I8), NewInt(I8, 7))
	if len(huge.Data) != 1 || huge.At(1<<39) != Attr(NewInt(I8, 7)) {
		t.Errorf("it holds %d bytes", len(huge.Data))
	}
	pair := Tensor([]int64{2}, I8)
	if NewDenseInts(pair, 3, 3) != NewDenseInts(pair, 3) {
		t.Error("equal elements do not make a splat")
	}
}
