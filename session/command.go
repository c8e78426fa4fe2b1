package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
)

// The commands that the page hands out are irscope's. mlir-opt lacks some of its passes, the options that steer a pass,
// patterns and targets, and it does not nest a pass on functions by itself. They are made from the pipeline as it was
// parsed, so whatever a shared link holds, it becomes nothing but the arguments that name passes.

const allowUnregistered = "--allow-unregistered-dialect"

// command returns a line for a shell that takes the source, saved as input.mlir, to the end of the user's pipeline.
func (s *Session) command(context.Context, api.Nothing) (string, error) {
	if s.isLog {
		return "", errors.New("the source is a log, on which no pipeline runs")
	}
	recipe, err := s.job.Recipe()
	if err != nil {
		return "", errors.New("mend the pipeline's error under Problems first")
	}
	words := append([]string{"irscope", "opt", "input.mlir"}, s.optFlags(s.job.Source)...)
	if s.job.Patterns != "" {
		words = slices.Concat([]string{"printf", "%s", passes.ShellWord(s.job.Patterns), "|"}, words, []string{"--patterns=-"})
	}
	return strings.Join(append(words, passFlags(recipe.Passes)...), " "), nil
}

// optFlags returns the flags with which opt treats some IR as the page does.
func (s *Session) optFlags(source string) (flags []string) {
	if _, err := syntax.Parse(source, syntax.ParseOptions{Dialects: s.job.Registry.Dialects}); err != nil {
		flags = append(flags, allowUnregistered)
	}
	if s.job.ShowsLocations() {
		flags = append(flags, "--mlir-print-debuginfo", "--mlir-print-local-scope")
	}
	if s.job.Target != "" {
		flags = append(flags, "--target="+passes.ShellWord(s.job.Target))
	}
	return flags
}

// passFlags returns a flag for each pass, but one for each run of nested passes.
func passFlags(pipeline passes.Pipeline) (flags []string) {
	for len(pipeline) > 0 {
		nested := 0
		for nested < len(pipeline) && len(pipeline[nested].Nesting) > 0 {
			nested++
		}
		if nested > 0 {
			flags = append(flags, passes.Flag("pass-pipeline", pipeline[:nested].String()))
		} else {
			flags = append(flags, passes.Flag(pipeline[0].Pass.Name, pipeline[0].Options.String()))
		}
		pipeline = pipeline[max(nested, 1):]
	}
	return flags
}

// runLines returns the comments that open a test file: its command, which ends in tail, and the patterns that it needs.
func (s *Session) runLines(words []string, tail string) string {
	var patterns strings.Builder
	if s.job.Patterns != "" {
		words = append(words, "--patterns=%S/patterns.pdll")
		patterns.WriteString("// Save these lines beside this file, as patterns.pdll:\n")
		for line := range strings.Lines(s.job.Patterns) {
			patterns.WriteString("//   " + strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	command := strings.ReplaceAll(strings.Join(words, " "), "\n", " ")
	return fmt.Sprintf("// RUN: irscope %s%s\n%s\n", command, tail, &patterns)
}

// reproducer returns the source with the command that compiles it. It reads neither, as that may be what crashed.
func (s *Session) reproducer() (api.File, error) {
	target, err := s.job.LookupTarget()
	if err != nil {
		return api.File{}, err
	}
	words := []string{"asm", "%s", allowUnregistered, "--target=" + target.Name}
	if s.job.Manual {
		words[0] = "opt"
	} else if s.job.Optimize {
		words = append(words, "-O")
	}
	recipe, _ := s.job.Recipe() // if that is wrong, no pass ran
	text := s.runLines(append(words, passFlags(recipe.Passes)...), "") + s.job.Source
	return api.File{Name: "reproducer.mlir", Content: []byte(text)}, nil
}

// fileCheck returns a test of the pass that a step is, or is part of: the ops of a schedule can't be run one by one.
func (s *Session) fileCheck(ctx context.Context, index int) (api.File, error) {
	steps, err := s.timeline.All(ctx)
	if err != nil {
		return api.File{}, err
	}
	first, last := index, index
	for first > 0 && steps[first-1].Partial {
		first--
	}
	for last+1 < len(steps) && steps[last].Partial {
		last++
	}
	pass := steps[last]
	if pass.Kind != visual.Pass || pass.Partial || pass.Failed || s.isLog {
		return api.File{}, errors.New("only a pass that irscope ran to its end makes a test")
	}
	before := steps[first].Before
	words := slices.Concat([]string{"opt", "%s"}, s.optFlags(before.String()), []string{passes.Flag(pass.Name, pass.Options)})
	text := s.runLines(words, " | FileCheck %s") + visual.FileCheck(before, pass.After)
	return api.File{Name: "test.mlir", Content: []byte(text)}, nil
}
