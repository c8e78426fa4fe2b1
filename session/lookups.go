package session

import (
	"context"

	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
	"github.com/irscope/irscope/visual/graph"
)

func (s *Session) trace(ctx context.Context, query api.TraceQuery) (visual.Lineage, error) {
	steps, err := s.timeline.All(ctx)
	if err != nil || len(steps) == 0 {
		return visual.Lineage{}, err
	}
	op := query.Op
	switch {
	case query.Anchor != nil:
		op = s.compilation.Resolve(*query.Anchor)
	case query.Line > 0:
		op = steps[0].After.OpOnSourceLine(s.job.Source, query.Line)
	case query.Value != "" && 0 <= query.Step && query.Step < len(steps):
		step := steps[query.Step]
		op = step.After.Definer(query.Value, query.Op)
		if op == query.Op {
			op = step.Before.Definer(query.Value, query.Op) // the line may be one that the step removed
		}
	}
	return s.compilation.Lineage(op), nil
}

func (s *Session) draw(ctx context.Context, query api.GraphQuery) (string, error) {
	return graph.Draw(ctx, s.compilation, query.Step, query.Options)
}

func (s *Session) reformat(context.Context, api.Nothing) (string, error) {
	return visual.Reformat(s.job)
}
