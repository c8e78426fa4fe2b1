package session

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/irscope/irscope/codegen/llvmir"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
)

// These keep an exported page small enough for a browser to load whole. Past the second it has no lineage.
const (
	maxExportRows = 500_000
	maxExportOps  = 2000
)

func (s *Session) download(ctx context.Context, query api.DownloadQuery) (api.File, error) {
	if query.Format == api.HTML {
		var page bytes.Buffer
		err := s.Export(ctx, &page, query.View)
		return api.File{Name: "compilation.html", Content: page.Bytes()}, err
	}
	if query.Format == api.Reproducer {
		return s.reproducer()
	}
	step, err := s.timeline.Step(ctx, query.Step)
	if err != nil {
		return api.File{}, err
	}
	switch query.Format {
	case api.StepText:
		extension := map[visual.StepKind]string{visual.Stage: ".txt", visual.Assembly: ".s"}[step.Kind]
		return api.File{Name: step.Name + cmp.Or(extension, ".mlir"), Content: []byte(step.After.String())}, nil
	case api.LLVMIR:
		return s.llvmIR(ctx)
	case api.Object:
		return s.object(ctx)
	case api.FileCheck:
		return s.fileCheck(ctx, step.Index)
	}
	return api.File{}, fmt.Errorf("there is no format %q", query.Format)
}

// Export writes the compilation as one HTML file, which opens at a view.
func (s *Session) Export(ctx context.Context, w io.Writer, view *api.View) error {
	steps, err := s.timeline.All(ctx)
	if err != nil {
		return err
	}
	recording, rows := api.Recording{Steps: steps, Outcome: s.outcome(steps)}, 0
	for _, step := range steps {
		table := visual.Compare(step.Before, step.After).Unified()
		rows += table.Len()
		if rows > maxExportRows {
			return fmt.Errorf("the steps are past the limit of %d lines for an exported page", maxExportRows)
		}
		recording.Diffs = append(recording.Diffs, outline(table, table.Len()))
	}
	recording.Lineages = s.lineages()
	return s.host.WritePage(ctx, w, recordedPart(view), recording)
}

// recordedPart returns as much of a view as a recording can show. That holds each step's plain diff, and no other table.
func recordedPart(view *api.View) *api.View {
	if view == nil {
		return nil
	}
	part := &api.View{Step: view.Step, Selection: view.Selection, Tab: view.Tab}
	otherComparison := view.Base != nil || view.Against != nil
	otherRows := view.Split || view.Exact || view.Function != "" || view.Tab == "rewrites"
	if !otherComparison && !otherRows {
		part.Row = view.Row
	}
	return part
}

func (s *Session) lineages() (all []visual.Lineage) {
	if s.compilation.Ops() > maxExportOps {
		return nil
	}
	for i := range s.compilation.Ops() {
		all = append(all, s.compilation.Lineage(visual.Op(i+1)))
	}
	return all
}

func (s *Session) llvmIR(ctx context.Context) (api.File, error) {
	module, err := s.job.Module(ctx)
	if err != nil {
		return api.File{}, plain(err)
	}
	var text bytes.Buffer
	err = llvmir.Write(&text, module)
	return api.File{Name: "program.ll", Content: text.Bytes()}, plain(err)
}

func (s *Session) object(ctx context.Context) (api.File, error) {
	program, err := s.job.Program(ctx, false)
	if err != nil {
		return api.File{}, err
	}
	content, err := program.Object()
	return api.File{Name: "program.o", Content: content}, err
}
