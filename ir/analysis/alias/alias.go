// Package alias decides whether two buffers may share memory, and whether code
// that is not given a buffer may still reach it. What it can't rule out is possible.
//
// Each buffer is traced through its views to a root: an allocation, a global, an argument, or a value of unknown
// origin. Views of one root may alias. Of two different roots, a fresh allocation is apart from whatever existed before
// it, and from any other value unless a reference to it has leaked by then:
//
//	%a = memref.alloc()
//	%b = memref.subview %a[...]    its root is %a
//	%c = call @make()              apart from %a, which nothing else has seen yet
//	%d = call @pick(%b)            may be %a
//
// Ops take part through their effects and through [ir.ViewLike], [ir.InjectiveView], [ir.GlobalAddress],
// [ir.DistinctPromise], [ir.SizeQuery] and [ir.RankQuery].
package alias

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// An Analysis answers questions about the buffers of one function. It stays
// true while passes move, copy and erase ops. The zero Analysis assumes nothing.
type Analysis struct {
	// Distinct, if set, vouches that two different roots don't overlap, or that an argument, given twice, does not overlap itself.
	Distinct func(a, b *ir.Value) bool

	leaks map[*ir.Value][]*ir.Op
}

// Root returns the buffer that v is a view of, or v itself.
func Root(v *ir.Value) *ir.Value {
	// In a graph region or an unreachable block, views may form a cycle. Brent's method finds it.
	for mark, steps := v, 1; ; steps++ {
		view, ok := ir.DefinedBy[ir.ViewLike](v)
		if !ok || v.Index() != 0 {
			return v
		}
		v = view.ViewSource()
		if v == mark {
			return v
		}
		if steps&(steps-1) == 0 {
			mark = v
		}
	}
}

// IsFresh reports whether the op that defines a root allocates it.
func IsFresh(root *ir.Value) bool {
	if root.Op() == nil {
		return false
	}
	var buffer [4]ir.Effect
	effects, _ := root.Op().AppendOwnEffects(buffer[:0])
	return slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.On == root && e.Kind&ir.Allocate != 0 })
}

// IsArgument reports whether a root is an argument of a function.
func IsArgument(root *ir.Value) bool {
	return root.Op() == nil && root.Block().IsEntry() && ir.Implements[ir.Callable](root.Block().Parent().Def)
}

// globalOf returns the name of the global that a root is, or nil.
func globalOf(root *ir.Value) ir.Attr {
	if address, ok := ir.DefinedBy[ir.GlobalAddress](root); ok {
		return address.AddressedGlobal()
	}
	return nil
}

// Same reports whether two roots are certain to be one buffer.
func Same(a, b *ir.Value) bool {
	if a == b {
		return true
	}
	global := globalOf(a)
	return global != nil && global == globalOf(b)
}

// MayAlias reports whether two buffers may have an element in common.
func (a *Analysis) MayAlias(x, y *ir.Value) bool {
	x, y = Root(x), Root(y)
	switch {
	case Same(x, y):
		return true
	case globalOf(x) != nil && globalOf(y) != nil:
		return false
	case a.areVouchedDistinct(x, y), arePromisedDistinct(x, y):
		return false
	}
	return a.mayBecome(x, y) && a.mayBecome(y, x)
}

func (a *Analysis) areVouchedDistinct(x, y *ir.Value) bool {
	return a.Distinct != nil && a.Distinct(x, y)
}

// arePromisedDistinct reports whether the program itself states that two different roots don't overlap.
func arePromisedDistinct(x, y *ir.Value) bool {
	if IsArgument(x) && IsArgument(y) {
		return isRestricted(x) || isRestricted(y)
	}
	_, isPromise := ir.DefinedBy[ir.DistinctPromise](x)
	return isPromise && x.Op() == y.Op()
}

// NoAlias marks an argument, of any kind of function, that overlaps no other argument, as restrict does in C.
const NoAlias = "llvm.noalias"

func isRestricted(arg *ir.Value) bool {
	return ir.ArgAttrsOf(arg.Block().Parent(), arg.Index()).Get(NoAlias) != nil
}

// mayBecome reports whether the memory of one root may turn up as another.
func (a *Analysis) mayBecome(root, other *ir.Value) bool {
	if !IsFresh(root) {
		return true
	}
	if IsFresh(other) || IsArgument(other) || globalOf(other) != nil {
		return false
	}
	if other.Op() != nil {
		return a.EscapesBy(root, other.Op())
	}
	return a.Escapes(root)
}

// Escapes reports whether anything but the function's own views and accesses
// may reach a buffer, now or after the function returns.
func (a *Analysis) Escapes(v *ir.Value) bool {
	root := Root(v)
	return !IsFresh(root) || len(a.leaksOf(root)) > 0
}

// EscapesBy reports whether a buffer may have escaped by the time that op ends.
func (a *Analysis) EscapesBy(v *ir.Value, op *ir.Op) bool {
	root := Root(v)
	if !IsFresh(root) {
		return true
	}
	// The block that allocates runs in order, and makes a new buffer each time.
	block := root.Block()
	limit := block.Ancestor(op)
	return slices.ContainsFunc(a.leaksOf(root), func(leak *ir.Op) bool {
		leak = block.Ancestor(leak)
		return limit == nil || leak == nil || !limit.IsBefore(leak)
	})
}

// leaksOf returns the ops that may pass on a reference to a root.
func (a *Analysis) leaksOf(root *ir.Value) []*ir.Op {
	leaks, known := a.leaks[root]
	if known {
		return leaks
	}
	for views := []*ir.Value{root}; len(views) > 0; views = views[1:] {
		for use := range views[0].Uses() {
			if view, ok := ir.As[ir.ViewLike](use.Op); ok && view.ViewSource() == views[0] {
				views = append(views, use.Op.Result(0))
			} else if !onlyAccesses(use.Op, views[0]) {
				leaks = append(leaks, use.Op)
			}
		}
	}
	if a.leaks == nil {
		a.leaks = map[*ir.Value][]*ir.Op{}
	}
	a.leaks[root] = leaks
	return leaks
}

// onlyAccesses reports whether op uses a buffer without keeping or handing on a reference to it.
func onlyAccesses(op *ir.Op, buffer *ir.Value) bool {
	if ir.Implements[ir.SizeQuery](op.Def) || ir.Implements[ir.RankQuery](op.Def) {
		return true
	}
	var storage [4]ir.Effect
	effects, known := op.AppendOwnEffects(storage[:0])
	// Each use needs an effect of its own, since a pointer may be stored where it points.
	unexplained := 0
	for _, operand := range op.Operands() {
		if operand == buffer {
			unexplained++
		}
	}
	for _, effect := range effects {
		if effect.On == buffer {
			unexplained--
		}
	}
	return known && unexplained <= 0
}
