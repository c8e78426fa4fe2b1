package passes

import (
	"fmt"
	"slices"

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
		isAt := func(places []string) bool {
			loc := attempt.Op.Loc
			return slices.Contains(places, fmt.Sprint(loc.Line)) || slices.Contains(places, fmt.Sprintf("%d:%d", loc.Line, loc.Col))
		}
		switch {
		case slices.Contains(disabled, attempt.Name), marker != "" && attempt.Op.HasAttr(marker),
			shielded != nil && isAt(shielded), only != nil && !isAt(only):
			return false
		}
		return enabled == nil || attempt.Kind != rewrite.ByPattern || slices.Contains(enabled, attempt.Name)
	}
}
