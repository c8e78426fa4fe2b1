package session

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/server/api"
)

// maxOutput is the most that a program may print.
const maxOutput = 1 << 20

// Targets returns the names of the targets, the default first.
func Targets() (names []string) {
	for _, target := range codegen.Targets() {
		names = append(names, target.Name)
	}
	return names
}

func (s *Session) describe(_ context.Context, line string) (string, error) {
	target, err := s.job.LookupTarget()
	if err != nil {
		return "", err
	}
	return target.Describe(line), nil
}

func (s *Session) run(ctx context.Context, query api.RunQuery) (api.RunResult, error) {
	job := s.job
	if job.Manual = false; query.Baseline {
		job.Pipeline, job.Optimize = "", false
	}
	var result api.RunResult
	program, err := job.Program(ctx)
	if err == nil {
		var output strings.Builder
		s.doing("the program")
		start := time.Now()
		var returned ir.Attr
		returned, err = program.Run(ctx, codegen.RunOptions{
			Stdout: &output, Time: s.limits.Time / 2, Memory: s.limits.Memory, Output: maxOutput,
		})
		if result.Micros = time.Since(start).Microseconds(); returned != nil {
			fmt.Fprintln(&output, returned)
		}
		result.Engine, result.Output = "native", output.String()
	}
	if problems := ir.Diagnostics(err); problems != nil {
		if result.Problem = problems[0].Message; problems[0].Loc.Line > 0 {
			result.Problem = fmt.Sprintf("line %d: %s", problems[0].Loc.Line, result.Problem)
		}
	}
	return result, nil
}

func (s *Session) object(ctx context.Context) (api.File, error) {
	program, err := s.job.Program(ctx)
	if err != nil {
		return api.File{}, err
	}
	content, err := program.Object()
	return api.File{Name: "program.o", Content: content}, err
}
