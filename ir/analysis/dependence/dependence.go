// Package dependence finds the pairs of memory accesses whose order matters:
// those that may touch the same element, when at least one of them writes.
//
// Each question is about two executions, or instances, of accesses. Their loop
// bounds, guards and subscripts become linear constraints, which package intset
// solves. The answer is exact for affine code, through views and casts; whatever
// can't be decided counts as a dependence.
//
//	for %i = 0 to 8 { A[%i + 1] = A[%i] }
//
// The store of trip i comes before the load of trip i' if i < i', and they meet if i + 1 = i'. With both in 0..7
// that has solutions, so the loop carries a flow dependence, at the distance i' - i = 1.
//
// Read instance.go and access.go first, for how code becomes constraints, and then [Analysis.Test], which asks that question.
// loops.go and jam.go build on it what transformations need to know. region.go bounds the elements that accesses touch.
package dependence

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/expr"
)

// An Analysis answers questions about one function. The zero Analysis takes
// the function's arguments to overlap; see [alias.Analysis.Distinct].
type Analysis struct {
	alias.Analysis
	// Fences makes an op with unknown effects keep its order even with accesses to buffers that it can't reach.
	Fences bool
}

// A Dependence says that some instance of Source must run before some instance of Target.
type Dependence struct {
	Source, Target *Access
	// Inductions are the variables of the loops around both, outermost first,
	// from the op that was asked about inwards.
	Inductions []*ir.Value
	// Carrier is the position of the first variable in which the instances
	// differ, or len(Inductions) if they are in the same trip of every loop.
	Carrier int
	// Exact is false if the dependence is assumed, because the accesses could not be compared.
	Exact bool

	source *Instance
	deltas []intset.Form // of each induction variable, from source to target
}

// Kind returns the traditional name: "flow" for a write and then a read, "anti" for the reverse, or "output".
func (d *Dependence) Kind() string {
	switch {
	case !d.Source.Writes:
		return "anti"
	case d.Target.Reads:
		return "flow"
	}
	return "output"
}

// Distance returns by how much induction variable i may grow from the source to the target.
func (d *Dependence) Distance(i int) expr.Range {
	distance, _ := d.source.Bounds(d.deltas[i])
	return distance
}

// Admits reports whether the dependence may hold with distances that meet further constraints.
func (d *Dependence) Admits(constrain func(s *intset.System, distances []intset.Form)) bool {
	system := d.source.Clone()
	constrain(system, d.deltas)
	return system.IsEmpty() != intset.Yes
}

// MayGoBack reports whether the target may have a lower value than the source
// of variable i, and the same of the variables listed in equal.
func (d *Dependence) MayGoBack(i int, equal ...int) bool {
	return i > d.Carrier && d.Admits(func(s *intset.System, distances []intset.Form) {
		for _, j := range equal {
			s.Equal(distances[j], intset.Const(0))
		}
		s.Less(distances[i], intset.Const(0))
	})
}

// Distances returns the distance vector as text, such as (1, -2) or (≥1, *).
func (d *Dependence) Distances() string {
	parts := make([]string, len(d.deltas))
	for i := range parts {
		parts[i] = rangeText(d.Distance(i))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func rangeText(r expr.Range) string {
	switch n, single := r.Single(); {
	case single:
		return fmt.Sprint(n)
	case r.HasMin && r.HasMax:
		return fmt.Sprintf("%d..%d", r.Min, r.Max)
	case r.HasMin:
		return fmt.Sprintf("≥%d", r.Min)
	case r.HasMax:
		return fmt.Sprintf("≤%d", r.Max)
	}
	return "*"
}

// Error names the two accesses, as the reason why a transformation declines.
func (d *Dependence) Error() string {
	switch source, target := d.Source, d.Target; {
	case source.IsOpaque() && source.Op == target.Op:
		return fmt.Sprintf("%v has unknown effects, so its executions must keep their order", source)
	case source.IsOpaque() || target.IsOpaque():
		return fmt.Sprintf("%v must follow %v, as one of them has unknown effects", target, source)
	case !alias.Same(source.root, target.root):
		return fmt.Sprintf("%v must follow %v, as their buffers may overlap", target, source)
	case !d.Exact:
		return fmt.Sprintf("%v must follow %v, as they may touch the same element", target, source)
	case len(d.deltas) == 0:
		return fmt.Sprintf("%v must follow %v (%s dependence)", target, source, d.Kind())
	}
	return fmt.Sprintf("%v must follow %v (%s dependence at distance %s)", d.Target, d.Source, d.Kind(), d.Distances())
}

// MayConflict reports whether the order of two accesses may matter, going by their buffers alone.
func (a *Analysis) MayConflict(x, y *Access) bool {
	switch {
	case !x.Writes && !y.Writes:
		return false
	case x.IsOpaque() && y.IsOpaque(), a.Fences && (x.IsOpaque() || y.IsOpaque()):
		return true
	case x.IsOpaque():
		return a.EscapesBy(y.root, x.Op)
	case y.IsOpaque():
		return a.EscapesBy(x.root, y.Op)
	}
	return a.MayAlias(x.root, y.root)
}

// Conflicts yields each pair, of one source and one target, for which MayConflict holds.
func (a *Analysis) Conflicts(sources, targets []*Access) iter.Seq2[*Access, *Access] {
	return func(yield func(source, target *Access) bool) {
		// The answer is the same for all writes to one buffer, and for all reads.
		type class struct {
			root   *ir.Value
			opaque *ir.Op
			writes bool
		}
		conflicting := map[class][]*Access{}
		for _, source := range sources {
			key := class{root: source.root, writes: source.Writes}
			if source.IsOpaque() {
				key.opaque = source.Op
			}
			list, known := conflicting[key]
			if !known {
				list = slices.DeleteFunc(slices.Clone(targets), func(target *Access) bool {
					return !a.MayConflict(source, target)
				})
				conflicting[key] = list
			}
			for _, target := range list {
				if !yield(source, target) {
					return
				}
			}
		}
	}
}

// CommonInductions returns the induction variables of the loops that hold both
// ops and are root or within it, outermost first. root may be nil.
func CommonInductions(root, x, y *ir.Op) (inductions []*ir.Value) {
	if x == root {
		return nil
	}
	for loop := x.Parent(); loop != nil && !loop.Has(ir.IsolatedFromAbove); loop = loop.Parent() {
		if own := InductionsOf(loop); len(own) > 0 && loop != y && loop.Contains(y) {
			inductions = slices.Concat(own, inductions)
		}
		if loop == root {
			break
		}
	}
	return inductions
}

// Test returns the dependence from one access to another whose instances first
// differ in inductions[carrier], or nil if there is none. The accesses must be
// ones that may conflict. If carrier is len(inductions), the instances are in
// the same trip, and the caller must know that the source comes first.
func (a *Analysis) Test(source, target *Access, inductions []*ir.Value, carrier int) *Dependence {
	isCarried := carrier < len(inductions)
	if isCarried && a.cannotCarry(inductions[carrier], source, target) {
		return nil
	}
	// x is the execution of the source, and y that of the target. They agree on all outside the carrier.
	shared := NewInstance()
	var x, y *Instance
	if isCarried {
		loop := inductions[carrier].Block().Parent()
		x, y = shared.Inner(loop), shared.Inner(loop)
	} else {
		x = shared.Inner(branchOf(source.Op, target.Op, inductions))
		y = shared.Inner(branchOf(target.Op, source.Op, inductions))
	}
	d := &Dependence{Source: source, Target: target, Inductions: inductions, Carrier: carrier, source: x}
	d.deltas = make([]intset.Form, len(inductions))
	for i, induction := range inductions {
		if i < carrier && x.owner(induction) == shared {
			continue // both have one variable for it, so its distance is 0
		}
		d.deltas[i] = y.Value(induction).Sub(x.Value(induction))
		if i < carrier {
			shared.Equal(d.deltas[i], intset.Const(0))
		} else if i == carrier {
			shared.Less(intset.Const(0), d.deltas[i])
		}
	}
	x.Reach(source.Op)
	y.Reach(target.Op)
	compared := a.Collide(x, source, y, target)
	d.Exact = compared && shared.IsExact()
	if !shared.MayExist() {
		return nil
	}
	return d
}

// cannotCarry makes the quick tests that two accesses never meet from different values of an induction variable.
func (a *Analysis) cannotCarry(induction *ir.Value, source, target *Access) bool {
	if a.KeepToTrip(source, target, induction, induction) {
		return true
	}
	haveOneRoot := source.root != nil && source.root == target.root
	loop := induction.Block().Parent()
	return haveOneRoot && alias.IsFresh(source.root) && loop.Encloses(source.root) // each trip has a buffer of its own
}

// KeepToTrip is the quick test for two accesses that can only meet where induction variable i, of the
// one, equals j, of the other: each has its variable alone as the same subscript of one buffer.
func (a *Analysis) KeepToTrip(x, y *Access, i, j *ir.Value) bool {
	if !arePlacedInOneBuffer(x, y) || a.MayOverlapItself(x.MemRef) {
		return false
	}
	bufferVaries := i.Block().Parent().Encloses(x.MemRef) || j.Block().Parent().Encloses(y.MemRef)
	if bufferVaries {
		return false
	}
	isAlone := func(access *Access, dim int, induction *ir.Value) bool {
		subscript := access.At.Results()[dim]
		isNarrow := access.Extent == nil || access.Extent[dim] == 1
		return subscript.Kind == expr.KindDim && access.At.ValueOf(subscript) == induction && isNarrow
	}
	for dim := range x.At.Results() {
		if isAlone(x, dim, i) && isAlone(y, dim, j) {
			return true
		}
	}
	return false
}

// arePlacedInOneBuffer reports whether two accesses have subscripts that can be compared as they are.
func arePlacedInOneBuffer(x, y *Access) bool {
	return x.MemRef == y.MemRef && x.IsPlaced() && y.IsPlaced()
}

// branchOf returns the outermost op around op that may run several times in one
// trip of the common loops, as far as the other op can tell.
func branchOf(op, other *ir.Op, common []*ir.Value) *ir.Op {
	branch := op
	for parent := op.Parent(); parent != nil && !parent.Has(ir.IsolatedFromAbove); parent = parent.Parent() {
		if len(common) > 0 && parent == common[len(common)-1].Block().Parent() {
			break
		}
		if !parent.Contains(other) || mayRepeat(parent) {
			branch = parent
		}
	}
	return branch
}

// mayRepeat reports whether an op may run its regions again without an induction variable to tell the runs apart.
func mayRepeat(op *ir.Op) bool {
	if ir.Implements[ir.LoopLike](op.Def) {
		return len(InductionsOf(op)) == 0
	}
	mayBranchBack := func(r *ir.Region) bool { return r.Entry() != r.Last() }
	return !ir.Implements[ir.RegionBranch](op.Def) || slices.ContainsFunc(op.Regions(), mayBranchBack)
}
