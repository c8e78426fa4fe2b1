package visual

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/dependence"
)

// maxOverlaps bounds the pairs of buffers that one sentence names.
const maxOverlaps = 3

// Overlaps words what a view takes for granted if it treats a loop's buffers as apart, as in "%b overlaps %a". It names the
// pairs that Aliasing would, where the loop writes one of the two and isAssumed holds. It returns "" if there are none.
func (s *Scene) Overlaps(loop *ir.Op, isAssumed func(x, y *ir.Value) bool) string {
	var roots []*ir.Value
	var analysis alias.Analysis
	isWritten, mayOverlapItself := map[*ir.Value]bool{}, map[*ir.Value]bool{}
	for _, a := range dependence.Accesses(loop) {
		if a.IsOpaque() {
			continue
		}
		if !slices.Contains(roots, a.Root()) {
			roots = append(roots, a.Root())
		}
		if a.Writes {
			isWritten[a.Root()] = true
			mayOverlapItself[a.Root()] = mayOverlapItself[a.Root()] || analysis.MayOverlapItself(a.MemRef)
		}
	}
	var pairs []string
	for i, x := range roots {
		if mayOverlapItself[x] && isAssumed(x, x) {
			pairs = append(pairs, s.ValueName(x)+" overlaps itself")
		}
		for _, y := range roots[:i] {
			if (isWritten[x] || isWritten[y]) && analysis.MayAlias(x, y) && isAssumed(x, y) {
				pairs = append(pairs, s.ValueName(x)+" overlaps "+s.ValueName(y))
			}
		}
		if len(pairs) > maxOverlaps {
			pairs = append(pairs[:maxOverlaps], "others do")
			break
		}
	}
	return strings.Join(pairs, ", or ")
}

// takesBuffers reports whether some function of a module has a memref as an argument.
func takesBuffers(module *ir.Op) bool {
	for op := range module.Walk() {
		if function, ok := ir.As[ir.Callable](op); ok {
			inputs, _ := function.Signature()
			if slices.ContainsFunc(inputs, func(t ir.Type) bool { return ir.Is[*ir.MemRefType](t) }) {
				return true
			}
		}
	}
	return false
}
