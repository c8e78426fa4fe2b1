package web

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"

	"github.com/irscope/irscope/session/api"
)

// A Lesson is prose with live examples.
type Lesson struct {
	// Name is its file's, without the number that orders it and without ".md".
	Name, Title string
	// Summary is the HTML of its first paragraph.
	Summary string
	Parts   []Part
}

// A Part is prose, as HTML, and the live example that follows it, if one does.
type Part struct {
	Prose    string
	Example  *Example
	Solution *api.Document
}

// BuiltInLessons holds the lessons that come with irscope.
func BuiltInLessons() fs.FS {
	lessons, _ := fs.Sub(builtIn, "lessons") // the name is sound
	return lessons
}

// ReadLessons reads the Markdown files of a folder, in the order of their names.
func ReadLessons(folder fs.FS) ([]Lesson, error) {
	names, _ := fs.Glob(folder, "*.md") // the pattern is sound
	if len(names) == 0 {
		return nil, errors.New("the folder of lessons has no .md file")
	}
	lessons := make([]Lesson, len(names))
	for i, name := range names {
		text, err := fs.ReadFile(folder, name)
		if err == nil {
			clean := strings.ReplaceAll(strings.TrimPrefix(string(text), "\uFEFF"), "\r\n", "\n")
			lessons[i], err = parseLesson([]byte(clean))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		stem := strings.TrimSuffix(name, ".md")
		lessons[i].Name = cmp.Or(strings.TrimLeft(stem, "0123456789-_"), stem)
	}
	return lessons, nil
}

// parseLesson renders Markdown, in which raw HTML is left out. A block fenced as
// "live" is an example.
func parseLesson(source []byte) (Lesson, error) {
	first, _, _ := strings.Cut(string(source), "\n")
	title, ok := strings.CutPrefix(first, "# ")
	if !ok {
		return Lesson{}, errors.New("a lesson starts with a line such as '# Its title'")
	}
	lesson, renderer := Lesson{Title: title}, html.New()
	var prose strings.Builder
	for node := parser.New().Parse(source).FirstChild().NextSibling(); node != nil; node = node.NextSibling() {
		if block, ok := node.(*ast.CodeBlock); ok && isLive(block, source) {
			if err := lesson.addExample(prose.String(), string(block.Value.Bytes(source))); err != nil {
				return lesson, err
			}
			prose.Reset()
		} else if err := renderer.Render(&prose, source, node); err != nil {
			return lesson, err
		}
		lesson.Summary = cmp.Or(lesson.Summary, prose.String())
	}
	lesson.Parts = append(lesson.Parts, Part{Prose: prose.String()})
	return lesson, nil
}

func isLive(block *ast.CodeBlock, source []byte) bool {
	language, _ := block.Language(source)
	return language == "live"
}

func (l *Lesson) addExample(prose, text string) error {
	example, err := parseExample(text)
	if err != nil || !example.IsSolution {
		l.Parts = append(l.Parts, Part{Prose: prose, Example: &example})
		return err
	}
	if len(l.Parts) == 0 || l.Parts[len(l.Parts)-1].Example.Exercise == nil || prose != "" {
		return errors.New("a solution must come right after its exercise")
	}
	// A solution gives only what it changes.
	exercise, solution := &l.Parts[len(l.Parts)-1], example.Document
	start := exercise.Example.Document
	solution.Source, solution.Pipeline = cmp.Or(solution.Source, start.Source), cmp.Or(solution.Pipeline, start.Pipeline)
	solution.Patterns, solution.View = cmp.Or(solution.Patterns, start.Patterns), start.View
	exercise.Solution = &solution
	return nil
}
