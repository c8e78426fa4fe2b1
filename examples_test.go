package irscope_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/irscope/irscope/cmd/cli/clitest"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/driver/corpus"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/examples"
)

var (
	update   = flag.Bool("update", false, "rewrite the outputs of the examples that run")
	seeds    = flag.Int("examples", 25, "how many examples, chosen at random, every pass is checked on")
	registry = driver.Standard()
)

// eachFile runs a subtest on each file of examples, as it is on disk.
func eachFile(t *testing.T, test func(t *testing.T, file string, all []*examples.Example)) {
	for _, pattern := range []string{"ir/dialect/*/examples/*", "passes/*/examples/*", "passes/dialect/*/examples/*"} {
		files, _ := filepath.Glob(pattern)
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

func read(source string) (*ir.Op, error) {
	return driver.Read(source, syntax.ParseOptions{Dialects: registry.Dialects})
}

func TestExamples(t *testing.T) {
	eachFile(t, func(t *testing.T, file string, all []*examples.Example) {
		for _, example := range all {
			for _, check := range []func(*examples.Example) error{checkSyntax, checkFiring, checkOutputs} {
				if err := check(example); err != nil {
					t.Errorf("%s:%d: %v", file, example.Line, err)
					break
				}
			}
		}
		if *update && !t.Failed() {
			rewriteOutputs(t, file, all)
		}
	})
}

// checkSyntax holds that an example has what it claims to show, and survives printing in both forms.
func checkSyntax(example *examples.Example) error {
	module, err := read(example.Source)
	if err != nil {
		return err
	}
	custom, generic := syntax.String(module, syntax.PrintOptions{}), syntax.String(module, syntax.PrintOptions{Generic: true})
	for _, text := range []string{custom, generic} {
		again, err := read(text)
		if err != nil {
			return fmt.Errorf("%w, in:\n%s", err, text)
		}
		if got := syntax.String(again, syntax.PrintOptions{Generic: true}); got != generic {
			return fmt.Errorf("this:\n%s\nreads back as:\n%s", text, got)
		}
	}
	for _, subject := range example.Subjects {
		if !shows(generic+example.Source, subject) {
			return fmt.Errorf("it does not have the %s %s", subject.Kind, subject.Name)
		}
	}
	return nil
}

func shows(text string, subject examples.Subject) bool {
	switch subject.Kind {
	case examples.Op:
		return strings.Contains(text, `"`+subject.Name+`"(`)
	case examples.Type, examples.Attribute:
		// The built-in ones have syntax of their own, and an enum may be written #dialect<name ...>.
		dialect, name, _ := strings.Cut(subject.Name, ".")
		return dialect == "builtin" || strings.Contains(text, subject.Name) || strings.Contains(text, dialect+"<"+name)
	}
	return true
}

// firings is a tracer that records the patterns and folds that apply.
type firings struct {
	open  []examples.Subject
	fired []examples.Subject
}

func (f *firings) Begin(attempt rewrite.Attempt) {
	subject := examples.Subject{Kind: examples.Pattern, Name: attempt.Name}
	if attempt.Kind == rewrite.ByFold {
		subject = examples.Subject{Kind: examples.Fold, Name: attempt.Op.Name()}
	}
	f.open = append(f.open, subject)
}

func (f *firings) End(applied bool) {
	last := len(f.open) - 1
	if applied {
		f.fired = append(f.fired, f.open[last])
	}
	f.open = f.open[:last]
}

func (*firings) Decline(string, *ir.Value) {}
func (*firings) Undo(int, string)          {}

// apply runs passes on an example, and returns what they print and then the IR, without the module around it.
func apply(example *examples.Example, flags string, tracer rewrite.Tracer) (output string, changed bool, err error) {
	module, err := read(example.Source)
	if err != nil {
		return "", false, err
	}
	pipeline, err := registry.Parse(flags)
	if err != nil {
		return "", false, err
	}
	var printed strings.Builder
	m := &passes.Manager{Registry: registry, UserPatterns: example.PDLL, Out: &printed, Log: &printed}
	m.Tracer, m.Machine = tracer, passes.Machine{VectorBits: 256, VectorRegisters: 16}
	changed, err = m.RunStep(context.Background(), module, pipeline[0])
	if err != nil || !changed {
		return printed.String(), printed.Len() > 0, err
	}
	return printed.String() + withoutModule(syntax.String(module, syntax.PrintOptions{})), true, nil
}

func withoutModule(text string) string {
	aliases, body, isPlain := strings.Cut("\n"+text, "\nmodule {\n")
	if !isPlain {
		return text
	}
	body = strings.TrimSuffix(strings.TrimSpace(body), "}")
	return strings.TrimSpace(aliases + strings.ReplaceAll("\n  "+body, "\n  ", "\n"))
}

// checkFiring holds that each pattern and fold of an example applies when nothing else may.
func checkFiring(example *examples.Example) error {
	for _, subject := range example.Subjects {
		if subject.Kind != examples.Pattern && subject.Kind != examples.Fold {
			continue
		}
		// A conversion fails on the ops whose patterns are off. What counts here is that this one fired.
		var tracer firings
		alone := example.Runs[0]
		if subject.Kind == examples.Pattern {
			alone.Only = []string{subject.Name}
		}
		_, _, err := apply(example, alone.Flags(), &tracer)
		if !slices.Contains(tracer.fired, subject) {
			return fmt.Errorf("the %s %s does not fire on its own (error: %v)", subject.Kind, subject.Name, err)
		}
	}
	return nil
}

func checkOutputs(example *examples.Example) error {
	for i, run := range example.Runs {
		got, changed, err := apply(example, run.Flags(), nil)
		got = strings.TrimSpace(got) + "\n"
		switch {
		case err != nil:
			return err
		case !changed:
			return fmt.Errorf("%s does nothing to it", run.Flags())
		case *update:
			example.Runs[i].Output = got
		case got != run.Output:
			return fmt.Errorf("%s gives:\n%s\nwant:\n%s", run.Flags(), got, run.Output)
		}
	}
	return nil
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

// TestUpstreamPrintsExamplesAlike holds each example to mlir-opt: it must be valid there, and print the same.
func TestUpstreamPrintsExamplesAlike(t *testing.T) {
	upstream := clitest.Tool(t, "mlir-opt")
	eachFile(t, func(t *testing.T, file string, all []*examples.Example) {
		var sources []string
		for _, example := range all {
			sources = append(sources, example.Source)
		}
		var problems strings.Builder
		opt := exec.Command(upstream, "--split-input-file")
		opt.Stdin, opt.Stderr = strings.NewReader(strings.Join(sources, examples.Separator)), &problems
		printed, err := opt.Output()
		if err != nil {
			t.Fatalf("%v\n%s", err, &problems)
		}
		for i, want := range strings.Split(string(printed), examples.Separator) {
			module, err := read(sources[i])
			if err != nil {
				t.Fatal(err)
			}
			if got := syntax.String(module, syntax.PrintOptions{}); strings.TrimSpace(got) != strings.TrimSpace(want) {
				t.Errorf("%s:%d prints as:\n%s\nbut mlir-opt prints:\n%s", file, all[i].Line, got, want)
			}
		}
	})
}

func TestEverythingHasAnExample(t *testing.T) {
	shown := map[examples.Subject]bool{
		// It can't fire on its own: it shows that the strict driver comes to an op once another pattern has changed it.
		{Kind: examples.Pattern, Name: "implicit_change_op"}: true,
	}
	eachFile(t, func(_ *testing.T, _ string, all []*examples.Example) {
		for subject := range examples.BySubject(all) {
			shown[subject] = true
		}
	})
	for _, subject := range examples.Subjects(registry) {
		if !shown[subject] {
			t.Errorf("the %s %s has no example", subject.Kind, subject.Name)
		}
	}
}

// Ops that share a view share its Fold, which may have nothing to do for some of them. So one example a view is asked for.
func TestEveryFoldHasAnExample(t *testing.T) {
	shown := map[reflect.Type]bool{}
	eachFile(t, func(_ *testing.T, _ string, all []*examples.Example) {
		for _, example := range all {
			for _, name := range example.Named(examples.Fold) {
				if def := registry.Dialects.Op(name); def != nil && def.View != nil {
					shown[reflect.TypeOf(def.View(nil))] = true
				}
			}
		}
	})
	for _, dialect := range registry.Dialects {
		for _, def := range dialect.Defs() {
			if ir.Implements[ir.Folder](def) && def.Traits&ir.ConstantLike == 0 && !shown[reflect.TypeOf(def.View(nil))] {
				t.Errorf("the fold %s has no example", def.Name)
			}
		}
	}
}

// TestEveryPassKeepsTheMeaningOfExamples uses the examples as seeds: what is written for one op or pattern meets all the others.
func TestEveryPassKeepsTheMeaningOfExamples(t *testing.T) {
	all, err := examples.Of(registry)
	if err != nil {
		t.Fatal(err)
	}
	chosen := rand.New(rand.NewPCG(1, 1)).Perm(len(all))[:min(*seeds, len(all))]
	var compared atomic.Int64
	ir.Parallel(ir.Workers(len(chosen)), len(chosen), func(_, i int) {
		example := all[chosen[i]]
		source := example.Source
		for _, run := range example.Runs {
			source += "// RUN: " + run.Flags() + "\n"
		}
		report := corpus.Check(t.Context(), registry, source)
		compared.Add(int64(report.Compared))
		for _, finding := range report.Findings {
			t.Errorf("%s:%d: %s", example.File, example.Line, finding)
		}
	})
	if compared.Load() == 0 {
		t.Error("nothing could be compared")
	}
}
