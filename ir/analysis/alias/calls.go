package alias

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// Some passes take the arguments of a function not to overlap, as a caller from outside must then ensure. The module's
// own calls may show otherwise:
//
//	call @f(%a, %a)                                  the two arguments of @f overlap
//	func @f(%x, %y) { call @g(%y, %x) }              and so do those of @g
//
// The survey starts with no pair overlapping, and looks at a function's calls again whenever it gains one.

// Calls records what the calls of a module do to the arguments of its
// functions. It never changes, so passes on different functions can share it.
type Calls struct {
	overlapping map[[2]*ir.Value]bool // pairs of arguments, in both orders; one that overlaps itself pairs with itself
	fresh       map[*ir.Value]bool    // results of calls that are new buffers
}

type call struct {
	callee *ir.Op
	op     *ir.Op
	args   []*ir.Value
}

// SurveyCalls looks at every call in a module.
func SurveyCalls(module *ir.Op) *Calls {
	c := &Calls{overlapping: map[[2]*ir.Value]bool{}, fresh: map[*ir.Value]bool{}}
	var symbols ir.Symbols
	callsFrom := map[*ir.Op][]call{}
	var pending []call
	for op := range module.Walk() {
		if direct, ok := ir.As[ir.Call](op); ok && direct.Callee() != nil {
			if callee := symbols.Resolve(op, direct.Callee()); isDefinedFunction(callee) {
				caller := op.Enclosing(ir.IsolatedFromAbove)
				site := call{callee, op, direct.Arguments()}
				pending = append(pending, site)
				callsFrom[caller] = append(callsFrom[caller], site)
			}
		} else if op.Has(ir.ConstantLike) || op.Has(ir.Unregistered) {
			c.noteReferences(op, &symbols)
		}
	}
	c.findFreshResults(pending)
	analysis := Analysis{Distinct: c.Distinct}
	for ; len(pending) > 0; pending = pending[1:] {
		site := pending[0]
		overlap := func(i, j int) bool {
			if i == j {
				return analysis.MayOverlapItself(site.args[i])
			}
			return analysis.MayAlias(site.args[i], site.args[j])
		}
		changed := c.noteOverlaps(site.callee, overlap)
		if changed {
			pending = append(pending, callsFrom[site.callee]...)
		}
	}
	return c
}

func isDefinedFunction(op *ir.Op) bool {
	return op != nil && ir.Implements[ir.Callable](op.Def) && !op.Region(0).Empty()
}

// noteReferences assumes the worst of each function whose address op takes.
func (c *Calls) noteReferences(op *ir.Op, symbols *ir.Symbols) {
	for _, ref := range ir.SymbolRefs(op) {
		if function := symbols.Resolve(op, ref); isDefinedFunction(function) {
			c.noteOverlaps(function, func(int, int) bool { return true })
		}
	}
}

// noteOverlaps records the pairs of a function's buffers that overlap, and reports whether any is new.
func (c *Calls) noteOverlaps(function *ir.Op, overlap func(i, j int) bool) (changed bool) {
	buffers := slices.DeleteFunc(slices.Clone(function.Region(0).Args()), func(arg *ir.Value) bool {
		return !ir.Is[*ir.MemRefType](arg.Type())
	})
	for i, x := range buffers {
		for _, y := range buffers[:i+1] {
			if !c.overlapping[[2]*ir.Value{x, y}] && overlap(x.Index(), y.Index()) {
				c.overlapping[[2]*ir.Value{x, y}] = true
				c.overlapping[[2]*ir.Value{y, x}] = true
				changed = true
			}
		}
	}
	return changed
}

// findFreshResults marks the results of calls of functions that allocate a buffer just to return it.
func (c *Calls) findFreshResults(calls []call) {
	var analysis Analysis
	for _, site := range calls {
		body := site.callee.Region(0)
		if !ir.HasFinalBody(site.callee) || !body.HasOneBlock() || !body.Entry().Last().Has(ir.ReturnLike) {
			continue
		}
		for i, returned := range body.Entry().Last().Operands() {
			if root := Root(returned); IsFresh(root) && len(analysis.leaksOf(root)) == 1 {
				c.fresh[site.op.Result(i)] = true
			}
		}
	}
}

// Distinct is for [Analysis.Distinct]. It takes the arguments of a function not
// to overlap, unless a call in the module may make them.
func (c *Calls) Distinct(a, b *ir.Value) bool {
	if IsArgument(a) && IsArgument(b) {
		return !c.overlapping[[2]*ir.Value{a, b}]
	}
	isKnown := func(root *ir.Value) bool { return c.fresh[root] || IsArgument(root) || IsFresh(root) }
	return (c.fresh[a] || c.fresh[b]) && isKnown(a) && isKnown(b)
}
