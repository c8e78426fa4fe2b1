package web

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/irscope/irscope/session/api"
)

//go:embed examples/*.mlir lessons/*.md
var builtIn embed.FS

// An Example is a document with a sentence on what to look for.
type Example struct {
	Title    string       `json:"title"`
	Look     string       `json:"look"`
	Topic    string       `json:"topic,omitempty"`
	Document api.Document `json:"document"`

	// Exercise is set if the example states goals, and IsSolution if it meets those of the one before.
	Exercise   *api.Exercise `json:"-"`
	IsSolution bool          `json:"-"`
}

// Examples returns the gallery, in the order of its files' names.
var Examples = sync.OnceValue(func() []Example { return readExamples("examples/*.mlir") })

// readExamples parses the built-in files that match a pattern.
func readExamples(pattern string) (examples []Example) {
	names, _ := fs.Glob(builtIn, pattern) // the pattern is sound
	for _, name := range names {
		text, _ := builtIn.ReadFile(name) // it was just listed
		for piece := range strings.SplitSeq(string(text), "\n// -----\n") {
			example, err := parseExample(piece)
			if err != nil {
				panic(fmt.Sprintf("%s: %v", name, err))
			}
			examples = append(examples, example)
		}
	}
	return examples
}

// parseExample reads `// key: value` lines, a blank line, and the source.
func parseExample(text string) (Example, error) {
	header, source, _ := strings.Cut(text, "\n\n")
	example := Example{Document: api.Document{Source: source, View: &api.View{}}}
	for line := range strings.Lines(header) {
		key, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimRight(line, "\n"), "// "), ":")
		if !example.set(key, strings.TrimPrefix(value, " ")) {
			return example, fmt.Errorf("%q is not a setting of an example", strings.TrimSpace(line))
		}
	}
	return example, nil
}

func (e *Example) set(key, value string) (known bool) {
	document := &e.Document
	switch key {
	case "title":
		e.Title = value
	case "look":
		e.Look = value
	case "topic":
		e.Topic = value
	case "pass":
		document.Pipeline = strings.TrimPrefix(document.Pipeline+"\n"+value, "\n")
	case "pattern":
		document.Patterns += value + "\n"
	case "optimize":
		document.Optimize = true
	case "step":
		document.View.Step = &api.StepName{Name: value}
	case "tab":
		document.View.Tab = value
	case "graph":
		document.View.Graph = value
	case "overlay":
		document.View.Tab, document.View.Overlay = "ir", value
	case "solution":
		e.IsSolution = true
	default:
		return e.setGoal(key, value)
	}
	return true
}

func (e *Example) setGoal(key, value string) (known bool) {
	if e.Exercise == nil {
		e.Exercise = &api.Exercise{}
	}
	goals := e.Exercise
	lists := map[string]*[]string{
		"want": &goals.Wants, "avoid": &goals.Avoids, "assembly": &goals.Assembly,
		"prints": &goals.Prints, "hint": &goals.Hints,
	}
	switch {
	case lists[key] != nil:
		*lists[key] = append(*lists[key], value)
	case key == "keep" && value == "source":
		goals.Source = new(e.Document.Source)
	case key == "keep" && value == "pipeline":
		goals.Pipeline = new(e.Document.Pipeline)
	default:
		return false
	}
	return true
}
