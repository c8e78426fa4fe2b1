package dependence

import (
	"errors"
	"iter"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
)

// The questions that transformations ask of a nest. A dependence goes forward in the loop that carries it, and may go
// either way in those within. A new order of the trips is legal if each dependence still goes forward in the first loop
// in which it moves at all: (1, -1) allows neither swapping nor tiling the two loops, and (0, 1) lets the outer run in parallel.

// MaxPairs bounds the pairs of accesses that one question compares, so that the
// time for a loop stays bounded however long its body is.
const MaxPairs = 20_000

// ErrTooMany says that a question was left undecided.
var ErrTooMany = errors.New("there are too many accesses to compare them all")

// Find returns the first dependence, carried by one of the outermost levels of
// loops of a nest, that matters. It returns nil if there is none, and otherwise
// a [*Dependence] or [ErrTooMany]: the reason to leave the nest alone.
func (a *Analysis) Find(nest *ir.Op, levels int, matters func(*Dependence) bool) error {
	accesses := Distinct(Accesses(nest))
	pairs := 0
	for source, target := range a.Conflicts(accesses, accesses) {
		pairs++
		if pairs > MaxPairs {
			return ErrTooMany
		}
		inductions := CommonInductions(nest, source.Op, target.Op)
		for carrier := range min(levels, len(inductions)) {
			d := a.Test(source, target, inductions, carrier)
			if d != nil && matters(d) {
				return d
			}
		}
	}
	return nil
}

// Distinct keeps only the first and the last of the accesses that are alike
// and in one block: a loop carries no dependence for the others that it doesn't for those.
func Distinct(accesses []*Access) (kept []*Access) {
	type likeness struct {
		block         *ir.Block
		memref        *ir.Value
		subscripts    *expr.Map
		operands      [6]*ir.Value
		reads, writes bool
	}
	places := map[likeness][]int{}
	for _, a := range accesses {
		key := likeness{block: a.Op.Block(), memref: a.MemRef, subscripts: a.At.Map, reads: a.Reads, writes: a.Writes}
		if a.Extent != nil || len(a.At.Operands) > len(key.operands) {
			kept = append(kept, a)
			continue
		}
		copy(key.operands[:], a.At.Operands)
		seen := places[key] // the positions in kept of the first, and of the last so far
		if len(seen) == 2 {
			kept[seen[1]] = a
			continue
		}
		places[key] = append(seen, len(kept))
		kept = append(kept, a)
	}
	return kept
}

// All yields every dependence between the accesses in a nest, within one run of it.
func (a *Analysis) All(nest *ir.Op) iter.Seq[*Dependence] {
	return func(yield func(*Dependence) bool) {
		accesses := Accesses(nest)
		for source, target := range a.Conflicts(accesses, accesses) {
			inductions := CommonInductions(nest, source.Op, target.Op)
			carriers := len(inductions)
			if Precedes(source.Op, target.Op) {
				carriers++
			}
			for carrier := range carriers {
				d := a.Test(source, target, inductions, carrier)
				if d == nil {
					continue
				}
				if !yield(d) {
					return
				}
			}
		}
	}
}

// Precedes reports whether x may run before y in one trip of the loops that hold both.
func Precedes(x, y *ir.Op) bool {
	for parent := x.Parent(); parent != nil && len(InductionsOf(parent)) == 0; parent = parent.Parent() {
		if !parent.Has(ir.IsolatedFromAbove) && parent.Contains(y) && mayRepeat(parent) {
			return true
		}
	}
	for ; x != nil; x = x.Parent() {
		if other := x.Block().Ancestor(y); other != nil {
			return x != other && x.IsBefore(other)
		}
		if x.Parent() != nil && x.Parent().Contains(y) {
			return x.ParentRegion().Ancestor(y) != nil // another block of one region, or else another branch
		}
	}
	return false
}

// CheckParallel returns why the trips of a loop may not run in any order, as far as memory goes, or nil.
func (a *Analysis) CheckParallel(loop *ir.Op) error {
	return a.Find(loop, len(InductionsOf(loop)), func(*Dependence) bool { return true })
}

// CheckPermutable returns why the outermost levels of a perfect nest may not be tiled, or nil.
func (a *Analysis) CheckPermutable(nest affine.ForOp, levels int) error {
	return a.Find(nest.Op, levels-1, func(d *Dependence) bool {
		for i := d.Carrier + 1; i < levels; i++ {
			if d.MayGoBack(i) {
				return true
			}
		}
		return false
	})
}

// CheckOrder returns why the outermost loops of a perfect nest may not be put
// in an order, which lists their present depths from the outside in, or nil.
func (a *Analysis) CheckOrder(nest affine.ForOp, order []int) error {
	return a.Find(nest.Op, len(order)-1, func(d *Dependence) bool {
		// Only the loops that come to stand outside the carrier can reverse it.
		for i, depth := range order[:slices.Index(order, d.Carrier)] {
			if d.MayGoBack(depth, order[:i]...) {
				return true
			}
		}
		return false
	})
}

// MayCollide reports whether two accesses may touch one element in the same
// trip of the loops around both, with at least one of them writing it.
func (a *Analysis) MayCollide(x, y *Access) bool {
	switch {
	case !a.MayConflict(x, y):
		return false
	case x.IsOpaque() || y.IsOpaque():
		return true
	case areApart(x, y) && !a.MayOverlapItself(x.MemRef):
		return false
	}
	return a.Test(x, y, nil, 0) != nil
}

// areApart is the quick test for two accesses in one block whose subscripts differ by a constant.
func areApart(x, y *Access) bool {
	if !arePlacedInOneBuffer(x, y) || x.Op.Block() != y.Op.Block() {
		return false
	}
	haveSameInputs := x.At.Map.Dims == y.At.Map.Dims && slices.Equal(x.At.Operands, y.At.Operands)
	if !haveSameInputs {
		return false
	}
	// split writes the elements touched in a dimension as variable + start, up to variable + end.
	split := func(a *Access, dim int) (variable *expr.Expr, start, end int64) {
		variable = a.At.Results()[dim]
		if variable.IsConst() {
			variable, start = nil, variable.Value
		} else if variable.HasConst(expr.KindAdd) {
			variable, start = variable.LHS, variable.RHS.Value
		}
		if a.Extent == nil {
			return variable, start, start + 1
		}
		return variable, start, start + a.Extent[dim]
	}
	for dim := range x.At.Results() {
		p, pStart, pEnd := split(x, dim)
		q, qStart, qEnd := split(y, dim)
		if p == q && (pEnd <= qStart || qEnd <= pStart) {
			return true
		}
	}
	return false
}
