package visual

import (
	"fmt"
	"strings"
)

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
		quoted := false
		for i := 0; i < len(line); i++ {
			switch {
			case line[i] == '"':
				quoted = !quoted
			case line[i] == '\\':
				i++
			case !quoted && strings.HasPrefix(line[i:], "//"):
				comments, i = append(comments, comment{number, strings.TrimSpace(line[i:])}), len(line)
			}
		}
	}
	return comments
}

// FileCheck returns a test that a pass, given as a flag, turns one listing into
// another. It holds whatever the values and blocks are called.
func FileCheck(flag string, before, after *Listing) string {
	var test strings.Builder
	fmt.Fprintf(&test, "// RUN: mlir-opt %%s %s | FileCheck %%s\n\n%s\n", flag, before)
	variables, count := map[string]string{}, 0
	escape := strings.NewReplacer("{{", `{{[{][{]}}`, "[[", `{{\[\[}}`)
	for _, line := range after.Lines {
		text, _, _ := strings.Cut(line.trimmed(), "  //")
		if text == "" {
			continue
		}
		if _, isFunction := FunctionName(text); isFunction {
			clear(variables)
		}
		test.WriteString("// CHECK: " + line.Text[:indentOf(line.Text)])
		var plain strings.Builder
		for word, defined := range wordsAndDefinitions(text) {
			if !isLocalName(word) || len(word) == 1 {
				plain.WriteString(word)
				continue
			}
			test.WriteString(escape.Replace(plain.String()) + word[:1])
			plain.Reset()
			if variables[word] == "" || defined && word[0] == '%' {
				count++
				variables[word] = fmt.Sprint("V", count)
				fmt.Fprintf(&test, "[[%s:[-_.$a-zA-Z0-9]+]]", variables[word])
			} else {
				fmt.Fprintf(&test, "[[%s]]", variables[word])
			}
		}
		test.WriteString(escape.Replace(plain.String()) + "\n")
	}
	return test.String()
}
