package session

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/server/api"
	"github.com/irscope/irscope/visual"
	"github.com/irscope/irscope/visual/graph"
	"github.com/irscope/irscope/web"
)

const (
	// Suggesting tries every pass, so it is for small modules and gives up soon.
	suggestOps  = 2000
	suggestTime = time.Second
	// maxExportRows keeps an exported page small enough for a browser to load whole.
	maxExportRows = 500_000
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
		lines := steps[0].After.Lines
		if i := slices.IndexFunc(lines, func(line visual.Line) bool { return int(line.Source) == query.Line }); i >= 0 {
			op = lines[i].Op
		}
	case query.Value != "" && 0 <= query.Step && query.Step < len(steps):
		step := steps[query.Step]
		if op = step.After.Definer(query.Value, query.Op); op == query.Op {
			op = step.Before.Definer(query.Value, query.Op) // the line may be one that the step removed
		}
	}
	return s.compilation.Lineage(op), nil
}

func (s *Session) draw(ctx context.Context, query api.GraphQuery) (string, error) {
	return graph.Draw(ctx, s.compilation, query.Step, query.Options)
}

func (s *Session) reformat(ctx context.Context, _ api.Nothing) (string, error) {
	if strings.Contains(s.job.Source, "loc(") || strings.Contains(s.job.Source, "{-#") {
		return "", errors.New("formatting would drop this source's locations or resources, so it was left alone")
	}
	input, err := s.timeline.First(ctx, 1)
	if err != nil || len(input) == 0 {
		return "", errors.Join(err, errors.New("mend the error under Problems first"))
	}
	return visual.Reformat(s.job.Source, input[0].After), nil
}

func (s *Session) suggest(ctx context.Context, _ api.Nothing) ([]string, error) {
	names := []string{}
	if strings.Count(s.job.Source, "\n") > suggestOps {
		return names, nil
	}
	job := s.job
	job.Manual = true
	module, err := job.Module(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, suggestTime)
	defer cancel()
	var lowerings []string
	changes := s.trials(ctx, module)
	for _, pass := range s.job.Registry.Passes {
		switch {
		case strings.HasPrefix(pass.Name, "test-") || !changes(pass.Name):
		case pass.Lowering != nil:
			lowerings = append(lowerings, pass.Name)
		default:
			names = append(names, pass.Name)
		}
	}
	return append(names, lowerings...), nil
}

// trials returns a test of whether a pass would change a module. Most passes fold as they
// go, which counts only for canonicalize.
func (s *Session) trials(ctx context.Context, module *ir.Op) func(pass string) bool {
	unchanged := syntax.String(module, syntax.PrintOptions{})
	folded := s.outcomeOf(ctx, module, "canonicalize", "enable-patterns=none")
	return func(pass string) bool {
		outcome := s.outcomeOf(ctx, module, pass, "")
		return outcome != "" && outcome != unchanged && (outcome != folded || pass == "canonicalize")
	}
}

// outcomeOf returns the text that a pass makes of a copy of module, or "" if it fails or does nothing.
func (s *Session) outcomeOf(ctx context.Context, module *ir.Op, pass, options string) string {
	step, badStep := s.job.Registry.Step(pass, options)
	manager, badTarget := s.job.Manager(passes.Hooks{})
	if cmp.Or(badStep, badTarget, ctx.Err()) != nil {
		return ""
	}
	trial := ir.NewBuilder().Clone(module, &ir.Mapping{})
	if changed, err := manager.RunStep(ctx, trial, step); err != nil || !changed {
		return ""
	}
	return syntax.String(trial, syntax.PrintOptions{})
}

func (s *Session) download(ctx context.Context, query api.DownloadQuery) (api.File, error) {
	if query.Format == api.HTML {
		var page bytes.Buffer
		err := s.Export(ctx, &page, query.View)
		return api.File{Name: "compilation.html", Content: page.Bytes()}, err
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
		flag := "--" + step.Name
		if step.Options != "" {
			flag += "='" + step.Options + "'"
		}
		return api.File{Name: "test.mlir", Content: []byte(visual.FileCheck(flag, step.Before, step.After))}, nil
	}
	return api.File{}, fmt.Errorf("there is no format %q", query.Format)
}

// Export writes the compilation as one HTML file, which opens at a view.
func (s *Session) Export(ctx context.Context, w io.Writer, view *web.View) error {
	steps, err := s.timeline.All(ctx)
	if err != nil {
		return err
	}
	recording, rows := api.Recording{Steps: steps, Outcome: s.outcome(steps)}, 0
	for _, step := range steps {
		table := visual.Compare(step.Before, step.After).Unified()
		if rows += table.Len(); rows > maxExportRows {
			return fmt.Errorf("the steps are past the limit of %d lines for an exported page", maxExportRows)
		}
		recording.Diffs = append(recording.Diffs, outline(table, table.Len()))
	}
	return web.Export(ctx, w, &web.Document{View: view}, recording)
}
