package session

import (
	"context"
	"sync"
	"time"

	"github.com/irscope/irscope/server/api"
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
	if b.items = append(b.items, item); len(b.items) == 1 {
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
	for n := 1; ; n++ {
		steps, err := s.timeline.First(ctx, n)
		if err != nil {
			return api.Outcome{}, err
		}
		if len(steps) < n {
			return s.outcome(steps), nil
		}
		batches.add(steps[n-1])
	}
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
		if add(step.Scope); len(outcome.Functions) == 0 {
			for _, section := range step.After.Functions() {
				add(section.Name)
			}
		}
	}
	return outcome
}

func (s *Session) transcribe(ctx context.Context, count int) (api.Transcript, error) {
	timeline := s.timeline
	if !s.isLog {
		job := s.job
		job.Exact = true
		timeline = visual.Compile(job).Timeline
		defer timeline.Close()
	}
	steps, err := timeline.First(ctx, count)
	transcript := api.Transcript{Steps: []api.TranscribedStep{}}
	for _, step := range steps {
		text := step.After.String()
		if step.Kind == visual.Assembly {
			transcript.Assembly = text
		}
		transcript.Steps = append(transcript.Steps,
			api.TranscribedStep{Name: step.Name, Changed: step.Changed, Automatic: step.Automatic, IR: text})
	}
	return transcript, err
}

func (s *Session) search(ctx context.Context, text string) ([]visual.Sighting, error) {
	steps, err := s.timeline.All(ctx)
	return visual.Search(steps, text), err
}

func (s *Session) touching(ctx context.Context, function string) ([]int, error) {
	steps, err := s.timeline.All(ctx)
	indices := []int{}
	for _, step := range steps {
		before, after := step.Before.Only(function), step.After.Only(function)
		isFirstOfItsKind := step.Before == step.After && len(after.Lines) > 0
		if step.Changed && (isFirstOfItsKind || !before.SameText(after)) {
			indices = append(indices, step.Index)
		}
	}
	return indices, err
}
