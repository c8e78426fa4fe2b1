// Package examples reads the small IR files that stand beside each dialect and pass. An example is at once a
// regression test, an entry of the reference, what its "Try it" opens, and a seed for random tests.
//
// A file holds examples, parted by lines of "// -----". Each starts with a header that names its subjects:
//
//	// op: memref.load memref.store
//	//
//	// A description of a few sentences, for the reference.
//
//	func.func @f(...) { ... }
//
// The keys op, type and attribute list what the IR shows the syntax of. The others show a change, so the IR is
// followed by a line "// OUTPUT:" and what it becomes:
//
//	// fold: arith.addi           the op's fold, with no pattern
//	// pattern: add-of-add ...    each pattern fires when it is the only one; the output is what they do together
//	// pass: --cse                the pass, with its options; for patterns, the one that has them, if not --canonicalize
//	// pdll: Pattern ...          a line of the user's patterns
//
// An example without patterns may have several passes. Each then runs on the IR by itself, and has its own output.
package examples

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/irscope/irscope/passes"
)

// A Kind is a sort of thing that has examples.
type Kind string

// The kinds, which are the keys of a header.
const (
	Op        Kind = "op"
	Type      Kind = "type"
	Attribute Kind = "attribute"
	Fold      Kind = "fold"
	Pattern   Kind = "pattern"
	Pass      Kind = "pass"
)

// A Subject is one thing that has an example.
type Subject struct {
	Kind Kind
	Name string
}

// An Example is a piece of IR, and what it shows.
type Example struct {
	File string
	Line int // where it starts

	Subjects []Subject
	// Description is prose, in which backquotes mark code. Blank lines part its paragraphs.
	Description string
	Source      string
	// Runs are the changes that it shows, and PDLL the user's patterns that those may apply.
	Runs []Run
	PDLL string
}

// A Run is one pass on an example.
type Run struct {
	Pass, Options string
	// Only lists the patterns that may fire, or is nil if all may.
	Only []string
	// Output is the text that the run must give.
	Output string
}

// Flags returns the run as a pipeline.
func (r Run) Flags() string {
	options := r.Options
	if r.Only != nil {
		options = strings.TrimSpace(options + " enable-patterns=" + strings.Join(r.Only, ","))
	}
	return passes.Flag(r.Pass, options)
}

// The lines that part a file's examples, and precede an output.
const (
	Separator    = "// -----\n"
	OutputMarker = "// OUTPUT:\n"
)

// Of returns the examples of a registry, in the order of their files.
func Of(registry *passes.Registry) (all []*Example, err error) {
	for _, folder := range registry.Examples {
		examples, err := Read(folder)
		if err != nil {
			return nil, err
		}
		all = append(all, examples...)
	}
	return all, nil
}

// Read returns the examples in each .mlir file within a folder.
func Read(folder fs.FS) (all []*Example, err error) {
	err = fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".mlir" {
			return err
		}
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		examples, err := Parse(name, string(text))
		all = append(all, examples...)
		return err
	})
	return all, err
}

// Parse returns the examples in the text of one file.
func Parse(file, text string) (examples []*Example, err error) {
	line := 1
	for piece := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), Separator) {
		example := &Example{File: file, Line: line}
		if err := example.parse(strings.TrimSpace(piece) + "\n"); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, line, err)
		}
		examples = append(examples, example)
		line += strings.Count(piece, "\n") + 1
	}
	return examples, nil
}

func (e *Example) parse(text string) error {
	header, body, _ := strings.Cut(text, "\n\n")
	settings, prose, _ := strings.Cut(header, "\n//\n")
	for line := range strings.Lines(prose) {
		e.Description += strings.TrimPrefix(strings.TrimPrefix(line, "//"), " ")
	}
	for line := range strings.Lines(settings) {
		key, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "// "), ":")
		if err := e.set(Kind(key), strings.TrimPrefix(value, " ")); err != nil {
			return err
		}
	}
	if err := e.completeRuns(); err != nil {
		return err
	}
	sections := strings.Split(body, OutputMarker)
	e.Source = strings.TrimSpace(sections[0]) + "\n"
	for i, output := range sections[1:min(len(sections), len(e.Runs)+1)] {
		e.Runs[i].Output = strings.TrimSpace(output) + "\n"
	}
	return nil
}

func (e *Example) set(key Kind, value string) error {
	switch key {
	case Op, Type, Attribute, Fold, Pattern:
		for _, name := range strings.Fields(value) {
			e.Subjects = append(e.Subjects, Subject{key, name})
		}
	case Pass:
		name, options, _ := strings.Cut(strings.TrimPrefix(value, "--"), "=")
		e.Runs = append(e.Runs, Run{Pass: name, Options: strings.Trim(options, "'")})
	case "pdll":
		e.PDLL += value + "\n"
	default:
		return fmt.Errorf("the header has %q where op, type, attribute, fold, pattern, pass or pdll belongs", key)
	}
	return nil
}

// completeRuns narrows the example's pass to its patterns or folds. If it has none, the passes are its subjects.
func (e *Example) completeRuns() error {
	only := e.Named(Pattern)
	if only == nil && e.Named(Fold) != nil {
		only = []string{"none"} // no pattern has this name
	}
	switch {
	case only == nil:
		for _, run := range e.Runs {
			e.Subjects = append(e.Subjects, Subject{Pass, run.Pass})
		}
		return nil
	case len(e.Runs) > 1:
		return fmt.Errorf("an example of patterns or folds has one pass, not %d", len(e.Runs))
	}
	run := append(e.Runs, Run{})[0]
	e.Runs = []Run{{Pass: cmp.Or(run.Pass, "canonicalize"), Options: run.Options, Only: only}}
	return nil
}

// Named returns the names of the example's subjects of one kind.
func (e *Example) Named(kind Kind) (names []string) {
	for _, subject := range e.Subjects {
		if subject.Kind == kind {
			names = append(names, subject.Name)
		}
	}
	return names
}

// FlagsFor returns the pipeline that shows one of the example's subjects, which is empty for syntax.
func (e *Example) FlagsFor(subject Subject) string {
	switch subject.Kind {
	case Pass:
		return e.Runs[slices.IndexFunc(e.Runs, func(run Run) bool { return run.Pass == subject.Name })].Flags()
	case Pattern, Fold:
		return e.Runs[0].Flags()
	}
	return ""
}

// BySubject returns the first example of each subject.
func BySubject(all []*Example) map[Subject]*Example {
	first := map[Subject]*Example{}
	for _, example := range slices.Backward(all) {
		for _, subject := range example.Subjects {
			first[subject] = example
		}
	}
	return first
}
