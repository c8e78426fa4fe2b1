package passes

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
)

// controlOptions steer the rewrites of any pass.
var controlOptions = []Option{
	{Name: "disable-patterns", Kind: StringList, Doc: "Patterns and steps, by name, that are never tried."},
	{Name: "enable-patterns", Kind: StringList, Doc: "If given, the only patterns that are tried. Folds still apply."},
	{Name: "control-attr", Kind: String, Doc: "Ops that have this attribute are not rewritten."},
	{Name: "shield", Kind: StringList, Doc: "Ops, by line or line:column in the source, that are not rewritten."},
	{
		Name: "only-at", Kind: StringList,
		Doc: "If given, the only ops, by line or line:column in the source, that are rewritten.",
	},
}

// control returns the veto that the options ask for, or nil.
func (o Options) control() func(rewrite.Attempt) bool {
	if !slices.ContainsFunc(controlOptions, func(option Option) bool { return o.IsSet(option.Name) }) {
		return nil
	}
	disabled, enabled := o.Strings("disable-patterns"), o.Strings("enable-patterns")
	marker, shielded, only := o.Text("control-attr"), o.Strings("shield"), o.Strings("only-at")
	return func(attempt rewrite.Attempt) bool {
		switch op := attempt.Op; {
		case slices.Contains(disabled, attempt.Name):
			return false
		case marker != "" && op.HasAttr(marker):
			return false
		case shielded != nil && isAt(op.Loc, shielded):
			return false
		case only != nil && !isAt(op.Loc, only):
			return false
		case enabled != nil && attempt.Kind == rewrite.ByPattern:
			return slices.Contains(enabled, attempt.Name)
		}
		return true
	}
}

// isAt reports whether a location is one of some places, each written as line or line:column.
func isAt(loc ir.Loc, places []string) bool {
	return slices.Contains(places, fmt.Sprint(loc.Line)) || slices.Contains(places, fmt.Sprintf("%d:%d", loc.Line, loc.Col))
}
