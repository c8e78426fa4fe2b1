package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
)

// To free a buffer is to free its whole allocation. So deallocation does not ask whether two buffers overlap, but whether
// they come from one allocation. Each is followed back to its origins. One origin for both makes them the same. With
// none in common they are apart, if those of one are all new, and those of the other are new or arguments.

// A kinship is what is known of whether two buffers are views of one allocation.
type kinship uint8

const (
	maybeSame kinship = iota
	certainlySame
	certainlyApart
)

func kinshipOf(x, y *ir.Value) kinship {
	x, y = alias.Root(x), alias.Root(y)
	if x == y {
		return certainlySame
	}
	xs, knowsX := originsOf(x)
	ys, knowsY := originsOf(y)
	if !knowsX || !knowsY {
		return maybeSame
	}
	if len(xs) == 1 && slices.Equal(xs, ys) {
		return certainlySame
	}
	haveCommon := slices.ContainsFunc(xs, func(origin *ir.Value) bool { return slices.Contains(ys, origin) })
	if !haveCommon && (areNewBeside(xs, ys) || areNewBeside(ys, xs)) {
		return certainlyApart
	}
	return maybeSame
}

// areNewBeside reports whether some origins are all new allocations, which none of the others can be in disguise.
func areNewBeside(origins, others []*ir.Value) bool {
	isOld := func(v *ir.Value) bool { return !alias.IsFresh(v) }
	mayBeAnything := func(v *ir.Value) bool { return !alias.IsFresh(v) && !alias.IsArgument(v) }
	return !slices.ContainsFunc(origins, isOld) && !slices.ContainsFunc(others, mayBeAnything)
}

// originsOf returns the values that v is one of, or a view of. It gives up on a long search, since a chain of
// conditionals would make each such question as long as the program.
func originsOf(v *ir.Value) (origins []*ir.Value, ok bool) {
	const patience = 32
	steps := 0
	closure(v, func(v *ir.Value) []*ir.Value {
		steps++
		if steps > patience {
			return nil
		}
		sources := flowsFrom(v)
		if len(sources) == 0 {
			origins = append(origins, v)
		}
		return sources
	})
	return origins, steps <= patience
}

// mayShareAllocation is the cautious reading of [kinshipOf]. It also knows
// that a block's argument can't be what is allocated later in that block.
func mayShareAllocation(x, y *ir.Value) bool {
	isNewer := func(fresh, arg *ir.Value) bool {
		return alias.IsFresh(fresh) && arg.Op() == nil && arg.Block().Ancestor(fresh.Op()) != nil
	}
	x, y = alias.Root(x), alias.Root(y)
	return !isNewer(x, y) && !isNewer(y, x) && kinshipOf(x, y) != certainlyApart
}
