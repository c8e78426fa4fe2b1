package session

import (
	"context"
	"slices"
	"strings"

	"github.com/irscope/irscope/server/api"
	"github.com/irscope/irscope/visual"
)

// maxRows bounds the rows in one answer. A table of no more comes whole with its outline.
const maxRows = 300

func (s *Session) table(ctx context.Context, pane api.Pane) (*visual.Table, error) {
	return s.tables.get(pane, func() (*visual.Table, error) {
		before, after, err := s.listings(ctx, pane)
		if err != nil {
			return nil, err
		}
		if !pane.Diff || before == after {
			return visual.Plain(after.Only(pane.Function)), nil
		}
		diff := visual.Compare(before.Only(pane.Function), after.Only(pane.Function))
		if pane.Split {
			return diff.SideBySide(), nil
		}
		return diff.Unified(), nil
	})
}

// listings returns what a pane shows, and what it is compared with.
func (s *Session) listings(ctx context.Context, pane api.Pane) (before, after *visual.Listing, err error) {
	step, err := s.step(ctx, pane.Step)
	if err != nil {
		return nil, nil, err
	}
	before, after = step.Before, step.After
	if pane.Base != nil {
		base, err := s.step(ctx, *pane.Base)
		if err != nil {
			return nil, nil, err
		}
		before = base.After
	}
	return before, after, nil
}

func (s *Session) show(ctx context.Context, pane api.Pane) (api.Outline, error) {
	table, err := s.table(ctx, pane)
	if err != nil {
		return api.Outline{}, err
	}
	return outline(table, maxRows), nil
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
	return rows, nil
}

func (s *Session) locate(ctx context.Context, query api.LocateQuery) (int, error) {
	table, err := s.table(ctx, query.Pane)
	if err != nil {
		return 0, err
	}
	slices.Sort(query.Ops)
	return table.Find(query.Start, func(line visual.Line) bool {
		_, wanted := slices.BinarySearch(query.Ops, line.Op)
		return wanted || query.Text != "" && strings.Contains(line.Text, query.Text)
	}), nil
}
