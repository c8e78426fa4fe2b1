// Package exampletest tests the examples of a bundle, and fills in their outputs:
//
//	var update = flag.Bool("update", false, "rewrite the outputs of the examples")
//
//	func TestExamples(t *testing.T) {
//		exampletest.Suite{
//			Registry: driver.Standard().Add(bundle),
//			Files:    []string{"examples/*.mlir"},
//			Exempt:   examples.Subjects(driver.Standard()),
//			Update:   *update,
//		}.Run(t)
//	}
package exampletest

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/examples"
)

// A Suite is some files of examples, and the registry that they are about.
type Suite struct {
	Registry *passes.Registry
	// Files are patterns for [filepath.Glob].
	Files []string
	// Exempt lists what needs no example. An op here needs none for its fold either.
	Exempt []examples.Subject
	// Update writes each output into its file, and does not compare it.
	Update bool
}

// Run makes all the checks.
func (s Suite) Run(t *testing.T) {
	t.Run("definitions", s.CheckDefinitions)
	t.Run("examples", s.CheckExamples)
	t.Run("coverage", s.CheckCoverage)
}

// EachFile runs a subtest on each file, as it is on disk.
func (s Suite) EachFile(t *testing.T, test func(t *testing.T, file string, all []*examples.Example)) {
	for _, pattern := range s.Files {
		files, err := filesMatching(pattern)
		if err != nil {
			t.Error(err)
		}
		for _, file := range files {
			t.Run(strings.ReplaceAll(filepath.ToSlash(file), "/", "_"), func(t *testing.T) {
				text, err := os.ReadFile(file)
				if err != nil {
					t.Fatal(err)
				}
				all, err := examples.Parse(file, string(text))
				if err != nil {
					t.Fatal(err)
				}
				test(t, file, all)
			})
		}
	}
}

func filesMatching(pattern string) ([]string, error) {
	files, _ := filepath.Glob(pattern) // a malformed pattern matches nothing
	if files == nil {
		return nil, fmt.Errorf("no file matches %s", pattern)
	}
	return files, nil
}

// CheckDefinitions finds the malformed definitions and lowerings, even if no example uses them.
func (s Suite) CheckDefinitions(t *testing.T) {
	for _, dialect := range s.Registry.Dialects {
		if err := syntax.CheckDialect(dialect); err != nil {
			t.Error(err)
		}
	}
	if err := s.Registry.CheckLowerings(); err != nil {
		t.Error(err)
	}
}

// CheckExamples holds that each example is valid, shows what it claims to, and has the right outputs.
func (s Suite) CheckExamples(t *testing.T) {
	s.EachFile(t, func(t *testing.T, file string, all []*examples.Example) {
		for _, err := range s.faultsIn(file, all) {
			t.Error(err)
		}
		if s.Update && !t.Failed() {
			rewriteOutputs(t, file, all)
		}
	})
}

func (s Suite) faultsIn(file string, all []*examples.Example) (faults []error) {
	for _, example := range all {
		if err := s.check(example); err != nil {
			faults = append(faults, fmt.Errorf("%s:%d: %w", file, example.Line, err))
		}
	}
	return faults
}

// CheckCoverage holds that each op, type, attribute, fold, pattern and pass has an example.
func (s Suite) CheckCoverage(t *testing.T) {
	var all []*examples.Example
	s.EachFile(t, func(_ *testing.T, _ string, inFile []*examples.Example) { all = append(all, inFile...) })
	for _, err := range s.gapsIn(all) {
		t.Error(err)
	}
}

func (s Suite) gapsIn(all []*examples.Example) (gaps []error) {
	shown := examples.BySubject(all)
	for _, subject := range examples.Subjects(s.Registry) {
		if slices.Contains(s.Exempt, subject) {
			continue
		}
		if shown[subject] == nil {
			gaps = append(gaps, fmt.Errorf("the %s %s has no example", subject.Kind, subject.Name))
		}
		if subject.Kind == examples.Op && s.lacksFoldExample(s.Registry.Dialects.Op(subject.Name), shown) {
			gaps = append(gaps, fmt.Errorf("the fold %s has no example", subject.Name))
		}
	}
	return gaps
}

// Ops that share a view share its Fold, which may have nothing to do for some of them. So one example a view is asked for.
func (s Suite) lacksFoldExample(def *ir.OpDef, shown map[examples.Subject]*examples.Example) bool {
	if !ir.Implements[ir.Folder](def) || def.Traits&ir.ConstantLike != 0 {
		return false
	}
	for subject := range shown {
		if subject.Kind != examples.Fold {
			continue
		}
		other := s.Registry.Dialects.Op(subject.Name)
		if other != nil && other.View != nil && reflect.TypeOf(other.View(nil)) == reflect.TypeOf(def.View(nil)) {
			return false
		}
	}
	return true
}

func rewriteOutputs(t *testing.T, file string, all []*examples.Example) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	pieces := strings.Split(string(text), examples.Separator)
	for i, example := range all {
		input, _, _ := strings.Cut(pieces[i], examples.OutputMarker)
		pieces[i] = strings.TrimSpace(input) + "\n"
		for _, run := range example.Runs {
			pieces[i] += "\n" + examples.OutputMarker + run.Output
		}
	}
	if err := os.WriteFile(file, []byte(strings.Join(pieces, "\n"+examples.Separator)), 0o666); err != nil {
		t.Fatal(err)
	}
}
