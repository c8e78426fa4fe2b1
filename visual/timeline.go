package visual

import (
	"context"
	"errors"
	"iter"
	"math"
	"sync"
)

// A Timeline is the steps of a compilation, made only as far as someone has asked.
// So a pass that never returns keeps nobody from the steps before it. It is safe
// for concurrent use.
type Timeline struct {
	// turn is held while a step is made. After a panic it stays held: nothing may follow.
	turn chan struct{}
	next func() (*Step, bool)
	stop func()

	mu    sync.Mutex
	steps []*Step
	ended bool
}

// NewTimeline returns the timeline of a sequence of steps. The caller must call Close.
func NewTimeline(steps iter.Seq[*Step]) *Timeline {
	t := &Timeline{turn: make(chan struct{}, 1)}
	t.next, t.stop = iter.Pull(steps)
	return t
}

// Close abandons the steps that were not made.
func (t *Timeline) Close() { t.stop() }

// First returns the first n steps, or all if there are fewer.
func (t *Timeline) First(ctx context.Context, n int) ([]*Step, error) {
	for {
		if steps, ok := t.made(n); ok {
			return steps, nil
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		select {
		case t.turn <- struct{}{}:
			if _, ok := t.made(n); !ok {
				t.add(t.next())
			}
			<-t.turn
		case <-ctx.Done():
		}
	}
}

// Step returns one step.
func (t *Timeline) Step(ctx context.Context, index int) (*Step, error) {
	steps, err := t.First(ctx, index+1)
	if err != nil {
		return nil, err
	}
	if index < 0 || index >= len(steps) {
		return nil, errors.New("the compilation has no such step")
	}
	return steps[index], nil
}

// Each visits every step, as soon as it is made.
func (t *Timeline) Each(ctx context.Context, visit func(*Step)) error {
	for n := 1; ; n++ {
		steps, err := t.First(ctx, n)
		if err != nil || len(steps) < n {
			return err
		}
		visit(steps[n-1])
	}
}

// All returns every step.
func (t *Timeline) All(ctx context.Context) ([]*Step, error) { return t.First(ctx, math.MaxInt) }

func (t *Timeline) made(n int) ([]*Step, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.steps[:max(min(n, len(t.steps)), 0)], t.ended || len(t.steps) >= n
}

func (t *Timeline) add(step *Step, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ended = !ok
	if ok {
		t.steps = append(t.steps, step)
	}
}
