package web

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

//go:embed examples/*.mlir
var exampleFiles embed.FS

// An Example is a document with a sentence on what to look for.
type Example struct {
	Title    string   `json:"title"`
	Look     string   `json:"look"`
	Document Document `json:"document"`
}

// Examples returns the examples in the order of their files' names.
var Examples = sync.OnceValue(func() []Example {
	// Reading embedded files cannot fail.
	names, _ := fs.Glob(exampleFiles, "examples/*.mlir")
	examples := make([]Example, len(names))
	for i, name := range names {
		text, _ := exampleFiles.ReadFile(name)
		examples[i] = parseExample(string(text))
	}
	return examples
})

// parseExample reads a file that opens with `// key: value` lines and a blank one.
func parseExample(text string) Example {
	header, source, _ := strings.Cut(text, "\n\n")
	example := Example{Document: Document{Source: source, View: &View{}}}
	document := &example.Document
	for line := range strings.Lines(header) {
		key, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "// "), ": ")
		switch key {
		case "title":
			example.Title = value
		case "look":
			example.Look = value
		case "pass":
			document.Pipeline = strings.TrimPrefix(document.Pipeline+"\n"+value, "\n")
		case "pattern":
			document.Patterns += value + "\n"
		case "step":
			document.View.Step = &StepName{Name: value}
		case "graph":
			document.View.Graph = value
		case "tab":
			document.View.Tab = value
		}
	}
	return example
}
