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
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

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
		inits[i] = c.load(&rw.Builder)
	}
	first := loop.NumResults()
	loop = Carry(rw, loop, inits...)
	rw.At = ir.After(loop.Op)
	for i, c := range cells {
		c.store(&rw.Builder, loop.Result(first+i))
		rw.SetOperand(loop.Body().Last(), first+i, c.forward(rw, loop.Carried()[first+i]))
	}
	return loop, why
}

// cellsOf returns the cells that a loop writes to.
func cellsOf(loop affine.ForOp, accesses []*dependence.Access) (cells []*cell) {
	for _, a := range accesses {
		if !isAffine(a) || a.At.Map == nil || a.Op.Block() != loop.Body() || loop.Encloses(a.MemRef) {
			continue
		}
		a.At = a.At.Normal()
		if slices.ContainsFunc(a.At.Operands, loop.Encloses) {
			continue
		}
		if i := slices.IndexFunc(cells, func(c *cell) bool { return element{c.accesses[0]}.is(element{a}) }); i >= 0 {
			cells[i].accesses = append(cells[i].accesses, a)
		} else if len(cells) < maxRemembered {
			cells = append(cells, &cell{[]*dependence.Access{a}, a.At})
		}
	}
	return slices.DeleteFunc(cells, func(c *cell) bool { return !slices.ContainsFunc(c.accesses, writes) })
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
		if near.Def == affine.Store && elementOf(near).is(element{c.accesses[0]}) {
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
			value = a.Op.Operand(0)
			rw.Erase(a.Op)
		} else {
			rw.Replace(a.Op, value)
		}
	}
	return value
}

// GuardTrips puts a loop in an affine.if that holds if it makes any trip, and otherwise gives its initial values.
// The loops around it that do nothing else go in too, if its bounds allow.
func GuardTrips(rw *rewrite.Rewriter, loop affine.ForOp) {
	var spans []affine.ValueMap
	for _, lower := range loop.Lower().Results() {
		spans = append(spans, affine.Combine(loop.Upper(), loop.Lower().With(lower.Plus(1)), (*expr.Expr).Sub))
	}
	guarded := loop.Op
	for loop.NumResults() == 0 && canGuardParent(guarded, loop) {
		guarded = guarded.Parent()
	}
	var otherwise func() []*ir.Value
	if loop.NumResults() > 0 {
		otherwise = loop.Inits
	}
	rw.At = ir.Before(guarded)
	guard := newGuard(&rw.Builder, affine.Concat(spans...), ir.TypesOf(loop.Results()), loop.Results, otherwise)
	yield := guard.Body().Last()
	for i, result := range loop.Results() {
		rw.ReplaceUsesIf(result, guard.Result(i), func(use *ir.Use) bool { return use.Op != yield })
	}
	rw.Move(guarded, ir.Before(yield))
}

// canGuardParent reports whether a test of a loop's bounds may move from around op to around its parent.
func canGuardParent(op *ir.Op, loop affine.ForOp) bool {
	outer := op.Parent()
	if !isWholeBody(op) || outer.NumResults() > 0 {
		return false
	}
	return !BoundsUse(loop, outer) && loop.HasTotalBounds()
}
