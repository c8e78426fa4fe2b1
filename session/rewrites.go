package session

import (
	"context"
	"errors"
	"slices"

	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
)

// pageRewrites is how many rewrites the page lists at once.
const pageRewrites = 200

func (s *Session) traceOf(ctx context.Context, step int) (*visual.Trace, error) {
	return s.traces.get(ctx, step, func() (*visual.Trace, error) { return s.compilation.Trace(ctx, step) })
}

func (s *Session) rewrites(ctx context.Context, query api.RewritesQuery) (api.RewritePage, error) {
	trace, err := s.traceOf(ctx, query.Step)
	if err != nil {
		return api.RewritePage{}, err
	}
	page := api.RewritePage{Total: len(trace.Rewrites), Patterns: trace.Patterns[query.Function], Fault: trace.Fault}
	wanted := trace.Rewrites
	slices.Sort(query.Ops)
	if query.Pattern != "" || query.Ops != nil || query.Function != "" {
		wanted = slices.DeleteFunc(slices.Clone(wanted), func(r visual.Rewrite) bool {
			_, onOp := slices.BinarySearch(query.Ops, r.Op)
			byOtherPattern := query.Pattern != "" && r.Name != query.Pattern
			onOtherOp := query.Ops != nil && !onOp
			inOtherFunction := query.Function != "" && r.Function != query.Function
			return byOtherPattern || onOtherOp || inOtherFunction
		})
	}
	if len(wanted) == 0 {
		return page, nil
	}
	at, _ := slices.BinarySearchFunc(wanted, query.Number, func(r visual.Rewrite, n int) int { return r.Number - n })
	at = min(at, len(wanted)-1)
	first := at / pageRewrites * pageRewrites
	page.Current = &wanted[at]
	for _, rewrite := range wanted[first:min(first+pageRewrites, len(wanted))] {
		rewrite.Events = nil
		page.Around = append(page.Around, rewrite)
	}
	if at > 0 {
		page.Previous = wanted[at-1].Number
	}
	if at+1 < len(wanted) {
		page.Next = wanted[at+1].Number
	}
	return page, nil
}

func (s *Session) whyNot(ctx context.Context, query api.WhyNotQuery) (visual.Hearing, error) {
	trace, err := s.traceOf(ctx, query.Step)
	if err != nil {
		return visual.Hearing{}, err
	}
	return s.compilation.Hear(ctx, trace, slices.Insert(query.Related, 0, query.Op))
}

// frame returns the IR before and after one rewrite of a step.
func (s *Session) frame(ctx context.Context, step, number int) (visual.Frame, error) {
	trace, err := s.traceOf(ctx, step)
	if err != nil {
		return visual.Frame{}, err
	}
	if number < 1 || number > len(trace.Rewrites) {
		return visual.Frame{}, errors.New("the step has no such rewrite")
	}
	reel := trace.ReelOf(number - 1)
	frames, err := s.reels.get(ctx, []any{step, reel}, func() ([]visual.Frame, error) {
		return s.compilation.Film(ctx, trace, reel)
	})
	if err != nil {
		return visual.Frame{}, err
	}
	return frames[number-1-reel.From], nil
}
