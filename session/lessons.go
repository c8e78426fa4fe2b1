package session

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dot"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/session/query"
	"github.com/irscope/irscope/visual"
)

// An answer can be right in many forms, and wrong while it looks right. So an exercise is judged from three sides:
// what the learner had to leave alone, the structure of the IR that their pipeline gives, and what that IR computes
// on inputs that they have not seen.

// gradeSteps bounds each run on made-up inputs, some of which ask for loops of billions of trips.
const gradeSteps = 1_000_000

// A grader collects the marks of one answer.
type grader struct {
	*Session
	exercise api.Exercise
	marks    []api.Mark
}

// grade checks the document against each goal of an exercise.
func (s *Session) grade(ctx context.Context, exercise api.Exercise) ([]api.Mark, error) {
	steps, err := s.timeline.All(ctx)
	if err != nil {
		return nil, err
	}
	g := &grader{Session: s, exercise: exercise}
	g.mark("It compiles without errors", !s.isLog && s.Err() == nil)
	if !g.marks[0].Met {
		return g.marks, nil
	}
	result := steps[0]
	for _, step := range steps {
		if step.IsIR() && !step.Automatic {
			result = step
		}
	}
	g.markKept(ctx)
	g.markTexts(exercise.Wants, result.After, true, "After the pipeline, the IR has ")
	g.markTexts(exercise.Avoids, result.After, false, "After the pipeline, the IR has no ")
	err = s.compilation.WithScene(ctx, result.Index, func(scene *visual.Scene) error {
		return cmp.Or(
			g.markOps(exercise.Has, scene.Module, true, "After the pipeline, the IR has "),
			g.markOps(exercise.Lacks, scene.Module, false, "After the pipeline, the IR has no "),
			g.markComputed(ctx, scene.Module))
	})
	if err != nil {
		return nil, err
	}
	assembly := &visual.Listing{}
	if last := steps[len(steps)-1]; last.Kind == visual.Assembly {
		assembly = last.After
	}
	g.markTexts(exercise.Assembly, assembly, true, "The assembly has ")
	g.markInstructions(assembly)
	err = g.markPrinted(ctx)
	return g.marks, err
}

func (g *grader) mark(goal string, met bool) {
	g.marks = append(g.marks, api.Mark{Goal: goal, Met: met})
}

// markUnless marks a goal as met unless there is a shortfall, which the learner is then told.
func (g *grader) markUnless(goal, shortfall string) {
	if shortfall != "" {
		goal += " (" + dot.Shorten(shortfall, 300) + ")"
	}
	g.mark(goal, shortfall == "")
}

func (g *grader) markKept(ctx context.Context) {
	if given := g.exercise.Source; given != nil {
		g.mark("The source is as it was given", g.keptSource(ctx, *given))
	}
	if given := g.exercise.Pipeline; given != nil {
		g.mark("The pipeline is as it was given", g.keptPipeline(*given))
	}
	for _, symbol := range g.exercise.Keeps {
		given := g.printed(g.exercise.Given, symbol)
		g.mark("@"+symbol+" is as it was given", given != "" && given == g.printed(g.job.Source, symbol))
	}
}

// keptSource overlooks layout, comments, aliases and the names of values.
// But a goal that quotes a name could be met by renaming, so then the names count.
func (g *grader) keptSource(ctx context.Context, given string) bool {
	if g.printed(given, "") != g.printed(g.job.Source, "") {
		return false
	}
	quotesName := func(goal string) bool { return strings.Contains(goal, "%") }
	if !slices.ContainsFunc(slices.Concat(g.exercise.Wants, g.exercise.Avoids), quotesName) {
		return true
	}
	job := g.job
	job.Source = given
	original := visual.Compile(job)
	defer original.Close()
	theirs, theirErr := original.Step(ctx, 0)
	ours, ourErr := g.timeline.Step(ctx, 0)
	return theirErr == nil && ourErr == nil && theirs.After.SameText(ours.After)
}

// printed returns a source, or one of its symbols, in the printer's own words. It returns "" if there is none such.
func (g *grader) printed(source, symbol string) string {
	module, err := g.read(source)
	if err != nil {
		return ""
	}
	if symbol == "" {
		return syntax.String(module, syntax.PrintOptions{})
	}
	for op := range module.Body().Ops() {
		if op.SymbolName() == symbol {
			return syntax.String(op, syntax.PrintOptions{LocalScope: true})
		}
	}
	return ""
}

func (g *grader) read(source string) (*ir.Op, error) {
	job := g.job
	job.Source = source
	return job.Read(nil)
}

// keptPipeline compares passes and options, however they are quoted or laid out.
func (g *grader) keptPipeline(given string) bool {
	theirs, theirErr := g.job.Registry.Parse(given)
	ours, ourErr := g.job.Registry.Parse(g.job.Pipeline)
	return theirErr == nil && ourErr == nil && theirs.String() == ours.String()
}

func (g *grader) markTexts(goals []string, listing *visual.Listing, wanted bool, wording string) {
	for _, goal := range goals {
		text, label := api.SplitGoal(goal)
		g.mark(cmp.Or(label, wording+text), listing.Contains(text) == wanted)
	}
}

// markInstructions looks only at what the back end chose: the learner can give a symbol any name.
func (g *grader) markInstructions(assembly *visual.Listing) {
	for _, goal := range g.exercise.Instructions {
		whole, label := api.SplitGoal(goal)
		text, function, _ := strings.Cut(whole, " in @")
		holdsText := func(instruction string) bool { return strings.Contains(instruction, text) }
		g.mark(cmp.Or(label, "An instruction has "+whole), slices.ContainsFunc(g.instructionsOf(assembly, function), holdsText))
	}
}

// instructionsOf returns the instructions of a function, or of all for "", without the names of the source's symbols.
func (g *grader) instructionsOf(assembly *visual.Listing, function string) (instructions []string) {
	source, _ := g.job.Read(nil) // it compiled
	isSymbol := map[string]bool{}
	for op := range source.Walk() {
		isSymbol[op.SymbolName()] = true
	}
	word := regexp.MustCompile(`".*"|[\w.$]+`)
	unlessSymbol := func(word string) string {
		if isSymbol[word] || word[0] == '"' {
			return ""
		}
		return word
	}
	for _, section := range assembly.Functions() {
		if function != "" && section.Name != function {
			continue
		}
		for _, line := range assembly.Lines[section.From:section.To] {
			mnemonic, operands, _ := strings.Cut(strings.TrimSpace(line.Text), " ")
			isIndented := strings.HasPrefix(line.Text, " ") // as no label is
			if isIndented && !strings.HasPrefix(mnemonic, ".") {
				instructions = append(instructions, mnemonic+" "+word.ReplaceAllStringFunc(operands, unlessSymbol))
			}
		}
	}
	return instructions
}

func (g *grader) markOps(goals []string, module *ir.Op, wanted bool, wording string) error {
	for _, goal := range goals {
		text, label := api.SplitGoal(goal)
		ops, err := query.Parse(text, g.job.Registry.Dialects)
		if err != nil {
			return err
		}
		g.mark(cmp.Or(label, wording+text), ops.FoundIn(module) == wanted)
	}
	return nil
}

// markComputed runs functions of the answer beside those of the reference, as Check runs one step beside the last.
func (g *grader) markComputed(ctx context.Context, answer *ir.Op) error {
	for _, goal := range g.exercise.Computes {
		text, label := api.SplitGoal(goal)
		function, isRough := strings.CutSuffix(text, " roughly")
		reference, err := g.read(g.exercise.Reference)
		if err != nil {
			return fmt.Errorf("the exercise's own source is faulty: %w", plain(err))
		}
		options := trial.Options{Entry: strings.TrimPrefix(function, "@"), Steps: gradeSteps}
		runs, verdict := trial.Start(ctx, g.job.Registry, reference, options)
		if verdict.Kind != trial.Agrees {
			return fmt.Errorf("the exercise's own %s %v", function, verdict)
		}
		allowed := g.allowances()
		allowed.Inexact = allowed.Inexact || isRough
		g.markUnless(cmp.Or(label, function+" computes what it should"), shortfallOf(runs.Step(answer, allowed)))
	}
	return nil
}

// allowances are all that the learner's passes declare, and the rounding that their fastmath flags ask for.
func (g *grader) allowances() (allowed trial.Allowances) {
	source, _ := g.job.Read(nil) // it compiled
	for op := range source.Walk() {
		allowed.Inexact = allowed.Inexact || arith.FastMathOf(op) != 0
	}
	recipe, _ := g.job.Recipe()
	for _, step := range recipe.Passes {
		allowed.Inexact = allowed.Inexact || step.Pass.Inexact
		allowed.DistinctArgs = allowed.DistinctArgs || step.Pass.AssumesDistinctArgs
	}
	return allowed
}

func shortfallOf(verdict trial.Verdict) string {
	switch c := verdict.Counterexample; verdict.Kind {
	case trial.Agrees:
		return ""
	case trial.Differs:
		return fmt.Sprintf("%s should be %s, and is %s, for %v", c.What, c.Before, c.After, c.Input)
	}
	return "it " + verdict.String()
}

func (g *grader) markPrinted(ctx context.Context) error {
	lines := g.exercise.Prints
	if lines == nil {
		return nil
	}
	run, err := g.run(ctx, api.RunQuery{})
	shortfall := ""
	if run.Problem != "" || !sameWords(run.Output, strings.Join(lines, "\n")) {
		printed := strings.ReplaceAll(strings.TrimSpace(run.Output), "\n", ", ")
		shortfall = "now: " + cmp.Or(run.Problem, printed, "nothing")
	}
	g.markUnless("It prints "+strings.Join(lines, ", "), shortfall)
	return err
}

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }
