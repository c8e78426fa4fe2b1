package affine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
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
	if slices.ContainsFunc(cells, func(c *cell) bool { return !c.existsAt(loop.Op) }) && !AlwaysRuns(loop) {
		if loop.NumResults() > 0 {
			return loop, errors.New("it may make no trip, and then touches nothing")
		}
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

// existsAt reports whether the cell is known to be within its buffer at an op:
// by the buffer's size, or because an op nearby touches it too.
func (c *cell) existsAt(op *ir.Op) bool {
	model, x := c.accesses[0], dependence.At(op)
	for _, step := range [...]func(*ir.Op) *ir.Op{(*ir.Op).Prev, (*ir.Op).Next} {
		for near, distance := step(op), 0; near != nil && distance < maxRemembered; near, distance = step(near), distance+1 {
			if (near.Def == affine.Load || near.Def == affine.Store) && elementOf(near).is(element{model}) {
				return true
			}
		}
	}
	for dim, subscript := range x.Element(model) {
		if !x.ProvesLessEq(intset.Const(0), subscript) || !x.ProvesLessEq(subscript.Plus(1), x.Size(model.MemRef, dim)) {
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

// GuardTrips puts a loop without results in an affine.if that holds if it makes
// any trip. The loops around it that do nothing else go in too, if its bounds allow.
func GuardTrips(rw *rewrite.Rewriter, loop affine.ForOp) {
	var spans []affine.ValueMap
	for _, lower := range loop.Lower().Results() {
		spans = append(spans, affine.Combine(loop.Upper(), loop.Lower().With(lower.Plus(1)), (*expr.Expr).Sub))
	}
	guarded := loop.Op
	for outer := guarded.Parent(); outer.Is(affine.For) && outer.NumResults() == 0 && !BoundsUse(loop, outer) &&
		loop.HasTotalBounds() && guarded.Prev() == nil && guarded.Next().Is(affine.Yield); outer = outer.Parent() {
		guarded = outer
	}
	rw.At = ir.Before(guarded)
	guard := newGuard(&rw.Builder, affine.Concat(spans...), func() []*ir.Value { return nil }, nil)
	rw.Move(guarded, ir.AtStart(guard.Body()))
}
