package session

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/session/api"
)

// Suggesting tries every pass, so it is for small sources and gives up soon.
const (
	suggestLines = 2000
	suggestTime  = time.Second
)

func (s *Session) suggest(ctx context.Context, _ api.Nothing) ([]string, error) {
	names := []string{}
	if strings.Count(s.job.Source, "\n") > suggestLines {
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
// go, and may merge blocks, which counts only for canonicalize.
func (s *Session) trials(ctx context.Context, module *ir.Op) func(pass string) bool {
	unchanged := syntax.String(module, syntax.PrintOptions{})
	folded := s.outcomeOf(ctx, module, "canonicalize", "enable-patterns=none")
	merged := s.outcomeOf(ctx, module, "canonicalize", "enable-patterns=none region-simplify=aggressive")
	return func(pass string) bool {
		outcome := s.outcomeOf(ctx, module, pass, "")
		onlyFolds := (outcome == folded || outcome == merged) && pass != "canonicalize"
		return outcome != "" && outcome != unchanged && !onlyFolds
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
