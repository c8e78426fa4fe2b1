package session

import (
	"context"
	"fmt"
	"io"
	"math"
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

// A program is timed up to maxRepeats times, until repeatTime has passed.
const (
	maxRepeats = 5
	repeatTime = 300 * time.Millisecond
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
	engine, start, err := s.prepare(ctx, job, &output)
	if err != nil {
		return api.RunResult{Problem: plain(err).Error()}, nil
	}
	s.doing("the program")
	returned, best, err := timeBest(func() (ir.Attr, error) {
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
	return api.RunResult{Engine: engine, Output: printed, Micros: best.Microseconds()}, nil
}

// A launch runs a program, and returns its result.
type launch func() (ir.Attr, error)

// timeBest runs a short program several times, as one timing on a busy machine says little.
func timeBest(start launch) (returned ir.Attr, best time.Duration, err error) {
	first, best := time.Now(), time.Duration(math.MaxInt64)
	for range maxRepeats {
		began := time.Now()
		returned, err = start()
		best = min(best, time.Since(began))
		if err != nil || time.Since(first) >= repeatTime {
			break
		}
	}
	return returned, best, err
}

// prepare compiles a job to native code or, if this host cannot run its target, for the interpreter.
func (s *Session) prepare(ctx context.Context, job visual.Job, out io.Writer) (engine string, _ launch, _ error) {
	limit := min(s.host.Time/2, maxRunTime)
	if target, err := job.LookupTarget(); err != nil || target.CanRun() == nil {
		program, err := job.Program(ctx, true)
		options := codegen.RunOptions{Stdout: out, Time: limit, Memory: s.host.Memory, Output: maxOutput}
		return "native", func() (ir.Attr, error) { return program.Run(ctx, options) }, err
	}
	job.Manual = true
	module, err := job.Module(ctx)
	return "interpreter", func() (ir.Attr, error) {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return interpret.Of(job.Registry).Run(ctx, module, "main", interp.Options{Stdout: out, Memory: s.host.Memory / 4})
	}, err
}
