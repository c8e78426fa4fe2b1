package exampletest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/examples"
)

// This file holds what is asked of one example.

func (s Suite) check(example *examples.Example) error {
	for _, check := range []func(*examples.Example) error{s.checkSubjects, s.checkSyntax, s.checkFiring, s.checkOutputs} {
		if err := check(example); err != nil {
			return err
		}
	}
	return nil
}

func (s Suite) read(source string) (*ir.Op, error) {
	module, err := syntax.Parse(source, syntax.ParseOptions{Dialects: s.Registry.Dialects})
	if err != nil {
		return nil, err
	}
	return module, ir.Verify(module, s.Registry.Dialects...)
}

// checkSubjects holds that all that a header names exists.
func (s Suite) checkSubjects(example *examples.Example) error {
	type subjects []examples.Subject
	known := passes.Derived(s.Registry, func(r *passes.Registry) subjects { return examples.Subjects(r) })
	for _, subject := range example.Subjects {
		if subject.Kind == examples.Fold {
			subject.Kind = examples.Op
		}
		// A registry does not list the patterns that only an option switches on. One that does not exist can't fire.
		if subject.Kind != examples.Pattern && !slices.Contains(known, subject) {
			return fmt.Errorf("there is no %s %s", subject.Kind, subject.Name)
		}
	}
	return nil
}

// checkSyntax holds that an example has what it claims to show, and survives printing in both forms.
func (s Suite) checkSyntax(example *examples.Example) error {
	module, err := s.read(example.Source)
	if err != nil {
		return err
	}
	custom, generic := syntax.String(module, syntax.PrintOptions{}), syntax.String(module, syntax.PrintOptions{Generic: true})
	for _, text := range []string{custom, generic} {
		again, err := s.read(text)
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
func (s Suite) apply(example *examples.Example, flags string, tracer rewrite.Tracer) (output string, changed bool, err error) {
	module, err := s.read(example.Source)
	if err != nil {
		return "", false, err
	}
	pipeline, err := s.Registry.Parse(flags)
	if err != nil {
		return "", false, err
	}
	var printed strings.Builder
	m := &passes.Manager{Registry: s.Registry, UserPatterns: example.PDLL, Out: &printed, Log: &printed}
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
func (s Suite) checkFiring(example *examples.Example) error {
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
		_, _, err := s.apply(example, alone.Flags(), &tracer)
		if !slices.Contains(tracer.fired, subject) {
			return fmt.Errorf("the %s %s does not fire on its own (error: %v)", subject.Kind, subject.Name, err)
		}
	}
	return nil
}

func (s Suite) checkOutputs(example *examples.Example) error {
	for i, run := range example.Runs {
		got, changed, err := s.apply(example, run.Flags(), nil)
		got = strings.TrimSpace(got) + "\n"
		switch {
		case err != nil:
			return err
		case !changed:
			return fmt.Errorf("%s does nothing to it", run.Flags())
		case s.Update:
			example.Runs[i].Output = got
		case got != run.Output:
			return fmt.Errorf("%s gives:\n%s\nwant:\n%s", run.Flags(), got, run.Output)
		}
	}
	return nil
}
