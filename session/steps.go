package session

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
)

// batchTime is how long a step may wait for others to share its message.
const batchTime = 40 * time.Millisecond

// A batcher gathers items that come quickly. The zero batcher lacks only emit.
type batcher[T any] struct {
	emit func([]T)

	mu    sync.Mutex
	items []T
}

func (b *batcher[T]) add(item T) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.items = append(b.items, item)
	if len(b.items) == 1 {
		time.AfterFunc(batchTime, b.flush)
	}
}

func (b *batcher[T]) flush() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.items) > 0 {
		b.emit(b.items)
		b.items = nil
	}
}

func (s *Session) compile(ctx context.Context, _ api.Nothing, emit func([]*visual.Step)) (api.Outcome, error) {
	batches := batcher[*visual.Step]{emit: emit}
	defer batches.flush()
	if err := s.timeline.Each(ctx, batches.add); err != nil {
		return api.Outcome{}, err
	}
	steps, err := s.timeline.All(ctx)
	return s.outcome(steps), err
}

func (s *Session) outcome(steps []*visual.Step) api.Outcome {
	outcome := api.Outcome{Diagnostics: s.compilation.Diagnostics(), Functions: []string{}, Log: s.isLog}
	seen := map[string]bool{"": true}
	add := func(name string) {
		if !seen[name] {
			seen[name] = true
			outcome.Functions = append(outcome.Functions, name)
		}
	}
	for _, step := range steps {
		add(step.Scope)
		if len(outcome.Functions) == 0 {
			for _, section := range step.After.Functions() {
				add(section.Name)
			}
		}
	}
	if !s.isLog {
		for _, section := range definedAtTheEnd(steps) {
			add(section.Name)
		}
	}
	return outcome
}

// definedAtTheEnd returns the functions with bodies in the last step of IR, which include those that passes made.
func definedAtTheEnd(steps []*visual.Step) (defined []visual.Section) {
	for _, step := range slices.Backward(steps) {
		if step.IsIR() {
			isDeclaration := func(function visual.Section) bool { return function.To-function.From == 1 }
			return slices.DeleteFunc(slices.Clone(step.After.Functions()), isDeclaration)
		}
	}
	return nil
}

func (s *Session) transcribe(ctx context.Context, _ api.Nothing, emit func(api.TranscribedStep)) (api.Ending, error) {
	job := s.job
	job.TextOnly = true
	compilation := visual.Compile(job)
	defer compilation.Close()
	timeline := compilation.Timeline
	if s.isLog {
		timeline = s.timeline
	}
	var ending api.Ending
	err := timeline.Each(ctx, func(step *visual.Step) {
		text := step.After.String()
		if step.Kind == visual.Assembly {
			ending.Assembly = text
		}
		emit(api.TranscribedStep{Name: step.Name, Changed: step.Changed, Automatic: step.Automatic, IR: text})
	})
	ending.Diagnostics = compilation.Diagnostics()
	return ending, err
}

func (s *Session) search(ctx context.Context, text string) ([]visual.Sighting, error) {
	steps, err := s.timeline.All(ctx)
	return visual.Search(steps, text), err
}

func (s *Session) touching(ctx context.Context, function string) ([]int, error) {
	steps, err := s.timeline.All(ctx)
	indices := []int{}
	for _, step := range steps {
		if !step.Changed {
			continue
		}
		before, after := step.Before.Only(function), step.After.Only(function)
		if step.Fresh && len(after.Lines) > 0 || !before.SameText(after) {
			indices = append(indices, step.Index)
		}
	}
	return indices, err
}
