package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
	"github.com/irscope/irscope/visual/overlay"
)

// maxRows bounds the rows in one answer. A table of no more comes whole with its outline.
const maxRows = 300

func (s *Session) table(ctx context.Context, pane api.Pane) (*visual.Table, error) {
	return s.tables.get(ctx, pane, func() (*visual.Table, error) {
		before, after, err := s.listings(ctx, pane)
		if err != nil {
			return nil, err
		}
		if !pane.Diff || pane.Overlay != "" || before == after {
			return visual.Plain(after.Only(pane.Function)), nil
		}
		diff := visual.Compare(before.Only(pane.Function), after.Only(pane.Function))
		if pane.Split {
			return diff.SideBySide(), nil
		}
		return diff.Unified(), nil
	})
}

// annotate adds the notes of a pane's overlay, if it has one, to some of its rows.
func (s *Session) annotate(ctx context.Context, pane api.Pane, rows []visual.Row) error {
	if pane.Overlay == "" {
		return nil
	}
	if pane.Rewrite > 0 {
		return errors.New("a single rewrite has no overlays")
	}
	notes, err := s.overlays.get(ctx, []any{pane.Step, pane.Overlay}, func() (*overlay.Overlay, error) {
		step, err := s.timeline.Step(ctx, pane.Step)
		if err != nil {
			return nil, err
		}
		return overlay.New(s.compilation, step, pane.Overlay)
	})
	if err != nil {
		return err
	}
	return plain(notes.Annotate(ctx, rows))
}

// listings returns what a pane shows, and what it is compared with.
func (s *Session) listings(ctx context.Context, pane api.Pane) (before, after *visual.Listing, err error) {
	step, err := s.timeline.Step(ctx, pane.Step)
	if err != nil {
		return nil, nil, err
	}
	if pane.Rewrite > 0 {
		frame, err := s.frame(ctx, step.Index, pane.Rewrite)
		return frame.Before, frame.After, err
	}
	// The earlier step comes first, so that one replay serves both.
	switch {
	case !pane.Diff:
	case pane.Against != nil:
		before, err = s.endOf(ctx, *pane.Against, step, pane.Exact)
	case pane.Base != nil:
		before, err = s.listing(ctx, *pane.Base, pane.Exact)
	case pane.Exact:
		before, err = s.listing(ctx, max(step.Index-1, 0), true)
	default:
		before = step.Before
	}
	if err != nil {
		return nil, nil, err
	}
	after, err = s.listing(ctx, step.Index, pane.Exact && pane.Overlay == "") // notes use the lasting names
	return before, after, err
}

func (s *Session) listing(ctx context.Context, index int, exact bool) (*visual.Listing, error) {
	step, err := s.timeline.Step(ctx, index)
	if err != nil {
		return nil, err
	}
	if !exact || !step.IsIR() {
		return step.After, nil
	}
	return s.exactListings.get(ctx, index, func() (listing *visual.Listing, err error) {
		err = s.compilation.WithScene(ctx, index, func(scene *visual.Scene) error {
			listing = scene.Exact()
			return nil
		})
		return listing, err
	})
}

// endOf compiles the source with another pipeline, and returns its counterpart of
// a step: the end of that pipeline or, for a later step, the one of the same name.
func (s *Session) endOf(ctx context.Context, pipeline string, like *visual.Step, exact bool) (*visual.Listing, error) {
	job := s.job
	job.Pipeline, job.TextOnly, job.Manual = pipeline, exact, like.IsIR() && !like.Automatic
	other := visual.Compile(job)
	defer other.Close()
	steps, err := other.All(ctx)
	if err != nil {
		return nil, err
	}
	for _, step := range slices.Backward(steps) {
		isCounterpart := step.Name == like.Name
		if job.Manual {
			isCounterpart = other.Err() == nil // the last step
		}
		if isCounterpart {
			return step.After.Foreign(), nil
		}
	}
	if diagnostics := ir.Diagnostics(other.Err()); diagnostics != nil {
		return nil, fmt.Errorf("the other pipeline failed: %s", diagnostics[0].Message)
	}
	return nil, fmt.Errorf("the other pipeline has no step %s", like.Name)
}

func (s *Session) show(ctx context.Context, pane api.Pane) (api.Outline, error) {
	table, err := s.table(ctx, pane)
	if err != nil {
		return api.Outline{}, err
	}
	shape := outline(table, maxRows)
	return shape, s.annotate(ctx, pane, shape.Rows)
}

func outline(table *visual.Table, rows int) api.Outline {
	return api.Outline{Total: table.Len(), Split: table.IsSplit(), Hunks: table.Hunks(), Rows: table.Rows(0, rows)}
}

func (s *Session) rows(ctx context.Context, query api.RowsQuery) ([]visual.Row, error) {
	table, err := s.table(ctx, query.Pane)
	if err != nil {
		return nil, err
	}
	rows := []visual.Row{}
	for _, wanted := range query.Ranges {
		from := max(wanted[0], 0)
		rows = append(rows, table.Rows(from, min(wanted[1], from+maxRows-len(rows)))...)
	}
	return rows, s.annotate(ctx, query.Pane, rows)
}

func (s *Session) locate(ctx context.Context, query api.LocateQuery) (int, error) {
	table, err := s.table(ctx, query.Pane)
	if err != nil {
		return 0, err
	}
	if query.Deepest {
		return table.DeepestLoop(), nil
	}
	slices.Sort(query.Ops)
	return table.Find(query.Start, func(line visual.Line) bool {
		_, wanted := slices.BinarySearch(query.Ops, line.Op)
		return wanted || query.Text != "" && strings.Contains(line.Text, query.Text)
	}), nil
}
