package visual

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/syntax"
)

// The printer chooses its own aliases, so those of the source are recognised by their values. One that is printed again
// keeps its comment. One that goes would leave its comment about nothing, so it stays as part of that comment:
//
//	#next = affine_map<(i) -> (i + 1)> // a step      =>      #map = affine_map<(d0) -> (d0 + 1)> // a step
//	!row = memref<8xf32> // a row                             // !row = memref<8xf32> // a row

// placeAliases gives the aliases that open a listing their comments, and their places among the lines of the source.
func (f *formatter) placeAliases(printed []Line) {
	count := slices.IndexFunc(printed, func(line Line) bool { return line.Op != 0 })
	if count < 0 {
		count = len(printed)
	}
	aliases, byValue := printed[:count], map[string]*Line{}
	for i := range aliases {
		_, value, _ := strings.Cut(aliases[i].Text, " = ")
		byValue[value] = &aliases[i]
	}
	last := int32(f.lastOfHeading())
	for _, definition := range f.layout.Aliases {
		value := fmt.Sprint(definition.Value)
		alias := byValue[value]
		delete(byValue, value)
		switch {
		case f.startsOp[definition.Line] || f.startsOp[definition.LastLine]: // the comment is the op's
		case alias == nil:
			f.commentOut(definition)
		default:
			alias.Text += f.takeComments(definition)
			// The printer's aliases precede all ops, so a later definition can't keep its place.
			if count < len(printed) && int32(definition.Line) < printed[count].Source {
				alias.Source, last = int32(definition.Line), int32(definition.Line)
			}
		}
	}
	// The rest may mention the others, so they come last.
	slices.SortStableFunc(aliases, func(a, b Line) int { return cmp.Compare(cmp.Or(a.Source, last+1), cmp.Or(b.Source, last+1)) })
	for i := range aliases {
		aliases[i].Source = cmp.Or(aliases[i].Source, last)
	}
}

// takeComments removes the comments from the lines of a definition, and returns them.
func (f *formatter) takeComments(definition syntax.AliasDefinition) (comments string) {
	for i := definition.Line - 1; i < definition.LastLine; i++ {
		if line := &f.source[i]; line.comment != "" {
			comments += " " + line.comment
			line.code, line.comment = line.whole, "" // with neither, it would be a blank line
		}
	}
	return comments
}

// commentOut turns a definition into a comment, if there is one on its lines or just above them.
func (f *formatter) commentOut(definition syntax.AliasDefinition) {
	first := definition.Line - 1
	lines := f.source[first:definition.LastLine]
	followsComment := first > 0 && f.source[first-1].code == "" && f.source[first-1].comment != ""
	hasComment := slices.ContainsFunc(lines, func(line sourceLine) bool { return line.comment != "" })
	if followsComment || hasComment {
		for i := range lines {
			lines[i].comment = strings.TrimSpace("// " + lines[i].whole)
		}
	}
}

// lastOfHeading returns the line at which the printer's aliases belong: that of the source's
// first alias, or else the last blank one before the code.
func (f *formatter) lastOfHeading() (number int) {
	for i, line := range f.source {
		switch {
		case line.definesAlias():
			return i + 1
		case line.code != "":
			return number
		case line.comment == "":
			number = i + 1
		}
	}
	return number
}
