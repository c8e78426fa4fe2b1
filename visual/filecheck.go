package visual

import (
	"fmt"
	"strings"
)

// FileCheck returns the input and the checks of a test that a pass turns one listing into
// another. It holds whatever the values and blocks are called.
func FileCheck(before, after *Listing) string {
	var test strings.Builder
	fmt.Fprintln(&test, before)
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
			isRedefined := defined && word[0] == '%' // regions reuse the names of values
			if variables[word] == "" || isRedefined {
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
