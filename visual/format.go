package visual

import "strings"

type comment struct {
	line int
	text string
}

// Reformat returns source as listing, its first step, lays it out. The comments are
// kept, each above the op that followed it, and no module is added.
func Reformat(source string, listing *Listing) string {
	comments, indent := commentsOf(source), ""
	var text strings.Builder
	flush := func(upTo int32, indent string) {
		for ; len(comments) > 0 && (upTo < 0 || comments[0].line <= int(upTo)); comments = comments[1:] {
			text.WriteString(indent + comments[0].text + "\n")
		}
	}
	for _, line := range listing.Lines {
		if isImpliedModule := line.Op == 1 && line.Source == 0; isImpliedModule {
			indent = "  "
			continue
		}
		shown := strings.TrimPrefix(line.Text, indent)
		if strings.HasPrefix(line.trimmed(), "^") {
			shown, _, _ = strings.Cut(shown, "  //") // the printer's list of predecessors
		}
		flush(line.Source, shown[:indentOf(shown)])
		text.WriteString(shown + "\n")
	}
	flush(-1, "")
	return text.String()
}

func commentsOf(source string) (comments []comment) {
	number := 0
	for line := range strings.Lines(source) {
		number++
		if text := commentIn(line); text != "" {
			comments = append(comments, comment{number, text})
		}
	}
	return comments
}

func commentIn(line string) string {
	quoted := false
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '"':
			quoted = !quoted
		case line[i] == '\\':
			i++
		case !quoted && strings.HasPrefix(line[i:], "//"):
			return strings.TrimSpace(line[i:])
		}
	}
	return ""
}
