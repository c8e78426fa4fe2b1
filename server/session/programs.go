package session

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/codegen/llvmir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/server/api"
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
	if job.Manual = false; query.Baseline {
		job.Pipeline, job.Optimize = "", false
	}
	var output strings.Builder
	engine, start, err := s.prepare(ctx, job, &output)
	if err != nil {
		return api.RunResult{Problem: plain(err).Error()}, nil
	}
	s.doing("the program")
	var returned ir.Attr
	var times []time.Duration
	// A short program is run again, as one timing on a busy machine says little.
	for first := time.Now(); err == nil && len(times) < maxRepeats && (times == nil || time.Since(first) < repeatTime); {
		output.Reset()
		began := time.Now()
		returned, err = start()
		times = append(times, time.Since(began))
	}
	if returned != nil {
		fmt.Fprintln(&output, returned)
	}
	result := api.RunResult{
		Engine: engine, Output: output.String()[:min(output.Len(), maxOutput)], Micros: slices.Min(times).Microseconds(),
	}
	if err != nil {
		result.Problem = plain(err).Error()
	}
	return result, nil
}

// prepare compiles a job to native code or, if this host cannot run its target, for the interpreter.
func (s *Session) prepare(ctx context.Context, job visual.Job, out io.Writer) (string, func() (ir.Attr, error), error) {
	limit := min(s.limits.Time/2, maxRunTime)
	if target, err := job.LookupTarget(); err != nil || target.CanRun() == nil {
		program, err := job.Program(ctx)
		options := codegen.RunOptions{Stdout: out, Time: limit, Memory: s.limits.Memory, Output: maxOutput}
		return "native", func() (ir.Attr, error) { return program.Run(ctx, options) }, err
	}
	job.Manual = true
	module, err := job.Module(ctx)
	return "interpreter", func() (ir.Attr, error) {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return interp.Run(ctx, module, "main", interp.Options{Stdout: out, Memory: s.limits.Memory / 4})
	}, err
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
	program, err := s.job.Program(ctx)
	if err != nil {
		return api.File{}, err
	}
	content, err := program.Object()
	return api.File{Name: "program.o", Content: content}, err
}
