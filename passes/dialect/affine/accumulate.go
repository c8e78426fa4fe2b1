package affine

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
)

// An element that every trip updates in place can live in a carried value, which will be a register:
//
//	                                       %first = load S[%i]
//	for %j {                               %last = for %j iter_args(%sum = %first) {
//	  S[%i] = S[%i] + A[%i, %j]     =>       yield %sum + A[%i, %j]
//	}                                      }
//	                                       store %last, S[%i]
//
// No other access of the loop may touch that element. And the new load and store run even if the loop makes no trip, so
// unless that is harmless, they go under a test that it makes one.

// A cell is an element, or a vector of elements, that every trip of a loop loads or stores at the same place.
type cell struct {
	accesses []*dependence.Access // directly in the body, in order
	at       affine.ValueMap
}

// CarryAccumulators keeps in carried values the elements that every trip of a
// loop updates in place: each is loaded once before the loop, and stored once
// after. It returns the loop that takes this one's place, and why it left some in memory.
// wanted, unless it is nil, chooses the buffers.
func CarryAccumulators(rw *rewrite.Rewriter, a *dependence.Analysis, loop affine.ForOp,
	wanted func(buffer *ir.Value) bool) (affine.ForOp, error) {
	accesses := dependence.Accesses(loop.Op)
	var cells []*cell
	var why error
	for _, c := range cellsOf(loop, accesses) {
		if wanted != nil && !wanted(c.accesses[0].MemRef) {
			continue
		}
		if err := c.checkAlone(a, accesses); err != nil {
			why = err
		} else {
			cells = append(cells, c)
		}
	}
	if cells == nil {
		return loop, why
	}
	needsGuard := func(c *cell) bool { return !c.isHarmlessToRewrite(loop.Op) }
	if !AlwaysRuns(loop) && slices.ContainsFunc(cells, needsGuard) {
		GuardTrips(rw, loop)
	}
	rw.At = ir.Before(loop.Op)
	inits := make([]*ir.Value, len(cells))
	for i, c := range cells {
		rw.OnBehalfOf(c.accesses[0].Op, func() { inits[i] = c.load(&rw.Builder) })
	}
	first := loop.NumResults()
	loop = Carry(rw, loop, inits...)
	rw.At = ir.After(loop.Op)
	for i, c := range cells {
		rw.OnBehalfOf(c.lastWrite().Op, func() { c.store(&rw.Builder, loop.Result(first+i)) })
		updated := c.forward(rw, loop.Carried()[first+i])
		rw.SetOperand(loop.Body().Last(), first+i, updated)
	}
	return loop, why
}

// cellsOf returns the cells that a loop writes to.
func cellsOf(loop affine.ForOp, accesses []*dependence.Access) (cells []*cell) {
	for _, a := range accesses {
		runsOnEveryTrip := a.Op.Block() == loop.Body()
		if !isAffine(a) || !a.IsPlaced() || !runsOnEveryTrip || loop.Encloses(a.MemRef) {
			continue
		}
		a.At = a.At.Normal()
		if slices.ContainsFunc(a.At.Operands, loop.Encloses) {
			continue
		}
		isItsCell := func(c *cell) bool { return c.element().is(element{a}) }
		if i := slices.IndexFunc(cells, isItsCell); i >= 0 {
			cells[i].accesses = append(cells[i].accesses, a)
		} else if len(cells) < maxRemembered {
			cells = append(cells, &cell{[]*dependence.Access{a}, a.At})
		}
	}
	isOnlyRead := func(c *cell) bool { return !slices.ContainsFunc(c.accesses, writes) }
	return slices.DeleteFunc(cells, isOnlyRead)
}

func (c *cell) element() element { return element{c.accesses[0]} }

// lastWrite returns the store whose value the cell is left with.
func (c *cell) lastWrite() (last *dependence.Access) {
	for _, a := range c.accesses {
		if a.Writes {
			last = a
		}
	}
	return last
}

// checkAlone returns why another access of a loop may touch the cell, or nil.
func (c *cell) checkAlone(a *dependence.Analysis, accesses []*dependence.Access) error {
	store := c.accesses[slices.IndexFunc(c.accesses, writes)]
	for _, other := range accesses {
		// The cell is the same in every trip, so it is enough to compare within one.
		if !slices.Contains(c.accesses, other) && a.MayCollide(store, other) {
			return fmt.Errorf("%v may touch the element that %v writes", other, store)
		}
	}
	return nil
}

// isHarmlessToRewrite reports whether loading the cell and storing it back is unnoticeable even if the loop makes no
// trip. Being within the buffer is not enough: the buffer may be constant, freed, or in use by another thread.
func (c *cell) isHarmlessToRewrite(loop *ir.Op) bool {
	if c.isStoredNear(loop, (*ir.Op).Prev) || c.isStoredNear(loop, (*ir.Op).Next) {
		return true
	}
	return isOwnAndAlive(c.accesses[0].MemRef, loop) && c.isWithinBuffer(loop)
}

// isStoredNear reports whether the program itself stores to the cell close to a loop, in one direction.
func (c *cell) isStoredNear(loop *ir.Op, step func(*ir.Op) *ir.Op) bool {
	near := step(loop)
	for distance := 0; near != nil && distance < maxRemembered; distance++ {
		if near.Def == affine.Store && elementOf(near).is(c.element()) {
			return true
		}
		if !onlyLoadsAndStores(near) {
			return false // it may free the buffer, or end the program
		}
		near = step(near)
	}
	return false
}

// onlyLoadsAndStores reports whether all the effects of an op are those of plain loads and stores.
func onlyLoadsAndStores(op *ir.Op) bool {
	return ir.AllEffects(op, func(by *ir.Op, _ ir.Effect) bool {
		return ir.Implements[affine.AccessOp](by.Def) || by.Def == memref.Load || by.Def == memref.Store
	})
}

// isOwnAndAlive reports whether a buffer is an allocation that nothing can have freed or shared by the time a loop runs.
func isOwnAndAlive(buffer *ir.Value, loop *ir.Op) bool {
	if !alias.IsFresh(buffer) {
		return false
	}
	home, outermost := buffer.Block(), loop
	for outermost.Block() != home {
		outermost = outermost.Parent()
		isSequential := outermost.Is(affine.For) || outermost.Is(affine.If)
		if !isSequential {
			return false
		}
	}
	for _, user := range buffer.Users() {
		place := home.Ancestor(user)
		comesLater := place != nil && outermost.IsBefore(place)
		keepsIt := ir.Implements[affine.AccessOp](user.Def) || user.Def == memref.Dim
		if !comesLater && !keepsIt {
			return false
		}
	}
	return true
}

func (c *cell) isWithinBuffer(at *ir.Op) bool {
	model, known := c.accesses[0], dependence.At(at)
	for dim, subscript := range known.Element(model) {
		size := known.Size(model.MemRef, dim)
		if !known.ProvesLessEq(intset.Const(0), subscript) || !known.ProvesLessEq(subscript.Plus(1), size) {
			return false
		}
	}
	return true
}

func (c *cell) load(b *ir.Builder) *ir.Value {
	model := affine.AccessOp{Op: c.accesses[0].Op}
	if model.IsVector() {
		return affine.NewVectorLoad(b, model.Value().Type(), model.MemRef(), c.at)
	}
	return affine.NewLoad(b, model.MemRef(), c.at)
}

func (c *cell) store(b *ir.Builder, value *ir.Value) {
	if model := (affine.AccessOp{Op: c.accesses[0].Op}); model.IsVector() {
		affine.NewVectorStore(b, value, model.MemRef(), c.at)
	} else {
		affine.NewStore(b, value, model.MemRef(), c.at)
	}
}

// forward removes the cell's accesses, given its value at the start of a trip, and returns its value at the end.
func (c *cell) forward(rw *rewrite.Rewriter, value *ir.Value) *ir.Value {
	for _, a := range c.accesses {
		if a.Writes {
			value = affine.AccessOp{Op: a.Op}.Value()
			rw.Erase(a.Op)
		} else {
			rw.Replace(a.Op, value)
		}
	}
	return value
}
