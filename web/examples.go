package web

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/session/query"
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

var standardDialects = sync.OnceValue(func() ir.Registry { return driver.Standard().Dialects })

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
		if err := example.set(key, strings.TrimPrefix(value, " ")); err != nil {
			return example, fmt.Errorf("%q %w", strings.TrimSpace(line), err)
		}
	}
	return example, nil
}

func (e *Example) set(key, value string) error {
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
	return nil
}

func (e *Example) setGoal(key, value string) error {
	if e.Exercise == nil {
		e.Exercise = &api.Exercise{Given: e.Document.Source, Reference: e.Document.Source}
	}
	goals := e.Exercise
	lists := map[string]*[]string{
		"want": &goals.Wants, "avoid": &goals.Avoids, "assembly": &goals.Assembly,
		"instruction": &goals.Instructions, "prints": &goals.Prints, "hint": &goals.Hints,
		"has": &goals.Has, "lacks": &goals.Lacks, "computes": &goals.Computes,
	}
	switch {
	case lists[key] != nil:
		*lists[key] = append(*lists[key], value)
	case key == "keep" && value == "source":
		goals.Source = new(e.Document.Source)
	case key == "keep" && value == "pipeline":
		goals.Pipeline = new(e.Document.Pipeline)
	case key == "keep" && strings.HasPrefix(value, "@"):
		goals.Keeps = append(goals.Keeps, value[1:])
	default:
		return errors.New("is not a setting of an example")
	}
	if key == "has" || key == "lacks" {
		text, _ := api.SplitGoal(value)
		if _, err := query.Parse(text, standardDialects()); err != nil {
			return fmt.Errorf("is no description of an op: %w", err)
		}
	}
	return nil
}
