package web

import (
	"bytes"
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
	// Problems are the faults of its file. The lesson is shown with all that they leave.
	Problems []error
}

// A Part is prose, as HTML, and the live example that follows it, if one does.
type Part struct {
	Prose string
	// Example is nil after the last prose, and for a faulty block, which keeps its place so that the others keep their addresses.
	Example  *Example
	Solution *api.Document
}

// A Task is what tells an exercise from the others of its lesson.
type Task struct {
	Part  int          `json:"part"`
	Start api.Document `json:"start"`
	Goals api.Exercise `json:"goals"`
}

// Tasks lists the lesson's exercises.
func (l *Lesson) Tasks() []Task {
	var tasks []Task
	for i, part := range l.Parts {
		if part.Example != nil && part.Example.Exercise != nil {
			tasks = append(tasks, Task{Part: i, Start: part.Example.Document, Goals: *part.Example.Exercise})
		}
	}
	return tasks
}

// BuiltInLessons holds the lessons that come with irscope.
func BuiltInLessons() fs.FS {
	lessons, _ := fs.Sub(builtIn, "lessons") // the name is sound
	return lessons
}

// ReadLessons reads the Markdown files of a folder, in the order of their names.
// A fault in a file is an error, but all the lessons are returned with it.
func ReadLessons(folder fs.FS) ([]Lesson, error) {
	names, _ := fs.Glob(folder, "*.md") // the pattern is sound
	if len(names) == 0 {
		return nil, errors.New("the folder of lessons has no .md file")
	}
	lessons := make([]Lesson, len(names))
	var problems []error
	for i, name := range names {
		stem, lesson := strings.TrimSuffix(name, ".md"), &lessons[i]
		lesson.Name, lesson.Title = cmp.Or(strings.TrimLeft(stem, "0123456789-_"), stem), name
		text, err := fs.ReadFile(folder, name)
		if err == nil {
			clean := strings.ReplaceAll(strings.TrimPrefix(string(text), "\uFEFF"), "\r\n", "\n")
			err = lesson.parse([]byte(clean))
		}
		if err != nil {
			lesson.Problems = append(lesson.Problems, err)
		}
		for _, problem := range lesson.Problems {
			problems = append(problems, fmt.Errorf("%s: %w", name, problem))
		}
	}
	return lessons, errors.Join(problems...)
}

// parse renders Markdown, in which raw HTML is left out. A block fenced as
// "live" is an example.
func (l *Lesson) parse(source []byte) error {
	first, _, _ := strings.Cut(string(source), "\n")
	title, ok := strings.CutPrefix(first, "# ")
	if !ok {
		return errors.New("a lesson starts with a line such as '# Its title'")
	}
	l.Title = title
	renderer := html.New()
	var prose strings.Builder
	for node := parser.New().Parse(source).FirstChild().NextSibling(); node != nil; node = node.NextSibling() {
		if block, ok := node.(*ast.CodeBlock); ok && isLive(block, source) {
			if err := l.addExample(prose.String(), string(block.Value.Bytes(source))); err != nil {
				line := 1 + bytes.Count(source[:max(block.Pos(), 0)], []byte("\n"))
				l.Problems = append(l.Problems, fmt.Errorf("the block at line %d: %w", line, err))
			}
			prose.Reset()
		} else if err := renderer.Render(&prose, source, node); err != nil {
			return err
		}
		l.Summary = cmp.Or(l.Summary, prose.String())
	}
	l.Parts = append(l.Parts, Part{Prose: prose.String()})
	return nil
}

func isLive(block *ast.CodeBlock, source []byte) bool {
	language, _ := block.Language(source)
	return language == "live"
}

func (l *Lesson) addExample(prose, text string) error {
	example, err := parseExample(text)
	isInPlace := len(l.Parts) > 0 && prose == ""
	switch {
	case example.IsSolution && isInPlace && err != nil:
		return err
	case example.IsSolution && isInPlace:
		return l.Parts[len(l.Parts)-1].solveWith(example.Document)
	case example.IsSolution:
		err = errMisplacedSolution
	}
	part := Part{Prose: prose}
	if err == nil {
		part.Example = &example
	}
	l.Parts = append(l.Parts, part)
	return err
}

var errMisplacedSolution = errors.New("a solution must come right after its exercise")

// solveWith gives an exercise its solution, which states only what it changes.
func (p *Part) solveWith(solution api.Document) error {
	if p.Example == nil {
		return nil // the exercise's own fault is reported
	}
	if p.Example.Exercise == nil {
		return errMisplacedSolution
	}
	start := p.Example.Document
	solution.Source, solution.Pipeline = cmp.Or(solution.Source, start.Source), cmp.Or(solution.Pipeline, start.Pipeline)
	solution.Patterns, solution.View = cmp.Or(solution.Patterns, start.Patterns), start.View
	solution.Optimize = solution.Optimize || start.Optimize
	p.Solution, p.Example.Exercise.Reference = &solution, solution.Source
	return nil
}
