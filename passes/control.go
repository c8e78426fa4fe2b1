package passes

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
)

// Every pass has options that ask "what if this rewrite did not happen?". They become a veto, which the rewriter
// consults before each attempt.
//
// They name ops by their places in the source, as ids mean nothing to a user. But an op hands its place down to all
// that is made from it, so after unrolling, say, many ops share one. A third number tells those apart:
//
//	12      every op that stems from line 12
//	12:5    every op that stems from line 12, column 5
//	12:5:2  the second of those, in the IR as it stands when the pass begins

// controlOptions steer the rewrites of any pass.
var controlOptions = []Option{
	{Name: "disable-patterns", Kind: StringList, Doc: "Patterns and steps, by name, that are never tried."},
	{Name: "enable-patterns", Kind: StringList, Doc: "If given, the only patterns that are tried. Folds still apply."},
	{Name: "apply-once", Kind: String, Doc: "If given, the only pattern, fold or step that is tried, until it applies in a function."},
	{Name: "control-attr", Kind: String, Doc: "Ops that have this attribute are not rewritten."},
	{Name: "shield", Kind: StringList, Doc: "Ops, by line, line:column or line:column:nth in the source, that are not rewritten."},
	{
		Name: "only-at", Kind: StringList,
		Doc: "If given, the only ops, by line, line:column or line:column:nth in the source, that are rewritten.",
	},
}

// control returns the veto that the options ask for, or nil.
func (r *Run) control() func(rewrite.Attempt) bool {
	if !slices.ContainsFunc(controlOptions, func(option Option) bool { return r.IsSet(option.Name) }) {
		return nil
	}
	disabled, enabled, once := r.Strings("disable-patterns"), r.Strings("enable-patterns"), r.Text("apply-once")
	marker, shielded, only := r.Text("control-attr"), r.Strings("shield"), r.Strings("only-at")
	ranks := r.Manager.ranks
	return func(attempt rewrite.Attempt) bool {
		servesAnother := attempt.Depth > 0 || r.Origin.Rewrite > 0
		switch op := attempt.Op; {
		case slices.Contains(disabled, attempt.Name):
			return false
		case marker != "" && op.HasAttr(marker):
			return false
		case shielded != nil && ranks.isAt(op, shielded):
			return false
		case once != "" && servesAnother: // the one rewrite can't do without it
			return true
		case only != nil && !ranks.isAt(op, only):
			return false
		case once != "":
			return attempt.Name == once && r.Rewrites == 0
		case enabled != nil && attempt.Kind == rewrite.ByPattern:
			return slices.Contains(enabled, attempt.Name)
		}
		return true
	}
}

// ranks count, from 1, the ops that stem from each place in the source.
type ranks map[ir.OpID]int

// ranksFor returns the ranks of a module's ops, if a step has any use for them.
func ranksFor(step *Step, module *ir.Op) ranks {
	if !step.Options.IsSet("shield") && !step.Options.IsSet("only-at") {
		return nil
	}
	return ranksIn(module)
}

func ranksIn(module *ir.Op) ranks {
	all, seen := ranks{}, map[[2]uint32]int{}
	for op := range module.Walk() {
		place := [2]uint32{op.Loc.Line, op.Loc.Col}
		seen[place]++
		all[op.ID()] = seen[place]
	}
	return all
}

func (r ranks) placeOf(op *ir.Op) string {
	return fmt.Sprintf("%d:%d:%d", op.Loc.Line, op.Loc.Col, r[op.ID()])
}

// isAt reports whether one of some places names an op.
func (r ranks) isAt(op *ir.Op, places []string) bool {
	line, column := fmt.Sprint(op.Loc.Line), fmt.Sprintf("%d:%d", op.Loc.Line, op.Loc.Col)
	return slices.Contains(places, line) || slices.Contains(places, column) || slices.Contains(places, r.placeOf(op))
}

// PlaceOf returns what names one op, and no other, to the options shield and only-at of the next pass on a module.
func PlaceOf(module, op *ir.Op) string { return ranksIn(module).placeOf(op) }
