package session

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/dot"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
)

// grade checks the document against each goal of an exercise.
func (s *Session) grade(ctx context.Context, exercise api.Exercise) ([]api.Mark, error) {
	steps, err := s.timeline.All(ctx)
	if err != nil {
		return nil, err
	}
	marks := []api.Mark{{Goal: "It compiles without errors", Met: !s.isLog && s.Err() == nil}}
	if !marks[0].Met {
		return marks, nil
	}
	mark := func(goal string, met bool) { marks = append(marks, api.Mark{Goal: goal, Met: met}) }
	if exercise.Source != nil {
		mark("The source is as it was given", sameWords(*exercise.Source, s.job.Source))
	}
	if exercise.Pipeline != nil {
		mark("The pipeline is as it was given", sameWords(*exercise.Pipeline, s.job.Pipeline))
	}
	result := steps[0].After
	for _, step := range steps {
		if step.IsIR() && !step.Automatic {
			result = step.After
		}
	}
	search := func(goals []string, listing *visual.Listing, wanted bool, wording string) {
		for _, goal := range goals {
			text, label, _ := strings.Cut(goal, " => ")
			mark(cmp.Or(label, wording+text), listing.Contains(text) == wanted)
		}
	}
	search(exercise.Wants, result, true, "After the pipeline, the IR has ")
	search(exercise.Avoids, result, false, "After the pipeline, the IR has no ")
	search(exercise.Assembly, steps[len(steps)-1].After, true, "The assembly has ")
	if exercise.Prints == nil {
		return marks, nil
	}
	run, err := s.run(ctx, api.RunQuery{})
	goal, met := "It prints "+strings.Join(exercise.Prints, ", "), sameWords(run.Output, strings.Join(exercise.Prints, "\n"))
	if !met || run.Problem != "" {
		printed := strings.ReplaceAll(strings.TrimSpace(run.Output), "\n", ", ")
		goal += " (now: " + dot.Shorten(cmp.Or(run.Problem, printed, "nothing"), 200) + ")"
	}
	mark(goal, met && run.Problem == "")
	return marks, err
}

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }
