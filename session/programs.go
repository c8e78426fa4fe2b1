package session

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual"
)

// These limit what a program prints, and its time if the server's own limit is generous.
const (
	maxOutput  = 1 << 20
	maxRunTime = 10 * time.Second
)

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
	job.Manual = false
	if query.Baseline {
		// With no pipeline at all, the source's own schedule would run.
		job.Pipeline, job.Optimize = "--test-transform-dialect-erase-schedule", false
	}
	var output strings.Builder
	code, start, err := s.prepare(ctx, job, &output)
	if err != nil {
		return api.RunResult{Problem: plain(err).Error()}, nil
	}
	s.doing("the program")
	returned, times, err := timeRuns(func() (ir.Attr, error) {
		output.Reset()
		return start()
	})
	if returned != nil {
		fmt.Fprintln(&output, returned)
	}
	printed := output.String()[:min(output.Len(), maxOutput)]
	if err != nil {
		return api.RunResult{Output: printed, Problem: plain(err).Error()}, nil
	}
	result := api.RunResult{Engine: "interpreter", Output: printed, Micros: times[0]}
	if code == nil {
		return result, nil
	}
	timing := api.Timing{Code: digest(code), Best: times[0], Median: times[len(times)/2]}
	result.Engine, result.Timing = "native", &timing
	if earlier := query.Against; earlier != nil {
		result.SameCode, result.Speedup = compareTimings(*earlier, timing)
	}
	return result, nil
}

// A launch runs a program, and returns its result.
type launch func() (ir.Attr, error)

// prepare compiles a job to native code or, if this host cannot run its target, for the interpreter, with no code.
func (s *Session) prepare(ctx context.Context, job visual.Job, out io.Writer) (code *codegen.Program, _ launch, _ error) {
	limit := min(s.host.Time/2, maxRunTime)
	if target, err := job.LookupTarget(); err != nil || target.CanRun() == nil {
		program, err := job.Program(ctx, true)
		options := codegen.RunOptions{Stdout: out, Time: limit, Memory: s.host.Memory, Output: maxOutput}
		return program, func() (ir.Attr, error) { return program.Run(ctx, options) }, err
	}
	job.Manual = true
	module, err := job.Module(ctx)
	return nil, func() (ir.Attr, error) {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return interpret.Of(job.Registry).Run(ctx, module, "main", interp.Options{Stdout: out, Memory: s.host.Memory / 4})
	}, err
}
